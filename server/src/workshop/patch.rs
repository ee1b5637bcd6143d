//! Changes to the files of one pack, and writing them so that a kill cannot leave half of them.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use magesoul_content::{Place, utf8_text, with_plain_line_ends};
use serde::{Deserialize, Serialize};

use super::Files;
use crate::packs;
use crate::store::Folder;

/// A file that is not there has no text.
#[derive(Clone, Serialize, Deserialize)]
pub struct FileChange {
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Patch(pub BTreeMap<String, FileChange>);

/// One file's change, as `diff -u` would write it.
#[derive(Hash, Serialize, Deserialize)]
pub struct Difference {
    pub path: String,
    pub lines: String,
    pub is_added: bool,
    pub is_removed: bool,
}

impl Patch {
    pub fn between(before: &Files, after: &Files) -> Patch {
        let changed = before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path));
        let change = |path| FileChange { before: before.get(path).cloned(), after: after.get(path).cloned() };
        Patch(changed.map(|path| (path.clone(), change(path))).collect())
    }

    pub fn apply(&self, files: &mut Files) {
        for (path, change) in &self.0 {
            _ = match &change.after {
                Some(text) => files.insert(path.clone(), text.clone()),
                None => files.remove(path),
            };
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.values().flat_map(|change| [&change.before, &change.after]).flatten().map(String::len).sum()
    }

    pub fn differences(&self) -> Vec<Difference> {
        let difference = |(path, FileChange { before, after }): (&String, &FileChange)| {
            let [old, new] = [before, after].map(|text| text.as_deref().unwrap_or_default());
            Difference {
                path: path.clone(),
                lines: diffy::create_patch(old, new).to_string(),
                is_added: before.is_none(),
                is_removed: after.is_none(),
            }
        };
        self.0.iter().map(difference).collect()
    }

    /// It is noted first, so that the next start can finish it.
    pub(super) fn write(&self, pack_folder: &Path, data: &Folder) -> Result<()> {
        let note = data.unfinished_publish();
        packs::write_file(&note, &serde_json::to_string(&(std::path::absolute(pack_folder)?, self))?)?;
        let written = self.write_side(pack_folder, |change| &change.after);
        if written.is_err() {
            _ = self.write_side(pack_folder, |change| &change.before);
        }
        std::fs::remove_file(note)?;
        written
    }

    fn write_side(&self, folder: &Path, side: impl Fn(&FileChange) -> &Option<String>) -> Result<()> {
        let write = |(path, change): (&String, &FileChange)| match side(change) {
            Some(text) => packs::write_file(&folder.join(path), text),
            None => std::fs::remove_file(folder.join(path))
                .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
                .with_context(|| format!("cannot remove {path}")),
        };
        // Each is tried, so that one file that cannot be written does not stop the others being put back.
        self.0.iter().map(write).fold(Ok(()), Result::and)
    }
}

/// Writes what a kill cut short. A file that has been edited since is left as it is.
pub fn finish_publishing(data: &Folder) -> Result<()> {
    let note = data.unfinished_publish();
    let Ok(text) = std::fs::read_to_string(&note) else { return Ok(()) };
    let (folder, mut patch): (PathBuf, Patch) =
        serde_json::from_str(&text).with_context(|| format!("cannot read {}", note.display()))?;
    patch.0.retain(|path, change| {
        let bytes = std::fs::read(folder.join(path)).ok();
        let now = bytes.as_ref().and_then(|bytes| utf8_text(bytes, &Place::new(path.as_str(), 1)).ok());
        now.map(with_plain_line_ends) == change.before
    });
    patch.write_side(&folder, |change| &change.after)?;
    tracing::info!("finished a publish to {} that was cut short", folder.display());
    Ok(std::fs::remove_file(note)?)
}
