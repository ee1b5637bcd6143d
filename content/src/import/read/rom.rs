//! The sections of a Merc or ROM `.are` file.

use super::cursor::{Cursor, Read, is_heading, number_in};
use super::{Reading, flags, rom_records, rooms};
use crate::Place;
use crate::import::Refusal;
use crate::import::hours::Closed;
use crate::import::model::{Dialect, Help, Reset, Shop, Step};

/// Sections that only a ROM fork with keyed records writes.
const FOREIGN: [&str; 3] = ["MOBDATA", "OBJDATA", "ROOMDATA"];

pub(super) fn is_section(line: &str) -> bool {
    is_heading(line) && line.starts_with('#') && !line[1..].starts_with(|c: char| c.is_ascii_digit())
}

/// The first section that has one of these names.
pub(super) fn find_section<'a>(mut ahead: Cursor<'a>, names: &[&str]) -> Option<(Place, &'a str)> {
    while !ahead.skip_until(is_section).is_empty() || ahead.peek().is_some() {
        let place = ahead.place();
        let line = ahead.rest_of_line();
        let name = line.split_whitespace().next().and_then(|word| word.strip_prefix('#')).unwrap_or_default();
        if names.contains(&name) {
            return Some((place, name));
        }
    }
    None
}

pub(super) fn file(cursor: Cursor) -> Result<Reading, Refusal> {
    if let Some((place, name)) = find_section(cursor.clone(), &FOREIGN) {
        let reason =
            format!("`#{name}` is a section of a ROM fork with keyed records, which cannot be imported");
        return Err(Refusal { place, reason });
    }
    sections(cursor, section)
}

/// Gives each section to `section`, with the cursor after its name.
pub(super) fn sections(
    mut cursor: Cursor,
    mut section: impl FnMut(&mut Cursor, &mut Reading, &str) -> Result<(), Refusal>,
) -> Result<Reading, Refusal> {
    let mut reading = Reading::default();
    let cursor = &mut cursor;
    let mut has_sections = false;
    while cursor.peek().is_some() {
        if !is_section(cursor.peek_line()) {
            let place = cursor.place();
            reading.report.keep(&place, "text", "it belongs to no section", cursor.skip_until(is_section));
            if !is_section(cursor.peek_line()) {
                cursor.rest_of_line();
            }
            continue;
        }
        has_sections = true;
        cursor.letter();
        let name = cursor.word()?.to_uppercase();
        if name.starts_with('$') && cursor.peek().is_some() {
            let place = cursor.place();
            reading.report.keep(&place, "text", "it follows the end mark", cursor.skip_until(|_| false));
        } else if !name.starts_with('$') {
            section(cursor, &mut reading, &name)?;
        }
    }
    if !has_sections {
        let place = Place { line: 1, ..cursor.place() };
        return Err(Refusal { place, reason: "it has no section such as #AREA or #ROOMS".into() });
    }
    reading.finish()
}

pub(super) fn section(cursor: &mut Cursor, reading: &mut Reading, name: &str) -> Result<(), Refusal> {
    match name {
        "AREA" => _ = reading.record(cursor, "the header", header)?,
        "AREADATA" => _ = reading.record(cursor, "the header", keyed_header)?,
        "MOBILES" | "MOBOLD" => records(cursor, reading, "mobile", rom_records::mobile)?,
        "OBJECTS" | "OBJOLD" => records(cursor, reading, "object", rom_records::object)?,
        "ROOMS" => records(cursor, reading, "room", |cursor, reading, head| {
            rooms::room(cursor, reading, head, Dialect::Rom)
        })?,
        "MOBPROGS" if cursor.peek() == Some('#') => {
            records(cursor, reading, "program", super::programs::numbered)?
        }
        "RESETS" => lines(cursor, reading, "reset", reset)?,
        "SHOPS" => lines(cursor, reading, "shop", |cursor, reading| shop(cursor, reading, Dialect::Rom))?,
        "SPECIALS" => lines(cursor, reading, "special", special)?,
        "HELPS" => helps(cursor, reading)?,
        _ => {
            let place = cursor.fault("").place;
            let what = format!("section #{name}");
            reading.report.keep(&place, &what, "it is not converted", cursor.skip_until(is_section));
        }
    }
    Ok(())
}

/// Merc has the credits alone. ROM has its file and name before them, and its numbers after.
fn header(cursor: &mut Cursor, reading: &mut Reading) -> Read<()> {
    let mut strings = vec![cursor.string()?];
    while strings.len() < 3 && !cursor.peek_line().starts_with('#') && cursor.peek_line().contains('~') {
        strings.push(cursor.string()?);
    }
    let area = &mut reading.area;
    area.credits = strings.pop().unwrap_or_default().trim().to_owned();
    area.title = strings.get(1).map_or_else(|| title_in(&area.credits), |title| title.trim().to_owned());
    if cursor.peek_line().split_whitespace().all(|word| number_in(word).is_some()) {
        cursor.rest_of_line();
    }
    Ok(())
}

/// `{ 5 30} Author  The Title`
fn title_in(credits: &str) -> String {
    let after_author =
        credits.split_once('}').and_then(|(_, rest)| rest.trim().split_once(char::is_whitespace));
    after_author.map_or(credits, |(_, title)| title).trim().to_owned()
}

