//! `magesoul backup` and `magesoul restore`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::print;
use crate::cli::Place;
use crate::host::shown;
use crate::settings::Settings;
use crate::store::restoring::{self, Files};
use crate::store::{Folder, append_to, audit_line, backups, damage};

const DOUBLING: &str =
    "Warning: anything that this character has given away or dropped since the backup now exists twice.";

pub fn backup(file: &Path, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    let folder = Folder::existing(&settings.data, &settings.backup_folder())?;
    let backup = backups::make(&folder.database(), Some(&settings), file)
        .map_err(|error| damage::explain(error, &folder, &settings.backup_folder()))?;
    let faults = [backup.proof.faults(), backup.left_out].concat();
    ensure!(
        faults.is_empty(),
        "{} is written, but these cannot be read:\n{}",
        file.display(),
        faults.join("\n")
    );
    print(&format!(
        "Backed up to {}, with the packs and settings, and read back all {} records.",
        file.display(),
        backup.proof.records
    ))
}

fn audit(folder: &Folder, act: &str) -> Result<()> {
    append_to(&folder.audit_log())
        .and_then(|mut log| writeln!(log, "{}", audit_line("(shell)", act)))
        .context("it is restored, but the audit log cannot be written")
}

fn tell_of_files(files: Option<Files>) -> Result<()> {
    let Some(files) = files else {
        return print("This backup holds no packs or settings, so those are as they were.");
    };
    if let Some(folder) = files.other_packs {
        print(&format!(
            "Copies of the packs that were outside the data folder are in {}.",
            folder.display()
        ))?;
    }
    match files.settings {
        Some((path, true)) => print(&format!(
            "The server will read its settings from {}. Check the addresses and paths in it.",
            path.display()
        )),
        Some((path, false)) => {
            print(&format!("Your settings are unchanged. Those of the backup are in {}.", path.display()))
        }
        None => Ok(()),
    }
}

fn restore_character(file: &Path, name: &str, settings: &Settings) -> Result<()> {
    let folder = Folder::existing(&settings.data, &settings.backup_folder())?;
    let _lock = folder.lock().context("nothing was restored")?;
    folder.make_private();
    let kept = restoring::restore_character(file, name, settings).context("nothing was restored")?;
    audit(&folder, &format!("restore {name} from {}", file.display()))?;
    print(&format!("Restored {}. All the data as it was is in {}.\n{DOUBLING}", shown(name), kept.display()))
}

pub fn restore(file: &Path, character: Option<&str>, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    if let Some(name) = character {
        return restore_character(file, name, &settings);
    }
    let folder = Folder(settings.data.clone());
    let _lock = folder.lock().context("nothing was restored")?;
    folder.make_private();
    let restored = restoring::restore(file, &settings)?;
    audit(&folder, &format!("restore from {}", file.display()))?;
    restored
        .proof
        .faults()
        .iter()
        .try_for_each(|fault| print(&format!("Warning: unreadable record {fault}")))?;
    tell_of_files(restored.files)?;
    let kept = restored.replaced.map(|kept| format!(" What they replace is in {}.", kept.display()));
    print(&format!("Restored {} records.{}", restored.proof.records, kept.unwrap_or_default()))
}
