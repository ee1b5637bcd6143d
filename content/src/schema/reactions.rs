//! Dialogue, levers, traps and quest business, as data: when this holds, do that.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{DamageType, Direction, Door, Effect, Guild, Item, Monster, Quest, Room, Stat, StepRef};
use crate::Id;
use crate::values::{Formula, Prose, Words};

/// Everything given must hold of the player.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    pub level: Option<u32>,
    pub max_level: Option<u32>,
    pub stats: IndexMap<Id<Stat>, i32>,
    pub guild: Option<Id<Guild>>,
    pub coins: u32,
    pub has: Vec<Id<Item>>,
    pub effect: Option<Id<Effect>>,
    /// This monster is in the room.
    pub present: Option<Id<Monster>>,
    pub on: Option<Id<Quest>>,
    pub at: Option<StepRef>,
    pub done: Vec<Id<Quest>>,
    /// A reaction has given the player this mark.
    pub marked: Option<Mark>,
    pub time: Option<TimeOfDay>,
    pub season: Option<String>,
    /// This pack is loaded. It need not be in `depends`.
    pub pack: Option<String>,
    /// In percent, rolled each time.
    pub chance: Option<u32>,
    /// None of these may hold.
    pub not: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TimeOfDay {
    Day,
    Night,
}

/// A saved note on a player, as `pack:name`.
#[derive(Clone, Debug)]
pub struct Mark(pub String);

crate::values::from_string!(Mark, "a mark's name", |name| Ok(Mark(crate::load::qualify(name))));

/// Of a list of reactions, the first that fits runs. One fits when its words match, its `when` holds,
/// and it can do all that it says: `take`, `pay`, `start`, `advance` and `once` are conditions too.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Reaction {
    /// For an action, the verbs that set it off.
    pub verbs: Words,
    /// One of these must be among what was typed. A topic with none answers `talk`.
    pub words: Words,
    pub when: Condition,
    /// Runs only for a player without this mark, and gives it to them.
    pub once: Option<Mark>,
    /// What the monster says.
    pub say: Option<Prose>,
    /// What everyone in the room sees.
    pub text: Option<Prose>,
    /// What the player alone sees.
    pub tell: Option<Prose>,
    pub take: Vec<Id<Item>>,
    pub pay: u32,
    pub give: Vec<Id<Item>>,
    pub coins: u32,
    pub xp: u32,
    pub start: Option<Id<Quest>>,
    pub advance: Option<StepRef>,
    pub effect: Option<Id<Effect>>,
    pub heal: Option<Formula>,
    pub damage: Option<Formula>,
    pub resist: Option<Id<DamageType>>,
    /// Monsters that appear, unless as many are here already.
    pub spawn: Vec<Id<Monster>>,
    pub open: Option<Id<Door>>,
    /// A hidden exit that the player now knows.
    pub reveal: Option<Direction>,
    pub move_to: Option<Id<Room>>,
}

impl Reaction {
    /// Whether it changes nothing, or only offers a quest.
    pub fn is_only_talk(&self) -> bool {
        let places = self.open.is_none() && self.reveal.is_none() && self.move_to.is_none();
        places
            && self.advance.is_none()
            && self.once.is_none()
            && self.give.is_empty()
            && self.spawn.is_empty()
    }
}