fn keyed_header(cursor: &mut Cursor, reading: &mut Reading) -> Read<()> {
    let mut builders = String::new();
    while cursor.peek().is_some_and(|first| first != '#') {
        let place = cursor.place();
        let key = cursor.word()?;
        match key.to_lowercase().as_str() {
            "end" => break,
            "name" => reading.area.title = cursor.string()?.trim().to_owned(),
            "credits" => reading.area.credits = cursor.string()?.trim().to_owned(),
            "builders" => builders = cursor.string()?.trim().to_owned(),
            "vnums" | "security" => _ = cursor.rest_of_line(),
            _ => {
                let line = format!("{key} {}", cursor.rest_of_line());
                reading.report.keep(&place, "the header", "a fork's key is not converted", &line);
            }
        }
    }
    if !builders.is_empty() && !builders.eq_ignore_ascii_case("none") {
        reading.area.credits = format!("{} (built by {builders})", reading.area.credits).trim().to_owned();
    }
    Ok(())
}

pub(super) fn records(
    cursor: &mut Cursor,
    reading: &mut Reading,
    kind: &str,
    read: impl Fn(&mut Cursor, &mut Reading, super::Heading) -> Read<()>,
) -> Result<(), Refusal> {
    loop {
        cursor.skip_comments();
        match cursor.peek_line() {
            line if line.is_empty() || is_section(line) => return Ok(()),
            line if line.split_whitespace().next() == Some("#0") => return Ok(_ = cursor.rest_of_line()),
            line if line.starts_with('#') && is_heading(line) => reading.numbered(cursor, kind, &read)?,
            _ => reading.stray_text(cursor),
        }
    }
}

/// A section of one record a line, which `S` or `0` ends.
pub(super) fn lines(
    cursor: &mut Cursor,
    reading: &mut Reading,
    kind: &str,
    mut read: impl FnMut(&mut Cursor, &mut Reading) -> Read<()>,
) -> Result<(), Refusal> {
    loop {
        cursor.skip_comments();
        match cursor.peek_line().split_whitespace().next() {
            Some("S" | "s" | "0" | "#0") => return Ok(_ = cursor.rest_of_line()),
            Some(word) if !word.starts_with('#') => _ = reading.record(cursor, kind, &mut read)?,
            _ => return Ok(()),
        }
    }
}

fn reset(cursor: &mut Cursor, reading: &mut Reading) -> Read<()> {
    let place = cursor.place();
    let line = cursor.peek_line();
    let letter = cursor.letter().unwrap_or_default();
    let numbers = cursor.numbers_on_line();
    let step = match (letter.to_ascii_uppercase(), &numbers[..]) {
        ('R', &[_, room, ..]) => Step::Other(format!("the exits of room {room} are not shuffled")),
        (letter, numbers) => Step::shared(letter, numbers, rooms::direction)
            .ok_or_else(|| Refusal { place: place.clone(), ..cursor.unexpected(line, "a reset") })?,
    };
    reading.area.resets.push(Reset { place, step });
    Ok(())
}

pub(super) fn shop(cursor: &mut Cursor, reading: &mut Reading, dialect: Dialect) -> Read<()> {
    let keeper = cursor.number()?;
    shop_of(cursor, reading, keeper, dialect)
}

pub(super) fn shop_of(cursor: &mut Cursor, reading: &mut Reading, keeper: i64, dialect: Dialect) -> Read<()> {
    let place = cursor.place();
    let types = cursor.words::<5>()?.into_iter().filter(|&word| word != "0");
    let buys = types.map(|word| flags::item_type(word, dialect)).collect();
    cursor.words::<2>()?;
    let (opens, closes) = (cursor.number()?, cursor.number()?.min(23));
    let has_hours = (opens, closes) != (0, 23);
    reading.area.closed.insert(keeper, Closed::unless(|hour| (opens..=closes).contains(&hour)));
    cursor.rest_of_line();
    let head = super::Heading { vnum: keeper, place, what: format!("the shop of mobile {keeper}") };
    reading.area.shops.push(Shop { head, keeper, buys, has_hours, stock: None, rooms: vec![] });
    Ok(())
}

fn special(cursor: &mut Cursor, reading: &mut Reading) -> Read<()> {
    let place = cursor.place();
    let letter = cursor.word()?;
    if !letter.eq_ignore_ascii_case("M") {
        return Err(cursor.unexpected(letter, "M"));
    }
    let mobile = cursor.number()?;
    let name = cursor.word()?.to_lowercase();
    cursor.rest_of_line();
    reading.area.specials.push((place, mobile, name));
    Ok(())
}

fn helps(cursor: &mut Cursor, reading: &mut Reading) -> Result<(), Refusal> {
    let mut has_ended = false;
    while !has_ended && cursor.peek().is_some_and(|first| first != '#') {
        let is_read = reading.record(cursor, "help entry", |cursor, reading| {
            let place = cursor.place();
            let level = cursor.number()?;
            let words = cursor.string()?;
            has_ended = words.trim() == "$";
            if !has_ended {
                reading.area.helps.push(Help { place, level, words, text: cursor.string()? });
            }
            Ok(())
        })?;
        if !is_read {
            cursor.skip_until(|line| line == "~" || is_section(line));
            if cursor.peek() == Some('~') {
                cursor.rest_of_line();
            }
        }
    }
    Ok(())
}
