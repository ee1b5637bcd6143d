//! Guilds, their spells, and the timed effects that spells and other things leave.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Blow, Condition, Item, Room, Skill, Stat, one, yes};
use crate::Id;
use crate::values::{Formula, Name, Prose, Span, Words};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Guild {
    /// What players call it, such as "the Mages Guild".
    pub name: Name,
    /// What one member is called.
    pub member: String,
    /// Where one joins and leaves.
    pub hall: Id<Room>,
    /// The item that every member has, and nobody else.
    pub soul: Option<Id<Item>>,
    /// The coins that joining costs.
    #[serde(default)]
    pub fee: u32,
    /// The lowest stats that may join.
    #[serde(default)]
    pub needs: IndexMap<Id<Stat>, i32>,
    /// What else must hold before anyone joins.
    pub when: Option<Condition>,
    /// What those are told for whom `when` does not hold.
    pub refusal: Option<String>,
    /// How many points a member has for its skills.
    pub skill_points: Option<Formula>,
    /// The coins that unlearning a skill costs.
    pub unlearning: Option<Formula>,
    /// Slots that only members have, with how many things each holds.
    #[serde(default)]
    pub slots: IndexMap<String, u8>,
    /// How many rooms away members see.
    #[serde(default)]
    pub sight: u8,
    /// Members' hit points return this many times more slowly.
    #[serde(default = "one")]
    pub slow_healing: i32,
    /// A member's most in each of these pools.
    #[serde(default)]
    pub max: std::collections::BTreeMap<Id<super::Pool>, Formula>,
    /// The same as `max.hp`.
    pub(crate) max_hp: Option<Formula>,
    /// The same as `max.sp`.
    pub(crate) max_sp: Option<Formula>,
    /// The chance in percent that a spell works. It may use `spell_level`.
    pub success: Option<Formula>,
    /// Spells open to everyone, which members lose.
    #[serde(default)]
    pub loses: Vec<Id<Spell>>,
    /// Its members' chat channel.
    pub channel: Option<String>,
    /// Members' titles, by the level at which each begins.
    #[serde(default)]
    pub titles: Vec<(u32, String)>,
    /// Shown when someone joins.
    pub joined: Option<Prose>,
    /// Shown when someone resigns.
    pub left: Option<Prose>,
    /// Shown when one of its spells fails.
    pub fizzled: Option<Prose>,
    /// Its spells are refused below their level. Otherwise `success` alone decides.
    #[serde(default)]
    pub by_level: bool,
    /// Its spells are feats and not magic, and the game speaks of them so.
    #[serde(default)]
    pub mundane: bool,
}

