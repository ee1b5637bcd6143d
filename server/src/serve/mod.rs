//! `magesoul serve`: starting everything, then waiting for a reason to restart or stop.

mod logging;
mod process;
mod schedule;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use process::Process;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::cli::ServeOptions;
use crate::metrics::Metrics;
use crate::passwords::Hasher;
use crate::restart::{self, Holdings};
use crate::settings::Settings;
use crate::store::{Database, Folder, backups};
use crate::{net, packs, shell};

pub fn run(options: &ServeOptions) -> Result<()> {
    let settings = Settings::for_serving(options)?;
    if let Some(copy) = std::env::var_os(restart::TRIAL) {
        return trial(&settings, Folder(PathBuf::from(copy)));
    }
    let _log = logging::start(&settings.log);
    let files = getrlimit(Resource::Nofile);
    _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        // First, so that a signal during start-up waits, and does not kill.
        let signals = process::Signals::listen()?;
        let (hasher, (content, _)) =
            (Hasher::new(settings.passwords.memory_kib)?, packs::load(&settings.pack_folders())?);
        let mut holdings = restart::inherit()?.map_or_else(|| acquire(&settings), Ok)?;
        if settings.tls.listen == "off" {
            holdings.tls = None;
        } else if holdings.tls.is_none() {
            // It was turned on since the last start. Failing now would drop every player.
            holdings.tls =
                net::bind(&settings.tls.listen, "TLS").inspect_err(|error| tracing::error!("{error:#}")).ok();
        }
        Process::start(Arc::new(settings), content, hasher, Arc::new(Metrics::new()), holdings)?
            .run(signals, options.watch)
            .await
    });
    runtime.shutdown_background();
    outcome
}

fn acquire(settings: &Settings) -> Result<Holdings> {
    Ok(Holdings {
        lock: Folder(settings.data.clone()).lock()?,
        telnet: net::bind(&settings.listen, "telnet")?,
        web: (settings.web != "off").then(|| net::bind(&settings.web, "the web")).transpose()?,
        tls: (settings.tls.listen != "off").then(|| net::bind(&settings.tls.listen, "TLS")).transpose()?,
        connections: Vec::new(),
    })
}

/// Does all that starting would, short of serving, and reads every record.
fn trial(settings: &Settings, copy: Folder) -> Result<()> {
    Hasher::new(settings.passwords.memory_kib)?;
    net::Certificates::read(&settings.tls)?;
    let (content, _) = packs::load(&settings.pack_folders())?;
    let saved = Database::open(&copy.database(), &copy.0)?.records(magesoul_world::save::WORLD_PREFIX)?;
    magesoul_world::World::new(content, magesoul_world::Options::default(), &saved, 0)
        .map_err(|problems| packs::refusal(&problems))?;
    shell::print(&format!("{}{}", restart::TRIAL_PASSED, backups::prove(&copy.database())?.unreadable.len()))
}
