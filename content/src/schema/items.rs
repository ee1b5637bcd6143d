//! Things to carry, wear, open and eat.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effect, Reaction, one};
use crate::Id;
use crate::values::{Name, Prose, Span, Words};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// What players call it, with its article, such as "an iron key".
    pub name: Name,
    /// More words that name it.
    #[serde(default)]
    pub words: Words,
    /// What a player reads on looking at it.
    pub text: Prose,
    /// Its line in a room, in place of "… lies here."
    pub here: Option<Prose>,
    /// What is written on it.
    pub read: Option<Prose>,
    /// How much of what someone can carry it takes up.
    #[serde(default = "one")]
    pub weight: i32,
    /// What it is worth in coins. Shops ask more than this.
    #[serde(default)]
    pub value: u32,
    /// The lowest level that may wield, wear or consume it.
    #[serde(default)]
    pub level: u32,
    /// Weapon class. Only an item that has one can be wielded.
    pub wc: Option<i32>,
    /// The type of damage that its blows do.
    pub resist: Option<Id<super::DamageType>>,
    /// A second type that its blows have, for the victim's `takes`.
    pub element: Option<Id<super::DamageType>>,
    /// Where it is worn: one of the rules' `slots`.
    pub slot: Option<String>,
    /// The armour class that wearing it adds.
    #[serde(default)]
    pub ac: i32,
    /// Added to its user's figures while it is worn or wielded.
    #[serde(default)]
    pub gives: IndexMap<String, i32>,
    /// An effect that its user has while it is worn or wielded.
    pub aura: Option<Id<Effect>>,
    /// How much light it gives. A torch gives 1.
    #[serde(default)]
    pub light: i32,
    /// It must be lit to give light, and burns this long in all.
    pub fuel: Option<Span>,
    /// It vanishes this long after it is made.
    pub lasts: Option<Span>,
    /// Shown when it burns out or vanishes.
    pub ends: Option<Prose>,
    /// It cannot be picked up.
    #[serde(default)]
    pub fixed: bool,
    /// It cannot be dropped, given, sold, destroyed by others or lost at death.
    #[serde(default)]
    pub bound: bool,
    /// Unseen in a room until searched for or detected.
    #[serde(default)]
    pub hidden: bool,
    /// Words for scripts, conditions and guilds to look for.
    #[serde(default)]
    pub tags: Vec<String>,
    /// It holds other things.
    pub container: Option<Container>,
    /// It can be eaten or drunk.
    pub consume: Option<Consumable>,
    /// Verbs of its own, which work while it is carried or in the room.
    #[serde(default)]
    pub actions: Vec<Reaction>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Container {
    /// The weight that it holds.
    pub capacity: i32,
    /// It has a lid, which starts shut.
    #[serde(default)]
    pub closed: bool,
    /// It starts locked.
    #[serde(default)]
    pub locked: bool,
    /// The item that locks and unlocks it.
    pub key: Option<Id<Item>>,
    /// What is in it at first.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// The money that is in it at first.
    #[serde(default)]
    pub coins: u32,
}

impl Container {
    pub fn has_lid(&self) -> bool {
        self.closed || self.locked || self.key.is_some()
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Consumable {
    /// It is drunk, not eaten.
    #[serde(default)]
    pub drink: bool,
    /// It is not used up.
    #[serde(default)]
    pub kept: bool,
    /// The hit points that it restores.
    #[serde(default)]
    pub hp: i32,
    /// The same as `pools.sp`.
    #[serde(default)]
    pub(crate) sp: i32,
    /// What it adds to other pools.
    #[serde(default)]
    pub pools: IndexMap<Id<super::Pool>, i32>,
    /// The same as `pools.alcohol`.
    #[serde(default)]
    pub(crate) alcohol: i32,
    /// An effect that it gives.
    pub effect: Option<Id<Effect>>,
    /// Shown when it is eaten or drunk.
    pub text: Option<Prose>,
}
