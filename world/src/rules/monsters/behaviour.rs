//! Attacking on sight, helping kin, chatter, choosing an opponent and recovering.

use magesoul_content::schema::Heals;
use magesoul_state::{Alarm, EntityId};

use crate::World;
use crate::rules::message::{Audience, by};
use crate::script::Hook;

impl World {
    /// Whether it does anything on a heartbeat with company and no fight.
    pub(crate) fn is_lively(&self, monster: EntityId) -> bool {
        let kind = self.monsters[monster].definition;
        let definition = &self.content.monsters[kind];
        definition.aggressive
            || definition.assists
            || !definition.chatter.is_empty()
            || self.has_hook(self.content.monsters.behaviour(kind), Hook::Heartbeat)
    }

    /// Wakes whoever has new company because of an arrival.
    pub(crate) fn wake_company(&mut self, arrival: EntityId) {
        self.wake(arrival);
        if self.is_player(arrival) {
            self.monsters_in(self.room_of(arrival))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|monster| self.wake(monster));
        }
    }

    pub(crate) fn idle_turn(&mut self, monster: EntityId) {
        let content = self.content.clone();
        let definition = &content.monsters[self.monsters[monster].definition];
        let rules = &content.rules.monster;
        if self.is_held(monster) || self.give_chase(monster) {
            return;
        }
        let room = self.room_of(monster);
        let fights_kin = |player: EntityId| {
            let mut foes = self.vitals[player].foes.iter().filter_map(|&foe| self.monsters.get(foe));
            foes.any(|foe| foe.definition == self.monsters[monster].definition)
        };
        // Monsters need no light to find someone.
        let is_prey = |&player: &EntityId| {
            (definition.aggressive || (definition.assists && fights_kin(player)))
                && self.notices(monster, player)
                && !self.spares(monster, player)
                && self.may_harm(monster, player).is_ok()
        };
        let prey: Vec<_> = self.players_in(room).filter(is_prey).collect();
        if let Some(&victim) = self.chance.pick(&prey).filter(|_| self.chance.percent(rules.aggression)) {
            _ = self.attack(monster, victim);
        } else if let Some(line) =
            self.chance.pick(&definition.chatter).filter(|_| self.chance.percent(rules.chatter))
        {
            self.show(Audience::Watchers, line, &by(monster));
        }
    }

    /// A monster goes for a player's followers before the player, and for what it can hit before what it cannot.
    pub(crate) fn choose_opponent(&mut self, monster: EntityId) {
        let is_open =
            |other: EntityId| self.may_harm(monster, other).is_ok() && self.can_strike(monster, other, 0);
        let foes = &self.vitals[monster].foes;
        let Some(&first) = foes.first() else { return };
        if self.followers_of(first).next().is_none() && self.can_strike(monster, first, 0) {
            return;
        }
        let guards = || self.followers_of(first).filter(|&it| self.together(monster, it));
        let of_foes = foes.iter().copied().filter(|&foe| !self.is_player(foe));
        let chosen = of_foes.chain(guards()).chain(foes.iter().copied()).find(|&other| is_open(other));
        if let Some(chosen) = chosen {
            self.face(monster, chosen);
        }
    }

    pub(crate) fn spare(&mut self, monster: EntityId, other: EntityId) {
        if !self.spares(monster, other) {
            self.state.monsters[monster].spared.push(other);
        }
    }

    pub(crate) fn recover(&mut self, monster: EntityId) {
        let rules = &self.content.rules.monster;
        let points = rules.heals.into();
        let every = rules.heals_every.0;
        if !self.is_fighting(monster) && self.is_healing(monster) {
            self.heal(monster, points);
        }
        let ever_heals = self.monster_definition(monster).is_some_and(|it| it.heals != Heals::Never);
        if self.health(monster) < 100 && ever_heals {
            self.state.set_alarm(monster, Alarm::Recover, every);
        }
    }
}
