//! Menus that take keys or a whole line, from clients that can send only lines.
//!
//! At a `keyed` menu a line is the first of these that fits:
//!
//! 1. A command, by its whole word in any letter case.
//! 2. Keys, if it names one, begins with `press`, or cannot be taken for a word.
//! 3. A word that is not known, which is never played as keys.

use std::collections::BTreeSet;

use magesoul_content::schema::Menu;
use magesoul_state::EntityId;

use super::{Authority, Command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};
use crate::script::{Event, Hook};

/// The most keys that one line may hold.
const MOST_KEYS: usize = 40;
const KEY_NAMES: [(&str, &str); 5] =
    [("", "enter"), ("enter", "enter"), ("esc", "escape"), ("escape", "escape"), ("space", " ")];
struct Key<'a> {
    name: String,
    /// The line from this key on, in case the key before it opens a menu that reads.
    onward: &'a str,
}

/// `^T` is one key, and so is a name such as `esc` that stands alone. Spaces only keep keys apart.
fn keys_of(line: &str) -> Vec<Key<'_>> {
    if let Some((_, name)) = KEY_NAMES.iter().find(|(typed, _)| typed.eq_ignore_ascii_case(line)) {
        return vec![Key { name: name.to_string(), onward: line }];
    }
    let mut keys = Vec::new();
    let mut rest = line.char_indices().filter(|(_, letter)| !letter.is_whitespace()).peekable();
    while let Some((place, letter)) = rest.next() {
        let is_control =
            |&(at, next): &(usize, char)| letter == '^' && at == place + 1 && next.is_ascii_alphabetic();
        let name = match rest.next_if(is_control) {
            Some((_, control)) => format!("^{}", control.to_ascii_uppercase()),
            None => letter.into(),
        };
        keys.push(Key { name, onward: &line[place..] });
    }
    keys
}

/// Whether the keys hold one letter at most, or only letters from one of the menu's runs.
fn is_run(keys: &[Key], runs: &[String]) -> bool {
    let letters: Vec<_> = keys
        .iter()
        .filter_map(|key| key.name.parse::<char>().ok())
        .filter(|key| key.is_alphabetic())
        .collect();
    letters.len() <= 1 || runs.iter().any(|run| letters.iter().all(|&letter| run.contains(letter)))
}

/// The first word in lower case, and the rest of its command.
fn opening_of(line: &str) -> (String, &str) {
    let (word, rest) = first_word(line.split_once(';').map_or(line, |(first, _)| first));
    (word.to_lowercase(), rest)
}

impl World {
    pub(crate) fn press_key(&mut self, id: EntityId, key: &str) {
        let content = self.content.clone();
        let Some(menu) = self.menu(id) else { return };
        let behaviour = content.menus.behaviour(menu);
        let mut choices = content.menus[menu].choices.iter();
        match choices.find(|(_, choice)| !choice.admin && choice.presses.iter().any(|own| own == key)) {
            Some((name, _)) => _ = self.offer_choice(behaviour, id, name, ""),
            None => self.notify_definition(behaviour, Hook::Key, &Event::of(id).data("key", key)),
        }
    }

