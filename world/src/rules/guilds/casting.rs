//! Casting a spell.
//!
//! 1. The caster must be able: alive, not held, with light, a target and the spell points.
//! 2. The spell's `prepare` hook may refuse. Up to here nothing is spent.
//! 3. The spell points are paid. Spoiling armour or a failed roll makes it fizzle.
//! 4. Its `cast` hook runs: at once, or for an attack spell before the caster's next blow.

use magesoul_content::Id;
use magesoul_content::schema::{Aim, Direction, Spell};
use magesoul_content::values::Span;
use magesoul_protocol::Style;
use magesoul_state::{Alarm, Cast, EntityId};

use crate::rules::message::{Audience, Outcome, by, listed, refuse};
use crate::script::{Event, Hook};
use crate::{Millis, World};

impl World {
    /// A monster that serves nobody has no spell points, and needs none.
    pub(crate) fn spell_cost(&self, caster: EntityId, spell: &Spell) -> i64 {
        if self.is_player(self.master(caster)) { self.work_out(&spell.cost, caster).max(0) } else { 0 }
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
        if self.is_ghost(caster) {
            refuse!("A ghost cannot cast spells.");
        }
        if self.is_held(caster) {
            refuse!("You cannot move your hands!");
        }
        if spell.guild.is_none() && self.level(caster) < spell.level.into() {
            refuse!("You must be level {} to cast that.", spell.level);
        }
        if spell.needs_light && !self.is_lit(caster) {
            refuse!("It is too dark to cast that.");
        }
        if spell.attack && self.vitals[caster].waiting_spell.is_some() {
            refuse!("You are already casting a spell.");
        }

        if spell.aim == Aim::Text && spell.fizzles && !text.is_empty() {
            self.may_speak(caster)?;
        }
        self.is_ready_to_cast(caster, id)?;
        let mut cast =
            Cast { spell: id, text: text.to_owned(), target: None, direction: None, unbidden: false };
        self.aim(caster, &mut cast)?;
        self.prepare_and_pay(caster, &cast)?;
        self.state.vitals[caster].resting = false;
        self.roll_for(caster, spell)?;
        if spell.attack {
            self.tell_styled(caster, Style::MAGIC, "You begin to chant.");
            self.state.vitals[caster].waiting_spell = Some(Box::new(cast));
            self.wake(caster);
        } else {
            self.take_effect(caster, &cast);
        }
        Ok(())
    }

    /// A follower needs its owner to have the skill and the item.
    pub(crate) fn is_equipped_for(&self, caster: EntityId, spell: &Spell) -> Outcome {
        let content = &self.content;
        let master = self.master(caster);
        if let Some(skill) = spell.needs.filter(|&skill| self.rank(master, skill) == 0) {
            refuse!("That needs {}. See 'skills'.", content.skills[skill].name);
        }
        match spell
            .item
            .filter(|&kind| !self.equipment(master).any(|item| self.items[item].definition == kind))
        {
            Some(kind) => refuse!("For that you must wear {}.", content.items[kind].name),
            None => Ok(()),
        }
    }

    pub(crate) fn cooldown_left(&self, caster: EntityId, spell: Id<Spell>) -> Millis {
        self.time_left(caster, Alarm::Cooldown(spell)).unwrap_or(0)
    }

    pub(crate) fn is_ready_to_cast(&self, caster: EntityId, spell: Id<Spell>) -> Outcome {
        self.is_equipped_for(caster, &self.content.spells[spell])?;
        match self.cooldown_left(caster, spell) {
            0 => Ok(()),
            left => refuse!("That is not ready for another {}.", Span(left.next_multiple_of(1000))),
        }
    }

    pub(crate) fn prepare_and_pay(&mut self, caster: EntityId, cast: &Cast) -> Outcome {
        let content = self.content.clone();
        let spell = &content.spells[cast.spell];
        let behaviour = content.spells.behaviour(cast.spell);
        if self.has_hook(behaviour, Hook::Prepare) {
            self.consult_definition(behaviour, Hook::Prepare, &self.cast_event(caster, cast))?;
        }
        let points = &content.pools[spell.pool].name;
        match (self.spell_cost(caster, spell), self.points(caster, spell.pool)) {
            (0, _) => {}
            (cost, held) if held >= cost => self.set_points(caster, spell.pool, held - cost),
            (cost, held) if self.is_player(caster) => {
                refuse!("You need {cost} {points} for that, and have {held}.")
            }
            (cost, held) => {
                refuse!("{} needs {cost} {points} for that, and has {held}.", self.name(caster).definite())
            }
        }
        self.wake(caster);
        if let Some(seconds) = spell.cooldown.as_ref().map(|cooldown| self.work_out(cooldown, caster).max(0))
        {
            self.state.set_alarm(caster, Alarm::Cooldown(cast.spell), seconds as Millis * 1000);
        }
        Ok(())
    }

    fn roll_for(&mut self, caster: EntityId, spell: &Spell) -> Outcome {
        let content = self.content.clone();
        let Some(guild) = spell.guild.filter(|_| spell.fizzles) else { return Ok(()) };
        let armour: Vec<_> =
            self.armour_spoiling(caster, guild).into_iter().map(|item| self.name(item).definite()).collect();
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
        let Some(cast) = self.state.vitals[caster].waiting_spell.take() else { return };
        let spell = &self.content.spells[cast.spell];
        let lost = match cast.target {
            Some(target) if spell.range.is_some() => {
                !self.exists(target) || self.is_in_range(caster, spell, target).is_err()
            }
            Some(target) => !self.together(caster, target) || self.may_harm(caster, target).is_err(),
            None => spell.aim == Aim::Foes && self.area_victims(caster).is_empty(),
        };
        if lost {
            self.tell(caster, "Your target is gone, and the spell fades.");
        } else {
            self.take_effect(caster, &cast);
        }
    }

    pub(crate) fn take_effect(&mut self, caster: EntityId, cast: &Cast) {
        let room = self.room_of(caster);
        let was_lit = !self.is_player(caster) || self.is_lit(caster);
        self.notify_definition(
            self.content.spells.behaviour(cast.spell),
            Hook::Cast,
            &self.cast_event(caster, cast),
        );
        if self.exists(caster) {
            self.notify(caster, Hook::Magic, &Event::default());
        }
        self.look_if_newly_lit(caster, was_lit || self.room_of(caster) != room);
    }

    fn cast_event(&self, caster: EntityId, cast: &Cast) -> Event {
        let victims = match self.content.spells[cast.spell].aim {
            Aim::Foes => self.area_victims(caster),
            _ => cast.target.into_iter().collect(),
        };
        let direction = cast.direction.as_ref().map_or("", Direction::as_str);
        let event = Event::of(caster).thing("caster", caster).thing("target", cast.target.unwrap_or(caster));
        event
            .things("targets", victims)
            .data("text", cast.text.as_str())
            .data("direction", direction)
            .data("unbidden", cast.unbidden)
    }
}
