//! Discord's web API, within the limits that its answers give.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HOST, USER_AGENT};
use hyper::{Method, Request, Response, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::time::{Instant, sleep_until, timeout};

use crate::bridge::Refused;
use crate::bridge::outside::{Address, PATIENCE, read_secret};
use crate::settings::Discord;

const AGENT: &str = concat!("DiscordBot (magesoul, ", env!("CARGO_PKG_VERSION"), ")");
const MAX_ANSWER_BYTES: usize = 1 << 20;
/// A bot may make 50 requests a second in all.
const LEAST_GAP: Duration = Duration::from_millis(50);
/// Discord shuts out an address that makes too many bad requests.
const AFTER_FAILURE: Duration = Duration::from_secs(2);
const TRIES: usize = 5;
const LONGEST_WAIT_SECONDS: f64 = 24.0 * 3600.0;

/// No request goes before this moment. One serves all routes, which is stricter than Discord asks.
pub(super) type SharedPause = Cell<Option<Instant>>;

pub(super) struct Api<'a> {
    settings: &'a Discord,
    pause: &'a SharedPause,
}

pub(super) fn seconds(number: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(number?.min(LONGEST_WAIT_SECONDS)).ok()
}

impl<'a> Api<'a> {
    pub fn new(settings: &'a Discord, pause: &'a SharedPause) -> Api<'a> {
        Api { settings, pause }
    }

    pub fn token(&self) -> Result<String> {
        read_secret(&self.settings.token_file)
    }

    fn hold_off(&self, time: Duration) {
        self.pause.set(self.pause.get().max(Some(Instant::now() + time)));
    }

    async fn exchange(&self, method: &Method, path: &str, body: Option<&Value>) -> Result<Response<Value>> {
        let url: Uri = format!("{}{path}", self.settings.api.trim_end_matches('/')).parse()?;
        let request = Request::builder()
            .method(method)
            .uri(url.path())
            .header(HOST, url.authority().context("it has no host")?.as_str())
            .header(AUTHORIZATION, format!("Bot {}", self.token()?))
            .header(USER_AGENT, AGENT)
            .header(CONTENT_TYPE, "application/json")
            .body(Full::new(Bytes::from(body.map(Value::to_string).unwrap_or_default())))?;
        let stream = TokioIo::new(Address::parse(&self.settings.api)?.connect().await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
        tokio::spawn(timeout(PATIENCE, connection));
        let (head, body) = sender.send_request(request).await?.into_parts();
        let bytes = Limited::new(body, MAX_ANSWER_BYTES)
            .collect()
            .await
            .map_err(anyhow::Error::from_boxed)?
            .to_bytes();
        Ok(Response::from_parts(head, serde_json::from_slice(&bytes).unwrap_or_default()))
    }

    pub async fn call(&mut self, method: Method, path: &str, body: Option<&Value>) -> Result<Value> {
        for _ in 0..TRIES {
            while let Some(until) = self.pause.get().filter(|&until| until > Instant::now()) {
                sleep_until(until).await;
            }
            self.hold_off(LEAST_GAP);
            let answer =
                self.exchange(&method, path, body).await.inspect_err(|_| self.hold_off(AFTER_FAILURE))?;
            let header = |name| answer.headers().get(name)?.to_str().ok()?.parse::<f64>().ok();
            if header("x-ratelimit-remaining") == Some(0.0) {
                self.hold_off(seconds(header("x-ratelimit-reset-after")).unwrap_or(AFTER_FAILURE));
            }
            match answer.status() {
                status if status.is_success() => return Ok(answer.into_body()),
                StatusCode::TOO_MANY_REQUESTS => {
                    let asked = answer.body()["retry_after"].as_f64().or(header("retry-after"));
                    self.hold_off(seconds(asked).unwrap_or(AFTER_FAILURE));
                }
                StatusCode::UNAUTHORIZED => bail!(Refused("Discord does not accept the token".into())),
                status => {
                    self.hold_off(AFTER_FAILURE);
                    if !status.is_server_error() {
                        bail!("Discord answers {status} to {path}: {}", answer.body()["message"]);
                    }
                }
            }
        }
        bail!("Discord is still busy after {TRIES} tries")
    }
}
