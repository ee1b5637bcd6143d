//! The visitor's own address, as told by a proxy that the host has listed.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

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

pub fn is_listed(ranges: &[Range], address: IpAddr) -> bool {
    ranges.iter().any(|range| range.0.contains(&address))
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

/// Each proxy adds whom it heard from, so all before the last unlisted address is the visitor's own claim.
pub fn forwarded_for(headers: &HeaderMap, proxies: &[Range]) -> IpAddr {
    let hops =
        headers.get_all("x-forwarded-for").iter().flat_map(|value| value.to_str().unwrap_or("").split(','));
    let mut visitor = UNKNOWN;
    for hop in hops.map(str::trim).rev() {
        let address = hop.parse::<IpAddr>().or_else(|_| hop.parse::<SocketAddr>().map(|it| it.ip()));
        visitor = address.unwrap_or(UNKNOWN).to_canonical();
        if !is_listed(proxies, visitor) {
            break;
        }
    }
    visitor
}
