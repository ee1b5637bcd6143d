//! Getting over a fight, or a death.

use magesoul_content::Id;
use magesoul_content::schema::Item;

use super::bot::Bot;
use super::seat::{NAME, SECOND};
use crate::support::bundled;

impl Bot {
    pub(super) fn needs_rest(&self) -> bool {
        self.seat.share("hp") < 55 || self.seat.share("sp") < 35
    }

    /// Until nearly whole, or attacked.
    pub(super) fn rest(&mut self) {
        self.rest_to(90);
    }

    pub(super) fn rest_to(&mut self, percent: i64) {
        self.eat();
        let began = self.seat.played();
        self.seat.enter("rest");
        while self.seat.share("hp").min(self.seat.share("sp")) < percent
            && !self.seat.is_fighting()
            && !self.seat.is_ghost()
        {
            self.seat.wait(SECOND);
        }
        self.tally.resting += self.seat.played() - began;
    }

    /// The best of each kind that it is old enough for.
    pub(super) fn provisions(&self) -> Vec<Id<Item>> {
        let items = &bundled().items;
        let best = |kind: &&[&str]| {
            let mut all = kind.iter().map(|key| items.get(key).expect("the town has it"));
            all.rfind(|&item| i64::from(items[item].level) <= self.seat.level())
        };
        self.calling.provisions.iter().filter_map(best).collect()
    }

    pub(super) fn stock_of(&self, item: Id<Item>) -> i64 {
        let content = bundled();
        self.seat.list("inventory").filter(|&name| name == content.items[item].name.as_str()).count() as i64
    }

    pub(super) fn eat(&mut self) {
        let content = bundled();
        for id in self.provisions() {
            let item = &content.items[id];
            let effect = item.consume.as_ref().and_then(|it| it.effect).expect("it has an effect");
            if self.stock_of(id) > 0 && !self.seat.has_effect(&content.effects[effect].name) {
                self.seat.enter(&format!("use {}", item.name.without_article()));
            }
        }
    }

    /// Lives again, and fetches what its corpse holds.
    pub(super) fn come_back(&mut self) {
        let corpse = self.seat.last_alive_in;
        self.tally.deaths += 1;
        self.staff_level = None;
        self.outfit.clear();
        self.seat.enter("pray");
        self.rest();
        while !self.walk_to(corpse) && self.seat.is_fighting() {
            self.fight();
        }
        self.make_light();
        self.seat.enter(&format!("get all from corpse of {NAME}"));
        self.sort_loot();
        if self.outfit.is_empty() {
            self.bought.clear();
        }
    }
}
