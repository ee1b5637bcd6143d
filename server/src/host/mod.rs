//! The world thread. It owns the world and the accounts, and everything else sends it jobs.

mod accounts;
mod admin;
mod credentials;
mod damage;
mod format1;
#[cfg(test)]
mod frozen;
mod insight;
mod links;
mod moderation;
mod orders;
mod recording;
mod recovery;
mod relaying;
mod repairs;
mod saving;
mod stopwatch;
mod tokens;
mod turns;

use magesoul_content::language::{Language, Value};
use std::collections::VecDeque;
use std::sync::mpsc::channel;
use std::sync::{Arc, LazyLock};
use std::sync::{PoisonError, RwLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use accounts::Registry;
pub use accounts::{ACCOUNTS, Account, HostKind, Role, account_key, shown, verify_host_record};
use anyhow::{Result, anyhow};
pub use credentials::MOST_SSH_KEYS;
use foldhash::HashMap;
pub use format1::migrate_format_1;
pub use insight::Staff;
pub use links::{Credentials, Link, checked_name};
use magesoul_content::Content;
use magesoul_content::edit::Edit;
use magesoul_world::{Hearers, Input, Millis, Options, SessionId, World};
pub use moderation::Doors;
pub use orders::{Answer, Order};
pub use recovery::build;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use crate::metrics::Metrics;
use crate::net::Courier;
use crate::settings::{Limits, Settings};
use crate::store::recordings::Recordings;
use crate::store::{Folder, News, Store, damage as diagnosis};
use crate::workshop;

type Job = Box<dyn FnOnce(&mut Host) + Send>;

/// What the world thread asks of the process as a whole.
pub enum Command {
    Stop,
    Restart(Asker),
    Backup(SessionId),
    Trace(SessionId, String),
    /// Read the whole database, to learn what is damaged.
    Examine,
    Build(workshop::Job),
}

/// Who wants a restart.
pub enum Asker {
    Signal,
    Admin(SessionId),
    Shell(crate::control::Caller),
}

pub struct Host {
    world: World,
    options: Options,
    limits: Limits,
    registry: Registry,
    links: HashMap<SessionId, links::Playing>,
    /// Who is waiting for each character's records, so that only one load of it is ever under way.
    loading: HashMap<String, Vec<links::Waiting>>,
    /// When each command of this turn was taken from its connection.
    unanswered: Vec<Instant>,
    courier: Courier,
    store: Store,
    recordings: Recordings,
    allowances: recording::Allowances,
    saving: saving::Saving,
    chores: turns::Chores,
    damage: damage::Damage,
    doors: Doors,
    bridges: Vec<crate::bridge::Outbox>,
    metrics: Arc<Metrics>,
    script_time: Duration,
    /// The latest faults of scripts and records, with their times.
    faults: VecDeque<(Millis, String)>,
    handle: Handle,
    commands: UnboundedSender<Command>,
    stopped: bool,
}

#[derive(Clone)]
pub struct Handle {
    jobs: UnboundedSender<Job>,
    /// That of the packs last loaded, so that a connection has its words without asking the world.
    language: Arc<RwLock<Arc<Language>>>,
}

pub struct WorldThread {
    pub thread: JoinHandle<()>,
    /// A connection that runs here reaches the world with no switch of threads.
    pub runtime: tokio::runtime::Handle,
}

impl Handle {
    pub fn send(&self, job: impl FnOnce(&mut Host) + Send + 'static) {
        _ = self.jobs.send(Box::new(job));
    }

    pub fn language(&self) -> Arc<Language> {
        self.language.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// As plain text in the server's language.
    pub fn words(&self, value: impl Into<Value>) -> String {
        self.language().string(value)
    }

    /// For a job that answers later. There is no answer if the world panics or has stopped.
    pub async fn request<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Host, oneshot::Sender<T>) + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.send(move |host| job(host, answer));
        answered.await.ok()
    }

    pub async fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Option<T> {
        self.request(|host, answer| _ = answer.send(job(host))).await
    }
}

static STARTED: LazyLock<(Instant, Duration)> =
    LazyLock::new(|| (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()));

/// Time since the Unix epoch that never jumps, whatever is done to the system's clock.
fn clock() -> Duration {
    STARTED.1 + STARTED.0.elapsed()
}

fn now() -> Millis {
    clock().as_millis() as Millis
}

/// Its stack is large, because scripts that set each other off go deep.
pub fn world_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("world".into()).stack_size(32 << 20)
}

