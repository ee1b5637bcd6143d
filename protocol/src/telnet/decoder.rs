//! A byte-wise reader of the telnet stream. Its results do not depend on where reads split.

use serde::{Deserialize, Serialize};

use super::command::{DO, DONT, EC, EL, EOF, IAC, IP, SB, SE, WILL, WONT};
use super::keys::KeyReader;
use super::line::{Line, LineEditor};

/// A longer subnegotiation is read to its end and dropped.
const MAX_PAYLOAD_BYTES: usize = 8192;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Line(Line),
    /// A line passed [`crate::MAX_LINE_BYTES`] and was dropped whole.
    LineTooLong,
    /// Only after [`TelnetDecoder::report_edits`].
    Edit(Edit),
    /// In place of lines, after [`TelnetDecoder::report_keys`].
    Key(String),
    Command(u8),
    Negotiation {
        verb: u8,
        option: u8,
    },
    Subnegotiation {
        option: u8,
        payload: Vec<u8>,
    },
}

/// A change to the line being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Added(u8),
    /// This many bytes.
    Erased(usize),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum State {
    #[default]
    Data,
    Command,
    Option(u8),
    PayloadOption,
    Payload(u8),
    PayloadCommand(u8),
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TelnetDecoder {
    state: State,
    line: LineEditor,
    payload: Vec<u8>,
    reports_edits: bool,
    keys: Option<KeyReader>,
}

impl TelnetDecoder {
    /// Takes bytes from the front of `input`, up to the end of the next event.
    pub fn decode(&mut self, input: &mut &[u8]) -> Option<Event> {
        while let Some(&byte) = input.split_off_first() {
            let length = self.line.typed().len();
            if let Some(event) = self.feed(byte, input.first().copied()).or_else(|| self.edit_since(length)) {
                return Some(event);
            }
        }
        None
    }

    /// The line that a client had begun when it stopped sending.
    pub fn finish(&mut self) -> Option<Event> {
        self.line.finish_unended()
    }

    pub fn report_edits(&mut self, wanted: bool) {
        self.reports_edits = wanted;
    }

    pub fn report_keys(&mut self, wanted: bool) {
        if wanted != self.keys.is_some() {
            self.keys = wanted.then(KeyReader::default);
            self.line.erase_line();
        }
    }

    fn edit_since(&self, length: usize) -> Option<Event> {
        let typed = Some(self.line.typed()).filter(|typed| self.reports_edits && typed.len() != length)?;
        Some(Event::Edit(
            typed.get(length).map_or_else(|| Edit::Erased(length - typed.len()), |&byte| Edit::Added(byte)),
        ))
    }

    fn feed(&mut self, byte: u8, next: Option<u8>) -> Option<Event> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Data, IAC) => self.state = State::Command,
            (State::Data, _) if let Some(keys) = &mut self.keys => {
                return keys.feed(byte, next).map(Event::Key);
            }
            (State::Data, _) => return self.line.feed(byte),
            (State::Command, _) => return self.command(byte),
            (State::Option(verb), option) => return Some(Event::Negotiation { verb, option }),
            (State::PayloadOption, option) => self.state = State::Payload(option),
            (State::Payload(option), IAC) => self.state = State::PayloadCommand(option),
            (State::Payload(option), _) | (State::PayloadCommand(option), IAC) => self.keep(option, &[byte]),
            (State::PayloadCommand(option), SE) => {
                let payload = std::mem::take(&mut self.payload);
                return (payload.len() <= MAX_PAYLOAD_BYTES)
                    .then_some(Event::Subnegotiation { option, payload });
            }
            // BusyBox does not double a width of 255.
            (State::PayloadCommand(option), ..EOF) => self.keep(option, &[IAC, byte]),
            (State::PayloadCommand(_), _) => {
                self.payload = Vec::new();
                return self.command(byte);
            }
        }
        None
    }

    fn keep(&mut self, option: u8, bytes: &[u8]) {
        if self.payload.len() <= MAX_PAYLOAD_BYTES {
            self.payload.extend_from_slice(bytes);
        }
        self.state = State::Payload(option);
    }

    fn command(&mut self, byte: u8) -> Option<Event> {
        match byte {
            IAC => return self.line.feed(IAC),
            WILL | WONT | DO | DONT => self.state = State::Option(byte),
            SB => self.state = State::PayloadOption,
            EC => self.line.erase_character(),
            EL | IP => self.line.erase_line(),
            EOF.. => return Some(Event::Command(byte)),
            _ => {}
        }
        None
    }
}
