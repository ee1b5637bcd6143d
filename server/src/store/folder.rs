//! The files of a data folder, and the lock that keeps two programs from writing them.

use std::fs::{DirBuilder, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

#[derive(Clone)]
pub struct Folder(pub PathBuf);

#[derive(Debug, thiserror::Error)]
#[error("another magesoul is already running on the data folder {}", .0.display())]
pub struct NotOurs(PathBuf);

/// Only its owner may read a folder that holds password hashes and mail.
pub fn create_private(path: &Path) -> std::io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

impl Folder {
    pub fn database(&self) -> PathBuf {
        self.0.join("magesoul.db")
    }

    pub fn control_socket(&self) -> PathBuf {
        self.0.join("control.sock")
    }

    pub fn audit_log(&self) -> PathBuf {
        self.0.join("audit.log")
    }

    /// For commands that must not make a new, empty game out of a mistyped path.
    pub fn existing(path: &Path) -> Result<Folder> {
        let folder = Folder(path.to_owned());
        anyhow::ensure!(
            folder.database().exists(),
            "there is no saved game in {}; give its folder with --data",
            path.display()
        );
        Ok(folder)
    }

    /// Makes the folder if need be. The lock lasts as long as the file is open, so a kill frees it.
    pub fn lock(&self) -> Result<File> {
        let open = || {
            create_private(&self.0)
                .and_then(|()| File::options().create(true).append(true).open(self.0.join("lock")))
        };
        let file = open().with_context(|| format!("cannot write to the data folder {}", self.0.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(NotOurs(self.0.clone()).into()),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock the data folder {}", self.0.display()))
            }
        }
    }
}
