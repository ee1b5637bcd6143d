//! A trip to town: training, a new staff, selling, and ale for the road.

use magesoul_content::values::Name;

use super::bot::{Bot, xp_for};
use crate::support::bundled;

pub const ALE: &str = "harvest ale";
/// Enough to make a trip for ale worth while.
const ALE_MONEY: i64 = 240;
/// In the order that they are raised.
pub const STATS: [&str; 5] = ["int", "wis", "con", "dex", "str"];

/// What it raises a stat to before leaving this level.
pub fn wanted_stat(stat: &str, level: i64) -> i64 {
    if stat == "str" { 1 + level / 2 } else { (level + 2).min(30) }
}

impl Bot {
    pub(super) fn has_errands(&self) -> bool {
        let is_dry = self.bottles() == 0 && self.seat.figure("coins") >= ALE_MONEY;
        self.is_laden
            || is_dry
            || self.seat.figure("xp") >= xp_for(self.seat.level() + 1)
            || self.wants_staff()
    }

    /// Under level 3 the tutorial's knife is better.
    fn wants_staff(&self) -> bool {
        self.seat.level() >= 3 && self.staff_level.is_none_or(|made| self.seat.level() >= made + 4)
    }

    pub(super) fn run_errands(&mut self) {
        let content = bundled();
        let [hall, shop] =
            ["mages:hall", "town:shop"].map(|key| content.rooms.get(key).expect("the room exists"));
        let field = self.seat.room();
        let by_magic = field != hall && self.travel_by("goguild");
        if !self.walk_to(hall) {
            // It may have fled to where no safe road leads home.
            self.seat.enter("flee");
            return self.hunt();
        }
        self.train();
        if self.wants_staff() {
            self.make_staff();
        }
        if self.walk_to(shop) {
            self.sell();
            self.buy_ale();
        }
        if by_magic {
            self.travel_by("goback");
        }
    }

    /// Tries again after a fizzle, and says whether it moved.
    pub(super) fn travel_by(&mut self, spell: &str) -> bool {
        let from = self.seat.room();
        while self.seat.enter(spell).contains("fizzles") {}
        self.seat.room() != from
    }

    fn train(&mut self) {
        for stat in STATS {
            let lacking = wanted_stat(stat, self.seat.level()) - self.seat.figure(stat);
            if lacking > 0 {
                self.seat.enter(&format!("raise {stat} {lacking}"));
            }
        }
        self.seat.enter("advance");
    }

    fn make_staff(&mut self) {
        self.rest_to(100);
        if self.seat.enter("staff").contains("out of the ground") {
            self.seat.enter("wield mage's staff");
            self.staff_level = Some(self.seat.level());
        }
    }

    /// `sell all` keeps food, keys and the like, so those are sold by name or dropped.
    fn sell(&mut self) {
        let coins = self.seat.figure("coins");
        self.seat.enter("sell all");
        let is_kept =
            |name: &&str| ["mage's", "globe", "wick knife", ALE].iter().any(|kept| name.contains(kept));
        let left: Vec<_> = self.seat.list("inventory").filter(|name| !is_kept(name)).map(Name::new).collect();
        for name in left.iter().map(Name::without_article) {
            if !self.seat.enter(&format!("sell {name}")).contains("You sell") {
                self.seat.enter(&format!("drop {name}"));
            }
        }
        self.tally.earned += self.seat.figure("coins") - coins;
        self.is_laden = false;
    }

    pub(super) fn bottles(&self) -> i64 {
        self.seat.list("inventory").filter(|name| name.contains(ALE)).count() as i64
    }

    fn buy_ale(&mut self) {
        let lacking = 3 + self.seat.level() / 3 - self.bottles();
        let coins = self.seat.figure("coins");
        if lacking > 0 {
            self.seat.enter(&format!("buy {lacking} {ALE}"));
            self.tally.spent += coins - self.seat.figure("coins");
        }
    }
}
