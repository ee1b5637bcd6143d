//! Holds the code's kinds and types of record against the frozen data folders.
//!
//! It is here because only the server knows the host's kinds. `tests/tests/hosting/frozen` plays the same data.

use std::collections::BTreeSet;

use magesoul_world::save::{Record, record_kind, record_kinds, verify, with_changes};

use super::accounts::{HostKind, verify_host_record};
use crate::store::Database;

/// Of every frozen folder.
fn frozen_records() -> Vec<Record> {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/frozen"));
    let mut records = Vec::new();
    for folder in folders.expect("the frozen folders are there") {
        // Even reading a database leaves files beside it.
        let scratch = tempfile::tempdir().expect("a folder");
        let copy = scratch.path().join("copy.db");
        std::fs::copy(folder.expect("a folder").path().join("data/magesoul.db"), &copy).expect("a database");
        records.extend(Database::read_only(&copy).expect("it opens").records("").expect("it reads"));
    }
    assert!(!records.is_empty());
    records
}

#[test]
fn every_kind_of_record_has_a_frozen_example() {
    let advice = "has no example; freeze another folder beside those in tests/frozen";
    let records = frozen_records();
    let migrated = with_changes(records.clone(), super::migrate_format_1(&records));
    let of_world: BTreeSet<_> = migrated.iter().filter_map(|record| record_kind(&record.key)).collect();
    // Format 1 had no doors or flags. The folder of the first release that saves them will have one of each.
    for kind in record_kinds().filter(|kind| !["door", "flag"].contains(kind)) {
        assert!(of_world.contains(kind), "the kind `{kind}` {advice}");
    }
    let of_host: Vec<_> = records.iter().filter_map(|record| Some(HostKind::of(&record.key)?.0)).collect();
    for kind in HostKind::ALL {
        assert!(of_host.contains(&kind), "the kind `{kind:?}` {advice}");
    }
}

/// Bincode names no fields, so a type that has gained or lost one runs out of bytes or leaves some over.
#[test]
fn every_frozen_record_decodes_whole() {
    let mut unreadable = Vec::new();
    let frozen = frozen_records();
    let migrated = with_changes(frozen.clone(), super::migrate_format_1(&frozen));
    assert!(migrated.iter().all(|record| record.bytes[0] == magesoul_world::save::codec::FORMAT));
    for record in frozen.into_iter().chain(migrated) {
        let is_of_host = HostKind::of(&record.key).is_some();
        let verdict = if is_of_host { verify_host_record(&record) } else { verify(&record) };
        unreadable.extend(verdict.err().map(|why| format!("`{}`: {why}", record.key)));
    }
    assert!(unreadable.is_empty(), "a change to a saved type needs a new format: {unreadable:#?}");
}
