//! Things to carry, wear, open and eat.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effect, Reaction, one};
use crate::Id;
use crate::values::{Name, Prose, Span, Words};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// What players call it, with its article, such as "an iron key".
    pub name: Name,
    /// More words that players may type for it, beside those of its name.
    #[serde(default)]
    pub words: Words,
    /// What a player reads on looking at it.
    pub text: Prose,
    /// Its line in a room, in place of "… lies here." An empty text hides scenery that the room's own text covers.
    pub here: Option<Prose>,
    /// What is written on it.
    pub read: Option<Prose>,
    /// Its weight, which counts against what its holder can carry.
    #[serde(default = "one")]
    pub weight: i32,
    /// What it is worth in coins. Shops ask more than this.
    #[serde(default)]
    pub value: u32,
    /// The lowest level that may wield, wear or consume it.
    #[serde(default)]
    pub level: u32,
    /// Its weapon class, which makes blows harder. Only an item that has one can be wielded.
    pub wc: Option<i32>,
    /// The type of damage that its blows do.
    pub resist: Option<Id<super::DamageType>>,
    /// The element of its blows, which counts only for the victim's `damage_taken`.
    pub element: Option<Id<super::DamageType>>,
    /// Where it is worn. The bundled game has `body`, `head`, `shield`, `finger`, `neck`, `hands`, `cloak` and
    /// `feet`.
    pub slot: Option<String>,
    /// The armour class that wearing it adds.
    #[serde(default)]
    pub ac: i32,
    /// What it adds to its user's figures while it is worn or wielded, as in `{ str = 1, max_hp = 10 }`.
    #[serde(default)]
    pub gives: IndexMap<String, i32>,
    /// An effect that its user has while it is worn or wielded.
    pub aura: Option<Id<Effect>>,
    /// How much light it gives. A torch gives 1.
    #[serde(default)]
    pub light: i32,
    /// It gives light only while it is lit, and burns for this long in all.
    pub fuel: Option<Span>,
    /// It vanishes this long after it is made.
    pub lasts: Option<Span>,
    /// What the room sees when it burns out or vanishes.
    pub ends: Option<Prose>,
    /// It cannot be picked up.
    #[serde(default)]
    pub fixed: bool,
    /// It cannot be dropped, given, sold, destroyed by others or lost at death.
    #[serde(default)]
    pub bound: bool,
    /// Nobody sees it on a floor until they search for it or detect it.
    #[serde(default)]
    pub hidden: bool,
    /// Words for scripts and conditions to look for. Mages can cast only in armour that is tagged `mage_wear`, or has
    /// no `ac`.
    #[serde(default)]
    pub tags: Vec<String>,
    /// Makes it hold other things.
    pub container: Option<Container>,
    /// Makes it food or drink.
    pub consume: Option<Consumable>,
    /// The reactions to verbs of its own, which work while it is carried or in the room.
    #[serde(default)]
    pub actions: Vec<Reaction>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Container {
    /// The weight that it holds.
    pub capacity: i32,
    /// It has a lid, which starts shut.
    #[serde(default)]
    pub closed: bool,
    /// It starts locked.
    #[serde(default)]
    pub locked: bool,
    /// The item that locks and unlocks it.
    pub key: Option<Id<Item>>,
    /// What is in it at first.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// The money that is in it at first.
    #[serde(default)]
    pub coins: u32,
}

impl Container {
    pub fn has_lid(&self) -> bool {
        self.closed || self.locked || self.key.is_some()
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Consumable {
    /// Players `drink` it, and do not `eat` it.
    #[serde(default)]
    pub drink: bool,
    /// It is not used up.
    #[serde(default)]
    pub kept: bool,
    /// The hit points that it restores.
    #[serde(default)]
    pub hp: i32,
    /// A short way to write `pools.sp`.
    #[serde(default)]
    pub(crate) sp: i32,
    /// What it adds to pools other than `hp`, as in `{ sp = 10 }`.
    #[serde(default)]
    pub pools: IndexMap<Id<super::Pool>, i32>,
    /// A short way to write `pools.alcohol`. In the bundled game, alcohol speeds healing until it wears off.
    #[serde(default)]
    pub(crate) alcohol: i32,
    /// An effect that it gives.
    pub effect: Option<Id<Effect>>,
    /// What is shown when it is eaten or drunk.
    pub text: Option<Prose>,
}
