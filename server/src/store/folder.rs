//! The files of a data folder, and the lock that keeps two programs from writing them.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::database::is_gone;
use super::drafts::{self, Draft};
use super::{Database, backups, damage, privacy};

const TRIAL_PREFIX: &str = "trial-";
/// How the names of the server's own files and folders begin. The host may keep others beside them.
const OWN_NAMES: [&str; 12] = [
    "studio",
    "trace.",
    "ssh_host_key",
    "magesoul.db",
    "audit.log",
    "backups",
    "packs",
    "recordings",
    "lock",
    "last-start.toml",
    "replaced-",
    "restored-",
];

#[derive(Clone)]
pub struct Folder(pub PathBuf);

#[derive(Debug, thiserror::Error)]
#[error("another magesoul is already running on the data folder {}", .0.display())]
pub struct NotOurs(PathBuf);

impl Folder {
    pub fn database(&self) -> PathBuf {
        self.0.join("magesoul.db")
    }

    pub fn control_socket(&self) -> PathBuf {
        self.0.join("control.sock")
    }

    /// Builders' drafts, and the history of each pack.
    pub fn studio(&self) -> PathBuf {
        self.0.join("studio")
    }

    /// It is there only while a publish is being written.
    pub fn unfinished_publish(&self) -> PathBuf {
        self.studio().join("publishing.json")
    }

    pub fn audit_log(&self) -> PathBuf {
        self.0.join("audit.log")
    }

    /// The older and then the newer.
    pub fn trace_logs(&self) -> [PathBuf; 2] {
        ["trace.old.log", "trace.log"].map(|name| self.0.join(name))
    }

    pub fn host_key(&self) -> PathBuf {
        self.0.join("ssh_host_key")
    }

    pub fn recordings(&self) -> PathBuf {
        self.0.join("recordings")
    }

    /// What SQLite keeps beside the database.
    pub fn journals(&self) -> [PathBuf; 3] {
        ["wal", "shm", "journal"].map(|ending| self.0.join(format!("magesoul.db-{ending}")))
    }

    pub fn lock_file(&self) -> PathBuf {
        self.0.join("lock")
    }

    /// How the server was last started, for backups made from a shell.
    pub fn last_start(&self) -> PathBuf {
        self.0.join("last-start.toml")
    }

    /// The settings that are read when the host has no other file.
    pub fn settings(&self) -> PathBuf {
        self.0.join("magesoul.toml")
    }

    /// A backup's settings, when the host has a file already.
    pub fn settings_set_aside(&self) -> PathBuf {
        self.0.join("restored-settings.toml")
    }

    /// A backup's copies of packs that were kept outside the data folder.
    pub fn other_packs(&self) -> PathBuf {
        self.0.join("restored-packs")
    }

    /// A place to try something out, which is removed when dropped.
    pub fn trial(&self) -> std::io::Result<TempDir> {
        drafts::scratch_folder(&self.0, TRIAL_PREFIX)
    }

    /// The caller holds the lock, and has no trial under way.
    pub fn clear_trials(&self) {
        drafts::remove_scratch(&self.0, TRIAL_PREFIX);
    }

    fn entries_starting(&self, starts: &[&str]) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.0).into_iter().flatten().flatten();
        let fits = |name: &str| starts.iter().any(|start| name.starts_with(start));
        entries.filter(|entry| fits(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
    }

    /// Takes away all rights but the owner's, however the folder was made.
    pub fn make_private(&self) {
        privacy::close(&self.0);
        privacy::close(&self.database());
        self.entries_starting(&OWN_NAMES).iter().for_each(|path| privacy::close_all(path));
    }

    /// Fails if the database has gone or been emptied, though a game has been kept here. A new game in its place
    /// would let strangers take everyone's names, and its backups would in time push out the good ones.
    fn refuse_a_lost_game(&self, backups: &Path) -> Result<()> {
        let is_lost = match Database::read_only(&self.database()) {
            Ok(database) => database.has_records() == Ok(false) && backups::best(backups).is_some(),
            Err(error) if is_gone(&error) => {
                let signs =
                    self.entries_starting(&["magesoul.db", "audit.log", "last-start.toml", "replaced-"]);
                !signs.is_empty() || backups::best(backups).is_some()
            }
            Err(_) => false,
        };
        if is_lost {
            let elsewhere = !backups.starts_with(&self.0);
            bail!(
                "{} is {}, but a game has been kept here.\n{}\nTo start a new game on purpose, move everything out of {}{}.",
                self.database().display(),
                if self.database().exists() { "empty" } else { "missing" },
                damage::how_to_restore(self, backups),
                self.0.display(),
                if elsewhere { format!(" and {}", backups.display()) } else { String::new() },
            );
        }
        Ok(())
    }

    /// For commands that must not make a new, empty game out of a mistyped path.
    pub fn existing(path: &Path, backups: &Path) -> Result<Folder> {
        let folder = Folder(path.to_owned());
        folder.refuse_a_lost_game(backups)?;
        ensure!(
            folder.database().exists(),
            "there is no saved game in {}; give its folder with --data",
            path.display()
        );
        Ok(folder)
    }

    /// Opens the game for writing, or begins one where none has been. The caller holds the lock.
    pub fn open_database(&self, backups: &Path) -> Result<Database> {
        self.refuse_a_lost_game(backups)?;
        if !self.database().exists() {
            // It appears whole, so an empty file is never the trace of a first start that was cut short.
            let draft = Draft::beside(&self.database())?;
            privacy::create_file(&draft.path("new.db"))?;
            Database::open(&draft.path("new.db"), backups)?;
            draft.settle("new.db", &self.database())?;
        }
        Database::open(&self.database(), backups).map_err(|error| damage::explain(error, self, backups))
    }

    /// Makes the folder if need be. The lock lasts as long as the file is open, so a kill frees it.
    pub fn lock(&self) -> Result<File> {
        let open = || privacy::create_folder(&self.0).and_then(|()| privacy::append_to(&self.lock_file()));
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
