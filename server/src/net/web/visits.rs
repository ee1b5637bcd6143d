//! Whom a request is from, and whether strangers could have read it on its way.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::HOST;
use hyper::http::uri::Authority;

use super::Site;
use crate::net::proxy;
use crate::studio::Visit;

/// A page from elsewhere can point its own name at this machine, and so can a proxy that says nothing of itself.
fn names_this_machine(headers: &HeaderMap) -> bool {
    let authority = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    authority.is_some_and(|authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}

impl Site {
    pub(super) fn address(&self, headers: &HeaderMap, peer: IpAddr) -> IpAddr {
        if self.is_proxy(peer) { proxy::forwarded_for(headers, &self.settings.proxy.web) } else { peer }
    }

    /// A request `is_forwarded` if it has a header that proxies add.
    pub(super) fn visit(&self, headers: &HeaderMap, peer: IpAddr, is_forwarded: bool) -> Visit {
        // A tunnel may end on the machine that the proxy is on.
        let address = if is_forwarded { self.address(headers, peer) } else { peer };
        let scheme = headers.get_all("x-forwarded-proto").iter().next_back();
        let is_encrypted = self.is_proxy(peer) && scheme.is_some_and(|scheme| scheme == "https");
        let is_local = !is_forwarded && peer.is_loopback() && names_this_machine(headers);
        let is_known = !is_forwarded || self.is_proxy(peer);
        let is_trusted = is_known && proxy::is_listed(&self.settings.studio.trusted, address);
        Visit { address, is_encrypted, is_private: is_encrypted || is_local || is_trusted }
    }
}
