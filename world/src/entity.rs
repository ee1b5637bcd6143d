//! What is in the world. Every room, item and living thing is an [`Entity`], with one or two more
//! parts beside it in the world's tables. An instance holds only what differs from its definition.

use std::collections::BTreeMap;

use magesoul_content::values::Name;
use magesoul_content::{Id, PackId, ScriptId, schema};

use crate::contents::Contents;
use crate::guilds::Cast;
use crate::save::records::SavedItem;
use crate::timers::Alarm;
use crate::{Millis, World};

slotmap::new_key_type! { pub(crate) struct EntityId; }

/// Scripts' saved values, by `pack:key`.
pub(crate) type Properties = BTreeMap<String, serde_json::Value>;

#[derive(Default)]
pub(crate) struct Entity {
    /// Never reused, and the same after a restart for whatever is saved.
    pub uid: u64,
    pub parent: Option<EntityId>,
    pub contents: Contents,
    pub name: Option<Name>,
    /// Plain text, since players may have written it.
    pub text: Option<String>,
    pub properties: Properties,
    pub calls: Vec<LaterCall>,
    /// Destroyed. Its slot is freed when the task ends, so ids stay safe to read until then.
    pub gone: bool,
}

/// A script's `after`.
pub(crate) struct LaterCall {
    pub number: u64,
    /// The script, as `pack:module#section.pack:name`.
    pub module: String,
    pub handler: String,
    pub data: serde_json::Value,
}

