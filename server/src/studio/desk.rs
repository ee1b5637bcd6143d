//! One builder's draft of one pack, laid over the pack as it now stands on disk.
//!
//! A draft holds only the files that differ, each with the text that it began from. What others publish meanwhile is
//! merged in whenever the draft is opened.

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::merging::{Stretch, merge};
use super::{Call, Studio};
use crate::host::Staff;
use crate::packs::write_file;
use crate::workshop::{FileChange, Files, Patch, Shelf};

const MOST_DRAFT_BYTES: usize = 128 << 20;
const MOST_DRAFT_FILES: usize = 10_000;
const MOST_DRAFTS: usize = 50;
/// Of everyone's steps together.
const MOST_STEPS: usize = 200;
const MOST_STEP_BYTES: usize = 32 << 20;

pub(super) struct Desk {
    /// Its files are as the draft has them.
    pub shelf: Shelf,
    /// The files without the draft.
    pub live: Files,
    /// Each with the text that the draft's version began from.
    pub conflicts: BTreeMap<String, (Option<String>, Vec<Stretch>)>,
    pub path: PathBuf,
}

/// Drafts as they were before their latest changes, oldest first.
#[derive(Default)]
pub(super) struct Steps(VecDeque<(PathBuf, Patch)>);

impl Steps {
    pub fn push(&mut self, desk: &Desk, draft: Patch) {
        self.0.push_back((desk.path.clone(), draft));
        let bytes = |steps: &Steps| steps.0.iter().map(|(_, draft)| draft.bytes()).sum::<usize>();
        while self.0.len() > MOST_STEPS || (self.0.len() > 1 && bytes(self) > MOST_STEP_BYTES) {
            self.0.pop_front();
        }
    }

    pub fn has_any(&self, desk: &Desk) -> bool {
        self.0.iter().any(|(path, _)| *path == desk.path)
    }

    pub fn pop(&mut self, desk: &Desk) -> Option<Patch> {
        let last = self.0.iter().rposition(|(path, _)| *path == desk.path)?;
        self.0.remove(last).map(|(_, draft)| draft)
    }

    pub fn forget(&mut self, desk: &Desk) {
        self.0.retain(|(path, _)| *path != desk.path);
    }
}

impl Studio {
    fn drafts_of(&self, staff: &Staff) -> PathBuf {
        self.data().studio().join("drafts").join(&staff.identity)
    }

    pub(super) fn drafted_packs(&self, staff: &Staff) -> Vec<String> {
        let files = std::fs::read_dir(self.drafts_of(staff)).into_iter().flatten().flatten();
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned())).collect()
    }

    pub(super) fn desk(&self, call: &Call) -> Result<Desk> {
        self.desk_after(call, &Patch::default())
    }

    /// What has just been `published` is where the draft's files now begin from.
    pub(super) fn desk_after(&self, call: &Call, published: &Patch) -> Result<Desk> {
        let path = self.drafts_of(&call.staff).join(format!("{}.json", call.pack));
        let mut draft = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Patch::default(),
            bytes => serde_json::from_slice(&bytes?)
                .with_context(|| format!("the draft in {} cannot be read", path.display()))?,
        };
        for (path, change) in &published.0 {
            draft.0.entry(path.clone()).and_modify(|own| own.before = change.after.clone());
        }
        let shelf = Shelf::open(&call.pack, &self.settings)?;
        let mut desk = Desk { live: shelf.own().files.clone(), shelf, conflicts: BTreeMap::new(), path };
        desk.lay_out(draft);
        Ok(desk)
    }
}

impl Desk {
    /// Puts this draft in the place of any other.
    pub fn lay_out(&mut self, draft: Patch) {
        self.conflicts.clear();
        *self.shelf.files() = self.live.clone();
        draft.0.into_iter().for_each(|(path, change)| self.take_in(path, change));
    }

    /// Merges one change into the file as it is live.
    pub fn take_in(&mut self, path: String, FileChange { before, after }: FileChange) {
        self.conflicts.remove(&path);
        let merged = merge(before.as_deref(), after.as_deref(), self.live.get(&path).map(String::as_str));
        let text = merged.unwrap_or_else(|stretches| {
            self.conflicts.insert(path.clone(), (before, stretches));
            after
        });
        _ = match text {
            Some(text) => self.shelf.files().insert(path, text),
            None => self.shelf.files().remove(&path),
        };
    }

    pub fn draft(&self) -> Patch {
        let mut draft = Patch::between(&self.live, &self.shelf.own().files);
        for (path, (base, _)) in &self.conflicts {
            draft.0.entry(path.clone()).and_modify(|change| change.before = base.clone());
        }
        draft
    }

    pub fn save(&self) -> Result<()> {
        let draft = self.draft();
        if draft.0.is_empty() {
            self.path.exists().then(|| std::fs::remove_file(&self.path)).transpose()?;
            return Ok(());
        }
        ensure!(
            draft.bytes() <= MOST_DRAFT_BYTES && draft.0.len() <= MOST_DRAFT_FILES,
            "a draft may hold {} MiB in {MOST_DRAFT_FILES} files at most.",
            MOST_DRAFT_BYTES >> 20
        );
        let others = self.path.parent().and_then(|folder| folder.read_dir().ok()).map_or(0, Iterator::count);
        ensure!(
            others < MOST_DRAFTS || self.path.exists(),
            "you have drafts of {MOST_DRAFTS} packs. Publish or discard one first."
        );
        write_file(&self.path, &serde_json::to_string(&draft)?)
    }
}
