//! A WebSocket as a stream of telnet bytes, so that one kind of connection serves every subprotocol.

use std::io::{Error, Result};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use magesoul_protocol::telnet::command::{IAC, SB, SE};
use magesoul_protocol::telnet::option::GMCP;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Interval, MissedTickBehavior};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

const MAX_MESSAGE_BYTES: usize = 64 << 10;
/// Longer output is cut at the next line's end.
const PIECE_BYTES: usize = 32 << 10;
/// This bounds the pongs that wait for a client which pings and never reads.
const MAX_UNSENT_BYTES: usize = 512 << 10;
const OPENING: [u8; 3] = [IAC, SB, GMCP];
const CLOSING: [u8; 2] = [IAC, SE];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subprotocol {
    Telnet,
    Terminal,
    Gmcp,
}

impl Subprotocol {
    pub fn named(name: &str) -> Option<Subprotocol> {
        match name.strip_suffix(".mudstandards.org").unwrap_or(name) {
            "telnet" => Some(Subprotocol::Telnet),
            "terminal" => Some(Subprotocol::Terminal),
            "gmcp" => Some(Subprotocol::Gmcp),
            _ => None,
        }
    }

    fn bytes_of(self, message: Message) -> Bytes {
        match (message, self) {
            (Message::Binary(bytes), Subprotocol::Telnet) => bytes,
            // Doubled, the byte is not taken for a command.
            (Message::Binary(bytes), _) => bytes
                .iter()
                .flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == IAC)))
                .collect(),
            (Message::Text(text), Subprotocol::Gmcp) => [&OPENING, text.as_bytes(), &CLOSING].concat().into(),
            (Message::Text(line), _) => format!("{}\n", line.trim_end_matches(['\r', '\n'])).into(),
            _ => Bytes::new(),
        }
    }

    /// The first message in `out`, and how many bytes it stands for.
    fn first_message(self, out: &[u8]) -> (Message, usize) {
        let is_telnet = self == Subprotocol::Telnet;
        if let Some(rest) = out.strip_prefix(&OPENING).filter(|_| !is_telnet) {
            let length = rest.iter().position(|&byte| byte == IAC).unwrap_or(rest.len());
            return (
                Message::text(String::from_utf8_lossy(&rest[..length]).into_owned()),
                out.len().min(OPENING.len() + length + CLOSING.len()),
            );
        }
        let ends_before = |&at: &usize| {
            (out[at] == IAC && !is_telnet) || (at >= PIECE_BYTES && (is_telnet || out[at - 1] == b'\n'))
        };
        let length = (1..out.len()).find(ends_before).unwrap_or(out.len());
        (Message::binary(out[..length].to_vec()), length)
    }
}

pub(super) struct Frames<S> {
    socket: WebSocketStream<S>,
    subprotocol: Subprotocol,
    unread: Bytes,
    /// The client has sent Close, after which the socket refuses every message.
    is_closing: bool,
    /// A proxy drops a link on which the server says nothing.
    pings: Option<Interval>,
}

fn every(seconds: u32) -> Interval {
    let period = Duration::from_secs(seconds.into());
    let mut interval = tokio::time::interval_at(Instant::now() + period, period);
    interval.set_missed_tick_behavior(MissedTickBehavior::Delay);
    interval
}

impl<S: AsyncRead + AsyncWrite + Unpin> Frames<S> {
    pub async fn over(stream: S, subprotocol: Subprotocol, ping_seconds: u32) -> Frames<S> {
        let limits = WebSocketConfig::default()
            .read_buffer_size(1024)
            .write_buffer_size(4096)
            .max_write_buffer_size(MAX_UNSENT_BYTES)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        Frames {
            socket: WebSocketStream::from_raw_socket(stream, Role::Server, Some(limits)).await,
            subprotocol,
            unread: Bytes::new(),
            is_closing: false,
            pings: (ping_seconds > 0).then(|| every(ping_seconds)),
        }
    }

    /// A socket that is too full for a ping is not idle, and one that has failed shows it when read.
    fn ping_if_due(&mut self, context: &mut Context) {
        while self.pings.as_mut().is_some_and(|pings| pings.poll_tick(context).is_ready()) {
            if let Poll::Ready(Ok(())) = self.socket.poll_ready_unpin(context) {
                _ = self.socket.start_send_unpin(Message::Ping(Bytes::new()));
                _ = self.socket.poll_flush_unpin(context);
            }
        }
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Frames<S> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<Result<()>> {
        self.ping_if_due(context);
        while self.unread.is_empty() {
            match ready!(self.socket.poll_next_unpin(context)).transpose().map_err(Error::other)? {
                None | Some(Message::Close(_)) => {
                    self.is_closing = true;
                    return Poll::Ready(Ok(()));
                }
                Some(message) => self.unread = self.subprotocol.bytes_of(message),
            }
        }
        let length = self.unread.len().min(buffer.remaining());
        buffer.put_slice(&self.unread.split_to(length));
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for Frames<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, out: &[u8]) -> Poll<Result<usize>> {
        // An error here would lose the lines that wait, and the answer to Close, which goes with the next flush.
        if self.is_closing {
            return Poll::Ready(Ok(out.len()));
        }
        ready!(self.socket.poll_ready_unpin(context)).map_err(Error::other)?;
        let (message, length) = self.subprotocol.first_message(out);
        Poll::Ready(self.socket.start_send_unpin(message).map(|()| length).map_err(Error::other))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Result<()>> {
        self.socket.poll_flush_unpin(context).map_err(Error::other)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Result<()>> {
        self.socket.poll_close_unpin(context).map_err(Error::other)
    }
}
