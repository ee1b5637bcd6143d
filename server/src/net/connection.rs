//! One connection's task: log in, then pass lines to the world one at a time and write what comes back.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::telnet::{Input, Line};
use magesoul_protocol::{Abilities, Frame, Gmcp, MAX_LINE_BYTES, Prompt, Text};
use magesoul_world::SessionId;
use tokio::time::Instant;

use super::gate::Pass;
use super::pace::Pace;
use super::waiting::Woken;
use super::wire::{Wire, WireSlot};
use super::{Outlet, Phase, Shared};
use crate::host::Link;

/// Why a connection's task is ending.
pub(super) enum End {
    Closed,
    Parked,
    Stopped,
    /// It plays on in another task, on the thread that suits it.
    Moved,
}

pub(super) type Flow<T = ()> = Result<T, End>;

/// Who a connection is known to be before it logs in. Names are in lower case.
#[derive(Clone, Default)]
pub(super) enum Claim {
    #[default]
    Nobody,
    /// Someone who was playing before a restart in place.
    Returning(String),
    SshKey {
        name: String,
        key: String,
    },
}

pub(super) struct Connection {
    pub wire: WireSlot,
    pub shared: Shared,
    pub pass: Pass,
    pub session: SessionId,
    /// The character played, in lower case.
    pub name: Option<String>,
    pub outlet: Outlet,
    pub shares_world_thread: bool,
    /// The last prompt, with the player's colour and width.
    pub last: Frame,
    /// What the client had said of itself when its bytes were last read.
    pub abilities: Abilities,
    pub pace: Pace,
    /// Ends when the phase changes. It is kept from wait to wait, which costs less than asking anew.
    pub summons: Option<Pin<Box<dyn Future<Output = ()> + Send + Sync>>>,
    /// When someone who has not logged in is sent away.
    deadline: Option<Instant>,
}

/// A task of its own, so that a player does not carry a handshake's state for the rest of the day.
pub(super) fn open(wire: Wire, pass: Pass, shared: Shared, claim: Claim) {
    tokio::spawn(Connection::new(wire, pass, shared).run(claim));
}

impl Connection {
    pub fn new(wire: Wire, pass: Pass, shared: Shared) -> Connection {
        static SESSIONS: AtomicU64 = AtomicU64::new(0);
        let session = SessionId(SESSIONS.fetch_add(1, Ordering::Relaxed));
        let deadline = Some(shared.settings.limits.login_seconds)
            .filter(|&seconds| seconds > 0)
            .map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
        let mut phase = shared.phase.clone();
        Connection {
            abilities: wire.state.terminal.abilities(),
            wire: WireSlot::holding(Box::new(wire)),
            pace: Pace::of(shared.settings.limits.commands_per_second),
            summons: Some(Box::pin(async move { _ = phase.wait_for(|phase| *phase != Phase::Serve).await })),
            shared,
            pass,
            session,
            name: None,
            outlet: Outlet::default(),
            shares_world_thread: false,
            last: Frame::default(),
            deadline,
        }
    }

    pub async fn run(mut self, claim: Claim) {
        let Err(end) = self.enter(claim).await;
        self.end(end).await;
    }

    /// A task of its own again, which leaves the login's state behind.
    pub fn play_on(mut self) {
        let is_light = self.wire.is_light();
        let runtime = if is_light { &self.shared.world_thread } else { &self.shared.network_thread }.clone();
        let Ok(wire) = self.wire.take().moved_to(&runtime) else {
            let session = self.session;
            return self.shared.host.send(move |host| host.disconnect(session));
        };
        self.wire = WireSlot::holding(Box::new(wire));
        self.shares_world_thread = is_light;
        runtime.spawn(async move {
            let Err(end) = self.play().await;
            Box::pin(self.end(end)).await;
        });
    }

    async fn enter(&mut self, claim: Claim) -> Flow<Infallible> {
        self.name = Some(self.log_in(claim).await?);
        self.deadline = None;
        self.finish_turn().await.and(Err(End::Moved))
    }

    async fn play(&mut self) -> Flow<Infallible> {
        while self.wire.is_light() == self.shares_world_thread {
            let session = self.session;
            let input = self.read_input().await?;
            let sent = self.pace.last_charged().into_std();
            match input {
                Input::Line(line) => {
                    self.shared.host.send(move |host| host.input(session, line.into_text(), sent))
                }
                Input::Key(key) => self.shared.host.send(move |host| host.key(session, &key, sent)),
                _ => continue,
            }
            self.finish_turn().await?;
        }
        Err(End::Moved)
    }

    async fn finish_turn(&mut self) -> Flow {
        while let Some(dialogue) = self.await_answer().await? {
            let asking = Box::pin(self.hold_dialogue(dialogue)).await;
            asking.inspect_err(|_| self.wire.state.forget_input())?;
        }
        Ok(())
    }

    pub fn link(&self) -> Link {
        Link {
            session: self.session,
            address: self.pass.address,
            abilities: self.wire.state.terminal.abilities(),
            frames: self.outlet.clone(),
        }
    }

    /// In the server's language.
    pub fn text(&self, value: impl Into<Value>) -> Text {
        self.shared.host.language().text(value)
    }

    pub fn say(&mut self, text: impl Into<Value>) {
        let text = self.text(text);
        self.wire.send(&Frame { text, manner: self.last.manner, ..Frame::default() });
    }

