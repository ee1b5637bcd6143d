//! The running server as a whole: its tasks, its signals, restarting and stopping.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::Content;
use tokio::net::TcpListener;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::schedule::Archivist;
use crate::host::{self, Command, Handle, Host};
use crate::metrics::Metrics;
use crate::net::{self, Certificates, Gate, Parked, Phase, Shared, web};
use crate::passwords::Hasher;
use crate::restart::{self, Holdings};
use crate::settings::{Limits, Settings};
use crate::store::Folder;
use crate::{control, shell, workshop};

/// How long connections get to finish the line that they are on.
const PARKING_TIME: Duration = Duration::from_secs(8);
/// How long a stop keeps trying a disk that refuses.
const LAST_SAVE_TIME: Duration = Duration::from_secs(20);
const WEB_CONNECTIONS: u32 = 128;

pub struct Signals {
    terminate: Signal,
    interrupt: Signal,
    hang_up: Signal,
    restart: Signal,
}

impl Signals {
    pub fn listen() -> std::io::Result<Signals> {
        // Once handled, a file-size limit gives a write error and not death.
        _ = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
        Ok(Signals {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
            hang_up: signal(SignalKind::hangup())?,
            restart: signal(SignalKind::user_defined2())?,
        })
    }

    async fn next(&mut self) -> Command {
        tokio::select! {
            _ = self.terminate.recv() => Command::Stop,
            _ = self.interrupt.recv() => Command::Stop,
            _ = self.hang_up.recv() => Command::Stop,
            _ = self.restart.recv() => Command::Restart(None),
        }
    }
}

/// The telnet listener's task and every connection's.
struct Crowd {
    phase: watch::Sender<Phase>,
    parked: UnboundedReceiver<(Parked, std::net::TcpStream)>,
}

pub struct Process {
    settings: Arc<Settings>,
    program: PathBuf,
    host: Handle,
    world_thread: host::WorldThread,
    commands: UnboundedReceiver<Command>,
    archivist: Archivist,
    gate: Arc<Gate>,
    hasher: Hasher,
    certificates: Option<Arc<Certificates>>,
    /// The web port's way into the game.
    door: watch::Sender<Option<Shared>>,
    holdings: Holdings,
}

