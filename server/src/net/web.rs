//! The web port: a page that says how to connect, `/healthz` and `/metrics`.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::Gate;
use crate::host::Handle;
use crate::metrics::Metrics;
use crate::settings::Range;

/// A connection serves one request, in this long at most.
const REQUEST_TIME: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 16 << 10;
/// A world that takes longer than this to answer is stuck.
const WORLD_PATIENCE: Duration = Duration::from_secs(2);
/// A proxy on this machine would make any visitor look local.
const PROXY_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip", "via"];
const PLAIN: &str = "text/plain; charset=utf-8";

pub struct Site {
    pub host: Handle,
    pub metrics: Arc<Metrics>,
    pub metrics_readers: Vec<Range>,
    pub telnet_port: u16,
    /// Its own, so that a crowd on one port does not shut the other.
    pub gate: Arc<Gate>,
}

pub async fn health(host: &Handle) -> Result<(), String> {
    timeout(WORLD_PATIENCE, host.call(|host| host.health()))
        .await
        .ok()
        .flatten()
        .unwrap_or(Err("the world is not answering".into()))
}

pub async fn serve(listener: TcpListener, site: Arc<Site>) {
    loop {
        let (stream, address) = super::listener::accept(&listener).await;
        let (Ok(pass), site) = (site.gate.admit(address), site.clone()) else { continue };
        tokio::spawn(async move {
            let service = hyper::service::service_fn(|request| site.respond(request, pass.address));
            let mut settings = http1::Builder::new();
            _ = timeout(
                REQUEST_TIME,
                settings
                    .keep_alive(false)
                    .half_close(true)
                    .max_buf_size(MAX_HEAD_BYTES)
                    .serve_connection(TokioIo::new(stream), service),
            )
            .await;
        });
    }
}

impl Site {
    async fn respond(
        &self,
        request: Request<Incoming>,
        from: IpAddr,
    ) -> Result<Response<Full<Bytes>>, Infallible> {
        let direct = !PROXY_HEADERS.iter().any(|name| request.headers().contains_key(*name));
        let (status, kind, body) = match request.uri().path() {
            _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
                (StatusCode::METHOD_NOT_ALLOWED, PLAIN, "only GET is served\n".into())
            }
            "/" => (
                StatusCode::OK,
                "text/html; charset=utf-8",
                include_str!("front.html").replace("{port}", &self.telnet_port.to_string()),
            ),
            "/healthz" => match health(&self.host).await {
                Ok(()) => (StatusCode::OK, PLAIN, "ok\n".into()),
                Err(why) => (StatusCode::SERVICE_UNAVAILABLE, PLAIN, why + "\n"),
            },
            "/metrics" if direct && self.metrics_readers.iter().any(|range| range.0.contains(&from)) => {
                // This also brings the save lag up to date.
                _ = health(&self.host).await;
                (
                    StatusCode::OK,
                    "application/openmetrics-text; version=1.0.0; charset=utf-8",
                    self.metrics.text(),
                )
            }
            "/metrics" => (
                StatusCode::FORBIDDEN,
                PLAIN,
                "this address is not in the setting metrics.allow, or the request came through a proxy\n"
                    .into(),
            ),
            _ => (StatusCode::NOT_FOUND, PLAIN, "there is no such page\n".into()),
        };
        let mut response = Response::new(Full::from(body));
        *response.status_mut() = status;
        response.headers_mut().extend([
            (CONTENT_TYPE, HeaderValue::from_static(kind)),
            (CACHE_CONTROL, HeaderValue::from_static("no-store")),
        ]);
        Ok(response)
    }
}
