//! Builds lines from data bytes: line endings, editing keys, escape sequences and the length limit.

use serde::{Deserialize, Serialize};

use super::decoder::Event;
use crate::MAX_LINE_BYTES;
use crate::text::is_unsafe;

const BACKSPACE: u8 = 0x08;
const BELL: u8 = 0x07;
const DELETE: u8 = 0x7f;
const ESCAPE: u8 = 0x1b;
const KILL_LINE: u8 = 0x15;

/// A line as it was typed. A password is taken from its bytes, and everything else from its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Line {
    Utf8(String),
    Other(Vec<u8>),
}

impl From<Vec<u8>> for Line {
    fn from(bytes: Vec<u8>) -> Line {
        String::from_utf8(bytes).map_or_else(|error| Line::Other(error.into_bytes()), Line::Utf8)
    }
}

impl Line {
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Line::Utf8(text) => text.as_bytes(),
            Line::Other(bytes) => bytes,
        }
    }

    /// Text that is safe to show. Different lines may give the same text.
    pub fn into_text(self) -> String {
        let mut text = match self {
            Line::Utf8(text) => text,
            Line::Other(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        };
        text.retain(|c| !is_unsafe(c));
        text
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Escape {
    #[default]
    Outside,
    Begun,
    /// Parameters, until a final byte.
    Control,
    /// A title or the like, until a bell or another escape.
    String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LineEditor {
    bytes: Vec<u8>,
    after_return: bool,
    overflowed: bool,
    escape: Escape,
}

impl LineEditor {
    pub fn feed(&mut self, byte: u8) -> Option<Event> {
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match byte {
            b'\n' | 0 if after_return => {}
            b'\r' | b'\n' => return Some(self.finish()),
            ESCAPE => self.escape = Escape::Begun,
            _ if self.swallowed_by_escape(byte) => {}
            BACKSPACE | DELETE => self.erase_character(),
            KILL_LINE => self.erase_line(),
            b'\t' => self.add(b' '),
            0..0x20 => {}
            _ => self.add(byte),
        }
        None
    }

    pub fn typed(&self) -> &[u8] {
        &self.bytes
    }

    pub fn erase_character(&mut self) {
        // Bytes that are not UTF-8 were typed one key each.
        let tail = &self.bytes[self.bytes.len().saturating_sub(4)..];
        let last = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let length = last.and_then(|chunk| chunk.valid().chars().next_back()).map_or(1, char::len_utf8);
        self.bytes.truncate(self.bytes.len().saturating_sub(length));
    }

    pub fn erase_line(&mut self) {
        *self = LineEditor::default();
    }

    /// The last line of input that ended with no line ending.
    pub fn finish_unended(&mut self) -> Option<Event> {
        (!self.bytes.is_empty()).then(|| self.finish())
    }

    fn add(&mut self, byte: u8) {
        if self.bytes.len() < MAX_LINE_BYTES {
            self.bytes.push(byte);
        } else {
            self.overflowed = true;
        }
    }

    fn swallowed_by_escape(&mut self, byte: u8) -> bool {
        let (next, swallowed) = match (self.escape, byte) {
            (Escape::Outside, _) => return false,
            (Escape::Begun, b'[' | b'O' | 0x20..=0x2f) => (Escape::Control, true),
            (Escape::Begun, b']' | b'P' | b'X' | b'^' | b'_') => (Escape::String, true),
            (Escape::Control, 0x20..=0x3f) => (Escape::Control, true),
            (Escape::String, BELL) => (Escape::Outside, true),
            (Escape::String, _) => (Escape::String, true),
            (_, 0x30..=0x7e) => (Escape::Outside, true),
            _ => (Escape::Outside, false),
        };
        self.escape = next;
        swallowed
    }

    fn finish(&mut self) -> Event {
        self.escape = Escape::Outside;
        let bytes = std::mem::take(&mut self.bytes);
        if std::mem::take(&mut self.overflowed) {
            return Event::LineTooLong;
        }
        Event::Line(bytes.into())
    }
}
