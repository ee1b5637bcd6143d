//! Keeping a busy game's writing in proportion to its changes.
//!
//! A change to `records` rewrites a whole page, which is some twenty times its size. So a commit appends its changes
//! to `recent`, and merges a few older ones into `records`. Those go in order of key, and so share pages. A record that
//! has changed again by its turn is not merged at all.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use magesoul_world::save::{Changes, changes_under};

use super::Database;
use super::tables::{self, RowNumber};
use super::yielding::yielding;

/// A commit merges at least this many changes. One with no more of its own, and no more waiting, merges them all.
const FEW: usize = 64;
/// A commit of this size fills its pages well enough, and so merges everything too.
const MAX_ROW_BYTES: usize = 4 << 20;
/// A generation is merged within this many commits, which bounds both the table and its copy in memory.
const COMMITS_A_GENERATION: usize = 100;
/// Each commit adds a row to `recent`, and may drop more, so that spent rows never pile up.
const ROWS_DROPPED: usize = 2;

/// No key is in both.
#[derive(Default)]
struct Generations {
    /// These are being merged.
    older: Changes,
    /// These become the older when those are done.
    newer: Changes,
}

/// The changes that are in `recent` and not yet in `records`, so that reading a few records need not search the table.
#[derive(Clone, Default)]
pub(super) struct Unmerged(Arc<RwLock<Generations>>);

impl Unmerged {
    fn read(&self) -> RwLockReadGuard<'_, Generations> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The world's thread may be waiting to read, so this is held for one change at a time.
    fn write(&self) -> RwLockWriteGuard<'_, Generations> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn under(&self, prefix: &str) -> Changes {
        let generations = self.read();
        let mut changes = changes_under(&generations.older, prefix);
        changes.extend(changes_under(&generations.newer, prefix));
        changes
    }

    pub fn count(&self) -> usize {
        let generations = self.read();
        generations.older.len() + generations.newer.len()
    }
}

pub(super) struct Merger {
    pub unmerged: Unmerged,
    /// How many of the older generation each commit merges.
    pace: usize,
    last_row: RowNumber,
    last_older_row: RowNumber,
    /// All that is in this row and those before it has been merged, or changed again.
    last_spent_row: RowNumber,
}

impl Merger {
    /// It takes up what the last program left.
    pub fn resume(database: &Database) -> rusqlite::Result<Merger> {
        let (changes, last_row) = database.recent()?;
        let unmerged = Unmerged::default();
        unmerged.write().newer = changes;
        Ok(Merger { unmerged, pace: FEW, last_row, last_older_row: 0, last_spent_row: 0 })
    }

    /// If it fails, the next commit must hold the same keys.
    pub fn commit(&mut self, database: &mut Database, changes: &Changes) -> rusqlite::Result<()> {
        let bytes: usize =
            changes.iter().map(|(key, value)| key.len() + value.as_ref().map_or(0, Vec::len)).sum();
        if changes.len().max(self.unmerged.count()) <= FEW || bytes > MAX_ROW_BYTES {
            return self.merge_all(database, changes);
        }
        if self.unmerged.read().older.is_empty() {
            self.begin_generation();
        }
        database.transact(|connection| {
            tables::drop_recent(connection, self.last_spent_row, ROWS_DROPPED)?;
            tables::append_recent(connection, self.last_row + 1, changes)?;
            tables::write_records(connection, self.unmerged.read().older.iter().take(self.pace))
        })?;
        self.last_row += 1;
        for _ in 0..self.pace {
            self.unmerged.write().older.pop_first();
        }
        for (key, value) in yielding(changes) {
            let mut generations = self.unmerged.write();
            generations.older.remove(key);
            generations.newer.insert(key.clone(), value.clone());
        }
        Ok(())
    }

    fn begin_generation(&mut self) {
        let mut generations = self.unmerged.write();
        generations.older = std::mem::take(&mut generations.newer);
        self.pace = FEW + generations.older.len() / COMMITS_A_GENERATION;
        self.last_spent_row = self.last_older_row;
        self.last_older_row = self.last_row;
    }

