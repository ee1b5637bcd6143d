//! A telnet client for a raw terminal, such as SSH gives. It lets the game treat that terminal as any other.

mod editor;

use editor::{Editor, Outcome};
use unicode_width::UnicodeWidthStr;

use crate::frame::Window;
use crate::telnet::command::{DO, DONT, IAC, SB, SE, WILL, WONT};
use crate::telnet::option::{ECHO, GMCP, NAWS, TTYPE};

const ESCAPE: char = '\x1b';
/// The game sends this message once a character is playing.
const SIGN_OF_LOGIN: &str = "Char.Name";

/// Give it what each side sends, and pass on what gathers in `for_game` and `for_terminal`.
#[derive(Default)]
pub struct Pty {
    pub for_game: Vec<u8>,
    pub for_terminal: Vec<u8>,
    /// There is none for a client that has no terminal, and sends whole lines.
    editor: Option<Editor>,
    width: usize,
    /// The game takes each key, for a password or a screen.
    is_raw: bool,
    /// The start of a telnet command.
    unread: Vec<u8>,
    /// What stands before the cursor on its row, which is usually the prompt.
    row: Vec<u8>,
}

fn push_data(out: &mut Vec<u8>, bytes: &[u8]) {
    for &byte in bytes {
        out.extend(std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
    }
}

/// The columns that text takes, without its colour codes.
fn columns(row: &[u8]) -> usize {
    let row = String::from_utf8_lossy(row);
    let mut pieces = row.split(ESCAPE);
    let first = pieces.next().unwrap_or_default().width();
    let after_code = |piece: &str| piece.split_once(char::is_alphabetic).map_or(0, |(_, text)| text.width());
    first + pieces.map(after_code).sum::<usize>()
}

/// The length of the telnet command that `bytes` begin, if all of it is there. The game sends no IAC as data.
fn command_length(bytes: &[u8]) -> Option<usize> {
    match bytes.get(1)? {
        &SB => bytes.windows(2).position(|pair| pair == [IAC, SE]).map(|at| at + 2),
        WILL..=DONT => bytes.get(2).map(|_| 3),
        _ => Some(2),
    }
}

impl Pty {
    /// `terminal` is its name, as `TERM` has it.
    pub fn new(terminal: Option<&str>, window: Window) -> Pty {
        let mut pty = Pty { editor: terminal.map(|_| Editor::default()), ..Pty::default() };
        pty.for_game.extend([IAC, WILL, TTYPE, IAC, WILL, NAWS, IAC, DO, GMCP]);
        pty.subnegotiate(TTYPE, &[b"\0", terminal.unwrap_or("dumb").as_bytes()].concat());
        pty.subnegotiate(GMCP, format!("Core.Supports.Set [\"{SIGN_OF_LOGIN} 1\"]").as_bytes());
        pty.resize(window);
        pty
    }

    fn subnegotiate(&mut self, option: u8, payload: &[u8]) {
        self.for_game.extend([IAC, SB, option]);
        push_data(&mut self.for_game, payload);
        self.for_game.extend([IAC, SE]);
    }

    pub fn resize(&mut self, window: Window) {
        self.width = window.width.into();
        self.subnegotiate(NAWS, &[window.width.to_be_bytes(), window.height.to_be_bytes()].concat());
    }

    /// Says whether the player is staying. Ctrl-D on an empty line hangs up.
    pub fn hear_terminal(&mut self, bytes: &[u8]) -> bool {
        let Some(editor) = self.editor.as_mut().filter(|_| !self.is_raw) else {
            push_data(&mut self.for_game, bytes);
            return true;
        };
        for &byte in bytes {
            match editor.feed(byte, &mut self.for_terminal) {
                Outcome::Editing => {}
                Outcome::HangUp => return false,
                Outcome::Line(line) => {
                    self.row.clear();
                    push_data(&mut self.for_game, &line);
                    self.for_game.extend(b"\r\n");
                }
            }
        }
        self.draw();
        true
    }

    pub fn hear_game(&mut self, bytes: &[u8]) {
        let unread = [&std::mem::take(&mut self.unread), bytes].concat();
        let mut rest = &unread[..];
        loop {
            let (text, later) = rest.split_at(memchr::memchr(IAC, rest).unwrap_or(rest.len()));
            self.show(text);
            let Some(length) = command_length(later) else { break self.unread = later.to_vec() };
            self.obey(&later[1..length]);
            rest = &later[length..];
        }
        self.draw();
    }

    fn obey(&mut self, command: &[u8]) {
        let Some(editor) = &mut self.editor else { return };
        match command {
            [WILL, ECHO] => {
                self.is_raw = true;
                push_data(&mut self.for_game, &editor.give_up(&mut self.for_terminal));
            }
            [WONT, ECHO] => {
                self.is_raw = false;
                self.row.clear();
            }
            // A line typed before then may hold a password.
            [SB, GMCP, message @ ..] if message.starts_with(SIGN_OF_LOGIN.as_bytes()) => {
                editor.begin_history()
            }
            _ => {}
        }
    }

    fn show(&mut self, text: &[u8]) {
        if let Some(editor) = self.editor.as_mut().filter(|_| !text.is_empty() && !self.is_raw) {
            editor.erase(&mut self.for_terminal);
            self.row.extend(text);
            self.row.drain(..memchr::memrchr(b'\n', &self.row).map_or(0, |at| at + 1));
        }
        self.for_terminal.extend(text);
    }

    fn draw(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.draw(self.width - columns(&self.row) % self.width - 1, &mut self.for_terminal);
        }
    }
}
