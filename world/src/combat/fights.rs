//! Who is fighting whom. Fights are always mutual and always within one room.

use magesoul_protocol::Style;

use crate::entity::EntityId;
use crate::message::{Outcome, by, refuse};
use crate::player::Switch;
use crate::script::{Event, Hook};
use crate::{Pvp, World};

impl World {
    /// The one test of whether a blow or a spell may land.
    pub(crate) fn may_harm(&self, attacker: EntityId, victim: EntityId) -> Outcome {
        let name = || self.named_for(attacker, victim);
        match () {
            _ if attacker == victim => refuse!("You think better of it."),
            _ if self.is_ghost(attacker) => refuse!("A ghost cannot harm anything."),
            _ if self.is_ghost(victim) => refuse!("{} is past harming.", name()),
            _ if self.room_definition(victim).safe || self.room_definition(attacker).safe => {
                refuse!("There is no fighting in this place.")
            }
            _ if self.monster_definition(victim).is_some_and(|it| it.peaceful) => {
                refuse!("You cannot bring yourself to harm {}.", name())
            }
            _ if self.is_out_of_reach(victim) => {
                refuse!("{} has lost the link, and cannot be harmed.", name())
            }
            _ if self.has_effect_that(victim, |effect| effect.shelters) => {
                refuse!("Nothing can touch {}.", name())
            }
            _ if self.service(attacker).or(self.service(victim)).is_some()
                && self.are_allies(attacker, victim) =>
            {
                refuse!("{} is on your side.", name())
            }
            _ => {}
        }
        // A follower may harm, and be harmed by, whoever its owner may.
        let (attacker, victim) = (self.master(attacker), self.master(victim));
        let (Some(one), Some(other)) = (self.players.get(attacker), self.players.get(victim)) else {
            return Ok(());
        };
        let least = i64::from(self.content.rules.melee.pvp_level);
        let level = |id| self.realm_status(id).map_or(self.level(id), |status| status.level.0);
        match self.pvp {
            Pvp::Off => refuse!("Players cannot harm each other here."),
            Pvp::Consent if !one.has(Switch::Consent) || !other.has(Switch::Consent) => {
                refuse!("Players may fight only when both have turned 'consent' on.")
            }
            Pvp::On if level(attacker).min(level(victim)) < least => {
                refuse!("Players may fight only when both are level {least} or more.")
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn may_fight(&self, attacker: EntityId, victim: EntityId) -> Outcome {
        self.may_harm(attacker, victim)?;
        if !self.together(attacker, victim) {
            refuse!("There is nobody to fight.");
        }
        Ok(())
    }

    /// A player with no link is safe, once any fight that they were in has run its few beats.
    pub(crate) fn is_out_of_reach(&self, id: EntityId) -> bool {
        self.players.get(id).is_some_and(|player| player.session.is_none()) && !self.is_fighting(id)
    }

    pub(crate) fn is_fighting(&self, id: EntityId) -> bool {
        !self.livings[id].foes.is_empty()
    }

    pub(crate) fn opponent(&self, id: EntityId) -> Option<EntityId> {
        self.livings[id].foes.first().copied()
    }

    pub(crate) fn spares(&self, monster: EntityId, other: EntityId) -> bool {
        self.monsters.get(monster).is_some_and(|monster| monster.spared.contains(&self.entities[other].uid))
    }

    /// Makes `victim` the attacker's opponent, with an opening blow if it has not struck within a heartbeat.
    pub(crate) fn attack(&mut self, attacker: EntityId, victim: EntityId) -> Outcome {
        self.may_fight(attacker, victim)?;
        self.face(attacker, victim);
        if self.opponent(attacker) != Some(victim) {
            return Ok(());
        }
        self.act("{Actor} {attack|attacks} {target}!", by(attacker).target(victim).style(Style::DANGER));
        let rested = self.livings[attacker]
            .last_blow
            .is_none_or(|last| last + self.content.rules.heartbeat.0 <= self.now);
        if rested && !self.is_held(attacker) {
            self.strike(attacker, victim);
        }
        if self.is_alive(victim) && self.is_flying(victim) && !self.can_strike(attacker, victim, 0) {
            self.tell(attacker, "It is in the air, where your blows cannot reach.");
        }
        Ok(())
    }

    /// Sets two fighting, with `victim` as the attacker's opponent.
    pub(crate) fn face(&mut self, attacker: EntityId, victim: EntityId) {
        self.engage(attacker, victim);
        let foes = &mut self.livings[attacker].foes;
        if let Some(place) = foes.iter().position(|&foe| foe == victim) {
            foes[..=place].rotate_right(1);
        }
    }

    /// Sets two fighting each other, behind any foes that they have.
    pub(crate) fn engage(&mut self, attacker: EntityId, victim: EntityId) {
        if attacker == victim
            || !self.together(attacker, victim)
            || self.livings[attacker].foes.contains(&victim)
        {
            return;
        }
        let uid = self.entities[attacker].uid;
        self.monsters
            .get_mut(victim)
            .into_iter()
            .for_each(|monster| monster.spared.retain(|&spared| spared != uid));
        for (one, other) in [(attacker, victim), (victim, attacker)] {
            self.livings[one].foes.push(other);
            self.players.get_mut(one).into_iter().for_each(|player| player.resting = false);
            self.wake(one);
        }
        for (one, other) in [(attacker, victim), (victim, attacker)] {
            self.notify(one, Hook::Fight, &Event::default().thing("who", other));
        }
    }

    /// Ends one fight, and the grudge that would restart it.
    pub(crate) fn make_peace(&mut self, one: EntityId, other: EntityId) {
        for (one, other) in [(one, other), (other, one)] {
            self.livings[one].foes.retain(|&foe| foe != other);
            self.livings[one].hunters.retain(|&(hunter, _)| hunter != other);
        }
    }

    pub(crate) fn leave_fights(&mut self, id: EntityId) {
        self.livings[id].foes.clone().into_iter().for_each(|foe| self.make_peace(id, foe));
        self.livings[id].hunters.clear();
    }

    pub(crate) fn walk_out_of_fights(&mut self, mover: EntityId) {
        let foes = self.livings[mover].foes.clone();
        foes.iter().for_each(|&foe| self.make_peace(mover, foe));
        let hunters = &mut self.livings[mover].hunters;
        hunters.retain_mut(|(_, moves)| moves.checked_sub(1).map(|fewer| *moves = fewer).is_some());
        hunters.extend(foes.into_iter().map(|foe| (foe, self.content.rules.melee.hunt_moves)));
    }

    pub(crate) fn resume_hunts(&mut self, arrival: EntityId) {
        let hunts = |hunter: EntityId, quarry: EntityId| {
            self.livings[quarry].hunters.iter().any(|&(known, _)| known == hunter)
        };
        if self.livings_in(self.room_of(arrival)).all(|other| self.livings[other].hunters.is_empty()) {
            return;
        }
        let pairs =
            self.livings_in(self.room_of(arrival)).flat_map(|other| [(other, arrival), (arrival, other)]);
        for (hunter, quarry) in pairs.filter(|&(hunter, quarry)| hunts(hunter, quarry)).collect::<Vec<_>>() {
            if self.together(hunter, quarry)
                && self.sees(self.eye(hunter), quarry)
                && self.may_harm(hunter, quarry).is_ok()
            {
                self.act(
                    "{Actor} {turn|turns} on {target} again!",
                    by(hunter).target(quarry).style(Style::DANGER),
                );
                self.engage(hunter, quarry);
            }
        }
    }
}
