//! The SQLite file that holds a game's records: opening, migrating, reading and committing.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use magesoul_world::save::{Changes, Record};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use super::merging::Merger;
use super::tables::{self, RowNumber};

/// "MSOL", which marks a file as ours.
const APPLICATION_ID: i32 = 0x4d53_4f4c;
/// How long a commit waits for another program's lock before it counts as failed.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Database(Connection);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Damaged(String);

#[derive(Debug, thiserror::Error)]
#[error("it holds no saved game")]
struct NoGame;

pub(super) fn shows_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// Whether the file is missing, or holds nothing.
pub(super) fn is_gone(error: &anyhow::Error) -> bool {
    error.is::<NoGame>()
        || error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == ErrorKind::NotFound)
}

/// Whether the file itself is at fault, and not the disk or a lock.
pub(super) fn is_damage(error: &anyhow::Error) -> bool {
    error.is::<Damaged>() || is_gone(error) || error.downcast_ref().is_some_and(shows_damage)
}

/// A new record format adds a step here, even an empty one, so that older programs refuse its data.
/// A step that rewrites records must first merge `recent` into them.
fn migrations() -> Vec<M<'static>> {
    vec![
        M::up(
            "PRAGMA application_id = 0x4d534f4c; CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT, WITHOUT ROWID;",
        ),
        M::up_with_hook("", |transaction: &rusqlite::Transaction| {
            let mut records = Vec::new();
            tables::visit_records(transaction, "", |record| records.push(record))?;
            Ok(tables::write_records(transaction, &crate::host::migrate_format_1(&records))?)
        }),
        M::up("CREATE TABLE recent (number INTEGER PRIMARY KEY, changes BLOB NOT NULL) STRICT"),
    ]
}

impl Database {
    /// Opens for writing, making or migrating it. A backup goes to `backups` before any migration.
    pub fn open(path: &Path, backups: &Path) -> Result<Database> {
        Database::open_with(path, backups, &migrations())
            .with_context(|| format!("cannot open {}", path.display()))
    }

    fn open_with(path: &Path, backups: &Path, migrations: &[M]) -> Result<Database> {
        if path.metadata().is_ok_and(|about| about.len() > 0) {
            // Only a connection that may write can undo what a crash has left in a journal.
            if Path::new(&format!("{}-journal", path.display())).exists() {
                Connection::open(path)?.execute_batch("PRAGMA user_version")?;
            }
            let (_, version) = Database::inspect(path, migrations.len())?;
            if (1..migrations.len()).contains(&version) {
                super::backups::make_dated(path, None, backups, "before-migration")
                    .context("cannot back up before migrating")?;
            }
        }
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        // Records are small and each change writes its whole page, so pages are small too.
        connection.execute_batch(
            "PRAGMA page_size = 4096; PRAGMA cache_size = -2048; PRAGMA journal_mode = WAL;
             PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 10000; PRAGMA journal_size_limit = 67108864;",
        )?;
        Migrations::from_slice(migrations).to_latest(&mut connection)?;
        ensure!(!connection.is_readonly(rusqlite::MAIN_DB)?, "it cannot be written");
        Ok(Database(connection))
    }