    pub fn merge_all(&mut self, database: &mut Database, changes: &Changes) -> rusqlite::Result<()> {
        database.transact(|connection| {
            let Generations { older, newer } = &*self.unmerged.read();
            tables::write_records(connection, older.iter().chain(newer).chain(changes))?;
            tables::drop_recent(connection, RowNumber::MAX, usize::MAX)
        })?;
        // They are freed after the lock is let go.
        let _merged = std::mem::take(&mut *self.unmerged.write());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use magesoul_world::save::{Record, with_changes};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    struct Trial {
        folder: tempfile::TempDir,
        database: Database,
        merger: Merger,
    }

    impl Trial {
        fn in_folder(folder: tempfile::TempDir) -> Trial {
            let database = Database::open(&folder.path().join("game.db"), folder.path()).unwrap();
            let merger = Merger::resume(&database).unwrap();
            Trial { folder, database, merger }
        }

        fn commit(&mut self, changes: &Changes) -> rusqlite::Result<()> {
            self.merger.commit(&mut self.database, changes)
        }

        fn other_connection(&self) -> rusqlite::Connection {
            rusqlite::Connection::open(self.folder.path().join("game.db")).unwrap()
        }

        fn rows_in(&self, table: &str) -> i64 {
            self.other_connection()
                .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
                .unwrap()
        }

        /// The records as the running server reads them.
        fn as_served(&self, prefix: &str) -> Vec<Record> {
            let mut merged = Vec::new();
            self.database.visit_merged(prefix, |record| merged.push(record)).unwrap();
            with_changes(merged, self.merger.unmerged.under(prefix))
        }
    }

    fn random_changes(chance: &mut ChaCha8Rng, count: usize, keys: u32) -> Changes {
        let mut change = |_| {
            let value = chance.random_bool(0.7).then(|| chance.random::<[u8; 4]>().to_vec());
            (chance.random_range(0..keys).to_string(), value)
        };
        (0..count).map(&mut change).collect()
    }

    #[test]
    fn every_reader_finds_the_newest_values_through_kills_and_failed_commits() {
        let mut chance = ChaCha8Rng::seed_from_u64(1);
        let mut trial = Trial::in_folder(tempfile::tempdir().unwrap());
        let mut expected = Vec::new();
        for _ in 0..400 {
            let count = [0, 10, 70, 150][chance.random_range(0..4)];
            let mut changes = random_changes(&mut chance, count, 600);
            match chance.random_range(0..20) {
                0 => trial = Trial::in_folder(trial.folder),
                1 => trial.merger.merge_all(&mut trial.database, &Changes::new()).unwrap(),
                2 | 3 => {
                    let other = trial.other_connection();
                    other.execute_batch("ALTER TABLE recent RENAME TO hidden").unwrap();
                    trial.commit(&changes).unwrap_err();
                    other.execute_batch("ALTER TABLE hidden RENAME TO recent").unwrap();
                    changes.extend(random_changes(&mut chance, count, 600));
                }
                _ => {}
            }
            trial.commit(&changes).unwrap();
            expected = with_changes(expected, changes);
            for prefix in ["", "1"] {
                let under: Vec<_> =
                    expected.iter().filter(|it| it.key.starts_with(prefix)).cloned().collect();
                assert_eq!(trial.as_served(prefix), under);
                assert_eq!(trial.database.second_connection().unwrap().records(prefix).unwrap(), under);
            }
        }
    }

    #[test]
    fn only_a_commit_of_middling_size_waits_to_be_merged() {
        let mut trial = Trial::in_folder(tempfile::tempdir().unwrap());
        let mut rows_after = |count: usize, bytes: usize| {
            trial.commit(&(0..count).map(|key| (key.to_string(), Some(vec![0; bytes]))).collect()).unwrap();
            trial.rows_in("recent")
        };
        assert_eq!([rows_after(10, 200), rows_after(100, 200), rows_after(100, 50_000)], [0, 1, 0]);
    }

    /// No frozen folder has such a row, since a clean stop leaves none.
    #[test]
    fn a_row_that_a_crash_has_left_keeps_its_format() {
        let mut trial = Trial::in_folder(tempfile::tempdir().unwrap());
        trial.commit(&Changes::from([("b".into(), Some(vec![2]))])).unwrap();
        // It sets `a` to the byte 1, and deletes `b`.
        let row = "INSERT INTO recent VALUES (1, x'9292a161c4010192a162c0')";
        trial.other_connection().execute(row, []).unwrap();
        assert_eq!(
            Trial::in_folder(trial.folder).as_served(""),
            [Record { key: "a".into(), bytes: vec![1] }]
        );
    }

    #[test]
    fn the_table_of_recent_changes_is_bounded_even_if_no_key_comes_twice() {
        let mut trial = Trial::in_folder(tempfile::tempdir().unwrap());
        let mut most = 0;
        for commit in 0..600 {
            trial
                .commit(&(0..100).map(|key| (format!("{commit:03}/{key}"), Some(vec![1]))).collect())
                .unwrap();
            most = most.max(trial.rows_in("recent"));
        }
        assert!((10..2 * COMMITS_A_GENERATION as i64).contains(&most), "{most}");
        trial.merger.merge_all(&mut trial.database, &Changes::new()).unwrap();
        assert_eq!([trial.rows_in("recent"), trial.rows_in("records")], [0, 60_000]);
    }
}
