//! Casting a spell.
//!
//! 1. The caster must be able: alive, not held, with light, a target and the spell points.
//! 2. The spell's `prepare` hook may refuse. Up to here nothing is spent.
//! 3. The spell points are paid. The guild's `before_cast` hook or a failed roll makes it fizzle.
//! 4. Its `cast` hook runs: at once, or for an attack spell before the caster's next blow.

use magesoul_content::schema::{Aim, Direction, Spell};
use magesoul_content::values::Span;
use magesoul_content::{Id, message};
use magesoul_protocol::Style;
use magesoul_state::{Alarm, Cast, EntityId};

use crate::rules::message::{Audience, Outcome, by, refuse};
use crate::script::{Event, Hook};
use crate::{Millis, World};

impl World {
    /// A monster that serves nobody has no spell points, and needs none.
    pub(crate) fn spell_cost(&self, caster: EntityId, spell: &Spell) -> i64 {
        if self.is_player(self.master(caster)) { self.work_out(&spell.cost, caster).max(0) } else { 0 }
    }

    fn is_too_low_for(&self, caster: EntityId, spell: &Spell) -> bool {
        self.level(caster) < spell.level.into()
            && spell.guild.is_none_or(|guild| self.content.guilds[guild].by_level)
    }

    /// Chooses between a message about magic and one about a feat.
    pub(crate) fn worded_for(&self, spell: &Spell, magic: &'static str, feat: &'static str) -> &'static str {
        if spell.guild.is_some_and(|guild| self.content.guilds[guild].mundane) { feat } else { magic }
    }

    /// In percent, leaving the guild's hooks aside.
    pub(crate) fn spell_chance(&self, caster: EntityId, spell: &Spell) -> i64 {
        match spell.guild.map(|guild| &self.content.guilds[guild].success) {
            _ if self.is_too_low_for(caster, spell) => 0,
            Some(Some(success)) if spell.fizzles => self
                .work_out_with(success, Some(caster), &[("spell_level", spell.level.into())])
                .clamp(0, 100),
            _ => 100,
        }
    }

    /// A fizzle is a refusal too, though a paid one.
    pub(crate) fn cast(&mut self, caster: EntityId, id: Id<Spell>, text: &str) -> Outcome {
        let cast = self.begin_cast(caster, id, text)?;
        let spell = &self.content.spells[id];
        if spell.attack {
            self.tell_styled(
                caster,
                Style::MAGIC,
                message!(self.worded_for(spell, "magic.chant", "feats.begins")),
            );
            self.state.vitals[caster].waiting_spell = Some(Box::new(cast));
            self.wake(caster);
        } else {
            self.take_effect(caster, &cast);
        }
        Ok(())
    }

    /// All that comes before a spell goes off.
    pub(super) fn begin_cast(&mut self, caster: EntityId, id: Id<Spell>, text: &str) -> Outcome<Cast> {
        let content = self.content.clone();
        let spell = &content.spells[id];
        if self.is_ghost(caster) {
            refuse!("magic.ghost");
        }
        if self.is_held(caster) {
            refuse!(self.worded_for(spell, "magic.held", "commands.cannot_move"));
        }
        if self.is_too_low_for(caster, spell) {
            refuse!(self.worded_for(spell, "magic.needs_level", "feats.needs_level"), level = spell.level);
        }
        if spell.needs_light && !self.is_lit(caster) {
            refuse!("magic.too_dark");
        }
        if spell.attack && self.vitals[caster].waiting_spell.is_some() {
            refuse!(self.worded_for(spell, "magic.casting_already", "feats.busy"));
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
        Ok(cast)
    }

    /// A follower needs its owner to have the skill and the item.
    pub(crate) fn is_equipped_for(&self, caster: EntityId, spell: &Spell) -> Outcome {
        let content = &self.content;
        let master = self.master(caster);
        if let Some(skill) = spell.needs.filter(|&skill| self.rank(master, skill) == 0) {
            refuse!("magic.needs_skill", skill = &content.skills[skill].name);
        }
        match spell
            .item
            .filter(|&kind| !self.equipment(master).any(|item| self.items[item].definition == kind))
        {
            Some(kind) => refuse!("magic.needs_item", item = &content.items[kind].name),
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
            left => refuse!("magic.not_ready", time = Span(left.next_multiple_of(1000))),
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
            (1, _) if self.is_player(caster) => refuse!("magic.no_points", points),
            (cost, held) if self.is_player(caster) => {
                refuse!("magic.too_few_points", cost, points, held)
            }
            (cost, held) => {
                refuse!("magic.follower_too_few_points", caster = self.name(caster), cost, points, held)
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
        let verdict = self.may_cast_as_member(caster, guild);
        if verdict.is_ok() && self.chance.percent(self.spell_chance(caster, spell)) {
            return Ok(());
        }
        match &content.guilds[guild].fizzled {
            Some(text) => self.show(Audience::Room, text, &by(caster).style(Style::MAGIC)),
            None => self.act("magic.fizzles", by(caster).style(Style::MAGIC)),
        }
        verdict.and(Err("".into()))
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
            self.tell(caster, message!(self.worded_for(spell, "magic.target_gone", "feats.target_gone")));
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
