//! The tables, and reading their marks.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use magesoul_content::{Id, schema};
use serde::{Deserialize, Serialize};

use crate::save::{Dirty, RecordId, Written};
use crate::timers::Schedule;
use crate::{
    Alarm, Chance, Contents, DataKey, Door, Entity, EntityId, Follower, Item, Letter, Living, Millis,
    Monster, Owner, Parts, Place, Player, Preferences, Profile, Room, Score, Stored, Table, Timers, Undo,
    Vitals,
};

/// The saved state of one world.
pub struct State {
    /// The game's own time, which stands still while the server is down.
    pub now: Millis,
    /// What must be added to `now` to give the calendar's time, with wrapping.
    pub calendar_offset: Millis,
    /// Of the rules that the monsters were last fitted to.
    pub rules_fingerprint: u64,
    /// A rollback takes back neither rolls nor ids, so a handler that fails once need not fail again.
    pub chance: Chance,
    pub(crate) last_number: u64,
    pub(crate) last_arrival: u64,
    pub timers: Timers,

    pub entities: Parts<Entity>,
    pub(crate) places: Parts<Place>,
    pub rooms: Parts<Room>,
    pub items: Parts<Item>,
    pub livings: Parts<Living>,
    pub vitals: Parts<Vitals>,
    pub monsters: Parts<Monster>,
    pub followers: Parts<Follower>,
    pub players: Parts<Player>,
    pub preferences: Parts<Preferences>,
    pub explored: Parts<BTreeSet<Id<schema::Room>>>,

    /// By `pack:name`.
    pub doors: Table<String, Door>,
    /// Every character that exists, by name in lower case.
    pub profiles: Table<String, Profile>,
    /// By holder: someone's mail, a board, or the reports.
    pub letters: Table<String, Vec<Letter>>,
    /// By scoreboard, best first.
    pub scores: Table<String, Vec<Score>>,
    /// By `pack:name`.
    pub flags: Table<String, crate::Note>,
    pub data: Table<DataKey, Stored>,

    /// It follows from `places`, and is not saved.
    pub(crate) contents: Parts<Contents>,
    /// The characters in the world, by name in lower case. No script can change it.
    pub online: BTreeMap<String, EntityId>,
    pub(crate) dirty: Dirty,
    pub(crate) written: Written,
}

impl Default for State {
    fn default() -> State {
        let directory = &Rc::default();
        State {
            now: 0,
            calendar_offset: 0,
            rules_fingerprint: 0,
            chance: Chance::default(),
            last_number: 0,
            last_arrival: 0,
            timers: Timers::with(Parts::listed_in(directory)),
            entities: Parts::listed_in(directory),
            places: Parts::listed_in(directory),
            rooms: Parts::listed_in(directory),
            items: Parts::listed_in(directory),
            livings: Parts::listed_in(directory),
            vitals: Parts::listed_in(directory),
            monsters: Parts::listed_in(directory),
            followers: Parts::listed_in(directory),
            players: Parts::listed_in(directory),
            preferences: Parts::listed_in(directory),
            explored: Parts::listed_in(directory),
            contents: Parts::listed_in(directory),
            doors: Table::default(),
            profiles: Table::default(),
            letters: Table::default(),
            scores: Table::default(),
            flags: Table::default(),
            data: Table::default(),
            online: BTreeMap::new(),
            dirty: Dirty::default(),
            written: Written::with(Parts::listed_in(directory)),
        }
    }
}

/// Lists the parts that are saved together as an entity's record.
macro_rules! entity_record {
    ($($part:ident in $table:ident: $type:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct EntityRecord<'a> {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $part: Option<Cow<'a, $type>>,)*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub timers: Option<Cow<'a, Schedule>>,
            pub id: EntityId,
        }

        impl State {
            pub(crate) fn entity_record(&self, id: EntityId) -> EntityRecord<'_> {
                let timers = self.timers.schedules.get(id).filter(|schedule| !schedule.turns.is_empty());
                EntityRecord { $($part: self.$table.get(id).map(Cow::Borrowed),)* timers: timers.map(Cow::Borrowed), id }
            }

            /// Gives an entity just these parts, and marks nothing.
            pub(crate) fn set_entity_unmarked(&mut self, record: EntityRecord) {
                $(self.$table.set_unmarked(record.id, record.$part.map(Cow::into_owned));)*
                self.timers.set_unmarked(record.id, record.timers.map(Cow::into_owned));
            }

            fn remove_parts(&mut self, id: EntityId) {
                $(self.$table.remove(id);)*
            }
        }
    };
}

entity_record! {
    entity in entities: Entity,
    place in places: Place,
    room in rooms: Room,
    item in items: Item,
    living in livings: Living,
    vitals in vitals: Vitals,
    monster in monsters: Monster,
    follower in followers: Follower,
    player in players: Player,
}

/// Lists every table that keeps marks.
macro_rules! tracked {
    ($($table:ident),*) => {
        impl State {
            pub fn has_marks(&self) -> bool {
                $(self.$table.has_changes())||*
            }

            /// Does one step of a savepoint to each.
            pub fn for_undo(&mut self, step: impl Fn(&mut dyn Undo)) {
                $(step(&mut self.$table);)*
            }
        }
    };
}

tracked! {
    timers, entities, places, contents, rooms, items, livings, vitals, monsters, followers, players, preferences,
    explored, doors, profiles, letters, scores, flags, data
}

