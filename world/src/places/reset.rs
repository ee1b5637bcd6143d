//! Making rooms, and restocking them. A room has a reset timer only while it lacks something.

use std::collections::BTreeMap;

use magesoul_content::{Content, Id, schema};

use crate::World;
use crate::entity::{EntityId, Lock, Room};
use crate::script::{Event, Hook};
use crate::timers::Alarm;

/// A saved key, after any renaming of its room.
pub(crate) fn current_room_key(content: &Content, key: &str) -> String {
    let (name, instance) = key.split_at(key.find('#').unwrap_or(key.len()));
    format!("{}{instance}", content.rooms.current_name(name))
}

impl World {
    pub(crate) fn create_room(&mut self, definition: Id<schema::Room>, key: Option<String>) -> EntityId {
        let id = self.add_entity();
        self.made_rooms.extend(key.clone().map(|key| (key, id)));
        let residents = vec![None; self.content.rooms[definition].monsters.len()];
        self.rooms.insert(
            id,
            Box::new(Room { definition, key, residents, stock: BTreeMap::new(), kept: Vec::new() }),
        );
        id
    }

    pub(crate) fn room(&self, definition: Id<schema::Room>) -> EntityId {
        self.room_instances[definition.index()]
    }

    /// The name by which saves and scripts know the room that `id` is or is in.
    pub(crate) fn room_key(&self, id: EntityId) -> &str {
        self.origin(self.room_of(id)).map_or("", |(key, _)| key)
    }

    pub(crate) fn room_by_key(&self, key: &str) -> Option<EntityId> {
        self.made_rooms.get(key).copied().or_else(|| Some(self.room(self.content.rooms.get(key)?)))
    }

    /// A key of the form `pack:name#anything` is a room made on demand from that definition.
    pub(crate) fn find_or_make_room(&mut self, key: &str) -> Option<EntityId> {
        let key = &current_room_key(&self.content, key);
        self.room_by_key(key).or_else(|| {
            let definition = self.content.rooms.get(key.split_once('#')?.0)?;
            let mut keys = self.keys_made_with(definition, key);
            keys.retain(|(_, key)| !self.made_rooms.contains_key(key));
            let made: Vec<_> = keys
                .into_iter()
                .map(|(room, key)| (self.create_room(room, Some(key.clone())), key))
                .collect();
            made.into_iter().for_each(|(room, key)| self.furnish_made_room(&key, room));
            let room = self.room_by_key(key)?;
            self.note_vacancy(room);
            Some(room)
        })
    }

    /// Notes a room that may have to vanish when this task ends.
    pub(crate) fn note_vacancy(&mut self, room: EntityId) {
        let may_vanish = |room: &schema::Room| room.transient || room.story.is_some();
        if self
            .rooms
            .get(room)
            .is_some_and(|it| it.key.is_some() && may_vanish(&self.content.rooms[it.definition]))
        {
            self.vacated.push(room);
        }
    }

    /// What players left in such a room is there again when it is next made.
    pub(crate) fn close_vacant_rooms(&mut self) {
        while let Some(room) = self.vacated.pop() {
            if !self.exists(room) {
                continue;
            }
            let keys = self.keys_made_with(self.rooms[room].definition, self.room_key(room));
            let rooms: Vec<_> =
                keys.iter().filter_map(|(_, key)| self.made_rooms.get(key).copied()).collect();
            if rooms.iter().any(|&room| self.players_in(room).next().is_some()) {
                continue;
            }
            keys.iter().for_each(|(_, key)| _ = self.made_rooms.remove(key));
            for room in rooms {
                self.clear_followers_from(room);
                // Its owner could not be sure of coming back to the same copy.
                for corpse in
                    self.items_in(room).filter(|item| self.player_corpses.contains(item)).collect::<Vec<_>>()
                {
                    self.put(corpse, self.room(self.content.start.church));
                }
                self.put_away_room(room);
            }
        }
    }

    pub(crate) fn needs_reset(&mut self, room: EntityId) {
        let restocks = self.rooms.contains_key(room) && self.room_definition(room).story.is_none();
        if restocks && self.timers.due(room, Alarm::Reset).is_none() {
            let of_pack = self.content.packs[self.area_of(room)].manifest.reset;
            let least =
                self.room_definition(room).reset.or(of_pack).unwrap_or(self.content.rules.rooms.reset);
            self.set_alarm(room, Alarm::Reset, self.chance.span_from(least.0));
        }
    }

    /// Removes what a room was stocked with and its definition no longer lists.
    pub(crate) fn clear_unlisted(&mut self, room: EntityId) {
        let content = self.content.clone();
        let definition = &content.rooms[self.rooms[room].definition];
        let mut spare: Vec<_> =
            self.rooms[room].residents.iter().flatten().copied().filter(|&it| self.exists(it)).collect();
        let mut claim = |&kind| {
            spare.iter().position(|&it| self.monsters[it].definition == kind).map(|at| spare.remove(at))
        };
        self.rooms[room].residents = definition.monsters.iter().map(&mut claim).collect();
        for monster in spare {
            self.monsters[monster].home = None;
            if !self.is_fighting(monster) {
                self.clear_away(monster);
            }
        }
        let mut wanted = definition.items.clone();
        for item in self
            .items_in(room)
            .filter(|&it| !self.items[it].placed && self.timers.due(it, Alarm::Expires).is_none())
            .collect::<Vec<_>>()
        {
            match wanted.iter().position(|&kind| kind == self.items[item].definition) {
                Some(at) => _ = wanted.remove(at),
                None => self.clear_away(item),
            }
        }
    }

    pub(crate) fn reset_room(&mut self, room: EntityId) {
        let content = self.content.clone();
        let definition = &content.rooms[self.rooms[room].definition];
        for (place, &monster) in definition.monsters.iter().enumerate() {
            if !self.rooms[room].residents[place].is_some_and(|resident| self.exists(resident)) {
                let made = self.create_monster(monster, room);
                self.monsters[made].home = Some(room);
                self.rooms[room].residents[place] = Some(made);
            }
        }
        self.restock(room, &definition.items);
        for exit in definition.exits.values() {
            let Some(door) = exit.door else { continue };
            let usual = Lock::new(content.doors[door].closed, content.doors[door].locked);
            // Locking a door on someone who came through it could shut them in for good.
            if usual == Lock::Locked && self.areas[self.area_of(room)].players > 0 {
                self.needs_reset(room);
            } else {
                self.doors[door.index()] = usual;
            }
        }
        let script = content.rooms.script(self.rooms[room].definition);
        if self.has_hook(script, Hook::Reset) {
            self.run_hook(script, Hook::Reset, &Event::of(room));
            self.needs_reset(room);
        }
    }

    /// Brings `holder` back to its listed items, and each of those to its own.
    pub(crate) fn restock(&mut self, holder: EntityId, wanted: &[Id<schema::Item>]) {
        let mut present: Vec<_> = self.items_in(holder).filter(|&item| !self.items[item].placed).collect();
        for &definition in wanted {
            match present.iter().position(|&item| self.items[item].definition == definition) {
                Some(place) => self.refill(present.remove(place)),
                None => _ = self.create_item(definition, holder),
            }
        }
    }

    pub(crate) fn refill(&mut self, item: EntityId) {
        let content = self.content.clone();
        let Some(container) = &content.items[self.items[item].definition].container else { return };
        self.items[item].lock = Lock::new(container.closed, container.locked);
        self.restock(item, &container.items);
        if self.items_in(item).all(|inner| self.items[inner].coins == 0) {
            self.create_coins(container.coins.into(), item);
        }
    }
}
