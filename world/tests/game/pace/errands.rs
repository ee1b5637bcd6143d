//! A trip to town: training, gear, selling, and meals for the road.

use magesoul_content::Id;
use magesoul_content::schema::Item;
use magesoul_content::values::Name;

use super::bot::{Bot, xp_for};
use super::outfit::{WEAPON, item_called};
use crate::support::bundled;

/// Each lasts a quarter of an hour.
const MEALS_CARRIED: i64 = 3;

impl Bot {
    pub(super) fn has_errands(&self) -> bool {
        let price = |item: &Id<Item>| 2 * MEALS_CARRIED * i64::from(bundled().items[*item].value);
        let provisions = self.provisions();
        let is_hungry = provisions.iter().any(|&item| self.stock_of(item) == 0)
            && self.seat.figure("coins") >= provisions.iter().map(price).sum();
        self.is_laden
            || is_hungry
            || self.seat.figure("xp") >= xp_for(self.seat.level() + 1)
            || self.wants_staff()
    }

    /// Under level 3 the tutorial's knife is better.
    fn wants_staff(&self) -> bool {
        let level = self.seat.level();
        self.calling.guild == "mages" && level >= 3 && self.staff_level.is_none_or(|made| level >= made + 4)
    }

    pub(super) fn run_errands(&mut self) {
        let hall = format!("{}:hall", self.calling.guild);
        let by_magic = bundled().rooms.name(self.seat.room()) != hall && self.go_home_by_magic();
        if !self.walk_to_room(&hall) {
            // It may have fled to where no safe road leads home.
            return if self.seat.is_fighting() { self.fight() } else { self.hunt() };
        }
        self.train();
        if self.wants_staff() {
            self.make_staff();
        }
        if self.walk_to_room("town:shop") {
            self.sell();
            self.buy_meals();
        }
        self.buy_kit();
        if by_magic {
            self.travel_by("goback");
        }
    }

    pub(super) fn go_home_by_magic(&mut self) -> bool {
        self.calling
            .way_home
            .is_some_and(|(level, spell)| self.seat.level() >= level && self.travel_by(spell))
    }

    /// Tries again after a fizzle, and says whether it moved.
    fn travel_by(&mut self, spell: &str) -> bool {
        let from = self.seat.room();
        while self.seat.enter(spell).contains("fizzles") {}
        self.seat.room() != from
    }

    fn train(&mut self) {
        for stat in self.calling.stats {
            let lacking = self.calling.wanted(stat, self.seat.level()) - self.bare_stat(stat);
            if lacking > 0 && self.seat.enter(&format!("raise {stat} {lacking}")).contains('?') {
                self.seat.enter("yes");
            }
        }
        self.seat.enter("advance");
        self.sort_loot();
    }

    fn bare_stat(&self, stat: &str) -> i64 {
        let content = bundled();
        let given = self.outfit.values().filter_map(|name| item_called(&content, name)?.gives.get(stat));
        self.seat.figure(stat) - i64::from(given.sum::<i32>())
    }

    fn make_staff(&mut self) {
        self.rest_to(100);
        if self.seat.enter("staff").contains("out of the ground") {
            self.seat.enter("wield mage's staff");
            self.outfit.insert(WEAPON.into(), "a mage's staff".into());
            self.staff_level = Some(self.seat.level());
        }
    }

    /// `sell all` keeps food, keys and the like, so those are sold by name or dropped.
    fn sell(&mut self) {
        let content = bundled();
        self.seat.enter("sell all");
        let mut kept: Vec<_> = self.outfit.values().cloned().chain(["a lantern".to_owned()]).collect();
        let mut left = Vec::new();
        let provisions: Vec<_> =
            self.provisions().iter().map(|&item| content.items[item].name.as_str()).collect();
        for name in self.seat.list("inventory").filter(|name| !provisions.contains(name)) {
            match kept.iter().position(|it| it == name) {
                Some(at) => _ = kept.swap_remove(at),
                None if item_called(&content, name).is_some_and(|item| !item.bound) => {
                    left.push(Name::new(name))
                }
                None => {}
            }
        }
        for name in left.iter().map(Name::without_article) {
            if !self.seat.enter(&format!("sell {name}")).contains("You sell") {
                self.seat.enter(&format!("drop {name}"));
            }
        }
        self.is_laden = false;
    }

    fn buy_meals(&mut self) {
        for item in self.provisions() {
            let lacking = MEALS_CARRIED - self.stock_of(item);
            if lacking > 0 {
                self.seat.enter(&format!("buy {lacking} {}", bundled().items[item].name.without_article()));
            }
        }
    }

    fn buy_kit(&mut self) {
        if self.bought.contains("lantern") && !self.seat.list("inventory").any(|name| name == "a lantern") {
            self.bought.remove("lantern");
        }
        for &(level, shop, words) in self.calling.kit {
            let is_wanted = level <= self.seat.level() && !self.bought.contains(words);
            if is_wanted
                && self.walk_to_room(shop)
                && self.seat.enter(&format!("buy {words}")).contains("You buy")
            {
                self.bought.insert(words);
                self.sort_loot();
            }
        }
    }
}
