//! The files of a CircleMUD or tbaMUD zone.

use super::cursor::{Cursor, Read, is_heading, number_in};
use super::flags::{self, Set};
use super::{Heading, Reading, rooms, triggers};
use crate::import::Refusal;
use crate::import::hours::Closed;
use crate::import::model::{Detail, Dialect, Mobile, Object, Reset, Shop, Step};
use crate::import::scripts::Owner;

/// tbaMUD allows a `~` inside a text, and Circle a remark after one. The rule that reads more of the file holds.
pub(super) fn file(mut cursor: Cursor, kind: &str) -> Result<Reading, Refusal> {
    let as_circle = cursor.clone();
    cursor.tildes_end_lines = true;
    let faults = |read: &Result<Reading, Refusal>| read.as_ref().map_or(usize::MAX, |read| read.faults.len());
    let first = records(cursor, kind);
    if faults(&first) == 0 {
        return first;
    }
    std::cmp::min_by_key(first, records(as_circle, kind), faults)
}

fn records(mut cursor: Cursor, kind: &str) -> Result<Reading, Refusal> {
    let mut reading = Reading::default();
    let cursor = &mut cursor;
    cursor.skip_comments();
    let has_lists = kind == "shp" && !is_heading(cursor.peek_line()) && cursor.line().contains("v3.0");
    loop {
        cursor.skip_comments();
        match (cursor.peek_line(), kind) {
            ("", _) => return reading.finish(),
            (line, _) if line.starts_with('$') => _ = cursor.rest_of_line(),
            (line, _) if !line.starts_with('#') || !is_heading(line) => reading.stray_text(cursor),
            // The oldest files end with this, before the `$`.
            ("#99999" | "#999999", _) => _ = cursor.rest_of_line(),
            (_, "wld") => reading.numbered(cursor, "room", |cursor, reading, head| {
                rooms::room(cursor, reading, head, Dialect::Circle)
            })?,
            (_, "mob") => reading.numbered(cursor, "mobile", mobile)?,
            (_, "obj") => reading.numbered(cursor, "object", object)?,
            (_, "zon") => reading.numbered(cursor, "zone", zone)?,
            (_, "shp") => reading
                .numbered(cursor, "shop", |cursor, reading, head| shop(cursor, reading, head, has_lists))?,
            (_, "trg") => reading.numbered(cursor, "trigger", triggers::trigger)?,
            _ => reading.numbered(cursor, "quest", super::quests::quest)?,
        }
    }
}

fn string(cursor: &mut Cursor) -> Read<String> {
    rooms::string(cursor, Dialect::Circle)
}

fn four_strings(cursor: &mut Cursor) -> Read<[String; 4]> {
    let strings = [string(cursor)?, string(cursor)?, string(cursor)?, string(cursor)?];
    cursor.skip_comments();
    Ok(strings)
}

/// tbaMUD's line of flags is the wider.
fn dialect_of_line(cursor: &mut Cursor) -> Dialect {
    if cursor.peek_line().split_whitespace().count() >= 10 { Dialect::Tba } else { Dialect::Circle }
}

fn mobile(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here, text] = four_strings(cursor)?;
    let dialect = dialect_of_line(cursor);
    let mut flags = flags::read(cursor, Set::Act, dialect)?;
    flags.0.extend(flags::read(cursor, Set::Affect, dialect)?.0);
    let alignment = cursor.number()?;
    let has_keys = cursor.word()?.eq_ignore_ascii_case("E");
    cursor.skip_comments();
    let level = cursor.number()?;
    let _ = cursor.number()?;
    let _ = cursor.number()?;
    let hit_points = cursor.dice()?;
    let damage = cursor.dice()?;
    cursor.rest_of_line();
    cursor.skip_comments();
    let gold = cursor.number()?;
    cursor.rest_of_line();
    cursor.skip_comments();
    let position = cursor.number()?.to_string();
    let sex = cursor.rest_of_line().split_whitespace().nth(1).unwrap_or_default();
    flags.0.extend(flags::nature(alignment, &position, sex));
    if has_keys {
        let place = cursor.place();
        let keys = cursor.skip_until(|line| line == "E" || is_heading(line));
        if !keys.trim().is_empty() {
            reading.report.keep(&place, &head.what, "its stats and attack word are not converted", keys);
        }
        if cursor.peek_line() == "E" {
            cursor.rest_of_line();
        }
    }
    triggers::uses(cursor, reading, Owner::Monster, &head);
    let mobile = Mobile {
        head,
        dialect,
        words,
        name,
        here,
        text,
        flags,
        level,
        hit_points,
        damage,
        gold,
        programs: Vec::new(),
    };
    reading.area.mobiles.push(mobile);
    Ok(())
}

