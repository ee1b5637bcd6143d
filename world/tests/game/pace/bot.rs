//! A plain, careful mage: it hunts, rests, goes to town, and does no quest but the tutorial.

use std::collections::BTreeMap;

use magesoul_content::Id;
use magesoul_content::schema::Room;
use magesoul_world::Millis;
use magesoul_world::play::{Script, Stage};

use super::atlas::Routes;
use super::errands::{STATS, wanted_stat};
use super::seat::{NAME, SECOND, Seat};
use super::tally::Tally;
use crate::support::{bundled, play};

const TUTORIAL: &str = "raise scholar, look lamp, north, talk odo, ask odo about knife, wield knife, inventory, east, \
    consider moth, kill moth, get all from corpse, light torch, east, search, north, rest, up, southwest, advance";
/// A newcomer reads every word of the lessons.
const READING: Millis = 15 * SECOND;

pub struct Bot {
    pub seat: Seat,
    /// Since it last went up a level.
    pub(super) tally: Tally,
    /// When each room that it has hunted or fled is worth another look.
    pub(super) spent_until: BTreeMap<Id<Room>, Millis>,
    pub(super) merry_until: Millis,
    /// The level at which it made the staff that it wields.
    pub(super) staff_level: Option<i64>,
    pub(super) is_laden: bool,
}

impl Bot {
    fn on(stage: Stage) -> Bot {
        Bot {
            seat: Seat::new(stage),
            tally: Tally::default(),
            spent_until: BTreeMap::new(),
            merry_until: 0,
            staff_level: None,
            is_laden: false,
        }
    }

    pub fn newcomer(seed: u64) -> Bot {
        let mut stage = Stage::new(bundled(), seed).expect("the world is built");
        stage.connect(NAME).expect("a character is made");
        Bot::on(stage)
    }

    /// A mage who has just reached this level, and owns only the robe and the price of a few drinks.
    /// `scene` is any further lines of a play script.
    pub fn placed_at(level: i64, seed: u64, scene: &str) -> Bot {
        let mut script = Script::new(bundled(), seed).expect("the world is built");
        let stats = STATS.map(|stat| format!("{stat}={}", wanted_stat(stat, level - 1))).join(" ");
        let xp = xp_for(level);
        let coins = 20 * level;
        play(
            &mut script,
            &format!(
                "@player {NAME} level={level} {stats} xp={xp} coins={coins} guild=mages room=mages:hall"
            ),
        );
        play(&mut script, scene);
        Bot::on(script.stage)
    }

    pub fn take_lessons(&mut self) {
        for line in TUTORIAL.split(", ") {
            self.seat.wait(READING);
            self.seat.enter(line);
            while self.seat.is_fighting() {
                self.seat.wait(SECOND);
            }
        }
    }

    pub fn join_guild(&mut self) {
        for line in ["northeast", "northwest", "north", "join"] {
            self.seat.wait(READING);
            self.seat.enter(line);
        }
    }

    /// Plays until the next level, or for `patience` at most.
    pub fn gain_level(&mut self, patience: Millis) -> Tally {
        let level = self.seat.level();
        let began = self.seat.played();
        while self.seat.level() == level && self.seat.played() - began < patience {
            if self.seat.is_ghost() {
                self.come_back()
            } else if self.seat.is_fighting() {
                self.fight()
            } else if self.needs_rest() {
                self.rest()
            } else if self.has_errands() {
                self.run_errands()
            } else {
                self.hunt()
            }
        }
        Tally { level, time: self.seat.played() - began, ..std::mem::take(&mut self.tally) }
    }

    /// Stops for a fight on the way, and says whether it got there.
    pub(super) fn walk_to(&mut self, goal: Id<Room>) -> bool {
        let content = bundled();
        for way in Routes::new(&content, self.seat.room(), self.seat.level()).to(goal).unwrap_or_default() {
            if self.seat.enter(way).contains("'pay toll'")
                && !self.seat.enter("pay toll").contains("stands aside")
            {
                self.seat.enter("kill tollman");
            }
            if self.seat.is_fighting() || self.seat.is_ghost() {
                return false;
            }
        }
        self.seat.room() == goal
    }
}

pub fn xp_for(level: i64) -> i64 {
    bundled().rules.advancement.levels[level as usize - 1]
}
