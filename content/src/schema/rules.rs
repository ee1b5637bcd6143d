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
    /// The places where things can be worn, which an item's `slot` names.
    pub slots: Vec<String>,
    /// The chat channels that everyone has.
    pub channels: Vec<String>,
    /// The words that a room's `services` may hold, for conditions and scripts to ask about.
    pub services: Vec<String>,
    /// The headings under which `commands` lists commands, in order. An abbreviation means the first command in this
    /// order that it fits.
    pub command_groups: Vec<String>,
    /// What to do with words that players bring from other games. Each counts only where the word would otherwise
    /// mean nothing.
    #[serde(default)]
    pub habits: IndexMap<String, Habit, foldhash::fast::RandomState>,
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
    /// The rule that stops people making new characters just for their starting goods.
    #[serde(default)]
    pub newcomers: NewcomerRules,
    /// How soon rooms are restocked and tidied.
    pub rooms: RoomRules,
    /// Hours, days and seasons.
    pub calendar: Calendar,
    /// Definitions that the engine fills in as it needs them.
    pub blanks: Blanks,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    /// The command that the word is taken for.
    pub means: Option<String>,
    /// What the player is told, if the word stands for no command.
    pub tell: Option<Prose>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerRules {
    /// A short way to set the `max` of the pool `hp`.
    pub(crate) max_hp: Option<Formula>,
    /// A short way to set the `max` of the pool `sp`.
    pub(crate) max_sp: Option<Formula>,
    /// How many guilds one character may belong to.
    pub guilds: u8,
    /// The weight that a player can carry. It may use stats and `level`.
    pub carry: Formula,
    /// The chance in percent that one `search` finds each hidden thing.
    pub search: Formula,
    /// How many stat points a new character has to place.
    pub points: u32,
    /// Ready-made ways to place those points, by the word that chooses each.
    pub presets: IndexMap<String, Preset>,
    /// Players' titles, each with the level at which it begins, as in `[[1, "the newcomer"], [10, "the veteran"]]`.
    pub titles: Vec<(u32, String)>,
    /// How long a character stays in the world after its connection drops.
    pub linger: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowerRules {
    /// How many followers one player may have.
    pub most: u16,
    /// How many rooms away a follower can see.
    pub sight: u8,
    /// The percentage of its hit points that a follower regains on each heartbeat.
    pub heals: u8,
    /// The percentage of its spell points that a follower regains on each heartbeat.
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
    /// A monster's hit points, worked out from its `level`.
    pub hp: Formula,
    /// A monster's weapon class, worked out from its `level`.
    pub wc: Formula,
    /// A monster's armour class, worked out from its `level`.
    pub ac: Formula,
    /// What a monster of each level is worth, from level 1 up. `kill_xp` turns this into what its killer earns.
    pub experience: Vec<i64>,
    /// The experience that a kill earns. It may use the monster's `level` and its `experience` from the list above.
    pub kill_xp: Formula,
    /// The chance in percent, on each heartbeat, that an aggressive monster attacks.
    pub aggression: u32,
    /// The chance in percent, on each heartbeat, that a monster shows a line of its `chatter`.
    pub chatter: u32,
    /// The hit points that a hurt monster regains each time that it heals.
    pub heals: u32,
    /// How often a hurt monster heals.
    pub heals_every: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeleeRules {
    /// The percentage of its damage that a ranged attack deals.
    pub ranged: u32,
    /// The kind of armour that players have, and monsters that name no other. A damage type's `against` refers to it.
    pub armour: String,
    /// The damage of an ordinary blow, before the victim resists it. It may use the attacker's figures, and `misses`,
    /// which is how many of their blows in a row have done nothing.
    pub blow: Formula,
    /// The type of damage that an ordinary blow does.
    pub damage: Id<DamageType>,
    /// The sentences that describe blows. Each comes with the least damage that it describes.
    pub words: Vec<(i64, Prose)>,
    /// For how many of a player's moves a monster remembers that they walked out of its fight.
    pub hunt_moves: u32,
    /// The percentage of hit points below which a player with `wimpy` on runs away.
    pub wimpy: u32,
    /// For how many heartbeats a player fights on after their connection drops.
    pub linkless_beats: u32,
    /// The lowest level at which players may harm each other when the host's `game.pvp` is `on`.
    pub pvp_level: u32,
    /// The verbs that usually answer a wind-up, such as `duck`. They are known words everywhere, and a wrong one
    /// undoes an earlier right one.
    #[serde(default)]
    pub answers: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HealingRules {
    /// How many heartbeats pass between two rounds of healing. A round brings back each pool's `recovers`.
    pub beats: u32,
    /// How many heartbeats pass between two rounds while the player rests.
    pub resting_beats: u32,
    /// What each round of healing is multiplied by.
    pub pace: Formula,
    /// What resting brings back on each heartbeat, on top of the rounds. Every entry whose `when` holds is added.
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
    /// The percentage of each pool's maximum that comes back. It may use `beats`, the number of heartbeats since the
    /// player sat down.
    pub percent: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AdvancementRules {
    /// The experience that each level needs, from level 1 up. With only one entry, the game has no levels.
    pub levels: Vec<i64>,
    /// The experience that harming a monster earns. It may use `damage`.
    pub damage_xp: Formula,
    /// A player gains a level as soon as they have its experience. If this is false, they must type `advance`.
    pub automatic: bool,
    /// What must hold for `advance` and `raise` to work, such as being with a trainer.
    pub when: Option<super::Condition>,
    /// What a player reads where `when` does not hold.
    pub refusal: Option<Prose>,
    /// The highest that a stat can be raised.
    pub max_stat: i32,
    /// Raising a stat from 4 to 5 costs the experience between levels 4 and 5, divided by this.
    pub stat_cost_divisor: i64,
    /// A player cannot raise stats once their average has reached this.
    pub stat_average: Formula,
    /// What `advance pay` costs in coins. It may use `missing`, the experience that the player lacks.
    pub price: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeathRules {
    /// Below this level, death costs no experience.
    pub free_below: u32,
    /// The percentage of their experience that a player loses on dying.
    pub loss: u32,
    /// With this, the dead are ghosts with this many hit points until a script calls `:revive`. Without it, they live
    /// again at once.
    pub ghost_hp: Option<u32>,
    /// What a player reads on dying.
    pub scene: Prose,
    /// What a player reads on living again.
    pub revival: Prose,
    /// How long a player's corpse lasts. Only the time that its owner is in the game counts.
    pub player_corpse: Span,
    /// How long a monster's corpse lasts.
    pub monster_corpse: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TradeRules {
    /// The main currency, in which every `coins`, `pay` and `value` is counted.
    pub currency: Id<super::Currency>,
    /// The most that a shop pays for anything.
    pub best_offer: u32,
    /// A shop's price for a thing is this many times its `value`.
    pub markup: u32,
    /// A shop resells only things that are worth this much or less.
    pub resold_up_to: u32,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewcomerRules {
    /// Below this level, the coins and goods that the game hands a character are personal, and cannot pass to anyone
    /// else. 0 turns this off.
    pub until_level: u32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomRules {
    /// How soon a room restocks, if neither it nor its pack has a `reset`.
    pub reset: Span,
    /// How long things that players leave on a floor stay there.
    pub litter: Span,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// How long one of the game's 24 hours lasts in real time.
    pub hour: Span,
    /// The hour at which day begins.
    pub dawn: u32,
    /// The hour at which night begins.
    pub dusk: u32,
    /// How many days each season has.
    pub days_per_season: u32,
    /// The seasons' names, in order.
    pub seasons: Vec<String>,
    /// What players outdoors are told of the sky, each with the hour at which they are told it.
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
    /// What it is good for, in a few words that players read.
    pub text: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageType {
    /// How much a player takes off each hit of this type. It may use the player's figures.
    #[serde(default)]
    pub player_resists: Formula,
    /// How much a monster takes off each hit of this type. It may use the monster's figures.
    #[serde(default)]
    pub monster_resists: Formula,
    /// The percentage of this damage that each kind of armour lets through, as in `{ heavy = 50 }`. A kind that is
    /// not listed lets all of it through.
    #[serde(default)]
    pub against: IndexMap<String, u32>,
    /// The damage is divided by 1 plus this percentage for each point of the victim's armour class.
    #[serde(default)]
    pub per_ac: u32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Social {
    /// What the room sees when a player types it by itself.
    pub alone: Option<Prose>,
    /// What the room sees when a player aims it at someone, who is `{target}`.
    pub at: Option<Prose>,
}

/// The title that `level` has earned.
pub fn title_at(titles: &[(u32, String)], level: i64) -> Option<&str> {
    titles.iter().rfind(|(from, _)| i64::from(*from) <= level).map(|(_, title)| title.as_str())
}
