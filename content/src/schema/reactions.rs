//! Dialogue, levers, traps and quest business, as data: when this holds, do that.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{DamageType, Direction, Door, Effect, Guild, Item, Monster, Quest, Room, Stat, StepRef};
use crate::Id;
use crate::values::{Formula, Prose, Span, Words};

/// Everything given must hold of the actor, who is nearly always a player.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    /// The lowest level that will do.
    pub level: Option<u32>,
    /// The highest level that will do.
    pub max_level: Option<u32>,
    /// The most of its hit points that it may have, in percent.
    pub max_health: Option<u32>,
    /// The least of each of these stats.
    pub stats: IndexMap<Id<Stat>, i32>,
    /// The least of any figure, such as a pool or a currency.
    pub at_least: IndexMap<String, i64>,
    /// The most of any figure, such as a pool or a currency.
    pub at_most: IndexMap<String, i64>,
    /// It is a member of this guild.
    pub guild: Option<Id<Guild>>,
    /// It has at least this much money.
    pub coins: u32,
    /// It carries these.
    pub has: Vec<Id<Item>>,
    /// Something with this tag is carried, perhaps in a bag.
    pub has_tagged: Option<String>,
    /// These are worn or wielded.
    pub using: Vec<Id<Item>>,
    /// These lie in the room.
    pub near: Vec<Id<Item>>,
    /// It has this effect.
    pub effect: Option<Id<Effect>>,
    /// It is in this room, or in a copy of it.
    pub room: Option<Id<Room>>,
    /// Its room has this tag.
    pub room_tagged: Option<String>,
    /// Its room offers this service.
    pub service: Option<String>,
    /// This monster is in the room.
    pub present: Option<Id<Monster>>,
    /// It has begun this quest, and not finished it.
    pub on: Option<Id<Quest>>,
    /// It is at this step, written "quest/step".
    pub at: Option<StepRef>,
    /// It has finished these quests.
    pub done: Vec<Id<Quest>>,
    /// A reaction or a script has given it this mark.
    pub marked: Option<Mark>,
    /// A reaction or a script has set this flag on the world.
    pub flagged: Option<Mark>,
    /// What scripts have saved on it with `:set`. A number is the least that will do.
    pub values: IndexMap<Mark, serde_json::Value>,
    /// The same for what they have saved with `game.set`.
    pub game_values: IndexMap<Mark, serde_json::Value>,
    /// From the first hour of the calendar until the second, which may be after midnight.
    pub hours: Option<(u32, u32)>,
    /// It is day, or night.
    pub time: Option<TimeOfDay>,
    /// It is this season.
    pub season: Option<String>,
    /// This pack is loaded. It need not be in `depends`.
    pub pack: Option<String>,
    /// In percent, rolled each time.
    pub chance: Option<u32>,
    /// None of these may hold.
    pub not: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TimeOfDay {
    Day,
    Night,
}

/// The name of a mark on someone, of a flag on the world, or of a saved value, as `pack:name`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark(pub String);

crate::values::from_string!(Mark, "a mark's name", |name| Ok(Mark(crate::load::qualify(name))));

