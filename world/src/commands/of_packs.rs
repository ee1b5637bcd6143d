//! The commands that packs add to the game as a whole.

use std::borrow::Cow;

use magesoul_content::{Id, schema};
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::check_usage;
use super::lexicon::after_phrase;
use crate::World;
use crate::rules::message::{Outcome, refuse};

/// The heading of one that names no `group`.
const USUAL_GROUP: &str = "Other";

impl World {
    fn knows_command(&self, id: EntityId, command: Id<schema::Command>) -> bool {
        let command = &self.content.commands[command];
        (command.anywhere || self.realm(id).is_none())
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

    /// Each that the player has, with its name.
    pub(super) fn pack_commands(&self, id: EntityId) -> impl Iterator<Item = (&str, &schema::Command)> {
        let commands = &self.content.commands;
        let own = commands.ids().map(|command| (self.lexicon.name_of(command), command));
        own.filter(move |&(name, command)| self.pack_command_called(id, name) == Some(command))
            .map(|(name, command)| (name, &commands[command]))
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
        let is_taken = self.react_to_command(id, &content.commands[command].actions, words)
            || self.offer_command(content.commands.behaviour(command), id, words);
        is_taken.then_some(Ok(()))
    }

    fn may_run_pack_command(&self, id: EntityId, command: Id<schema::Command>, words: &str) -> Outcome {
        let definition = &self.content.commands[command];
        if let (Some(when), Some(refusal)) = (&definition.when, &definition.refusal)
            && !self.holds(id, when)
        {
            return Err(self.prose(self.eye(id), refusal).as_str().into());
        }
        if definition.physical {
            self.needs_body(id)?;
        }
        check_usage(self.lexicon.name_of(command), &definition.usage, words)
    }

    /// For one that has declined, when nothing else has its name.
    pub(super) fn refuse_pack_command(&self, command: Id<schema::Command>) -> Outcome {
        match &*self.content.commands[command].usage {
            "" => refuse!("Nothing happens."),
            usage => refuse!("Type it like this: {} {usage}", self.lexicon.name_of(command)),
        }
    }

    /// Each that the player has, by its heading in `commands`.
    pub(super) fn pack_commands_by_group(&self, id: EntityId) -> impl Iterator<Item = (&str, &str)> {
        self.pack_commands(id).map(|(name, command)| (command.group.as_deref().unwrap_or(USUAL_GROUP), name))
    }

    pub(super) fn write_pack_command_help(&self, text: &mut Text, id: EntityId, topic: &str) {
        let Some(command) = self.pack_command_called(id, topic) else { return };
        let definition = &self.content.commands[command];
        let form = format!("{} {}", self.lexicon.name_of(command), definition.usage);
        text.styled_line(Style::TITLE, form.trim_end()).append(&definition.help.to_text()).newline();
        if !definition.aliases.is_empty() {
            text.line(&format!("Also: {}.", definition.aliases.iter().collect::<Vec<_>>().join(", ")));
        }
    }
}
