//! Option negotiation after RFC 1143. It never answers an answer, so it cannot loop.

use bytes::{BufMut, BytesMut};
use serde::{Deserialize, Serialize};

use super::command::{DO, DONT, IAC, WILL, WONT};
use super::option::{CHARSET, EOR, GMCP, MCCP2, MSDP, MSSP, MXP, NAWS, NEW_ENVIRON, TTYPE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Client,
    Server,
}

impl Side {
    /// The verbs that the server sends to turn an option of this side on and off.
    fn verbs(self) -> (u8, u8) {
        match self {
            Side::Client => (DO, DONT),
            Side::Server => (WILL, WONT),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    #[default]
    Off,
    Asked,
    On,
}

/// Everything else is refused. SGA above all: it puts terminal clients in character mode, so only a screen has it.
/// States cross a restart in this order, so add at the end.
const WANTED: [(Side, u8); 10] = [
    (Side::Client, TTYPE),
    (Side::Client, NAWS),
    (Side::Server, EOR),
    (Side::Client, NEW_ENVIRON),
    (Side::Server, CHARSET),
    (Side::Server, GMCP),
    (Side::Server, MSSP),
    (Side::Server, MCCP2),
    (Side::Server, MSDP),
    (Side::Server, MXP),
];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Options {
    /// With room to spare, so that more options do not change its shape.
    states: [State; 16],
    /// The client has spoken of the option, so it is not offered afterwards.
    settled: [bool; 16],
}

impl Options {
    pub fn offer_the_rest(&mut self, out: &mut BytesMut) {
        WANTED.into_iter().for_each(|(side, option)| self.ask(side, option, out));
    }

    pub fn is_on(&self, side: Side, option: u8) -> bool {
        slot(side, option).is_some_and(|slot| self.states[slot] == State::On)
    }

    pub fn ask(&mut self, side: Side, option: u8, out: &mut BytesMut) {
        if let Some(slot) =
            slot(side, option).filter(|&slot| self.states[slot] == State::Off && !self.settled[slot])
        {
            self.states[slot] = State::Asked;
            out.put_slice(&[IAC, side.verbs().0, option]);
        }
    }

    /// Answers the client's `verb`, and says whether it turned the option on.
    pub fn receive(&mut self, verb: u8, option: u8, out: &mut BytesMut) -> bool {
        let side = if matches!(verb, WILL | WONT) { Side::Client } else { Side::Server };
        let wants_on = matches!(verb, WILL | DO);
        let (yes, no) = side.verbs();
        let Some(slot) = slot(side, option) else {
            if wants_on {
                out.put_slice(&[IAC, no, option]);
            }
            return false;
        };
        self.settled[slot] = true;
        let before = std::mem::replace(&mut self.states[slot], if wants_on { State::On } else { State::Off });
        match (before, wants_on) {
            (State::Off, true) => out.put_slice(&[IAC, yes, option]),
            (State::On, false) => out.put_slice(&[IAC, no, option]),
            _ => {}
        }
        wants_on && before != State::On
    }
}

fn slot(side: Side, option: u8) -> Option<usize> {
    WANTED.iter().position(|&wanted| wanted == (side, option))
}
