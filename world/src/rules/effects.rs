//! Timed effects: giving, stacking, ticking and ending.

use magesoul_content::schema::{Effect, Stacking};
use magesoul_content::{Id, message};
use magesoul_protocol::Style;
use magesoul_state::{ActiveEffect, Alarm, EntityId};

use crate::rules::combat::Harm;
use crate::rules::message::{Audience, by};
use crate::script::{Event, Hook};
use crate::{Millis, World};

enum Ending {
    Told,
    Silent,
}

impl World {
    pub(crate) fn effect_on(&self, bearer: EntityId, effect: Id<Effect>) -> Option<ActiveEffect> {
        self.livings[bearer].effects.iter().find(|active| active.definition == effect).copied()
    }

    /// If a follower gave it and has gone, this is its owner.
    pub(crate) fn giver_of(&self, effect: &ActiveEffect) -> Option<EntityId> {
        effect.givers?.into_iter().find(|&giver| self.exists(giver))
    }

    pub(crate) fn effect_ids(&self, bearer: EntityId) -> Vec<Id<Effect>> {
        self.livings[bearer].effects.iter().map(|active| active.definition).collect()
    }

    /// Its effects, but for those that cancel each other out.
    pub(crate) fn effects_in_force(
        &self,
        bearer: EntityId,
    ) -> impl DoubleEndedIterator<Item = &ActiveEffect> {
        let all = self.livings.get(bearer).map_or(&[][..], |living| &living.effects);
        let cancels = |one: &ActiveEffect, other: &ActiveEffect| {
            self.content.effects[one.definition].cancels.contains(&other.definition)
        };
        all.iter().filter(move |own| !all.iter().any(|other| cancels(own, other) || cancels(other, own)))
    }

    pub(crate) fn is_in_force(&self, bearer: EntityId, effect: Id<Effect>) -> bool {
        self.effects_in_force(bearer).any(|active| active.definition == effect)
    }

    /// Gives an effect for its definition's own time.
    pub(crate) fn give_plain_effect(&mut self, bearer: EntityId, effect: Id<Effect>) {
        self.give_effect(bearer, effect, self.content.effects[effect].lasts.map(|span| span.0), 0);
    }

    pub(crate) fn give_effect(
        &mut self,
        bearer: EntityId,
        effect: Id<Effect>,
        time: Option<Millis>,
        power: i64,
    ) -> bool {
        self.give_effect_by(None, bearer, effect, time, power)
    }

    pub(crate) fn can_have_effect(&self, bearer: EntityId, effect: Id<Effect>) -> bool {
        let effects = &self.content.effects;
        self.exists(bearer)
            && (!self.is_ghost(bearer) || effects[effect].survives_death)
            && !self.effect_ids(bearer).iter().any(|&held| effects[held].bars.contains(&effect))
            && !self.monster_definition(bearer).is_some_and(|it| it.immune.contains(&effect))
    }

    /// The one path for giving an effect: `bars` and stacking decide, then come `clears`, the `starts` text,
    /// the token and the script's `start` hook. With no `time` it lasts until removed. Says whether anything changed.
    pub(crate) fn give_effect_by(
        &mut self,
        giver: Option<EntityId>,
        bearer: EntityId,
        effect: Id<Effect>,
        time: Option<Millis>,
        power: i64,
    ) -> bool {
        let content = self.content.clone();
        let definition = &content.effects[effect];
        let had = self.effect_on(bearer, effect).is_some();
        let endless = |time: Option<Millis>| time.unwrap_or(Millis::MAX);
        let left = self.time_left(bearer, Alarm::EffectEnds(effect));
        let time = match definition.stacking {
            _ if !self.can_have_effect(bearer, effect) => return false,
            _ if !had => time,
            Stacking::Refuse => return false,
            Stacking::Longest if endless(left) >= endless(time) => return false,
            Stacking::Replace | Stacking::Longest => time,
            Stacking::Extend => left.zip(time).map(|(left, more)| left.saturating_add(more)),
        };
        for &cleared in definition.clears.iter().filter(|_| !had) {
            self.remove_effect(bearer, cleared);
            if !self.exists(bearer) {
                return false;
            }
        }
        if definition.hides && self.is_player(bearer) {
            // This is the last moment at which they are seen.
            self.update_profile(bearer);
        }
        if !had && let Some(starts) = &definition.starts {
            self.show(Audience::Room, starts, &by(bearer).style(Style::MAGIC));
        }
        let givers = giver.map(|giver| [giver, self.master(giver)]);
        self.install_effect(bearer, ActiveEffect { definition: effect, power, givers }, time, None);
        if !had {
            if let Some(token) = definition.token {
                self.create_item(token, bearer);
            }
            self.notify_definition(
                content.effects.behaviour(effect),
                Hook::Start,
                &Event::of(bearer).data("power", power),
            );
        }
        if definition.holds && self.exists(bearer) {
            self.break_threat(bearer);
        }
        if !had && definition.radiates.is_some() && self.exists(bearer) {
            self.tick_effect(bearer, effect);
        }
        self.refigure(bearer);
        true
    }