/// Its verb is its name.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// Without one, everybody has it.
    pub guild: Option<Id<Guild>>,
    /// More verbs for it.
    #[serde(default)]
    pub aliases: Words,
    /// Feeds the guild's `success` formula. A spell with no guild cannot be cast below this level.
    pub level: u32,
    /// The points that casting it takes.
    pub cost: Formula,
    /// What it is paid from, which is `sp` unless this says otherwise.
    #[serde(default)]
    pub pool: Id<super::Pool>,
    /// What the words after its name stand for.
    #[serde(default)]
    pub aim: Aim,
    /// It waits for the caster's next heartbeat, and only one may wait.
    #[serde(default)]
    pub attack: bool,
    /// It can fail, by its guild's `success`.
    #[serde(default = "yes")]
    pub fizzles: bool,
    /// It cannot be cast in the dark.
    #[serde(default = "yes")]
    pub needs_light: bool,
    /// What follows its name in help, where the aim does not say enough.
    pub usage: Option<String>,
    /// A skill that its caster must have.
    pub needs: Option<Id<Skill>>,
    /// An item that its caster must wear. To `use` the item is to cast it.
    pub item: Option<Id<Item>>,
    /// Seconds before it can be cast again.
    pub cooldown: Option<Formula>,
    /// How many rooms away its target may be.
    pub range: Option<Formula>,
    /// It is an ability of followers, and this is what they are seen to do: "hurl|hurls fire at {target}".
    pub deed: Option<String>,
    /// Followers may cast it unbidden.
    pub autocast: Option<Autocast>,
    /// What its script deals to a foe, so that `consider` can count it.
    pub estimate: Option<Estimate>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Estimate {
    /// It may use the caster's figures, and the whole numbers in the spell's `tune`.
    pub damage: Formula,
    /// The type of that damage.
    pub resist: Option<Id<super::DamageType>>,
    /// A second type that it has, for the victim's `takes`.
    pub element: Option<Id<super::DamageType>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Autocast {
    /// Once their owner turns it on.
    Off,
    /// Until their owner turns it off.
    On,
    Always,
}

/// What the words after a spell's name stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    #[default]
    Nothing,
    /// Someone here whom the caster may harm; the current opponent if none is named.
    Foe,
    /// Everyone here whom the caster may harm, outside their group.
    Foes,
    /// The caster or one of their side, within range.
    Ally,
    /// A room within range, named by directions or by someone in it.
    Place,
    /// A player anywhere.
    Player,
    /// A player or monster anywhere.
    Anyone,
    /// One of the room's exits.
    Exit,
    /// A door here.
    Door,
    /// Words for the script to read.
    Text,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// What the list of a player's effects calls it.
    pub name: String,
    /// How long it lasts when its giver does not say. With neither, it lasts until removed.
    pub lasts: Option<Span>,
    /// What happens when someone who has it is given it again.
    #[serde(default)]
    pub stacking: Stacking,
    /// While the bearer has this and one of these, neither is in force. It need be said on one side only.
    #[serde(default)]
    pub cancels: Vec<Id<Effect>>,
    /// While the bearer has this, these cannot be given.
    #[serde(default)]
    pub bars: Vec<Id<Effect>>,
    /// These end when it begins.
    #[serde(default)]
    pub clears: Vec<Id<Effect>>,
    /// Given, with the same power, when its time runs out.
    pub leaves: Option<Id<Effect>>,
    /// Added to the bearer's figures. Each formula may use the effect's `power`.
    #[serde(default)]
    pub gives: IndexMap<String, Formula>,
    /// The percentage that the bearer takes of each type of damage.
    #[serde(default)]
    pub takes: std::collections::BTreeMap<Id<super::DamageType>, u32>,
    /// The bearer cannot strike, cast or walk.
    #[serde(default)]
    pub holds: bool,
    /// The bearer is unseen by anyone of lower level.
    #[serde(default)]
    pub hides: bool,
    /// The bearer cannot leave its room.
    #[serde(default)]
    pub roots: bool,
    /// Nothing can harm the bearer, or pick on it.
    #[serde(default)]
    pub shelters: bool,
    /// The bearer's side notices all that is hidden in its room.
    #[serde(default)]
    pub reveals: bool,
    /// It lifts the bearer into the air or, if false, brings it down.
    pub flies: Option<bool>,
    /// In place of the bearer's own.
    pub blows: Option<Vec<Blow>>,
    /// An aura, which passes an effect to others in the room at each `every`.
    pub radiates: Option<Radiance>,
    /// An item that the bearer has for as long as the effect.
    pub token: Option<Id<Item>>,
    /// How often `hp` and `pools` are applied, and the script's `tick` hook runs.
    pub every: Option<Span>,
    /// The hit points gained at each `every`, or lost if it is below 0.
    #[serde(default)]
    pub hp: i32,
    /// The same as `pools.sp`.
    #[serde(default)]
    pub(crate) sp: i32,
    /// The same for other pools.
    #[serde(default)]
    pub pools: IndexMap<Id<super::Pool>, i32>,
    /// It ends when its bearer leaves the game.
    #[serde(default)]
    pub ends_on_quit: bool,
    /// Death does not end it.
    #[serde(default)]
    pub survives_death: bool,
    /// It is an ailment, which a cure may end.
    #[serde(default)]
    pub harmful: bool,
    /// Shown in the room when it begins.
    pub starts: Option<Prose>,
    /// Shown in the room when it ends.
    pub ends: Option<Prose>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Radiance {
    /// The effect that is passed on.
    pub effect: Id<Effect>,
    /// Who gets it.
    pub to: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The bearer, its owner's group, and their followers.
    Allies,
    /// Their followers alone.
    Followers,
    /// Those that fight them, and aggressive monsters.
    Enemies,
}

/// What happens when someone who has an effect is given it again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// The new time and power take over.
    #[default]
    Replace,
    /// Whichever has longer to run is kept.
    Longest,
    /// The times add up.
    Extend,
    Refuse,
}
