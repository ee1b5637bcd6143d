//! The commands that packs add to the game as a whole.

use std::borrow::Cow;

use magesoul_content::language::{Part, Value};
use magesoul_content::{Id, message, schema};
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::lexicon::after_phrase;
use crate::World;
use crate::rules::message::{Outcome, refuse};

impl World {
    fn knows_command(&self, id: EntityId, command: Id<schema::Command>) -> bool {
        let name = self.content.commands.bare_name(command);
        let command = &self.content.commands[command];
        (command.anywhere || self.realm(id).is_none_or(|realm| realm.allows.contains(name)))
            && (command.refusal.is_some() || command.when.as_ref().is_none_or(|when| self.holds(id, when)))
    }

    /// Of two with one name, it is that of the pack which is loaded later.
    pub(super) fn pack_command_called(&self, id: EntityId, name: &str) -> Option<Id<schema::Command>> {
        self.lexicon
            .commands_called(name)
            .iter()
            .rev()
            .copied()
            .find(|&command| self.knows_command(id, command))
    }

    /// Whether the player has it, and no other hides it.
    pub(super) fn has_pack_command(&self, id: EntityId, command: Id<schema::Command>) -> bool {
        self.pack_command_called(id, self.lexicon.name_of(command)) == Some(command)
    }

    /// The name of each that the player has.
    pub(super) fn pack_commands(&self, id: EntityId) -> impl Iterator<Item = &str> {
        let own = self.content.commands.ids().filter(move |&command| self.has_pack_command(id, command));
        own.map(|command| self.lexicon.name_of(command))
    }

    /// Takes the rest of a command's name out of the words after its first, as for `set camp here`.
    pub(super) fn with_whole_name<'a>(
        &self,
        id: EntityId,
        word: Cow<'a, str>,
        rest: &'a str,
    ) -> (Cow<'a, str>, &'a str) {
        let phrases = self.lexicon.phrases_beginning(&word).iter();
        let mut known = phrases.filter(|phrase| self.pack_command_called(id, phrase).is_some());
        let whole = known.find_map(|phrase| Some((phrase.clone().into(), after_phrase(phrase, rest)?)));
        whole.unwrap_or((word, rest))
    }

    /// Nothing, if it declines.
    pub(super) fn run_pack_command(
        &mut self,
        id: EntityId,
        command: Id<schema::Command>,
        words: &str,
    ) -> Option<Outcome> {
        if let Err(refusal) = self.may_run_pack_command(id, command, words) {
            return Some(Err(refusal));
        }
        let content = self.content.clone();
        let is_taken = self.react_to_words(id, &content.commands[command].actions, words)
            || self.offer_command(content.commands.behaviour(command), id, words);
        is_taken.then_some(Ok(()))
    }

    fn may_run_pack_command(&self, id: EntityId, command: Id<schema::Command>, words: &str) -> Outcome {
        let definition = &self.content.commands[command];
        // Without a `refusal`, its `when` has been asked already, as the command was found.
        self.needs(
            id,
            definition.refusal.as_ref().and(definition.when.as_ref()),
            definition.refusal.as_ref(),
        )?;
        if definition.physical {
            self.needs_body(id)?;
        }
        self.check_usage(self.lexicon.name_of(command), &definition.usage, words)
    }

    /// For one that has declined, when nothing else has its name.
    pub(super) fn refuse_pack_command(&self, command: Id<schema::Command>) -> Outcome {
        match &*self.content.commands[command].usage {
            "" => refuse!("commands.nothing_happens"),
            usage => Err(self.usage_of(self.lexicon.name_of(command), usage).into()),
        }
    }

    pub(super) fn write_command_help(&self, text: &mut Text, command: Id<schema::Command>) {
        let definition = &self.content.commands[command];
        let form = format!("{} {}", self.command_word(command), definition.usage);
        text.styled_line(Style::TITLE, form.trim_end()).append(&definition.help.to_text()).newline();
        let others = match self.content.vocabulary.words(Part::Command, self.lexicon.name_of(command)) {
            [] => Value::series(definition.aliases.iter()),
            [_, others @ ..] => Value::series(others),
        };
        if !others.is_empty() {
            text.line(&self.words(message!("help.also", words = others)));
        }
    }

    /// What players read for a command.
    pub(super) fn command_word(&self, command: Id<schema::Command>) -> &str {
        self.content.vocabulary.shown(Part::Command, self.lexicon.name_of(command))
    }
}
