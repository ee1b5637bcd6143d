//! The web port: the browser client, its WebSocket, the studio, the manual, `/healthz` and `/metrics`.

mod frames;
mod page;
mod upgrade;
mod visits;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue, LOCATION, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
pub use page::escaped;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::time::timeout;

use super::{Gate, Shared, mudlet, proxy};
use crate::host::Handle;
use crate::manual;
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::studio::{self, Studio};

/// A connection serves one request, in this long at most.
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// A builder's upload or test run may take this much longer.
const STUDIO_TIME: Duration = Duration::from_secs(300);
const MAX_HEAD_BYTES: usize = 16 << 10;
/// A world that takes longer than this to answer is stuck.
const WORLD_PATIENCE: Duration = Duration::from_secs(2);
/// An unlisted proxy on this machine would make any visitor look local.
const PROXY_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip", "via"];

pub type Reply = Response<Full<Bytes>>;

pub struct Site {
    pub host: Handle,
    pub metrics: Arc<Metrics>,
    pub settings: Arc<Settings>,
    /// Its own, so that a crowd on one port does not shut the other.
    pub gate: Arc<Gate>,
    /// The way into the game. There is none during a restart.
    pub door: watch::Receiver<Option<Shared>>,
    pub studio: Arc<Studio>,
}

pub async fn health(host: &Handle) -> Result<(), String> {
    let answer = timeout(WORLD_PATIENCE, host.call(|host| host.health())).await;
    answer.ok().flatten().unwrap_or(Err("the world is not answering".into()))
}

pub async fn serve(listener: TcpListener, site: Arc<Site>) {
    loop {
        let (stream, peer) = super::listener::accept(&listener).await;
        let pass = if site.is_proxy(peer) { site.gate.admit_proxy(peer) } else { site.gate.admit(peer) };
        let (Ok(pass), site) = (pass, site.clone()) else { continue };
        tokio::spawn(async move {
            let is_staff = AtomicBool::new(false);
            let service =
                hyper::service::service_fn(|request| site.respond(request, pass.address, &is_staff));
            let mut settings = http1::Builder::new();
            let serving = settings
                .half_close(true)
                .max_buf_size(MAX_HEAD_BYTES)
                .serve_connection(TokioIo::new(stream), service);
            let mut serving = std::pin::pin!(serving.with_upgrades());
            if timeout(REQUEST_TIME, &mut serving).await.is_err() && is_staff.load(Ordering::Relaxed) {
                _ = timeout(STUDIO_TIME, serving).await;
            }
        });
    }
}

pub fn reply(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    *reply.status_mut() = status;
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, "no-store"),
        (CONNECTION, "close"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}

fn plain(status: StatusCode, line: &str) -> Reply {
    reply(status, "text/plain; charset=utf-8", format!("{line}\n"))
}

fn redirect(to: &'static str) -> Reply {
    let mut reply = plain(StatusCode::PERMANENT_REDIRECT, to);
    reply.headers_mut().insert(LOCATION, HeaderValue::from_static(to));
    reply
}

impl Site {
    fn is_proxy(&self, peer: IpAddr) -> bool {
        proxy::is_listed(&self.settings.proxy.web, peer)
    }

    async fn respond(
        &self,
        request: Request<Incoming>,
        peer: IpAddr,
        is_staff: &AtomicBool,
    ) -> Result<Reply, Infallible> {
        let is_forwarded = PROXY_HEADERS.iter().any(|name| request.headers().contains_key(*name));
        if is_forwarded && !self.is_proxy(peer) {
            proxy::warn_of_unlisted(peer, "proxy.web");
        }
        let direct = !self.is_proxy(peer) && !is_forwarded;
        Ok(match request.uri().path() {
            path if path.starts_with(studio::API) => {
                let visit = self.visit(request.headers(), peer, is_forwarded);
                self.studio.respond(request, visit, || is_staff.store(true, Ordering::Relaxed)).await
            }
            _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
                plain(StatusCode::METHOD_NOT_ALLOWED, "only GET is served")
            }
            "/healthz" => match health(&self.host).await {
                Ok(()) => plain(StatusCode::OK, "ok"),
                Err(why) => plain(StatusCode::SERVICE_UNAVAILABLE, why.lines().next().unwrap_or_default()),
            },
            "/metrics" if direct && proxy::is_listed(&self.settings.metrics.allow, peer) => {
                // This also brings the save lag up to date.
                _ = health(&self.host).await;
                reply(
                    StatusCode::OK,
                    "application/openmetrics-text; version=1.0.0; charset=utf-8",
                    self.metrics.text(),
                )
            }
            "/metrics" => plain(
                StatusCode::FORBIDDEN,
                "this address is not in the setting metrics.allow, or the request came through a proxy",
            ),
            "/studio" => redirect("studio/"),
            "/manual" => redirect("manual/"),
            path if let Some(page) = path.strip_prefix(manual::PATH) => {
                manual::respond(page, request.uri().query().unwrap_or_default())
            }
            mudlet::PATH => reply(StatusCode::OK, "application/xml; charset=utf-8", mudlet::package()),
            path if path == "/ws" || upgrade::is_wanted(&request) => {
                self.upgrade(request, peer).unwrap_or_else(|(status, why)| plain(status, &why))
            }
            path => page::file(path, &self.host.language())
                .unwrap_or_else(|| plain(StatusCode::NOT_FOUND, "there is no such page")),
        })
    }
}
