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
    /// The room where players `join` and `resign`.
    pub hall: Id<Room>,
    /// An item that every member has, and nobody else. Make it `bound`.
    pub soul: Option<Id<Item>>,
    /// The coins that joining costs.
    #[serde(default)]
    pub fee: u32,
    /// The lowest stats with which a player may join, as in `{ int = 4 }`.
    #[serde(default)]
    pub needs: IndexMap<Id<Stat>, i32>,
    /// What else must hold of a player before they join.
    pub when: Option<Condition>,
    /// What a player is told when `when` does not hold for them.
    pub refusal: Option<Prose>,
    /// How many points a member has to spend on its skills.
    pub skill_points: Option<Formula>,
    /// The coins that unlearning a skill costs.
    pub unlearning: Option<Formula>,
    /// The slots that only members have, each with how many things it holds, as in `{ talisman = 5 }`.
    #[serde(default)]
    pub slots: IndexMap<String, u8>,
    /// How many rooms away members see.
    #[serde(default)]
    pub sight: u8,
    /// Members' hit points return this many times more slowly.
    #[serde(default = "one")]
    pub slow_healing: i32,
    /// A member's maximum in each of these pools, in place of the pool's own `max`. A member of several guilds has
    /// the greatest.
    #[serde(default)]
    pub max: std::collections::BTreeMap<Id<super::Pool>, Formula>,
    /// A short way to write `max.hp`.
    pub(crate) max_hp: Option<Formula>,
    /// A short way to write `max.sp`.
    pub(crate) max_sp: Option<Formula>,
    /// The chance in percent that a spell works. It may use the caster's figures and `spell_level`.
    pub success: Option<Formula>,
    /// The spells that everyone else has, but that members give up.
    #[serde(default)]
    pub loses: Vec<Id<Spell>>,
    /// Its members' chat channel.
    pub channel: Option<String>,
    /// Members' titles, each with the level at which it begins, as in `[[1, "the seedling"], [10, "the oak"]]`.
    #[serde(default)]
    pub titles: Vec<(u32, String)>,
    /// What is shown when someone joins.
    pub joined: Option<Prose>,
    /// What is shown when someone resigns.
    pub left: Option<Prose>,
    /// What is shown when one of its spells fails.
    pub fizzled: Option<Prose>,
    /// A member cannot try a spell below its `level`. Without this, they may try any, and `success` decides.
    #[serde(default)]
    pub by_level: bool,
    /// Its spells are feats and not magic, so nobody is said to chant.
    #[serde(default)]
    pub mundane: bool,
}

