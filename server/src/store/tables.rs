//! The two tables that hold a game. `records` has a value for each key, and `recent` has a row for each commit
//! that is not yet wholly merged into it.
//!
//! A key's value is the one in the last row of `recent` that mentions it, if any does.

use magesoul_world::save::{Changes, Record};
use rusqlite::{Connection, Error, Result, ffi};
use serde_bytes::Bytes;

use super::yielding::yielding;

/// The place of a row in `recent`. Later rows have higher ones.
pub(super) type RowNumber = i64;

/// A commit's changes, which are stored as MessagePack. A key with no value was deleted.
type Row<'a> = Vec<(&'a str, Option<&'a Bytes>)>;

pub(super) fn write_records<'a>(
    connection: &Connection,
    changes: impl IntoIterator<Item = (&'a String, &'a Option<Vec<u8>>)>,
) -> Result<()> {
    let mut put = connection
        .prepare_cached("INSERT INTO records VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2")?;
    let mut delete = connection.prepare_cached("DELETE FROM records WHERE key = ?1")?;
    for (key, value) in yielding(changes) {
        match value {
            Some(value) => put.execute((key, value)),
            None => delete.execute([key]),
        }?;
    }
    Ok(())
}

/// It goes in order of key.
pub(super) fn visit_records(
    connection: &Connection,
    prefix: &str,
    mut visit: impl FnMut(Record),
) -> Result<()> {
    let mut query = connection.prepare_cached(
        "SELECT key, value FROM records WHERE key >= ?1 AND key < ?1 || char(0x10ffff) ORDER BY key",
    )?;
    query
        .query_map([prefix], |row| Ok(Record { key: row.get(0)?, bytes: row.get(1)? }))?
        .try_for_each(|record| record.map(&mut visit))
}

pub(super) fn append_recent(connection: &Connection, number: RowNumber, changes: &Changes) -> Result<()> {
    let row: Row =
        changes.iter().map(|(key, value)| (key.as_str(), value.as_deref().map(Bytes::new))).collect();
    let bytes = rmp_serde::to_vec(&row).expect("it holds only text and bytes");
    // A commit that seemed to fail may have left its row, and the next holds all of the same keys.
    connection
        .prepare_cached("INSERT OR REPLACE INTO recent VALUES (?1, ?2)")?
        .execute((number, bytes))
        .map(drop)
}

/// The newest value of each key.
pub(super) fn read_recent(connection: &Connection, prefix: &str) -> Result<Changes> {
    let mut query = connection.prepare_cached("SELECT changes FROM recent ORDER BY number")?;
    let mut rows = query.query([])?;
    let mut newest = Changes::new();
    while let Some(row) = rows.next()? {
        let row: Row = rmp_serde::from_slice(row.get_ref(0)?.as_blob()?).map_err(|why| {
            let why = format!("a recent commit cannot be read ({why})");
            Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), Some(why))
        })?;
        let under = row.into_iter().filter(|(key, _)| key.starts_with(prefix));
        newest.extend(under.map(|(key, value)| (key.to_owned(), value.map(|value| value.to_vec()))));
    }
    Ok(newest)
}

pub(super) fn last_recent_row(connection: &Connection) -> Result<RowNumber> {
    connection.query_row("SELECT ifnull(max(number), 0) FROM recent", [], |row| row.get(0))
}

/// The oldest go first, so that no value comes back from under a newer one.
pub(super) fn drop_recent(connection: &Connection, through: RowNumber, at_most: usize) -> Result<()> {
    let deletion = "DELETE FROM recent WHERE number = (SELECT min(number) FROM recent) AND number <= ?1";
    let mut drop_oldest = connection.prepare_cached(deletion)?;
    for _ in 0..at_most {
        if drop_oldest.execute([through])? == 0 {
            break;
        }
    }
    Ok(())
}
