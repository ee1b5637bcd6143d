//! The running server as a whole: its tasks, its signals, restarting and stopping.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use magesoul_content::Content;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::schedule::Archivist;
use super::signals::Signals;
use crate::host::{self, Asker, Command, Handle, Host};
use crate::metrics::Metrics;
use crate::net::{self, Certificates, Gate, Parked, Phase, Shared, Transport, ssh, web};
use crate::passwords::Hasher;
use crate::restart::{self, Holdings};
use crate::settings::{Limits, Settings};
use crate::store::Folder;
use crate::studio::Studio;
use crate::{bridge, control, shell, workshop};

/// How long connections get to finish the line that they are on.
const PARKING_TIME: Duration = Duration::from_secs(8);
/// How long a stop keeps trying a disk that refuses.
const LAST_SAVE_TIME: Duration = Duration::from_secs(20);
const WEB_CONNECTIONS: u32 = 128;
const STOPPING: &str = "the server is stopping";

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
    ssh: Option<Arc<ssh::Config>>,
    /// The web port's way into the game.
    door: watch::Sender<Option<Shared>>,
    holdings: Holdings,
    /// The new program's trial, if one is under way. It runs apart, so that a stop need not wait for it.
    trial: JoinSet<Result<()>>,
    /// Who asked for the restart that is under way.
    asker: Option<Asker>,
}

async fn flush(host: &Handle) -> Result<()> {
    let saved = timeout(LAST_SAVE_TIME, host.request(Host::flush)).await.ok().flatten();
    saved.context("the store did not answer")?.map_err(|why| anyhow!("cannot save: {why}"))
}

