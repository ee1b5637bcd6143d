//! Making and finding rooms, and the copies of them that are made on demand and may vanish.

use magesoul_content::{Content, Id, schema};
use magesoul_state::{Alarm, EntityId, Owner, Room};

use crate::World;

/// A saved key, after any renaming of its room.
pub(crate) fn current_room_key(content: &Content, key: &str) -> String {
    let (name, instance) = key.split_at(key.find('#').unwrap_or(key.len()));
    format!("{}{instance}", content.rooms.current_name(name))
}

/// Whether a copy of this room lasts only while players are in it.
pub(crate) fn may_vanish(room: &schema::Room) -> bool {
    room.transient || room.story.is_some()
}

impl World {
    /// It is not stocked yet.
    pub(crate) fn create_room(&mut self, definition: Id<schema::Room>, key: Option<String>) -> EntityId {
        let id = self.state.add_entity();
        if let Some(key) = &key {
            self.index.made_rooms.insert(key.clone(), id);
        }
        self.state.rooms.insert(id, Room { definition, key, ..Room::default() });
        id
    }

    pub(crate) fn room(&self, definition: Id<schema::Room>) -> EntityId {
        self.index.room_instances[definition.index()]
    }

    /// The name by which saves and scripts know the room that `id` is or is in.
    pub(crate) fn room_key(&self, id: EntityId) -> &str {
        self.origin(self.room_of(id)).unwrap_or_default()
    }

    pub(crate) fn room_by_key(&self, key: &str) -> Option<EntityId> {
        self.index.made_rooms.get(key).copied().or_else(|| Some(self.room(self.content.rooms.get(key)?)))
    }

    /// A key of the form `pack:name#anything` is a room made on demand from that definition.
    pub(crate) fn find_or_make_room(&mut self, key: &str) -> Option<EntityId> {
        let key = &current_room_key(&self.content, key);
        self.room_by_key(key).or_else(|| {
            let definition = self.content.rooms.get(key.split_once('#')?.0)?;
            let mut keys = self.keys_made_with(definition, key);
            keys.retain(|(_, key)| !self.index.made_rooms.contains_key(key));
            let made: Vec<_> = keys.into_iter().map(|(room, key)| self.make_copy(room, key)).collect();
            for room in made {
                self.refit_items(self.subtree(room));
                self.refit_room(room);
            }
            let room = self.room_by_key(key)?;
            self.note_vacancy(room);
            Some(room)
        })
    }

    /// What was left in it when it last vanished is there again.
    fn make_copy(&mut self, definition: Id<schema::Room>, key: String) -> EntityId {
        let Some(room) = self.index.dormant_rooms.remove(&key) else {
            return self.create_room(definition, Some(key));
        };
        self.index.made_rooms.insert(key, room);
        self.state.revive(room);
        self.resolve_items_of(room);
        room
    }

    /// Notes a room that may have to vanish when this task ends.
    pub(crate) fn note_vacancy(&mut self, room: EntityId) {
        if self.rooms.get(room).is_some_and(|it| it.key.is_some()) && may_vanish(self.room_definition(room)) {
            self.pending.vacated.push(room);
        }
    }

    pub(crate) fn close_vacant_rooms(&mut self) {
        while let Some(room) = self.pending.vacated.pop() {
            if !self.exists(room) {
                continue;
            }
            let keys = self.keys_made_with(self.rooms[room].definition, self.room_key(room));
            let copies =
                keys.into_iter().filter_map(|(_, key)| Some((*self.index.made_rooms.get(&key)?, key)));
            let copies: Vec<_> = copies.collect();
            if copies.iter().any(|&(room, _)| self.players_in(room).next().is_some()) {
                continue;
            }
            for (room, key) in copies {
                self.index.made_rooms.remove(&key);
                self.put_away_room(room, self.room(self.content.start.revival_room()));
                if self.entities[room].presence == magesoul_state::Presence::Dormant {
                    self.index.dormant_rooms.insert(key, room);
                }
            }
        }
    }

    /// Takes a room out of play. It stays, dormant, only if players or scripts have left something in it.
    pub(crate) fn put_away_room(&mut self, room: EntityId, place_for_corpses: EntityId) {
        self.clear_followers_from(room);
        for id in self.contents(room).all().to_vec() {
            let is_corpse = self.index.player_corpses.contains_key(&id);
            if is_corpse {
                // Its owner could not be sure of coming back to the same copy.
                self.put(id, place_for_corpses);
            } else if !self.items.get(id).is_some_and(|item| item.placed || !self.goods_in(id).is_empty()) {
                self.discard(id);
            }
        }
        self.state.timers.cancel(room, Alarm::Reset);
        self.end_scripts_within(room);
        let is_bare = self.subtree_with_kept(room).len() == 1
            && self.rooms[room].stock.is_empty()
            && self.rooms[room].exits.is_empty()
            && self.entities[room].text.is_none()
            && self.entities[room].calls.is_empty()
            && self.data_of(&Owner::Entity(room), "").next().is_none();
        if is_bare { self.destroy(room) } else { self.state.make_dormant(room) }
    }
}
