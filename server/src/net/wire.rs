//! One telnet socket: bytes in and out, both bounded.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::time::Duration;

use bytes::{Buf, BytesMut};
use magesoul_protocol::Frame;
use magesoul_protocol::telnet::{Event, TelnetDecoder, Terminal};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncReadExt, AsyncWriteExt, Interest};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::Decoder;

const READ_BYTES: usize = 1024;
/// Reading stops while this many lines wait, so a flood stays in the sender's own buffers.
const LINES_AHEAD: usize = 4;
/// A client with this much unread is given no more turns until it reads.
const PAUSE_BYTES: usize = 32 << 10;
/// How long a closing connection is given for each of its last steps.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub enum Typed {
    Line(String),
    TooLong,
}

/// Everything but the socket. It crosses a restart in place as JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WireState {
    pub terminal: Terminal,
    decoder: TelnetDecoder,
    lines: VecDeque<Typed>,
    #[serde(with = "as_bytes")]
    out: BytesMut,
    /// The client will send nothing more.
    ended: bool,
}

mod as_bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &bytes::BytesMut, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bytes::BytesMut, D::Error> {
        Vec::<u8>::deserialize(deserializer).map(|bytes| bytes[..].into())
    }
}

impl WireState {
    pub fn opening() -> WireState {
        let mut out = BytesMut::new();
        WireState { terminal: Terminal::open(&mut out), out, ..WireState::default() }
    }

    /// Forgets what has been typed, which may be a password.
    pub fn forget_input(&mut self) {
        (self.lines, self.decoder) = Default::default();
    }
}

pub struct Wire {
    pub stream: TcpStream,
    pub state: WireState,
}

impl Wire {
    pub fn send(&mut self, frame: &Frame) {
        self.state.terminal.write(frame, &mut self.state.out);
        // A failure shows again in `pump`.
        _ = self.write_some();
    }

    pub fn backlog(&self) -> usize {
        self.state.out.len()
    }

    pub fn has_line(&self) -> bool {
        !self.state.lines.is_empty() && self.backlog() < PAUSE_BYTES
    }

    pub fn take_line(&mut self) -> Option<Typed> {
        self.has_line().then(|| self.state.lines.pop_front())?
    }

    /// Whether every line that the client will ever send has been taken.
    pub fn is_spent(&self) -> bool {
        self.state.ended && self.state.lines.is_empty()
    }

    /// Waits until the socket can be read or written, and does that. It is safe to cancel.
    pub async fn pump(&mut self) -> std::io::Result<()> {
        let reading =
            !self.state.ended && self.state.lines.len() < LINES_AHEAD && self.backlog() < PAUSE_BYTES;
        let interest = match (reading, self.backlog() > 0) {
            (true, true) => Interest::READABLE | Interest::WRITABLE,
            (true, false) => Interest::READABLE,
            (false, true) => Interest::WRITABLE,
            (false, false) => return std::future::pending().await,
        };
        tokio::task::coop::consume_budget().await;
        if self.stream.ready(interest).await?.is_readable() && reading {
            self.read_some()?;
        }
        self.write_some()
    }

    fn read_some(&mut self) -> std::io::Result<()> {
        let mut buffer = [0; READ_BYTES];
        let count = match self.stream.try_read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
            other => other?,
        };
        let (mut input, state) = (BytesMut::from(&buffer[..count]), &mut self.state);
        state.ended = count == 0;
        while let Some(event) = if state.ended {
            state.decoder.decode_eof(&mut input)?
        } else {
            state.decoder.decode(&mut input)?
        } {
            state.terminal.receive(&event, &mut state.out);
            match event {
                Event::Line(line) => state.lines.push_back(Typed::Line(line)),
                Event::LineTooLong => state.lines.push_back(Typed::TooLong),
                _ => {}
            }
        }
        Ok(())
    }

    fn write_some(&mut self) -> std::io::Result<()> {
        let out = &mut self.state.out;
        while !out.is_empty() {
            match self.stream.try_write(out) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                written => out.advance(written?),
            }
        }
        // An idle player keeps no buffer.
        *out = BytesMut::new();
        Ok(())
    }

    /// Closing with input unread resets the connection, and the client may lose the farewell.
    pub async fn close(mut self) {
        if let Ok(Ok(())) = timeout(GRACE, self.stream.write_all(&self.state.out)).await {
            _ = self.stream.shutdown().await;
            _ = timeout(GRACE / 4, tokio::io::copy(&mut self.stream.take(1 << 20), &mut tokio::io::sink()))
                .await;
        }
    }
}
