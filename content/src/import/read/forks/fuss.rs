//! The keyed `.are` file of SmaugFUSS.

use super::blocks::{Block, first_word, is_outer};
use super::resets::{Layout, Resets};
use super::rooms::{self, DIRECTIONS, FlaggedExit};
use super::tables::{
    self, SMAUG_ACT, SMAUG_AFFECT, SMAUG_EXIT, SMAUG_EXTRA, SMAUG_ROOM, SMAUG_TYPES, SMAUG_WEAR,
};
use super::{padded, smaug};
use crate::import::Refusal;
use crate::import::model::{Detail, Dialect, Mobile, Object, Program};
use crate::import::read::cursor::{Cursor, Read};
use crate::import::read::flags::nature;
use crate::import::read::programs;
use crate::import::read::{Heading, Reading, rom};

const SMAUG: Dialect = Dialect::Smaug;

type Reader = fn(&mut Block, &mut Reading, Heading) -> Read<()>;

pub(super) fn file(mut cursor: Cursor) -> Result<Reading, Refusal> {
    let mut reading = Reading::default();
    let cursor = &mut cursor;
    loop {
        cursor.skip_comments();
        match first_word(cursor.peek_line()) {
            "" => return reading.finish(),
            "#FUSSAREA" | "#ENDAREA" => _ = cursor.rest_of_line(),
            "#AREADATA" => _ = reading.record(cursor, "the header", header)?,
            "#MOBILE" => record(cursor, &mut reading, "mobile", mobile)?,
            "#OBJECT" => record(cursor, &mut reading, "object", object)?,
            "#ROOM" => record(cursor, &mut reading, "room", room)?,
            _ => {
                let place = cursor.place();
                let first = cursor.rest_of_line();
                let text = format!("{first}\n{}", cursor.skip_until(is_outer));
                reading.report.keep(&place, "text", "it belongs to no record", &text);
            }
        }
    }
}

fn header(cursor: &mut Cursor, reading: &mut Reading) -> Read<()> {
    let mut block = Block::read(cursor)?;
    reading.area.title = block.text("Name");
    smaug::credit(&mut reading.area, &block.text("Author"));
    smaug::credit(&mut reading.area, &block.text("Credits"));
    reading.area.reset_minutes = block.number("ResetFreq");
    block.ignore("Version WeatherX WeatherY");
    block.report_rest(reading, "the header");
    Ok(())
}

fn record(cursor: &mut Cursor, reading: &mut Reading, kind: &str, read: Reader) -> Result<(), Refusal> {
    // The number comes first, so even a record that cannot be read has a name.
    let mut ahead = cursor.clone();
    ahead.rest_of_line();
    let number = ahead.peek_line().strip_prefix("Vnum").unwrap_or_default();
    let what = format!("{kind} {}", first_word(number));
    let is_read = reading.record(cursor, what.trim_end(), |cursor, reading| {
        let mut block = Block::read(cursor)?;
        let place = block.place.clone();
        let Some(vnum) = block.number("Vnum").filter(|&vnum| vnum > 0) else {
            return Err(Refusal { place, reason: "it has no `Vnum`".into() });
        };
        let what = format!("{kind} {vnum}");
        read(&mut block, reading, Heading { vnum, place, what: what.clone() })?;
        block.report_rest(reading, &what);
        Ok(())
    })?;
    if !is_read {
        cursor.skip_until(is_outer);
    }
    Ok(())
}

/// The average roll of so many dice of so many sides, and a bonus.
fn average([count, sides, bonus]: [i64; 3]) -> f64 {
    count as f64 * (sides + sides.signum()) as f64 / 2.0 + bonus as f64
}

