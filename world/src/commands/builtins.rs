//! The engine's commands as one game has them: which exist, and under what words.

use foldhash::HashMap;
use magesoul_content::schema::{self, Condition};
use magesoul_content::values::Prose;
use magesoul_content::{Content, Id, Problem, did_you_mean};
use magesoul_state::EntityId;

use super::lexicon::words_of;
use super::{ALL, Builtin};
use crate::World;
use crate::rules::message::{Outcome, refuse};

/// One of the engine's commands, with the definition that gives it its words and help.
#[derive(Clone, Copy)]
pub(super) struct Command {
    builtin: &'static Builtin,
    pub id: Id<schema::Command>,
}

impl std::ops::Deref for Command {
    type Target = Builtin;

    fn deref(&self) -> &Builtin {
        self.builtin
    }
}

fn all() -> impl Iterator<Item = &'static Builtin> {
    ALL.iter().copied().flatten()
}

#[derive(Default)]
pub(super) struct Builtins {
    by_word: HashMap<String, Command>,
    /// At the place of each of the packs' commands.
    by_id: Vec<Option<Command>>,
}

impl Builtins {
    pub fn of(content: &Content) -> Builtins {
        let command = |(id, definition): (_, &schema::Command)| {
            let builtin = all().find(|builtin| Some(builtin.name) == definition.builtin.as_deref())?;
            Some(Command { builtin, id })
        };
        let by_id: Vec<_> = content.commands.iter().map(command).collect();
        let mut commands: Vec<_> = by_id.iter().flatten().copied().collect();
        // The last to claim a word has it, and no open command may take that of a private one.
        commands.sort_by_key(|command| command.private);
        let words = |command: Command| words_of(content, command.id).map(move |word| (word, command));
        Builtins { by_word: commands.into_iter().flat_map(words).collect(), by_id }
    }

    pub fn named(&self, word: &str) -> Option<Command> {
        self.by_word.get(word).copied()
    }

    /// By the engine's own name for it, whatever the game calls it.
    pub fn that_runs(&self, name: &str) -> Option<Command> {
        self.by_id.iter().flatten().find(|command| command.name == name).copied()
    }

    pub fn get(&self, id: Id<schema::Command>) -> Option<Command> {
        self.by_id[id.index()]
    }

    /// Whether the phrase begins with the word of a command that no pack may overhear.
    pub fn is_private(&self, phrase: &str) -> bool {
        self.named(crate::parser::first_word(phrase).0).is_some_and(|command| command.is_kept_from_packs())
    }
}

pub(crate) fn unknown_builtins(content: &Content) -> impl Iterator<Item = Problem> {
    content.commands.iter().filter_map(|(id, command)| {
        let name = command.builtin.as_deref().filter(|&name| all().all(|builtin| builtin.name != name))?;
        let hint = did_you_mean(name, all().map(|builtin| builtin.name));
        Some(content.commands.place(id).error(format!("the engine has no command `{name}`{hint}")))
    })
}

/// The name and aliases of every command that a game has.
pub fn command_words(content: &Content) -> impl Iterator<Item = String> {
    content.commands.ids().flat_map(|id| words_of(content, id))
}

/// Whether a character of this name could not be told from a word of the game's own.
pub fn is_reserved_name(content: &Content, name: &str) -> bool {
    let name = name.to_lowercase();
    content.language.is("reserved", &name)
        || content.vocabulary.opening(&name) != name
        || content.direction_called(&name).is_some()
        || content.currencies.iter().any(|(_, currency)| {
            currency.name.without_article().to_lowercase() == name || currency.plural.to_lowercase() == name
        })
        || command_words(content).any(|word| word == name)
}

impl World {
    pub(super) fn builtin_called(&self, word: &str) -> Option<Command> {
        self.lexicon.builtins.named(self.content.vocabulary.opening(word))
    }

    /// Whether the game has one of the engine's commands, by any word.
    pub(crate) fn has_command(&self, name: &str) -> bool {
        self.lexicon.builtins.that_runs(name).is_some()
    }

    /// What this game's players type for one of the engine's commands.
    pub(crate) fn word_that_runs(&self, name: &str) -> Option<&str> {
        Some(self.command_word(self.lexicon.builtins.that_runs(name)?.id))
    }

    /// Refuses unless the condition holds, in the builder's words if there are any.
    pub(super) fn needs(&self, id: EntityId, when: Option<&Condition>, refusal: Option<&Prose>) -> Outcome {
        match refusal {
            _ if when.is_none_or(|when| self.holds(id, when)) => Ok(()),
            Some(text) => Err(self.prose(self.eye(id), text).into()),
            None => refuse!("commands.not_here"),
        }
    }
}
