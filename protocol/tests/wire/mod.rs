//! A connection for the tests to send bytes through.

use bytes::BytesMut;
use magesoul_protocol::telnet::{Input, TelnetDecoder, Terminal};

/// The server's end of a connection, with no socket.
pub struct Wire {
    decoder: TelnetDecoder,
    pub terminal: Terminal,
    pub sent: BytesMut,
    pub lines: Vec<String>,
    pub requests: Vec<Input>,
}

impl Wire {
    pub fn new() -> Wire {
        let mut sent = BytesMut::new();
        let terminal = Terminal::open(&mut sent);
        Wire { decoder: TelnetDecoder::default(), terminal, sent, lines: Vec::new(), requests: Vec::new() }
    }

    pub fn read(&mut self, mut input: &[u8]) {
        self.decoder.report_keys(self.terminal.wants_keys());
        self.decoder.report_edits(self.terminal.echoes());
        while let Some(event) = self.decoder.decode(&mut input) {
            match self.terminal.receive(event, &mut self.sent) {
                Some(Input::Line(line)) => self.lines.push(line.into_text()),
                Some(Input::LineTooLong) => self.lines.push("<too long>".into()),
                other => self.requests.extend(other),
            }
            self.decoder.report_edits(self.terminal.echoes());
        }
    }
}
