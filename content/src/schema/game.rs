//! What a game is made of before it has any rooms: its pools, currencies, directions and first questions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Direction, Reaction};
use crate::language::Value;
use crate::values::{Formula, Name, Prose, Words, is_alike};

/// Points that rise and fall between 0 and a most. The first is `hp`, which harm takes and death follows.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    /// What sentences call it, as in "You need 5 spell points".
    pub name: String,
    /// What the prompt calls it, such as "SP". Only a hidden pool may leave this out.
    #[serde(default)]
    pub short: String,
    /// The small letter that stands for it when a player writes their own prompt. Its capital stands for the maximum.
    #[serde(default)]
    pub code: char,
    /// No prompt, score or gauge shows its figures, so it needs no `short` or `code`.
    #[serde(default)]
    pub hidden: bool,
    /// What `score` says of a player while they have any of it, such as "tipsy".
    pub status: Option<String>,
    /// A player's maximum. It may use stats and `level`. A guild's `max` replaces it, and an item's `gives.max_ID`
    /// adds to it.
    pub max: Formula,
    /// What a new character has, if that is not the maximum.
    pub starts: Option<Formula>,
    /// The points that each round of healing brings back, out of a fight.
    #[serde(default = "super::one")]
    pub recovers: i32,
    /// On each heartbeat, the first of these whose `when` holds changes it.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// It loses a point every so many heartbeats, until it is empty.
    pub drains: Option<std::num::NonZeroU32>,
    /// While a player has more than this, they cannot eat or drink anything that adds to it.
    pub limit: Option<Formula>,
    /// What a player is told when `limit` stops them.
    pub refusal: Option<Prose>,
    /// Death empties it.
    #[serde(default)]
    pub ends_at_death: bool,
    /// The name of the figure that is its most, such as `max_hp`.
    #[serde(skip)]
    pub max_figure: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// What must hold of the player.
    #[serde(default)]
    pub when: Condition,
    /// The points that are gained, or lost if it is below 0.
    pub by: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Currency {
    /// What one is called, such as "coin".
    pub name: Name,
    /// What several are called.
    pub plural: String,
    /// More words that players may type for it.
    #[serde(default)]
    pub words: Words,
}

impl Currency {
    /// "1 coin", "2 coins".
    pub fn counted(&self, count: i64) -> Value {
        Value::Counted(count, self.name.clone())
    }

    /// By its whole name, by the last word of that, or by one of its `words`.
    pub fn is_called(&self, phrase: &str) -> bool {
        let is_it = |name: &str| {
            let name = name.to_lowercase();
            is_alike(&name, phrase) || name.rsplit(' ').next().is_some_and(|last| is_alike(last, phrase))
        };
        is_it(self.name.without_article()) || is_it(&self.plural) || self.words.contains(phrase)
    }
}

/// A direction that has a place on the map. Any other word can still name an exit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Compass {
    /// The short form that players may type, such as "n".
    pub short: String,
    /// The direction that leads back.
    pub opposite: Direction,
    /// How it moves on a map: right, down the page and up a floor. Each of the three is -1, 0 or 1.
    pub step: [i32; 3],
    /// The words for where someone came from, as in "Ada arrives from the north".
    pub from: String,
    #[serde(skip)]
    pub way: Direction,
}

/// Each new character is asked it before the first look.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The question, as the player reads it.
    pub text: Prose,
    /// The reactions that answer it, each with the `words` that choose it. An empty line chooses the first.
    pub answers: Vec<Reaction>,
}
