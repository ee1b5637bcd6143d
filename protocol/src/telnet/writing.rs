//! Frames, prompts and echoed keys, in the form that one client can show.

use bytes::{BufMut, BytesMut};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::command::{self, GA, IAC, WILL, WONT};
use super::decoder::Edit;
use super::option::{ECHO, EOR, GMCP, MSSP};
use super::options::Side;
use super::terminal::{Input, Terminal, subnegotiate};
use crate::frame::{Frame, Prompt};
use crate::gmcp::{Gmcp, Module, Modules};
use crate::render::{self, Depth, Layout};

const MSSP_NAME: u8 = 1;
const MSSP_VALUE: u8 = 2;
const CONCEAL: &[u8] = b"\x1b[8m";
const REVEAL: &[u8] = b"\x1b[28m";

impl Terminal {
    pub fn write(&mut self, frame: &Frame, out: &mut BytesMut) {
        if !self.closed {
            self.compressed(out, |terminal, out| terminal.put_frame(frame, out));
        }
    }

    /// Ends the output with no goodbye, so that a client that can will reconnect.
    pub fn hang_up(&mut self, out: &mut BytesMut) {
        self.compressed(out, |terminal, out| {
            terminal.reveal(out);
            terminal.leave_screen(out);
            terminal.closed = true;
        });
    }

    /// The server's entry for MUD listings.
    pub fn write_status(&mut self, facts: &[(&str, String)], out: &mut BytesMut) {
        let mut payload = Vec::new();
        for (name, value) in facts {
            payload.extend([&[MSSP_NAME], name.as_bytes(), &[MSSP_VALUE]].concat());
            payload.extend(value.bytes().filter(|byte| !byte.is_ascii_control()));
        }
        self.compressed(out, |_, out| subnegotiate(out, MSSP, &payload));
    }

    /// Whether the server shows each key as it is typed.
    pub fn echoes(&self) -> bool {
        !self.framed && (self.echo_chosen || self.identity.is_windows_telnet())
    }

    fn put_frame(&mut self, frame: &Frame, out: &mut BytesMut) {
        frame.messages.iter().for_each(|message| self.put_message(message, out));
        if let Some(screen) = &frame.screen {
            self.reveal(out);
            let depth = self.depth_for(frame);
            return self.put_screen(screen, depth, out);
        }
        if frame.text.is_empty() && frame.prompt.is_none() && !frame.close {
            return;
        }
        self.reveal(out);
        self.leave_screen(out);
        // Echo stays off from one secret to the next, because BusyBox agrees to it only once.
        self.wants_hidden =
            frame.prompt.as_ref().map_or(self.wants_hidden && !frame.close, |next| next.hidden);
        self.echo_chosen = frame.manner.echo;
        self.update_echo(out);
        if std::mem::take(&mut self.after_prompt) {
            out.put_slice(b"\r\n");
        }
        let layout = Layout {
            // Some terminals add a blank line after a row that fills the last column.
            width: frame.manner.width.unwrap_or(self.window.width - 1).into(),
            wraps_itself: self.wraps_itself && frame.manner.width.is_none(),
            depth: self.depth_for(frame),
            links: self.link_form(),
            shows_utf8: self.identity.shows_utf8(),
        };
        render::write_text(out, &frame.text, layout);
        if let Some(prompt) = &frame.prompt {
            self.put_prompt(prompt, layout, out);
        }
        if self.wants_hidden && self.framed && !self.abilities().wants(Module::Prompt) {
            self.conceals = true;
            out.put_slice(CONCEAL);
        }
        if frame.close {
            let farewell = frame.text.as_str().lines().next_back().unwrap_or_default();
            self.put_message(&Gmcp::new("Core.Goodbye", &farewell.into()), out);
            self.closed = true;
        }
    }

    fn reveal(&mut self, out: &mut BytesMut) {
        if std::mem::take(&mut self.conceals) {
            out.put_slice(REVEAL);
        }
    }

    fn depth_for(&mut self, frame: &Frame) -> Depth {
        let own = if self.speaks_telnet || self.framed { self.identity.depth() } else { Depth::None };
        match frame.manner.colour {
            None => own,
            Some(true) => own.max(Depth::Sixteen),
            Some(false) => Depth::None,
        }
    }

    fn put_prompt(&mut self, prompt: &Prompt, layout: Layout, out: &mut BytesMut) {
        let Prompt { text, hidden, is_question } = prompt;
        if self.abilities().wants(Module::Prompt) {
            let body = json!({ "text": text.as_str(), "hidden": hidden, "question": is_question });
            return self.put_message(&Gmcp::new("Client.Prompt", &body), out);
        }
        let text = render::showable(text, layout.shows_utf8);
        render::write_unwrapped(out, &text, layout.depth);
        self.mark_prompt(out);
        self.after_prompt = !text.is_empty();
        if *hidden {
            self.echoed = Vec::new();
        }
        out.put_slice(&self.echoed);
    }

    pub(super) fn put_message(&mut self, message: &Gmcp, out: &mut BytesMut) {
        let is_for_msdp = self.variables.as_mut().is_some_and(|variables| variables.learn(message, out));
        let is_wanted =
            |asked: Modules| !is_for_msdp || asked.with(Modules::named([message.name()])) == asked;
        if self.gmcp_modules().is_some_and(is_wanted) {
            subnegotiate(out, GMCP, message.as_str().as_bytes());
        }
    }

    pub(super) fn mark_prompt(&self, out: &mut BytesMut) {
        if self.speaks_telnet {
            out.put_slice(&[IAC, if self.options.is_on(Side::Server, EOR) { command::EOR } else { GA }]);
        }
    }

    /// Sent without waiting for answers, which some clients never give.
    pub(super) fn update_echo(&mut self, out: &mut BytesMut) {
        if self.speaks_telnet && self.owns_echo != (self.wants_hidden || self.echoes() || self.drawing.is_on)
        {
            self.owns_echo = !self.owns_echo;
            out.put_slice(&[IAC, if self.owns_echo { WILL } else { WONT }, ECHO]);
            if !self.owns_echo {
                self.drawing.note_wont(ECHO);
            }
        }
    }

    pub(super) fn echo(&mut self, edit: Edit, out: &mut BytesMut) {
        match edit {
            _ if self.wants_hidden => {}
            Edit::Added(byte) => {
                // A code page's bytes may be controls to the terminal, or telnet's own.
                let shown =
                    if byte.is_ascii() || (self.identity.shows_utf8() && byte != IAC) { byte } else { b'?' };
                self.echoed.push(shown);
                out.put_u8(shown);
            }
            Edit::Erased(bytes) => {
                let erased = self.echoed.split_off(self.echoed.len().saturating_sub(bytes));
                out.put_slice(&b"\x08 \x08".repeat(String::from_utf8_lossy(&erased).width()));
            }
        }
    }

    pub(super) fn end_line(&mut self, out: &mut BytesMut, input: Input) -> Option<Input> {
        self.echoed = Vec::new();
        if self.echoes() {
            out.put_slice(b"\r\n");
        }
        // A client that hides the typing hides the Enter too.
        self.after_prompt = self.owns_echo && !self.echoes();
        Some(input)
    }
}
