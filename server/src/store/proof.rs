//! Proving a database or a backup by reading all of it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use magesoul_world::save::{CHARACTER_PREFIX, DAMAGED_PREFIX, WORLD_PREFIX};

use super::{Database, privacy};
use crate::host::verify_host_record;

/// What reading every record showed.
#[derive(Default)]
pub struct Proof {
    pub records: usize,
    /// Why each record that cannot be decoded cannot, by key.
    pub unreadable: BTreeMap<String, String>,
}

impl Proof {
    /// A line for each record that cannot be decoded.
    pub fn faults(&self) -> Vec<String> {
        self.unreadable.iter().map(|(key, why)| format!("`{key}`: {why}")).collect()
    }

    /// Whether the backup at `older` may hold a good copy of something that is unreadable here.
    pub fn still_needs(&self, older: &Path) -> bool {
        let lacks_them_too =
            |then: Proof| self.unreadable.keys().all(|key| then.unreadable.contains_key(key));
        !self.unreadable.is_empty() && !prove(older).is_ok_and(lacks_them_too)
    }
}

pub fn prove(path: &Path) -> Result<Proof> {
    let database = Database::read_only(path)?;
    let mut proof = Proof::default();
    database.check_pages()?;
    database.visit("", |record| {
        let of_world = [WORLD_PREFIX, CHARACTER_PREFIX, DAMAGED_PREFIX]
            .iter()
            .any(|prefix| record.key.starts_with(prefix));
        let verdict =
            if of_world { magesoul_world::save::verify(&record) } else { verify_host_record(&record) };
        proof.unreadable.extend(verdict.err().map(|why| (record.key, why.to_string())));
        proof.records += 1;
    })?;
    Ok(proof)
}

/// Copies a database, as it stands after one whole commit, to a new private file, and proves the copy.
pub fn copy(from: &Path, to: &Path) -> Result<Proof> {
    privacy::create_file(to)?;
    Database::read_only(from)?.copy_to(to)?;
    prove(to)
}
