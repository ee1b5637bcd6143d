//! `magesoul serve`: starting everything, then waiting for a reason to restart or stop.

mod logging;
mod process;
mod schedule;
mod signals;

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
pub use logging::recent_log;
use magesoul_content::Content;
use process::Process;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signals::Signals;

use crate::cli::ServeOptions;
use crate::host::Doors;
use crate::metrics::Metrics;
use crate::passwords::Hasher;
use crate::restart::{self, Holdings};
use crate::settings::Settings;
use crate::store::{Database, Folder, Store, backups, drafts, proof};
use crate::workshop::{finish_publishing, whole_copy_notice};
use crate::{net, packs, shell};

pub fn run(options: &ServeOptions) -> Result<()> {
    if let Some(copy) = std::env::var_os(restart::TRIAL) {
        return trial(&Settings::for_serving(options)?, Folder(PathBuf::from(copy)));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    // First, so that a signal during start-up waits, and does not kill.
    let signals = runtime.block_on(async { Signals::listen() })?;
    let settings = Settings::for_serving(options)?;
    let _log = logging::start(&settings.log);
    let files = getrlimit(Resource::Nofile);
    _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    let outcome = runtime.block_on(async {
        let hasher = Hasher::new(settings.passwords.memory_kib)?;
        finish_publishing(&Folder(settings.data.clone()))?;
        let (content, survey) = load_packs(&settings)?;
        crate::bridge::check(&settings, &content)?;
        let mut holdings = restart::inherit()?.map_or_else(|| acquire(&settings), Ok)?;
        tidy(&settings);
        follow_setting(&mut holdings.tls, &settings.tls.listen, "TLS");
        follow_setting(&mut holdings.ssh, &settings.ssh.listen, "SSH");
        let process =
            Process::start(Arc::new(settings), content, hasher, Arc::new(Metrics::new()), holdings)?;
        _ = survey.join();
        process.run(signals, options.watch).await
    });
    runtime.shutdown_background();
    outcome
}

/// Closes or opens a port that was turned off or on before a restart in place.
fn follow_setting(listener: &mut Option<TcpListener>, address: &str, purpose: &str) {
    if address == "off" {
        *listener = None;
    } else if listener.is_none() {
        // Failing now would drop every player.
        *listener = net::bind(address, purpose).inspect_err(|error| tracing::error!("{error:#}")).ok();
    }
}

/// The thread logs the packs' dead ends while the world is being built.
fn load_packs(settings: &Settings) -> Result<(Arc<Content>, std::thread::JoinHandle<()>)> {
    std::thread::Builder::new()
        .name("packs".into())
        .spawn(|| magesoul_world::compile_ahead(crate::bundled::scripts()))?;
    let (content, sources) = packs::load(&settings.pack_folders(), &settings.game.language)?;
    for notice in sources.all.iter().filter_map(|source| whole_copy_notice(source, settings)) {
        tracing::warn!("{notice}");
    }
    let surveyed = content.clone();
    let survey = std::thread::Builder::new().name("packs".into()).spawn(move || {
        for warning in magesoul_content::find_dead_ends(&surveyed, &sources.all) {
            tracing::warn!("{warning}");
        }
    })?;
    Ok((content, survey))
}

fn acquire(settings: &Settings) -> Result<Holdings> {
    let unless_off =
        |address: &str, purpose| (address != "off").then(|| net::bind(address, purpose)).transpose();
    Ok(Holdings {
        lock: Folder(settings.data.clone()).lock()?,
        telnet: net::bind(&settings.listen, "telnet")?,
        web: unless_off(&settings.web, "the web")?,
        tls: unless_off(&settings.tls.listen, "TLS")?,
        ssh: unless_off(&settings.ssh.listen, "SSH")?,
        connections: Vec::new(),
        doors: Doors::default(),
        world: None,
    })
}

/// Clears what a kill has left half made, and closes whatever others could read. It needs the folder's lock.
fn tidy(settings: &Settings) {
    let folder = Folder(settings.data.clone());
    folder.make_private();
    folder.clear_trials();
    drafts::clear(&folder.0);
    drafts::clear(&settings.backup_folder());
    backups::make_private(&settings.backup_folder());
}

/// Does all that starting would, short of serving, and reads every record.
fn trial(settings: &Settings, copy: Folder) -> Result<()> {
    Hasher::new(settings.passwords.memory_kib)?;
    net::Certificates::read(&settings.tls)?;
    if settings.ssh.listen != "off" {
        net::ssh::config(&Folder(settings.data.clone()))?;
    }
    let (content, _) = packs::load(&settings.pack_folders(), &settings.game.language)?;
    crate::bridge::check(settings, &content)?;
    let database = Database::open(&copy.database(), &copy.0)?;
    let store = Store::start(database, copy.clone(), Arc::new(Metrics::new()), drop)?;
    crate::host::build(content, magesoul_world::Options::default(), &store)?;
    store.stop();
    shell::print(&format!("{}{}", restart::TRIAL_PASSED, proof::prove(&copy.database())?.unreadable.len()))
}
