//! `magesoul backup` and `magesoul restore`.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::print;
use crate::cli::Place;
use crate::settings::Settings;
use crate::store::{Folder, audit_line, backups};

const DOUBLING: &str =
    "Warning: anything that this character has given away or dropped since the backup now exists twice.";

pub fn backup(file: &Path, place: &Place) -> Result<()> {
    let proof = backups::make(&Folder::existing(&Settings::find(place)?.data)?.database(), file)?;
    ensure!(
        proof.unreadable.is_empty(),
        "{} is written, but these records in it cannot be read:\n{}",
        file.display(),
        proof.unreadable.join("\n")
    );
    print(&format!("Backed up to {}, and read back all {} records.", file.display(), proof.records))
}

fn audit(folder: &Folder, act: &str) -> Result<()> {
    let log = File::options().create(true).append(true).open(folder.audit_log());
    log.and_then(|mut log| writeln!(log, "{}", audit_line("(shell)", act)))
        .context("it is restored, but the audit log cannot be written")
}

pub fn restore(file: &Path, character: Option<&str>, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    let folder =
        if character.is_some() { Folder::existing(&settings.data)? } else { Folder(settings.data.clone()) };
    let _lock = folder.lock().context("nothing was restored")?;
    if let Some(name) = character {
        let kept = backups::restore_character(file, name, &folder, &settings.backup_folder())?;
        audit(&folder, &format!("restore {name} from {}", file.display()))?;
        return print(&format!(
            "Restored {name}. All the data as it was is in {}.\n{DOUBLING}",
            kept.display()
        ));
    }
    let (proof, kept) = backups::restore(file, &folder).context("nothing was restored")?;
    audit(&folder, &format!("restore from {}", file.display()))?;
    proof.unreadable.iter().try_for_each(|record| print(&format!("Warning: unreadable record {record}")))?;
    print(&format!(
        "Restored {} records.{}",
        proof.records,
        kept.map(|kept| format!(" What they replace is in {}.", kept.display())).unwrap_or_default()
    ))
}
