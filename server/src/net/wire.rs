//! One connection's bytes, in and out, both bounded.

use std::collections::VecDeque;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use magesoul_protocol::Frame;
use magesoul_protocol::telnet::{Input, TelnetDecoder, Terminal};
use rustix::net::SendFlags;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::either::Either;

const READ_BYTES: usize = 1024;
/// Reading stops while this many lines wait, so a flood stays in the sender's own buffers.
const LINES_AHEAD: usize = 4;
/// A client with this much unread is given no more turns until it reads.
const PAUSE_BYTES: usize = 32 << 10;
/// How long a closing connection is given for each of its last steps.
const GRACE: Duration = Duration::from_secs(2);

/// TLS, SSH or a WebSocket. Its state cannot be handed to another program.
pub trait Layer: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Layer for T {}

pub type Stream = Either<TcpStream, Box<dyn Layer>>;

/// Everything but the socket. It crosses a restart in place as JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WireState {
    pub terminal: Terminal,
    decoder: TelnetDecoder,
    inputs: VecDeque<Input>,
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
    pub fn telnet() -> WireState {
        let mut out = BytesMut::new();
        WireState { terminal: Terminal::open(&mut out), out, ..WireState::default() }
    }

    pub fn framed(gmcp: bool) -> WireState {
        WireState { terminal: Terminal::framed(gmcp), ..WireState::default() }
    }

    /// Forgets what has been typed, which may be a password.
    pub fn forget_input(&mut self) {
        (self.inputs, self.decoder) = Default::default();
    }

    /// No bytes mean that the client has stopped sending.
    pub fn receive(&mut self, mut bytes: &[u8]) {
        self.ended = bytes.is_empty();
        loop {
            self.decoder.report_edits(self.terminal.echoes());
            self.decoder.report_keys(self.terminal.wants_keys());
            let event = if self.ended { self.decoder.finish() } else { self.decoder.decode(&mut bytes) };
            let Some(event) = event else { return };
            self.inputs.extend(self.terminal.receive(event, &mut self.out));
        }
    }
}

pub struct Wire {
    pub stream: Stream,
    pub state: WireState,
    /// A layer may still hold some of what was written.
    unflushed: bool,
}

/// Where a connection keeps its wire. It is empty only while the task sleeps, having lent the wire to its outlet.
pub struct WireSlot(Option<Box<Wire>>);

impl WireSlot {
    pub fn holding(wire: Box<Wire>) -> WireSlot {
        WireSlot(Some(wire))
    }

    pub fn is_here(&self) -> bool {
        self.0.is_some()
    }

    pub fn take(&mut self) -> Box<Wire> {
        self.0.take().expect("a task that is awake has its wire")
    }
}

impl std::ops::Deref for WireSlot {
    type Target = Wire;

    fn deref(&self) -> &Wire {
        self.0.as_deref().expect("a task that is awake has its wire")
    }
}

impl std::ops::DerefMut for WireSlot {
    fn deref_mut(&mut self) -> &mut Wire {
        self.0.as_deref_mut().expect("a task that is awake has its wire")
    }
}

