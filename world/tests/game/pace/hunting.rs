//! Finding a fight, and winning or leaving it.

use magesoul_content::Id;
use magesoul_content::schema::{Monster, Room};
use magesoul_world::Millis;

use super::atlas::{Routes, prey};
use super::bot::Bot;
use super::seat::{MINUTE, SECOND, Seat};
use crate::support::bundled;

/// By now an emptied room has most likely been restocked.
const RESTOCKED: Millis = 6 * MINUTE;
const SHUNNED: Millis = 20 * MINUTE;
/// A fight and the rest after it take about as long as this many steps.
const STEPS_A_FIGHT: i64 = 10;
const HOPELESS: Millis = 3 * MINUTE;

impl Bot {
    pub(super) fn hunt(&mut self) {
        let Some(ground) = self.best_ground() else {
            // It may have fled to where no safe road leads on.
            if !self.knows_the_way_home() && !self.go_home_by_magic() {
                self.blunder_on();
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
            self.eat();
            self.make_light();
            self.choose_attack(monster);
            self.seat.enter(&format!("kill {}", monster.name.without_article()));
            if self.seat.is_fighting() {
                self.fight();
            }
        }
    }

    fn knows_the_way_home(&self) -> bool {
        let content = bundled();
        Routes::new(&content, self.seat.room(), self.seat.level()).to(content.start.home).is_some()
    }

    /// Takes the way home that a bolder player would.
    fn blunder_on(&mut self) {
        let content = bundled();
        for way in Routes::new(&content, self.seat.room(), 1000).to(content.start.home).unwrap_or_default() {
            self.seat.enter(way);
        }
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
        let began = self.seat.played();
        while self.seat.is_fighting() {
            let answer = self.seat.list("answers").next().map(str::to_owned);
            if self.seat.share("hp") < 25 || self.seat.played() - began > HOPELESS {
                self.seat.enter("flee");
            } else if let Some(answer) = answer {
                self.seat.enter(&answer);
            } else if let Some(line) = (self.calling.tactic)(&self.seat) {
                self.seat.enter(line);
            } else {
                self.seat.wait(SECOND);
                self.make_light();
            }
        }
        let time = self.seat.played() - began;
        self.tally.fighting += time;
        self.tally.longest_fight = self.tally.longest_fight.max(time);
        if self.seat.room() == room && !self.seat.is_ghost() {
            self.tally.wins += 1;
            self.sort_loot();
        } else {
            self.tally.flights += u32::from(!self.seat.is_ghost());
            self.spent_until.insert(room, self.seat.played() + SHUNNED);
        }
    }

    /// It remembers what each kind of monster is proof against.
    fn choose_attack(&mut self, foe: &Monster) {
        let content = bundled();
        let taken = |element| {
            let share = foe.damage_taken.iter().find(|&(&kind, _)| content.damage.bare_name(kind) == element);
            share.map_or(100, |(_, &percent)| percent)
        };
        let known = self.calling.attacks.iter().filter(|attack| attack.level <= self.seat.level());
        let best =
            known.max_by_key(|attack| attack.worth * taken(attack.element)).expect("one is of level 1");
        if std::mem::replace(&mut self.autocast, best.spell) != best.spell {
            self.seat.enter(&format!("autocast {}", best.spell));
        }
    }

    pub(super) fn make_light(&mut self) {
        let Some((spell, effects)) = self.calling.light else { return };
        let is_dark = |seat: &Seat| {
            bundled().rooms[seat.room()].light <= 0 && !effects.iter().any(|it| seat.has_effect(it))
        };
        while is_dark(&self.seat) && self.seat.figure("sp") >= 10 && !self.seat.is_ghost() {
            self.seat.enter(spell);
        }
    }
}
