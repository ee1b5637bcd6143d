//! Rooms' records, including those of rooms that have been renamed or have no definition for now.

use super::ledger::Stale;
use super::records::SavedRoom;
use crate::World;
use crate::entity::EntityId;

impl World {
    /// Nothing for a room that is as its definition makes it.
    fn saved_room(&self, id: EntityId) -> Option<SavedRoom> {
        let room = &self.rooms[id];
        let mut saved =
            SavedRoom { items: room.kept.clone(), stock: room.stock.clone(), entity: self.save_entity(id) };
        self.save_items(id, 0, &mut saved.items);
        let bare = saved.items.is_empty()
            && saved.stock.is_empty()
            && saved.entity.properties.is_empty()
            && saved.entity.calls.is_empty();
        (!bare).then_some(saved)
    }

    pub(super) fn write_room(&mut self, id: EntityId) {
        if self.rooms.contains_key(id) {
            self.write_shared(&format!("room/{}", self.room_key(id)), self.saved_room(id).as_ref());
        }
    }

    /// Follows any renaming of a room or of its shop's goods. One cut holds both sides of the move.
    pub(crate) fn move_room_record(&mut self, old_key: &str, id: EntityId) {
        let (items, stock) = (&self.content.items, &mut self.rooms[id].stock);
        *stock = std::mem::take(stock)
            .into_iter()
            .map(|(name, count)| (items.current_name(&name).to_owned(), count))
            .collect();
        if old_key != self.room_key(id) {
            self.write_shared(&format!("room/{old_key}"), None::<&SavedRoom>);
            self.touch(id);
        }
    }

    /// Takes a room out of the world, and leaves it saved.
    pub(crate) fn put_away_room(&mut self, id: EntityId) {
        if self.ledger.stale.remove(&Stale::Room(id)) || self.saved_room(id).is_some() {
            self.write_room(id);
        }
        self.absent_rooms.extend(self.saved_room(id).map(|saved| (self.room_key(id).to_owned(), saved)));
        self.destroy(id);
    }

    /// Stocks a room made on demand, and puts back what was left in it when it last vanished.
    pub(crate) fn furnish_made_room(&mut self, key: &str, id: EntityId) {
        let saved = self.absent_rooms.remove(key);
        saved.iter().for_each(|saved| self.restore_entity(id, &saved.entity));
        self.reset_room(id);
        saved.into_iter().for_each(|saved| self.restore_goods(id, saved));
    }

    fn restore_goods(&mut self, id: EntityId, saved: SavedRoom) {
        let kept = self.restore_items(id, saved.items);
        self.rooms[id].kept.extend(kept);
        self.rooms[id].stock.extend(saved.stock);
    }

    /// Stocks these rooms, and puts back what is saved of any absent room that now has a definition.
    pub(crate) fn furnish_rooms(&mut self, rooms: Vec<EntityId>) {
        let mut found = Vec::new();
        for (key, saved) in std::mem::take(&mut self.absent_rooms) {
            match self.find_or_make_room(&key) {
                Some(id) => found.push((key, id, saved)),
                None => _ = self.absent_rooms.insert(key, saved),
            }
        }
        // Reset hooks may read a room's properties, and saved items go into what a reset makes.
        found.iter().for_each(|(_, id, saved)| self.restore_entity(*id, &saved.entity));
        rooms.into_iter().for_each(|room| self.reset_room(room));
        for (key, id, saved) in found {
            self.restore_goods(id, saved);
            self.move_room_record(&key, id);
        }
    }
}
