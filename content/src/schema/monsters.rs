//! Everyone who is not a player. Figures left out follow from the level, by the rules' formulas.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{DamageType, Effect, Item, Reaction, Room, Spell, Stat};
use crate::Id;
use crate::values::{Formula, Name, Prose, Span, Words};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    /// What players call it, such as "a giant snail" or "Old Mab".
    pub name: Name,
    /// More words that name it.
    #[serde(default)]
    pub words: Words,
    /// What a player reads on looking at it.
    pub text: Prose,
    /// Its line in a room, in place of "… is here."
    pub here: Option<Prose>,
    /// How strong it is. The figures that you leave out follow from this.
    pub level: u32,
    /// Its hit points, in place of those of its level.
    pub hp: Option<u32>,
    /// Its weapon class with empty hands.
    pub wc: Option<i32>,
    /// Its armour class, in place of that of its level.
    pub ac: Option<i32>,
    /// What killing it earns.
    pub xp: Option<u32>,
    /// Stats that differ from its level.
    #[serde(default)]
    pub stats: IndexMap<Id<Stat>, i32>,
    /// The money that it carries, such as 20 or "2d6".
    pub coins: Option<Formula>,
    /// Wielded or worn where they can be, and otherwise carried.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// Items that it may also have, each with its chance in percent.
    #[serde(default)]
    pub loot: IndexMap<Id<Item>, u32>,
    /// Effects that it always has.
    #[serde(default)]
    pub effects: Vec<Id<Effect>>,
    /// It attacks players on sight.
    #[serde(default)]
    pub aggressive: bool,
    /// It cannot be attacked.
    #[serde(default)]
    pub peaceful: bool,
    /// It joins the fights of its own kind.
    #[serde(default)]
    pub assists: bool,
    /// Unseen until it is detected, searched for, or fights.
    #[serde(default)]
    pub hidden: bool,
    /// It runs when its hit points fall under this percentage.
    #[serde(default)]
    pub flees: u32,
    /// It moves about this often, within its own pack's rooms.
    pub wanders: Option<Span>,
    /// It walks to each of these rooms in turn.
    #[serde(default)]
    pub patrol: Vec<Id<Room>>,
    /// Where it goes at each time of day.
    #[serde(default)]
    pub routine: Vec<Duty>,
    /// How long each step of a patrol or a routine takes.
    pub walks: Option<Span>,
    /// Spells, breaths and bites. The first that fits comes before its blow on each heartbeat of a fight.
    #[serde(default)]
    pub attacks: Vec<Reaction>,
    /// Stages of a fight, which begin as it is hurt.
    #[serde(default)]
    pub phases: Vec<Phase>,
    /// It takes the blows that are meant for monsters of these kinds.
    #[serde(default)]
    pub guards: Vec<Id<Monster>>,
    /// The percentage that it takes of each type of damage. That is 100 for any that is not listed.
    #[serde(default)]
    pub takes: BTreeMap<Id<DamageType>, u32>,
    /// Effects that it cannot be given.
    #[serde(default)]
    pub immune: Vec<Id<Effect>>,
    /// In place of the rules' one blow a heartbeat. It uses the first that reaches, and with none it never strikes.
    pub blows: Option<Vec<Blow>>,
    /// Its column in the damage types' `against`.
    pub armour: Option<String>,
    /// Only blows that hit the air reach it.
    #[serde(default)]
    pub flies: bool,
    /// Words that are shown under its description, such as "mechanical".
    #[serde(default)]
    pub traits: Vec<String>,
    /// When its wounds mend by themselves.
    #[serde(default)]
    pub heals: Heals,
    /// It never leaves its room by itself.
    #[serde(default)]
    pub rooted: bool,

    /// What it can cast as a follower.
    #[serde(default)]
    pub abilities: Vec<Id<Spell>>,
    /// Its first stance as a follower.
    #[serde(default)]
    pub stance: Stance,
    /// What several are called, if not its name and an s.
    pub plural: Option<String>,
    /// Lines shown now and then to anyone present.
    #[serde(default)]
    pub chatter: Vec<Prose>,
    /// Words for scripts and conditions to look for.
    #[serde(default)]
    pub tags: Vec<String>,
    /// What it says and does when a player talks to it. The first that fits is used.
    #[serde(default)]
    pub topics: Vec<Reaction>,
    /// Verbs that work while it is in the room.
    #[serde(default)]
    pub actions: Vec<Reaction>,
    /// What it does when a player comes in.
    #[serde(default)]
    pub on_enter: Vec<Reaction>,
    /// What it does when it is given something.
    #[serde(default)]
    pub on_give: Vec<Reaction>,
    /// What happens when it dies.
    #[serde(default)]
    pub on_death: Vec<Reaction>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    /// The rules' own blow, unless given.
    pub damage: Option<Formula>,
    /// The share of `damage` that it deals, give or take `spread` percent of that.
    #[serde(default = "super::hundred")]
    pub percent: u32,
    /// By how many percent its damage varies.
    #[serde(default)]
    pub spread: u32,
    /// Its damage type.
    pub resist: Option<Id<DamageType>>,
    /// Once a heartbeat, unless given.
    pub every: Option<Span>,
    /// Whether it reaches those on the ground, those in the air, or all.
    #[serde(default)]
    pub hits: Reach,
    /// It is a ranged blow, which carries this many rooms. With 0, it stays within the room.
    pub range: Option<u8>,
    /// It cannot hit anything nearer than this many rooms.
    #[serde(default)]
    pub least_range: u8,
    /// In percent.
    #[serde(default)]
    pub misses: u32,
    /// The percentage that other enemies beside its victim take.
    #[serde(default)]
    pub splash: u32,
    /// The splash falls on its own side's followers too.
    #[serde(default)]
    pub careless: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    Ground,
    Air,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Heals {
    #[default]
    Always,
    Night,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// It fights only what it is ordered to.
    Passive,
    /// It joins its side's fights.
    #[default]
    Defensive,
    /// It also attacks any aggressive monster within its range.
    Aggressive,
}

/// A monster that looks for a way somewhere thinks of this many rooms at most.
pub const ROUTE_ROOMS: usize = 2000;

/// One part of a monster's day.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Duty {
    /// It lasts from this hour of the calendar until the next duty's.
    pub hour: u32,
    /// Where it goes. With several it walks to each in turn, and with none it goes its usual way.
    #[serde(default)]
    pub rooms: Vec<Id<Room>>,
    /// Shown as it begins.
    pub text: Option<Prose>,
}

/// A stage of a fight. It is over when the fight is.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins when the monster falls under this percentage of its hit points.
    pub below: u32,
    /// Shown as it begins.
    pub text: Option<Prose>,
    /// The monster has this for the rest of the fight.
    pub effect: Option<Id<Effect>>,
    /// Helpers that appear, and that go when the fight is over.
    #[serde(default)]
    pub spawn: Vec<Id<Monster>>,
    /// In place of those that it had.
    pub attacks: Option<Vec<Reaction>>,
}

impl Monster {
    /// Each list of attacks, by how many phases have begun when it takes over.
    pub fn attack_lists(&self) -> impl DoubleEndedIterator<Item = (usize, &[Reaction])> {
        let of_phases = self.phases.iter().enumerate();
        let of_phases = of_phases.filter_map(|(place, phase)| Some((place + 1, phase.attacks.as_deref()?)));
        std::iter::once((0, &self.attacks[..])).chain(of_phases)
    }
}
