//! The programs that are written inside a mobile, object or room.

use crate::Place;
use crate::import::model::{Dialect, Program};
use crate::import::read::cursor::{Cursor, Read};
use crate::import::read::{Heading, Reading};

const IN_FILE: &str = "in_file";

fn trigger(name: &str) -> String {
    let name = name.trim().to_lowercase();
    name.strip_suffix("_prog").unwrap_or(&name).to_owned()
}

/// What follows the `>` of `>greet_prog 50~`.
pub(super) fn inline(
    cursor: &mut Cursor,
    reading: &mut Reading,
    head: &Heading,
    dialect: Dialect,
) -> Read<Option<Program>> {
    let start = cursor.place();
    let header = cursor.string()?;
    let (name, argument) = header.trim().split_once(char::is_whitespace).unwrap_or((&header, ""));
    let code =
        if trigger(name) == IN_FILE { (start, String::new()) } else { (cursor.place(), cursor.string()?) };
    Ok(program(reading, head, dialect, (name, argument), code))
}

/// Nothing, if it only names a file of the old server's.
pub(super) fn program(
    reading: &mut Reading,
    head: &Heading,
    dialect: Dialect,
    (name, argument): (&str, &str),
    (place, code): (Place, String),
) -> Option<Program> {
    let trigger = trigger(name);
    let argument = argument.trim().to_owned();
    if trigger == IN_FILE {
        reading.report.left_out(&place, &head.what, format!("its programs in the file {argument}"));
        return None;
    }
    // ACK!MUD kept Merc's programs as they were.
    let dialect = if dialect == Dialect::Ack { Dialect::Merc } else { dialect };
    Some(Program { dialect, trigger, argument, code, place })
}
