//! The lines that follow a mobile or an object in an `.are` file, up to the next record.

use super::cursor::{Cursor, Read, is_heading};
use super::{Heading, Reading, programs};
use crate::import::model::{Dialect, Program};

/// Returns the record's programs. `known` takes the letters that this kind of record has, and the rest are reported.
pub(super) fn trailers(
    cursor: &mut Cursor,
    reading: &mut Reading,
    head: &Heading,
    dialect: Dialect,
    mut known: impl FnMut(&mut Cursor, char) -> Read<bool>,
) -> Read<Vec<Program>> {
    let mut programs = Vec::new();
    loop {
        cursor.skip_comments();
        let place = cursor.place();
        let line = cursor.peek_line();
        if line.is_empty() || is_heading(line) {
            return Ok(programs);
        }
        let start = cursor.clone();
        let letter = cursor.letter().unwrap_or_default();
        let is_alone = line.split_whitespace().next().map(str::len) == Some(1);
        if letter == '>' {
            programs.extend(programs::inline(cursor, reading, head, dialect)?);
        } else if line != "|" && !(is_alone && known(cursor, letter)?) {
            *cursor = start;
            let mut text = cursor.rest_of_line().to_owned();
            let is_rom = dialect == Dialect::Merc;
            // ROM's flags may stand on the line after their `F`.
            if is_rom && line == "F" && !is_heading(cursor.peek_line()) {
                text.extend([" ", cursor.rest_of_line()]);
            }
            let why = match letter {
                _ if !is_rom => "a fork's extra line is not converted",
                'M' if is_alone => "its call of a mob program is not converted",
                'F' if is_alone => "its `F` line of flags is not converted",
                _ => "a line that ROM and Merc do not have is not converted",
            };
            reading.report.keep(&place, &head.what, why, &text);
        }
    }
}