/// Its verb is its name.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// The guild whose members have it. Without one, everyone of its level has it.
    pub guild: Option<Id<Guild>>,
    /// More words that players may type for it.
    #[serde(default)]
    pub aliases: Words,
    /// Its level, which the guild's `success` knows as `spell_level`. A spell with no guild cannot be cast below this
    /// level.
    pub level: u32,
    /// The points that casting it takes.
    pub cost: Formula,
    /// The pool that pays its cost. This is `sp` if you leave it out.
    #[serde(default)]
    pub pool: Id<super::Pool>,
    /// What the words after its name stand for.
    #[serde(default)]
    pub aim: Aim,
    /// It goes off on the caster's next heartbeat, and only one such spell may wait. Players can `autocast` it.
    #[serde(default)]
    pub attack: bool,
    /// It can fail, with the chance that its guild's `success` gives.
    #[serde(default = "yes")]
    pub fizzles: bool,
    /// It cannot be cast in the dark.
    #[serde(default = "yes")]
    pub needs_light: bool,
    /// What help shows after its name. A spell that aims at `nothing` refuses further words unless it has this.
    pub usage: Option<String>,
    /// A skill that its caster must have.
    pub needs: Option<Id<Skill>>,
    /// An item that its caster must wear. Typing `use` for the item casts the spell.
    pub item: Option<Id<Item>>,
    /// The seconds before it can be cast again. A fizzle starts it too, and it outlasts a quit and a restart.
    pub cooldown: Option<Formula>,
    /// How many rooms away its target may be.
    pub range: Option<Formula>,
    /// Makes it an ability of followers, and says what they are seen to do, as in "hurl|hurls fire at {target}". Its
    /// first alias is the order for it.
    pub deed: Option<String>,
    /// Lets followers cast it without an order.
    pub autocast: Option<Autocast>,
    /// What its script deals to a foe, so that `consider` can count it.
    pub estimate: Option<Estimate>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Estimate {
    /// The damage that it deals. It may use the caster's figures, and the whole numbers in the spell's `tune`.
    pub damage: Formula,
    /// The type of that damage.
    pub resist: Option<Id<super::DamageType>>,
    /// The element of that damage.
    pub element: Option<Id<super::DamageType>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Autocast {
    /// They cast it once their owner turns it on.
    Off,
    /// They cast it until their owner turns it off.
    On,
    /// It cannot be turned off.
    Always,
}

/// What the words after a spell's name stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Nothing may follow.
    #[default]
    Nothing,
    /// Someone here whom the caster may harm, or their opponent if none is named.
    Foe,
    /// Everyone here whom the caster may harm, outside their group.
    Foes,
    /// The caster, or someone in their group, or a follower of either, within range.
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
    /// Any words, for the script to read.
    Text,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// What the list of a player's effects calls it.
    pub name: String,
    /// How long it lasts, unless a script gives another time. With neither, it lasts until it is removed.
    pub lasts: Option<Span>,
    /// What happens when someone who has it is given it again.
    #[serde(default)]
    pub stacking: Stacking,
    /// The effects that cancel it out. While the bearer has both, neither does anything. Only one of the two need
    /// name the other.
    #[serde(default)]
    pub cancels: Vec<Id<Effect>>,
    /// The effects that cannot be given while the bearer has this one.
    #[serde(default)]
    pub bars: Vec<Id<Effect>>,
    /// The effects that end when this one begins.
    #[serde(default)]
    pub clears: Vec<Id<Effect>>,
    /// An effect that follows, with the same power, when its time runs out.
    pub leaves: Option<Id<Effect>>,
    /// What it adds to the bearer's figures. Each formula may use `power`, a number that a script gives with the
    /// effect.
    #[serde(default)]
    pub gives: IndexMap<String, Formula>,
    /// The percentage that the bearer takes of each type of damage.
    #[serde(default)]
    pub damage_taken: std::collections::BTreeMap<Id<super::DamageType>, u32>,
    /// The bearer cannot strike, cast or walk.
    #[serde(default)]
    pub holds: bool,
    /// Nobody of a lower level can see the bearer.
    #[serde(default)]
    pub hides: bool,
    /// The bearer cannot leave its room.
    #[serde(default)]
    pub roots: bool,
    /// Nothing can harm the bearer, or choose it as a target.
    #[serde(default)]
    pub shelters: bool,
    /// The bearer's side notices all that is hidden in its room.
    #[serde(default)]
    pub reveals: bool,
    /// If true, it lifts the bearer into the air. If false, it brings a flying bearer down.
    pub flies: Option<bool>,
    /// The bearer's blows meanwhile, in place of its own. This works for players too.
    pub blows: Option<Vec<Blow>>,
    /// Makes it an aura, which passes an effect to others in the room at each `every`, with the same power.
    pub radiates: Option<Radiance>,
    /// An item that the bearer has for as long as the effect.
    pub token: Option<Id<Item>>,
    /// How often `hp` and `pools` are applied, and the `tick` hook runs. To be sure of its last tick, let it last a
    /// little longer than a whole number of these.
    pub every: Option<Span>,
    /// The hit points gained at each `every`, or lost if it is below 0.
    #[serde(default)]
    pub hp: i32,
    /// A short way to write `pools.sp`.
    #[serde(default)]
    pub(crate) sp: i32,
    /// What is gained or lost in other pools at each `every`.
    #[serde(default)]
    pub pools: IndexMap<Id<super::Pool>, i32>,
    /// It ends when its bearer leaves the game.
    #[serde(default)]
    pub ends_on_quit: bool,
    /// Death does not end it.
    #[serde(default)]
    pub survives_death: bool,
    /// It is an ailment, so cures such as a cleric's end it.
    #[serde(default)]
    pub harmful: bool,
    /// What the room sees when it begins.
    pub starts: Option<Prose>,
    /// What the room sees when it ends.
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
    /// Only the followers among those.
    Followers,
    /// Those that fight the bearer's side, and aggressive monsters.
    Enemies,
}

/// What happens when someone who has an effect is given it again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// The new time and power take over.
    #[default]
    Replace,
    /// Whichever has longer to run is kept.
    Longest,
    /// The times add up.
    Extend,
    /// The new one is not given.
    Refuse,
}
