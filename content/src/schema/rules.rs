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
    pub heartbeat: Span,
    pub slots: Vec<String>,
    pub channels: Vec<String>,
    /// The words that a room's `services` may hold.
    pub services: Vec<String>,
    /// The headings of `commands`, in order. An abbreviation means the first command that it fits.
    pub groups: Vec<String>,
    /// Words from other games. Each counts only where it would otherwise mean nothing.
    #[serde(default)]
    pub habits: IndexMap<String, Habit>,
    pub player: PlayerRules,
    pub monster: MonsterRules,
    pub melee: MeleeRules,
    pub followers: FollowerRules,
    pub healing: HealingRules,
    pub advancement: AdvancementRules,
    pub death: DeathRules,
    pub trade: TradeRules,
    #[serde(default)]
    pub newcomers: NewcomerRules,
    pub rooms: RoomRules,
    pub calendar: Calendar,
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
    /// The same as the `max` of the pools `hp` and `sp`.
    pub(crate) max_hp: Option<Formula>,
    pub(crate) max_sp: Option<Formula>,
    /// How many guilds one character may belong to.
    pub guilds: u8,
    pub carry: Formula,
    /// The chance in percent that one `search` finds each hidden thing.
    pub search: Formula,
    /// Stat points that a new character places.
    pub points: u32,
    pub presets: IndexMap<String, Preset>,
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
    /// The percentage of hit points, and of spell points, that a heartbeat brings back.
    pub heals: u8,
    pub recovers: u8,
}

/// A ready-made way to place the first stat points.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub text: String,
    pub points: IndexMap<Id<Stat>, u32>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MonsterRules {
    pub hp: Formula,
    pub wc: Formula,
    pub ac: Formula,
    /// What a monster of each level has. `kill_xp` turns it into what its killer earns.
    pub experience: Vec<i64>,
    pub kill_xp: Formula,
    /// The chance in percent, each heartbeat, that an aggressor attacks.
    pub aggression: u32,
    /// The chance in percent, each heartbeat, of a line of chatter.
    pub chatter: u32,
    pub heals: u32,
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
    /// Where `advance` and `raise` work, and what a player reads elsewhere.
    pub when: Option<super::Condition>,
    pub refusal: Option<Prose>,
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
    pub free_below: u32,
    /// The percentage of experience lost.
    pub loss: u32,
    /// With this, the dead are ghosts until a script revives them. Without it, they live again at once.
    pub ghost_hp: Option<u32>,
    pub scene: Prose,
    pub revival: Prose,
    /// Counted only while its owner is online.
    pub player_corpse: Span,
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
    pub reset: Span,
    /// How long things that players leave lie about.
    pub litter: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// The real length of one of the day's 24 hours.
    pub hour: Span,
    pub dawn: u32,
    pub dusk: u32,
    pub days_per_season: u32,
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
    pub coins: Id<Item>,
    pub corpse: Id<Item>,
    pub room: Id<Room>,
    pub monster: Id<Monster>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stat {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageType {
    /// What a player takes off such damage, from the victim's own figures.
    #[serde(default)]
    pub player_resists: Formula,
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
    pub alone: Option<Prose>,
    pub at: Option<Prose>,
}

/// The title that `level` has earned.
pub fn title_at(titles: &[(u32, String)], level: i64) -> Option<&str> {
    titles.iter().rfind(|(from, _)| i64::from(*from) <= level).map(|(_, title)| title.as_str())
}
