//! Holds the code's kinds and types of record against the frozen data folders.
//!
//! It is here because only the server knows the host's kinds. `tests/tests/hosting/frozen` plays the same data.

use std::collections::BTreeSet;
use std::path::Path;

use magesoul_world::save::{Record, record_kind, record_kinds, verify, with_changes};

use super::accounts::{HostKind, verify_host_record};
use crate::store::Database;

/// Oldest first.
const FOLDERS: [&str; 2] = ["format-1", "format-2"];

fn frozen_records(folder: &str) -> Vec<Record> {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/frozen").join(folder);
    // Even reading a database leaves files beside it.
    let scratch = tempfile::tempdir().expect("a folder");
    let copy = scratch.path().join("copy.db");
    std::fs::copy(frozen.join("data/magesoul.db"), &copy).expect("a database");
    let records = Database::read_only(&copy).expect("it opens").records("").expect("it reads");
    assert!(!records.is_empty());
    records
}

#[test]
fn every_kind_of_record_has_an_example_in_the_newest_folder() {
    let advice = "has no example; freeze another folder beside those in tests/frozen";
    let records = frozen_records(FOLDERS[FOLDERS.len() - 1]);
    let of_world: BTreeSet<_> = records.iter().filter_map(|record| record_kind(&record.key)).collect();
    for kind in record_kinds() {
        assert!(of_world.contains(kind), "the kind `{kind}` {advice}");
    }
    let of_host: Vec<_> = records.iter().filter_map(|record| Some(HostKind::of(&record.key)?.0)).collect();
    for kind in HostKind::ALL {
        assert!(of_host.contains(&kind), "the kind `{kind:?}` {advice}");
    }
}

#[test]
fn every_frozen_record_decodes_whole() {
    let first = frozen_records(FOLDERS[0]);
    let migrated = with_changes(first.clone(), super::migrate_format_1(&first));
    assert!(migrated.iter().all(|record| record.bytes[0] == magesoul_world::save::codec::FORMAT));
    let mut unreadable = Vec::new();
    for record in FOLDERS.into_iter().flat_map(frozen_records).chain(migrated) {
        let is_of_host = HostKind::of(&record.key).is_some();
        let verdict = if is_of_host { verify_host_record(&record) } else { verify(&record) };
        unreadable.extend(verdict.err().map(|why| format!("`{}`: {why}", record.key)));
    }
    assert!(unreadable.is_empty(), "a change to a saved type needs a new format: {unreadable:#?}");
}
