//! Mobiles and objects in Merc's and ROM's layouts, which are told apart record by record.

use super::cursor::{Cursor, Read, number_in};
use super::flags::{self, Set};
use super::trailers::trailers;
use super::{Heading, Reading, programs, rooms};
use crate::import::model::{Dialect, Mobile, Object};

pub(super) fn mobile(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here, text] = [(); 4].map(|()| cursor.string());
    let words = words?;
    let name = name?;
    let here = here?;
    let text = text?;
    let race = cursor.peek_line().contains('~').then(|| cursor.string()).transpose()?;
    let dialect = if race.is_some() { Dialect::Rom } else { Dialect::Merc };
    let mut flags = flags::read(cursor, Set::Act, dialect)?;
    flags.0.extend(flags::read(cursor, Set::Affect, dialect)?.0);
    let mut alignment = 0;
    if cursor.this_line().split_whitespace().count() > 2 && !cursor.this_line().contains(['d', '+']) {
        reading.report.keep(
            &head.place,
            &head.what,
            "a fork's extra flags are not converted",
            cursor.rest_of_line(),
        );
    } else {
        alignment = number_in(cursor.word()?).unwrap_or(0);
        if cursor.word()? == "C" && dialect == Dialect::Merc {
            return Err(cursor.fault("a `C` mobile is SMAUG's"));
        }
    }
    let level = cursor.number()?;
    cursor.number()?;
    let (hit_points, damage, gold);
    if dialect == Dialect::Rom {
        hit_points = cursor.dice()?;
        _ = cursor.dice()?;
        damage = cursor.dice()?;
        let [_, _, _, _, _, offence, immune, resists, weak, position, _, sex] = cursor.words()?;
        flags.0.extend(flags::nature(alignment, position, sex));
        gold = cursor.number()?;
        cursor.words::<4>()?;
        // Bits 15 to 20 say whom it helps.
        let offence = flags::bits_in(offence, dialect).unwrap_or(0);
        let more = [
            ("assists", offence & 0x1b_8000 != 0),
            ("fighting_tricks", offence & 0x7fff != 0),
            ("resistances", [immune, resists, weak] != ["0"; 3]),
        ];
        flags.0.extend(more.into_iter().filter(|&(_, has)| has).map(|(name, _)| name.to_owned()));
    } else {
        // Merc works a mobile's figures out from its level.
        _ = cursor.number()?;
        _ = cursor.dice()?;
        _ = cursor.dice()?;
        hit_points = 0.0;
        damage = 0.0;
        gold = cursor.number()?;
        // It reads no position either, so all its mobiles stand.
        let [_, _, _, sex] = cursor.words()?;
        flags.0.extend(flags::nature(alignment, "", sex));
    }
    let mut calls = Vec::new();
    let programs = trailers(cursor, reading, &head, Dialect::Merc, |cursor, letter| {
        let call = if letter == 'M' { programs::call(cursor, head.vnum) } else { None };
        Ok(call.map(|call| calls.push(call)).is_some())
    })?;
    reading.area.scripts.calls.extend(calls);
    let mobile =
        Mobile { head, dialect, words, name, here, text, flags, level, hit_points, damage, gold, programs };
    reading.area.mobiles.push(mobile);
    Ok(())
}

pub(super) fn object(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let [words, name, here, _material] = [(); 4].map(|()| cursor.string());
    let words = words?;
    let name = name?;
    let here = here?;
    let _ = _material?;
    let kind = cursor.word()?;
    let mut dialect = if number_in(kind).is_some() { Dialect::Merc } else { Dialect::Rom };
    let (flags, wear) = (flags::read(cursor, Set::Extra, dialect)?, flags::read(cursor, Set::Wear, dialect)?);
    // ROM before 2.4 has its five values, but numbers for types.
    if cursor.peek_line().split_whitespace().count() == 5 {
        dialect = Dialect::Rom;
    }
    let mut values = cursor.words::<4>()?.map(str::to_owned);
    let (level, pounds, cost);
    if dialect == Dialect::Rom {
        let fifth = cursor.word()?;
        let is_blank = |word: &str| ["", "0", "-1", "reserved"].contains(&word);
        if ["scroll", "potion", "pill"].contains(&&*flags::item_type(kind, dialect)) && !is_blank(fifth) {
            match values[1..].iter_mut().find(|word| is_blank(word)) {
                Some(free) => *free = fifth.to_owned(),
                None => {
                    reading.report.left_out(&head.place, &head.what, format!("its fourth spell `{fifth}`"))
                }
            }
        }
        level = cursor.number()?;
        pounds = cursor.number()? as f64 / 10.0;
        cost = cursor.number()?;
        _ = cursor.word()?;
    } else {
        level = 0;
        pounds = cursor.number()? as f64;
        cost = cursor.number()?;
        _ = cursor.word()?;
    }
    let mut details = Vec::new();
    let mut bonuses = Vec::new();
    let programs = trailers(cursor, reading, &head, Dialect::Merc, |cursor, letter| {
        match letter {
            'E' => details.push(rooms::detail(cursor, dialect)?),
            'A' => bonuses.extend(flags::bonus(cursor, dialect)?),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    let kind = flags::item_type(kind, dialect);
    let values = super::values(values, dialect);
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
        programs,
    };
    reading.area.objects.push(object);
    Ok(())
}
