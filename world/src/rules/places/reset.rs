//! Restocking rooms. A room has a reset timer only while it lacks something.

use magesoul_state::{Alarm, EntityId, Owner};

use crate::World;
use crate::script::{Event, Hook};

impl World {
    pub(crate) fn needs_reset(&mut self, room: EntityId) {
        let restocks =
            self.exists(room) && self.rooms.contains_key(room) && self.room_definition(room).story.is_none();
        if restocks && self.timers.due(room, Alarm::Reset).is_none() {
            let of_pack = self.content.packs[self.area_of(room)].manifest.reset;
            let least =
                self.room_definition(room).reset.or(of_pack).unwrap_or(self.content.rules.rooms.reset);
            self.state.set_alarm(room, Alarm::Reset, self.chance.span_from(least.0));
        }
    }

    /// Removes what a room was stocked with and its definition no longer lists.
    pub(crate) fn clear_unlisted(&mut self, room: EntityId) {
        let content = self.content.clone();
        let definition = &content.rooms[self.room_definition_id(room)];
        let mut spare: Vec<_> =
            self.rooms[room].residents.iter().flatten().copied().filter(|&it| self.exists(it)).collect();
        let mut claim = |&kind| {
            spare.iter().position(|&it| self.monsters[it].definition == kind).map(|at| spare.remove(at))
        };
        self.state.rooms[room].residents = definition.monsters.iter().map(&mut claim).collect();
        for monster in spare {
            self.state.monsters[monster].home = None;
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

    /// Makes rooms as a new game has them, but for players and what is theirs.
    pub(crate) fn rebuild_rooms(&mut self, rooms: &[EntityId], and_data: bool) {
        for &room in rooms {
            let residents = self.rooms[room].residents.iter().flatten().chain(&self.rooms[room].strays);
            for id in
                self.contents(room).all_but_players().iter().chain(residents).copied().collect::<Vec<_>>()
            {
                let is_a_players = self.is_follower(id) || self.items.get(id).is_some_and(|item| item.placed);
                if self.exists(id) && !is_a_players {
                    self.clear_away(id);
                }
            }
            self.end_scripts_of(room);
            for alarm in self.timers.alarms_of(room) {
                self.state.timers.cancel(room, alarm);
            }
            self.state.entities[room].calls.clear();
            self.state.rooms[room].stock.clear();
            self.state.rooms[room].exits.clear();
            self.index_exits(room);
            self.state.entities[room].text = None;
            if self.rooms[room].key.is_none() {
                self.state.entities[room].name = None;
            }
            if and_data {
                for key in self.data_keys(&Owner::Entity(room), "") {
                    self.state.data.remove(&key);
                }
            }
        }
        // All are emptied first, since a monster may have wandered from one to another.
        for &room in rooms {
            if self.exists(room) {
                self.reset_room(room);
            }
        }
    }

    pub(crate) fn reset_room(&mut self, room: EntityId) {
        let content = self.content.clone();
        let definition = &content.rooms[self.room_definition_id(room)];
        for (place, &monster) in definition.monsters.iter().enumerate() {
            if self.rooms[room].residents.get(place).is_some_and(|it| !it.is_some_and(|it| self.exists(it))) {
                let made = self.create_monster(monster, room);
                self.state.monsters[made].home = Some(room);
                self.state.rooms[room].residents[place] = Some(made);
            }
        }
        self.restock(room, &definition.items);
        for door in definition.exits.values().filter_map(|exit| exit.door) {
            self.reset_door(room, door);
        }
        let behaviour = content.rooms.behaviour(self.room_definition_id(room));
        if self.has_hook(behaviour, Hook::Reset) {
            self.notify_definition(behaviour, Hook::Reset, &Event::of(room));
            self.needs_reset(room);
        }
    }
}
