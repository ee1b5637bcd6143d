//! Encoding dirty records, and letting go of those that need not stay in memory.

use std::sync::Arc;

use magesoul_content::Links;

use super::keys::Kind;
use super::{Changes, Record, RecordId};
use crate::chance::Position;
use crate::state::EntityRecord;
use crate::timers::Schedule;
use crate::{EntityId, Millis, Owner, State, mail_holder};

saved! {
    /// The record of what belongs to the world as a whole.
    pub struct Clock {
        pub now: Millis,
        pub calendar_offset: Millis,
        pub rules_fingerprint: u64,
        pub last_number: u64,
        pub last_arrival: u64,
        pub timers_set: u64,
        pub chance: Option<Position>,
        pub timers: Schedule,
    }
}

impl State {
    fn clock(&self) -> Clock {
        Clock {
            now: self.now,
            calendar_offset: self.calendar_offset,
            rules_fingerprint: self.rules_fingerprint,
            last_number: self.last_number,
            last_arrival: self.last_arrival,
            timers_set: self.timers.set_so_far,
            chance: Some(self.chance.position()),
            timers: self.timers.schedules.get(EntityId::WORLD).cloned().unwrap_or_default(),
        }
    }

    /// Nothing, if what it held has gone.
    fn encode(&self, id: &RecordId, kind: Kind) -> Option<Vec<u8>> {
        Some(match id {
            RecordId::Clock => kind.encode(&self.clock()),
            RecordId::Entity(id) => self.entities.get(*id).map(|_| kind.encode(&self.entity_record(*id)))?,
            RecordId::Explored(id) => kind.encode(self.explored.get(*id)?),
            RecordId::Preferences(id) => kind.encode(self.preferences.get(*id)?),
            RecordId::Data(key) => kind.encode(self.data.get(key)?),
            RecordId::Door(name) => kind.encode(self.doors.get(name)?),
            RecordId::Profile(name) => kind.encode(self.profiles.get(name)?),
            RecordId::Letters(holder) => kind.encode(self.letters.get(holder).filter(|all| !all.is_empty())?),
            RecordId::Scores(board) => kind.encode(self.scores.get(board)?),
            RecordId::Flag(name) => kind.encode(self.flags.get(name)?),
        })
    }

    fn write(&mut self, id: RecordId) {
        let (kind, key) = self.kind_and_key(&id);
        let record = self.encode(&id, kind).map(|bytes| Record { key, bytes });
        let dirty = &mut self.dirty;
        if let Some(entity) = id.entity() {
            dirty.lazy.remove(&entity);
        }
        let before = self.written.get(&id);
        if before.map(Arc::as_ref) == record.as_ref() {
            return;
        }
        if let Some(before) = before.filter(|before| record.as_ref().is_none_or(|now| now.key != before.key))
        {
            dirty.ready.insert(before.key.clone(), None);
        }
        if let Some(record) = &record {
            dirty.ready.insert(record.key.clone(), Some(record.bytes.clone()));
        }
        self.written.set(id, record.map(Arc::new));
    }

    /// Encodes every urgent record for the next transaction. No task may be half done.
    pub fn write_dirty(&mut self, links: &Links) {
        links.scope(|| {
            for id in std::mem::take(&mut self.dirty.urgent) {
                self.write(id);
            }
            // The clock holds the last id given out, which must never fall behind anything saved.
            self.write(RecordId::Clock);
        });
        self.return_borrowed();
    }

    /// What has been encoded and not yet taken.
    pub fn ready_changes(&mut self) -> &mut Changes {
        &mut self.dirty.ready
    }

    /// Every record that is in memory, as last encoded and in no order.
    pub fn written_records(&self) -> Vec<Arc<Record>> {
        self.written.values().cloned().collect()
    }

    /// Drops the mail and sheets of characters who are away, unless they are waiting to be written.
    pub fn return_borrowed(&mut self) {
        if self.dirty.borrowed.is_empty() {
            return;
        }
        for id in std::mem::take(&mut self.dirty.borrowed) {
            if self.dirty.urgent.contains(&id) {
                self.dirty.borrowed.insert(id);
            } else if id.reader().is_some_and(|name| !self.online.contains_key(name)) {
                self.evict(id);
            }
        }
    }

    /// Writes a character that has left the world, with all that is its own, and drops it from memory.
    pub fn unload_character(&mut self, player: EntityId, links: &Links) {
        let name = self.players[player].key.clone();
        let mut records = self.records_of_tree(player);
        records.extend(self.data_keys(&Owner::Character(name.clone()), "").into_iter().map(RecordId::Data));
        records.extend([
            RecordId::Explored(player),
            RecordId::Preferences(player),
            RecordId::Letters(mail_holder(&name)),
        ]);
        let is_waiting = |id: &&RecordId| id.entity().is_some_and(|id| self.dirty.lazy.contains(&id));
        self.dirty.urgent.extend(records.iter().filter(is_waiting).cloned());
        self.write_dirty(links);
        for id in records {
            self.evict(id);
        }
    }

    fn evict(&mut self, id: RecordId) {
        self.written.set(id.clone(), None);
        match id {
            RecordId::Entity(id) => {
                self.set_entity_unmarked(EntityRecord { id, ..EntityRecord::default() });
                self.contents.set_unmarked(id, None);
            }
            RecordId::Explored(id) => self.explored.set_unmarked(id, None),
            RecordId::Preferences(id) => self.preferences.set_unmarked(id, None),
            RecordId::Data(key) => self.data.set_unmarked(key, None),
            RecordId::Letters(holder) => self.letters.set_unmarked(holder, None),
            RecordId::Clock
            | RecordId::Door(_)
            | RecordId::Profile(_)
            | RecordId::Scores(_)
            | RecordId::Flag(_) => {}
        }
    }
}
