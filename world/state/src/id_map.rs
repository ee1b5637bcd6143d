//! A hash map by entity that never stops the world to grow.

use foldhash::HashMap;

use crate::EntityId;

/// A map moves all its rows when it grows, which for a large world's would take a tenth of a second.
const SHARDS: usize = 64;

pub(crate) struct IdMap<V>(Box<[HashMap<EntityId, V>; SHARDS]>);

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        IdMap(Box::new(std::array::from_fn(|_| HashMap::default())))
    }
}

impl<V> IdMap<V> {
    /// The part that holds this id, or would.
    #[inline]
    pub fn shard(&self, id: EntityId) -> &HashMap<EntityId, V> {
        &self.0[id.0 as usize % SHARDS]
    }

    #[inline]
    pub fn shard_mut(&mut self, id: EntityId) -> &mut HashMap<EntityId, V> {
        &mut self.0[id.0 as usize % SHARDS]
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (&EntityId, &V)> {
        self.0.iter().flatten()
    }
}
