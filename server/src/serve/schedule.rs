//! Backups that the server makes by itself.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use magesoul_world::SessionId;

use crate::host::Handle;
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::store::{Folder, backups};

/// An overdue or failed backup waits this long, so that a server in a crash loop cannot push out the good ones.
const SETTLING: Duration = Duration::from_secs(300);

#[derive(Clone)]
pub struct Archivist {
    pub settings: Arc<Settings>,
    pub host: Handle,
    pub metrics: Arc<Metrics>,
}

impl Archivist {
    pub async fn keep_schedule(self, every: Duration) {
        loop {
            let newest = backups::scheduled(&self.settings.backup_folder()).pop();
            let age = newest
                .and_then(|newest| newest.metadata().ok()?.modified().ok()?.elapsed().ok())
                .unwrap_or(every);
            tokio::time::sleep(every.saturating_sub(age).max(every.min(SETTLING))).await;
            self.clone().back_up(None).await;
        }
    }

    /// Admins hear of a failure, and whoever asked hears either way.
    pub async fn back_up(self, asker: Option<SessionId>) {
        let settings = self.settings.clone();
        let make = move || {
            backups::make_scheduled(
                &Folder(settings.data.clone()).database(),
                &settings.backup_folder(),
                settings.backups.keep.get(),
            )
        };
        let outcome = tokio::task::spawn_blocking(make).await.map_err(anyhow::Error::from).flatten();
        let news = match &outcome {
            Ok((path, proof)) if proof.unreadable.is_empty() => {
                Ok(format!("Backed up {} records to {}.", proof.records, path.display()))
            }
            Ok((path, proof)) => Err(format!(
                "The backup {} holds unreadable records, such as {}.",
                path.display(),
                proof.unreadable[0]
            )),
            Err(error) => Err(format!("The backup failed: {error:#}")),
        };
        match &news {
            Ok(news) => {
                tracing::info!("{news}");
                self.metrics
                    .last_backup_timestamp_seconds
                    .set(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.as_secs() as i64));
            }
            Err(news) => tracing::error!("{news}"),
        }
        if asker.is_some() || news.is_err() {
            self.host.send(move |host| host.tell_staff(asker, &news.unwrap_or_else(|news| news)));
        }
    }
}
