//! Texts name commands by their usual words. Where a game calls one something else, they are made to follow.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use magesoul_protocol::Template;

use crate::Content;

/// What players type now, by each word that no longer means anything.
pub(super) struct RenamedCommands(HashMap<String, String>);

impl RenamedCommands {
    pub fn of(content: &Content) -> RenamedCommands {
        let commands = &content.commands;
        let in_use: HashSet<_> = commands
            .iter()
            .flat_map(|(id, command)| command.aliases.iter().chain([commands.bare_name(id)]))
            .collect();
        let ids: Vec<_> = commands.ids().collect();
        let former = commands
            .names
            .index
            .iter()
            .filter_map(|(name, &place)| Some((name.split_once(':')?.1, ids[place])));
        let of_engine = commands.iter().filter_map(|(id, command)| Some((command.builtin.as_deref()?, id)));
        let lost = former.chain(of_engine).filter(|(word, _)| !in_use.contains(word));
        RenamedCommands(
            lost.map(|(word, id)| (word.to_owned(), commands.bare_name(id).replace('_', " "))).collect(),
        )
    }

    pub fn apply_to(&self, text: &mut Template) {
        if !self.0.is_empty() {
            text.rename_commands(|word| self.0.get(word).map(String::as_str));
        }
    }

    /// Help pages follow as they are read.
    pub fn apply_to_messages_and_commands(&self, content: &mut Content) {
        let language = Arc::get_mut(&mut content.language).expect("nothing shares it while it is loaded");
        for message in language.messages.values_mut() {
            self.apply_to(message);
        }
        for command in &mut content.commands.definitions {
            self.apply_to(&mut command.help.0);
        }
    }
}
