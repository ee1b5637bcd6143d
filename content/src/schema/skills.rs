//! A guild's tree of skills, bought with points.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effect, Guild, Item, one};
use crate::Id;
use crate::values::Prose;

/// Its id is also a figure, its rank, in the formulas of guilds and spells.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// What players call it.
    pub name: String,
    /// What it does, for the list of skills.
    pub text: Prose,
    /// The guild whose members may learn it.
    pub guild: Id<Guild>,
    /// How many times it can be learnt.
    #[serde(default = "one")]
    pub ranks: i32,
    /// The skill points that each rank costs.
    #[serde(default = "one")]
    pub cost: i32,
    /// The lowest level for the first rank.
    #[serde(default = "one")]
    pub level: i32,
    /// How many more levels each further rank takes.
    #[serde(default)]
    pub levels_apart: i32,
    /// The skills that must be learnt first.
    #[serde(default)]
    pub needs: Vec<Id<Skill>>,
    /// Of the skills that share this word, a player has one at most.
    pub choice: Option<String>,
    /// No two players in a group may have it.
    #[serde(default)]
    pub sole: bool,
    /// An effect that the player has for as long as the skill. Its power is the rank.
    pub effect: Option<Id<Effect>>,
    /// The items that come with the first rank, and are taken back with the last.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
}
