//! What is known of one client, and how frames are written to it.

use bytes::{BufMut, BytesMut};
use serde::{Deserialize, Serialize};

use super::command::{self, AYT, DO, DONT, GA, IAC, SB, SE, WILL, WONT};
use super::decoder::Event;
use super::option::{ECHO, EOR, NAWS, TIMING_MARK, TTYPE};
use super::options::{Options, Side};
use crate::frame::{Frame, Prompt, Window};
use crate::render;

const TTYPE_IS: u8 = 0;
const TTYPE_SEND: u8 = 1;

/// Call [`Terminal::open`] first, [`Terminal::receive`] with every event as it is read, and
/// [`Terminal::write`] with every frame. Each adds what must be sent to `out`.
///
/// It crosses a restart in place as JSON, so a field may be added but not renamed.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Terminal {
    options: Options,
    /// Until the client sends a telnet command it may be `nc`, which prints ours as garbage.
    speaks_telnet: bool,
    terminal_type: Option<String>,
    window: Window,
    /// The prompt on screen asks for a secret.
    wants_hidden: bool,
    /// We have said WILL ECHO, and no WONT since.
    hiding: bool,
    /// The cursor stands after a prompt, so new text needs a fresh line.
    after_prompt: bool,
}

impl Terminal {
    pub fn open(out: &mut BytesMut) -> Terminal {
        let mut terminal = Terminal::default();
        terminal.options.ask(Side::Client, TTYPE, out);
        terminal
    }

    pub fn window(&self) -> Window {
        self.window
    }

    /// The first name that the client gave for itself.
    pub fn terminal_type(&self) -> Option<&str> {
        self.terminal_type.as_deref()
    }

    pub fn receive(&mut self, event: &Event, out: &mut BytesMut) {
        match event {
            Event::Line(_) | Event::LineTooLong => {
                // A client that hides the typing hides the Enter too.
                self.after_prompt = self.hiding;
                return;
            }
            Event::Command(AYT) => out.put_slice(b"\r\n[Yes]\r\n"),
            Event::Command(_) => {}
            Event::Negotiation { verb, option } => self.negotiate(*verb, *option, out),
            Event::Subnegotiation { option, payload } => self.learn(*option, payload),
        }
        if !std::mem::replace(&mut self.speaks_telnet, true) {
            self.options.ask(Side::Client, NAWS, out);
            self.options.ask(Side::Server, EOR, out);
            self.update_echo(out);
            if self.after_prompt {
                self.mark_prompt(out);
            }
        }
    }

    pub fn write(&mut self, frame: &Frame, out: &mut BytesMut) {
        if frame.text.is_empty() && frame.prompt.is_none() && !frame.close {
            return;
        }
        // Echo stays off from one secret to the next, because BusyBox agrees to it only once.
        self.wants_hidden =
            frame.prompt.as_ref().map_or(self.wants_hidden && !frame.close, |next| next.hidden);
        self.update_echo(out);
        if std::mem::take(&mut self.after_prompt) {
            out.put_slice(b"\r\n");
        }
        let colour = frame.colour.unwrap_or_else(|| self.shows_colour());
        // Some terminals add a blank line after a row that fills the last column.
        let width = usize::from(frame.width.unwrap_or(self.window.width - 1));
        render::write_rows(out, &frame.text, width, colour);
        if let Some(Prompt { text, .. }) = &frame.prompt {
            render::write_range(out, text, 0..text.as_str().len(), colour);
            self.mark_prompt(out);
            self.after_prompt = !text.is_empty();
        }
    }

    fn shows_colour(&self) -> bool {
        let plain = |name: &str| ["dumb", "unknown"].iter().any(|plain| name.eq_ignore_ascii_case(plain));
        self.speaks_telnet && !self.terminal_type().is_some_and(plain)
    }

    fn mark_prompt(&self, out: &mut BytesMut) {
        if self.speaks_telnet {
            out.put_slice(&[IAC, if self.options.is_on(Side::Server, EOR) { command::EOR } else { GA }]);
        }
    }

    /// Sent without waiting for answers, which some clients never give.
    fn update_echo(&mut self, out: &mut BytesMut) {
        if self.speaks_telnet && self.hiding != self.wants_hidden {
            self.hiding = self.wants_hidden;
            out.put_slice(&[IAC, if self.hiding { WILL } else { WONT }, ECHO]);
        }
    }

    fn negotiate(&mut self, verb: u8, option: u8, out: &mut BytesMut) {
        match (verb, option) {
            // After Ctrl-C, inetutils telnet discards all output until this comes.
            (DO, TIMING_MARK) => out.put_slice(&[IAC, WILL, TIMING_MARK]),
            (DO, ECHO) if self.hiding => {}
            (DONT, ECHO) => {}
            _ => {
                if self.options.receive(verb, option, out) && option == TTYPE {
                    out.put_slice(&[IAC, SB, TTYPE, TTYPE_SEND, IAC, SE]);
                }
            }
        }
    }

    fn learn(&mut self, option: u8, payload: &[u8]) {
        match (option, payload) {
            (NAWS, &[w0, w1, h0, h1]) => {
                self.window = Window::reported(u16::from_be_bytes([w0, w1]), u16::from_be_bytes([h0, h1]));
            }
            (TTYPE, [TTYPE_IS, name @ ..]) if self.terminal_type.is_none() => {
                // RFC 1091 allows forty characters.
                self.terminal_type = Some(String::from_utf8_lossy(&name[..name.len().min(40)]).into_owned());
            }
            _ => {}
        }
    }
}
