//! What works everywhere in a game: commands, and daemons.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Reaction, yes};
use crate::values::{Prose, Words};

/// Its id is what players type, with a space for each `_`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Command {
    /// What `help` shows for it.
    pub help: Prose,
    /// The engine's own command that it runs. Only a game's base pack may set this.
    pub builtin: Option<String>,
    /// Only a game's base pack may change, rename or remove it. The private and staff commands are sealed.
    #[serde(default)]
    pub sealed: bool,
    /// What follows its name, such as "THING". Unless this starts with `[`, the player must type something there.
    #[serde(default)]
    pub usage: String,
    /// More words that players may type for it.
    #[serde(default)]
    pub aliases: Words,
    /// The heading that `commands` lists it under.
    pub group: Option<String>,
    /// Who may use it. Unless there is a `refusal`, other players do not know that it exists.
    pub when: Option<Condition>,
    /// What a player is told when `when` does not hold for them.
    pub refusal: Option<Prose>,
    /// It cannot be used by a ghost or by someone who is held, and onlookers count it as an action.
    #[serde(default = "yes")]
    pub physical: bool,
    /// It takes the whole line, so that a `;` in it does not begin another command.
    #[serde(default)]
    pub free_text: bool,
    /// It works in realms too.
    #[serde(default)]
    pub anywhere: bool,
    /// The reactions that answer it. If none fits, its script's `on.command` runs.
    #[serde(default)]
    pub actions: Vec<Reaction>,
}

/// It hears what happens to every player, as a guild hears of its members. It has only scripts and reactions.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Daemon {}
