//! SMAUG and ACK!MUD, which grew out of Merc and kept its `.are` files.

mod ack;
mod blocks;
mod fuss;
mod resets;
mod rooms;
mod smaug;
mod tables;

pub(super) use tables::{ACK_TYPES, SMAUG_TYPES};

use super::cursor::{Cursor, Read, number_in};
use super::trailers::trailers;
use super::{Reading, rom};
use crate::import::Refusal;
use crate::import::model::Dialect;

const SMAUG_SECTIONS: [&str; 7] =
    ["AUTHOR", "RANGES", "REPAIRS", "ECONOMY", "RESETMSG", "VERSION", "CLIMATE"];

/// Reads an `.are` file as that of the server that wrote it.
pub(super) fn file(cursor: Cursor) -> Result<Reading, Refusal> {
    let has = |names: &[&str]| rom::find_section(cursor.clone(), names).is_some();
    if has(&["FUSSAREA"]) {
        return of_fork(fuss::file(cursor), Dialect::Smaug);
    }
    let read = if ack::has_header(cursor.clone()) {
        of_fork(ack::file(cursor.clone()), Dialect::Ack)
    } else if has(&SMAUG_SECTIONS) {
        of_fork(smaug::file(cursor.clone()), Dialect::Smaug)
    } else {
        return rom::file(cursor);
    };
    let faults = |read: &Result<Reading, Refusal>| read.as_ref().map_or(usize::MAX, |read| read.faults.len());
    // Some forks of ROM borrowed a section's name, so the reader that makes more of the file holds.
    if faults(&read) == 0 { read } else { std::cmp::min_by_key(read, rom::file(cursor), faults) }
}

fn of_fork(read: Result<Reading, Refusal>, fork: Dialect) -> Result<Reading, Refusal> {
    let mut reading = read?;
    reading.area.fork = Some(fork);
    Ok(reading)
}

/// The first of these numbers, with 0 for those that are missing.
fn padded<const N: usize>(numbers: &[i64]) -> [i64; N] {
    std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0))
}

/// The numbers up to the end of a line. Later versions added to such lines, so they may stop early.
fn line_of_numbers(cursor: &mut Cursor) -> Read<Vec<i64>> {
    let first = cursor.number()?;
    Ok([first].into_iter().chain(cursor.numbers_on_line()).collect())
}

fn starts_with_number(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word != "|" && number_in(word).is_some())
}
