//! The ways out of the world for a room, an item or a monster.

use magesoul_state::{EntityId, Presence};

use crate::World;

impl World {
    /// The one path out of the world, for `id` and everything in it.
    pub(crate) fn destroy(&mut self, id: EntityId) {
        if !self.exists(id) {
            return;
        }
        if self.livings.contains_key(id) {
            self.leave_fights(id);
            self.index.sleepers.remove(&(self.area_of(id), id));
        }
        if let Some(home) = self.monsters.get(id).and_then(|monster| monster.home) {
            self.needs_reset(home);
        }
        if let Some(home) = self.items.get(id).and_then(|item| item.home) {
            self.needs_reset(home);
        }
        if self.items.get(id).is_some_and(|item| item.placed) {
            self.watch_item(id);
        }
        self.detach(id);
        self.mark_gone(id);
    }

    fn mark_gone(&mut self, id: EntityId) {
        // A hook on the way out may have put it somewhere again.
        self.state.unlink(id);
        for inner in self.subtree_with_kept(id) {
            self.state.entities[inner].presence = Presence::Gone;
            self.pending.destroyed.push(inner);
        }
    }

    /// What players have put in `holder`, or in anything of the game's own inside it.
    pub(crate) fn goods_in(&self, holder: EntityId) -> Vec<EntityId> {
        let is_placed = |id| self.items.get(id).is_some_and(|item| item.placed);
        let is_outermost =
            |id| self.parent(id).is_some_and(|outer| !is_placed(outer) && !self.is_player(outer));
        self.subtree(holder).into_iter().skip(1).filter(|&id| is_placed(id) && is_outermost(id)).collect()
    }

    /// Destroys something that a room was stocked with. What players have put in it is left on the floor.
    pub(crate) fn clear_away(&mut self, id: EntityId) {
        let room = self.room_of(id);
        for item in self.goods_in(id) {
            self.put(item, room);
        }
        self.destroy(id);
    }

    /// As [`World::clear_away`] with no rule run, for what has no definition or is in a room that vanishes.
    pub(crate) fn discard(&mut self, id: EntityId) {
        let room = self.room_of(id);
        for item in self.goods_in(id) {
            self.state.link(item, room);
        }
        self.mark_gone(id);
    }

    /// Frees what the finished task destroyed.
    pub(crate) fn sweep(&mut self) {
        while let Some(id) = self.pending.destroyed.pop() {
            if self.entities.get(id).is_none_or(|entity| entity.presence != Presence::Gone) {
                continue;
            }
            self.end_scripts_of(id);
            self.index.changed_exits.remove(&id);
            self.index.player_corpses.remove(&id);
            self.state.remove_entity(id);
        }
    }
}
