//! Work that is not yet in place, and clearing what a kill has left of it.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

const PREFIX: &str = ".partial-";
const RANDOM_LETTERS: usize = 6;

/// A private folder beside where its files are to go. It is removed when dropped.
pub struct Draft {
    folder: TempDir,
    /// A shared lock on the folder around it, which tells `clear` that the work is alive.
    _claim: File,
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn scratch_folder(inside: &Path, prefix: &str) -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix(prefix)
        .rand_bytes(RANDOM_LETTERS)
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(inside)
}

/// Removes what has the name of a scratch folder with this prefix, or of SQLite's journal for such a name.
pub(super) fn remove_scratch(inside: &Path, prefix: &str) {
    for entry in std::fs::read_dir(inside).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.trim_end_matches("-journal").strip_prefix(prefix));
        if random
            .is_some_and(|it| it.len() == RANDOM_LETTERS && it.bytes().all(|it| it.is_ascii_alphanumeric()))
        {
            _ = std::fs::remove_file(entry.path()).or_else(|_| std::fs::remove_dir_all(entry.path()));
        }
    }
}

/// Does nothing while any program has a draft in the folder.
pub fn clear(folder: &Path) {
    if let Ok(claim) = File::open(folder)
        && claim.try_lock().is_ok()
    {
        remove_scratch(folder, PREFIX);
    }
}

impl Draft {
    pub fn beside(path: &Path) -> Result<Draft> {
        let folder = folder_of(path);
        clear(folder);
        let begin = || {
            let claim = File::open(folder)?;
            // This fails if another program holds the folder, as `flock FOLDER magesoul backup` does, or if the
            // disk has no locks. Then `clear` cannot have it either.
            _ = claim.try_lock_shared().or_else(|_| {
                std::thread::sleep(std::time::Duration::from_secs(1));
                claim.try_lock_shared()
            });
            std::io::Result::Ok(Draft { folder: scratch_folder(folder, PREFIX)?, _claim: claim })
        };
        begin().with_context(|| format!("cannot write beside {}", path.display()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Puts one of its files in place, whole or not at all.
    pub fn settle(&self, name: &str, to: &Path) -> std::io::Result<()> {
        File::open(self.path(name))?.sync_all()?;
        std::fs::rename(self.path(name), to)?;
        File::open(folder_of(to))?.sync_all()
    }
}