/// Of a list of reactions, the first that fits runs. One fits when its words match, its `when` holds,
/// and it can do all that it says: `take`, `pay`, `start`, `advance` and `once` are conditions too.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Reaction {
    /// For an action, the verbs that set it off.
    pub verbs: Words,
    /// One of these must be among what was typed. A topic with none answers `talk`.
    pub words: Words,
    /// For a hook about an item, the item that it must be.
    pub item: Option<Id<Item>>,
    /// For a hook about an item, a tag that it must have.
    pub tag: Option<String>,
    /// What must hold for it to fit.
    pub when: Condition,
    /// In percent, rolled each time.
    pub chance: Option<u32>,
    /// Runs only for an actor without this mark, and gives it to them.
    pub once: Option<Mark>,
    /// Gives the player this mark, which a condition can ask about later.
    pub mark: Option<Mark>,
    /// Takes this mark away.
    pub unmark: Option<Mark>,
    /// Sets this flag on the world, which a condition can ask about later.
    pub flag: Option<Mark>,
    /// Clears this flag.
    pub unflag: Option<Mark>,
    /// How long its `once`, `mark` and `flag` last. Without it they last for good.
    pub lasts: Option<Span>,
    /// For a monster's attack, the warning that comes before it.
    pub windup: Option<Box<Windup>>,
    /// What the monster says.
    pub say: Option<Prose>,
    /// What everyone in the room sees.
    pub text: Option<Prose>,
    /// What the player alone sees.
    pub tell: Option<Prose>,
    /// Takes these from the player, who must have them.
    pub take: Vec<Id<Item>>,
    /// Takes this much money from the player, who must have it.
    pub pay: u32,
    /// Gives the player these.
    pub give: Vec<Id<Item>>,
    /// Gives the player this much money.
    pub coins: u32,
    /// What `pay` and `coins` are counted in, if that is not the main currency.
    pub currency: Option<Id<super::Currency>>,
    /// Gives the player this much experience.
    pub xp: u32,
    /// Begins this quest. It fits only a player who can begin it.
    pub start: Option<Id<Quest>>,
    /// Ends this step, written "quest/step". It fits only a player who is at that step.
    pub advance: Option<StepRef>,
    /// Gives this effect.
    pub effect: Option<Id<Effect>>,
    /// Restores this many hit points.
    pub heal: Option<Formula>,
    /// What it adds to each of these pools, or takes from it.
    pub pools: IndexMap<Id<super::Pool>, Formula>,
    /// Does this much harm.
    pub damage: Option<Formula>,
    /// The type of that damage.
    pub resist: Option<Id<DamageType>>,
    /// A second type that the damage has, for the victim's `takes`.
    pub element: Option<Id<DamageType>>,
    /// Who gets the `effect`, `heal`, `damage`, `tell` and `move_to`.
    pub affects: Option<Affects>,
    /// The monster no longer attacks or bars the player, until they attack it.
    pub spare: bool,
    /// Commands that the monster runs.
    pub does: Vec<String>,
    /// Monsters of these kinds come from the rooms nearby, and attack.
    pub calls: Vec<Id<Monster>>,
    /// Monsters that appear, unless as many are here already.
    pub spawn: Vec<Id<Monster>>,
    /// Unlocks and opens this door.
    pub open: Option<Id<Door>>,
    /// A hidden exit that the player now knows.
    pub reveal: Option<Direction>,
    /// Moves the player to this room.
    pub move_to: Option<Id<Room>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Affects {
    Actor,
    /// The actor's opponent in a fight, and otherwise the monster that reacts.
    Target,
    /// All that the actor fights.
    Foes,
    /// The actor's side in the room.
    Allies,
    /// The most hurt of those. With none hurt, the reaction does not fit.
    Ally,
    /// Every player in the room.
    Players,
    /// Every player in the rooms of the same pack.
    Area,
    /// Every player in the game.
    Everyone,
}

/// The warning before a monster's attack, and the ways to answer it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Windup {
    /// How long it takes. The monster does nothing else meanwhile.
    pub time: Span,
    /// The warning that the room sees.
    pub text: Prose,
    /// A player who types one of these in time is missed.
    #[serde(default)]
    pub verbs: Words,
    /// So is one of whom this holds.
    pub unless: Option<Condition>,
    /// Shown for each who is missed.
    pub missed: Option<Prose>,
    /// Losing this many hit points meanwhile spoils the attack, as being held does.
    pub breaks_at: Option<u32>,
    /// Shown when the attack is spoilt.
    pub broken: Option<Prose>,
}

impl Condition {
    /// It, and all those under its `not`.
    pub fn parts(&self) -> Vec<&Condition> {
        let mut parts = vec![self];
        for next in 0.. {
            let Some(&part) = parts.get(next) else { break };
            parts.extend(&part.not);
        }
        parts
    }
}

impl Reaction {
    pub fn is_an_exchange(&self) -> bool {
        let has_goods = !self.take.is_empty() || !self.give.is_empty();
        let has_figures = self.pay > 0 || self.coins > 0 || self.xp > 0;
        has_goods || has_figures || self.start.is_some() || self.advance.is_some()
    }

    /// Whether it changes nothing, or only offers a quest.
    pub fn is_only_talk(&self) -> bool {
        let places = self.open.is_none() && self.reveal.is_none() && self.move_to.is_none();
        let marks = [&self.once, &self.mark, &self.unmark, &self.flag, &self.unflag];
        let monsters = !self.spare && self.does.is_empty() && self.spawn.is_empty() && self.calls.is_empty();
        places
            && monsters
            && marks.iter().all(|mark| mark.is_none())
            && self.advance.is_none()
            && self.give.is_empty()
    }
}