    pub fn read_only(path: &Path) -> Result<Database> {
        let open = || {
            // SQLite would delete the log beside an empty file, and that may be all that is left of a game.
            ensure!(path.metadata()?.len() > 0, NoGame);
            let (database, version) = Database::inspect(path, migrations().len())?;
            ensure!(version > 0, NoGame);
            Ok(database)
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Refuses, without writing to it, a file that is another program's or a newer version's.
    fn inspect(path: &Path, newest: usize) -> Result<(Database, usize)> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.busy_timeout(PATIENCE)?;
        let number = |query: &str| connection.query_row(query, [], |row| row.get::<_, i32>(0));
        let version = usize::try_from(number("PRAGMA user_version")?).unwrap_or(usize::MAX);
        ensure!(
            number("PRAGMA application_id")? == APPLICATION_ID
                || number("SELECT count(*) FROM sqlite_schema")? == 0,
            "it is not a Magesoul database"
        );
        ensure!(
            version <= newest,
            "it was written by a newer Magesoul (data version {version}; this one reads up to {newest}), and is left untouched"
        );
        Ok((Database(connection), version))
    }

    pub(super) fn transact(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> rusqlite::Result<()> {
        let transaction = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        work(&transaction)?;
        transaction.commit()
    }

    /// For a game that is not running. It leaves nothing unmerged.
    pub fn commit(&mut self, changes: &Changes) -> rusqlite::Result<()> {
        Merger::resume(self)?.merge_all(self, changes)
    }

    /// The newest value of each key in `recent`, and the last of its rows.
    pub(super) fn recent(&self) -> rusqlite::Result<(Changes, RowNumber)> {
        Ok((tables::read_recent(&self.0, "")?, tables::last_recent_row(&self.0)?))
    }

    /// A backup may be from before there was such a table.
    fn has_recent_table(&self) -> rusqlite::Result<bool> {
        self.0.table_exists(None, "recent")
    }

    /// Moves the log into the database, so that the next commit can use the log's room again. It waits for no one.
    pub fn checkpoint(&self) -> rusqlite::Result<()> {
        self.0.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")
    }

    /// Goes through the records as they stand after one whole commit, in order of key.
    pub fn visit(&self, prefix: &str, mut each: impl FnMut(Record)) -> rusqlite::Result<()> {
        let snapshot = self.0.unchecked_transaction()?;
        let mut recent =
            if self.has_recent_table()? { tables::read_recent(&snapshot, prefix)? } else { Changes::new() };
        let mut give = |(key, bytes): (String, Option<Vec<u8>>)| {
            if let Some(bytes) = bytes {
                each(Record { key, bytes });
            }
        };
        tables::visit_records(&snapshot, prefix, |record| {
            while let Some(earlier) = recent.first_entry().filter(|first| *first.key() < record.key) {
                give(earlier.remove_entry());
            }
            give(recent.remove_entry(&record.key).unwrap_or((record.key, Some(record.bytes))));
        })?;
        recent.into_iter().for_each(give);
        Ok(())
    }

    /// The same without the unmerged changes, which it saves a search through.
    pub(super) fn visit_merged(&self, prefix: &str, each: impl FnMut(Record)) -> rusqlite::Result<()> {
        tables::visit_records(&self.0, prefix, each)
    }

    /// For reading beside this one.
    pub fn second_connection(&self) -> Result<Database> {
        Database::read_only(Path::new(self.0.path().context("the path is not UTF-8")?))
    }

    pub fn records(&self, prefix: &str) -> rusqlite::Result<Vec<Record>> {
        let mut records = Vec::new();
        self.visit(prefix, |record| records.push(record)).map(|()| records)
    }

    /// Writes the state after one whole commit to an empty file, while others go on writing.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        self.0.execute("VACUUM INTO ?1", [path.to_str().context("the path is not UTF-8")?])?;
        Ok(())
    }

    pub fn check_pages(&self) -> Result<()> {
        let verdict: String = self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        let fault = verdict.lines().next_back().unwrap_or_default();
        ensure!(verdict == "ok", Damaged(format!("a page is damaged ({fault})")));
        Ok(())
    }

    pub fn is_format_1(&self) -> rusqlite::Result<bool> {
        self.0.query_row("SELECT user_version = 1 FROM pragma_user_version", [], |row| row.get(0))
    }

    pub fn has_records(&self) -> rusqlite::Result<bool> {
        let has_rows =
            |table| self.0.query_row(&format!("SELECT EXISTS (SELECT 1 FROM {table})"), [], |row| row.get(0));
        Ok(has_rows("records")? || self.has_recent_table()? && has_rows("recent")?)
    }

    /// What tells the file at its path from another. There is nothing if it has been deleted or emptied.
    pub fn file_number(&self) -> Option<u64> {
        let about = Path::new(self.0.path()?).metadata().ok()?;
        (about.len() > 0).then(|| about.ino())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backup_comes_before_a_migration() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.db");
        let backups = folder.path().join("backups");
        Database::open(&path, &backups)
            .unwrap()
            .commit(&Changes::from([("kept".into(), Some(vec![1]))]))
            .unwrap();
        assert!(!backups.exists());

        let later = [migrations(), vec![M::up("DELETE FROM records")]].concat();
        assert_eq!(Database::open_with(&path, &backups, &later).unwrap().records("").unwrap(), []);
        let backup = std::fs::read_dir(&backups).unwrap().next().unwrap().unwrap().path();
        assert_eq!(Database::read_only(&backup).unwrap().records("").unwrap()[0].key, "kept");
    }

    #[test]
    fn a_journal_left_by_a_crash_is_undone() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let live = Database::open(&at("live.db"), &at("backups")).unwrap();
        live.0
            .execute_batch(
                "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1;
                 BEGIN; INSERT INTO records VALUES ('half', zeroblob(1000000));",
            )
            .unwrap();
        std::fs::copy(at("live.db"), at("crashed.db")).unwrap();
        std::fs::copy(at("live.db-journal"), at("crashed.db-journal")).unwrap();
        assert_eq!(Database::open(&at("crashed.db"), &at("backups")).unwrap().records("").unwrap(), []);
    }
}
