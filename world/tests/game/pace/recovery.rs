//! Getting over a fight, or a death.

use magesoul_world::Millis;

use super::bot::Bot;
use super::errands::ALE;
use super::seat::{NAME, SECOND};
use crate::support::bundled;

impl Bot {
    pub(super) fn needs_rest(&self) -> bool {
        self.seat.share("hp") < 70 || self.seat.share("sp") < 40
    }

    /// Until nearly whole, or attacked.
    pub(super) fn rest(&mut self) {
        self.rest_to(95);
    }

    pub(super) fn rest_to(&mut self, percent: i64) {
        let began = self.seat.played();
        self.seat.enter("rest");
        while self.seat.share("hp").min(self.seat.share("sp")) < percent
            && !self.seat.is_fighting()
            && !self.seat.is_ghost()
        {
            if self.seat.played() >= self.merry_until && self.bottles() > 0 {
                self.merry_until = self.seat.played() + bottle_lasts();
                self.seat.enter(&format!("drink {ALE}"));
            }
            self.seat.wait(4 * SECOND);
        }
        self.tally.resting += self.seat.played() - began;
    }

    /// Lives again, and fetches what its corpse holds.
    pub(super) fn come_back(&mut self) {
        let corpse = self.seat.last_alive_in;
        self.tally.deaths += 1;
        self.staff_level = None;
        self.merry_until = 0;
        self.seat.enter("pray");
        self.rest();
        while !self.walk_to(corpse) && self.seat.is_fighting() {
            self.fight();
        }
        self.make_light();
        self.seat.enter(&format!("get all from corpse of {NAME}"));
    }
}

fn bottle_lasts() -> Millis {
    let content = bundled();
    let ale = content.items.get("town:harvest_ale").and_then(|ale| content.items[ale].consume.as_ref());
    let alcohol = content.pool_called("alcohol").expect("base has it");
    let beats = ale.expect("the shop's ale is a drink").pools[&alcohol] as u32
        * content.pools[alcohol].drains.expect("it wears off").get();
    Millis::from(beats) * content.rules.heartbeat.0
}