    /// Gives the line to the open menu, or returns what is to be run as a command.
    pub(crate) fn feed_menu<'a>(&mut self, id: EntityId, line: &'a str, is_command: bool) -> Option<&'a str> {
        let menus = &self.content.menus;
        let Some(menu) = self.menu(id).filter(|&menu| menus[menu].keyed || menus[menu].reads) else {
            return Some(line);
        };
        let content = self.content.clone();
        let line = line.trim();
        let definition = &content.menus[menu];
        let behaviour = content.menus.behaviour(menu);
        if self.is_private_line(id, line) {
            return Some(line);
        }
        if !definition.reads {
            let marked = line.strip_prefix(|mark| definition.command_keys.contains(mark));
            let marked = marked.filter(|rest| !rest.is_empty());
            if is_command || marked.is_some() || self.outranks_keys(id, line) {
                // The mark is part of the first word as typed.
                if marked
                    .is_some_and(|rest| !self.is_private_line(id, rest) && self.reads_as_command(id, rest))
                {
                    self.journal.reveal(first_word(line).0);
                }
                return marked.or(Some(line)).filter(|line| !line.is_empty());
            }
            if let Some(keys) = self.keys_in(id, definition, line) {
                self.journal.reveal(line);
                self.press_keys(id, &keys).unwrap_or_else(|refusal| self.tell(id, refusal.0));
                return None;
            }
            let (word, _) = opening_of(line);
            if self.open_command(id, &word).is_some()
                || self.known_words(id).any(|known| known == self.content.vocabulary.opening(&word))
            {
                return Some(line);
            }
            if definition.key_runs.is_none() || !self.has_hook(behaviour, Hook::Line) {
                self.refuse_word(id, &word).unwrap_or_else(|refusal| self.tell(id, refusal.0));
                return None;
            }
        }
        self.journal.reveal(line);
        self.notify_definition(behaviour, Hook::Line, &Event::of(id).data("text", line));
        None
    }

    fn open_command(&self, id: EntityId, word: &str) -> Option<Command> {
        self.builtin_called(word)
            .filter(|command| command.is_open_to(&self.clients[id].rights) && self.reaches(id, *command))
    }

    fn is_private_line(&self, id: EntityId, line: &str) -> bool {
        let (word, rest) = first_word(line);
        let command = self.open_command(id, &word.to_lowercase());
        // A letter alone has no words that a script could overhear.
        command.is_some_and(|command| command.is_kept_from_packs() && (word.len() > 1 || !rest.is_empty()))
    }

    /// Whether the line is a command even where it could be keys.
    fn outranks_keys(&self, id: EntityId, line: &str) -> bool {
        let (word, rest) = opening_of(line);
        word.len() > 1
            && (self.open_command(id, &word).is_some_and(|command| {
                [self.lexicon.name_of(command.id), self.command_word(command.id)].contains(&&*word)
                    || !rest.is_empty()
            }) || self.preferences[id].aliases.contains_key(&word)
                || self.channels_of(id).any(|channel| channel == word)
                || self.offer_called(id, &word, rest, Authority::Own).is_some())
    }

    /// Nothing, if the line is words.
    fn keys_in<'a>(&self, id: EntityId, menu: &Menu, line: &'a str) -> Option<Vec<Key<'a>>> {
        let (word, rest) = first_word(line);
        if !rest.is_empty() {
            return self.is_word("press", word).then(|| keys_of(rest));
        }
        let keys = keys_of(line);
        let are_keys = match &menu.key_runs {
            Some(runs) => is_run(&keys, runs),
            None => keys.len() == 1 || !self.is_mistyped_command(id, line),
        };
        are_keys.then_some(keys)
    }

    /// Even where any letters may be keys, running `inventroy` as nine of them could cost a life.
    fn is_mistyped_command(&self, id: EntityId, line: &str) -> bool {
        let word = line.to_lowercase();
        let letters: BTreeSet<_> = word.bytes().collect();
        letters.len() >= 5
            && letters.iter().all(u8::is_ascii_lowercase)
            && self.nearest_word(id, &word).is_some()
    }

    fn refuse_word(&mut self, id: EntityId, word: &str) -> Outcome {
        self.refuse_absent_choice(id, word)?;
        match self.nearest_word(id, word) {
            Some(best) => refuse!("menus.word_or_keys", best),
            None => refuse!("menus.perhaps_keys"),
        }
    }

    fn press_keys(&mut self, id: EntityId, keys: &[Key]) -> Outcome {
        if keys.len() > MOST_KEYS {
            refuse!("menus.too_many_keys", most = MOST_KEYS);
        }
        let content = self.content.clone();
        for key in keys {
            match self.exists(id).then(|| self.menu(id)).flatten().map(|menu| &content.menus[menu]) {
                Some(menu) if menu.keyed => self.press_key(id, &key.name),
                Some(menu) if menu.reads => {
                    self.feed_menu(id, key.onward, false);
                    break;
                }
                _ => break,
            }
            self.end_task();
        }
        Ok(())
    }
}
