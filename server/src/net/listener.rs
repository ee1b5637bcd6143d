//! Binding ports and accepting connections.

use std::io::Write;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

use super::{Phase, Shared, connection};

const BACKLOG: i32 = 4096;
/// Accepting fails at once while descriptors have run out, so it must not be retried at once.
const BACK_OFF: Duration = Duration::from_millis(100);
/// A link that has died silently is noticed some minutes after this.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(120)).with_interval(Duration::from_secs(20));

pub fn bind(address: &str, purpose: &str) -> Result<std::net::TcpListener> {
    let open = || {
        let address: SocketAddr = address
            .to_socket_addrs()
            .context("write it as ADDRESS:PORT, such as 127.0.0.1:4000")?
            .next()
            .context("it has no address")?;
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        socket.set_reuse_address(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        socket.set_nonblocking(true)?;
        anyhow::Ok(socket.into())
    };
    open().with_context(|| format!("cannot listen for {purpose} on {address}"))
}

pub(super) async fn accept(listener: &TcpListener) -> (TcpStream, IpAddr) {
    let mut failing = false;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer.ip().to_canonical()),
            Err(error) if !std::mem::replace(&mut failing, true) => {
                tracing::warn!("cannot accept a connection: {error}")
            }
            Err(_) => tokio::time::sleep(BACK_OFF).await,
        }
    }
}

/// Runs until the phase changes.
pub async fn accept_telnet(listener: TcpListener, mut shared: Shared) {
    loop {
        let (stream, address) = tokio::select! {
            accepted = accept(&listener) => accepted,
            _ = shared.phase.wait_for(|phase| *phase != Phase::Serve) => return,
        };
        let socket = SockRef::from(&stream);
        // Urgent data must stay in line, or telnet's `send synch` loses its IAC.
        _ = (
            socket.set_tcp_nodelay(true),
            socket.set_out_of_band_inline(true),
            socket.set_tcp_keepalive(&KEEPALIVE),
        );
        match shared.gate.admit(address) {
            Ok(pass) => _ = tokio::spawn(connection::open(stream, pass, shared.clone())),
            Err(refusal) => {
                _ = stream
                    .into_std()
                    .and_then(|mut stream| stream.write_all(format!("{refusal}\r\n").as_bytes()))
            }
        }
    }
}