impl Wire {
    pub fn new(stream: Stream, state: WireState) -> Wire {
        Wire { stream, state, unflushed: false }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.stream, Either::Left(_))
    }

    /// Whether it costs so little that it may share the world's thread.
    pub fn is_light(&self) -> bool {
        self.is_plain() && !self.state.terminal.is_compressed()
    }

    /// Has another thread's runtime watch the socket. A layer's socket stays where it is.
    pub fn moved_to(self, runtime: &tokio::runtime::Handle) -> std::io::Result<Wire> {
        let Either::Left(stream) = self.stream else { return Ok(self) };
        let _inside = runtime.enter();
        Ok(Wire { stream: Either::Left(TcpStream::from_std(stream.into_std()?)?), ..self })
    }

    pub fn send(&mut self, frame: &Frame) {
        self.render(frame);
        self.try_to_write();
    }

    pub fn render(&mut self, frame: &Frame) {
        self.state.terminal.write(frame, &mut self.state.out);
    }

    /// What cannot go at once, and any failure, shows again in `poll_pump`.
    pub fn try_to_write(&mut self) {
        let Either::Left(socket) = &self.stream else {
            _ = self.poll_send(&mut Context::from_waker(Waker::noop()));
            return;
        };
        // A socket nearly always has room, so it is tried without asking the runtime first.
        let out = &mut self.state.out;
        if !out.is_empty() {
            match rustix::net::send(socket, out, SendFlags::empty()) {
                // An idle player keeps no buffer.
                Ok(written) if written == out.len() => *out = BytesMut::new(),
                Ok(written) => out.advance(written),
                Err(_) => {}
            }
        }
    }

    pub fn send_status(&mut self, facts: &[(&str, String)]) {
        self.state.terminal.write_status(facts, &mut self.state.out);
    }

    pub fn hang_up(&mut self) {
        self.state.terminal.hang_up(&mut self.state.out);
    }

    pub fn backlog(&self) -> usize {
        self.state.out.len()
    }

    pub fn next_input(&self) -> Option<&Input> {
        self.state.inputs.front()
    }

    pub fn take_input(&mut self) -> Option<Input> {
        if self.backlog() >= PAUSE_BYTES {
            return None;
        }
        let input = self.state.inputs.pop_front();
        if self.state.inputs.is_empty() {
            // An idle player keeps room for one line, which is all that most ever have waiting.
            self.state.inputs.shrink_to(1);
        }
        input
    }

    /// Whether every line that the client will ever send has been taken.
    pub fn is_spent(&self) -> bool {
        self.state.ended && self.state.inputs.is_empty()
    }

    /// Ready once some bytes have been read or written.
    pub fn poll_pump(&mut self, context: &mut Context, may_read: bool) -> Poll<std::io::Result<()>> {
        let before = self.backlog();
        _ = self.poll_send(context)?;
        if self.backlog() < before {
            return Poll::Ready(Ok(()));
        }
        if !may_read || self.state.ended || self.state.inputs.len() >= LINES_AHEAD || before >= PAUSE_BYTES {
            return Poll::Pending;
        }
        let mut space = [std::mem::MaybeUninit::uninit(); READ_BYTES];
        let mut buffer = ReadBuf::uninit(&mut space);
        Poll::Ready(match ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer)) {
            // TLS has ended with no close_notify. Whole lines stand, but a part of one may have been cut short.
            Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                self.state.ended = true;
                Ok(())
            }
            outcome => outcome.map(|()| self.state.receive(buffer.filled())),
        })
    }

    fn poll_send(&mut self, context: &mut Context) -> Poll<std::io::Result<()>> {
        let out = &mut self.state.out;
        while !out.is_empty() {
            match ready!(Pin::new(&mut self.stream).poll_write(context, out))? {
                0 => return Poll::Ready(Err(std::io::ErrorKind::WriteZero.into())),
                written => out.advance(written),
            }
            self.unflushed = true;
        }
        if self.unflushed {
            // An idle player keeps no buffer.
            *out = BytesMut::new();
            ready!(Pin::new(&mut self.stream).poll_flush(context))?;
            self.unflushed = false;
        }
        Poll::Ready(Ok(()))
    }

    /// Closing with input unread resets the connection, and the client may lose the farewell.
    pub async fn close(mut self) {
        let finish = async {
            std::future::poll_fn(|context| self.poll_send(context)).await?;
            self.stream.shutdown().await
        };
        if let Ok(Ok(())) = timeout(GRACE, finish).await {
            _ = timeout(GRACE / 4, tokio::io::copy(&mut self.stream.take(1 << 20), &mut tokio::io::sink()))
                .await;
        }
    }
}