    pub fn send_message(&mut self, name: &str, body: &serde_json::Value) {
        self.wire.send(&Frame { messages: vec![Gmcp::new(name, body)], ..Frame::default() });
    }

    pub fn close_with<T>(&mut self, farewell: Value) -> Flow<T> {
        let text = self.text(farewell);
        self.wire.send(&Frame { text, manner: self.last.manner, close: true, ..Frame::default() });
        Err(End::Closed)
    }

    pub fn prompt(&mut self, text: impl Into<Value>, prompt: Prompt) {
        self.last.prompt = Some(prompt);
        let text = self.text(text);
        self.wire.send(&Frame { text, ..self.last.clone() });
    }

    /// Shows text and a prompt, and returns the next line, trimmed.
    pub async fn ask(&mut self, text: Value, prompt: Prompt) -> Flow<String> {
        self.prompt(text, prompt);
        self.read_line().await.map(|line| line.into_text().trim().to_owned())
    }

    /// Gives a client that is sure to describe itself a moment to do so.
    pub async fn await_introduction(&mut self) -> Flow {
        let until = Instant::now() + Duration::from_secs(1);
        while self.wire.state.terminal.is_introducing_itself() && Instant::now() < until {
            self.wait(Some(until)).await?;
        }
        Ok(())
    }

    pub async fn read_line(&mut self) -> Flow<Line> {
        loop {
            if let Input::Line(line) = self.read_input().await? {
                return Ok(line);
            }
        }
    }

    /// The next line, or other way to log in.
    pub async fn read_input(&mut self) -> Flow<Input> {
        loop {
            let phase = *self.shared.phase.borrow();
            match phase {
                Phase::Park => return Err(End::Parked),
                Phase::Stop => return Err(End::Stopped),
                Phase::Serve if self.wire.is_spent() => return Err(End::Closed),
                Phase::Serve if self.deadline.is_some_and(|deadline| deadline <= Instant::now()) => {
                    return self.close_with(message!("login.too_slow"));
                }
                Phase::Serve => {}
            }
            let is_its_turn = self.wire.next_input().is_some() && self.pace.next_turn().is_none();
            let Some(input) = is_its_turn.then(|| self.wire.take_input()).flatten() else {
                if let Woken::Frame(mut frame) = self.wait(self.deadline).await? {
                    // Whatever comes meanwhile must not replace the question on screen.
                    if self.last.dialogue.is_some() && frame.prompt.is_some() {
                        frame.prompt = self.last.prompt.clone();
                        frame.dialogue = self.last.dialogue;
                    }
                    self.show(*frame)?;
                }
                continue;
            };
            self.pace.charge(1);
            tokio::task::coop::consume_budget().await;
            match input {
                Input::LineTooLong => {
                    let text = self.text(message!("login.line_too_long", most = MAX_LINE_BYTES));
                    self.wire.send(&Frame { text, ..self.last.clone() });
                }
                Input::StatusWanted => Box::pin(self.send_status()).await?,
                Input::PackageWanted => self.offer_package(),
                input => return Ok(input),
            }
        }
    }

    async fn send_status(&mut self) -> Flow {
        let changing = self.call(|host| host.listing()).await?;
        self.wire.send_status(&[&self.shared.listing[..], &changing].concat());
        Ok(())
    }

    /// Shows frames up to the one that answers the last line.
    async fn await_answer(&mut self) -> Flow<Option<magesoul_protocol::Dialogue>> {
        loop {
            let frame = match self.wait(None).await? {
                Woken::Frame(frame) => frame,
                Woken::Answered => return self.check_backlog().map(|()| None),
                Woken::Otherwise => continue,
            };
            let Frame { ready, unfinished, dialogue, commands, .. } = *frame;
            self.pace.charge(commands.saturating_sub(1));
            self.show(*frame)?;
            if unfinished {
                Box::pin(self.go_on_with_line()).await?;
            } else if ready {
                return Ok(dialogue);
            }
        }
    }

    /// The rest of a long line waits its turn as a new line would, unless the server is about to stop or restart.
    async fn go_on_with_line(&mut self) -> Flow {
        while self.pace.next_turn().is_some() && self.summons.is_some() {
            if let Woken::Frame(frame) = self.wait(None).await? {
                self.show(*frame)?;
            }
        }
        self.pace.charge(1);
        let session = self.session;
        let is_serving = self.summons.is_some();
        self.shared
            .host
            .send(move |host| if is_serving { host.go_on(session) } else { host.cut_line_short(session) });
        Ok(())
    }

    fn check_backlog(&self) -> Flow {
        let limit = self.shared.settings.limits.backlog_kib as usize * 1024;
        if limit > 0 && self.wire.backlog() > limit {
            tracing::info!(name = self.name, "dropped a client that is not reading");
            return Err(End::Closed);
        }
        Ok(())
    }

    fn show(&mut self, frame: Frame) -> Flow {
        self.wire.send(&frame);
        self.check_backlog()?;
        if frame.close {
            return Err(End::Closed);
        }
        if frame.prompt.is_some() || frame.dialogue.is_some() {
            self.last = Frame { text: Text::new(), messages: Vec::new(), screen: None, ..frame };
        }
        Ok(())
    }
}
