//! SSH. It offers one terminal with the game in it, and nothing else.

mod door;
mod keys;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use door::Door;
use magesoul_protocol::Window;
use magesoul_protocol::pty::Pty;
pub use russh::server::Config;
use russh::server::{Msg, start_stream};
use russh::{Channel, ChannelMsg};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Shared;
use super::connection::{self, Claim};
use super::gate::Pass;
use super::wire::{Stream, Wire, WireState};
use crate::store::Folder;

const PIPE_BYTES: usize = 8 << 10;
/// A client that takes no output for this long is dropped.
const WRITE_PATIENCE: Duration = Duration::from_secs(60);
/// How long a client has to hang up by itself, once the game has ended.
const GRACE: Duration = Duration::from_secs(2);

pub fn config(data: &Folder) -> Result<Arc<Config>> {
    let key = keys::host_key(data)
        .with_context(|| format!("cannot use the SSH host key {}", data.host_key().display()))?;
    let mut config = Config::default();
    config.keys = vec![key];
    config.methods = door::METHODS[..].into();
    // No secret is tried at this stage, so a refusal need not be slow.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 32;
    config.max_channels = 4;
    config.window_size = 64 << 10;
    config.channel_buffer_size = 8;
    config.inactivity_timeout = None;
    Ok(Arc::new(config))
}

fn window(columns: u32, rows: u32) -> Window {
    let [width, height] = [columns, rows].map(|size| u16::try_from(size).unwrap_or(u16::MAX));
    Window::reported(width, height)
}

async fn await_shell(opened: oneshot::Receiver<(Channel<Msg>, Claim)>) -> Result<(Channel<Msg>, Claim, Pty)> {
    let (mut channel, claim) = opened.await?;
    let mut pty = Pty::new(None, Window::default());
    loop {
        match channel.wait().await.context("it asked for no terminal")? {
            ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                pty = Pty::new(Some(&term), window(col_width, row_height));
            }
            ChannelMsg::RequestShell { .. } => return Ok((channel, claim, pty)),
            _ => {}
        }
    }
}

pub(super) async fn welcome(
    stream: TcpStream,
    pass: Pass,
    shared: Shared,
    config: Arc<Config>,
) -> Result<()> {
    let (opening, opened) = oneshot::channel();
    let handshake = async {
        let mut session =
            Box::pin(start_stream(config, stream, Door::new(shared.host.clone(), opening)).await?.1);
        tokio::select! {
            ended = &mut session => bail!("it ended first: {ended:?}"),
            shell = await_shell(opened) => Ok((session, shell?)),
        }
    };
    let seconds =
        Some(shared.settings.limits.login_seconds).filter(|&seconds| seconds > 0).unwrap_or(u32::MAX);
    let (session, (channel, claim, mut pty)) =
        timeout(Duration::from_secs(seconds.into()), handshake).await??;
    let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
    let mut state = WireState::telnet();
    state.receive(&std::mem::take(&mut pty.for_game));
    connection::open(Wire::new(Stream::Right(Box::new(theirs)), state), pass, shared, claim);
    tokio::spawn(async move {
        let playing = async {
            if relay(channel, pty, ours).await.is_ok() {
                tokio::time::sleep(GRACE).await;
            }
        };
        tokio::select! {
            _ = session => {}
            () = playing => {}
        }
    });
    Ok(())
}

/// Passes bytes both ways until the game ends the connection. Neither side is read faster than the other takes.
async fn relay(mut channel: Channel<Msg>, mut pty: Pty, game: DuplexStream) -> Result<()> {
    let (mut from_game, mut to_game) = tokio::io::split(game);
    let mut buffer = vec![0; PIPE_BYTES];
    let mut has_more_input = true;
    loop {
        if !has_more_input && pty.for_game.is_empty() {
            to_game.shutdown().await?;
        }
        tokio::select! {
            read = from_game.read(&mut buffer) => match read? {
                0 => break,
                count => pty.hear_game(&buffer[..count]),
            },
            written = to_game.write(&pty.for_game), if !pty.for_game.is_empty() => {
                // What is typed after the game has closed its end is dropped.
                pty.for_game.drain(..written.unwrap_or(pty.for_game.len()));
            }
            message = channel.wait(), if pty.for_game.is_empty() => match message {
                Some(ChannelMsg::Data { data }) => has_more_input &= pty.hear_terminal(&data),
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => pty.resize(window(col_width, row_height)),
                Some(ChannelMsg::Eof) => has_more_input = false,
                Some(ChannelMsg::Close) | None => return Ok(()),
                Some(_) => {}
            },
        }
        if !pty.for_terminal.is_empty() {
            timeout(WRITE_PATIENCE, channel.data_bytes(std::mem::take(&mut pty.for_terminal))).await??;
        }
    }
    let goodbye = async {
        channel.exit_status(0).await?;
        channel.eof().await?;
        channel.close().await
    };
    Ok(timeout(GRACE, goodbye).await??)
}
