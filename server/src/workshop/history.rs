//! Who published what to a pack, and when. Each publish is one numbered file of differences.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Difference, Files};
use crate::packs;
use crate::store::Folder;

/// The oldest of a pack's entries past this many is dropped.
const MOST_ENTRIES: usize = 1000;

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub by: String,
    pub time: String,
    /// In its author's words.
    pub note: String,
    /// What it changed in the game.
    pub summary: String,
    pub differences: Vec<Difference>,
}

pub struct History(PathBuf);

impl History {
    pub fn of(pack: &str, data: &Folder) -> History {
        History(data.studio().join("history").join(pack))
    }

    fn file(&self, number: u64) -> PathBuf {
        self.0.join(format!("{number:06}.json"))
    }

    /// Newest first.
    pub fn numbers(&self) -> Vec<u64> {
        let files = std::fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut numbers: Vec<u64> =
            files.filter_map(|file| file.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).collect();
        numbers.sort_by(|one, other| other.cmp(one));
        numbers
    }

    pub fn read(&self, number: u64) -> Result<Entry> {
        let bytes =
            std::fs::read(self.file(number)).with_context(|| format!("there is no publish {number}"))?;
        serde_json::from_slice(&bytes).with_context(|| format!("publish {number} cannot be read"))
    }

    pub(super) fn add(&self, entry: &Entry) -> Result<()> {
        let numbers = self.numbers();
        let number = numbers.first().map_or(1, |last| last + 1);
        packs::write_file(&self.file(number), &serde_json::to_string(entry)?)?;
        numbers.iter().skip(MOST_ENTRIES - 1).try_for_each(|&old| Ok(std::fs::remove_file(self.file(old))?))
    }
}

impl Entry {
    /// Takes this publish out of `files`, and leaves in what came after it.
    pub(super) fn undo(&self, files: &mut Files) -> Result<()> {
        let manifest = files.get("pack.toml").cloned();
        for Difference { path, lines, is_added, is_removed } in &self.differences {
            let overlap = || format!("the same lines of {path} have been changed since. Undo that first.");
            ensure!(files.contains_key(path) != *is_removed, overlap());
            let now = files.remove(path).unwrap_or_default();
            let patch = diffy::Patch::from_str(lines)?;
            let before = diffy::apply(&now, &patch.reverse()).ok().with_context(overlap)?;
            if *is_added {
                ensure!(before.is_empty(), overlap());
            } else {
                files.insert(path.clone(), before);
            }
        }
        // Files that were added later still need the manifest that this publish brought.
        if let Some(manifest) = manifest.filter(|_| !files.is_empty()) {
            files.entry("pack.toml".into()).or_insert(manifest);
        }
        Ok(())
    }
}
