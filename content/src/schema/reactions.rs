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
    /// The actor is of this level or higher.
    pub level: Option<u32>,
    /// The actor is of this level or lower.
    pub max_level: Option<u32>,
    /// The actor has at most this percentage of their hit points.
    pub max_health: Option<u32>,
    /// The actor has at least this much of each stat, as in `{ dex = 8 }`.
    pub stats: IndexMap<Id<Stat>, i32>,
    /// The actor has at least this much of each figure, such as a pool or a currency.
    pub at_least: IndexMap<String, i64>,
    /// The actor has at most this much of each figure.
    pub at_most: IndexMap<String, i64>,
    /// The actor is a member of this guild.
    pub guild: Option<Id<Guild>>,
    /// The actor has at least this much money.
    pub coins: u32,
    /// The actor carries all of these items.
    pub has: Vec<Id<Item>>,
    /// The actor carries something with this tag, perhaps in a bag.
    pub has_tagged: Option<String>,
    /// The actor wears or wields all of these items.
    pub using: Vec<Id<Item>>,
    /// All of these items lie in the room.
    pub near: Vec<Id<Item>>,
    /// The actor has this effect.
    pub effect: Option<Id<Effect>>,
    /// The actor is in this room, or in a copy of it.
    pub room: Option<Id<Room>>,
    /// The room has this tag.
    pub room_tagged: Option<String>,
    /// The room offers this service.
    pub service: Option<String>,
    /// This monster is in the room.
    pub present: Option<Id<Monster>>,
    /// The actor has begun this quest, and has not finished it.
    pub on: Option<Id<Quest>>,
    /// The actor is at this step of a quest.
    pub at: Option<StepRef>,
    /// The actor has finished all of these quests.
    pub done: Vec<Id<Quest>>,
    /// A reaction or a script has given the actor this mark.
    pub marked: Option<Mark>,
    /// A reaction or a script has set this flag on the world.
    pub flagged: Option<Mark>,
    /// A script has saved these values on the actor with `:set`, as in `{ favour = 3 }`. A number is the least that
    /// will do, and a value that was never set counts as 0 or false.
    pub values: IndexMap<Mark, serde_json::Value>,
    /// A script has saved these values with `game.set`. They are compared as `values` are.
    pub game_values: IndexMap<Mark, serde_json::Value>,
    /// The calendar is from the first hour until the second, as in `[22, 6]`.
    pub hours: Option<(u32, u32)>,
    /// It is `day`, or it is `night`.
    pub time: Option<TimeOfDay>,
    /// It is this season.
    pub season: Option<String>,
    /// This pack is loaded. It need not be in `depends`.
    pub pack: Option<String>,
    /// A roll succeeds, with this chance in percent.
    pub chance: Option<u32>,
    /// None of these conditions holds.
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
    /// For an action, the verbs that set it off. For `on_action`, the verbs that it notices.
    pub verbs: Words,
    /// One of these must be among the words that were typed or spoken. For a move, the word is the direction, and for
    /// `on_quest` it is the step.
    pub words: Words,
    /// For a hook about an item, the item that it must be.
    pub item: Option<Id<Item>>,
    /// For a hook about an item, a tag that it must have.
    pub tag: Option<String>,
    /// What must hold for it to fit.
    pub when: Condition,
    /// The chance in percent that it fits, which is rolled each time.
    pub chance: Option<u32>,
    /// It fits only an actor who lacks this mark, and it gives them the mark.
    pub once: Option<Mark>,
    /// Gives the actor this mark, which `when.marked` can ask about later.
    pub mark: Option<Mark>,
    /// Takes this mark from the actor.
    pub unmark: Option<Mark>,
    /// Sets this flag on the world, which `when.flagged` can ask about later.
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
    /// Takes these items from the player. It fits only a player who has them.
    pub take: Vec<Id<Item>>,
    /// Takes this much money from the player. It fits only a player who has it.
    pub pay: u32,
    /// Gives the player these items.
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
    /// Gives this effect to the actor, or in a fight to the opponent.
    pub effect: Option<Id<Effect>>,
    /// Restores this many of the actor's hit points.
    pub heal: Option<Formula>,
    /// What it adds to each of the actor's pools, or takes from it, as in `{ sp = "-2d6" }`.
    pub pools: IndexMap<Id<super::Pool>, Formula>,
    /// Does this much damage to the actor, or in a fight to the opponent.
    pub damage: Option<Formula>,
    /// The type of that damage.
    pub resist: Option<Id<DamageType>>,
    /// The element of that damage, which counts only for the victim's `damage_taken`.
    pub element: Option<Id<DamageType>>,
    /// Who gets the `effect`, `heal` and `damage` instead. With `foes`, `players`, `area` or `everyone`, they get the
    /// `tell` and `move_to` too.
    pub affects: Option<Affects>,
    /// The monster no longer attacks or bars the player, until they attack it.
    pub spare: bool,
    /// The commands that the monster runs, as in `["close gate", "north"]`.
    pub does: Vec<String>,
    /// Monsters of these kinds come from up to three rooms away, and attack.
    pub calls: Vec<Id<Monster>>,
    /// The monsters that appear, unless as many are here already.
    pub spawn: Vec<Id<Monster>>,
    /// Unlocks and opens this door.
    pub open: Option<Id<Door>>,
    /// Shows the player this hidden exit, which they then know for good.
    pub reveal: Option<Direction>,
    /// Moves the player to this room.
    pub move_to: Option<Id<Room>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Affects {
    /// The actor.
    Actor,
    /// The actor's opponent in a fight, and otherwise the monster that reacts.
    Target,
    /// All that the actor fights.
    Foes,
    /// The actor's side in the room.
    Allies,
    /// The most hurt of the actor's side. If none is hurt, the reaction does not fit.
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
    /// The attack misses a player who types one of these in time, and their followers.
    #[serde(default)]
    pub verbs: Words,
    /// The attack also misses anyone for whom this condition holds.
    pub unless: Option<Condition>,
    /// What is shown for each player that it misses, in place of the usual text.
    pub missed: Option<Prose>,
    /// Losing this many hit points meanwhile spoils the attack, as being held does.
    pub breaks_at: Option<u32>,
    /// What is shown when the attack is spoilt, in place of the usual text.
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
