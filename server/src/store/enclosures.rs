//! The files that a backup holds beside its records: packs, settings and the SSH host key.
//!
//! They are rows of a table `files`, by a path that starts with one of the names below. A backup with no such
//! table holds only the database.

use std::io::Write;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use magesoul_content::{MAX_FILE_BYTES, PackSource};
use rusqlite::Connection;
use walkdir::WalkDir;

use super::drafts::folder_of;
use super::{Folder, privacy};
use crate::settings::{Origin, Settings};

/// The packs in the data folder.
pub const BUILT_PACKS: &str = "packs";
/// The packs that the host keeps elsewhere, each under its place in the origin's list.
pub const OTHER_PACKS: &str = "other-packs";
pub const SETTINGS: &str = "magesoul.toml";
pub const ORIGIN: &str = "origin.toml";
pub const HOST_KEY: &str = "ssh_host_key";

struct Envelope<'a> {
    backup: &'a Connection,
    left_out: Vec<String>,
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.metadata()?.len() <= MAX_FILE_BYTES, "it holds over {} MiB", MAX_FILE_BYTES >> 20);
    Ok(std::fs::read(path)?)
}

impl Envelope<'_> {
    fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.backup.execute("INSERT INTO files VALUES (?1, ?2)", (name, bytes))?;
        Ok(())
    }

    /// A file that cannot be read must not cost the host the rest of the backup.
    fn add_file(&mut self, name: &Path, path: &Path) -> Result<()> {
        match name.to_str().context("its name is not UTF-8").and_then(|name| Ok((name, read_file(path)?))) {
            Ok((name, bytes)) => self.add(name, &bytes)?,
            Err(why) => self.left_out.push(format!("{}: {why}", path.display())),
        }
        Ok(())
    }

    /// Every file that is not hidden, since this may be its only copy.
    fn add_built_packs(&mut self, folder: &Path) -> Result<()> {
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.add_file(
                    &Path::new(BUILT_PACKS).join(entry.path().strip_prefix(folder)?),
                    entry.path(),
                )?,
                Ok(_) => {}
                Err(why) => self.left_out.push(why.to_string()),
            }
        }
        Ok(())
    }

    /// Only the files that the game reads, since the folder may hold anything, even backups.
    fn add_other_pack(&mut self, number: usize, folder: &Path) -> Result<()> {
        match PackSource::read(folder) {
            Ok(pack) => {
                let errors = pack.problems.iter().filter(|problem| problem.is_error());
                self.left_out.extend(errors.map(ToString::to_string));
                for (name, text) in &pack.files {
                    self.add(&format!("{OTHER_PACKS}/{number}/{name}"), text.as_bytes())?;
                }
            }
            Err(problem) => self.left_out.push(problem.to_string()),
        }
        Ok(())
    }
}

/// Adds the files to a copy of the database. Returns those that had to be left out, and why.
pub fn enclose(copy: &Path, settings: &Settings) -> Result<Vec<String>> {
    // A shell command does not have the server's arguments, so the server has written them down.
    let origin = settings.origin.clone().with_recorded(&Folder(settings.data.clone()).last_start());
    let mut backup = Connection::open(copy)?;
    let transaction = backup.transaction()?;
    transaction.execute_batch(
        "DROP TABLE IF EXISTS files; CREATE TABLE files (path TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT",
    )?;
    let mut envelope = Envelope { backup: &transaction, left_out: Vec::new() };
    envelope.add(ORIGIN, origin.to_toml()?.as_bytes())?;
    if let Some(file) = &origin.file {
        envelope.add_file(Path::new(SETTINGS), file)?;
    }
    let host_key = Folder(settings.data.clone()).host_key();
    if host_key.exists() {
        envelope.add_file(Path::new(HOST_KEY), &host_key)?;
    }
    if settings.built_packs().exists() {
        envelope.add_built_packs(&settings.built_packs())?;
    }
    for (number, folder) in origin.pack_folders() {
        envelope.add_other_pack(number, folder)?;
    }
    let left_out = envelope.left_out;
    transaction.commit()?;
    Ok(left_out)
}

fn is_in_bounds(name: &str) -> bool {
    let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let is_known = match name.split_once('/') {
        Some((first, rest)) => [BUILT_PACKS, OTHER_PACKS].contains(&first) && !rest.is_empty(),
        None => [SETTINGS, ORIGIN, HOST_KEY].contains(&name),
    };
    is_plain && is_known
}

/// Moves the files out of a copy of a backup and into a new folder, leaving a plain database.
/// Returns how its server was started, or nothing for a backup that holds only the database.
pub fn take_out(copy: &Path, folder: &Path) -> Result<Option<Origin>> {
    let backup = Connection::open(copy)?;
    let question = "SELECT count(*) FROM sqlite_schema WHERE name = 'files' AND type = 'table'";
    if !backup.query_row(question, [], |row| row.get::<_, bool>(0))? {
        return Ok(None);
    }
    privacy::create_folder(folder)?;
    let mut query = backup.prepare("SELECT path, bytes FROM files")?;
    for row in query.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get::<_, Vec<u8>>(1)?)))? {
        let (name, bytes) = row?;
        ensure!(is_in_bounds(&name), "the backup holds a file called {name:?}, which no backup may");
        let write = |path: &Path| {
            privacy::create_folder(folder_of(path))?;
            let mut file = privacy::create_file(path)?;
            file.write_all(&bytes).and_then(|()| file.sync_all())
        };
        write(&folder.join(&name)).with_context(|| format!("cannot write the backup's file {name:?}"))?;
    }
    backup.execute_batch("DROP TABLE files")?;
    let origin =
        Origin::read(&folder.join(ORIGIN)).context("the backup does not say how its server was started")?;
    std::fs::remove_file(folder.join(ORIGIN))?;
    Ok(Some(origin))
}