    /// Puts an effect in place with no ceremony, as a restored one is.
    pub(crate) fn install_effect(
        &mut self,
        bearer: EntityId,
        active: ActiveEffect,
        time: Option<Millis>,
        tick: Option<Millis>,
    ) {
        let effect = active.definition;
        let effects = &mut self.state.livings[bearer].effects;
        effects.retain(|other| other.definition != effect);
        effects.push(active);
        // The tick is set first, so that one due as the effect ends still happens.
        if let Some(every) = self.content.effects[effect].every {
            self.state.ensure_alarm(bearer, Alarm::EffectTicks(effect), tick.unwrap_or(every.0));
        }
        match time {
            Some(time) => self.state.set_alarm(bearer, Alarm::EffectEnds(effect), time),
            None => self.state.timers.cancel(bearer, Alarm::EffectEnds(effect)),
        }
    }

    /// Says whether the bearer had it.
    pub(crate) fn remove_effect(&mut self, bearer: EntityId, effect: Id<Effect>) -> bool {
        self.end_effect(bearer, effect, Ending::Told)
    }

    fn end_effect(&mut self, bearer: EntityId, effect: Id<Effect>, ending: Ending) -> bool {
        let Some(active) = self.effect_on(bearer, effect) else { return false };
        let content = self.content.clone();
        let definition = &content.effects[effect];
        self.state.livings[bearer].effects.retain(|other| other.definition != effect);
        self.state.timers.cancel(bearer, Alarm::EffectEnds(effect));
        self.state.timers.cancel(bearer, Alarm::EffectTicks(effect));
        if let (Ending::Told, Some(ends)) = (ending, &definition.ends) {
            self.show(Audience::Room, ends, &by(bearer).style(Style::MAGIC));
        }
        if let Some(token) = definition.token.and_then(|token| self.carried(bearer, token).first().copied()) {
            self.destroy(token);
        }
        self.refigure(bearer);
        self.notify_definition(
            content.effects.behaviour(effect),
            Hook::Finish,
            &Event::of(bearer).data("power", active.power),
        );
        true
    }

    pub(crate) fn run_out_effect(&mut self, bearer: EntityId, effect: Id<Effect>) {
        let Some(active) = self.effect_on(bearer, effect) else { return };
        self.remove_effect(bearer, effect);
        if let Some(next) = self.content.effects[effect].leaves.filter(|_| self.exists(bearer)) {
            let time = self.content.effects[next].lasts.map(|span| span.0);
            self.give_effect_by(self.giver_of(&active), bearer, next, time, active.power);
        }
    }

    /// This is for a bearer who has died or is leaving, so nobody is told that they look better.
    pub(crate) fn remove_effects_that(&mut self, bearer: EntityId, end: fn(&Effect) -> bool) {
        for effect in self.effect_ids(bearer) {
            if end(&self.content.effects[effect]) {
                self.end_effect(bearer, effect, Ending::Silent);
            }
        }
    }

    pub(crate) fn tick_effect(&mut self, bearer: EntityId, effect: Id<Effect>) {
        let content = self.content.clone();
        let definition = &content.effects[effect];
        let (Some(active), Some(every)) = (self.effect_on(bearer, effect), definition.every) else { return };
        self.state.set_alarm(bearer, Alarm::EffectTicks(effect), every.0);
        if !self.is_in_force(bearer, effect) {
            return;
        }
        self.offer_healing(bearer, definition.hp.into());
        for (&pool, &points) in &definition.pools {
            self.change_points(bearer, pool, points.into());
        }
        if let Some(aura) = &definition.radiates {
            // It outlasts the gap to the next tick, so that it does not flicker.
            for other in self.side_of(bearer, self.room_of(bearer), aura.to) {
                self.give_effect_by(Some(bearer), other, aura.effect, Some(every.0 * 3 / 2), active.power);
            }
        }
        if definition.hp < 0 {
            self.tell_styled(bearer, Style::DANGER, message!("magic.suffer", effect = &definition.name));
            self.harm(bearer, Harm { giver: self.giver_of(&active), ..Harm::of(-i64::from(definition.hp)) });
        }
        if self.exists(bearer) {
            self.notify_definition(
                content.effects.behaviour(effect),
                Hook::Tick,
                &Event::of(bearer).data("power", active.power),
            );
        }
    }
}
