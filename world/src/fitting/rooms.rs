//! Fitting rooms and doors.

use std::collections::BTreeSet;

use magesoul_content::{Id, message};
use magesoul_state::{DataKey, EntityId, Owner};

use crate::World;
use crate::rules::places::{Travel, may_vanish, renumbered_rooms};

/// What must be done to rooms once rules can run.
#[derive(Default)]
pub(super) struct RoomWork {
    /// New, changed, or back in play.
    unstocked: BTreeSet<EntityId>,
    undefined: Vec<EntityId>,
    /// Each with the room that a renaming has made it one with.
    merged: Vec<(EntityId, EntityId)>,
}

impl World {
    /// A door whose definition has changed is as that says.
    pub(super) fn fit_doors(&mut self) {
        let content = self.content.clone();
        for name in self.doors.keys().cloned().collect::<Vec<_>>() {
            let Some(door) = content.doors.get(&name) else { continue };
            let is_same =
                self.doors.get(&name).is_some_and(|it| it.fingerprint == content.doors.fingerprint(door));
            if !is_same || content.doors.name(door) != name {
                let saved = self.state.doors.remove(&name);
                if let Some(saved) = saved.filter(|_| is_same) {
                    self.state.doors.insert(content.doors.name(door).to_owned(), saved);
                }
            }
        }
    }

    /// A room with no definition goes by the name that it had.
    fn current_key(&self, id: EntityId) -> Option<String> {
        let room = &self.rooms[id];
        if !room.definition.is_defined() {
            return Some(room.key.clone().unwrap_or_else(|| self.links.name(room.definition)));
        }
        let (_, copy) = room.key.as_ref()?.split_once('#')?;
        Some(format!("{}#{copy}", self.content.rooms.name(room.definition)))
    }

    fn is_room_changed(&self, id: EntityId) -> bool {
        let room = &self.rooms[id];
        !room.definition.is_defined() || room.fingerprint != self.content.rooms.fingerprint(room.definition)
    }

    /// Gives each definition its one instance, and finds the rooms made on demand. It runs no rule.
    pub(super) fn index_rooms(&mut self) -> RoomWork {
        let content = self.content.clone();
        let mut instances = vec![None; content.rooms.count()];
        let mut work = RoomWork::default();
        // Of two rooms that have been merged, the one that is as its definition says is the one that stays.
        let (changed, same): (Vec<_>, Vec<_>) =
            self.rooms.ids().into_iter().partition(|&id| self.is_room_changed(id));
        for (id, is_changed) in
            same.into_iter().map(|id| (id, false)).chain(changed.into_iter().map(|id| (id, true)))
        {
            let definition = self.rooms[id].definition;
            let key = self.current_key(id);
            if key != self.rooms[id].key {
                self.state.rooms[id].key = key.clone();
            }
            let is_dormant = !self.exists(id);
            let first = match key {
                _ if !definition.is_defined() => {
                    work.undefined.extend((!is_dormant).then_some(id));
                    continue;
                }
                Some(key) if is_dormant && may_vanish(&content.rooms[definition]) => {
                    self.index.dormant_rooms.insert(key, id);
                    continue;
                }
                Some(key) => self.index.made_rooms.get(&key).copied().unwrap_or_else(|| {
                    self.index.made_rooms.insert(key, id);
                    self.note_vacancy(id);
                    id
                }),
                None => *instances[definition.index()].get_or_insert(id),
            };
            if is_dormant {
                self.state.revive(id);
            }
            if first != id {
                work.merged.push((id, first));
            } else if is_dormant || is_changed {
                work.unstocked.insert(id);
            }
        }
        for (definition, instance) in content.rooms.ids().zip(instances) {
            let room = instance.unwrap_or_else(|| self.create_room(definition, None));
            work.unstocked.extend(instance.is_none().then_some(room));
            self.index.room_instances.push(room);
        }
        self.index.renumbered_rooms = renumbered_rooms(&content);
        work
    }

    pub(super) fn refit_rooms(&mut self, mut work: RoomWork, lacking: Vec<EntityId>) {
        for (room, survivor) in work.merged {
            self.merge_room(room, survivor);
        }
        for room in work.undefined {
            self.close_room(room);
        }
        work.unstocked.extend(lacking);
        for room in work.unstocked {
            if self.exists(room) {
                self.refit_room(room);
            }
        }
        for room in self.rooms.ids_where(|room| !room.stock.is_empty()) {
            self.rename_stock(room);
        }
    }

    pub(crate) fn refit_room(&mut self, id: EntityId) {
        let room = &mut self.state.rooms[id];
        room.fingerprint = self.content.rooms.fingerprint(room.definition);
        self.clear_unlisted(id);
        self.reset_room(id);
    }

    fn rename_stock(&mut self, room: EntityId) {
        let current =
            |(name, &count): (&String, &u32)| (self.content.items.current_name(name).to_owned(), count);
        let stock = self.rooms[room].stock.iter().map(current).collect();
        if stock != self.rooms[room].stock {
            self.state.rooms[room].stock = stock;
        }
    }

    /// What players and scripts left in the one passes to the other.
    fn merge_room(&mut self, room: EntityId, survivor: EntityId) {
        for item in self.goods_in(room) {
            self.put(item, survivor);
        }
        for item in self.contents(room).kept().to_vec() {
            self.state.keep(item, survivor);
        }
        for old in self.data_keys(&Owner::Entity(room), "") {
            let new = DataKey { owner: Owner::Entity(survivor), name: old.name.clone() };
            if let Some(stored) = self.state.data.remove(&old).filter(|_| !self.data.contains_key(&new)) {
                self.state.data.insert(new, stored);
            }
        }
        for player in self.players_in(room).collect::<Vec<_>>() {
            _ = self.travel(player, survivor, Travel::Placed);
        }
        self.state.rooms[room].definition = Id::default();
        self.state.rooms[room].key = Some(String::new());
        self.close_room(room);
    }

    /// Players and their corpses go home. What they left there stays with the room, in case it returns.
    fn close_room(&mut self, room: EntityId) {
        let home = self.room(self.content.start.home);
        for player in self.players_in(room).collect::<Vec<_>>() {
            self.tell(player, message!("moving.room_unmade"));
            _ = self.travel(player, home, Travel::Placed);
            self.leave_fights(player);
        }
        for resident in self.rooms[room].residents.clone().into_iter().flatten() {
            if self.exists(resident) && !self.together(resident, room) {
                self.clear_away(resident);
            }
        }
        self.put_away_room(room, home);
    }
}
