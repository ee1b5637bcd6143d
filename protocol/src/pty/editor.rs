//! Editing one line on a terminal, with history. A line too long for its row scrolls sideways.

use std::collections::VecDeque;
use std::io::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::MAX_LINE_BYTES;
use crate::text::is_unsafe;

const HISTORY_LINES: usize = 100;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;
const LONGEST_SEQUENCE: usize = 16;

const fn control(letter: u8) -> u8 {
    letter - b'@'
}

const HOME: u8 = control(b'A');
const LEFT: u8 = control(b'B');
const CANCEL: u8 = control(b'C');
const ERASE_FORWARD: u8 = control(b'D');
const END: u8 = control(b'E');
const RIGHT: u8 = control(b'F');
const BACKSPACE: u8 = control(b'H');
const ERASE_TO_END: u8 = control(b'K');
const NEWER: u8 = control(b'N');
const OLDER: u8 = control(b'P');
const ERASE_TO_START: u8 = control(b'U');
const ERASE_WORD: u8 = control(b'W');

pub(super) enum Outcome {
    Editing,
    Line(Vec<u8>),
    HangUp,
}

#[derive(Default)]
pub(super) struct Editor {
    line: Vec<u8>,
    cursor: usize,
    /// The start of a key's escape sequence.
    sequence: Vec<u8>,
    after_return: bool,
    /// Newest first. There is none until it is begun.
    history: Option<VecDeque<Vec<u8>>>,
    /// How many lines back the player has gone, and what they were typing before.
    recalled: usize,
    draft: Vec<u8>,
    /// What is on the terminal, and the cursor's column in it.
    shown: String,
    column: usize,
}

fn showable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(is_unsafe, "")
}

/// As many of the characters as fit in `room` columns.
fn fitting(characters: impl Iterator<Item = char>, mut room: usize) -> Vec<char> {
    let fits = |c: &char| room.checked_sub(c.width().unwrap_or(0)).map(|left| room = left).is_some();
    characters.take_while(fits).collect()
}

impl Editor {
    pub fn begin_history(&mut self) {
        self.history.get_or_insert_default();
    }

    pub fn feed(&mut self, byte: u8, out: &mut Vec<u8>) -> Outcome {
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match byte {
            b'\n' if after_return => {}
            b'\r' | b'\n' => return Outcome::Line(self.finish(out)),
            ERASE_FORWARD if self.line.is_empty() => return Outcome::HangUp,
            ESCAPE => self.sequence = vec![ESCAPE],
            _ if !self.sequence.is_empty() => self.go_on_with_sequence(byte),
            _ => self.press(byte),
        }
        Outcome::Editing
    }

    fn go_on_with_sequence(&mut self, byte: u8) {
        self.sequence.push(byte);
        let key = match self.sequence[1..] {
            [b'[' | b'O'] => return,
            [_, .., 0x20..=0x3f] if self.sequence.len() < LONGEST_SEQUENCE => return,
            [_, .., b'A'] => OLDER,
            [_, .., b'B'] => NEWER,
            [_, .., b'C'] => RIGHT,
            [_, .., b'D'] => LEFT,
            [_, b'H'] | [_, b'1' | b'7', b'~'] => HOME,
            [_, b'F'] | [_, b'4' | b'8', b'~'] => END,
            [_, b'3', b'~'] => ERASE_FORWARD,
            _ => 0,
        };
        self.sequence.clear();
        self.press(key);
    }

    fn starts_character(&self, at: usize) -> bool {
        self.line.get(at).is_none_or(|byte| !(0x80..0xc0).contains(byte))
    }

    fn press(&mut self, key: u8) {
        let Editor { cursor, ref line, .. } = *self;
        let left = (0..cursor).rev().find(|&at| self.starts_character(at)).unwrap_or(0);
        let right = (cursor + 1..line.len()).find(|&at| self.starts_character(at)).unwrap_or(line.len());
        match key {
            HOME => self.cursor = 0,
            END => self.cursor = line.len(),
            LEFT => self.cursor = left,
            RIGHT => self.cursor = right,
            BACKSPACE | DELETE => self.remove(left..cursor),
            ERASE_FORWARD => self.remove(cursor..right),
            ERASE_TO_START => self.remove(0..cursor),
            ERASE_TO_END => self.remove(cursor..line.len()),
            CANCEL => self.remove(0..line.len()),
            ERASE_WORD => {
                let space = line[..cursor].trim_ascii_end().iter().rposition(|&byte| byte == b' ');
                self.remove(space.map_or(0, |space| space + 1)..cursor);
            }
            OLDER => self.recall(self.recalled + 1),
            NEWER => self.recall(self.recalled.saturating_sub(1)),
            // One byte too many is let in, so that the game refuses the line instead of running a part of it.
            b'\t' | 0x20.. if line.len() <= MAX_LINE_BYTES => {
                self.line.insert(cursor, if key == b'\t' { b' ' } else { key });
                self.cursor += 1;
            }
            _ => {}
        }
    }

    fn remove(&mut self, range: std::ops::Range<usize>) {
        self.cursor = range.start;
        self.line.drain(range);
    }

    fn recall(&mut self, back: usize) {
        if self.recalled == 0 {
            self.draft = self.line.clone();
        }
        if let Some(line) = [&self.draft].into_iter().chain(self.history.iter().flatten()).nth(back) {
            self.line = line.clone();
            self.cursor = line.len();
            self.recalled = back;
        }
    }

    /// Takes the unfinished line off the terminal, and returns it.
    pub fn give_up(&mut self, out: &mut Vec<u8>) -> Vec<u8> {
        self.erase(out);
        self.cursor = 0;
        self.recalled = 0;
        std::mem::take(&mut self.line)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Vec<u8> {
        let whole = showable(&self.line);
        let end = whole.width();
        self.change_to(whole, end, out);
        self.shown.clear();
        self.column = 0;
        out.extend(b"\r\n");
        let line = self.give_up(out);
        if let Some(history) =
            self.history.as_mut().filter(|it| !line.is_empty() && it.front() != Some(&line))
        {
            history.push_front(line.clone());
            history.truncate(HISTORY_LINES);
        }
        line
    }

    pub fn erase(&mut self, out: &mut Vec<u8>) {
        self.change_to(String::new(), 0, out);
    }

    /// Shows the part around the cursor that fits in `room` columns.
    pub fn draw(&mut self, room: usize, out: &mut Vec<u8>) {
        let (before, after) = self.line.split_at(self.cursor);
        let mut shown: String = fitting(showable(before).chars().rev(), room).into_iter().rev().collect();
        let column = shown.width();
        shown.extend(fitting(showable(after).chars(), room.saturating_sub(column)));
        self.change_to(shown, column, out);
    }

    /// Only what differs is written, so that a screen reader hears each key once.
    fn change_to(&mut self, text: String, column: usize, out: &mut Vec<u8>) {
        if text != self.shown {
            let same = text.chars().zip(self.shown.chars()).take_while(|(new, old)| new == old);
            let (kept, changed) = text.split_at(same.map(|(new, _)| new.len_utf8()).sum());
            self.move_to(kept.width(), out);
            out.extend(changed.as_bytes());
            if text.width() < self.shown.width() {
                out.extend(b"\x1b[K");
            }
            self.column = text.width();
            self.shown = text;
        }
        self.move_to(column, out);
    }

    fn move_to(&mut self, column: usize, out: &mut Vec<u8>) {
        if column != self.column {
            _ = write!(
                out,
                "\x1b[{}{}",
                column.abs_diff(self.column),
                if column < self.column { 'D' } else { 'C' }
            );
            self.column = column;
        }
    }
}