fn object(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here, on_use] = four_strings(cursor)?;
    let dialect = dialect_of_line(cursor);
    let kind = flags::item_type(cursor.word()?, dialect);
    let (mut flags, wear) =
        (flags::read(cursor, Set::Extra, dialect)?, flags::read(cursor, Set::Wear, dialect)?);
    if cursor.rest_of_line().split_whitespace().any(|word| word != "0") {
        flags.0.push("affects_its_wearer".into());
    }
    cursor.skip_comments();
    let values = super::values(cursor.words::<4>()?.map(str::to_owned), dialect);
    cursor.rest_of_line();
    cursor.skip_comments();
    let pounds = cursor.number()? as f64;
    let cost = cursor.number()?;
    let level = cursor.numbers_on_line().get(1).copied().unwrap_or(0);
    let mut details = Vec::new();
    let mut bonuses = Vec::new();
    loop {
        cursor.skip_comments();
        triggers::uses(cursor, reading, Owner::Item, &head);
        match cursor.peek_line() {
            "E" => {
                cursor.letter();
                details.push(rooms::detail(cursor, dialect)?);
            }
            "A" => {
                cursor.letter();
                bonuses.extend(flags::bonus(cursor, dialect)?);
            }
            _ => break,
        }
    }
    if kind == "note" && !on_use.is_empty() {
        details.push(Detail { words: words.clone(), text: on_use });
    } else if !on_use.is_empty() {
        reading.report.keep(&head.place, &head.what, "its text on being used is not converted", &on_use);
    }
    let object = Object {
        head,
        dialect,
        words,
        name,
        here,
        kind,
        flags,
        wear,
        values,
        level,
        pounds,
        cost,
        details,
        bonuses,
        programs: Vec::new(),
    };
    reading.area.objects.push(object);
    Ok(())
}

fn zone(cursor: &mut Cursor, reading: &mut Reading, _: Heading) -> Read<()> {
    let first = string(cursor)?.trim().to_owned();
    let area = &mut reading.area;
    if cursor.peek_line().ends_with('~') {
        area.credits = first;
        area.title = string(cursor)?.trim().to_owned();
    } else {
        area.title = first;
    }
    cursor.skip_comments();
    cursor.peek();
    // Before 3.1 there is no lowest room.
    area.reset_minutes = match cursor.numbers_on_line()[..] {
        [_, minutes, _] | [_, _, minutes, _, ..] => Some(minutes),
        _ => return Err(cursor.fault("its line of rooms, lifespan and mode is missing")),
    };
    loop {
        cursor.skip_comments();
        let place = cursor.place();
        let line = cursor.peek_line();
        if line.is_empty() || is_heading(line) {
            return Ok(());
        }
        let step = match (cursor.letter().unwrap_or_default(), &cursor.numbers_on_line()[..]) {
            ('S', _) => return Ok(()),
            ('R', &[_, room, object, ..]) => Step::Other(format!(
                "object {object} is not cleared from room {room}, which restocks only what it lacks"
            )),
            ('T', numbers) if triggers::use_in_zone(&mut reading.area, &place, numbers) => continue,
            ('T' | 'V', _) => Step::Other("this trigger or variable is not attached".into()),
            // Circle has no fifth number, so one there is a remark.
            (letter, numbers) => Step::shared(letter, &numbers[..numbers.len().min(4)], rooms::direction)
                .unwrap_or_else(|| Step::Other(cursor.unexpected(line, "a zone command").reason)),
        };
        reading.area.resets.push(Reset { place, step });
    }
}

/// Lines up to a `-1`, or in the oldest files a fixed number of them.
fn list<'a>(cursor: &mut Cursor<'a>, fixed: Option<usize>) -> Read<Vec<&'a str>> {
    let mut words = Vec::new();
    for _ in 0..fixed.unwrap_or(usize::MAX) {
        cursor.skip_comments();
        let word = cursor.word()?;
        cursor.rest_of_line();
        match word {
            "-1" if fixed.is_none() => break,
            "-1" => {}
            _ => words.push(word),
        }
    }
    Ok(words)
}

fn shop(cursor: &mut Cursor, reading: &mut Reading, head: Heading, has_lists: bool) -> Read<()> {
    let fixed = |count| (!has_lists).then_some(count);
    let numbers = |words: Vec<&str>| words.into_iter().filter_map(number_in).collect::<Vec<_>>();
    cursor.rest_of_line();
    let stock = numbers(list(cursor, fixed(5))?);
    list(cursor, Some(2))?;
    let buys =
        list(cursor, fixed(5))?.into_iter().map(|word| flags::item_type(word, Dialect::Circle)).collect();
    for _message in 0..7 {
        string(cursor)?;
    }
    list(cursor, Some(2))?;
    let keeper = cursor.number()?;
    cursor.rest_of_line();
    list(cursor, Some(1))?;
    let rooms = numbers(list(cursor, fixed(1))?);
    let hours = numbers(list(cursor, Some(4))?);
    let has_hours = !matches!(hours[..], [0, (23..), ..]);
    if let [opens, closes, reopens, last] = hours[..] {
        let is_open = |hour| hour >= opens && (hour <= closes || (reopens..=last).contains(&hour));
        reading.area.closed.insert(head.vnum, Closed::unless(is_open));
    }
    reading.area.shops.push(Shop { head, keeper, buys, has_hours, stock: Some(stock), rooms });
    Ok(())
}
