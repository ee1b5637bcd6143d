//! One client's state, and the answers to its negotiation.

use bytes::{BufMut, BytesMut};
use serde::{Deserialize, Serialize};

use super::command::{AYT, DO, DONT, IAC, SB, SE, WILL};
use super::compression::Compressor;
use super::decoder::Event;
use super::identity::{ENVIRON_QUESTION, Identity};
use super::line::Line;
use super::msdp::{self, Variables};
use super::option::{CHARSET, ECHO, GMCP, MCCP2, MSDP, MSSP, MXP, NAWS, NEW_ENVIRON, TIMING_MARK, TTYPE};
use super::options::{Options, Side};
use crate::frame::{Abilities, Window};
use crate::gmcp::Modules;
use crate::render::{LinkForm, MXP_LOCKED};

const IS: u8 = 0;
const SEND: u8 = 1;
const INFO: u8 = 2;
const CHARSET_REQUEST: u8 = 1;
const CHARSET_ACCEPTED: u8 = 2;
const CHARSET_REJECTED: u8 = 3;
/// Real clients settle in a few dozen. Past this, one that answers every answer is no longer heard.
const MAX_NEGOTIATIONS: u16 = 1000;

/// What a client has sent that its connection must act on.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Line(Line),
    LineTooLong,
    /// One key, pressed at a screen.
    Key(String),
    Credentials {
        name: String,
        password: String,
    },
    /// A token that an earlier connection was given.
    Token(String),
    /// Answer with [`Terminal::write_status`].
    StatusWanted,
    /// Mudlet has said hello, and would install a package.
    PackageWanted,
}

/// Call [`Terminal::open`] first, [`Terminal::receive`] with every event as it is read, and
/// [`Terminal::write`] with every frame. Each adds what must be sent to `out`.
///
/// It crosses a restart in place as JSON, so a field may be added but not renamed.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Terminal {
    pub(super) options: Options,
    negotiations: u16,
    /// Until the client sends a telnet command it may be `nc`, which prints ours as garbage.
    pub(super) speaks_telnet: bool,
    /// It gets no telnet but GMCP, which its transport unwraps.
    pub(super) framed: bool,
    pub(super) identity: Identity,
    pub(super) window: Window,
    pub(super) wraps_itself: bool,
    /// Nothing until it says what it supports.
    pub(super) modules: Option<Modules>,
    compressor: Option<Compressor>,
    /// Only for a client that speaks MSDP.
    pub(super) variables: Option<Box<Variables>>,
    /// The prompt on screen asks for a secret.
    pub(super) wants_hidden: bool,
    /// The client has been told to draw nothing, since it cannot be told not to echo.
    pub(super) conceals: bool,
    /// We have said WILL ECHO, and no WONT since.
    pub(super) owns_echo: bool,
    /// The player has asked the server to show what they type.
    pub(super) echo_chosen: bool,
    /// The part of a line that the server has shown.
    pub(super) echoed: Vec<u8>,
    /// The cursor stands after a prompt, so new text needs a fresh line.
    pub(super) after_prompt: bool,
    pub(super) closed: bool,
    pub(super) drawing: super::drawing::Drawing,
}

pub(super) fn subnegotiate(out: &mut BytesMut, option: u8, payload: &[u8]) {
    out.put_slice(&[IAC, SB, option]);
    out.put_slice(payload);
    out.put_slice(&[IAC, SE]);
}

impl Terminal {
    pub fn open(out: &mut BytesMut) -> Terminal {
        let mut terminal = Terminal::default();
        terminal.options.ask(Side::Client, TTYPE, out);
        terminal
    }

