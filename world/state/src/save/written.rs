//! Each record that is in memory, as it was last encoded. A snapshot shares these, and an unchanged one is not saved.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Record, RecordId};
use crate::id_map::IdMap;

#[derive(Default)]
pub(super) struct Written {
    /// Nearly all records are of entities, so these have a smaller key.
    entities: IdMap<Arc<Record>>,
    others: HashMap<RecordId, Arc<Record>>,
}

impl Written {
    pub fn get(&self, id: &RecordId) -> Option<&Arc<Record>> {
        match *id {
            RecordId::Entity(id) => self.entities.shard(id).get(&id),
            _ => self.others.get(id),
        }
    }

    pub fn insert(&mut self, id: RecordId, record: Arc<Record>) {
        match id {
            RecordId::Entity(id) => self.entities.shard_mut(id).insert(id, record),
            _ => self.others.insert(id, record),
        };
    }

    pub fn remove(&mut self, id: &RecordId) {
        match *id {
            RecordId::Entity(id) => self.entities.shard_mut(id).remove(&id),
            _ => self.others.remove(id),
        };
    }

    pub fn values(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.entities.iter().map(|(_, record)| record).chain(self.others.values())
    }
}
