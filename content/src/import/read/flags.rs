//! What each dialect's bits and numbers are called. A `-` marks one that says nothing about the game.

use super::cursor::{Cursor, Read, number_in};
use crate::import::model::{Dialect, Flags};

const ROM_ROOM: &str = "dark ? no_mobiles indoors ? ? ? ? ? private safe solitary pet_shop no_recall staff_only staff_only heroes_only newcomers_only law nowhere";
const CIRCLE_ROOM: &str = "dark death no_mobiles indoors safe soundproof no_tracking no_magic tunnel private staff_only house - atrium - - world_map";
const ROM_ACT: &str = "- sentinel scavenger ? ? aggressive stays_in_area wimpy pet trainer teacher ? ? ? undead ? cleric mage thief warrior - - outdoors ? indoors ? healer teacher - money_changer";
const CIRCLE_ACT: &str = "server_code sentinel scavenger - alert aggressive stays_in_area wimpy attacks_evil attacks_good attacks_neutral remembers assists no_charm no_summon no_sleep no_bash no_blind unkillable";
const ROM_AFFECT: &str = "blind invisible detect_evil sees_invisible detect_magic sees_hidden detect_good sanctuary faerie_fire infrared curse ? poison protect_evil protect_good sneaking hidden sleep charm flying pass_door haste calm plague weaken dark_vision berserk swim regeneration slow";
const CIRCLE_AFFECT: &str = "blind invisible detect_alignment sees_invisible detect_magic sees_hidden water_walk sanctuary - curse infrared poison protect_evil protect_good sleep no_tracking flying scuba sneaking hidden ? charm";
const ROM_EXTRA: &str = "glow hum dark lock evil invisible magic no_drop blessed anti_good anti_evil anti_neutral no_remove - - rots_at_death visible_at_death ? non_metal no_locate melts - - ? burn_proof no_uncurse";
const CIRCLE_EXTRA: &str = "glow hum no_rent no_donate no_invisibility invisible magic no_drop blessed anti_good anti_evil anti_neutral anti_mage anti_cleric anti_thief anti_warrior no_sell quest";
const WEAR: &str =
    "take finger neck body head legs feet hands arms shield about waist wrist wield hold - float";
const ROM_TYPES: &str = "? light scroll wand staff weapon ? ? treasure armor potion clothing furniture trash ? container ? drink key food money ? boat corpse corpse fountain pill protect map portal warp_stone room_key gem jewelry jukebox";
const CIRCLE_TYPES: &str = "? light scroll wand staff weapon furniture ? treasure armor potion clothing other trash ? container note drink key food money pen boat fountain";
const BONUSES: &str = "- str dex int wis con sex class level age height weight mana hit_points moves gold experience armour to_hit damage saves saves saves saves saves";

#[derive(Clone, Copy)]
pub(super) enum Set {
    Room,
    Act,
    Affect,
    Extra,
    Wear,
}

fn name_in(table: &str, index: i64, unknown: &str) -> String {
    let name = usize::try_from(index).ok().and_then(|index| table.split(' ').nth(index));
    name.filter(|&name| name != "?").map_or_else(|| format!("{unknown} {index}"), str::to_owned)
}

/// ROM's capitals are the low bits, and Circle's small letters are.
pub(super) fn bits_in(word: &str, dialect: Dialect) -> Option<u64> {
    word.split('|').try_fold(0, |bits, part| {
        let of_letter = |bits: u64, c: char| {
            let high = if c.is_ascii_uppercase() == dialect.is_circle() { 26 } else { 0 };
            c.is_ascii_alphabetic().then(|| bits | 1 << (c.to_ascii_lowercase() as u8 - b'a' + high))
        };
        let own = number_in(part).map(|number| u64::from(number as u32));
        Some(bits | own.or_else(|| part.chars().try_fold(0, of_letter))?)
    })
}

/// tbaMUD writes a set as four words, of which its own flags fill only the first.
pub(super) fn read(cursor: &mut Cursor, set: Set, dialect: Dialect) -> Read<Flags> {
    let table = match (set, dialect.is_circle()) {
        (Set::Room, false) => ROM_ROOM,
        (Set::Room, true) => CIRCLE_ROOM,
        (Set::Act, false) => ROM_ACT,
        (Set::Act, true) => CIRCLE_ACT,
        (Set::Affect, false) => ROM_AFFECT,
        (Set::Affect, true) => CIRCLE_AFFECT,
        (Set::Extra, false) => ROM_EXTRA,
        (Set::Extra, true) => CIRCLE_EXTRA,
        (Set::Wear, _) => WEAR,
    };
    let is_tba = dialect == Dialect::Tba;
    let shift = i64::from(is_tba && matches!(set, Set::Affect));
    let mut names = Vec::new();
    for first in (0..if is_tba { 128 } else { 1 }).step_by(32) {
        let word = cursor.word()?;
        let bits = bits_in(word, dialect).ok_or_else(|| cursor.unexpected(word, "flags"))?;
        let set = (0..64).filter(|bit| bits >> bit & 1 == 1);
        names.extend(set.map(|bit| name_in(table, first + bit - shift, "bit")));
    }
    names.retain(|name| name != "-");
    Ok(Flags(names))
}

/// What a mobile's alignment, position and sex say of it. The last two are numbers, or ROM's words.
pub(super) fn nature(alignment: i64, position: &str, sex: &str) -> impl Iterator<Item = String> + use<> {
    let (position, sex) = (position.to_lowercase(), sex.to_lowercase());
    let names = [
        ("good", alignment >= 350),
        ("evil", alignment <= -350),
        ("male", sex == "1" || sex == "male"),
        ("female", sex == "2" || sex == "female"),
        ("sleeping", position == "4" || position.starts_with("sleep")),
        ("resting", position == "5" || position.starts_with("rest")),
        ("sitting", position == "6" || position.starts_with("sit")),
    ];
    names.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| name.to_owned())
}

pub(super) fn item_type(word: &str, dialect: Dialect) -> String {
    let table = match dialect {
        Dialect::Smaug => return super::forks::SMAUG_TYPES.name(word, "type"),
        Dialect::Ack => return super::forks::ACK_TYPES.name(word, "type"),
        Dialect::Circle | Dialect::Tba => CIRCLE_TYPES,
        Dialect::Merc | Dialect::Rom => ROM_TYPES,
    };
    number_in(word).map_or_else(|| word.to_lowercase(), |number| name_in(table, number, "type"))
}

/// The stat and amount of an `A` record, unless it changes nothing.
pub(super) fn bonus(cursor: &mut Cursor, dialect: Dialect) -> Read<Option<(String, i64)>> {
    let stat = cursor.number()?;
    let amount = cursor.number()?;
    let name = if stat == 6 && dialect.is_circle() { "chr".into() } else { name_in(BONUSES, stat, "stat") };
    Ok((name != "-" && amount != 0).then_some((name, amount)))
}
