//! Casting a spell.
//!
//! 1. The caster must be able: alive, not held, with light, a target and the spell points.
//! 2. The spell's `prepare` hook may refuse. Up to here nothing is spent.
//! 3. The spell points are paid. Spoiling armour or a failed roll makes it fizzle.
//! 4. Its `cast` hook runs: at once, or for an attack spell before the caster's next blow.

use magesoul_content::Id;
use magesoul_content::schema::{Aim, Direction, Spell};
use magesoul_protocol::Style;

use crate::World;
use crate::entity::EntityId;
use crate::message::{Audience, Outcome, by, listed, refuse};
use crate::script::{Event, Hook};

pub(crate) struct Cast {
    pub spell: Id<Spell>,
    pub text: String,
    pub target: Option<EntityId>,
    pub direction: Option<Direction>,
}

impl World {
    pub(crate) fn spell_cost(&self, caster: EntityId, spell: &Spell) -> i64 {
        self.work_out(&spell.cost, caster).max(0)
    }

    /// In percent, leaving armour aside.
    pub(crate) fn spell_chance(&self, caster: EntityId, spell: &Spell) -> i64 {
        match spell.guild.map(|guild| &self.content.guilds[guild].success) {
            None if self.level(caster) < spell.level.into() => 0,
            Some(Some(success)) if spell.fizzles => self
                .work_out_with(success, Some(caster), &[("spell_level", spell.level.into())])
                .clamp(0, 100),
            _ => 100,
        }
    }

    /// A fizzle is a refusal too, though a paid one.
    pub(crate) fn cast(&mut self, caster: EntityId, id: Id<Spell>, text: &str) -> Outcome {
        let content = self.content.clone();
        let spell = &content.spells[id];
        match () {
            _ if self.is_ghost(caster) => refuse!("A ghost cannot cast spells."),
            _ if self.is_held(caster) => refuse!("You cannot move your hands!"),
            _ if spell.guild.is_none() && self.level(caster) < spell.level.into() => {
                refuse!("You must be level {} to cast that.", spell.level)
            }
            _ if spell.needs_light && !self.is_lit(caster) => refuse!("It is too dark to cast that."),
            _ if spell.attack && self.livings[caster].waiting_spell.is_some() => {
                refuse!("You are already casting a spell.")
            }
            _ => {}
        }
        if spell.aim == Aim::Text && spell.fizzles && !text.is_empty() {
            self.may_speak(caster)?;
        }
        let mut cast = Cast { spell: id, text: text.to_owned(), target: None, direction: None };
        self.aim(caster, spell.aim, &mut cast)?;
        self.ask_script(content.spells.script(id), Hook::Prepare, &self.cast_event(caster, &cast))?;
        let (cost, sp) = (self.spell_cost(caster, spell), self.livings[caster].sp);
        if sp < cost {
            refuse!("You need {cost} spell points for that, and have {sp}.");
        }
        self.players[caster].resting = false;
        self.heal(caster, 0, -cost);
        self.roll_for(caster, spell)?;
        if spell.attack {
            self.tell_styled(caster, Style::MAGIC, "You begin to chant.");
            self.livings[caster].waiting_spell = Some(Box::new(cast));
            self.wake(caster);
        } else {
            self.take_effect(caster, &cast);
        }
        Ok(())
    }

    fn roll_for(&mut self, caster: EntityId, spell: &Spell) -> Outcome {
        let content = self.content.clone();
        let Some(guild) = spell.guild.filter(|_| spell.fizzles) else { return Ok(()) };
        let armour: Vec<_> =
            self.spoiling_armour(caster).into_iter().map(|item| self.name(item).definite()).collect();
        if armour.is_empty() && self.chance.percent(self.spell_chance(caster, spell)) {
            return Ok(());
        }
        match &content.guilds[guild].fizzled {
            Some(text) => self.show(Audience::Room, text, &by(caster).style(Style::MAGIC)),
            None => self.act("{Actor's} spell fizzles.", by(caster).style(Style::MAGIC)),
        }
        if armour.is_empty() { refuse!("") } else { refuse!("You cannot cast through {}.", listed(&armour)) }
    }

    pub(crate) fn release_waiting_spell(&mut self, caster: EntityId) {
        let Some(cast) = self.livings[caster].waiting_spell.take() else { return };
        let lost = match cast.target {
            Some(target) => !self.together(caster, target) || self.may_harm(caster, target).is_err(),
            None => self.content.spells[cast.spell].aim == Aim::Foes && self.area_victims(caster).is_empty(),
        };
        if lost {
            self.tell(caster, "Your target is gone, and the spell fades.");
        } else {
            self.take_effect(caster, &cast);
        }
    }

    fn take_effect(&mut self, caster: EntityId, cast: &Cast) {
        let (room, was_lit) = (self.room_of(caster), self.is_lit(caster));
        self.run_hook(self.content.spells.script(cast.spell), Hook::Cast, &self.cast_event(caster, cast));
        self.look_if_newly_lit(caster, was_lit || self.room_of(caster) != room);
    }

    fn cast_event(&self, caster: EntityId, cast: &Cast) -> Event {
        let victims = match self.content.spells[cast.spell].aim {
            Aim::Foes => self.area_victims(caster),
            _ => cast.target.into_iter().collect(),
        };
        let direction = cast.direction.as_ref().map_or("", Direction::as_str);
        let event = Event::of(caster).thing("caster", caster).thing("target", cast.target.unwrap_or(caster));
        event.things("targets", victims).data("text", cast.text.as_str()).data("direction", direction)
    }
}
