//! The visitor's own address, as told by a proxy that the host has listed.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use hyper::HeaderMap;
use proxy_header::{ParseConfig, ProxyHeader};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use crate::settings::Range;

const MAX_HEADER_BYTES: usize = 2048;
const HEADER_TIME: Duration = Duration::from_secs(5);
/// For a visitor whom the proxy does not name. The proxy's own address might pass for a local one.
const UNKNOWN: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);
/// Anyone can send a proxy's header, so the warning of one comes this often at most.
const WARNING_PERIOD: Duration = Duration::from_secs(600);

pub fn is_listed(ranges: &[Range], address: IpAddr) -> bool {
    ranges.iter().any(|range| range.0.contains(&address))
}

/// For a peer that has named a visitor, and is not in `setting`.
pub fn warn_of_unlisted(peer: IpAddr, setting: &str) {
    static WARNED: Mutex<Option<Instant>> = Mutex::new(None);
    let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
    if warned.is_none_or(|then| then.elapsed() > WARNING_PERIOD) {
        *warned = Some(Instant::now());
        tracing::warn!(
            "{peer} acts as a proxy but is not listed, so all who come through it share its address, limits \
             and bans. If it is your own proxy, add it to the setting `{setting}`"
        );
    }
}

/// PROXY protocol v1 or v2. It reads a byte at a time, to leave all that follows in the socket.
pub async fn read_header(stream: &mut TcpStream) -> Result<IpAddr> {
    let read = async {
        let mut bytes = Vec::new();
        while bytes.len() < MAX_HEADER_BYTES {
            bytes.push(stream.read_u8().await?);
            match ProxyHeader::parse(&bytes, ParseConfig::default()) {
                Err(proxy_header::Error::BufferTooShort) => {}
                parsed => {
                    return Ok(parsed?
                        .0
                        .proxied_address()
                        .map_or(UNKNOWN, |it| it.source.ip().to_canonical()));
                }
            }
        }
        bail!("it is too long")
    };
    tokio::time::timeout(HEADER_TIME, read)
        .await
        .context("it did not come")
        .flatten()
        .context("no good PROXY header")
}

/// An address, with or without a port.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.trim_matches(['[', ']']).parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip()));
    address.ok().map(|address: IpAddr| address.to_canonical())
}

/// Each proxy adds whom it heard from, so all before the last unlisted address is the visitor's own claim,
/// which may be any bytes at all.
pub fn forwarded_for(headers: &HeaderMap, proxies: &[Range]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter();
    let mut visitor = UNKNOWN;
    for hop in lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev() {
        visitor = read_hop(hop).unwrap_or(UNKNOWN);
        if !is_listed(proxies, visitor) {
            break;
        }
    }
    visitor
}
