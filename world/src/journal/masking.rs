//! Keeping passwords, tells and mail out of the journal.
//!
//! Every word of a typed line is masked, unless it has been used in a way that is known to be public. So a command
//! that is not known, a line that is never run and a line that a panic cuts short all stay hidden.

use std::borrow::Cow;

use magesoul_protocol::Text;

use super::{Journal, Tape};
use crate::SessionId;
use crate::session::QUOTES;

/// No command begins with it.
const MASK: char = '*';

/// Keeps only the spaces, so that the text takes as many rows as it did.
pub(crate) fn mask(text: &str) -> String {
    text.chars().map(|letter| if letter.is_whitespace() { letter } else { MASK }).collect()
}

pub(crate) fn mask_text(text: &mut Text) {
    *text = mask(text.as_str()).into();
}

pub(super) struct Heard {
    /// It has none if it was typed before the snapshot.
    pub number: Option<u64>,
    text: String,
    is_all_public: bool,
    public: Vec<String>,
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ';'
}

/// Without the quotes that a newcomer may type round a command.
fn bare(word: &str) -> &str {
    word.trim_matches(|letter| QUOTES.contains(&letter) || ['.', ','].contains(&letter))
}

impl Heard {
    fn masked<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_all_public && text == self.text {
            return text.into();
        }
        let all_public = self.is_all_public.then_some(&self.text).into_iter().chain(&self.public);
        let public: foldhash::HashSet<_> =
            all_public.flat_map(|it| it.split(is_separator)).map(bare).collect();
        if public.is_empty() {
            return mask(text).into();
        }
        let word = |piece: &str| {
            let word = piece.strip_suffix(is_separator).unwrap_or(piece);
            if public.contains(bare(word)) { piece.to_owned() } else { mask(word) + &piece[word.len()..] }
        };
        text.split_inclusive(is_separator).map(word).collect::<String>().into()
    }

    pub fn write_to(&self, lines: &mut Tape) {
        if let Some(number) = self.number {
            lines.push((number, self.masked(&self.text)));
        }
    }
}

impl Journal {
    /// Begins a typed line. It returns the line to run, which in a replay is the recorded one.
    pub fn hear<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        self.lines_heard += 1;
        if let Some(playback) = self.playback.get_mut() {
            return playback.lines.remove(&self.lines_heard).unwrap_or_default().into();
        }
        let number = self.current.get_mut().is_some().then_some(self.lines_heard);
        let mut text = std::mem::take(&mut self.spare_text);
        line.clone_into(&mut text);
        self.heard = Some(Heard { number, text, is_all_public: false, public: Vec::new() });
        line.into()
    }

    /// Says that these words of the line may be kept. It returns what [`Journal::conceal_again`] needs.
    pub fn reveal(&mut self, words: &str) -> usize {
        let Some(heard) = &mut self.heard else { return 0 };
        let before = heard.public.len();
        if words == heard.text {
            heard.is_all_public = true;
        } else {
            heard.public.push(words.to_owned());
        }
        before
    }

    /// Takes back a revealing of words that have proved to be no command.
    pub fn conceal_again(&mut self, before: usize) {
        if let Some(heard) = &mut self.heard {
            heard.is_all_public = false;
            heard.public.truncate(before);
        }
    }

    /// The masked form of the line that has just been run, if it has one.
    pub fn masked(&self, line: &str) -> Option<String> {
        Some(self.heard.as_ref()?.masked(line)).filter(|masked| masked != line).map(Cow::into_owned)
    }

    pub fn resume_line(&mut self, session: SessionId) {
        if !self.unfinished.is_empty() {
            self.heard = self.unfinished.remove(&session);
        }
    }

    pub fn end_line(&mut self, session: SessionId, is_finished: bool) {
        match (self.heard.take(), self.current.get_mut()) {
            (Some(heard), _) if !is_finished => _ = self.unfinished.insert(session, heard),
            (Some(heard), Some(segment)) => {
                heard.write_to(&mut segment.lines);
                self.spare_text = heard.text;
            }
            _ => {}
        }
    }
}
