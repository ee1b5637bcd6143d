//! Everyone who is not a player. Figures left out follow from the level, by the rules' formulas.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{DamageType, Effect, Item, Reaction, Stat};
use crate::Id;
use crate::values::{Formula, Name, Prose, Span, Words};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub name: Name,
    #[serde(default)]
    pub words: Words,
    pub text: Prose,
    /// Its line in a room, in place of "… is here."
    pub here: Option<Prose>,
    pub level: u32,
    pub hp: Option<u32>,
    /// Its weapon class with empty hands.
    pub wc: Option<i32>,
    pub ac: Option<i32>,
    /// What killing it earns.
    pub xp: Option<u32>,
    #[serde(default)]
    pub stats: IndexMap<Id<Stat>, i32>,
    pub coins: Option<Formula>,
    /// Wielded or worn where they can be, and otherwise carried.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// Items that it may also have, each with its chance in percent.
    #[serde(default)]
    pub loot: IndexMap<Id<Item>, u32>,
    #[serde(default)]
    pub effects: Vec<Id<Effect>>,
    #[serde(default)]
    pub aggressive: bool,
    /// It cannot be attacked.
    #[serde(default)]
    pub peaceful: bool,
    /// It joins the fights of its own kind.
    #[serde(default)]
    pub assists: bool,
    /// Unseen until it is detected, searched for, or fights.
    #[serde(default)]
    pub hidden: bool,
    /// It runs when its hit points fall under this percentage.
    #[serde(default)]
    pub flees: u32,
    /// It moves about this often, within its own pack's rooms.
    pub wanders: Option<Span>,
    #[serde(default)]
    pub attacks: Vec<SpecialAttack>,
    /// Lines shown now and then to anyone present.
    #[serde(default)]
    pub chatter: Vec<Prose>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub topics: Vec<Reaction>,
    #[serde(default)]
    pub actions: Vec<Reaction>,
    #[serde(default)]
    pub on_enter: Vec<Reaction>,
    #[serde(default)]
    pub on_give: Vec<Reaction>,
    #[serde(default)]
    pub on_death: Vec<Reaction>,
}

/// A spell, a breath or a bite, tried on each heartbeat of a fight before the ordinary blow.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpecialAttack {
    /// In percent.
    pub chance: u32,
    pub text: Prose,
    pub damage: Option<Formula>,
    pub resist: Option<Id<DamageType>>,
    pub effect: Option<Id<Effect>>,
}
