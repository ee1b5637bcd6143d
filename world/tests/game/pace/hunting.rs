//! Finding a fight, and winning or leaving it.

use magesoul_content::Id;
use magesoul_content::schema::Room;
use magesoul_world::Millis;

use super::atlas::{Routes, prey};
use super::bot::Bot;
use super::seat::{MINUTE, SECOND};
use crate::support::bundled;

/// By now an emptied room has most likely been restocked.
const RESTOCKED: Millis = 6 * MINUTE;
const SHUNNED: Millis = 20 * MINUTE;
/// A fight and the rest after it take about as long as this many steps.
const STEPS_A_FIGHT: i64 = 25;

impl Bot {
    pub(super) fn hunt(&mut self) {
        let Some(ground) = self.best_ground() else {
            // It may have fled to where no safe road leads on.
            if !self.knows_the_way_home() {
                self.travel_by("goguild");
            }
            self.tally.idle += MINUTE;
            return self.seat.wait(MINUTE);
        };
        if !self.walk_to(ground) && self.seat.is_fighting() {
            return;
        }
        self.spent_until.insert(ground, self.seat.played() + RESTOCKED);
        for monster in prey(&bundled(), ground, self.seat.level()) {
            if self.needs_rest() {
                self.rest();
            }
            if self.seat.room() != ground || self.seat.is_ghost() {
                return;
            }
            self.make_light();
            self.seat.enter(&format!("kill {}", monster.name.without_article()));
            if self.seat.is_fighting() {
                self.fight();
            }
        }
    }

    fn knows_the_way_home(&self) -> bool {
        let content = bundled();
        let hall = content.rooms.get("mages:hall").expect("the room exists");
        Routes::new(&content, self.seat.room(), self.seat.level()).to(hall).is_some()
    }

    /// The room with the highest prey for the walk.
    fn best_ground(&self) -> Option<Id<Room>> {
        let content = bundled();
        let level = self.seat.level();
        let is_stocked = |room| self.spent_until.get(&room).is_none_or(|&until| until <= self.seat.played());
        let worth = |(room, distance): (Id<Room>, i64)| {
            let best = prey(&content, room, level).map(|monster| i64::from(monster.level)).max()?;
            Some((1000 * (best + 6 - level) / (distance + STEPS_A_FIGHT), room))
        };
        let routes = Routes::new(&content, self.seat.room(), level);
        let grounds = routes.distances().filter(|&(room, _)| is_stocked(room) && !content.rooms[room].safe);
        grounds.filter_map(worth).max().map(|(_, room)| room)
    }

    pub(super) fn fight(&mut self) {
        let room = self.seat.room();
        let mut has_held = false;
        while self.seat.is_fighting() {
            let health = self.seat.share("hp");
            let sp = self.seat.figure("sp");
            if health < 30 {
                _ = self.seat.enter("flee")
            } else if sp < 20 {
                self.seat.wait(2 * SECOND)
            } else if self.is_in_the_dark() {
                self.make_light()
            } else if health < 70 && !has_held && self.seat.level() >= 5 {
                has_held = self.seat.enter("hold").contains("held fast");
            } else if health < 50 && !self.seat.has_effect("shield") {
                _ = self.seat.enter("shield")
            } else {
                _ = self.seat.enter(self.attack_spell())
            }
        }
        if self.seat.room() == room {
            self.tally.wins += 1;
            self.loot();
        } else {
            self.tally.flights += u32::from(!self.seat.is_ghost());
            self.spent_until.insert(room, self.seat.played() + SHUNNED);
        }
    }

    /// The most damage for the spell points: a missile, until high stats make the spray as good.
    fn attack_spell(&self) -> &'static str {
        if (6..18).contains(&self.seat.level()) { "missile" } else { "colorspray" }
    }

    fn loot(&mut self) {
        self.make_light();
        let coins = self.seat.figure("coins");
        self.seat.enter("get all from corpse");
        self.tally.earned += (self.seat.figure("coins") - coins).max(0);
        let items = &bundled().items;
        let weight =
            |name| items.iter().find(|(_, item)| item.name.as_str() == name).map(|(_, item)| item.weight);
        let load: i32 = self.seat.list("inventory").filter_map(weight).sum();
        self.is_laden = i64::from(load) >= self.seat.figure("str") + 9;
    }

    fn is_in_the_dark(&self) -> bool {
        let has_globe = self.seat.has_effect("light") || self.seat.has_effect("lastlight");
        bundled().rooms[self.seat.room()].light <= 0 && !has_globe
    }

    pub(super) fn make_light(&mut self) {
        while self.is_in_the_dark() && self.seat.figure("sp") >= 10 && !self.seat.is_ghost() {
            let lasting = self.seat.level() >= 5 && self.seat.figure("sp") >= 30;
            self.seat.enter(if lasting { "lastlight" } else { "cast light" });
        }
    }
}
