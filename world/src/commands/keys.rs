//! Menus that take keys or a whole line, from clients that can send only lines.

use std::collections::BTreeSet;

use super::{Authority, named};
use crate::World;
use crate::entity::EntityId;
use crate::parser::first_word;
use crate::script::{Event, Hook};

/// The most keys that one line may hold.
const MOST_KEYS: usize = 40;
const KEY_WORDS: [(&str, &str); 4] = [("", "enter"), ("esc", "escape"), ("escape", "escape"), ("space", " ")];

/// `^T` is one key.
fn keys_of(line: &str) -> Vec<String> {
    let (mut keys, mut rest) = (Vec::new(), line.chars().peekable());
    while let Some(letter) = rest.next() {
        keys.push(match rest.next_if(|next| letter == '^' && next.is_ascii_alphabetic()) {
            Some(control) => format!("^{}", control.to_ascii_uppercase()),
            None => letter.into(),
        });
    }
    keys
}

impl World {
    pub(crate) fn press_key(&mut self, id: EntityId, key: &str) {
        let script = self.menu(id).and_then(|menu| self.content.menus.script(menu));
        self.run_hook(script, Hook::Key, &Event::of(id).data("key", key));
    }

    /// Running `inventroy` as nine keys could cost a life.
    fn word_mistyped_as(&self, id: EntityId, line: &str) -> Option<&str> {
        let letters: BTreeSet<_> = line.bytes().collect();
        let is_wordlike = letters.len() >= 5
            && letters.iter().all(u8::is_ascii_lowercase)
            && !KEY_WORDS.iter().any(|(word, _)| *word == line);
        is_wordlike.then(|| self.nearest_word(id, line)).flatten()
    }

    /// Gives the line to the open menu, or returns what is to be run as a command.
    pub(crate) fn feed_menu<'a>(&mut self, id: EntityId, line: &'a str, is_command: bool) -> Option<&'a str> {
        let content = self.content.clone();
        let Some(menu) = self.menu(id).filter(|&menu| content.menus[menu].keyed || content.menus[menu].reads)
        else {
            return Some(line);
        };
        let (line, definition) = (line.trim(), &content.menus[menu]);
        let (word, rest) = first_word(line);
        let lower = word.to_lowercase();
        let command = named(&lower)
            .filter(|command| command.is_open_to(&self.players[id].rights) && self.reaches(id, command));
        // A letter alone has no words that a script could overhear.
        if command.is_some_and(|it| it.is_kept_from_packs() && (word.len() > 1 || !rest.is_empty())) {
            return Some(line);
        }
        if definition.reads {
            self.run_hook(content.menus.script(menu), Hook::Line, &Event::of(id).data("text", line));
            return None;
        }
        let marked =
            line.strip_prefix(|mark| definition.command_keys.contains(mark)).filter(|rest| !rest.is_empty());
        let is_word = word.len() > 1
            && (command.is_some_and(|command| command.name == word || !rest.is_empty())
                || self.players[id].preferences.aliases.contains_key(word)
                || self.channels_of(id).any(|channel| channel == word)
                || self.offer_called(id, word, rest, Authority::Own).is_some());
        if is_command || marked.is_some() || is_word {
            return marked.or(Some(line)).filter(|line| !line.is_empty());
        }
        if let Some(meant) = self.word_mistyped_as(id, line) {
            self.tell(id, format!("Did you mean '{meant}'? If those were keys, type fewer at a time."));
            return None;
        }
        let keys = KEY_WORDS
            .iter()
            .find(|(known, _)| *known == line)
            .map_or_else(|| keys_of(line), |&(_, key)| vec![key.into()]);
        if keys.len() > MOST_KEYS || !rest.is_empty() {
            self.tell(
                id,
                format!(
                    "That is not a command. Keys are typed without spaces, {MOST_KEYS} to a line at most."
                ),
            );
            return None;
        }
        for (place, key) in keys.iter().enumerate() {
            match self.exists(id).then(|| self.menu(id)).flatten().map(|menu| &content.menus[menu]) {
                Some(menu) if menu.keyed => self.press_key(id, key),
                Some(menu) if menu.reads => {
                    return self.feed_menu(id, &keys[place..].concat(), false).and(None);
                }
                _ => break,
            }
            self.end_task();
        }
        None
    }
}
