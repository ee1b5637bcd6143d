//! Taking a terminal into character mode for a screen, drawing what changes, and putting it back.

use std::fmt::Write;
use std::sync::Arc;

use bytes::{BufMut, BytesMut};
use serde::{Deserialize, Serialize};

use super::command::{DONT, IAC, WILL, WONT};
use super::option::{ECHO, SGA};
use super::terminal::Terminal;
use crate::render::{self, Depth};
use crate::screen::{Cell, Screen, text_of};

/// The alternate buffer keeps what was on the terminal for afterwards.
const BEGIN: &[u8] = b"\x1b[?1049h";
const END: &[u8] = b"\x1b[0m\x1b[2J\x1b[H\x1b[?1049l";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Drawing {
    pub is_on: bool,
    /// The client has said no to character mode.
    pub is_refused: bool,
    /// For ECHO and SGA: our WONTs that it has yet to answer, so that an answer is not taken for a refusal.
    unanswered: [u8; 2],
    #[serde(skip)]
    shown: Option<Arc<Screen>>,
}

impl Drawing {
    pub fn note_wont(&mut self, option: u8) {
        let count = &mut self.unanswered[usize::from(option == SGA)];
        *count = count.saturating_add(1);
    }

    /// Hears a DONT of ECHO or SGA. A DO tells nothing, since it may answer a WILL from before the WONTs.
    pub fn note_dont(&mut self, option: u8) {
        let count = &mut self.unanswered[usize::from(option == SGA)];
        self.is_refused |= *count == 0 && self.is_on;
        *count = count.saturating_sub(1);
    }

    /// As when the window has changed size.
    pub fn forget(&mut self) {
        self.shown = None;
    }
}

fn go_to(out: &mut BytesMut, (x, y): (usize, usize)) {
    _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
}

impl Terminal {
    /// Whether each key should be sent as it is typed.
    pub fn wants_keys(&self) -> bool {
        self.drawing.is_on
    }

    pub(super) fn put_screen(&mut self, screen: &Arc<Screen>, depth: Depth, out: &mut BytesMut) {
        if !std::mem::replace(&mut self.drawing.is_on, true) {
            self.wants_hidden = false;
            self.echoed = Vec::new();
            self.update_echo(out);
            out.put_slice(&[IAC, WILL, SGA]);
            out.put_slice(BEGIN);
        }
        let before = self.drawing.shown.replace(screen.clone());
        let before = before.filter(|before| before.size() == screen.size() && !Arc::ptr_eq(before, screen));
        if before.is_none() {
            out.put_slice(CLEAR);
        }
        let mut old_rows = before.iter().flat_map(|before| before.rows());
        for (y, row) in screen.rows().enumerate() {
            let old = old_rows.next();
            let has_changed = |x: &usize| row[*x] != old.map_or(Cell::BLANK, |old| old[*x]);
            let changed: Vec<_> = (0..row.len()).filter(has_changed).collect();
            // Stepping over a few cells costs more than writing them again.
            for run in changed.chunk_by(|one, next| next - one <= 6) {
                let cells = &row[run[0]..=run[run.len() - 1]];
                go_to(out, (run[0], y));
                let text = text_of(cells);
                render::write_unwrapped(out, &text, depth);
                out.put_bytes(b' ', cells.len() - text.as_str().len());
            }
        }
        go_to(out, screen.cursor);
    }

    pub(super) fn leave_screen(&mut self, out: &mut BytesMut) {
        if std::mem::take(&mut self.drawing.is_on) {
            self.drawing.shown = None;
            out.put_slice(END);
            out.put_slice(&[IAC, WONT, SGA]);
            self.drawing.note_wont(SGA);
            self.update_echo(out);
        }
    }

    /// Says whether it was about an option that a screen needs, and wants no answer.
    pub(super) fn hear_of_screen(&mut self, verb: u8, option: u8) -> bool {
        let is_ours = matches!(option, ECHO | SGA) && !matches!(verb, WILL | WONT);
        if is_ours && verb == DONT {
            self.drawing.note_dont(option);
        }
        is_ours && self.drawing.is_on
    }
}
