//! A monster that is harmed or lured from another room comes after the one who did it, and later goes home.

use magesoul_state::{Alarm, EntityId};

use crate::rules::places::{FARTHEST, Travel};
use crate::{Millis, World};

const PATIENCE: Millis = 20_000;

impl World {
    fn way_to(&self, monster: EntityId, quarry: EntityId) -> Option<magesoul_content::schema::Direction> {
        let rooms = self.rooms_by(monster, FARTHEST, |exit| self.monster_may_enter(monster, exit));
        rooms.get(&self.room_of(quarry))?.first().cloned()
    }

    fn is_on_guard(&self, monster: EntityId) -> bool {
        self.exits_of(monster).values().any(|exit| exit.guard == Some(self.monsters[monster].definition))
    }

    /// One that could never answer takes cover from afar, unless somebody is there to keep it busy.
    pub(crate) fn is_exposed_to(&self, victim: EntityId, attacker: EntityId) -> bool {
        self.room_of(victim) == self.room_of(attacker)
            || self.is_fighting(victim)
            || self.is_follower(victim)
            || self.monster_definition(victim).is_none_or(|monster| monster.rooted)
            || (!self.is_on_guard(victim) && self.way_to(victim, attacker).is_some())
    }

    pub(crate) fn provoke(&mut self, monster: EntityId, quarry: EntityId) {
        if self.monsters.contains_key(monster) && !self.is_follower(monster) && !self.is_on_guard(monster) {
            self.state.vitals[monster].quarry = Some(quarry);
            self.wake(monster);
        }
    }

    /// Says whether that took its turn.
    pub(crate) fn give_chase(&mut self, monster: EntityId) -> bool {
        let Some(quarry) = self.state.vitals[monster].quarry.take().filter(|&it| self.is_alive(it)) else {
            return false;
        };
        if !self.together(monster, quarry) {
            let Some(way) = self.way_to(monster, quarry) else { return false };
            self.state.set_alarm(monster, Alarm::Homing, PATIENCE);
            self.state.vitals[monster].quarry =
                Some(quarry).filter(|_| !self.content.monsters[self.monsters[monster].definition].rooted);
            _ = self.walk(monster, &way);
        }
        if self.together(monster, quarry) {
            self.state.vitals[monster].quarry = None;
            _ = self.may_harm(monster, quarry).map(|()| self.engage(monster, quarry));
        }
        true
    }

    pub(crate) fn go_home(&mut self, monster: EntityId) {
        let home =
            self.monsters[monster].home.filter(|&home| self.exists(home) && home != self.room_of(monster));
        match home {
            Some(_) if self.is_fighting(monster) || self.is_rooted(monster) => {
                self.state.set_alarm(monster, Alarm::Homing, PATIENCE)
            }
            Some(home) => {
                self.act_for(
                    crate::rules::message::Audience::Watchers,
                    "moving.goes_back",
                    crate::rules::message::by(monster),
                );
                _ = self.travel(monster, home, Travel::Placed);
            }
            None => {}
        }
    }
}
