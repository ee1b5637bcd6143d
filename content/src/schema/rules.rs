//! The figures of a game. Each pack with a `[rules]` table changes the fields that it gives.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Item, Monster, Room};
use crate::Id;
use crate::values::{Formula, Prose, Span};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The time from one round of a fight to the next.
    pub heartbeat: Span,
    /// The places where things can be worn.
    pub slots: Vec<String>,
    /// The chat channels that everyone has.
    pub channels: Vec<String>,
    /// The words that a room's `services` may hold.
    pub services: Vec<String>,
    /// The headings of `commands`, in order. An abbreviation means the first command that it fits.
    pub groups: Vec<String>,
    /// Words from other games. Each counts only where it would otherwise mean nothing.
    #[serde(default)]
    pub habits: IndexMap<String, Habit>,
    /// What a player's character can do and carry.
    pub player: PlayerRules,
    /// The figures that follow from a monster's level.
    pub monster: MonsterRules,
    /// How blows are struck.
    pub melee: MeleeRules,
    /// The limits on followers.
    pub followers: FollowerRules,
    /// How quickly players recover.
    pub healing: HealingRules,
    /// Levels and stats, and what they cost.
    pub advancement: AdvancementRules,
    /// What dying costs, and what it looks like.
    pub death: DeathRules,
    /// Money and shops.
    pub trade: TradeRules,
    /// What stops new characters being made for their goods.
    #[serde(default)]
    pub newcomers: NewcomerRules,
    /// Resets and litter.
    pub rooms: RoomRules,
    /// Hours, days and seasons.
    pub calendar: Calendar,
    /// Definitions that the engine fills in as it needs them.
    pub blanks: Blanks,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    /// The one word that it is taken for.
    pub means: Option<String>,
    /// What the player is told, where it is not taken for anything.
    pub tell: Option<Prose>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerRules {
    /// The same as the `max` of the pool `hp`.
    pub(crate) max_hp: Option<Formula>,
    /// The same as the `max` of the pool `sp`.
    pub(crate) max_sp: Option<Formula>,
    /// How many guilds one character may belong to.
    pub guilds: u8,
    /// The weight that a player can carry.
    pub carry: Formula,
    /// The chance in percent that one `search` finds each hidden thing.
    pub search: Formula,
    /// Stat points that a new character places.
    pub points: u32,
    /// Ready-made ways to place those points, by the word that chooses each.
    pub presets: IndexMap<String, Preset>,
    /// Players' titles, by the level at which each begins.
    pub titles: Vec<(u32, String)>,
    /// How long a character stays after its link drops.
    pub linger: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowerRules {
    /// How many one player may have.
    pub most: u16,
    /// How many rooms away each sees.
    pub sight: u8,
    /// The percentage of hit points that a heartbeat brings back.
    pub heals: u8,
    /// The percentage of spell points that a heartbeat brings back.
    pub recovers: u8,
}

/// A ready-made way to place the first stat points.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    /// How it is described to a new player.
    pub text: String,
    /// The points that it puts in each stat.
    pub points: IndexMap<Id<Stat>, u32>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MonsterRules {
    /// A monster's hit points, from its `level`.
    pub hp: Formula,
    /// Its weapon class, from its `level`.
    pub wc: Formula,
    /// Its armour class, from its `level`.
    pub ac: Formula,
    /// What a monster of each level has. `kill_xp` turns it into what its killer earns.
    pub experience: Vec<i64>,
    /// What its killer earns.
    pub kill_xp: Formula,
    /// The chance in percent, each heartbeat, that an aggressor attacks.
    pub aggression: u32,
    /// The chance in percent, each heartbeat, of a line of chatter.
    pub chatter: u32,
    /// The hit points that a hurt monster regains at each `heals_every`.
    pub heals: u32,
    /// How often a hurt monster heals.
    pub heals_every: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeleeRules {
    /// The percentage of its damage that a ranged attack deals.
    pub ranged: u32,
    /// The armour of all who name none.
    pub armour: String,
    /// It may use `misses`, the number of blows in a row that have done nothing.
    pub blow: Formula,
    /// The type of damage that an ordinary blow does.
    pub damage: Id<DamageType>,
    /// How a blow reads, by the least damage that reads so.
    pub words: Vec<(i64, Prose)>,
    /// For how many moves someone who left a fight is remembered.
    pub hunt_moves: u32,
    /// The percentage of hit points under which `wimpy` runs.
    pub wimpy: u32,
    /// For how many heartbeats someone with no link fights on.
    pub linkless_beats: u32,
    /// The lowest level at which players may harm each other unasked.
    pub pvp_level: u32,
    /// The usual answers to a wind-up. One that is wrong undoes an earlier one that was right.
    #[serde(default)]
    pub answers: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HealingRules {
    /// Heartbeats from one point of healing to the next.
    pub beats: u32,
    /// The same while resting.
    pub resting_beats: u32,
    /// How many times as much each round brings back.
    pub pace: Formula,
    /// What rest brings back on each heartbeat, beside the rounds. All that hold are added up.
    pub rest: Vec<RestRule>,
    /// These set `pace`, and the `drains`, `limit` and harm of the pool `alcohol`.
    #[schemars(skip)]
    pub(crate) drunk: Option<u32>,
    #[schemars(skip)]
    pub(crate) sobering_beats: Option<u32>,
    #[schemars(skip)]
    pub(crate) tolerance: Option<Formula>,
    #[schemars(skip)]
    pub(crate) hangover: Option<u32>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RestRule {
    /// What must hold of the player.
    pub when: Option<super::Condition>,
    /// Of the most of each pool that recovers. It may use `beats`, the heartbeats since the player sat down.
    pub percent: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AdvancementRules {
    /// The experience for each level. The last is the highest, and a game with only one has no levels.
    pub levels: Vec<i64>,
    /// What harming a monster earns, from the `damage` done.
    pub damage_xp: Formula,
    /// A level comes as soon as its experience does, with no `advance`.
    pub automatic: bool,
    /// Where `advance` and `raise` work.
    pub when: Option<super::Condition>,
    /// What a player reads where `when` does not hold.
    pub refusal: Option<Prose>,
    /// The highest that a stat can be raised.
    pub max_stat: i32,
    /// Raising a stat from s costs the gap between levels s and s + 1, divided by this.
    pub stat_cost_divisor: i64,
    /// Stats cannot be raised once they average this.
    pub stat_average: Formula,
    /// The coins that buy `missing` experience.
    pub price: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeathRules {
    /// Below this level, death costs no experience.
    pub free_below: u32,
    /// The percentage of experience lost.
    pub loss: u32,
    /// With this, the dead are ghosts until a script revives them. Without it, they live again at once.
    pub ghost_hp: Option<u32>,
    /// What a player reads on dying.
    pub scene: Prose,
    /// What a player reads on living again.
    pub revival: Prose,
    /// Counted only while its owner is online.
    pub player_corpse: Span,
    /// How long a monster's corpse lasts.
    pub monster_corpse: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TradeRules {
    /// The main one, which every `coins`, `pay` and `value` is counted in.
    pub currency: Id<super::Currency>,
    /// The most that a shop pays for anything.
    pub best_offer: u32,
    /// Shops sell at this many times the value.
    pub markup: u32,
    /// A shop resells only things that are worth this much or less.
    pub resold_up_to: u32,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewcomerRules {
    /// Below this level, the coins and goods that the game hands a character cannot pass to anyone else.
    pub until_level: u32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomRules {
    /// How soon rooms restock, where neither they nor their pack say.
    pub reset: Span,
    /// How long things that players leave lie about.
    pub litter: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// The real length of one of the day's 24 hours.
    pub hour: Span,
    /// The hour at which day begins.
    pub dawn: u32,
    /// The hour at which night begins.
    pub dusk: u32,
    /// How many days each season has.
    pub days_per_season: u32,
    /// The seasons' names, in order.
    pub seasons: Vec<String>,
    /// What those outdoors see, by the hour at which they see it.
    pub sky: Vec<(u32, Prose)>,
    /// The hour, in UTC, at which a real day begins for daily quests.
    #[serde(default)]
    pub real_midnight: u32,
}

/// Definitions that the engine fills in as it needs them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blanks {
    /// The item that a pile of money is.
    pub coins: Id<Item>,
    /// The item that the dead leave.
    pub corpse: Id<Item>,
    /// The room that a play's `@room` makes.
    pub room: Id<Room>,
    /// The monster that a play's `@monster` makes.
    pub monster: Id<Monster>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stat {
    /// Its full name, such as "strength".
    pub name: String,
    /// What it is good for.
    pub text: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageType {
    /// What a player takes off such damage, from the victim's own figures.
    #[serde(default)]
    pub player_resists: Formula,
    /// What a monster takes off such damage, from its own figures.
    #[serde(default)]
    pub monster_resists: Formula,
    /// The percentage that each kind of armour takes. One that is not listed takes all.
    #[serde(default)]
    pub against: IndexMap<String, u32>,
    /// Each point of ac makes a victim last this many percent longer.
    #[serde(default)]
    pub per_ac: u32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Social {
    /// What is seen when it is aimed at nobody.
    pub alone: Option<Prose>,
    /// What is seen when it is aimed at someone.
    pub at: Option<Prose>,
}

/// The title that `level` has earned.
pub fn title_at(titles: &[(u32, String)], level: i64) -> Option<&str> {
    titles.iter().rfind(|(from, _)| i64::from(*from) <= level).map(|(_, title)| title.as_str())
}
