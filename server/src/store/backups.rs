//! Making backups, finding them, and keeping only so many.
//!
//! A backup is a copy of the database, with the packs and settings enclosed in a second table.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::drafts::{Draft, folder_of};
use super::proof::{self, Proof};
use super::thinning::{self, Kept};
use super::{Database, Folder, enclosures, privacy};
use crate::settings::Settings;

const SCHEDULED: &str = "scheduled";
const COPY: &str = "copy.db";
const SPARE_BYTES: u64 = 64 << 20;

pub struct Backup {
    pub path: PathBuf,
    pub proof: Proof,
    /// Each file of a pack or of the settings that could not be put in, and why.
    pub left_out: Vec<String>,
}

fn is_live(path: &Path) -> Result<bool> {
    let path = path.canonicalize()?;
    let folder = Folder(folder_of(&path).to_owned());
    Ok(folder.database() == path && folder.lock_file().exists())
}

/// The file appears whole and proved, or not at all. It replaces nothing but an earlier backup that is no better.
/// With no settings, it holds only the database.
pub fn make(database: &Path, settings: Option<&Settings>, to: &Path) -> Result<Backup> {
    let replaces = to.metadata().is_ok_and(|about| about.len() > 0);
    if replaces {
        ensure!(
            !is_live(to)? && Database::read_only(to).is_ok(),
            "{} exists and is not a backup, so it is left alone",
            to.display()
        );
        // A copy of damaged pages may look whole and yet lack records.
        Database::read_only(database)?.check_pages()?;
    }
    let draft = Draft::beside(to)?;
    let proof = proof::copy(database, &draft.path(COPY))?;
    ensure!(
        !replaces || !proof.still_needs(to),
        "{} is left alone, because these records can no longer be read:\n{}",
        to.display(),
        proof.faults().join("\n")
    );
    let left_out = settings.map(|settings| enclosures::enclose(&draft.path(COPY), settings)).transpose()?;
    draft.settle(COPY, to)?;
    Ok(Backup { path: to.to_owned(), proof, left_out: left_out.unwrap_or_default() })
}

pub(super) fn dated(folder: &Path, kind: &str, extension: &str) -> PathBuf {
    folder.join(format!(
        "{kind}-{}{extension}",
        humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '-'], "")
    ))
}

pub fn make_dated(database: &Path, settings: Option<&Settings>, folder: &Path, kind: &str) -> Result<Backup> {
    privacy::create_folder(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    make(database, settings, &dated(folder, kind, ".db"))
}

/// The files whose names fit, in order of name.
fn named(folder: &Path, fits: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let fitting = entries.filter(|entry| fits(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = fitting.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_dated(name: &str) -> bool {
    name.contains("-2") && name.ends_with("Z.db")
}

/// The scheduled backups, oldest first.
pub fn scheduled(folder: &Path) -> Vec<PathBuf> {
    named(folder, |name| name.starts_with(&format!("{SCHEDULED}-2")) && is_dated(name))
}

/// The folder may be shared with other programs, so only what the server has put there is closed.
pub fn make_private(folder: &Path) {
    named(folder, is_dated).iter().for_each(|backup| privacy::close(backup));
}

pub fn time_of(backup: &Path) -> Option<SystemTime> {
    backup.metadata().and_then(|about| about.modified()).ok()
}

/// Every backup in the folder that holds a game, whoever made it, newest first.
fn proved(folder: &Path) -> impl Iterator<Item = (PathBuf, Proof)> {
    let mut paths = named(folder, |name| name.ends_with(".db"));
    paths.sort_by_cached_key(|path| time_of(path));
    let backups = paths.into_iter().rev().filter(|path| is_live(path).is_ok_and(|is_live| !is_live));
    backups
        .filter_map(|path| proof::prove(&path).ok().map(|proof| (path, proof)))
        .filter(|(_, proof)| proof.records > 0)
}

/// The newest in which every record can be read.
pub fn latest_good(folder: &Path) -> Option<PathBuf> {
    proved(folder).find(|(_, proof)| proof.unreadable.is_empty()).map(|(path, _)| path)
}

/// The one to restore from.
pub fn best(folder: &Path) -> Option<PathBuf> {
    latest_good(folder).or_else(|| proved(folder).next().map(|(path, _)| path))
}

/// From its name, since a copy of the folder may have lost its files' times.
fn dated_time(backup: &Path) -> Option<u64> {
    let stamp =
        backup.file_name()?.to_str()?.rsplit('-').next()?.get(..15).filter(|stamp| stamp.is_ascii())?;
    let [year, month, day, hour, minute, second] =
        [0..4, 4..6, 6..8, 9..11, 11..13, 13..15].map(|part| &stamp[part]);
    let time = humantime::parse_rfc3339(&format!("{year}-{month}-{day}T{hour}:{minute}:{second}Z")).ok()?;
    Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
}

fn size_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |about| about.len())
}

/// Removes the scheduled backups that are not wanted or do not fit, unless `proof` shows that one is still needed.
/// It leaves `spare` bytes of the disk free if it can, and says whether it could.
fn thin(settings: &Settings, proof: &Proof, spare: u64) -> Result<bool> {
    let folder = settings.backup_folder();
    let space = || {
        rustix::fs::statvfs(&folder).map(|disk| [disk.f_blocks, disk.f_bavail].map(|it| it * disk.f_frsize))
    };
    let [whole, free] = space()?;
    let found = |path: PathBuf| Some((Kept { time: dated_time(&path)?, bytes: size_of(&path) }, path));
    let (kept, paths): (Vec<_>, Vec<_>) = scheduled(&folder).into_iter().filter_map(found).unzip();
    let used: u64 = kept.iter().map(|it| it.bytes).sum();
    // Those made before a restore or a migration count too, though only the host removes them.
    let others = named(&folder, is_dated).iter().map(|path| size_of(path)).sum::<u64>().saturating_sub(used);
    let share = (whole / 100 * u64::from(settings.backups.disk_percent.get())).saturating_sub(others);
    // If even removing them all would not leave enough, then something else has filled the disk.
    let room = (free + used).checked_sub(spare).unwrap_or(u64::MAX);
    for place in thinning::surplus(&kept, &settings.backups, share.min(room)) {
        if !proof.still_needs(&paths[place]) {
            std::fs::remove_file(&paths[place])?;
        }
    }
    Ok(space()?[1] >= spare)
}

/// Older ones go only when the game has proved as good as they are, so damage cannot push out the last good copy.
pub fn make_scheduled(settings: &Settings) -> Result<Backup> {
    let database = Folder(settings.data.clone()).database();
    let folder = settings.backup_folder();
    Database::read_only(&database)?.check_pages()?;
    privacy::create_folder(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    // The game's own saves need room too.
    let needed = 2 * size_of(&database) + SPARE_BYTES;
    let disk = rustix::fs::statvfs(&folder)?;
    ensure!(
        disk.f_bavail * disk.f_frsize >= needed || thin(settings, &proof::prove(&database)?, needed)?,
        "its disk has under {} MiB free, and a backup must not fill it",
        needed >> 20
    );
    let backup = make_dated(&database, Some(settings), &folder, SCHEDULED)?;
    thin(settings, &backup.proof, 0)?;
    Ok(backup)
}
