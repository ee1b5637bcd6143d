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
    /// The engine's own command that it stands for. Only a game's base pack may set this.
    pub runs: Option<String>,
    /// Only a game's base pack may change, rename or remove it.
    #[serde(default)]
    pub sealed: bool,
    /// What follows its name. With no `[` at its start, something must.
    #[serde(default)]
    pub usage: String,
    /// More words for it.
    #[serde(default)]
    pub aliases: Words,
    /// The heading that `commands` lists it under.
    pub group: Option<String>,
    /// Who has it. Without a `refusal`, nobody else knows of it.
    pub when: Option<Condition>,
    /// What those are told for whom `when` does not hold.
    pub refusal: Option<Prose>,
    /// It needs a body that is alive and not held, and others see it done.
    #[serde(default = "yes")]
    pub physical: bool,
    /// It takes the whole line, `;` and all.
    #[serde(default)]
    pub free_text: bool,
    /// It works in realms too.
    #[serde(default)]
    pub anywhere: bool,
    /// What it does, where that needs no script.
    #[serde(default)]
    pub actions: Vec<Reaction>,
}

/// It hears what happens to every player, as a guild hears of its members. It has only scripts and reactions.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Daemon {}