pub(crate) struct Room {
    pub definition: Id<schema::Room>,
    /// The name of a room made on demand. Others go by their definition's.
    pub key: Option<String>,
    /// The monster made for each entry of the definition's list.
    pub residents: Vec<Option<EntityId>>,
    /// What its shop has bought, by `pack:name`.
    pub stock: BTreeMap<String, u32>,
    /// Saved items whose definitions have gone.
    pub kept: Vec<SavedItem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lock {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Use {
    #[default]
    Carried,
    Worn,
    Wielded,
}

pub(crate) struct Item {
    pub definition: Id<schema::Item>,
    pub used: Use,
    pub lock: Lock,
    /// How many coins a pile is.
    pub coins: i64,
    pub wc: Option<i64>,
    /// Lifetime or fuel left while its timer is stopped.
    pub paused: Option<Millis>,
    pub burning: bool,
    /// It has been a player's, so it is saved wherever it lies.
    pub placed: bool,
    /// Whose corpse it is, in lower case.
    pub owner: Option<String>,
}

#[derive(Default)]
pub(crate) struct Living {
    pub level: i64,
    /// In the order of the content's stats.
    pub stats: Vec<i64>,
    pub hp: i64,
    pub sp: i64,
    pub coins: i64,
    pub effects: Vec<ActiveEffect>,
    /// Those it fights, all in its room. It strikes the first.
    pub foes: Vec<EntityId>,
    /// Those it walked out on, and for how many more moves they remember.
    pub hunters: Vec<(EntityId, u32)>,
    pub last_blow: Option<Millis>,
    pub waiting_spell: Option<Box<Cast>>,
    /// How long until its next blow.
    pub windup: Millis,
    /// When each spell that it has cast lately is ready again.
    pub cooldowns: Vec<(Id<schema::Spell>, Millis)>,
}

#[derive(Clone, Copy)]
pub(crate) struct ActiveEffect {
    pub definition: Id<schema::Effect>,
    pub power: i64,
    /// Who gave it, and that one's owner. It is not saved.
    pub givers: Option<[EntityId; 2]>,
}

pub(crate) struct Monster {
    pub definition: Id<schema::Monster>,
    /// The room that restocks it.
    pub home: Option<EntityId>,
    pub max_hp: i64,
    pub wc: i64,
    pub ac: i64,
    /// The uids of those whom it no longer attacks unprovoked.
    pub spared: Vec<u64>,
    /// One who has harmed or lured it from afar.
    pub quarry: Option<EntityId>,
    pub service: Option<Box<crate::followers::Service>>,
}

impl World {
    pub(crate) fn add_entity(&mut self) -> EntityId {
        let uid = self.fresh_number();
        self.entities.insert(Entity { uid, ..Entity::default() })
    }

    pub(crate) fn exists(&self, id: EntityId) -> bool {
        self.entities.get(id).is_some_and(|entity| !entity.gone)
    }

    pub(crate) fn parent(&self, id: EntityId) -> Option<EntityId> {
        self.entities[id].parent
    }

    /// `id`, then whatever holds it, and so on outwards.
    pub(crate) fn outwards(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(id), |&inner| self.parent(inner))
    }

    /// The outermost holder, which is a room for anything in the world.
    pub(crate) fn room_of(&self, id: EntityId) -> EntityId {
        self.outwards(id).last().unwrap_or(id)
    }

    pub(crate) fn together(&self, one: EntityId, other: EntityId) -> bool {
        self.exists(one) && self.exists(other) && self.room_of(one) == self.room_of(other)
    }

    /// `id` and all inside it, each before its own contents.
    pub(crate) fn subtree(&self, id: EntityId) -> Vec<EntityId> {
        let (mut found, mut open) = (Vec::new(), vec![id]);
        while let Some(next) = open.pop() {
            found.push(next);
            open.extend(self.entities[next].contents.all().iter().rev());
        }
        found
    }

    pub(crate) fn items_in(&self, id: EntityId) -> impl DoubleEndedIterator<Item = EntityId> {
        self.entities[id].contents.items().iter().copied()
    }

    pub(crate) fn livings_in(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities[id].contents.livings().iter().copied()
    }

    pub(crate) fn players_in(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities[id].contents.players().iter().copied()
    }

    pub(crate) fn monsters_in(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities[id].contents.monsters().iter().copied()
    }

    pub(crate) fn is_player(&self, id: EntityId) -> bool {
        self.players.contains_key(id)
    }

    pub(crate) fn is_ghost(&self, id: EntityId) -> bool {
        self.players.get(id).is_some_and(|player| player.ghost)
    }

    /// The definition of the room that `id` is or is in. What has just been destroyed is in a blank one.
    pub(crate) fn room_definition(&self, id: EntityId) -> &schema::Room {
        &self.content.rooms[self.room_definition_id(id)]
    }

    pub(crate) fn room_definition_id(&self, id: EntityId) -> Id<schema::Room> {
        self.rooms.get(self.room_of(id)).map_or(self.content.rules.blanks.room, |room| room.definition)
    }

    pub(crate) fn area_of(&self, id: EntityId) -> PackId {
        self.content.rooms.pack(self.room_definition_id(id))
    }

    pub(crate) fn item_definition(&self, id: EntityId) -> &schema::Item {
        &self.content.items[self.items[id].definition]
    }

    pub(crate) fn monster_definition(&self, id: EntityId) -> Option<&schema::Monster> {
        self.monsters.get(id).map(|monster| &self.content.monsters[monster.definition])
    }

    /// `pack:name` of the entity's definition, and its script. Players have neither.
    pub(crate) fn origin(&self, id: EntityId) -> Option<(&str, Option<ScriptId>)> {
        let content = &self.content;
        if let Some(item) = self.items.get(id) {
            Some((content.items.name(item.definition), content.items.script(item.definition)))
        } else if let Some(monster) = self.monsters.get(id) {
            Some((content.monsters.name(monster.definition), content.monsters.script(monster.definition)))
        } else {
            let room = self.rooms.get(id)?;
            Some((
                room.key.as_deref().unwrap_or(content.rooms.name(room.definition)),
                content.rooms.script(room.definition),
            ))
        }
    }

    pub(crate) fn name(&self, id: EntityId) -> &Name {
        match (&self.entities[id].name, self.monster_definition(id)) {
            (Some(own), _) => own,
            (None, Some(monster)) => &monster.name,
            (None, None) if self.items.contains_key(id) => &self.item_definition(id).name,
            (None, None) => &self.room_definition(id).name,
        }
    }

    pub(crate) fn time_left(&self, owner: EntityId, alarm: Alarm) -> Option<Millis> {
        self.timers.due(owner, alarm).map(|due| due.saturating_sub(self.now))
    }

    pub(crate) fn set_alarm(&mut self, owner: EntityId, alarm: Alarm, delay: Millis) {
        self.timers.set(owner, alarm, self.now.saturating_add(delay));
    }

    /// Sets an alarm unless it is set already.
    pub(crate) fn ensure_alarm(&mut self, owner: EntityId, alarm: Alarm, delay: Millis) {
        if self.timers.due(owner, alarm).is_none() {
            self.set_alarm(owner, alarm, delay);
        }
    }

    /// The one path out of the world, for `id` and everything in it.
    pub(crate) fn destroy(&mut self, id: EntityId) {
        if !self.exists(id) {
            return;
        }
        if self.livings.contains_key(id) {
            self.leave_fights(id);
        }
        if let Some(home) = self.monsters.get(id).and_then(|monster| monster.home) {
            self.needs_reset(home);
        }
        let doomed = self.subtree(id);
        self.detach(id);
        for inner in doomed {
            self.entities[inner].gone = true;
            self.destroyed.push(inner);
        }
    }

    /// Frees what the finished task destroyed.
    pub(crate) fn sweep(&mut self) {
        while let Some(id) = self.destroyed.pop() {
            self.timers.cancel_all(id);
            self.cancel_scenes_of(id);
            if let Some(monster) = self.monsters.remove(id) {
                self.areas[self.content.monsters.pack(monster.definition)].wanderers.remove(&id);
            }
            if self.items.remove(id).is_some() {
                self.player_corpses.remove(&id);
            }
            self.rooms.remove(id);
            self.livings.remove(id);
            self.players.remove(id);
            self.entities.remove(id);
        }
    }
}
