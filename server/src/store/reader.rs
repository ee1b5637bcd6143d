//! Reading records as they now stand, without waiting for the store thread, which may be stuck in a commit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magesoul_world::Storage;
use magesoul_world::save::{Changes, Record, Transaction, changes_under, with_changes};

use super::database::{Database, shows_damage};
use super::merging::Unmerged;
use super::writer::{News, Reporter};

/// The newest value of each key that is not on disk yet.
#[derive(Default)]
pub(super) struct Backlog {
    /// What the store thread is committing, or has failed to.
    committing: Arc<Changes>,
    waiting: Changes,
    newest_transaction: u64,
}

impl Backlog {
    pub fn add(&mut self, transaction: Transaction) {
        self.waiting.extend(transaction.changes);
        self.newest_transaction = transaction.number;
    }

    /// All that is to be committed, and the number of the last transaction in it.
    pub fn begin_commit(&mut self) -> (Arc<Changes>, u64) {
        let waiting = std::mem::take(&mut self.waiting);
        if self.committing.is_empty() {
            self.committing = Arc::new(waiting);
        } else {
            Arc::make_mut(&mut self.committing).extend(waiting);
        }
        (self.committing.clone(), self.newest_transaction)
    }

    pub fn end_commit(&mut self) {
        self.committing = Arc::default();
    }
}

/// A panic on the world's thread is recovered from, and leaves nothing here half done.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub struct Reader {
    /// A connection of its own, until the store stops.
    pub(super) database: Arc<Mutex<Option<Database>>>,
    pub(super) backlog: Arc<Mutex<Backlog>>,
    pub(super) unmerged: Unmerged,
    pub(super) report: Reporter,
}

impl Reader {
    pub(super) fn failure(&self, error: &rusqlite::Error) -> String {
        if shows_damage(error) {
            (self.report)(News::Damage(error.to_string()));
        }
        error.to_string()
    }
}

impl Storage for Reader {
    fn read(&self, prefix: &str) -> Result<Vec<Record>, String> {
        // A change moves through these places in this order, so one that moves meanwhile is seen twice and not missed.
        let unsaved = {
            let backlog = lock(&self.backlog);
            let mut unsaved = changes_under(&backlog.committing, prefix);
            unsaved.extend(changes_under(&backlog.waiting, prefix));
            unsaved
        };
        let mut changes = self.unmerged.under(prefix);
        changes.extend(unsaved);
        let mut merged = Vec::new();
        let database = lock(&self.database);
        let database = database.as_ref().ok_or("the store has stopped")?;
        database.visit_merged(prefix, |record| merged.push(record)).map_err(|error| self.failure(&error))?;
        Ok(with_changes(merged, changes))
    }
}
