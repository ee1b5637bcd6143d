//! Finding out what is damaged, and telling the host how to mend it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::anyhow;
use magesoul_world::save::{CHARACTER_PREFIX, DAMAGED_PREFIX, WORLD_PREFIX, character_prefix};

use super::database::is_damage;
use super::proof::{self, Proof};
use super::{Database, Folder, backups};
use crate::host::{ACCOUNTS, shown};

const MAX_NAMED: usize = 20;

fn some_of(names: BTreeSet<String>) -> String {
    let more = names.len().checked_sub(MAX_NAMED + 1).map(|more| format!("and {} more", more + 1));
    names.into_iter().take(MAX_NAMED).chain(more).collect::<Vec<_>>().join(", ")
}

/// The command that restores the best backup there is.
fn restore_command(data: &Folder, backups: &Path) -> (String, &'static str) {
    let best = backups::best(backups);
    let file = best.as_ref().map_or("FILE".into(), |path| path.display().to_string());
    let which =
        if best.is_some() { "the latest backup" } else { "a backup from elsewhere, as none is here," };
    (format!("magesoul restore {file} --data {}", data.0.display()), which)
}

pub(super) fn how_to_restore(data: &Folder, backups: &Path) -> String {
    let (command, which) = restore_command(data, backups);
    format!("With the server stopped, restore {which} by `{command}`.")
}

/// Whatever damaged pages keep from being read.
fn beyond_reach(path: &Path) -> BTreeSet<String> {
    let Ok(database) = Database::read_only(path) else { return ["the whole game".into()].into() };
    let mut lost = BTreeSet::new();
    let mut names = Vec::new();
    if database.visit(ACCOUNTS, |account| names.push(account.key[ACCOUNTS.len()..].to_owned())).is_err() {
        lost.insert("the accounts".into());
    }
    if database.visit(WORLD_PREFIX, drop).is_err() {
        lost.insert("the shared world".into());
    }
    let unreadable =
        names.iter().filter(|name| database.visit_merged(&character_prefix(name), drop).is_err());
    lost.extend(unreadable.map(|name| shown(name)));
    lost
}

fn describe_pages(error: &anyhow::Error, data: &Folder, backups: &Path) -> String {
    let lost = beyond_reach(&data.database());
    let lost =
        if lost.is_empty() { String::new() } else { format!("What cannot be read: {}.\n", some_of(lost)) };
    let cause = error.root_cause();
    format!("In {}: {cause}.\n{lost}{}", data.database().display(), how_to_restore(data, backups))
}

fn describe_records(proof: &Proof, data: &Folder, backups: &Path) -> Option<String> {
    // The world has begun such a record afresh, and no longer needs it.
    let keys: BTreeSet<_> = proof.unreadable.keys().filter(|key| !key.starts_with(DAMAGED_PREFIX)).collect();
    if keys.is_empty() {
        return None;
    }
    let is_personal = |key: &&String| key.starts_with(CHARACTER_PREFIX) || key.starts_with(ACCOUNTS);
    let alone = match keys.iter().all(is_personal) {
        true => " Add `--character NAME` to restore only the character that is damaged.",
        false => "",
    };
    Some(format!(
        "In {}, these records cannot be read: {}.\n{}{alone}",
        data.database().display(),
        some_of(keys.into_iter().cloned().collect()),
        how_to_restore(data, backups)
    ))
}

/// Reads the whole database. Returns what is damaged and what to do, if anything is.
pub fn examine(data: &Folder, backups: &Path) -> anyhow::Result<Option<String>> {
    match proof::prove(&data.database()) {
        Ok(proof) => Ok(describe_records(&proof, data, backups)),
        Err(error) if is_damage(&error) => Ok(Some(describe_pages(&error, data, backups))),
        Err(error) => Err(error),
    }
}

/// Puts a full report in the place of an error that damaged pages have caused.
pub fn explain(error: anyhow::Error, data: &Folder, backups: &Path) -> anyhow::Error {
    match proof::prove(&data.database()) {
        Err(cause) if is_damage(&cause) => {
            anyhow!("the database is damaged.\n{}", describe_pages(&cause, data, backups))
        }
        _ => error,
    }
}
