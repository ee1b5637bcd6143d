//! ACK!MUD's `.are` file, from before and after its revision 15.

use super::resets::{Layout, Resets};
use super::tables::{self, ACK_ACT, ACK_AFFECT, ACK_EXTRA, ACK_GIVES, ACK_OLD_WEAR, ACK_TYPES, ACK_WEAR};
use super::{line_of_numbers, rooms, starts_with_number, trailers};
use crate::import::Refusal;
use crate::import::model::{Dialect, Mobile, Object};
use crate::import::read::cursor::{Cursor, Read};
use crate::import::read::flags::nature;
use crate::import::read::rooms::detail;
use crate::import::read::{self, Heading, Reading, rom};

const ACK: Dialect = Dialect::Ack;
/// It gave objects ten values, and numbered the places to wear them anew.
const WIDE_REVISION: i64 = 15;

/// Its `#AREA` goes on with keyed lines, such as `V 100 199`.
pub(super) fn has_header(mut cursor: Cursor) -> bool {
    cursor.skip_until(|line| line.split_whitespace().next() == Some("#AREA"));
    cursor.rest_of_line();
    let is_keyed = |line: &str| {
        let keyed = line.trim().split_once(' ');
        !line.contains('~')
            && keyed.is_some_and(|(key, rest)| ["Q", "N", "V"].contains(&key) && starts_with_number(rest))
    };
    cursor.skip_until(rom::is_section).lines().any(is_keyed)
}

pub(super) fn file(cursor: Cursor) -> Result<Reading, Refusal> {
    let mut revision = 0;
    let mut resets = Resets::default();
    rom::sections(cursor, |cursor, reading, name| match name {
        "AREA" => reading
            .record(cursor, "the header", |cursor, reading| header(cursor, reading, &mut revision))
            .map(drop),
        "MOBILES" => rom::records(cursor, reading, "mobile", mobile),
        "OBJECTS" => rom::records(cursor, reading, "object", |cursor, reading, head| {
            object(cursor, reading, head, revision >= WIDE_REVISION)
        }),
        "ROOMS" => rom::records(cursor, reading, "room", |cursor, reading, head| {
            rooms::room(cursor, reading, head, ACK, Layout::Section)
        }),
        "RESETS" => rom::lines(cursor, reading, "reset", |cursor, reading| {
            resets.read(cursor, reading, Layout::Section)
        }),
        "SHOPS" => rom::lines(cursor, reading, "shop", |cursor, reading| rom::shop(cursor, reading, ACK)),
        "OBJFUNS" => rom::lines(cursor, reading, "special", |cursor, reading| {
            let place = cursor.place();
            let [_, object, name] = cursor.words()?;
            cursor.rest_of_line();
            reading.report.left_out(
                &place,
                &format!("object {object}"),
                format!("its special procedure {name}"),
            );
            Ok(())
        }),
        _ => rom::section(cursor, reading, name),
    })
}

fn header(cursor: &mut Cursor, reading: &mut Reading, revision: &mut i64) -> Read<()> {
    reading.area.title = cursor.string()?.trim().to_owned();
    while cursor.peek().is_some_and(|first| first != '#') {
        let place = cursor.place();
        match cursor.letter().unwrap_or_default() {
            'Q' => *revision = cursor.number()?,
            'F' => reading.area.reset_minutes = Some(cursor.number()?),
            'O' => reading.area.credits = cursor.string()?.trim().to_owned(),
            'U' => reading.report.keep(
                &place,
                "the header",
                "its reset message is not converted",
                &cursor.string()?,
            ),
            // These serve the old server's editor and its list of areas.
            'K' | 'L' | 'R' | 'W' => _ = cursor.string()?,
            'N' | 'I' | 'V' | 'X' | 'B' | 'S' => _ = cursor.rest_of_line(),
            key => {
                let why = format!("its `{key}` is not converted");
                reading.report.keep(&place, "the header", &why, cursor.rest_of_line());
            }
        }
    }
    Ok(())
}

