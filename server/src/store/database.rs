//! One SQLite table of records by key.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use magesoul_world::save::{Changes, Record};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

/// "MSOL", which marks a file as ours.
const APPLICATION_ID: i32 = 0x4d53_4f4c;
/// A new record format adds a step here too, even an empty one, so that older programs refuse its data.
const MIGRATIONS: &[M] = &[M::up(
    "PRAGMA application_id = 0x4d534f4c; CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT, WITHOUT ROWID;",
)];
/// How long a commit waits for another program's lock before it counts as failed.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Database(Connection);

impl Database {
    /// Opens for writing, making or migrating it. A backup goes to `backups` before any migration.
    pub fn open(path: &Path, backups: &Path) -> Result<Database> {
        Database::open_with(path, backups, MIGRATIONS)
            .with_context(|| format!("cannot open {}", path.display()))
    }

    fn open_with(path: &Path, backups: &Path, migrations: &[M]) -> Result<Database> {
        if path.exists() {
            // Only a connection that may write can undo what a crash has left in a journal.
            if Path::new(&format!("{}-journal", path.display())).exists() {
                Connection::open(path)?.execute_batch("PRAGMA user_version")?;
            }
            let (_, version) = Database::inspect(path, migrations.len())?;
            if (1..migrations.len()).contains(&version) {
                super::backups::make_dated(path, backups, "before-migration")
                    .context("cannot back up before migrating")?;
            }
        }
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        // Records are small and each change writes its whole page, so pages are small too.
        connection.execute_batch(
            "PRAGMA page_size = 4096; PRAGMA cache_size = -16384; PRAGMA journal_mode = WAL;
             PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 10000; PRAGMA journal_size_limit = 67108864;",
        )?;
        Migrations::from_slice(migrations).to_latest(&mut connection)?;
        ensure!(!connection.is_readonly(rusqlite::MAIN_DB)?, "it cannot be written");
        Ok(Database(connection))
    }

    pub fn read_only(path: &Path) -> Result<Database> {
        let (database, version) = Database::inspect(path, MIGRATIONS.len())
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(version > 0, "{} holds no saved game", path.display());
        Ok(database)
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

    pub fn commit(&mut self, changes: &Changes) -> rusqlite::Result<()> {
        let transaction = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut put = transaction.prepare_cached(
            "INSERT INTO records VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2",
        )?;
        let mut delete = transaction.prepare_cached("DELETE FROM records WHERE key = ?1")?;
        for (key, value) in changes {
            match value {
                Some(value) => put.execute((key, value)),
                None => delete.execute([key]),
            }?;
        }
        drop((put, delete));
        transaction.commit()
    }

    /// Moves the log into the database, so that the next commit can use the log's room again. It waits for no one.
    pub fn checkpoint(&self) -> rusqlite::Result<()> {
        self.0.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")
    }

    pub fn visit(&self, prefix: &str, mut visit: impl FnMut(Record)) -> rusqlite::Result<()> {
        let mut query = self.0.prepare_cached(
            "SELECT key, value FROM records WHERE key >= ?1 AND key < ?1 || char(0x10ffff) ORDER BY key",
        )?;
        query
            .query_map([prefix], |row| Ok(Record { key: row.get(0)?, bytes: row.get(1)? }))?
            .try_for_each(|record| record.map(&mut visit))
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
        ensure!(verdict == "ok", "the file is damaged: {verdict}");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backup_comes_before_a_migration() {
        let folder = tempfile::tempdir().unwrap();
        let (path, backups) = (folder.path().join("game.db"), folder.path().join("backups"));
        Database::open(&path, &backups)
            .unwrap()
            .commit(&Changes::from([("kept".into(), Some(vec![1]))]))
            .unwrap();
        assert!(!backups.exists());

        let later = [MIGRATIONS, &[M::up("DELETE FROM records")]].concat();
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
