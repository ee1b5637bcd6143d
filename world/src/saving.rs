//! Handing the host what must be saved, and reading back what is not in memory.

use magesoul_state::save::{Record, Transaction, changes_under, with_changes};

use crate::World;

/// The host's store of records.
pub trait Storage {
    /// Every record whose key begins with `prefix`, in order of key, as the transactions taken so far leave them.
    fn read(&self, prefix: &str) -> Result<Vec<Record>, String>;
}

pub(crate) struct Saving {
    pub storage: Box<dyn Storage>,
    /// How many transactions have been taken.
    pub taken: u64,
    /// Someone is waiting for the next one.
    is_awaited: bool,
}

impl Saving {
    pub fn new(storage: Box<dyn Storage>) -> Saving {
        Saving { storage, taken: 0, is_awaited: false }
    }

    /// Asks for a transaction at once, and returns its number.
    pub fn await_transaction(&mut self) -> u64 {
        self.is_awaited = true;
        self.taken + 1
    }
}

impl World {
    /// Records that are not in memory, as they now stand.
    pub(crate) fn read_records(&mut self, prefix: &str) -> Result<Vec<Record>, String> {
        let stored = self.saving.storage.read(prefix)?;
        let records = with_changes(stored, changes_under(self.state.ready_changes(), prefix));
        self.journal.note_read(prefix, &records);
        Ok(records)
    }

    pub(crate) fn delete_records(&mut self, prefix: &str) -> Result<(), String> {
        let records = self.read_records(prefix)?;
        self.state.ready_changes().extend(records.into_iter().map(|record| (record.key, None)));
        Ok(())
    }

    /// Encodes all that must be in the next transaction.
    pub(crate) fn write_dirty(&mut self) {
        self.store_open_tables();
        // Only scripts' data has been marked, which concerns no prompt or quest.
        self.state.take_changed();
        self.state.end_task();
        self.state.write_dirty(&self.links);
    }

    /// Encodes even what could wait, as before a shutdown.
    pub(crate) fn write_everything(&mut self) {
        self.state.hurry_lazy_records(usize::MAX);
        self.write_dirty();
        self.saving.is_awaited = true;
    }

    /// Puts a record of the host's own into the next transaction.
    pub fn put_record(&mut self, key: String, bytes: Option<Vec<u8>>) {
        self.state.ready_changes().insert(key, bytes);
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saving.is_awaited || self.state.has_unsaved_changes() || self.scripts.dirty_tables() > 0
    }

    /// How many records the next transaction would have to encode.
    pub fn dirty_records(&self) -> usize {
        self.state.dirty_records() + self.scripts.dirty_tables()
    }

    /// Whether someone is waiting for the next transaction, so that it should not wait for more changes.
    pub fn is_transaction_awaited(&self) -> bool {
        self.saving.is_awaited
    }

    pub fn take_transaction(&mut self) -> Option<Transaction> {
        if !self.has_unsaved_changes() {
            return None;
        }
        self.journal.note_transaction();
        self.write_dirty();
        self.saving.taken += 1;
        self.saving.is_awaited = false;
        Some(Transaction { number: self.saving.taken, changes: std::mem::take(self.state.ready_changes()) })
    }

    /// Numbers transactions from after `number`, for a world that takes over from another.
    pub fn continue_transactions_after(&mut self, number: u64) {
        self.saving.taken = number;
    }
}
