//! tbaMUD's triggers, and the lines that attach them.

use super::cursor::{Cursor, Read, number_in};
use super::{Heading, Reading, flags, rooms};
use crate::Place;
use crate::import::model::{Area, Dialect, Step};
use crate::import::scripts::{Owner, Trigger, Use};

fn owner_of(number: i64) -> Owner {
    match number {
        1 => Owner::Item,
        2 => Owner::Room,
        _ => Owner::Monster,
    }
}

pub(super) fn trigger(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let name = rooms::string(cursor, Dialect::Tba)?;
    let owner = owner_of(cursor.number()?);
    let word = cursor.word()?;
    let moments =
        flags::bits_in(word, Dialect::Tba).ok_or_else(|| cursor.unexpected(word, "a trigger's types"))?;
    let amount = cursor.numbers_on_line().first().copied().unwrap_or(0);
    let phrase = rooms::string(cursor, Dialect::Tba)?;
    let (place, code) = code(cursor)?;
    let trigger = Trigger { head, name, owner, moments, amount, phrase, code, place };
    reading.area.scripts.triggers.push(trigger);
    Ok(())
}

/// A script's text, and where its first line is.
pub(super) fn code(cursor: &mut Cursor) -> Read<(Place, String)> {
    Ok((cursor.place(), cursor.string()?))
}

/// The `T` lines after a record.
pub(super) fn uses(cursor: &mut Cursor, reading: &mut Reading, owner: Owner, head: &Heading) {
    while let Some(script) = cursor.peek_line().strip_prefix("T ").and_then(|rest| number_in(rest.trim())) {
        reading.area.scripts.uses.push(Use { place: cursor.place(), owner, vnum: head.vnum, script });
        cursor.rest_of_line();
    }
}

/// A zone's `T` attaches to a room, or to what was loaded last. Says whether there is any such.
pub(super) fn use_in_zone(area: &mut Area, place: &Place, numbers: &[i64]) -> bool {
    let &[_, kind, script, room, ..] = numbers else { return false };
    let owner = owner_of(kind);
    // What it attaches to is never far above, and a limit keeps a file of nothing else quick to read.
    let last = area.resets.iter().rev().take(100).find_map(|reset| match (owner, &reset.step) {
        (Owner::Monster, &Step::Mobile { mobile, .. }) => Some(mobile),
        (
            Owner::Item,
            &(Step::Object { object, .. } | Step::Put { object, .. } | Step::Give { object, .. }),
        ) => Some(object),
        _ => None,
    });
    let vnum = if owner == Owner::Room { Some(room) } else { last };
    area.scripts.uses.extend(vnum.map(|vnum| Use { place: place.clone(), owner, vnum, script }));
    vnum.is_some()
}