/// Whether the line that starts with `mark`, if it is next, sets anything from its `first` number on.
fn sets_any(cursor: &mut Cursor, mark: char, first: usize) -> bool {
    let is_next = cursor.peek_line().strip_prefix(mark).is_some_and(starts_with_number);
    // The editor writes 1 for "none" in some of them.
    is_next && cursor.letter().is_some() && cursor.numbers_on_line().iter().skip(first).any(|&bits| bits > 1)
}

fn mobile(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here, text] = [cursor.string()?, cursor.string()?, cursor.string()?, cursor.string()?];
    let mut flags = ACK_ACT.read(cursor)?;
    flags.0.extend(ACK_AFFECT.read(cursor)?.0);
    let (alignment, _kind) = (cursor.number()?, cursor.word()?);
    let (level, sex) = (cursor.number()?, cursor.word()?);
    flags.0.extend(nature(alignment, "", sex));
    let (_armour, _to_hit, _damage) = (cursor.number()?, cursor.number()?, cursor.number()?);
    flags.0.extend(sets_any(cursor, '!', 4).then(|| "fighting_tricks".into()));
    flags.0.extend(sets_any(cursor, '|', 0).then(|| "resistances".into()));
    let programs = trailers(cursor, reading, &head, ACK, |_, _| Ok(false))?;
    // Its figures follow from its level, as in Merc.
    let (hit_points, damage, gold) = (0.0, 0.0, 0);
    let mobile = Mobile {
        head,
        dialect: ACK,
        words,
        name,
        here,
        text,
        flags,
        level,
        hit_points,
        damage,
        gold,
        programs,
    };
    reading.area.mobiles.push(mobile);
    Ok(())
}

/// The file has no prices: the server reckons them from an object's level and bonuses.
fn price(level: i64, bonuses: &[(String, i64)]) -> i64 {
    let worth = |(stat, amount): &(String, i64)| match stat.as_str() {
        "armour" => -8 * amount,
        "to_hit" | "damage" => 5 * amount,
        "hit_points" => 4 * amount,
        "mana" => 3 * amount,
        _ => 0,
    };
    bonuses.iter().map(worth).fold(level, i64::saturating_add).clamp(10, 1_000_000)
}

fn object(cursor: &mut Cursor, reading: &mut Reading, head: Heading, is_wide: bool) -> Read<()> {
    let [words, name, here] = [cursor.string()?, cursor.string()?, cursor.string()?];
    let kind = ACK_TYPES.name(&cursor.number()?.to_string(), "type");
    let mut flags = ACK_EXTRA.read(cursor)?;
    let mut wear = if is_wide { ACK_WEAR } else { ACK_OLD_WEAR }.read(cursor)?;
    flags.0.extend(ACK_GIVES.read(cursor)?.0);
    let mut numbers = super::padded::<4>(&line_of_numbers(cursor)?);
    let pounds = cursor.number()? as f64;
    let (mut details, mut bonuses, mut level) = (Vec::new(), Vec::new(), 1);
    let programs = trailers(cursor, reading, &head, ACK, |cursor, letter| {
        match letter {
            'E' => details.push(detail(cursor, ACK)?),
            'A' => bonuses.extend(tables::bonus(cursor.number()?, cursor.number()?)),
            'L' => level = cursor.number()?,
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    let cost = price(level, &bonuses);
    // The server sets these values itself, whatever the file says.
    match kind.as_str() {
        "weapon" => (numbers[1], numbers[2]) = (1, level / 2 + 6),
        "armor" => numbers[0] = level / 12 + 4,
        "money" => (numbers[0], numbers[1]) = (cost, 0),
        _ => {}
    }
    // The later revisions have no place for a shield but the hand.
    if is_wide && kind == "armor" && wear.take("hold") {
        wear.0.push("shield".into());
    }
    let values = read::values(numbers.map(|number| number.to_string()), ACK);
    let object = Object {
        head,
        dialect: ACK,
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
        programs,
    };
    reading.area.objects.push(object);
    Ok(())
}
