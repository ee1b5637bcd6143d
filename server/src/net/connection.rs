//! One connection's task: log in, then pass lines to the world one at a time and write what comes back.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use magesoul_protocol::{Frame, MAX_LINE_BYTES, Prompt, Text};
use magesoul_world::SessionId;
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep_until};

use super::gate::Pass;
use super::wire::{Typed, Wire, WireState};
use super::{Phase, Shared};
use crate::host::Link;

/// Commands that may come at once before the rate applies, so that a pasted script runs straight through.
const BURST: u32 = 250;

/// Why a connection's task is ending.
pub(super) enum End {
    Closed,
    Parked,
}

pub(super) type Flow<T = ()> = Result<T, End>;

/// A connection between two programs, in a restart in place.
#[derive(Serialize, Deserialize)]
pub struct Parked {
    /// Only someone who had finished logging in has one.
    name: Option<String>,
    address: IpAddr,
    wire: WireState,
}

pub(super) struct Connection {
    wire: Wire,
    pub shared: Shared,
    pub pass: Pass,
    pub session: SessionId,
    /// The character played, in lower case.
    pub name: Option<String>,
    frames: UnboundedReceiver<Frame>,
    sender: UnboundedSender<Frame>,
    /// The last prompt, with the player's colour and width.
    manner: Frame,
    /// When the commands so far would have ended, at the allowed rate.
    paid_until: Instant,
    /// When someone who has not logged in is sent away.
    deadline: Option<Instant>,
}

pub(super) async fn open(stream: TcpStream, pass: Pass, shared: Shared) {
    Connection::new(Wire { stream, state: WireState::opening() }, pass, shared).run(None).await;
}

pub fn resume(parked: Parked, stream: std::net::TcpStream, shared: &Shared) -> std::io::Result<()> {
    let mut connection = Connection::new(
        Wire { stream: TcpStream::from_std(stream)?, state: parked.wire },
        shared.gate.readmit(parked.address),
        shared.clone(),
    );
    if parked.name.is_none() {
        connection.say("The server has restarted, so please begin again.");
    }
    tokio::spawn(connection.run(parked.name));
    Ok(())
}

impl Connection {
    fn new(wire: Wire, pass: Pass, shared: Shared) -> Connection {
        static SESSIONS: AtomicU64 = AtomicU64::new(0);
        let (session, (sender, frames)) =
            (SessionId(SESSIONS.fetch_add(1, Ordering::Relaxed)), unbounded_channel());
        let deadline = Some(shared.limits.login_seconds)
            .filter(|&seconds| seconds > 0)
            .map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
        Connection {
            wire,
            shared,
            pass,
            session,
            name: None,
            frames,
            sender,
            manner: Frame::default(),
            paid_until: Instant::now(),
            deadline,
        }
    }

    async fn run(mut self, returning: Option<String>) {
        let Err(end) = self.serve(returning).await;
        match end {
            End::Parked => self.park(),
            End::Closed => {
                let session = self.session;
                self.frames.close();
                self.shared.host.send(move |host| host.disconnect(session));
                self.wire.send(&Frame { close: true, ..Frame::default() });
                self.wire.close().await;
            }
        }
    }

    fn park(mut self) {
        while let Ok(frame) = self.frames.try_recv() {
            self.name.take_if(|_| frame.close);
            self.wire.send(&frame);
        }
        if self.name.is_none() {
            self.wire.state.forget_input();
        }
        let parked = Parked { name: self.name, address: self.pass.address, wire: self.wire.state };
        if let Ok(stream) = self.wire.stream.into_std() {
            _ = self.shared.parked.send((parked, stream));
        }
    }

    async fn serve(&mut self, returning: Option<String>) -> Flow<std::convert::Infallible> {
        // Boxed, so that a player does not carry the login's state for the rest of the day.
        self.name = Some(Box::pin(self.log_in(returning)).await?);
        self.deadline = None;
        loop {
            while let Some(dialogue) = self.await_answer().await? {
                let asking = Box::pin(self.hold_dialogue(dialogue)).await;
                asking.inspect_err(|_| self.wire.state.forget_input())?;
            }
            let (session, line, sent) = (self.session, self.read_line().await?, std::time::Instant::now());
            self.shared.host.send(move |host| host.input(session, &line, sent));
        }
    }

