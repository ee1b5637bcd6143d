//! Telnet, with no sockets: [`TelnetDecoder`] reads a client's bytes, and [`Terminal`] answers its
//! negotiation and writes frames in the form that it can show.

mod compression;
mod decoder;
mod drawing;
mod identity;
mod keys;
mod line;
mod messages;
mod msdp;
mod options;
mod terminal;
mod writing;

pub use decoder::{Edit, Event, TelnetDecoder};
pub use line::Line;
pub use terminal::{Input, Terminal};

/// Command bytes, from RFC 854 and RFC 885.
pub mod command {
    pub const EOF: u8 = 0xec;
    pub const EOR: u8 = 0xef;
    pub const SE: u8 = 0xf0;
    pub const IP: u8 = 0xf4;
    pub const AYT: u8 = 0xf6;
    pub const EC: u8 = 0xf7;
    pub const EL: u8 = 0xf8;
    pub const GA: u8 = 0xf9;
    pub const SB: u8 = 0xfa;
    pub const WILL: u8 = 0xfb;
    pub const WONT: u8 = 0xfc;
    pub const DO: u8 = 0xfd;
    pub const DONT: u8 = 0xfe;
    pub const IAC: u8 = 0xff;
}

pub mod option {
    pub const ECHO: u8 = 0x01;
    pub const SGA: u8 = 0x03;
    pub const TIMING_MARK: u8 = 0x06;
    pub const TTYPE: u8 = 0x18;
    pub const EOR: u8 = 0x19;
    pub const NAWS: u8 = 0x1f;
    pub const NEW_ENVIRON: u8 = 0x27;
    pub const CHARSET: u8 = 0x2a;
    pub const MSDP: u8 = 0x45;
    pub const MSSP: u8 = 0x46;
    pub const MCCP2: u8 = 0x56;
    pub const MXP: u8 = 0x5b;
    pub const GMCP: u8 = 0xc9;
}
