//! What things weigh, and how much can be carried.

use magesoul_state::EntityId;

use crate::World;

impl World {
    /// An item with all that is in it.
    pub(crate) fn weight(&self, item: EntityId) -> i64 {
        i64::from(self.item_definition(item).weight) + self.load(item)
    }

    pub(crate) fn load(&self, holder: EntityId) -> i64 {
        self.items_in(holder).map(|item| self.weight(item)).sum()
    }

    pub(crate) fn carry_limit(&self, id: EntityId) -> i64 {
        self.work_out(&self.content.rules.player.carry, id) + self.bonus(id, "carry")
    }
}