impl Process {
    pub fn start(
        settings: Arc<Settings>,
        content: Arc<Content>,
        hasher: Hasher,
        metrics: Arc<Metrics>,
        holdings: Holdings,
    ) -> Result<Process> {
        let (certificates, door) = (Certificates::read(&settings.tls)?, watch::Sender::new(None));
        let (sender, commands) = unbounded_channel();
        let (host, world_thread) = host::start(&settings, content, metrics.clone(), sender)?;
        let socket = Folder(settings.data.clone()).control_socket();
        match control::listen(&socket) {
            Ok(listener) => _ = tokio::spawn(control::serve(listener, host.clone())),
            Err(error) => tracing::warn!(
                "shell commands cannot reach this server while it runs: {}: {error}",
                socket.display()
            ),
        }
        let archivist =
            Archivist { settings: settings.clone(), host: host.clone(), metrics: metrics.clone() };
        settings.backups.every.map(|every| tokio::spawn(archivist.clone().keep_schedule(every)));
        let mut ready = format!("telnet listening on {}", holdings.telnet.local_addr()?);
        if let Some(listener) = &holdings.tls {
            ready += &format!("\ntls listening on {}", listener.local_addr()?);
        }
        if let Some(listener) = &holdings.web {
            let gate = Arc::new(Gate::new(
                Limits { players: WEB_CONNECTIONS / 2, ..settings.limits },
                Arc::new(Metrics::new()),
            ));
            let site = web::Site {
                host: host.clone(),
                metrics: metrics.clone(),
                settings: settings.clone(),
                door: door.subscribe(),
                gate,
            };
            tokio::spawn(web::serve(TcpListener::from_std(listener.try_clone()?)?, Arc::new(site)));
            ready += &format!("\nweb listening on {}", listener.local_addr()?);
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), data = %settings.data.display(), kept_connections = holdings.connections.len(), "ready");
        // Whoever started the server may have stopped reading.
        _ = shell::print(&ready);
        let gate = Arc::new(Gate::new(settings.limits, metrics));
        Ok(Process {
            program: restart::program()?,
            settings,
            host,
            world_thread,
            commands,
            archivist,
            gate,
            hasher,
            certificates,
            door,
            holdings,
        })
    }

    fn listing(&self) -> Result<Arc<[(&'static str, String)]>> {
        let listing = &self.settings.listing;
        let tls = self.holdings.tls.as_ref().map(std::net::TcpListener::local_addr).transpose()?;
        let facts = [
            ("NAME", listing.name.clone()),
            ("HOSTNAME", listing.hostname.clone()),
            ("WEBSITE", listing.website.clone()),
            ("CONTACT", listing.contact.clone()),
            ("PORT", self.holdings.telnet.local_addr()?.port().to_string()),
            ("SSL", tls.map(|address| address.port().to_string()).unwrap_or_default()),
            ("CODEBASE", format!("Magesoul {}", env!("CARGO_PKG_VERSION"))),
        ];
        let abilities = ["ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP", "MCCP"]
            .map(|name| (name, "1".into()));
        Ok(facts.into_iter().filter(|(_, value)| !value.is_empty()).chain(abilities).collect())
    }

    /// Takes new connections, and picks up any that were parked.
    fn open_doors(&mut self) -> Result<Crowd> {
        let ((phase, phases), (parking, parked)) = (watch::channel(Phase::Serve), unbounded_channel());
        let (host, gate, hasher) = (self.host.clone(), self.gate.clone(), self.hasher.clone());
        let shared = Shared {
            host,
            gate,
            hasher,
            settings: self.settings.clone(),
            listing: self.listing()?,
            phase: phases,
            parked: parking,
            world_thread: self.world_thread.runtime.clone(),
            network_thread: tokio::runtime::Handle::current(),
        };
        for (connection, stream) in self.holdings.connections.drain(..) {
            net::resume(connection, stream, &shared)
                .unwrap_or_else(|error| tracing::warn!("a connection was lost in the restart: {error}"));
        }
        let secure = self.holdings.tls.iter().map(|listener| (listener, self.certificates.clone()));
        for (listener, tls) in secure.chain([(&self.holdings.telnet, None)]) {
            tokio::spawn(net::accept_telnet(
                TcpListener::from_std(listener.try_clone()?)?,
                shared.clone(),
                tls,
            ));
        }
        self.door.send_replace(Some(shared));
        Ok(Crowd { phase, parked })
    }

    /// Waits for every connection's task to end.
    async fn dismiss(&mut self, mut crowd: Crowd, phase: Phase) {
        self.door.send_replace(None);
        crowd.phase.send_replace(phase);
        _ = timeout(PARKING_TIME, async {
            while crowd.parked.recv_many(&mut self.holdings.connections, 1024).await > 0 {}
        })
        .await;
    }

    pub async fn run(mut self, mut signals: Signals, watch: bool) -> Result<()> {
        let (workshop, jobs) = unbounded_channel();
        tokio::spawn(workshop::run(jobs, self.settings.clone(), self.host.clone()));
        if watch {
            workshop::watch(&self.settings, workshop.clone())?;
        }
        let mut crowd = self.open_doors()?;
        loop {
            let command = tokio::select! {
                command = signals.next() => command,
                command = self.commands.recv() => command.context("the world has stopped, after a fault that the log describes")?,
            };
            match command {
                Command::Stop => return self.stop(crowd).await,
                Command::Backup(asker) => _ = tokio::spawn(self.archivist.clone().back_up(Some(asker))),
                Command::Build(job) => _ = workshop.send(job),
                Command::Restart(asker) => {
                    let error = match self.prepare_restart(asker.is_none()).await {
                        Err(error) => error,
                        Ok(()) => {
                            self.dismiss(crowd, Phase::Park).await;
                            let Err(error) = self.restart().await;
                            crowd = self.open_doors()?;
                            error
                        }
                    };
                    tracing::error!("the restart is called off, and the old program carries on: {error:#}");
                    self.host.send(move |host| {
                        host.tell_staff(None, &format!("The restart is called off: {error:#}"))
                    });
                }
            }
        }
    }

    async fn flush(&self) -> Result<()> {
        let saved = timeout(LAST_SAVE_TIME, self.host.request(Host::flush)).await.ok().flatten();
        saved.context("the store did not answer")?.map_err(|why| anyhow!("cannot save: {why}"))
    }

    async fn prepare_restart(&self, by_signal: bool) -> Result<()> {
        if by_signal {
            self.host.send(|host| host.audit("(signal)", "restart"));
        }
        self.flush().await?;
        restart::trial(&self.program, &self.settings).await?;
        self.host
            .call(|host| host.announce("The server is restarting. Stay connected: it takes a moment."))
            .await;
        // The announcement is sent as that job's batch ends, which is before this save is answered.
        self.flush().await
    }

    async fn restart(&self) -> Result<std::convert::Infallible> {
        let (_thaw, thawed) = std::sync::mpsc::channel();
        let frozen = self.host.request(|host, frozen| host.freeze(frozen, thawed)).await;
        frozen.context("the world did not answer")?.map_err(|why| anyhow!("cannot save: {why}"))?;
        tracing::info!(program = %self.program.display(), "restarting in place");
        // `exec` would cut off the log's thread.
        sleep(Duration::from_millis(20)).await;
        restart::exec(&self.program, &self.holdings, &self.settings.data)
    }

    async fn stop(mut self, crowd: Crowd) -> Result<()> {
        tracing::info!("stopping");
        self.dismiss(crowd, Phase::Stop).await;
        let keep_trying = async {
            while self.flush().await.is_err() {
                sleep(Duration::from_millis(500)).await;
            }
        };
        ensure!(timeout(LAST_SAVE_TIME, keep_trying).await.is_ok(), "the last changes could not be saved");
        self.host.send(Host::stop);
        _ = std::fs::remove_file(Folder(self.settings.data.clone()).control_socket());
        self.world_thread.thread.join().map_err(|_| anyhow!("the world's thread failed"))
    }
}
