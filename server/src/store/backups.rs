//! Making a backup and proving it, keeping a schedule of them, and putting one back.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use magesoul_world::save::{CHARACTER_PREFIX, Changes, WORLD_PREFIX, character_prefix};

use super::folder::create_private;
use super::{Database, Folder};
use crate::host::{account_key, verify_host_record};

pub const SCHEDULED: &str = "scheduled";

/// What reading every record of a database showed.
#[derive(Default)]
pub struct Proof {
    pub records: usize,
    /// Each record that cannot be decoded, and why.
    pub unreadable: Vec<String>,
}

pub fn prove(path: &Path) -> Result<Proof> {
    let (database, mut proof) = (Database::read_only(path)?, Proof::default());
    database.check_pages()?;
    database.visit("", |record| {
        let of_world = [WORLD_PREFIX, CHARACTER_PREFIX].iter().any(|prefix| record.key.starts_with(prefix));
        let verdict =
            if of_world { magesoul_world::save::verify(&record) } else { verify_host_record(&record) };
        proof.unreadable.extend(verdict.err().map(|why| format!("`{}`: {why}", record.key)));
        proof.records += 1;
    })?;
    Ok(proof)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A proved copy of `from`, on disk but not yet at `to`.
fn stage(from: &Path, to: &Path) -> Result<(tempfile::NamedTempFile, Proof)> {
    let copy = tempfile::Builder::new()
        .prefix(".partial-")
        .tempfile_in(folder_of(to))
        .with_context(|| format!("cannot write beside {}", to.display()))?;
    Database::read_only(from)?.copy_to(copy.path())?;
    let proof = prove(copy.path())?;
    copy.as_file().sync_all()?;
    Ok((copy, proof))
}

fn settle(copy: tempfile::NamedTempFile, to: &Path) -> Result<()> {
    copy.persist(to)?;
    Ok(File::open(folder_of(to))?.sync_all()?)
}

/// The file appears whole and proved, or not at all. It replaces nothing but an earlier backup.
pub fn make(database: &Path, to: &Path) -> Result<Proof> {
    if to.metadata().is_ok_and(|about| about.len() > 0) {
        let is_live = Folder(folder_of(&to.canonicalize()?).to_owned()).database() == to.canonicalize()?
            && to.with_file_name("lock").exists();
        ensure!(
            !is_live && Database::read_only(to).is_ok(),
            "{} exists and is not a backup, so it is left alone",
            to.display()
        );
    }
    let (copy, proof) = stage(database, to)?;
    settle(copy, to).map(|()| proof)
}

fn dated(folder: &Path, kind: &str, extension: &str) -> PathBuf {
    folder.join(format!(
        "{kind}-{}{extension}",
        humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '-'], "")
    ))
}

pub fn make_dated(database: &Path, folder: &Path, kind: &str) -> Result<(PathBuf, Proof)> {
    create_private(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let path = dated(folder, kind, ".db");
    make(database, &path).map(|proof| (path, proof))
}

/// The scheduled backups, oldest first.
pub fn scheduled(folder: &Path) -> Vec<PathBuf> {
    let is_scheduled = |name: &str| {
        name.strip_prefix(SCHEDULED).is_some_and(|rest| rest.starts_with("-2") && rest.ends_with("Z.db"))
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| is_scheduled(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// Older ones go only once the new one has proved readable, so damage cannot push out the last good copy.
pub fn make_scheduled(database: &Path, folder: &Path, keep: usize) -> Result<(PathBuf, Proof)> {
    let (path, proof) = make_dated(database, folder, SCHEDULED)?;
    let mut older = scheduled(folder);
    older.truncate(older.len().saturating_sub(keep));
    for old in older {
        if proof.unreadable.is_empty()
            || prove(&old).is_ok_and(|then| then.unreadable.len() >= proof.unreadable.len())
        {
            std::fs::remove_file(old)?;
        }
    }
    Ok((path, proof))
}

/// Returns the folder that now holds the replaced files, which may be too damaged to copy any other way.
pub fn restore(backup: &Path, data: &Folder) -> Result<(Proof, Option<PathBuf>)> {
    let database = data.database();
    let (copy, proof) = stage(backup, &database)?;
    let kept = database.exists().then(|| dated(&data.0, "replaced", ""));
    for ending in ["", "-wal", "-shm", "-journal"] {
        let name = format!("{}{ending}", database.file_name().unwrap_or_default().display());
        match &kept {
            _ if !data.0.join(&name).exists() => {}
            Some(kept) => create_private(kept)
                .and_then(|()| std::fs::hard_link(data.0.join(&name), kept.join(&name)))?,
            None => {}
        }
        // The database itself is replaced in one step, so that a crash never leaves the folder empty.
        if !ending.is_empty() && data.0.join(&name).exists() {
            std::fs::remove_file(data.0.join(&name))?;
        }
    }
    settle(copy, &database).map(|()| (proof, kept))
}

/// Returns the backup made first of all that was there.
pub fn restore_character(backup: &Path, name: &str, data: &Folder, backups: &Path) -> Result<PathBuf> {
    let (source, key) = (Database::read_only(backup)?, name.to_lowercase());
    let mut records = source.records(&character_prefix(&key))?;
    ensure!(!records.is_empty(), "{} has no character called {name}", backup.display());
    magesoul_world::save::show_character(&records).map_err(|why| anyhow::anyhow!("in the backup, {why}"))?;
    let mut target = Database::open(&data.database(), backups)?;
    let one = |database: &Database, key: String| {
        anyhow::Ok(database.records(&key)?.into_iter().find(|record| record.key == key))
    };
    records.extend(one(&source, format!("{WORLD_PREFIX}profile/{key}"))?);
    // A password changed or rights taken away since the backup must stay so.
    if one(&target, account_key(&key))?.is_none_or(|account| verify_host_record(&account).is_err()) {
        records.extend(one(&source, account_key(&key))?);
    }
    let (kept, _) = make_dated(&data.database(), backups, "before-restore")?;
    target
        .commit(&records.into_iter().map(|record| (record.key, Some(record.bytes))).collect::<Changes>())?;
    Ok(kept)
}
