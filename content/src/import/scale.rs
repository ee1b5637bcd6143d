//! The one mapping from the old games' figures to ours. `docs/builders/importing.md` states it.

use scoped_tls_hkt::scoped_thread_local;

use super::model::Dialect;

const OUR_TOP_LEVEL: i64 = 30;
const HIGHEST_MONSTER: i64 = 60;
/// The most that a game of its own keeps of an old level, and of any other figure.
const HIGHEST_OWN_LEVEL: i64 = 1000;
const HIGHEST_OWN_FIGURE: f64 = 100_000_000.0;

scoped_thread_local!(static OWN_NUMBERS: ());

/// Runs `write`. For a game of its own, levels, hit points, damage and money then stay as the old game had them.
pub(super) fn within<T>(is_game: bool, write: impl FnOnce() -> T) -> T {
    if is_game { OWN_NUMBERS.set(&(), write) } else { write() }
}

/// The old figure, if this is a game of its own.
fn own(old: f64) -> Option<i64> {
    OWN_NUMBERS.is_set().then(|| old.round().clamp(-HIGHEST_OWN_FIGURE, HIGHEST_OWN_FIGURE) as i64)
}
const MOST_DRAUGHTS: i64 = 20;

/// The highest level that a player reaches.
pub(super) fn top_level(dialect: Dialect) -> i64 {
    match dialect {
        Dialect::Rom | Dialect::Smaug => 50,
        Dialect::Ack => 80,
        Dialect::Merc => 36,
        Dialect::Circle | Dialect::Tba => 30,
    }
}

pub(super) fn level(old: i64, dialect: Dialect) -> i64 {
    if OWN_NUMBERS.is_set() {
        return old.clamp(1, HIGHEST_OWN_LEVEL);
    }
    ((old * OUR_TOP_LEVEL + top_level(dialect) - 1) / top_level(dialect)).clamp(1, HIGHEST_MONSTER)
}

pub(super) fn item_level(old: i64, dialect: Dialect) -> i64 {
    level(old, dialect).min(if OWN_NUMBERS.is_set() { top_level(dialect) } else { OUR_TOP_LEVEL })
}

/// Our usual figure, times how far the old one was from usual. Nothing, if that was not far.
fn in_proportion(ours: i64, old: f64, usual: f64) -> Option<i64> {
    if let Some(own) = own(old) {
        return (own > 0).then_some(own);
    }
    let ratio = (old / usual).clamp(0.5, 2.0);
    (old > 0.0 && !(0.75..=1.33).contains(&ratio)).then_some((ours as f64 * ratio).round() as i64)
}

pub(super) fn hit_points(old: f64, old_level: i64, level: i64) -> Option<i64> {
    let old_level = old_level.max(1) as f64;
    in_proportion(42 + 8 * level, old, 10.0 * old_level + old_level * old_level / 2.0)
}

pub(super) fn bare_weapon_class(damage: f64, old_level: i64, level: i64) -> Option<i64> {
    in_proportion(level / 2 + 3, damage, 2.0 + 0.8 * old_level.max(1) as f64)
}

pub(super) fn weapon_class(dice: i64, sides: i64) -> i64 {
    let average = dice as f64 * (sides as f64 + 1.0) / 2.0;
    if average > 0.0 { own(average).unwrap_or((4.0 + 0.8 * average).round().min(20.0) as i64) } else { 8 }
}

pub(super) fn armour_class(protection: i64, slot: &str) -> i64 {
    ((protection + 1) / 2).clamp(1, if slot == "body" { 5 } else { 1 })
}

/// The old prices run from 1 to millions, and a root keeps their order.
pub(super) fn coins(old: i64) -> i64 {
    let root = (3.0 * (old.clamp(0, 1_000_000) as f64).sqrt()).min(old as f64).round() as i64;
    own(old as f64).unwrap_or(root).max(0)
}

pub(super) fn purse(gold: i64, level: i64) -> i64 {
    if OWN_NUMBERS.is_set() { coins(gold) } else { coins(gold).min(12 * level) }
}

pub(super) fn weight(pounds: f64) -> i64 {
    (pounds / 10.0).ceil().clamp(0.0, 20.0) as i64
}

pub(super) fn capacity(pounds: i64) -> i64 {
    (pounds / 5).clamp(2, 200)
}

/// A negative amount is tbaMUD's for one that never runs out.
pub(super) fn draughts(amount: i64, dialect: Dialect) -> i64 {
    let draught = if dialect == Dialect::Rom { 10 } else { 4 };
    if amount < 0 { MOST_DRAUGHTS } else { ((amount + draught - 1) / draught).min(MOST_DRAUGHTS) }
}

/// How many dice of harm a spell of our level rolls.
pub(super) fn spell_dice(level: i64) -> i64 {
    2 + level / 4
}

pub(super) fn quest_experience(old: i64, level: i64) -> i64 {
    old.min(1000 * level)
}

/// The figure that a bonus adds to here, and by how much.
pub(super) fn bonus(stat: &str, amount: i64) -> Option<(&str, i64)> {
    let (figure, divisor, most) = match stat {
        "str" | "dex" | "con" | "int" | "wis" | "chr" => (stat, 1, 3),
        "hit_points" => ("max_hp", 2, 25),
        "mana" => ("max_sp", 2, 25),
        "damage" => ("wc", 2, 2),
        "to_hit" => ("dex", 2, 3),
        "armour" => ("ac", -10, 2),
        _ => return None,
    };
    // The old armour was a chance to be missed, which no game here has.
    if let Some(own) = own(amount as f64).filter(|_| stat != "armour") {
        return Some((figure, own));
    }
    let scaled = amount / divisor;
    Some((figure, if scaled == 0 { (amount * divisor).signum() } else { scaled.clamp(-most, most) }))
}
