//! Rooms, which all the dialects write alike.

use super::cursor::{Cursor, Read, is_heading};
use super::flags::{self, Set};
use super::{Heading, Reading};
use crate::import::model::{Detail, Dialect, Exit, Room};
use crate::import::scripts::Owner;

/// In the old games' order. tbaMUD added the last four.
const DIRECTIONS: [&str; 10] =
    ["north", "east", "south", "west", "up", "down", "northwest", "northeast", "southeast", "southwest"];

pub(super) fn direction(number: i64) -> Option<&'static str> {
    DIRECTIONS.get(usize::try_from(number).ok()?).copied()
}

/// Circle drops what follows a string on its line.
pub(super) fn string(cursor: &mut Cursor, dialect: Dialect) -> Read<String> {
    let text = cursor.string()?;
    if dialect.is_circle() {
        cursor.rest_of_line();
    }
    Ok(text)
}

pub(super) fn detail(cursor: &mut Cursor, dialect: Dialect) -> Read<Detail> {
    Ok(Detail { words: string(cursor, dialect)?, text: string(cursor, dialect)? })
}

pub(super) fn room(cursor: &mut Cursor, reading: &mut Reading, head: Heading, family: Dialect) -> Read<()> {
    let name = string(cursor, family)?;
    let text = string(cursor, family)?;
    cursor.skip_comments();
    let is_wide = family.is_circle() && cursor.peek_line().split_whitespace().count() >= 6;
    let dialect = if is_wide { Dialect::Tba } else { family };
    cursor.number()?;
    let flags = flags::read(cursor, Set::Room, dialect)?;
    let sector = cursor.word()?.to_lowercase();
    if cursor.this_line().starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        let more = cursor.rest_of_line();
        reading.report.keep(&head.place, &head.what, "a fork's extra fields are not converted", more);
    }
    let is_inside = sector == "0" || sector == "inside";
    let mut room = Room {
        head,
        dialect,
        name,
        text,
        flags,
        is_inside,
        exits: vec![],
        details: vec![],
        programs: vec![],
    };
    loop {
        cursor.skip_comments();
        if cursor.peek().is_none() || is_heading(cursor.peek_line()) {
            break;
        }
        let place = cursor.place();
        let what = &room.head.what;
        match cursor.letter().unwrap_or('S') {
            'S' => break,
            'D' => {
                reading.area.exits_read += 1;
                let number = cursor.number()?;
                let text = string(cursor, family)?;
                let door_words = string(cursor, family)?;
                let door = cursor.number()?;
                let key = cursor.number()?;
                let to = cursor.number()?;
                if cursor.this_line().starts_with(|c: char| c.is_ascii_digit() || c == '-') {
                    reading.report.keep(
                        &place,
                        what,
                        "an exit's extra fields are not converted",
                        cursor.rest_of_line(),
                    );
                }
                let is_free = |way: &&str| room.exits.iter().all(|exit| exit.direction != *way);
                match direction(number).filter(is_free) {
                    Some(direction) => {
                        let is_hidden = dialect == Dialect::Tba && matches!(door, 3 | 4);
                        room.exits.push(Exit {
                            place,
                            direction,
                            text,
                            door_words,
                            door,
                            key,
                            to,
                            word: None,
                            is_hidden,
                        })
                    }
                    None => reading.report.keep(
                        &place,
                        what,
                        &format!("exit {number} is unknown, or is given twice"),
                        &text,
                    ),
                }
            }
            'E' => room.details.push(detail(cursor, family)?),
            letter @ ('H' | 'M') => {
                let rate = cursor.number()?;
                let of = if letter == 'H' { "healing" } else { "mana" };
                if rate != 100 {
                    reading.report.left_out(&place, what, format!("its {of} rate of {rate}%"));
                }
            }
            'C' | 'O' => {
                reading.report.keep(&place, what, "its clan or owner is not converted", &cursor.string()?)
            }
            '>' => room.programs.extend(super::programs::inline(cursor, reading, &room.head, room.dialect)?),
            'R' => {
                reading.report.keep(&place, what, "a fork's `R` line is not converted", cursor.rest_of_line())
            }
            other => return Err(cursor.unexpected(&format!("{other}{}", cursor.this_line()), "D, E or S")),
        }
    }
    if family.is_circle() {
        cursor.rest_of_line();
        super::triggers::uses(cursor, reading, Owner::Room, &room.head);
    }
    reading.area.rooms.push(room);
    Ok(())
}
