//! Mob programs: those of Merc and its forks, which are inside their record, and ROM's, which are numbered and called.

use super::cursor::{Cursor, Read};
use super::triggers::code;
use super::{Heading, Reading};
use crate::Place;
use crate::import::model::{Dialect, Program};
use crate::import::scripts::{Call, Owner, Use};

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
    let code = if trigger(name) == IN_FILE { (start, String::new()) } else { code(cursor)? };
    if cursor.peek() == Some('|') {
        cursor.letter();
    }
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

/// A record of `#MOBPROGS`.
pub(super) fn numbered(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let (place, code) = code(cursor)?;
    let program =
        Program { dialect: Dialect::Rom, trigger: String::new(), argument: String::new(), code, place };
    reading.area.scripts.programs.push((head, program));
    Ok(())
}

/// What follows the `M` of `M greet 3001 50~`. If it is anything else, the cursor stays.
pub(super) fn call(cursor: &mut Cursor, mobile: i64) -> Option<Call> {
    let mut ahead = cursor.clone();
    let place = ahead.place();
    ahead.this_line().contains('~').then_some(())?;
    let trigger = ahead.word().ok()?.to_lowercase();
    let script = ahead.number().ok()?;
    let argument = ahead.string().ok()?.trim().to_owned();
    *cursor = ahead;
    Some(Call { used: Use { place, owner: Owner::Monster, vnum: mobile, script }, trigger, argument })
}