/// What has been written since the marks were last read. An id may come more than once, or have gone.
#[derive(Default)]
pub struct Changed {
    /// Those that have changed in themselves or in what they hold, and items that have moved.
    pub entities: Vec<EntityId>,
    /// Those of which only what is saved lazily may have changed, such as hit points or where they stand.
    pub routine: Vec<EntityId>,
    /// Of those, the ones that stand somewhere else.
    pub moved: Vec<EntityId>,
    pub preferences: Vec<EntityId>,
    pub sheets: Vec<DataKey>,
    pub has_flags: bool,
}

impl State {
    pub fn fresh_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    /// Has the next number be above the next multiple of `step`.
    pub fn round_numbers_up(&mut self, step: u64) {
        self.last_number = self.last_number.next_multiple_of(step);
    }

    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    pub fn add_entity(&mut self) -> EntityId {
        let id = EntityId(self.fresh_number());
        self.entities.insert(id, Entity::default());
        id
    }

    /// Deletes an entity, with its timers and its scripts' data.
    pub fn remove_entity(&mut self, id: EntityId) {
        for key in self.data_keys(&Owner::Entity(id), "") {
            self.data.remove(&key);
        }
        self.timers.cancel_all(id);
        self.contents.remove(id);
        self.remove_parts(id);
    }

    /// The values of one owner whose names begin with `prefix`.
    pub fn data_of<'a>(
        &'a self,
        owner: &'a Owner,
        prefix: &'a str,
    ) -> impl Iterator<Item = (&'a DataKey, &'a Stored)> {
        let from_first = self.data.range(DataKey { owner: owner.clone(), name: prefix.to_owned() }..);
        from_first.take_while(move |(key, _)| key.owner == *owner && key.name.starts_with(prefix))
    }

    pub fn data_keys(&self, owner: &Owner, prefix: &str) -> Vec<DataKey> {
        self.data_of(owner, prefix).map(|(key, _)| key.clone()).collect()
    }

    /// What an entity's data is kept under.
    pub fn data_owner(&self, id: EntityId) -> Owner {
        self.players.get(id).map_or(Owner::Entity(id), |player| Owner::Character(player.key.clone()))
    }

    pub fn time_left(&self, owner: EntityId, alarm: Alarm) -> Option<Millis> {
        self.timers.due(owner, alarm).map(|due| due.saturating_sub(self.now))
    }

    pub fn set_alarm(&mut self, owner: EntityId, alarm: Alarm, delay: Millis) {
        self.timers.set(owner, alarm, self.now.saturating_add(delay));
    }

    /// Sets an alarm unless it is set already.
    pub fn ensure_alarm(&mut self, owner: EntityId, alarm: Alarm, delay: Millis) {
        if self.timers.due(owner, alarm).is_none() {
            self.set_alarm(owner, alarm, delay);
        }
    }

    /// Reads and clears every table's marks, and notes which records they make dirty.
    pub fn take_changed(&mut self) -> Changed {
        let mut entities: Vec<_> = (self.entities.take_changed())
            .chain(self.rooms.take_changed())
            .chain(self.items.take_changed())
            .chain(self.livings.take_changed())
            .chain(self.monsters.take_changed())
            .chain(self.players.take_changed())
            .collect();
        let mut routine: Vec<_> = (self.vitals.take_changed())
            .chain(self.followers.take_changed())
            .chain(self.timers.schedules.take_changed())
            .collect();
        self.dirty.urgent(entities.iter().copied().map(RecordId::Entity));
        let (handled, moved): (Vec<_>, Vec<_>) =
            self.places.take_changed().partition(|&id| self.items.contains_key(id));
        for item in handled {
            // It may have changed hands, and with it the keys of all inside it.
            let records = self.records_of_tree(item);
            self.dirty.urgent(records);
            entities.push(item);
        }
        routine.extend(&moved);
        self.dirty.lazy(&routine);
        if std::mem::take(&mut self.timers.is_urgent) {
            self.dirty.hurry_task();
        }
        for id in self.contents.take_changed() {
            // After a crash, a player is found where they last took or left something.
            self.dirty.urgent(self.players.contains_key(id).then_some(RecordId::Entity(id)));
            entities.push(id);
        }

        let data: Vec<_> = self.data.take_changed().collect();
        let sheets = data.iter().filter(|key| key.is_sheet()).cloned().collect();
        self.dirty.urgent(data.into_iter().map(RecordId::Data));
        let preferences: Vec<_> = self.preferences.take_changed().collect();
        self.dirty.urgent(preferences.iter().copied().map(RecordId::Preferences));
        self.dirty.urgent_alone(self.explored.take_changed().map(RecordId::Explored));
        self.dirty.urgent(self.doors.take_changed().map(RecordId::Door));
        self.dirty.urgent(self.profiles.take_changed().map(RecordId::Profile));
        self.dirty.urgent(self.letters.take_changed().map(RecordId::Letters));
        self.dirty.urgent(self.scores.take_changed().map(RecordId::Scores));
        let flags: Vec<_> = self.flags.take_changed().collect();
        let has_flags = !flags.is_empty();
        self.dirty.urgent(flags.into_iter().map(RecordId::Flag));
        Changed { entities, routine, moved, preferences, sheets, has_flags }
    }

    /// Those of an entity, of all that it holds or keeps, and of their scripts' data.
    pub(crate) fn records_of_tree(&self, root: EntityId) -> Vec<RecordId> {
        let records_of = |id| {
            let data = self.data_keys(&Owner::Entity(id), "").into_iter().map(RecordId::Data);
            data.chain([RecordId::Entity(id)])
        };
        self.subtree_with_kept(root).into_iter().flat_map(records_of).collect()
    }
}
