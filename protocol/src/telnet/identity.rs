//! What a client says of itself, by TTYPE and MTTS, NEW-ENVIRON and CHARSET, and what follows from it.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::render::Depth;

const MTTS_ANSI: u32 = 1;
const MTTS_VT100: u32 = 2;
const MTTS_UTF8: u32 = 4;
const MTTS_256_COLOURS: u32 = 8;
const MTTS_SCREEN_READER: u32 = 64;
const MTTS_TRUE_COLOUR: u32 = 256;

/// MTTS has three answers: the client, its terminal, and its bits.
const MAX_NAMES: usize = 3;
/// As in RFC 1091.
const MAX_NAME_BYTES: usize = 40;

const VAR: u8 = 0;
const VALUE: u8 = 1;
const USERVAR: u8 = 3;
/// NEW-ENVIRON's SEND, and the variables that matter here.
pub(super) const ENVIRON_QUESTION: &[u8] =
    b"\x01\0CHARSET\0MTTS\0TERMINAL_TYPE\0SYSTEMTYPE\x03OSC_HYPERLINKS_SEND";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Identity {
    /// TTYPE's answers.
    names: Vec<String>,
    terminal: Option<String>,
    bits: Option<u32>,
    on_windows: bool,
    /// It follows OSC 8 links that send a command.
    pub sends_links: bool,
    /// Its own word on UTF-8, which beats any guess.
    pub utf8: Option<bool>,
    /// These two are worked out once, since every frame needs them.
    #[serde(skip)]
    depth: Option<Depth>,
    #[serde(skip)]
    moves_cursor: OnceLock<bool>,
}

fn name_from(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_NAME_BYTES)]).into_owned()
}

impl Identity {
    /// A WebSocket client cannot say what it is, and is sure to be modern.
    pub fn of_the_web() -> Identity {
        Identity { bits: Some(MTTS_ANSI | MTTS_UTF8 | MTTS_TRUE_COLOUR), ..Identity::default() }
    }

    pub fn first_name(&self) -> Option<&str> {
        self.names.first().map(String::as_str)
    }

    fn is_called(&self, name: &str) -> bool {
        self.first_name().is_some_and(|first| first.eq_ignore_ascii_case(name))
    }

    fn forget_guesses(&mut self) {
        (self.depth, self.moves_cursor) = Default::default();
    }

    /// Says whether to ask for another.
    pub fn learn_name(&mut self, name: &[u8]) -> bool {
        let name = name_from(name);
        self.forget_guesses();
        if self.names.len() == MAX_NAMES || self.names.contains(&name) {
            return false;
        }
        self.bits =
            name.to_uppercase().strip_prefix("MTTS ").and_then(|bits| bits.parse().ok()).or(self.bits);
        self.names.push(name);
        // Asking Windows telnet again would change the terminal that it emulates.
        self.names.len() < MAX_NAMES && !self.is_called("ansi")
    }

    pub fn learn_variables(&mut self, list: &[u8]) {
        self.forget_guesses();
        for variable in list.split(|&byte| byte == VAR || byte == USERVAR) {
            let Some(at) = variable.iter().position(|&byte| byte == VALUE) else { continue };
            match (&variable[..at], name_from(&variable[at + 1..]).to_uppercase()) {
                (_, value) if value.is_empty() => {}
                (b"CHARSET", value) => self.utf8 = Some(value == "UTF-8"),
                (b"MTTS", value) => self.bits = value.parse().ok().or(self.bits),
                (b"TERMINAL_TYPE", value) => self.terminal = Some(value),
                (b"OSC_HYPERLINKS_SEND", value) => self.sends_links = value == "1",
                (b"SYSTEMTYPE", value) => self.on_windows = value == "WIN32",
                _ => {}
            }
        }
    }

    /// It turns its own echo off for good at any negotiation.
    pub fn is_windows_telnet(&self) -> bool {
        self.on_windows && self.is_called("ansi")
    }

    pub fn moves_cursor(&self) -> bool {
        *self.moves_cursor.get_or_init(|| self.is_a_terminal())
    }

    /// MUD clients that edit lines themselves give their own names, or MTTS without this bit.
    fn is_a_terminal(&self) -> bool {
        const TERMINALS: [&str; 14] = [
            "xterm",
            "screen",
            "tmux",
            "vt1",
            "vt2",
            "vt3",
            "linux",
            "rxvt",
            "putty",
            "alacritty",
            "foot",
            "konsole",
            "st-",
            "wezterm",
        ];
        let is_terminal = |name: &str| {
            TERMINALS.iter().any(|known| {
                name.as_bytes()
                    .get(..known.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(known.as_bytes()))
            })
        };
        self.bits.map_or_else(
            || self.is_windows_telnet() || self.first_name().is_some_and(is_terminal),
            |bits| bits & MTTS_VT100 != 0,
        )
    }

    pub fn has_screen_reader(&self) -> bool {
        self.bits.is_some_and(|bits| bits & MTTS_SCREEN_READER != 0)
    }

    pub fn shows_utf8(&self) -> bool {
        let garbles = || self.is_windows_telnet() || self.is_called("tinyfugue");
        self.utf8.or(self.bits.map(|bits| bits & MTTS_UTF8 != 0)).unwrap_or_else(|| !garbles())
    }

    pub fn depth(&mut self) -> Depth {
        *self.depth.insert(self.depth.unwrap_or_else(|| self.guess_depth()))
    }

    fn guess_depth(&self) -> Depth {
        let mentions = |word: &str| {
            let mut names = self.names.iter().chain(&self.terminal);
            names.any(|name| {
                name.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
            })
        };
        match self.bits {
            Some(bits) if bits & MTTS_TRUE_COLOUR != 0 => Depth::True,
            Some(bits) if bits & MTTS_256_COLOURS != 0 => Depth::Palette,
            Some(bits) if bits & MTTS_ANSI != 0 => Depth::Sixteen,
            Some(_) => Depth::None,
            None if self.is_called("dumb") || self.is_called("unknown") => Depth::None,
            None if mentions("truecolor") || mentions("-direct") => Depth::True,
            None if mentions("256color") => Depth::Palette,
            None => Depth::Sixteen,
        }
    }
}
