//! `magesoul backup` and `magesoul restore`.

use std::io::{IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::accounts::finish;
use super::print;
use crate::cli::Place;
use crate::control;
use crate::host::Order;
use crate::settings::Settings;
use crate::store::reinstating::Reinstatement;
use crate::store::restoring::{self, Files};
use crate::store::{Database, Folder, NotOurs, append_to, audit_line, backups, damage};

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

pub(super) fn audit(folder: &Folder, act: &str) -> Result<()> {
    append_to(&folder.audit_log())
        .and_then(|mut log| writeln!(log, "{}", audit_line("(shell)", act)))
        .context("the audit log cannot be written")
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

/// No backup holds these, and the server does not start without them.
fn tell_of_missing_secrets(place: &Place) -> Result<()> {
    // Settings that cannot be read are reported when the server starts.
    let Ok(Settings { tls, irc, discord, .. }) = Settings::find(place) else { return Ok(()) };
    let has_tls = tls.listen != "off";
    let files = [
        ("tls.certificate", has_tls, tls.certificate),
        ("tls.key", has_tls, tls.key),
        ("irc.password_file", !irc.channels.is_empty(), irc.password_file),
        ("discord.token_file", !discord.channels.is_empty(), discord.token_file),
    ];
    for (setting, is_used, path) in files {
        if is_used && !path.as_os_str().is_empty() && !path.exists() {
            print(&format!(
                "Before you start the server, put the file for `{setting}` at {}.",
                path.display()
            ))?;
        }
    }
    Ok(())
}

/// Only a host at a terminal is asked, so that a script can restore too.
fn is_confirmed() -> Result<bool> {
    if !std::io::stdin().is_terminal() {
        return Ok(true);
    }
    print("Restore this character? (yes/no)")?;
    let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

pub fn restore_character(file: &Path, name: &str, is_dry_run: bool, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    let backup_folder = settings.backup_folder();
    let folder = Folder::existing(&settings.data, &backup_folder)?;
    let lock = match folder.lock() {
        Err(error) if error.is::<NotOurs>() => None,
        other => Some(other?),
    };
    let explain = |error| damage::explain(error, &folder, &backup_folder).context("nothing was restored");
    let mut database = if lock.is_some() {
        folder.make_private();
        folder.open_database(&backup_folder)?
    } else {
        finish(control::send(&folder.control_socket(), &Order::Save))?;
        Database::read_only(&folder.database()).map_err(explain)?
    };
    let plan = Reinstatement::read(file, name, &database).map_err(explain)?;
    print(&plan.preview(&database).map_err(explain)?)?;
    if is_dry_run || !is_confirmed()? {
        return print("Nothing was restored.");
    }
    let kept = backups::make_dated(&folder.database(), Some(&settings), &backup_folder, "before-restore");
    print(&format!("All the data as it was is in {}.", kept.map_err(explain)?.path.display()))?;
    if lock.is_none() {
        return finish(control::send(&folder.control_socket(), &Order::Restore(Box::new(plan))));
    }
    plan.commit(&mut database).map_err(explain)?;
    audit(&folder, &plan.outcome()).context("it is restored")?;
    print(&plan.outcome())
}

pub fn restore(file: &Path, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    let folder = Folder(settings.data.clone());
    let _lock = folder.lock().context("nothing was restored")?;
    folder.make_private();
    let restored = restoring::restore(file, &settings)?;
    audit(&folder, &format!("restore from {}", file.display())).context("it is restored")?;
    restored
        .proof
        .faults()
        .iter()
        .try_for_each(|fault| print(&format!("Warning: unreadable record {fault}")))?;
    tell_of_files(restored.files)?;
    tell_of_missing_secrets(place)?;
    let kept = restored.replaced.map(|kept| format!(" What they replace is in {}.", kept.display()));
    print(&format!("Restored {} records.{}", restored.proof.records, kept.unwrap_or_default()))
}