    pub fn link(&self) -> Link {
        Link {
            session: self.session,
            address: self.pass.address,
            window: self.wire.state.terminal.window(),
            frames: self.sender.clone(),
        }
    }

    pub fn say(&mut self, text: impl Into<Text>) {
        self.wire.send(&Frame { text: text.into(), prompt: None, ..self.manner.clone() });
    }

    pub fn close_with<T>(&mut self, farewell: &str) -> Flow<T> {
        self.say(farewell);
        Err(End::Closed)
    }

    /// Shows text and a prompt, and returns the next line, trimmed.
    pub async fn ask(&mut self, text: impl Into<Text>, prompt: Prompt) -> Flow<String> {
        self.manner.prompt = Some(prompt);
        self.wire.send(&Frame { text: text.into(), ..self.manner.clone() });
        self.read_line().await.map(|line| line.trim().to_owned())
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1).checked_div(self.shared.limits.commands_per_second).unwrap_or_default()
    }

    fn charge(&mut self, commands: u32) {
        self.paid_until = self.paid_until.max(Instant::now()) + self.interval() * commands;
    }

    async fn read_line(&mut self) -> Flow<String> {
        loop {
            let turn =
                self.paid_until.checked_sub(self.interval() * BURST).filter(|&turn| turn > Instant::now());
            let phase = *self.shared.phase.borrow_and_update();
            match phase {
                Phase::Park => return Err(End::Parked),
                Phase::Stop => return self.close_with("The server is stopping. Please come back later."),
                Phase::Serve if self.wire.is_spent() => return Err(End::Closed),
                Phase::Serve if self.deadline.is_some_and(|deadline| deadline <= Instant::now()) => {
                    return self.close_with("That took too long. Goodbye.");
                }
                Phase::Serve => {}
            }
            let Some(typed) = turn.is_none().then(|| self.wire.take_line()).flatten() else {
                // Whatever comes meanwhile must not replace the question on screen.
                let frame = self.wait([turn, self.deadline].into_iter().flatten().min()).await?;
                frame
                    .map(|frame| {
                        self.show(if self.manner.dialogue.is_some() {
                            Frame {
                                prompt: self.manner.prompt.clone(),
                                dialogue: self.manner.dialogue,
                                ..frame
                            }
                        } else {
                            frame
                        })
                    })
                    .transpose()?;
                continue;
            };
            self.charge(1);
            tokio::task::coop::consume_budget().await;
            match typed {
                Typed::Line(line) => return Ok(line),
                Typed::TooLong => {
                    let text =
                        format!("That line was longer than {MAX_LINE_BYTES} bytes, so it was ignored.")
                            .into();
                    self.wire.send(&Frame { text, ..self.manner.clone() });
                }
            }
        }
    }

    /// Shows frames up to the one that answers the last line.
    async fn await_answer(&mut self) -> Flow<Option<magesoul_protocol::Dialogue>> {
        loop {
            if let Some(frame) = self.wait(None).await? {
                let (ready, dialogue) = (frame.ready, frame.dialogue);
                self.charge(frame.commands.saturating_sub(1));
                self.show(frame)?;
                if ready {
                    return Ok(dialogue);
                }
            }
        }
    }

    fn show(&mut self, frame: Frame) -> Flow {
        self.wire.send(&frame);
        let limit = self.shared.limits.backlog_kib as usize * 1024;
        if limit > 0 && self.wire.backlog() > limit {
            tracing::info!(name = self.name, "dropped a client that is not reading");
            return Err(End::Closed);
        }
        self.manner = Frame { text: Text::new(), ..frame };
        if self.manner.close { Err(End::Closed) } else { Ok(()) }
    }

    /// Waits for one thing to happen, and returns it if it is a frame.
    async fn wait(&mut self, until: Option<Instant>) -> Flow<Option<Frame>> {
        let window = self.wire.state.terminal.window();
        let timer = async {
            if let Some(until) = until { sleep_until(until).await } else { std::future::pending().await }
        };
        tokio::select! {
            biased;
            frame = self.frames.recv() => return Ok(frame),
            pumped = self.wire.pump() => pumped.map_err(|_| End::Closed)?,
            changed = self.shared.phase.changed() => changed.map_err(|_| End::Closed)?,
            () = timer => {}
        }
        let (session, resized) = (self.session, self.wire.state.terminal.window());
        if resized != window {
            self.charge(1);
            self.shared.host.send(move |host| host.resize(session, resized));
        }
        Ok(None)
    }
}
