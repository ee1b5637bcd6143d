//! Each record that is in memory, as it was last encoded. A snapshot shares these, and an unchanged one is not saved.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::{Record, RecordId};
use crate::Parts;

/// One map of all the records would pause the game for many milliseconds each time that it grew.
const MAPS: usize = 64;

fn map_of(id: &RecordId) -> usize {
    FixedState::default().hash_one(id) as usize % MAPS
}

pub(crate) struct Written {
    /// Nearly all records are of entities, so these have a smaller key.
    entities: Parts<Arc<Record>>,
    others: Vec<HashMap<RecordId, Arc<Record>>>,
}

impl Written {
    pub fn with(entities: Parts<Arc<Record>>) -> Written {
        Written { entities, others: vec![HashMap::default(); MAPS] }
    }

    pub fn get(&self, id: &RecordId) -> Option<&Arc<Record>> {
        match *id {
            RecordId::Entity(id) => self.entities.get(id),
            _ => self.others[map_of(id)].get(id),
        }
    }

    pub fn set(&mut self, id: RecordId, record: Option<Arc<Record>>) {
        match (id, record) {
            (RecordId::Entity(id), record) => self.entities.set_unmarked(id, record),
            (id, Some(record)) => _ = self.others[map_of(&id)].insert(id, record),
            (id, None) => _ = self.others[map_of(&id)].remove(&id),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.entities.values().chain(self.others.iter().flat_map(HashMap::values))
    }
}
