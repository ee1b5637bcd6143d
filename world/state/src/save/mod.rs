//! Turning the state into records and back. The host stores them, and never looks inside.

pub mod codec;
mod comparing;
mod dirty;
pub mod format1;
mod inspecting;
mod keys;
mod reading;
mod reinstating;
mod renaming;
mod writing;
mod written;

use std::collections::BTreeMap;

pub use comparing::{Holdings, item_in};
pub(crate) use dirty::Dirty;
pub use inspecting::{creation_time, ids_held, show_character, verify, without_private_text};
pub(crate) use keys::RecordId;
pub use keys::{
    CHARACTER_PREFIX, DAMAGED_PREFIX, WORLD_PREFIX, character_prefix, data_key, mail_key, record_kind,
    record_kinds,
};
pub use reading::Loaded;
pub use reinstating::{Excerpt, reinstate};
pub use renaming::{ignoring_renamed, preferences_key, renamed, shown_name};
pub(crate) use written::Written;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub key: String,
    pub bytes: Vec<u8>,
}

/// New bytes by key, or nothing for a record to delete.
pub type Changes = BTreeMap<String, Option<Vec<u8>>>;

/// All that changed between two moments when no command was running. It must be committed whole.
#[derive(Debug)]
pub struct Transaction {
    /// Counts up from 1.
    pub number: u64,
    pub changes: Changes,
}

/// The changes whose keys begin with `prefix`.
pub fn changes_under(changes: &Changes, prefix: &str) -> Changes {
    let from_there = changes.range(prefix.to_owned()..);
    let under = from_there.take_while(|(key, _)| key.starts_with(prefix));
    under.map(|(key, bytes)| (key.clone(), bytes.clone())).collect()
}

/// The records as they are after the changes, in order of key.
pub fn with_changes(records: Vec<Record>, changes: Changes) -> Vec<Record> {
    if changes.is_empty() {
        return records;
    }
    let mut newest: Changes = records.into_iter().map(|record| (record.key, Some(record.bytes))).collect();
    newest.extend(changes);
    newest.into_iter().filter_map(|(key, bytes)| Some(Record { key, bytes: bytes? })).collect()
}
