//! Editing and reloading packs while people play. One job runs at a time, off the world thread until the swap.

mod bench;
mod watching;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
pub use bench::whole_copy_notice;
use magesoul_content::edit::Edit;
use magesoul_world::SessionId;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::spawn_blocking;
pub use watching::watch;

use crate::host::{Handle, Host};
use crate::packs;
use crate::settings::Settings;

pub enum Job {
    /// A builder's command, whose session waits for the answer.
    Asked {
        session: SessionId,
        edit: Option<Edit>,
        success: String,
    },
    FileSaved,
}

pub async fn run(mut jobs: UnboundedReceiver<Job>, settings: Arc<Settings>, host: Handle) {
    while let Some(job) = jobs.recv().await {
        let (session, edit, success) = match job {
            Job::Asked { session, edit, success } => (Some(session), edit, success),
            Job::FileSaved => (None, None, String::new()),
        };
        let report = match rebuild(edit, &settings, &host).await {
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
async fn rebuild(edit: Option<Edit>, settings: &Arc<Settings>, host: &Handle) -> Result<Option<String>> {
    let old = host.call(|host| host.content()).await.context("the world did not answer")?;
    let own = settings.clone();
    let Some(ready) = spawn_blocking(move || bench::prepare(edit, &own, &old)).await?? else {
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
