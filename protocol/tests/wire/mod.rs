use bytes::BytesMut;
use magesoul_protocol::telnet::{Event, TelnetDecoder, Terminal};
use tokio_util::codec::Decoder;

/// The server's end of a connection, with no socket.
pub struct Wire {
    decoder: TelnetDecoder,
    pub terminal: Terminal,
    pub sent: BytesMut,
    pub lines: Vec<String>,
}

impl Wire {
    pub fn new() -> Wire {
        let mut sent = BytesMut::new();
        let terminal = Terminal::open(&mut sent);
        Wire { decoder: TelnetDecoder::default(), terminal, sent, lines: Vec::new() }
    }

    pub fn read(&mut self, bytes: &[u8]) {
        let mut input = BytesMut::from(bytes);
        while let Some(event) = self.decoder.decode(&mut input).expect("decoding never fails") {
            self.terminal.receive(&event, &mut self.sent);
            match event {
                Event::Line(line) => self.lines.push(line),
                Event::LineTooLong => self.lines.push("<too long>".into()),
                _ => {}
            }
        }
    }
}