    /// For a WebSocket that carries plain text, with or without GMCP.
    pub fn framed(gmcp: bool) -> Terminal {
        let mut terminal = Terminal { framed: true, identity: Identity::of_the_web(), ..Terminal::default() };
        if gmcp {
            terminal.options.receive(DO, GMCP, &mut BytesMut::new());
        }
        terminal
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn is_compressed(&self) -> bool {
        self.compressor.is_some()
    }

    /// What it has asked for by GMCP.
    pub(super) fn gmcp_modules(&self) -> Option<Modules> {
        self.options.is_on(Side::Server, GMCP).then(|| self.modules.unwrap_or_else(Modules::usual))
    }

    pub(super) fn link_form(&self) -> Option<LinkForm> {
        let mxp = || self.options.is_on(Side::Server, MXP).then_some(LinkForm::Mxp);
        self.identity.sends_links.then_some(LinkForm::Osc8).or_else(mxp)
    }

    pub fn abilities(&self) -> Abilities {
        let mut gmcp = self.gmcp_modules();
        if self.variables.is_some() {
            gmcp = Some(gmcp.unwrap_or_default().with(Modules::named(msdp::SOURCES)));
        }
        Abilities {
            window: self.window,
            screen_reader: self.identity.has_screen_reader(),
            draws: self.speaks_telnet && !self.drawing.is_refused && self.identity.moves_cursor(),
            links: self.link_form().is_some(),
            gmcp,
        }
    }

    /// Whether it is sure to speak GMCP, and has not yet said which modules.
    pub fn is_introducing_itself(&self) -> bool {
        self.framed && self.options.is_on(Side::Server, GMCP) && self.modules.is_none()
    }

    /// The first name that the client gave for itself.
    pub fn terminal_type(&self) -> Option<&str> {
        self.identity.first_name()
    }

    pub fn receive(&mut self, event: Event, out: &mut BytesMut) -> Option<Input> {
        self.compressed(out, |terminal, out| terminal.answer(event, out))
    }

    /// Runs `write`, compresses what it adds, and then begins or ends compression as has been agreed.
    pub(super) fn compressed<T>(
        &mut self,
        out: &mut BytesMut,
        write: impl FnOnce(&mut Terminal, &mut BytesMut) -> T,
    ) -> T {
        let start = out.len();
        let result = write(self, out);
        if let Some(compressor) = &mut self.compressor {
            compressor.compress(out, start);
        }
        match (self.options.is_on(Side::Server, MCCP2) && !self.closed, self.compressor.is_some()) {
            (true, false) => {
                subnegotiate(out, MCCP2, &[]);
                self.compressor = Some(Compressor::begin(out));
            }
            (false, true) => {
                if let Some(stream) = self.compressor.take() {
                    stream.finish(out);
                }
            }
            _ => {}
        }
        result
    }

    fn answer(&mut self, event: Event, out: &mut BytesMut) -> Option<Input> {
        let input = match event {
            Event::Line(line) => return self.end_line(out, Input::Line(line)),
            Event::LineTooLong => return self.end_line(out, Input::LineTooLong),
            Event::Key(key) => return Some(Input::Key(key)),
            Event::Edit(edit) => {
                self.echo(edit, out);
                return None;
            }
            Event::Command(command) => {
                out.put_slice(if command == AYT { b"\r\n[Yes]\r\n" } else { b"" });
                None
            }
            Event::Negotiation { verb, option } => self.negotiate(verb, option, out),
            Event::Subnegotiation { option, payload } => self.learn(option, &payload, out),
        };
        let is_news = !self.framed && !std::mem::replace(&mut self.speaks_telnet, true);
        if is_news {
            self.options.offer_the_rest(out);
        }
        self.update_echo(out);
        if is_news && self.after_prompt {
            self.mark_prompt(out);
        }
        input
    }

    fn negotiate(&mut self, verb: u8, option: u8, out: &mut BytesMut) -> Option<Input> {
        match (verb, option) {
            _ if self.hear_of_screen(verb, option) => {}
            // After Ctrl-C, inetutils telnet discards all output until this comes.
            (DO, TIMING_MARK) => out.put_slice(&[IAC, WILL, TIMING_MARK]),
            (DO, ECHO) if self.owns_echo => {}
            (DONT, ECHO) => {}
            _ if self.negotiations >= MAX_NEGOTIATIONS => {}
            _ => {
                self.negotiations += 1;
                let is_turned_on = self.options.receive(verb, option, out);
                self.variables.take_if(|_| !self.options.is_on(Side::Server, MSDP));
                match is_turned_on.then_some(option)? {
                    MSDP => self.variables = Some(Box::default()),
                    MXP => {
                        subnegotiate(out, MXP, &[]);
                        out.put_slice(MXP_LOCKED.as_bytes());
                    }
                    TTYPE => subnegotiate(out, TTYPE, &[SEND]),
                    NEW_ENVIRON => subnegotiate(out, NEW_ENVIRON, ENVIRON_QUESTION),
                    CHARSET => subnegotiate(out, CHARSET, b"\x01;UTF-8"),
                    MSSP => return Some(Input::StatusWanted),
                    _ => {}
                }
            }
        }
        None
    }

    fn learn(&mut self, option: u8, payload: &[u8], out: &mut BytesMut) -> Option<Input> {
        match (option, payload) {
            (NAWS, &[w0, w1, h0, h1]) => {
                self.drawing.forget();
                self.window = Window::reported(u16::from_be_bytes([w0, w1]), u16::from_be_bytes([h0, h1]));
            }
            (TTYPE, [IS, name @ ..]) => {
                let may_have_more = self.identity.learn_name(name);
                if may_have_more && self.options.is_on(Side::Client, TTYPE) {
                    subnegotiate(out, TTYPE, &[SEND]);
                }
            }
            (NEW_ENVIRON, [IS | INFO, variables @ ..]) => self.identity.learn_variables(variables),
            (CHARSET, [CHARSET_ACCEPTED, name @ ..]) => {
                self.identity.utf8 = Some(name.eq_ignore_ascii_case(b"UTF-8"))
            }
            (CHARSET, [CHARSET_REJECTED, ..]) => self.identity.utf8 = Some(false),
            (CHARSET, [CHARSET_REQUEST, separator, names @ ..]) => {
                let utf8 =
                    names.split(|byte| byte == separator).any(|name| name.eq_ignore_ascii_case(b"UTF-8"));
                self.identity.utf8 = Some(utf8);
                subnegotiate(out, CHARSET, if utf8 { b"\x02UTF-8" } else { &[CHARSET_REJECTED] });
            }
            (MSDP, _) => self.variables.as_mut()?.obey(payload, out),
            (GMCP, _) => return self.read_message(payload, out),
            _ => {}
        }
        None
    }
}
