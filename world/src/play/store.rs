//! A store of records in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use magesoul_state::save::{Changes, Record, format1};

use crate::Storage;

pub type Records = BTreeMap<String, Vec<u8>>;

/// Its clones share the records, so that a stage can commit what its world then reads.
#[derive(Clone, Default)]
pub(crate) struct MemoryStore(Rc<RefCell<Records>>);

impl MemoryStore {
    /// Records of format 1 are migrated, as a server's are.
    pub fn of(records: Records) -> MemoryStore {
        let store = MemoryStore(Rc::new(RefCell::new(records)));
        let all = store.under("");
        if all.iter().any(|record| record.key == "world/clock" && format1::is_its(&record.bytes)) {
            store.commit(format1::migrate(&all));
        }
        store
    }

    pub fn records(&self) -> Records {
        self.0.borrow().clone()
    }

    pub fn under(&self, prefix: &str) -> Vec<Record> {
        let records = self.0.borrow();
        let under = records.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        under.map(|(key, bytes)| Record { key: key.clone(), bytes: bytes.clone() }).collect()
    }

    pub fn commit(&self, changes: Changes) {
        let mut records = self.0.borrow_mut();
        for (key, bytes) in changes {
            match bytes {
                Some(bytes) => records.insert(key, bytes),
                None => records.remove(&key),
            };
        }
    }
}

impl Storage for MemoryStore {
    fn read(&self, prefix: &str) -> Result<Vec<Record>, String> {
        Ok(self.under(prefix))
    }
}