fn mobile(block: &mut Block, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here, text] = ["Keywords", "Short", "Long", "Desc"].map(|key| block.text(key));
    let mut flags = SMAUG_ACT.named(&block.text("Actflags"));
    flags.0.extend(SMAUG_AFFECT.named(&block.text("Affected")).0);
    let [alignment, level, _to_hit, _armour, gold] = padded(&block.numbers("Stats1"));
    flags.0.extend(nature(alignment, &block.text("Position"), &block.text("Gender")));
    let hit_dice = padded(&block.numbers("Stats2"));
    let hit_points = if hit_dice[0] == 0 { 0.0 } else { average(hit_dice) };
    let damage = average(padded(&block.numbers("Stats3")));
    let [_height, _weight, attacks] = padded(&block.numbers("Stats4"));
    let tricks = ["Attacks", "Defenses"].map(|key| block.text(key)).concat();
    let resistances = ["Resist", "Immune", "Suscept"].map(|key| block.text(key)).concat();
    flags.0.extend((attacks > 1 || !tricks.is_empty()).then(|| "fighting_tricks".into()));
    flags.0.extend((!resistances.is_empty()).then(|| "resistances".into()));
    if let Some(mut shop) = block.field("ShopData") {
        rom::shop_of(&mut shop.value, reading, head.vnum, SMAUG)?;
    }
    if let Some(repairs) = block.field("RepairData") {
        reading.report.left_out(&repairs.place, &head.what, "its repair shop");
    }
    let special = block.field("Specfun").filter(|special| !special.text.is_empty());
    reading.area.specials.extend(special.map(|it| (it.place, head.vnum, it.text.to_lowercase())));
    block.ignore("Race Class DefPos Attribs Saves Speaks Speaking Bodyparts");
    let programs = programs_in(block, reading, &head);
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

fn object(block: &mut Block, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here] = ["Keywords", "Short", "Long"].map(|key| block.text(key));
    let kind = SMAUG_TYPES.name(&block.text("Type"), "type");
    let flags = SMAUG_EXTRA.named(&block.text("Flags"));
    let wear = SMAUG_WEAR.named(&block.text("WFlags"));
    let spells = block.field("Spells").map(|mut field| smaug::spells(&mut field.value)).transpose()?;
    let values = smaug::values(&kind, &block.numbers("Values"), &spells.unwrap_or_default());
    let [pounds, cost, _rent, level] = padded(&block.numbers("Stats"));
    let bonuses = block.all("Affect").into_iter().filter_map(|mut field| {
        let [_spell, _duration, amount, stat] = padded(&field.value.numbers_on_line());
        tables::bonus(stat, amount)
    });
    let bonuses = bonuses.collect();
    let details = details_in(block, reading, &head);
    let programs = programs_in(block, reading, &head);
    let pounds = pounds as f64;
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

fn room(block: &mut Block, reading: &mut Reading, head: Heading) -> Read<()> {
    let texts = ["Name", "Desc"].map(|key| block.text(key));
    let flags = SMAUG_ROOM.named(&block.text("Flags"));
    let is_inside = ["", "inside"].contains(&&*block.text("Sector").to_lowercase());
    if let Some(mut stats) = block.field("Stats") {
        rooms::limits(reading, &stats.place, &head, &stats.value.numbers_on_line());
    }
    let mut room = rooms::empty(head, SMAUG, texts, flags, is_inside);
    for mut exit in block.inner("#EXIT") {
        let direction = exit.text("Direction");
        let flagged = FlaggedExit {
            place: exit.place.clone(),
            direction: DIRECTIONS.into_iter().find(|own| own.eq_ignore_ascii_case(&direction)),
            text: exit.text("Desc"),
            words: exit.text("Keywords"),
            flags: SMAUG_EXIT.named(&exit.text("Flags")),
            key: exit.number("Key").unwrap_or(-1),
            to: exit.number("ToRoom").unwrap_or(-1),
        };
        rooms::add_exit(reading, &mut room, flagged);
        exit.report_rest(reading, &room.head.what);
    }
    let mut resets = Resets::default();
    for mut reset in block.all("Reset") {
        resets.read_in_room(&mut reset.value, reading, Layout::Room);
    }
    room.details = details_in(block, reading, &room.head);
    room.programs = programs_in(block, reading, &room.head);
    reading.area.rooms.push(room);
    Ok(())
}

fn details_in(block: &mut Block, reading: &mut Reading, head: &Heading) -> Vec<Detail> {
    let read = |mut block: Block| {
        let detail = Detail { words: block.text("ExDescKey"), text: block.text("ExDesc") };
        block.report_rest(reading, &head.what);
        detail
    };
    block.inner("#EXDESC").into_iter().map(read).collect()
}

fn programs_in(block: &mut Block, reading: &mut Reading, head: &Heading) -> Vec<Program> {
    let read = |mut block: Block| {
        let [name, argument] = ["Progtype", "Arglist"].map(|key| block.text(key));
        let code = block.field("Comlist").map(|mut code| (code.value.place(), code.text));
        let code = code.unwrap_or_else(|| (block.place.clone(), String::new()));
        block.report_rest(reading, &head.what);
        programs::program(reading, head, SMAUG, (&name, &argument), code)
    };
    block.inner("#MUDPROG").into_iter().filter_map(read).collect()
}
