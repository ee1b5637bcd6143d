//! Discord's gateway: the WebSocket on which messages arrive.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use hyper::Method;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use super::api::{Api, seconds};
use crate::bridge::outside::{Address, PATIENCE};
use crate::bridge::{Inbox, Refused};
use crate::net::Layer;

const DISPATCH: u64 = 0;
const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
const RECONNECT: u64 = 7;
const INVALID_SESSION: u64 = 9;
const HEARTBEAT_ACK: u64 = 11;
/// Messages in servers, and their text.
const INTENTS: u32 = 1 << 9 | 1 << 15;
const BETWEEN_IDENTIFIES: Duration = Duration::from_secs(5);

type Socket = WebSocketStream<Box<dyn Layer>>;

/// What it takes to go on after a lost connection, missing nothing.
struct Session {
    id: String,
    url: String,
}

pub(super) struct Gateway<'a> {
    api: Api<'a>,
    inbox: Inbox,
    session: Option<Session>,
    sequence: Option<u64>,
    next_identify: Instant,
}

async fn send(socket: &mut Socket, code: u64, data: Value) -> Result<()> {
    Ok(timeout(PATIENCE, socket.send(Message::text(json!({ "op": code, "d": data }).to_string()))).await??)
}

/// Its text, with a name for each mention of a user.
fn text_of(message: &Value) -> String {
    let mut text = message["content"].as_str().unwrap_or_default().to_owned();
    for user in message["mentions"].as_array().into_iter().flatten() {
        if let Some((id, name)) = user["id"].as_str().zip(user["username"].as_str()) {
            text = text.replace(&format!("<@{id}>"), &format!("@{name}"));
        }
    }
    text
}

impl<'a> Gateway<'a> {
    pub fn new(api: Api<'a>, inbox: Inbox) -> Gateway<'a> {
        Gateway { api, inbox, session: None, sequence: None, next_identify: Instant::now() }
    }

    /// Waits until a new session is allowed, and returns where to begin it.
    async fn await_new_session(&mut self) -> Result<String> {
        sleep_until(self.next_identify).await;
        let answer = self.api.call(Method::GET, "/gateway/bot", None).await?;
        let limit = &answer["session_start_limit"];
        if limit["remaining"] == 0 {
            sleep(seconds(limit["reset_after"].as_f64().map(|millis| millis / 1000.0)).unwrap_or(PATIENCE))
                .await;
        }
        Ok(answer["url"].as_str().context("Discord named no gateway")?.to_owned())
    }

    async fn next_event(&mut self, socket: &mut Socket) -> Result<Value> {
        loop {
            match socket.next().await.context("the gateway closed the connection")?? {
                Message::Text(text) => return Ok(text.parse()?),
                Message::Close(Some(frame)) => match u16::from(frame.code) {
                    4004 => bail!(Refused("Discord does not accept the token".into())),
                    4014 => bail!(Refused("the bot needs the Message Content intent".into())),
                    code @ 4010..=4013 => bail!(Refused(format!("the gateway closed with {code}"))),
                    code => {
                        self.session.take_if(|_| [4003, 4007, 4009].contains(&code));
                        bail!("the gateway closed with {code}");
                    }
                },
                _ => {}
            }
        }
    }

    /// Returns the socket, and the time between heartbeats.
    async fn open(&mut self) -> Result<(Socket, Duration)> {
        let url = match &self.session {
            Some(session) => session.url.clone(),
            None => self.await_new_session().await?,
        };
        let address = Address::parse(&url)?;
        address.check_is_private()?;
        let url = format!("{}/?v=10&encoding=json", url.trim_end_matches('/'));
        // If the session's own address is gone, the next try begins a new one.
        let stream = address.connect().await.inspect_err(|_| self.session = None)?;
        let (mut socket, _) = timeout(PATIENCE, tokio_tungstenite::client_async(url, stream)).await??;
        let hello = timeout(PATIENCE, self.next_event(&mut socket)).await??;
        let interval = hello["d"]["heartbeat_interval"].as_u64().context("the gateway did not say hello")?;
        let token = self.api.token()?;
        if let Some(session) = &self.session {
            send(
                &mut socket,
                RESUME,
                json!({ "token": token, "session_id": session.id, "seq": self.sequence }),
            )
            .await?;
        } else {
            self.sequence = None;
            self.next_identify = Instant::now() + BETWEEN_IDENTIFIES;
            let properties =
                json!({ "os": std::env::consts::OS, "browser": "magesoul", "device": "magesoul" });
            send(
                &mut socket,
                IDENTIFY,
                json!({ "token": token, "intents": INTENTS, "properties": properties }),
            )
            .await?;
        }
        Ok((socket, Duration::from_millis(interval.clamp(500, 600_000))))
    }

    fn dispatch(&mut self, event: &Value) {
        let data = &event["d"];
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        self.sequence = event["s"].as_u64().or(self.sequence);
        match event["t"].as_str() {
            Some("READY") => {
                self.session =
                    Some(Session { id: text(&data["session_id"]), url: text(&data["resume_gateway_url"]) });
                tracing::info!("the Discord bridge has joined");
            }
            // The bridge's own posts come back too. Other bots could answer them for ever.
            Some("MESSAGE_CREATE") if data["author"]["bot"] != true => {
                self.inbox.hear(
                    &text(&data["channel_id"]),
                    &text(&data["author"]["username"]),
                    &text_of(data),
                );
            }
            _ => {}
        }
    }

    pub async fn listen(&mut self) -> Result<Infallible> {
        let (mut socket, interval) = self.open().await?;
        let mut next_beat = Instant::now() + interval.mul_f64(rand::random());
        let mut is_answered = true;
        loop {
            let Ok(event) = tokio::time::timeout_at(next_beat, self.next_event(&mut socket)).await else {
                ensure!(std::mem::take(&mut is_answered), "the gateway did not answer a heartbeat");
                next_beat = Instant::now() + interval;
                send(&mut socket, HEARTBEAT, json!(self.sequence)).await?;
                continue;
            };
            let event = event?;
            match event["op"].as_u64() {
                Some(DISPATCH) => self.dispatch(&event),
                Some(HEARTBEAT) => send(&mut socket, HEARTBEAT, json!(self.sequence)).await?,
                Some(HEARTBEAT_ACK) => is_answered = true,
                Some(RECONNECT) => bail!("the gateway asked for a new connection"),
                Some(INVALID_SESSION) => {
                    self.session.take_if(|_| event["d"] != true);
                    bail!("the gateway ended the session");
                }
                _ => {}
            }
        }
    }
}
