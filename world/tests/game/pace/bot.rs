//! A plain, careful player: it hunts, rests, goes to town, and does no quest but the tutorial.

use std::collections::{BTreeMap, BTreeSet};

use magesoul_content::Id;
use magesoul_content::schema::Room;
use magesoul_world::Millis;
use magesoul_world::play::{Script, Stage};

use super::atlas::Routes;
use super::callings::Calling;
use super::seat::{NAME, SECOND, Seat};
use super::tally::Tally;
use crate::support::{bundled, play};

const TUTORIAL: &str = "look lamp, north, talk odo, ask odo about knife, wield knife, inventory, east, \
    consider moth, kill moth, get all from corpse, light torch, east, search, north, rest, up, southwest, advance";
/// A newcomer reads every word of the lessons.
const READING: Millis = 15 * SECOND;

pub struct Bot {
    pub seat: Seat,
    pub calling: &'static Calling,
    /// Since it last went up a level.
    pub(super) tally: Tally,
    /// When each room that it has hunted or fled is worth another look.
    pub(super) spent_until: BTreeMap<Id<Room>, Millis>,
    pub(super) autocast: &'static str,
    /// The name of what it uses in each slot, and of its weapon.
    pub(super) outfit: BTreeMap<String, String>,
    /// The pieces of its calling's kit that it has bought.
    pub(super) bought: BTreeSet<&'static str>,
    /// The level at which a mage made its staff.
    pub(super) staff_level: Option<i64>,
    pub(super) is_laden: bool,
}

impl Bot {
    fn on(stage: Stage, calling: &'static Calling) -> Bot {
        Bot {
            seat: Seat::new(stage),
            calling,
            tally: Tally::default(),
            spent_until: BTreeMap::new(),
            autocast: "",
            outfit: BTreeMap::new(),
            bought: BTreeSet::new(),
            staff_level: None,
            is_laden: false,
        }
    }

    pub fn newcomer(calling: &'static Calling, seed: u64) -> Bot {
        let mut stage = Stage::new(bundled(), seed).expect("the world is built");
        stage.connect(NAME).expect("a character is made");
        Bot::on(stage, calling)
    }

    /// One who has just reached this level, and owns nothing but the price of plain gear and a few meals.
    /// `scene` is any further lines of a play script.
    pub fn placed_at(calling: &'static Calling, level: i64, seed: u64, scene: &str) -> Bot {
        let mut script = Script::new(bundled(), seed).expect("the world is built");
        let stats = calling.stats.map(|stat| format!("{stat}={}", calling.wanted(stat, level - 1))).join(" ");
        let xp = xp_for(level);
        let coins = 300 * level;
        let guild = calling.guild;
        play(
            &mut script,
            &format!(
                "@player {NAME} level={level} {stats} xp={xp} coins={coins} guild={guild} room={guild}:hall"
            ),
        );
        play(&mut script, scene);
        let mut bot = Bot::on(script.stage, calling);
        bot.seat.enter("autoloot on");
        bot
    }

    pub fn take_lessons(&mut self) {
        self.seat.enter(&format!("raise {}", self.calling.preset));
        for line in TUTORIAL.split(", ") {
            self.seat.wait(READING);
            self.seat.enter(line);
            while self.seat.is_fighting() {
                self.seat.wait(SECOND);
            }
        }
    }

    pub fn join_guild(&mut self) {
        for line in self.calling.way_to_hall.iter().chain(&["join", "autoloot on"]) {
            self.seat.wait(READING);
            self.seat.enter(line);
        }
    }

    /// Plays until the next level, or for `patience` at most.
    pub fn gain_level(&mut self, patience: Millis) -> Tally {
        let level = self.seat.level();
        let began = self.seat.played();
        let before = self.seat.purse;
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
        Tally {
            level,
            time: self.seat.played() - began,
            earned: self.seat.purse.earned - before.earned,
            spent: self.seat.purse.spent - before.spent,
            ..std::mem::take(&mut self.tally)
        }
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

    pub(super) fn walk_to_room(&mut self, key: &str) -> bool {
        self.walk_to(bundled().rooms.get(key).expect("the room exists"))
    }
}

impl Calling {
    /// What it raises a stat to before leaving this level.
    pub(super) fn wanted(&self, stat: &str, level: i64) -> i64 {
        if stat == self.stats[4] { 1 + level / 2 } else { (level + 2).min(30) }
    }
}

pub fn xp_for(level: i64) -> i64 {
    bundled().rules.advancement.levels[level as usize - 1]
}
