//! Turning a request into a WebSocket, which then logs in and plays as any connection does.

use std::net::IpAddr;

use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{HOST, HeaderValue, ORIGIN, SEC_WEBSOCKET_PROTOCOL, UPGRADE};
use hyper::{HeaderMap, Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::frames::{Frames, Subprotocol};
use super::{Reply, Site};
use crate::net::connection;
use crate::net::wire::{Stream, Wire, WireState};

pub(super) fn is_wanted(request: &Request<Incoming>) -> bool {
    request.headers().get(UPGRADE).is_some_and(|value| value.as_bytes().eq_ignore_ascii_case(b"websocket"))
}

/// The first that the client offers and we speak, with the client's own spelling of it.
fn choose(headers: &HeaderMap) -> Option<(Subprotocol, HeaderValue)> {
    let lists = headers.get_all(SEC_WEBSOCKET_PROTOCOL).iter().filter_map(|list| list.to_str().ok());
    let mut offered = lists.flat_map(|list| list.split(',')).map(str::trim);
    offered.find_map(|name| Some((Subprotocol::named(name)?, name.parse().ok()?)))
}

impl Site {
    /// Browsers always name the page that asks. Other clients name none.
    fn allows_origin(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN).map(|origin| origin.to_str().unwrap_or("")) else {
            return true;
        };
        let own = origin.split_once("://").zip(headers.get(HOST));
        own.is_some_and(|((_, site), host)| site.as_bytes().eq_ignore_ascii_case(host.as_bytes()))
            || self
                .settings
                .browser
                .origins
                .iter()
                .any(|listed| listed.trim_end_matches('/').eq_ignore_ascii_case(origin))
    }

    pub(super) fn upgrade(
        &self,
        request: Request<Incoming>,
        peer: IpAddr,
    ) -> Result<Reply, (StatusCode, String)> {
        let headers = request.headers();
        let mut reply = create_response_with_body(&request, Full::default)
            .map_err(|_| (StatusCode::BAD_REQUEST, "this is not a WebSocket handshake".into()))?;
        if !self.allows_origin(headers) {
            return Err((
                StatusCode::FORBIDDEN,
                "that page's origin is not this server's, or in the setting browser.origins".into(),
            ));
        }
        let address = self.address(headers, peer);
        let shared = self
            .door
            .borrow()
            .clone()
            .ok_or((StatusCode::SERVICE_UNAVAILABLE, "the server is restarting".into()))?;
        let pass = shared
            .gate
            .admit(address)
            .map_err(|why| (StatusCode::TOO_MANY_REQUESTS, shared.host.words(why)))?;
        let (subprotocol, name) = choose(headers).unzip();
        reply.headers_mut().extend(name.map(|name| (SEC_WEBSOCKET_PROTOCOL, name)));
        let subprotocol = subprotocol.unwrap_or(Subprotocol::Terminal);
        tokio::spawn(async move {
            let Ok(socket) = hyper::upgrade::on(request).await else { return };
            let frames =
                Frames::over(TokioIo::new(socket), subprotocol, shared.settings.browser.ping_seconds).await;
            let state = match subprotocol {
                Subprotocol::Telnet => WireState::telnet(),
                framed => WireState::framed(framed == Subprotocol::Gmcp),
            };
            connection::open(
                Wire::new(Stream::Right(Box::new(frames)), state),
                pass,
                shared,
                connection::Claim::Nobody,
            );
        });
        Ok(reply)
    }
}
