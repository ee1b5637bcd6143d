//! What a game is made of before it has any rooms: its pools, currencies, directions and first questions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Direction, Reaction};
use crate::values::{Formula, Prose, Words};

/// Points that rise and fall between 0 and a most. The first is `hp`, which harm takes and death follows.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    /// As in "You need 5 spell points".
    pub name: String,
    /// What the prompt calls it.
    pub short: String,
    /// The letter for it in a player's own prompt. Its capital stands for the most.
    pub code: char,
    /// A player's most.
    pub max: Formula,
    /// What a new character has, if that is not the most.
    pub starts: Option<Formula>,
    /// The points that each round of healing brings back, out of a fight.
    #[serde(default = "super::one")]
    pub recovers: i32,
    /// On each heartbeat, the first of these whose `when` holds changes it.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// The name of the figure that is its most, such as `max_hp`.
    #[serde(skip)]
    pub max_figure: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    #[serde(default)]
    pub when: Condition,
    pub by: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Currency {
    pub name: String,
    pub plural: String,
    /// More words that players may type for it.
    #[serde(default)]
    pub words: Words,
}

impl Currency {
    /// "1 coin", "2 coins".
    pub fn counted(&self, count: i64) -> String {
        format!("{count} {}", if count == 1 { &self.name } else { &self.plural })
    }

    /// By its whole name, by the last word of that, or by one of its `words`.
    pub fn is_called(&self, phrase: &str) -> bool {
        let is_it =
            |name: &String| name.eq_ignore_ascii_case(phrase) || name.rsplit(' ').next() == Some(phrase);
        is_it(&self.name) || is_it(&self.plural) || self.words.contains(phrase)
    }
}

/// A direction that has a place on the map. Any other word can still name an exit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Compass {
    /// What players type for it.
    pub short: String,
    pub opposite: Direction,
    /// Its step on a map: to the right, down the page, and up a floor.
    pub step: [i32; 3],
    /// As in "Ada arrives from the north".
    pub from: String,
    #[serde(skip)]
    pub way: Direction,
}

/// Each new character is asked it before the first look.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub text: Prose,
    /// Each has the `words` that choose it. An empty line takes the first.
    pub answers: Vec<Reaction>,
}