impl Process {
    pub fn start(
        settings: Arc<Settings>,
        content: Arc<Content>,
        hasher: Hasher,
        metrics: Arc<Metrics>,
        mut holdings: Holdings,
    ) -> Result<Process> {
        let certificates = Certificates::read(&settings.tls)?;
        let folder = Folder(settings.data.clone());
        let ssh = holdings.ssh.is_some().then(|| ssh::config(&folder)).transpose()?;
        let door = watch::Sender::new(None);
        let (sender, commands) = unbounded_channel();
        let (host, world_thread) =
            host::start(&settings, content, holdings.world.take(), metrics.clone(), sender)?;
        let doors = holdings.doors.clone();
        host.send(move |host| host.take_over_doors(doors));
        bridge::start(settings.clone(), host.clone())?;

        if let Err(error) = settings.origin.record(&folder.last_start()) {
            tracing::warn!("backups may lack the settings, and packs outside the data folder: {error:#}");
        }
        let socket = folder.control_socket();
        match control::listen(&socket) {
            Ok(listener) => _ = tokio::spawn(control::serve(listener, host.clone())),
            Err(error) => tracing::warn!(
                "shell commands cannot reach this server while it runs: {}: {error}",
                socket.display()
            ),
        }
        let archivist =
            Archivist { settings: settings.clone(), host: host.clone(), metrics: metrics.clone() };
        if !holdings.connections.is_empty() {
            tokio::spawn(archivist.clone().take_stock_after_restart());
        } else {
            archivist.clone().take_stock_at_start();
        }
        settings.backups.every.map(|every| tokio::spawn(archivist.clone().keep_schedule(every)));
        let mut ready = format!("telnet listening on {}", holdings.telnet.local_addr()?);
        if let Some(listener) = &holdings.tls {
            ready += &format!("\ntls listening on {}", listener.local_addr()?);
        }
        if let Some(listener) = &holdings.ssh {
            ready += &format!("\nssh listening on {}", listener.local_addr()?);
        }
        let gate = Arc::new(Gate::new(settings.limits, metrics.clone()));
        if let Some(listener) = &holdings.web {
            let studio =
                Studio::start(host.clone(), settings.clone(), metrics.clone(), gate.clone(), hasher.clone());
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
                studio,
            };
            tokio::spawn(web::serve(TcpListener::from_std(listener.try_clone()?)?, Arc::new(site)));
            ready += &format!("\nweb listening on {}", listener.local_addr()?);
            tracing::info!("the manual is at /manual on the web port, and the studio at /studio");
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), data = %settings.data.display(), kept_connections = holdings.connections.len(), "ready");
        // Whoever started the server may have stopped reading.
        _ = shell::print(&ready);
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
            ssh,
            door,
            holdings,
            trial: JoinSet::new(),
            asker: None,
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
        let abilities =
            ["ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP", "MCCP", "MSDP", "MXP"]
                .map(|name| (name, "1".into()));
        Ok(facts.into_iter().filter(|(_, value)| !value.is_empty()).chain(abilities).collect())
    }

    /// Takes new connections, and picks up any that were parked.
    fn open_doors(&mut self) -> Result<Crowd> {
        let ((phase, phases), (parking, parked)) = (watch::channel(Phase::Serve), unbounded_channel());
        let host = self.host.clone();
        let gate = self.gate.clone();
        let hasher = self.hasher.clone();
        let shared = Arc::new(net::Services {
            host,
            gate,
            hasher,
            settings: self.settings.clone(),
            listing: self.listing()?,
            web: self.holdings.web.as_ref().map(std::net::TcpListener::local_addr).transpose()?,
            phase: phases,
            parked: parking,
            world_thread: self.world_thread.runtime.clone(),
            network_thread: tokio::runtime::Handle::current(),
        });
        for (connection, stream) in self.holdings.connections.drain(..) {
            net::resume(connection, stream, &shared)
                .unwrap_or_else(|error| tracing::warn!("a connection was lost in the restart: {error}"));
        }
        let ports = [
            Some((&self.holdings.telnet, Transport::Telnet)),
            self.holdings.tls.as_ref().zip(self.certificates.clone().map(Transport::Tls)),
            self.holdings.ssh.as_ref().zip(self.ssh.clone().map(Transport::Ssh)),
        ];
        for (listener, transport) in ports.into_iter().flatten() {
            tokio::spawn(net::accept_players(
                TcpListener::from_std(listener.try_clone()?)?,
                shared.clone(),
                transport,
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
                biased;
                command = signals.next() => command,
                command = self.commands.recv() => command.context("the world has stopped, after a fault that the log describes")?,
                Some(verdict) = self.trial.join_next() => {
                    crowd = self.end_trial(verdict.map_err(Into::into).flatten(), crowd, &signals).await?;
                    continue;
                }
            };
            match command {
                Command::Stop => return self.stop(crowd).await,
                Command::Backup(asker) => _ = tokio::spawn(self.archivist.clone().back_up(Some(asker))),
                Command::Trace(asker, words) => _ = tokio::spawn(self.archivist.clone().trace(asker, words)),
                Command::Examine => _ = tokio::spawn(self.archivist.clone().examine()),
                Command::Build(job) => _ = workshop.send(job),
                Command::Restart(asker) => self.begin_trial(asker),
            }
        }
    }

    fn begin_trial(&mut self, asker: Asker) {
        if self.asker.is_some() {
            return self.refuse(asker, "A restart is already under way.".into());
        }
        match asker {
            Asker::Signal => self.host.send(|host| host.audit("(signal)", "restart")),
            Asker::Shell(_) => self.host.send(|host| host.audit("(shell)", "restart")),
            Asker::Admin(_) => {}
        }
        self.asker = Some(asker);
        let host = self.host.clone();
        let program = self.program.clone();
        let settings = self.settings.clone();
        self.trial.spawn(async move {
            flush(&host).await?;
            restart::trial(&program, &settings).await?;
            // What has changed during the trial is saved while players can still play.
            flush(&host).await
        });
    }

    /// Returns only if this program is to carry on.
    async fn end_trial(&mut self, verdict: Result<()>, mut crowd: Crowd, signals: &Signals) -> Result<Crowd> {
        let error = match verdict {
            Err(error) => error,
            Ok(()) => {
                self.dismiss(crowd, Phase::Park).await;
                let Err(error) = self.restart(signals).await;
                crowd = self.open_doors()?;
                error
            }
        };
        if let Some(asker) = self.asker.take() {
            self.call_off_restart(asker, &error);
        }
        Ok(crowd)
    }

    fn refuse(&self, asker: Asker, why: String) {
        match asker {
            Asker::Signal => tracing::warn!("{why}"),
            Asker::Admin(session) => self.host.send(move |host| host.tell_staff(Some(session), &why)),
            Asker::Shell(caller) => caller.refuse(why),
        }
    }

    fn call_off_restart(&self, asker: Asker, error: &anyhow::Error) {
        tracing::error!("the restart is called off, and the old program carries on: {error:#}");
        let news = format!("The restart is called off: {error:#}");
        if let Asker::Shell(caller) = asker {
            caller.refuse(news.clone());
        }
        self.host.send(move |host| host.tell_staff(None, &news));
    }

    async fn restart(&mut self, signals: &Signals) -> Result<std::convert::Infallible> {
        let (_thaw, thawed) = std::sync::mpsc::channel();
        let frozen = self.host.request(|host, frozen| host.freeze(frozen, thawed)).await;
        let (doors, world) =
            frozen.context("the world did not answer")?.map_err(|why| anyhow!("cannot save: {why}"))?;
        self.holdings.doors = doors;
        self.holdings.world = Some(world);
        tracing::info!(program = %self.program.display(), "restarting in place");
        // `exec` would cut off the log's thread.
        sleep(Duration::from_millis(20)).await;
        match signals.unless_stopping(|| restart::exec(&self.program, &self.holdings, &self.settings.data)) {
            Some(failure) => failure,
            None => bail!(STOPPING),
        }
    }

    async fn stop(mut self, crowd: Crowd) -> Result<()> {
        tracing::info!("stopping");
        self.trial.shutdown().await;
        if let Some(asker) = self.asker.take() {
            self.call_off_restart(asker, &anyhow!(STOPPING));
        }
        self.dismiss(crowd, Phase::Stop).await;
        let keep_trying = async {
            while flush(&self.host).await.is_err() {
                sleep(Duration::from_millis(500)).await;
            }
        };
        ensure!(timeout(LAST_SAVE_TIME, keep_trying).await.is_ok(), "the last changes could not be saved");
        self.host.send(Host::stop);
        _ = std::fs::remove_file(Folder(self.settings.data.clone()).control_socket());
        self.world_thread.thread.join().map_err(|_| anyhow!("the world's thread failed"))
    }
}
