//! Turning the world into records and back. The host stores them, and never looks inside.

mod character;
pub mod codec;
mod held;
mod ledger;
pub(crate) mod records;
mod rooms;
mod shared;
mod things;

use std::ops::Bound;

pub(crate) use character::Whole;
pub use character::{character_prefix, show_character};
pub use held::ids_held;
pub(crate) use ledger::Ledger;
pub use shared::verify;

/// Records under this prefix are all read at start. A character's are read when it logs in.
pub const WORLD_PREFIX: &str = "world/";
pub const CHARACTER_PREFIX: &str = "character/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub key: String,
    pub bytes: Vec<u8>,
}

/// New bytes by key, or nothing for a record to delete.
pub type Changes = std::collections::BTreeMap<String, Option<Vec<u8>>>;

pub fn has_prefix(changes: &Changes, prefix: &str) -> bool {
    let mut from_there = changes.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
    from_there.next().is_some_and(|(key, _)| key.starts_with(prefix))
}

/// All that changed between two moments when no command was running. It must be committed whole.
#[derive(Debug)]
pub struct Cut {
    /// Counts up from 1.
    pub number: u64,
    pub changes: Changes,
}
