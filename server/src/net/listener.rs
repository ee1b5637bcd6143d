//! Binding ports and accepting connections.

use std::io::Write;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

use super::wire::{Stream, Wire, WireState};
use super::{Certificates, Phase, Shared, connection, proxy, ssh};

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
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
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
            Ok((stream, peer)) => {
                let socket = SockRef::from(&stream);
                _ = (socket.set_tcp_nodelay(true), socket.set_tcp_keepalive(&KEEPALIVE));
                return (stream, peer.ip().to_canonical());
            }
            Err(error) if !std::mem::replace(&mut failing, true) => {
                tracing::warn!("cannot accept a connection: {error}")
            }
            Err(_) => tokio::time::sleep(BACK_OFF).await,
        }
    }
}

/// What a port speaks.
#[derive(Clone)]
pub enum Transport {
    Telnet,
    Tls(Arc<Certificates>),
    Ssh(Arc<ssh::Config>),
}

/// Runs until the phase changes.
pub async fn accept_players(listener: TcpListener, shared: Shared, transport: Transport) {
    let mut phase = shared.phase.clone();
    while let Some((stream, peer)) = while_serving(&mut phase, accept(&listener)).await {
        // Urgent data must stay in line, or telnet's `send synch` loses its IAC.
        _ = SockRef::from(&stream).set_out_of_band_inline(true);
        let mut phase = phase.clone();
        let welcoming = welcome(stream, peer, shared.clone(), transport.clone());
        tokio::spawn(async move {
            if let Some(Err(error)) = while_serving(&mut phase, welcoming).await {
                tracing::debug!(%peer, "a connection did not open: {error:#}");
            }
        });
    }
}

async fn while_serving<T>(
    phase: &mut tokio::sync::watch::Receiver<Phase>,
    work: impl Future<Output = T>,
) -> Option<T> {
    tokio::select! {
        biased;
        done = work => Some(done),
        _ = phase.wait_for(|phase| *phase != Phase::Serve) => None,
    }
}

async fn welcome(mut stream: TcpStream, peer: IpAddr, shared: Shared, transport: Transport) -> Result<()> {
    let address = match proxy::is_listed(&shared.settings.proxy.telnet, peer) {
        true => proxy::read_header(&mut stream).await?,
        false => peer,
    };
    let (pass, stream) = match (shared.gate.admit(address), transport) {
        (Ok(pass), Transport::Telnet) => (pass, Stream::Left(stream)),
        (Ok(pass), Transport::Tls(tls)) => (pass, Stream::Right(Box::new(tls.accept(stream).await?))),
        (Ok(pass), Transport::Ssh(config)) => return ssh::welcome(stream, pass, shared, config).await,
        (Err(refusal), Transport::Telnet) => {
            return Ok(stream
                .into_std()?
                .write_all(format!("{}\r\n", shared.host.words(refusal)).as_bytes())?);
        }
        // Saying why would take a handshake, which is the cost that the limit is there to spare.
        (Err(refusal), _) => anyhow::bail!(shared.host.words(refusal)),
    };
    connection::open(Wire::new(stream, WireState::telnet()), pass, shared, connection::Claim::Nobody);
    Ok(())
}
