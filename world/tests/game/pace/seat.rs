//! A player's seat: typing at a human pace, and reading the figures that `score` would show.

use magesoul_content::Id;
use magesoul_content::schema::Room;
use magesoul_world::Millis;
use magesoul_world::play::Stage;
use serde_json::Value;

use crate::support::bundled;

pub const NAME: &str = "Ada";
pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
/// How long it takes to read an answer and type the next command.
const COMMAND: Millis = 3 * SECOND;

pub struct Seat {
    stage: Stage,
    began: Millis,
    sheet: Value,
    /// Where it was last seen alive, and so where a ghost's corpse lies.
    pub last_alive_in: Id<Room>,
    pub purse: Purse,
}

/// All the coins that have come and gone, leaving aside those that went into its corpse and came out again.
#[derive(Clone, Copy, Default)]
pub struct Purse {
    pub earned: i64,
    pub spent: i64,
    in_corpse: i64,
}

impl Seat {
    /// The stage must have [`NAME`] playing.
    pub fn new(stage: Stage) -> Seat {
        let sheet = stage.show(NAME).expect("the player is on the stage");
        Seat { began: stage.now(), last_alive_in: room_on(&sheet), stage, sheet, purse: Purse::default() }
    }

    pub fn played(&self) -> Millis {
        self.stage.now() - self.began
    }

    /// Returns the answer, and whatever else is seen before the next command can be typed.
    pub fn enter(&mut self, line: &str) -> &str {
        self.stage.send(NAME, line).expect("the player is connected");
        self.wait(COMMAND);
        self.stage.seen(NAME)
    }

    pub fn wait(&mut self, time: Millis) {
        self.stage.wait(time);
        self.stage.take_transcript();
        assert!(self.stage.reports.is_empty(), "{:?}", self.stage.reports);
        let coins = self.figure("coins");
        self.sheet = self.stage.show(NAME).expect("the player is on the stage");
        let change = self.figure("coins") - coins;
        if self.is_ghost() {
            self.purse.in_corpse -= change;
        } else {
            self.last_alive_in = self.room();
            let recovered =
                if change >= self.purse.in_corpse { std::mem::take(&mut self.purse.in_corpse) } else { 0 };
            self.purse.earned += change.max(0) - recovered;
            self.purse.spent -= change.min(0);
        }
    }

    pub fn figure(&self, name: &str) -> i64 {
        self.sheet[name].as_i64().expect("it is a number")
    }

    pub fn level(&self) -> i64 {
        self.figure("level")
    }

    /// `hp` or `sp`, in percent of the most.
    pub fn share(&self, points: &str) -> i64 {
        100 * self.figure(points) / self.figure(&format!("max_{points}"))
    }

    /// The `effects`, `inventory`, `fighting` or `answers`.
    pub fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        self.sheet[name].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn has_effect(&self, effect: &str) -> bool {
        self.list("effects").any(|name| name == effect)
    }

    pub fn is_fighting(&self) -> bool {
        self.list("fighting").next().is_some()
    }

    pub fn is_ghost(&self) -> bool {
        self.sheet["ghost"] == true
    }

    pub fn is_in(&self, guild: &str) -> bool {
        self.sheet["guild"] == guild
    }

    pub fn room(&self) -> Id<Room> {
        room_on(&self.sheet)
    }
}

fn room_on(sheet: &Value) -> Id<Room> {
    sheet["room"].as_str().and_then(|key| bundled().rooms.get(key)).expect("it is a pack's room")
}
