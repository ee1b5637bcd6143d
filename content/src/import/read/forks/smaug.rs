//! SMAUG's classic `.are` file, in its versions 0 to 3 and SmaugWiz's 1000.

use super::resets::{Layout, Resets};
use super::tables::{self, SMAUG_ACT, SMAUG_AFFECT, SMAUG_EXTRA, SMAUG_TYPES, SMAUG_WEAR};
use super::{line_of_numbers, padded, rooms, starts_with_number, trailers};
use crate::import::Refusal;
use crate::import::model::{Area, Dialect, Mobile, Object, Value};
use crate::import::read::cursor::{Cursor, Read};
use crate::import::read::flags::nature;
use crate::import::read::rooms::detail;
use crate::import::read::{self, Heading, Reading, rom};

const SMAUG: Dialect = Dialect::Smaug;
const WIZ_VERSION: i64 = 1000;

pub(super) fn file(cursor: Cursor) -> Result<Reading, Refusal> {
    let mut is_wiz = false;
    let mut resets = Resets::default();
    rom::sections(cursor, |cursor, reading, name| match name {
        "AREA" | "AUTHOR" | "CREDITS" | "FLAGS" | "VERSION" => {
            let read =
                |cursor: &mut Cursor, reading: &mut Reading| header(cursor, reading, name, &mut is_wiz);
            reading.record(cursor, "the header", read).map(drop)
        }
        "MOBILES" => rom::records(cursor, reading, "mobile", |cursor, reading, head| {
            mobile(cursor, reading, head, is_wiz)
        }),
        "OBJECTS" => rom::records(cursor, reading, "object", object),
        "ROOMS" => rom::records(cursor, reading, "room", |cursor, reading, head| {
            rooms::room(cursor, reading, head, SMAUG, if is_wiz { Layout::Wiz } else { Layout::Room })
        }),
        "RESETS" => rom::lines(cursor, reading, "reset", |cursor, reading| {
            resets.read(cursor, reading, Layout::Section)
        }),
        "SHOPS" => rom::lines(cursor, reading, "shop", |cursor, reading| rom::shop(cursor, reading, SMAUG)),
        "REPAIRS" => rom::lines(cursor, reading, "repair shop", |cursor, reading| {
            let place = cursor.place();
            let keeper = line_of_numbers(cursor)?[0];
            reading.report.left_out(&place, &format!("mobile {keeper}"), "its repair shop");
            Ok(())
        }),
        _ => rom::section(cursor, reading, name),
    })
}

fn header(cursor: &mut Cursor, reading: &mut Reading, name: &str, is_wiz: &mut bool) -> Read<()> {
    match name {
        "AREA" => reading.area.title = cursor.string()?.trim().to_owned(),
        "VERSION" => *is_wiz = cursor.number()? >= WIZ_VERSION,
        "FLAGS" => {
            let place = cursor.place();
            let [flags, minutes] = padded(&line_of_numbers(cursor)?);
            reading.area.reset_minutes = Some(minutes);
            if flags != 0 {
                reading.report.left_out(&place, "the header", format!("the area's flags, {flags}"));
            }
        }
        _ => credit(&mut reading.area, &cursor.string()?),
    }
    Ok(())
}

/// An area may name both its author and others who are owed credit.
pub(super) fn credit(area: &mut Area, names: &str) {
    let names = names.trim();
    area.credits.extend([if area.credits.is_empty() || names.is_empty() { "" } else { " and " }, names]);
}

/// Without any dice, a mobile's hit points follow from its level, whatever is added to them.
fn hit_dice(cursor: &mut Cursor) -> Read<f64> {
    let has_none = cursor.peek_line().starts_with("0d");
    cursor.dice().map(|average| if has_none { 0.0 } else { average })
}

