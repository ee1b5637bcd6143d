//! Bringing the rows that a task will read into the processor's cache.
//!
//! In a large world each first read of a row waits for memory. The rules read them one after another, and so wait for
//! each in turn. Read side by side beforehand, they arrive together.

use crate::{EntityId, State};

/// A long inventory or a crowd is not worth reading ahead.
const MOST_AHEAD: usize = 8;

impl State {
    /// For a task of this entity's. It changes nothing.
    pub fn prefetch(&self, id: EntityId) {
        self.prefetch_living(id);
        if let Some(room) = self.parent(id) {
            self.prefetch_room(room);
        }
        for &foe in self.vitals.get(id).iter().flat_map(|vitals| vitals.foes.first()) {
            self.prefetch_living(foe);
        }
        for item in self.items_in(id).take(MOST_AHEAD) {
            self.items.prefetch(item);
        }
    }

    pub fn prefetch_room(&self, room: EntityId) {
        self.entities.prefetch(room);
        self.places.prefetch(room);
        self.rooms.prefetch(room);
        self.contents.prefetch(room);
        self.timers.schedules.prefetch(room);
    }

    fn prefetch_living(&self, id: EntityId) {
        self.entities.prefetch(id);
        self.places.prefetch(id);
        self.livings.prefetch(id);
        self.vitals.prefetch(id);
        self.contents.prefetch(id);
        self.timers.schedules.prefetch(id);
        self.monsters.prefetch(id);
        self.players.prefetch(id);
        self.preferences.prefetch(id);
    }
}
