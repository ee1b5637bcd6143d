//! Putting back a whole backup. Nothing is written outside the data folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::drafts::Draft;
use super::enclosures::{self, BUILT_PACKS, HOST_KEY, OTHER_PACKS, SETTINGS};
use super::proof::{self, Proof};
use super::{Folder, backups, privacy};
use crate::settings::{Origin, Settings};

const COPY: &str = "copy.db";
const FILES: &str = "files";

pub struct Restored {
    pub proof: Proof,
    /// The folder that now holds what was replaced, which may be too damaged to copy any other way.
    pub replaced: Option<PathBuf>,
    /// Nothing for a backup that holds only the database.
    pub files: Option<Files>,
}

#[derive(Default)]
pub struct Files {
    /// The backup's settings, if it had any, and whether they are now in use.
    pub settings: Option<(PathBuf, bool)>,
    /// Copies of the packs that were kept outside the data folder.
    pub other_packs: Option<PathBuf>,
}

/// The folder for what a restore replaces, which is made when first needed.
struct Replaced(PathBuf);

impl Replaced {
    fn place_for(&self, path: &Path) -> std::io::Result<PathBuf> {
        privacy::create_folder(&self.0).map(|()| self.0.join(path.file_name().unwrap_or_default()))
    }

    fn take(&self, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            std::fs::rename(path, self.place_for(path)?)
                .with_context(|| format!("cannot move {} aside", path.display()))?;
        }
        Ok(())
    }

    /// Puts `new`, if it exists, in the place of `old`.
    fn swap(&self, new: &Path, old: &Path) -> Result<()> {
        self.take(old)?;
        if new.exists() {
            std::fs::rename(new, old)?;
        }
        Ok(())
    }
}

/// Gives the copy of an outside pack its folder's name again, and returns where it will be within the data folder.
fn name_copy(files: &Path, (number, original): (usize, &Path), data: &Folder) -> Result<Option<PathBuf>> {
    let copies = files.join(OTHER_PACKS);
    let mut name = PathBuf::from(number.to_string());
    if !copies.join(&name).exists() {
        return Ok(None);
    }
    if let Some(own) = original.file_name().filter(|own| !copies.join(own).exists()) {
        std::fs::rename(copies.join(&name), copies.join(own))?;
        name = own.into();
    }
    Ok(Some(data.other_packs().strip_prefix(&data.0)?.join(name)))
}

/// Rewrites the backup's settings in `files`, for where its packs will be.
fn prepare_settings(origin: &Origin, files: &Path, data: &Folder) -> Result<()> {
    let mut packs = Vec::new();
    for (number, original) in origin.packs.iter().enumerate() {
        let copy = name_copy(files, (number, original), data)?;
        packs.push(copy.filter(|_| !original.join("pack.toml").exists()).unwrap_or(original.clone()));
    }
    let path = files.join(SETTINGS);
    let text = if path.exists() { std::fs::read_to_string(&path).ok() } else { Some(String::new()) };
    // A file that was broken when it was backed up comes back as it was.
    if let Some(text) = text.and_then(|text| origin.settings_file(&text, packs)) {
        _ = std::fs::remove_file(&path);
        if !text.trim().is_empty() {
            let mut file = privacy::create_file(&path)?;
            file.write_all(text.as_bytes()).and_then(|()| file.sync_all())?;
        }
    }
    Ok(())
}

fn place_files(origin: &Origin, files: &Path, settings: &Settings, replaced: &Replaced) -> Result<Files> {
    let data = Folder(settings.data.clone());
    let mut placed = Files::default();
    prepare_settings(origin, files, &data)?;
    replaced.swap(&files.join(BUILT_PACKS), &settings.built_packs())?;
    if files.join(OTHER_PACKS).exists() {
        replaced.swap(&files.join(OTHER_PACKS), &data.other_packs())?;
        placed.other_packs = Some(data.other_packs());
    }
    if files.join(HOST_KEY).exists() {
        replaced.swap(&files.join(HOST_KEY), &data.host_key())?;
    }
    if files.join(SETTINGS).exists() {
        // The host's own settings suit this machine, and may be newer. They are a file, or the same arguments.
        let own = settings.origin.clone().with_recorded(&data.last_start());
        let has_own = own.file.is_some() || own == *origin;
        let path = if has_own { data.settings_set_aside() } else { data.settings() };
        replaced.swap(&files.join(SETTINGS), &path)?;
        placed.settings = Some((path, !has_own));
    }
    Ok(placed)
}

/// The caller holds the folder's lock. Nothing is replaced until all of the backup has been read.
pub fn restore(backup: &Path, settings: &Settings) -> Result<Restored> {
    let data = Folder(settings.data.clone());
    let unpack = || {
        let draft = Draft::beside(&data.database())?;
        let proof = proof::copy(backup, &draft.path(COPY))?;
        let origin = enclosures::take_out(&draft.path(COPY), &draft.path(FILES))?;
        anyhow::Ok((draft, proof, origin))
    };
    let (draft, proof, origin) = unpack().context("nothing was restored")?;
    let replaced = Replaced(backups::dated(&data.0, "replaced", ""));
    let put_in_place = || {
        let files =
            origin.map(|origin| place_files(&origin, &draft.path(FILES), settings, &replaced)).transpose()?;
        // The database itself is replaced in one step, so that a crash never leaves the folder without one.
        if data.database().exists() {
            std::fs::hard_link(data.database(), replaced.place_for(&data.database())?)?;
        }
        data.journals().iter().try_for_each(|journal| replaced.take(journal))?;
        draft.settle(COPY, &data.database())?;
        anyhow::Ok(files)
    };
    let files = put_in_place().with_context(|| {
        format!(
            "the restore is not finished, so run it again. All that it has replaced is in {}",
            replaced.0.display()
        )
    })?;
    Ok(Restored { proof, files, replaced: Some(replaced.0).filter(|folder| folder.exists()) })
}
