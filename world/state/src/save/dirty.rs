//! Which records are out of date, and how soon each must be written.
//!
//! A task that changes anything urgent makes all that it changed urgent, so a crash never splits it.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Changes, RecordId};
use crate::{EntityId, Millis, State};

/// Hit points, position and time left are promised within thirty seconds.
const LAZY_PERIOD: Millis = 25_000;
/// This many entities with neighbouring ids are saved at the same moment, since they share pages on the disk.
const NEIGHBOURS: u64 = 64;
/// It shares no factor with the period, so no two groups of a large world fall due at once.
const PHASE_STEP: Millis = 9;

#[derive(Default)]
pub(crate) struct Dirty {
    pub(super) urgent: HashSet<RecordId>,
    /// The entities whose records wait. The world stands for the clock.
    pub(super) lazy: HashSet<EntityId>,
    /// The lazy records by when they are due. One that has been written since may still be here. No list is empty.
    due: BTreeMap<Millis, Vec<EntityId>>,
    lazy_in_task: Vec<EntityId>,
    is_task_urgent: bool,
    /// What has been encoded for the next transaction.
    pub(super) ready: Changes,
    /// Mail and sheets that were read for characters who may be away.
    pub(super) borrowed: HashSet<RecordId>,
}

impl Dirty {
    pub fn urgent(&mut self, records: impl IntoIterator<Item = RecordId>) {
        for record in records {
            self.is_task_urgent = true;
            self.urgent.insert(record);
        }
    }

    /// For records that nothing else depends on, so that the rest of their task may still wait.
    pub fn urgent_alone(&mut self, records: impl IntoIterator<Item = RecordId>) {
        self.urgent.extend(records);
    }

    pub fn lazy(&mut self, entities: &[EntityId]) {
        self.lazy_in_task.extend(entities);
    }

    pub fn hurry_task(&mut self) {
        self.is_task_urgent = true;
    }

    /// Each record has its own moment in the period, which spreads the writing evenly.
    fn put_off(&mut self, id: EntityId, now: Millis) {
        if self.lazy.insert(id) {
            let phase = id.0 / NEIGHBOURS * PHASE_STEP;
            let due = now + LAZY_PERIOD - (now + phase % LAZY_PERIOD) % LAZY_PERIOD;
            self.due.entry(due).or_default().push(id);
        }
    }

    /// Says whether there was one.
    fn hurry_first(&mut self) -> bool {
        let Some(mut first) = self.due.first_entry() else { return false };
        let id = first.get_mut().pop();
        if first.get().is_empty() {
            first.remove();
        }
        self.urgent.extend(id.filter(|id| self.lazy.remove(id)).map(RecordId::of_entity));
        true
    }
}

impl State {
    /// Has all that this task changes saved at once, even what could wait.
    pub fn hurry_task(&mut self) {
        self.dirty.hurry_task();
    }

    /// Has an entity saved at once, with whatever of it was waiting.
    pub fn hurry_entity(&mut self, id: EntityId) {
        self.dirty.urgent([RecordId::Entity(id)]);
    }

    /// Settles how soon the task's changes are saved. Its marks have been read.
    pub fn end_task(&mut self) {
        let dirty = &mut self.dirty;
        if std::mem::take(&mut dirty.is_task_urgent) {
            dirty.urgent.extend(dirty.lazy_in_task.drain(..).map(RecordId::of_entity));
        }
        while let Some(id) = dirty.lazy_in_task.pop() {
            dirty.put_off(id, self.now);
        }
    }

    /// When the next lazy record is due.
    pub fn next_lazy_save(&self) -> Option<Millis> {
        self.dirty.due.keys().next().copied()
    }

    /// Makes the lazy records that are due urgent.
    pub fn hurry_due_records(&mut self) {
        while self.next_lazy_save().is_some_and(|due| due <= self.now) {
            self.dirty.hurry_first();
        }
        // The time left of everything is saved by saving the clock.
        if self.dirty.due.is_empty() && !self.online.is_empty() {
            self.dirty.put_off(EntityId::WORLD, self.now);
        }
    }

    /// Makes up to this many lazy records urgent before they are due, and says how many are left.
    pub fn hurry_lazy_records(&mut self, most: usize) -> usize {
        for _ in 0..most {
            if !self.dirty.hurry_first() {
                break;
            }
        }
        self.dirty.lazy.len()
    }

    /// How many records the next transaction would have to encode.
    pub fn dirty_records(&self) -> usize {
        self.dirty.urgent.len()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        !self.dirty.urgent.is_empty() || !self.dirty.ready.is_empty()
    }
}
