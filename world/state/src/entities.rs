//! What is in the world. Every room, item and living thing is an [`Entity`], with more parts in the tables beside
//! it. An instance holds only what differs from its definition.

use std::collections::BTreeMap;

use magesoul_content::Id;
use magesoul_content::schema::{self, Direction};
use magesoul_content::values::Name;
use serde::{Deserialize, Serialize};

use crate::{LaterCall, Millis, Scene};

/// A lasting id. It is never given to anything else, so a link to what has gone is harmless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub u64);

impl EntityId {
    /// The owner of timers that belong to no entity.
    pub const WORLD: EntityId = EntityId(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Present,
    /// Out of play with its timers stopped, until it is wanted or its definition returns.
    Dormant,
    /// Destroyed. Its rows go when the task ends, so its id stays safe to read until then.
    Gone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lock {
    #[default]
    Open,
    Closed,
    Locked,
}

impl Lock {
    pub fn new(closed: bool, locked: bool) -> Lock {
        match (closed, locked) {
            (_, true) => Lock::Locked,
            (true, _) => Lock::Closed,
            _ => Lock::Open,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Use {
    #[default]
    Carried,
    Worn,
    Wielded,
}

saved! {
    pub struct Entity {
        pub presence: Presence,
        pub name: Option<Name>,
        /// Plain text, since players may have written it.
        pub text: Option<String>,
        pub calls: Vec<LaterCall>,
        pub scenes: Vec<Scene>,
    }

    /// Where something is. A room has none.
    #[derive(Copy)]
    pub struct Place {
        pub parent: EntityId,
        /// Orders it among the things that are there with it.
        pub arrival: u64,
        /// It has no definition, and its parent only keeps it for when that returns.
        pub is_kept: bool,
    }

    pub struct Room {
        pub definition: Id<schema::Room>,
        /// Of the definition as it was when this was last fitted to it, or 0 if that is not known.
        pub fingerprint: u64,
        /// The name of a room made on demand. Others go by their definition's.
        pub key: Option<String>,
        /// The monster made for each entry of the definition's list.
        pub residents: Vec<Option<EntityId>>,
        /// Fixed items of its own that a script has moved elsewhere.
        pub strays: Vec<EntityId>,
        /// What its shop has bought, by `pack:name`.
        pub stock: BTreeMap<String, u32>,
        /// What scripts have made of its exits: the key of the room that each leads to, or none if it is removed.
        pub exits: BTreeMap<Direction, Option<String>>,
    }

    /// A door that is not as its definition has it.
    pub struct Door {
        pub lock: Lock,
        pub fingerprint: u64,
    }

    pub struct Item {
        pub definition: Id<schema::Item>,
        pub fingerprint: u64,
        pub used: Use,
        pub lock: Lock,
        /// How many coins a pile is.
        pub coins: i64,
        pub wc: Option<i64>,
        /// What scripts have added to its definition's `gives`.
        pub improvements: BTreeMap<String, i64>,
        /// Lifetime or fuel left while its timer is stopped.
        pub paused: Option<Millis>,
        pub burning: bool,
        /// It has been a player's, so no reset or reload clears it away.
        pub placed: bool,
        /// Whose corpse it is, in lower case.
        pub owner: Option<String>,
        /// The newcomer who alone may have it.
        pub personal_to: Option<EntityId>,
        /// The room that made it, if it is a fixed item that has been moved.
        pub home: Option<EntityId>,
        /// The id that it first had, if a restore has given it another.
        pub first_id: Option<EntityId>,
    }

    pub struct Living {
        pub level: i64,
        /// Those that have been set. The rest have their first values.
        pub stats: BTreeMap<Id<schema::Stat>, i64>,
        /// Of the main currency, and of any others.
        pub coins: i64,
        pub purse: BTreeMap<Id<schema::Currency>, i64>,
        pub effects: Vec<ActiveEffect>,
        /// Notes left by reactions and scripts, and hidden exits found.
        pub marks: BTreeMap<String, Note>,
    }

    /// A mark on someone, or a flag on the world.
    #[derive(Copy)]
    pub struct Note {
        pub until: Option<Millis>,
    }

    /// What changes in a living thing from one heartbeat to the next. It is saved lazily.
    pub struct Vitals {
        pub hp: i64,
        /// Its points in the other pools. One that is not listed is as a new character has it.
        pub pools: Vec<(Id<schema::Pool>, i64)>,

        /// Those it fights, all in its room. It strikes the first.
        pub foes: Vec<EntityId>,
        /// It has had foes since it was last told that its fights were over.
        pub has_fought: bool,
        pub threat: Option<Box<Threat>>,
        /// Those it walked out on, and for how many more moves they remember.
        pub hunters: Vec<(EntityId, u32)>,
        /// One who has harmed or lured it from afar.
        pub quarry: Option<EntityId>,
        pub last_blow: Option<Millis>,
        pub waiting_spell: Option<Box<Cast>>,
        /// How long until its next blow.
        pub windup: Millis,
        /// How many of its blows in a row have done nothing.
        pub misses: u32,
        /// What it has been told of in this fight: a monster, the index of a type of damage, and the percentage taken.
        pub hints: Vec<(EntityId, Option<usize>, i64)>,
        /// It has been told in this fight that it cannot pay for its autocast.
        pub has_run_short: bool,
        pub resting: bool,
        /// Heartbeats since it sat down.
        pub rested_beats: u32,
        /// Heartbeats since the last point of healing, since a pool began to drain, and since the loss of the link.
        pub healing_beats: u32,
        pub draining_beats: u32,
        pub linkless_beats: u32,
        /// Rounds of healing since hit points last came back.
        pub slow_rounds: i32,
        /// Hidden and invisible things in this room that it has found.
        pub revealed: Vec<EntityId>,
    }

    #[derive(Copy)]
    pub struct ActiveEffect {
        pub definition: Id<schema::Effect>,
        pub power: i64,
        /// Who gave it, and that one's owner.
        pub givers: Option<[EntityId; 2]>,
    }

    /// An attack that a monster is winding up.
    pub struct Threat {
        /// How many of its phases had begun, and the attack's place in the list that it had then.
        pub phase: usize,
        pub attack: usize,
        pub target: EntityId,
        /// Those who have answered it.
        pub ready: Vec<EntityId>,
        /// The hit points that the monster has lost meanwhile.
        pub lost: i64,
    }

    /// A spell as it is aimed.
    pub struct Cast {
        pub spell: Id<schema::Spell>,
        pub text: String,
        pub target: Option<EntityId>,
        pub direction: Option<Direction>,
        /// A follower's own idea.
        pub unbidden: bool,
    }

    pub struct Monster {
        pub definition: Id<schema::Monster>,
        pub fingerprint: u64,
        /// The room that restocks it.
        pub home: Option<EntityId>,
        pub max_hp: i64,
        pub wc: i64,
        pub ac: i64,
        /// Those whom it no longer attacks unprovoked.
        pub spared: Vec<EntityId>,
        /// How many of its phases have begun in this fight, and the helpers that they brought.
        pub phase: usize,
        pub helpers: Vec<EntityId>,
        /// The part of its routine that it has begun, and the place in its list of rooms that it is making for.
        pub duty: Option<u8>,
        pub next_stop: u32,
        /// Where a script has sent it.
        pub destination: Option<EntityId>,
    }

    /// What a monster has while it serves a player.
    pub struct Follower {
        pub owner: EntityId,
        pub until: Option<Millis>,
        pub max_sp: i64,
        /// How long it takes to get anywhere. Within a heartbeat, it keeps up with its owner.
        pub pace: Millis,
        /// Whom it has been ordered to attack.
        pub target: Option<EntityId>,
        /// Whom it went for on its last turn.
        pub enemy: Option<EntityId>,
        /// The room that it has been ordered to hold. Without one it goes with its owner.
        pub post: Option<EntityId>,
        /// How long it has been on its way somewhere.
        pub travelled: Millis,
    }
}
