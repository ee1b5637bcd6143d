//! What differs from one guild's bot to another's.

use super::seat::Seat;

pub struct Calling {
    pub guild: &'static str,
    pub preset: &'static str,
    /// From the Adventurers' Guild to its hall.
    pub way_to_hall: &'static [&'static str],
    /// In the order that they are raised. The last is kept at half the level.
    pub stats: [&'static str; 5],
    /// What it may `autocast`: from which level, of which element, and its worth against a foe that takes all of it.
    pub attacks: &'static [Attack],
    /// What it types in a fight, if anything.
    pub tactic: fn(&Seat) -> Option<&'static str>,
    /// The spell that lights a room, and the effects that show it has worked.
    pub light: Option<(&'static str, &'static [&'static str])>,
    /// The spell that goes to its hall.
    pub way_home: Option<(i64, &'static str)>,
    /// Plain gear that it buys once it has the level: where, and the words for it.
    pub kit: &'static [(i64, &'static str, &'static str)],
    /// Each kind of food or drink that it keeps up, from the plainest to the best.
    pub provisions: &'static [&'static [&'static str]],
}

pub struct Attack {
    pub level: i64,
    pub spell: &'static str,
    pub element: &'static str,
    pub worth: u32,
}

const fn attack(level: i64, spell: &'static str, element: &'static str, worth: u32) -> Attack {
    Attack { level, spell, element, worth }
}

const MEALS: &[&str] =
    &["base:lamplighters_piece", "base:carters_lunch", "base:raised_pie", "base:aldermans_hamper"];
const DRINKS: &[&str] = &["base:cold_tea", "base:black_coffee", "base:midnight_oil"];

pub const CALLINGS: [&Calling; 3] = [&MAGE, &WARRIOR, &CLERIC];

pub const MAGE: Calling = Calling {
    guild: "mages",
    preset: "scholar",
    way_to_hall: &["northeast", "northwest", "north"],
    stats: ["int", "wis", "con", "dex", "str"],
    // High stats make the spray a little better than a missile, against a foe that light can hurt.
    attacks: &[
        attack(1, "colorspray", "light", 50),
        attack(6, "missile", "force", 100),
        attack(22, "colorspray", "light", 105),
        attack(24, "crush", "force", 101),
    ],
    tactic: |seat| {
        (seat.share("hp") < 50 && !seat.has_effect("shield") && seat.figure("sp") >= 40).then_some("shield")
    },
    light: Some(("cast light", &["light", "lastlight"])),
    way_home: Some((2, "goguild")),
    kit: &[],
    provisions: &[MEALS, DRINKS],
};

pub const WARRIOR: Calling = Calling {
    guild: "warriors",
    preset: "brawler",
    way_to_hall: &["north", "north"],
    stats: ["str", "con", "dex", "wis", "int"],
    attacks: &[attack(1, "hew", "blow", 100), attack(16, "cleave", "blow", 101)],
    tactic: |seat| {
        let is_low = seat.level() >= 10 && seat.share("hp") < 50;
        seat.has_effect("full tilt").then_some(if is_low { "breather" } else { "wallop" })
    },
    light: None,
    way_home: None,
    provisions: &[MEALS],
    kit: &[
        (2, "town:shop", "lantern"),
        (2, "town:smithy", "hand axe"),
        (3, "town:smithy", "leather armour"),
        (4, "town:smithy", "helmet"),
        (10, "town:smithy", "short sword"),
    ],
};

pub const CLERIC: Calling = Calling {
    guild: "clerics",
    preset: "scholar",
    way_to_hall: &["northeast", "northeast", "north", "north"],
    stats: ["wis", "con", "dex", "str", "int"],
    attacks: &[attack(1, "smite", "holy", 100)],
    tactic: |seat| match seat.share("hp") {
        ..50 if seat.share("sp") > 15 => Some("heal"),
        _ => seat.has_effect("grace").then_some("judge"),
    },
    light: None,
    way_home: None,
    kit: WARRIOR.kit,
    provisions: &[MEALS],
};
