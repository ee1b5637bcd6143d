//! `--watch`: a reload after each save.

use std::time::Duration;

use anyhow::{Context, Result};
use notify::{EventKind, RecursiveMode, Watcher};
use tokio::sync::mpsc::UnboundedSender;

use super::Job;
use crate::settings::Settings;

/// An editor saves in several steps, so the files must first be still for this long.
const QUIET: Duration = Duration::from_millis(80);

pub fn watch(settings: &Settings, jobs: UnboundedSender<Job>) -> Result<()> {
    let (sender, mut changes) = tokio::sync::mpsc::channel(1);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_hidden = |path: &std::path::PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
        };
        if event.is_ok_and(|event| {
            !matches!(event.kind, EventKind::Access(_)) && !event.paths.iter().all(is_hidden)
        }) {
            _ = sender.try_send(());
        }
    })?;
    std::fs::create_dir_all(settings.built_packs())?;
    for folder in
        settings.pack_folders().into_iter().chain([settings.built_packs()]).filter(|folder| folder.exists())
    {
        watcher
            .watch(&folder, RecursiveMode::Recursive)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    tokio::spawn(async move {
        let _watcher = watcher;
        while changes.recv().await.is_some() {
            while let Ok(Some(())) = tokio::time::timeout(QUIET, changes.recv()).await {}
            _ = jobs.send(Job::FileSaved);
        }
    });
    Ok(())
}
