//! Each record that is in memory, as it was last encoded. A snapshot shares these, and an unchanged one is not saved.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Record, RecordId};
use crate::Parts;

pub(crate) struct Written {
    /// Nearly all records are of entities, so these have a smaller key.
    entities: Parts<Arc<Record>>,
    others: HashMap<RecordId, Arc<Record>>,
}

impl Written {
    pub fn with(entities: Parts<Arc<Record>>) -> Written {
        Written { entities, others: HashMap::default() }
    }

    pub fn get(&self, id: &RecordId) -> Option<&Arc<Record>> {
        match *id {
            RecordId::Entity(id) => self.entities.get(id),
            _ => self.others.get(id),
        }
    }

    pub fn set(&mut self, id: RecordId, record: Option<Arc<Record>>) {
        match (id, record) {
            (RecordId::Entity(id), record) => self.entities.set_unmarked(id, record),
            (id, Some(record)) => _ = self.others.insert(id, record),
            (id, None) => _ = self.others.remove(&id),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.entities.values().chain(self.others.values())
    }
}