/// Opens the data and builds the world on a thread of its own. The caller holds the folder's lock.
/// A `handover` is what the last program held for its players' connections.
pub fn start(
    settings: &Settings,
    content: Arc<Content>,
    handover: Option<Vec<u8>>,
    metrics: Arc<Metrics>,
    commands: UnboundedSender<Command>,
) -> Result<(Handle, WorldThread)> {
    let folder = Folder(settings.data.clone());
    let database = folder.open_database(&settings.backup_folder())?;
    let explain = |error| diagnosis::explain(error, &folder, &settings.backup_folder());
    let ((jobs, inbox), (ready, readiness)) = (unbounded_channel(), channel());
    let handle = Handle { jobs, language: Arc::new(RwLock::new(content.language.clone())) };
    let reporter = handle.clone();
    let own_handle = handle.clone();
    let limits = settings.limits;
    let store = Store::start(database, folder.clone(), metrics.clone(), move |news| {
        reporter.send(move |host| match news {
            News::Commit(number, outcome) => host.commit_ended(number, outcome),
            News::Damage(why) => host.note_damage(why),
        })
    })
    .map_err(explain)?;
    let options = Options {
        seed: rand::random(),
        pvp: settings.game.pvp,
        stopwatch: Some(stopwatch::thread_time),
        keeps_journal: true,
        thresholds: settings.trace,
    };
    let recordings = Recordings::start(folder.recordings())?;
    let courier = Courier::start()?;
    let build = move |store: &Store| {
        let (mut world, registry) = recovery::build(content, options, store)?;
        if let Some(Err(why)) = handover.map(|handover| world.take_over(&handover)) {
            tracing::warn!(
                "players lose their history and screens, since the handover cannot be read: {why}"
            );
        }
        anyhow::Ok(((world, registry), tokio::runtime::LocalRuntime::new()?))
    };
    let body = move || match build(&store) {
        Ok(((world, registry), runtime)) => {
            _ = ready.send(Ok(runtime.handle().clone()));
            let (links, loading, saving, doors, script_time) = Default::default();
            let host = Host {
                world,
                options,
                limits,
                registry,
                links,
                loading,
                unanswered: Vec::new(),
                courier,
                store,
                recordings,
                allowances: Default::default(),
                saving,
                chores: Default::default(),
                damage: Default::default(),
                doors,
                bridges: Vec::new(),
                metrics,
                script_time,
                faults: VecDeque::new(),
                handle: own_handle,
                commands,
                stopped: false,
            };
            // As a task, it is woken by the connections beside it with no system call.
            if let Err(fault) = runtime.block_on(runtime.spawn_local(host.run(inbox))) {
                std::panic::resume_unwind(fault.into_panic());
            }
        }
        Err(error) => _ = ready.send(Err(error)),
    };
    let thread = world_thread().spawn(body)?;
    let built = readiness.recv().map_err(|_| anyhow!("the world could not be built"))?;
    let runtime = built.map_err(explain)?;
    Ok((handle, WorldThread { thread, runtime }))
}

impl Host {
    /// The facts for MUD listings that only the world knows.
    pub fn listing(&self) -> [(&'static str, String); 3] {
        [
            ("PLAYERS", self.links.len().to_string()),
            ("UPTIME", STARTED.1.as_secs().to_string()),
            ("ROOMS", self.world.content().rooms.count().to_string()),
        ]
    }

    pub fn content(&self) -> Arc<Content> {
        self.world.content().clone()
    }

    pub fn reload(&mut self, content: Arc<Content>) -> Result<(), Vec<magesoul_content::Problem>> {
        let language = content.language.clone();
        self.world.reload(content)?;
        *self.handle.language.write().unwrap_or_else(PoisonError::into_inner) = language;
        Ok(())
    }

    fn build_for(&self, session: SessionId, edit: Option<Edit>, success: String) {
        let order = edit.map(|edit| workshop::Order {
            by: self.links.get(&session).map(|playing| shown(&playing.key)).unwrap_or_default(),
            pack: edit.pack.clone(),
            rights: None,
            note: success.clone(),
            work: workshop::Work::Edit(edit),
        });
        self.ask_process(Command::Build(workshop::Job::Asked { session, order, success }));
    }

    /// Answers the builder who asked, or else tells them all.
    pub fn report_build(&mut self, session: Option<SessionId>, report: &str) {
        match session {
            Some(session) => self.end_dialogue(session, report),
            None => self.world.apply(Input::Announce(Hearers::Builders, report.to_owned())),
        }
    }

    fn reply(&mut self, session: SessionId, text: impl Into<Value>) {
        self.world.apply(Input::Reply(session, self.handle.words(text)));
    }

    fn tell_admins(&mut self, text: impl Into<String>) {
        self.world.apply(Input::Announce(Hearers::Admins, text.into()));
    }

    pub fn ask_process(&self, command: Command) {
        _ = self.commands.send(command);
    }

    pub fn stop(&mut self) {
        self.stopped = true;
    }

    /// Tells one admin, or all of them.
    pub fn tell_staff(&mut self, session: Option<SessionId>, text: &str) {
        match session {
            Some(session) => self.reply(session, text),
            None => self.tell_admins(text),
        }
    }
}
