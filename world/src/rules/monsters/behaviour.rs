//! Attacking on sight, helping kin, chatter, special attacks, wandering and recovering.

use magesoul_content::PackId;
use magesoul_content::schema::Exit;
use magesoul_protocol::Style;

use crate::World;
use crate::rules::combat::Harm;
use crate::rules::message::{Audience, by};
use crate::script::Hook;
use magesoul_state::Alarm;
use magesoul_state::{EntityId, Lock};

impl World {
    /// Whether it does anything on a heartbeat with company and no fight.
    pub(crate) fn is_lively(&self, monster: EntityId) -> bool {
        let kind = self.monsters[monster].definition;
        let definition = &self.content.monsters[kind];
        definition.aggressive
            || definition.assists
            || !definition.chatter.is_empty()
            || self.has_hook(self.content.monsters.script(kind), Hook::Heartbeat)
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

    pub(crate) fn special_attacks(&mut self, attacker: EntityId, foe: EntityId) {
        let content = self.content.clone();
        let Some(monster) = self.monsters.get(attacker) else { return };
        let attacks = &content.monsters[monster.definition].attacks;
        let Some(attack) = attacks.iter().find(|attack| self.chance.percent(attack.chance)) else { return };
        self.show(Audience::Room, &attack.text, &by(attacker).target(foe).style(Style::MAGIC));
        self.notify(attacker, Hook::Magic, &crate::script::Event::default());
        if !self.is_alive(attacker) {
            return;
        }
        if let Some(effect) = attack.effect {
            self.give_plain_effect(foe, effect);
        }
        if let Some(damage) = &attack.damage {
            self.harm(
                foe,
                Harm { by: Some(attacker), kind: attack.resist, ..Harm::of(self.work_out(damage, attacker)) },
            );
        }
    }

    pub(crate) fn enter_area(&mut self, area: PackId) {
        *self.index.visitors.get_or_default(area) += 1;
        let sleepers = self.index.sleepers.range((area, EntityId::WORLD)..(area + 1, EntityId::WORLD));
        for monster in sleepers.map(|(&(_, monster), ())| monster).collect::<Vec<_>>() {
            self.index.sleepers.remove(&(area, monster));
            self.plan_wander(monster);
        }
    }

    /// Monsters wander only while a player is in their pack's rooms.
    pub(crate) fn plan_wander(&mut self, monster: EntityId) {
        let kind = self.monsters[monster].definition;
        let Some(every) = self.content.monsters[kind].wanders.filter(|_| !self.is_follower(monster)) else {
            return self.state.timers.cancel(monster, Alarm::Wander);
        };
        if self.timers.due(monster, Alarm::Wander).is_some() {
            return;
        }
        let area = self.content.monsters.pack(kind);
        if self.index.visitors_of(area) == 0 {
            self.index.sleepers.insert((area, monster), ());
        } else {
            self.state.set_alarm(monster, Alarm::Wander, self.chance.span_from(every.0 * 2 / 3));
        }
    }

    /// Monsters keep to their own pack's rooms and their own story, and out of closed and safe ones.
    pub(crate) fn monster_may_enter(&self, monster: EntityId, exit: &Exit) -> bool {
        let room = &self.content.rooms[exit.to];
        let peaceful = self.monster_definition(monster).is_some_and(|it| it.peaceful);
        self.content.rooms.pack(exit.to) == self.area_of(monster)
            && self.exit_lock(exit) == Lock::Open
            && room.story == self.room_definition(monster).story
            && !room.no_wander
            && (peaceful || !room.safe)
    }

    pub(crate) fn wander(&mut self, monster: EntityId) {
        self.plan_wander(monster);
        let ways: Vec<_> = self
            .known_exits(monster, monster)
            .filter(|(_, exit)| self.monster_may_enter(monster, exit))
            .collect();
        if let Some(way) =
            self.chance.pick(&ways).filter(|_| !self.is_fighting(monster)).map(|&(way, _)| way.clone())
        {
            _ = self.walk(monster, &way);
        }
    }

    pub(crate) fn recover(&mut self, monster: EntityId) {
        let rules = &self.content.rules.monster;
        let points = rules.heals.into();
        let every = rules.heals_every.0;
        if !self.is_fighting(monster) && self.is_healing(monster) {
            self.heal(monster, points, 0);
        }
        if self.health(monster) < 100 && !self.is_mechanical(monster) {
            self.state.set_alarm(monster, Alarm::Recover, every);
        }
    }
}
