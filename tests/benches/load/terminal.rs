//! One telnet client: it negotiates as a colour terminal, and cuts what it is sent at each prompt mark.

use std::io::{ErrorKind, Read, Write};

use flate2::write::ZlibDecoder;
use magesoul_protocol::telnet::command::{DO, DONT, EOR, GA, IAC, SB, SE, WILL, WONT};
use magesoul_protocol::telnet::option;
use mio::net::TcpStream;

pub const PROMPT_MARK: [u8; 2] = [IAC, EOR];

pub struct Terminal {
    pub stream: TcpStream,
    wants_compression: bool,
    inflater: Option<Box<ZlibDecoder<Vec<u8>>>>,
    /// The start of a telnet command, whose end has not come.
    unread: Vec<u8>,
    text: Vec<u8>,
}

impl Terminal {
    pub fn new(stream: TcpStream, wants_compression: bool) -> Terminal {
        Terminal { stream, wants_compression, inflater: None, unread: Vec::new(), text: Vec::new() }
    }

    pub fn is_compressed(&self) -> bool {
        self.inflater.is_some()
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.stream.write_all(bytes).expect("the server takes input");
    }

    /// Gives `show` each text with its prompt, and the last words before a close.
    pub fn read(&mut self, buffer: &mut [u8], show: &mut impl FnMut(&[u8])) {
        loop {
            match self.stream.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Ok(0) | Err(_) => return show(&std::mem::take(&mut self.text)),
                Ok(count) => {
                    self.receive(&buffer[..count], show);
                    if count < buffer.len() && self.text.is_empty() {
                        return;
                    }
                }
            }
        }
    }

    fn receive(&mut self, bytes: &[u8], show: &mut impl FnMut(&[u8])) {
        let mut unread = std::mem::take(&mut self.unread);
        match &mut self.inflater {
            Some(inflater) => {
                inflater.write_all(bytes).and_then(|()| inflater.flush()).expect("it is one zlib stream");
                unread.append(inflater.get_mut());
            }
            None => unread.extend_from_slice(bytes),
        }
        let mut rest = &unread[..];
        loop {
            let (text, command) = rest.split_at(memchr::memchr(IAC, rest).unwrap_or(rest.len()));
            self.text.extend_from_slice(text);
            rest = match command {
                [IAC, EOR | GA, after @ ..] => {
                    show(&self.text);
                    self.text.clear();
                    after
                }
                [IAC, verb @ (DO | DONT | WILL | WONT), option, after @ ..] => {
                    self.negotiate(*verb, *option);
                    after
                }
                [IAC, SB, option::MCCP2, IAC, SE, after @ ..] => {
                    self.inflater = Some(Box::new(ZlibDecoder::new(Vec::new())));
                    return self.receive(after, show);
                }
                [IAC, SB, option::TTYPE, _, IAC, SE, after @ ..] => {
                    self.send(&[&[IAC, SB, option::TTYPE, 0], &b"xterm-256color"[..], &[IAC, SE]].concat());
                    after
                }
                unfinished => {
                    unread.drain(..unread.len() - unfinished.len());
                    self.unread = unread;
                    return;
                }
            };
        }
    }

    fn negotiate(&mut self, verb: u8, option: u8) {
        match (verb, option) {
            (DO, option::NAWS) => self.send(&[IAC, WILL, option, IAC, SB, option, 0, 80, 0, 24, IAC, SE]),
            (DO, option::TTYPE) => self.send(&[IAC, WILL, option]),
            (WILL, option::EOR) => self.send(&[IAC, DO, option]),
            (WILL, option::MCCP2) if self.wants_compression => self.send(&[IAC, DO, option]),
            (DO, _) => self.send(&[IAC, WONT, option]),
            (WILL, _) => self.send(&[IAC, DONT, option]),
            _ => {}
        }
    }
}
