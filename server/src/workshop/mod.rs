//! Editing and reloading packs while people play. One job runs at a time, off the world thread until the swap.

mod bench;
mod history;
mod patch;
mod scratch;
mod shelf;
mod watching;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
pub use bench::whole_copy_notice;
pub use history::History;
use magesoul_content::edit::Edit;
use magesoul_world::{Rights, SessionId};
pub use patch::{Difference, FileChange, Patch, finish_publishing};
pub use scratch::{NICENESS, Outcome, Scratch};
pub use shelf::{Files, Shelf, read_all};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
pub use watching::watch;

use crate::host::{Handle, Host};
use crate::packs;
use crate::settings::Settings;

pub enum Job {
    /// A builder's command, whose session waits for the answer.
    Asked {
        session: SessionId,
        order: Option<Order>,
        success: String,
    },
    /// From the studio. The answer is what changed, if anything did.
    Ordered(Order, oneshot::Sender<Result<Option<String>>>),
    FileSaved,
}

/// A change to the files of one pack.
pub struct Order {
    pub by: String,
    pub pack: String,
    /// What it does to the game must be within these. The world has already checked a command's.
    pub rights: Option<Rights>,
    /// For the history.
    pub note: String,
    pub work: Work,
}

pub enum Work {
    Edit(Edit),
    Publish(Patch),
    /// The number of a publish in the pack's history.
    Undo(u64),
}

pub async fn run(mut jobs: UnboundedReceiver<Job>, settings: Arc<Settings>, host: Handle) {
    while let Some(job) = jobs.recv().await {
        let (session, order, success) = match job {
            Job::Asked { session, order, success } => (Some(session), order, success),
            Job::Ordered(order, answer) => {
                _ = answer.send(rebuild(Some(order), &settings, &host).await);
                continue;
            }
            Job::FileSaved => (None, None, String::new()),
        };
        let report = match rebuild(order, &settings, &host).await {
            Ok(None) if session.is_none() => continue,
            Ok(None) => "Nothing has changed.".into(),
            Ok(Some(report)) => {
                tracing::info!("the packs are reloaded. {}", report.trim_end());
                format!("{}\n{report}", if session.is_some() { &success } else { "The packs are reloaded." })
            }
            Err(error) => {
                tracing::warn!("the packs are not reloaded: {error:#}");
                format!("Nothing is changed, because {error:#}")
            }
        };
        host.send(move |host| host.report_build(session, report.trim()));
    }
}

/// Returns what changed, if anything did.
async fn rebuild(order: Option<Order>, settings: &Arc<Settings>, host: &Handle) -> Result<Option<String>> {
    let old = host.call(|host| host.content()).await.context("the world did not answer")?;
    let own = settings.clone();
    let Some(ready) = spawn_blocking(move || bench::prepare(order, &own, &old)).await?? else {
        return Ok(None);
    };
    let content = ready.content;
    let swapped = host
        .call(move |host| host.reload(content))
        .await
        .ok_or_else(|| anyhow!("the world stumbled on it"))?;
    swapped.map_err(|problems| packs::refusal(&problems))?;
    let mut report = ready.report;
    if !ready.removed.is_empty() && host.request(Host::flush).await == Some(Ok(())) {
        let settings = settings.clone();
        report += &spawn_blocking(move || bench::still_held(&ready.removed, &settings))
            .await?
            .unwrap_or_else(|error| format!("{error:#}"));
    }
    Ok(Some(report))
}
