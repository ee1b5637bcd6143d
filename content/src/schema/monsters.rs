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
    /// More words that players may type for it, beside those of its name.
    #[serde(default)]
    pub words: Words,
    /// What a player reads on looking at it.
    pub text: Prose,
    /// Its line in a room, in place of "… is here."
    pub here: Option<Prose>,
    /// How strong it is. Its stats all equal this, and the rules work out its other figures from it.
    pub level: u32,
    /// Its hit points, in place of those of its level.
    pub hp: Option<u32>,
    /// Its weapon class, in place of that of its level. A weapon that it wields replaces this.
    pub wc: Option<i32>,
    /// Its armour class, in place of that of its level.
    pub ac: Option<i32>,
    /// The experience that killing it earns, in place of that of its level.
    pub xp: Option<u32>,
    /// The stats that are not to equal its level.
    #[serde(default)]
    pub stats: IndexMap<Id<Stat>, i32>,
    /// The money that it carries, such as 20 or "2d6".
    pub coins: Option<Formula>,
    /// The items that it has. It wields or wears those that it can.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// The items that it may also have and drop, each with its chance in percent, as in `{ gem = 20 }`.
    #[serde(default)]
    pub loot: IndexMap<Id<Item>, u32>,
    /// The effects that it always has, such as `unseen`.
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
    /// Nobody sees it until they search for it or detect it, or it fights.
    #[serde(default)]
    pub hidden: bool,
    /// It runs when its hit points fall under this percentage.
    #[serde(default)]
    pub flees: u32,
    /// It takes an exit about this often, and stays among the rooms of the pack where it stands.
    pub wanders: Option<Span>,
    /// It walks to each of these rooms in turn. It opens doors that are not locked, and takes no exit that is hidden
    /// or has a `when`.
    #[serde(default)]
    pub patrol: Vec<Id<Room>>,
    /// Where it goes at each time of day.
    #[serde(default)]
    pub routine: Vec<Duty>,
    /// How long each step of a patrol or a routine takes. This is 10 seconds if you leave it out.
    pub walks: Option<Span>,
    /// Its special attacks. On each heartbeat of a fight, the first that fits comes before its ordinary blow.
    #[serde(default)]
    pub attacks: Vec<Reaction>,
    /// The stages of a fight, which begin as it is hurt.
    #[serde(default)]
    pub phases: Vec<Phase>,
    /// It steps in to take the blows that are meant for monsters of these kinds.
    #[serde(default)]
    pub shields: Vec<Id<Monster>>,
    /// The percentage that it takes of each type of damage, as in `{ fire = 200 }`. It takes all of any type that is
    /// not listed.
    #[serde(default)]
    pub damage_taken: BTreeMap<Id<DamageType>, u32>,
    /// The effects that it cannot be given.
    #[serde(default)]
    pub immune: Vec<Id<Effect>>,
    /// Its own kinds of blow, in place of the rules' one blow on each heartbeat. It uses the first that reaches, and
    /// with an empty list it never strikes.
    pub blows: Option<Vec<Blow>>,
    /// Its kind of armour, which a damage type's `against` refers to.
    pub armour: Option<String>,
    /// Only blows that hit the air reach it.
    #[serde(default)]
    pub flies: bool,
    /// Words that are shown under its description, such as "mechanical".
    #[serde(default)]
    pub traits: Vec<String>,
    /// Whether its wounds mend by themselves `always`, only at `night`, or `never`.
    #[serde(default)]
    pub heals: Heals,
    /// It never leaves its room by itself.
    #[serde(default)]
    pub rooted: bool,

    /// The spells that it can cast as a follower.
    #[serde(default)]
    pub abilities: Vec<Id<Spell>>,
    /// How it behaves as a follower until it is ordered otherwise.
    #[serde(default)]
    pub stance: Stance,
    /// What several are called, if not its name and an s.
    pub plural: Option<String>,
    /// Lines that are shown now and then to anyone present. In them, the actor is the monster.
    #[serde(default)]
    pub chatter: Vec<Prose>,
    /// Words for scripts and conditions to look for. In the bundled game, one tagged `unyielding` shakes off a hold
    /// in 4 seconds, and cannot be held again for 20.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The reactions to `talk` and `ask`. The first that fits is used.
    #[serde(default)]
    pub topics: Vec<Reaction>,
    /// The reactions to verbs that work while it is in the room.
    #[serde(default)]
    pub actions: Vec<Reaction>,
    /// The reactions to a player's coming in.
    #[serde(default)]
    pub on_enter: Vec<Reaction>,
    /// The reactions to a gift. It keeps the gift only if the reaction has it in `take`.
    #[serde(default)]
    pub on_give: Vec<Reaction>,
    /// The reactions to its death. Each member of the group that killed it gets their own.
    #[serde(default)]
    pub on_death: Vec<Reaction>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    /// Its damage. If you leave this out, it is the rules' `melee.blow`.
    pub damage: Option<Formula>,
    /// The percentage of `damage` that it deals.
    #[serde(default = "super::hundred")]
    pub percent: u32,
    /// By how many percent its damage varies either way.
    #[serde(default)]
    pub spread: u32,
    /// Its damage type.
    pub resist: Option<Id<DamageType>>,
    /// How often it is struck. If you leave this out, it is once on each heartbeat.
    pub every: Option<Span>,
    /// Whether it reaches those on the `ground`, those in the `air`, or `all`.
    #[serde(default)]
    pub hits: Reach,
    /// Makes it a ranged blow that carries this many rooms. With 0, it stays within the room.
    pub range: Option<u8>,
    /// It cannot hit anything nearer than this many rooms.
    #[serde(default)]
    pub least_range: u8,
    /// The chance in percent that it misses.
    #[serde(default)]
    pub misses: u32,
    /// The percentage of its damage that other enemies in the victim's room take.
    #[serde(default)]
    pub splash: u32,
    /// The splash falls on its own side's followers too.
    #[serde(default)]
    pub careless: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    Ground,
    Air,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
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
    /// The hour of the calendar at which it begins. It lasts until the next duty's hour.
    pub hour: u32,
    /// Where the monster goes. With several rooms it patrols them, and with none it goes its usual way.
    #[serde(default)]
    pub rooms: Vec<Id<Room>>,
    /// What the room sees as it begins.
    pub text: Option<Prose>,
}

/// A stage of a fight. It is over when the fight is.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins when the monster falls under this percentage of its hit points.
    pub below: u32,
    /// What the room sees as it begins.
    pub text: Option<Prose>,
    /// An effect that the monster has for the rest of the fight.
    pub effect: Option<Id<Effect>>,
    /// Helpers that appear, and that go when the fight is over.
    #[serde(default)]
    pub spawn: Vec<Id<Monster>>,
    /// The monster's special attacks from now on, in place of those that it had.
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
