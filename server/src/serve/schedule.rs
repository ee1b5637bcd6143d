//! The server's slow work on its data: backups, checks of the database, and searches of the trace.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use magesoul_world::SessionId;

use crate::host::{Handle, Host};
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::store::{Folder, backups, damage, trace};

/// An overdue or failed backup waits this long, so that a server in a crash loop cannot push out the good ones.
const SETTLING: Duration = Duration::from_secs(300);
/// How long a start waits for the first check. That of a large game goes on while it serves.
const FIRST_CHECK_TIME: Duration = Duration::from_millis(500);
/// Players who have sat through a restart come first, and its trial has just read every record.
const AFTER_RESTART: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Archivist {
    pub settings: Arc<Settings>,
    pub host: Handle,
    pub metrics: Arc<Metrics>,
}

/// Runs on a thread of its own, which gives way to all the others.
async fn in_background<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (done, outcome) = tokio::sync::oneshot::channel();
    std::thread::Builder::new().name("background".into()).spawn(move || {
        // Only on Linux does a thread have a priority of its own.
        if cfg!(target_os = "linux") {
            _ = rustix::process::nice(19);
        }
        done.send(work()).is_ok()
    })?;
    outcome.await?
}

impl Archivist {
    fn note_good_backup(&self, path: &Path) {
        let time = backups::time_of(path).and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        let gauge = &self.metrics.last_backup_timestamp_seconds;
        gauge.set(time.map_or(0, |time| time.as_secs() as i64).max(gauge.get()));
    }

    /// Reads the whole database, and tells the world's thread what is damaged.
    fn examine_now(&self) {
        match damage::examine(&Folder(self.settings.data.clone()), &self.settings.backup_folder()) {
            Ok(found) => self.host.send(move |host| host.examined(found)),
            Err(error) => tracing::warn!("the database could not be checked: {error:#}"),
        }
    }

    pub async fn examine(self) {
        // What has been deleted must not be reported.
        self.host.request(Host::flush).await;
        _ = tokio::task::spawn_blocking(move || self.examine_now()).await;
    }

    /// Checks the database and finds the latest good backup.
    fn take_stock(&self) {
        self.examine_now();
        if let Some(backup) = backups::latest_good(&self.settings.backup_folder()) {
            self.note_good_backup(&backup);
        }
    }

    pub fn take_stock_at_start(self) {
        let (done, finished) = std::sync::mpsc::channel::<()>();
        tokio::task::spawn_blocking(move || {
            self.take_stock();
            drop(done);
        });
        _ = finished.recv_timeout(FIRST_CHECK_TIME);
    }

    pub async fn take_stock_after_restart(self) {
        tokio::time::sleep(AFTER_RESTART).await;
        _ = tokio::task::spawn_blocking(move || self.take_stock()).await;
    }

    pub async fn trace(self, asker: SessionId, words: String) {
        self.host.request(Host::flush).await;
        let folder = Folder(self.settings.data.clone());
        let found = in_background(move || trace::search(&folder, &words)).await;
        let text = found.unwrap_or_else(|error| format!("The trace cannot be read: {error:#}"));
        self.host.send(move |host| host.tell_staff(Some(asker), &text));
    }

    pub async fn keep_schedule(self, every: Duration) {
        loop {
            let newest = backups::scheduled(&self.settings.backup_folder()).pop();
            let age = newest.and_then(|newest| backups::time_of(&newest)?.elapsed().ok()).unwrap_or(every);
            tokio::time::sleep(every.saturating_sub(age).max(every.min(SETTLING))).await;
            self.clone().back_up(None).await;
        }
    }

    /// Admins hear of a failure, and whoever asked hears either way.
    pub async fn back_up(self, asker: Option<SessionId>) {
        self.host.request(Host::flush).await;
        let settings = self.settings.clone();
        let outcome = in_background(move || backups::make_scheduled(&settings)).await;
        let (news, is_good) = match outcome {
            Ok(backup) => {
                match (backup.proof.faults().first(), backup.left_out.first(), backup.path.display()) {
                    (None, None, path) => {
                        self.note_good_backup(&backup.path);
                        (format!("Backed up {} records to {path}.", backup.proof.records), true)
                    }
                    (Some(fault), _, path) => {
                        (format!("The backup {path} holds unreadable records, such as {fault}."), false)
                    }
                    (_, Some(file), path) => {
                        (format!("The backup {path} lacks some files, such as {file}."), false)
                    }
                }
            }
            Err(error) => (format!("The backup failed: {error:#}"), false),
        };
        if is_good {
            tracing::info!("{news}");
            self.host.send(|host| host.examined(None));
        } else {
            tracing::error!("{news}");
        }
        if asker.is_some() || !is_good {
            self.host.send(move |host| host.tell_staff(asker, &news));
        }
        if !is_good {
            self.examine().await;
        }
    }
}
