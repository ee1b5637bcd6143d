//! Who is fighting whom. Fights are always mutual and always within one room.

use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::{EntityId, Switch};

use crate::rules::message::{Outcome, by, refuse};
use crate::script::{Event, Hook};
use crate::{Pvp, World};

impl World {
    /// The one test of whether a blow or a spell may land.
    pub(crate) fn may_harm(&self, attacker: EntityId, victim: EntityId) -> Outcome {
        let name = || self.named_for(attacker, victim);
        if attacker == victim {
            refuse!("fights.oneself");
        }
        if self.is_ghost(attacker) {
            refuse!("fights.ghost_attacks");
        }
        if self.is_ghost(victim) {
            refuse!("fights.past_harming", victim = name());
        }
        if self.room_definition(victim).safe || self.room_definition(attacker).safe {
            refuse!("fights.safe_place");
        }
        if self.monster_definition(victim).is_some_and(|it| it.peaceful) {
            refuse!("fights.peaceful", victim = name());
        }
        if self.is_out_of_reach(victim) {
            refuse!("fights.no_link", victim = name());
        }
        if self.has_effect_that(victim, |effect| effect.shelters) {
            refuse!("fights.sheltered", victim = name());
        }
        if (self.is_follower(attacker) || self.is_follower(victim)) && self.are_allies(attacker, victim) {
            refuse!("fights.own_side", victim = name());
        }

        // A follower may harm, and be harmed by, whoever its owner may.
        let attacker = self.master(attacker);
        let victim = self.master(victim);
        if !self.is_player(attacker) || !self.is_player(victim) {
            return Ok(());
        }
        let least = i64::from(self.content.rules.melee.pvp_level);
        let level = |id| self.realm_status(id).map_or(self.level(id), |status| status.level.0);
        match self.pvp {
            Pvp::Off => refuse!("fights.pvp_off"),
            Pvp::Consent
                if !self.has_switch(attacker, Switch::Consent)
                    || !self.has_switch(victim, Switch::Consent) =>
            {
                refuse!("fights.pvp_consent")
            }
            Pvp::On if level(attacker).min(level(victim)) < least => {
                refuse!("fights.pvp_level", least)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn may_fight(&self, attacker: EntityId, victim: EntityId) -> Outcome {
        self.may_harm(attacker, victim)?;
        if !self.together(attacker, victim) {
            refuse!("fights.nobody");
        }
        Ok(())
    }

    /// A player with no link is safe, once any fight that they were in has run its few beats.
    pub(crate) fn is_out_of_reach(&self, id: EntityId) -> bool {
        self.is_player(id) && !self.is_linked(id) && !self.is_fighting(id)
    }

    pub(crate) fn is_fighting(&self, id: EntityId) -> bool {
        !self.vitals[id].foes.is_empty()
    }

    pub(crate) fn opponent(&self, id: EntityId) -> Option<EntityId> {
        self.vitals[id].foes.first().copied()
    }

    pub(crate) fn spares(&self, monster: EntityId, other: EntityId) -> bool {
        self.monsters.get(monster).is_some_and(|monster| monster.spared.contains(&other))
    }

    /// Makes `victim` the attacker's opponent, with an opening blow if it has not struck within a heartbeat.
    pub(crate) fn attack(&mut self, attacker: EntityId, victim: EntityId) -> Outcome {
        self.may_fight(attacker, victim)?;
        self.face(attacker, victim);
        let victim = self.step_in_for(victim, attacker);
        if self.opponent(attacker) != Some(victim) {
            return Ok(());
        }
        self.act("fights.attacks", by(attacker).target(victim).style(Style::DANGER));
        let rested = self.vitals[attacker]
            .last_blow
            .is_none_or(|last| last + self.content.rules.heartbeat.0 <= self.now);
        if rested && !self.is_held(attacker) {
            self.strike(attacker, victim);
        }
        if self.is_alive(victim) && self.is_flying(victim) && !self.can_strike(attacker, victim, 0) {
            self.tell(attacker, message!("fights.in_the_air"));
        }
        Ok(())
    }

    /// Sets two fighting, with `victim` as the attacker's opponent.
    pub(crate) fn face(&mut self, attacker: EntityId, victim: EntityId) {
        self.engage(attacker, victim);
        let foes = &mut self.state.vitals[attacker].foes;
        if let Some(place) = foes.iter().position(|&foe| foe == victim) {
            foes[..=place].rotate_right(1);
        }
    }

    /// Sets two fighting each other, behind any foes that they have.
    pub(crate) fn engage(&mut self, attacker: EntityId, victim: EntityId) {
        if attacker == victim
            || !self.together(attacker, victim)
            || self.vitals[attacker].foes.contains(&victim)
        {
            return;
        }
        if self.spares(victim, attacker) {
            self.state.monsters[victim].spared.retain(|&spared| spared != attacker);
        }
        for (one, other) in [(attacker, victim), (victim, attacker)] {
            self.state.vitals[one].foes.push(other);
            self.state.vitals[one].has_fought = true;
            self.state.vitals[one].resting = false;
            self.wake(one);
        }
        for (one, other) in [(attacker, victim), (victim, attacker)] {
            self.notify(one, Hook::Fight, &Event::default().thing("who", other));
        }
    }

    /// Ends one fight, and the grudge that would restart it.
    pub(crate) fn make_peace(&mut self, one: EntityId, other: EntityId) {
        for (one, other) in [(one, other), (other, one)] {
            self.pending.out_of_fights.push(one);
            self.state.vitals[one].foes.retain(|&foe| foe != other);
            self.state.vitals[one].hunters.retain(|&(hunter, _)| hunter != other);
        }
    }

    /// Waits for the end of the task, since a fight ends in the middle of a move or a death, and may be taken up again.
    pub(crate) fn end_fights(&mut self) {
        // A hook that starts and ends another fight must not hold the task for ever.
        for id in std::mem::take(&mut self.pending.out_of_fights) {
            if self.exists(id) && self.vitals[id].has_fought && !self.is_fighting(id) {
                let vitals = &mut self.state.vitals[id];
                vitals.has_fought = false;
                vitals.misses = 0;
                vitals.hints.clear();
                vitals.has_run_short = false;
                self.stand_down(id);
                self.notify(id, Hook::FightEnd, &Event::default());
            }
        }
    }

    pub(crate) fn leave_fights(&mut self, id: EntityId) {
        self.vitals[id].foes.clone().into_iter().for_each(|foe| self.make_peace(id, foe));
        self.state.vitals[id].hunters.clear();
    }

    pub(crate) fn walk_out_of_fights(&mut self, mover: EntityId) {
        let foes = self.vitals[mover].foes.clone();
        foes.iter().for_each(|&foe| self.make_peace(mover, foe));
        let hunters = &mut self.state.vitals[mover].hunters;
        hunters.retain_mut(|(_, moves)| moves.checked_sub(1).map(|fewer| *moves = fewer).is_some());
        hunters.extend(foes.into_iter().map(|foe| (foe, self.content.rules.melee.hunt_moves)));
    }

    pub(crate) fn resume_hunts(&mut self, arrival: EntityId) {
        let hunts = |hunter: EntityId, quarry: EntityId| {
            self.vitals[quarry].hunters.iter().any(|&(known, _)| known == hunter)
        };
        if self.livings_in(self.room_of(arrival)).all(|other| self.vitals[other].hunters.is_empty()) {
            return;
        }
        let pairs =
            self.livings_in(self.room_of(arrival)).flat_map(|other| [(other, arrival), (arrival, other)]);
        for (hunter, quarry) in pairs.filter(|&(hunter, quarry)| hunts(hunter, quarry)).collect::<Vec<_>>() {
            if self.together(hunter, quarry)
                && self.sees(self.eye(hunter), quarry)
                && self.may_harm(hunter, quarry).is_ok()
            {
                self.act("fights.again", by(hunter).target(quarry).style(Style::DANGER));
                self.engage(hunter, quarry);
            }
        }
    }
}