fn mobile(cursor: &mut Cursor, reading: &mut Reading, head: Heading, is_wiz: bool) -> Read<()> {
    let [words, name, here, text] = [cursor.string()?, cursor.string()?, cursor.string()?, cursor.string()?];
    let mut flags = SMAUG_ACT.read(cursor)?;
    flags.0.extend(SMAUG_AFFECT.read(cursor)?.0);
    let alignment = cursor.number()?;
    let kind = cursor.word()?;
    // `S` is simple and `C` complex. `V`, and the `Z` of some forks, add more to a complex one.
    if !["S", "C", "V", "Z"].contains(&kind) {
        return Err(cursor.unexpected(kind, "S or C"));
    }
    let level = cursor.number()?;
    let [_to_hit, _armour] = cursor.words()?;
    let (hit_points, damage) = (hit_dice(cursor)?, cursor.dice()?);
    let gold = line_of_numbers(cursor)?[0];
    let [position, _usual_position, sex] = cursor.words()?;
    // SMAUG added positions, and writes its own numbers above 100.
    let position = match position {
        "104" => "sleeping",
        "106" => "resting",
        "108" => "sitting",
        mercs => mercs,
    };
    flags.0.extend(nature(alignment, position, sex));
    if kind != "S" {
        let _stats_and_saves = cursor.words::<12>()?;
        let attacks = padded::<7>(&line_of_numbers(cursor)?)[if is_wiz { 4 } else { 6 }];
        if is_wiz {
            let _languages = (cursor.string()?, cursor.string()?);
        }
        let [_, _, _, resists, immune, weak, offence, defence] = cursor.words()?;
        flags.0.extend((attacks > 1 || [offence, defence] != ["0"; 2]).then(|| "fighting_tricks".into()));
        flags.0.extend(([resists, immune, weak] != ["0"; 3]).then(|| "resistances".into()));
    }
    let programs = trailers(cursor, reading, &head, SMAUG, |_, _| Ok(false))?;
    let mobile = Mobile {
        head,
        dialect: SMAUG,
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

/// Since version 1, an object names its spells in quotes.
pub(super) fn spells<'a>(cursor: &mut Cursor<'a>) -> Read<Vec<&'a str>> {
    let mut spells = Vec::new();
    while spells.len() < 3 && cursor.peek() == Some('\'') {
        spells.push(cursor.word()?);
    }
    Ok(spells)
}

/// An object's values, as Merc would have them.
pub(super) fn values(kind: &str, numbers: &[i64], spells: &[&str]) -> [Value; 4] {
    let mut words = padded::<4>(numbers).map(|number| number.to_string());
    let first_spell = match kind {
        "potion" | "pill" | "scroll" => 1,
        "wand" | "staff" => 3,
        _ => words.len(),
    };
    for (word, spell) in words[first_spell..].iter_mut().zip(spells) {
        *word = if spell.eq_ignore_ascii_case("none") { "0" } else { spell }.to_owned();
    }
    if kind == "money" {
        words[1] = "0".into();
    }
    read::values(words, SMAUG)
}

fn object(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here] = [cursor.string()?, cursor.string()?, cursor.string()?];
    let (action_place, action) = (cursor.place(), cursor.string()?);
    let kind = SMAUG_TYPES.name(&cursor.number()?.to_string(), "type");
    let flags = SMAUG_EXTRA.read(cursor)?;
    let [wear, _layers, level] = padded(&line_of_numbers(cursor)?);
    let numbers = line_of_numbers(cursor)?;
    // SmaugWiz has the spells before the weight, and the others after.
    let mut named = spells(cursor)?;
    let (pounds, cost, _rent) = (cursor.number()? as f64, cursor.number()?, cursor.number()?);
    if starts_with_number(cursor.this_line()) {
        let place = cursor.place();
        reading.report.keep(
            &place,
            &head.what,
            "a fork's extra fields are not converted",
            cursor.rest_of_line(),
        );
    }
    named.extend(spells(cursor)?);
    let (mut details, mut bonuses) = (Vec::new(), Vec::new());
    let programs = trailers(cursor, reading, &head, SMAUG, |cursor, letter| {
        match letter {
            'E' => details.push(detail(cursor, SMAUG)?),
            'A' => bonuses.extend(tables::bonus(cursor.number()?, cursor.number()?)),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    if !action.trim().is_empty() {
        reading.report.keep(&action_place, &head.what, "its text for being used is not converted", &action);
    }
    let values = values(&kind, &numbers, &named);
    let wear = SMAUG_WEAR.of(wear);
    let object = Object {
        head,
        dialect: SMAUG,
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
