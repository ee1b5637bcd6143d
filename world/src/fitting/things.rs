//! Fitting items, and dealing with whatever has no definition or no place.

use magesoul_state::{EntityId, Item, Lock, Use};

use crate::World;
use crate::script::{Event, Hook};

impl World {
    /// A monster goes home, and players and their goods go to the game's home room. The rest is restocked.
    pub(super) fn take_in(&mut self, stray: EntityId) {
        let own_home = self.monsters.get(stray).and_then(|monster| monster.home);
        let own_home = own_home.filter(|&room| self.exists(room));
        self.state.link(stray, own_home.unwrap_or(self.room(self.content.start.home)));
        self.state.revive(stray);
        let is_wanted = self.is_player(stray)
            || self.is_follower(stray)
            || own_home.is_some()
            || self.items.get(stray).is_some_and(|item| item.placed);
        if !is_wanted {
            self.discard(stray);
        }
    }

    /// Returns the living things that have lost an item which they were using.
    pub(super) fn keep_undefined_things(&mut self) -> Vec<EntityId> {
        for id in self.monsters.ids_where(|monster| !monster.definition.is_defined()) {
            self.discard(id);
        }
        for id in self.items.ids_where(|item| item.placed && item.definition.is_defined()) {
            self.take_back(id);
        }
        let undefined = self.items.ids_where(|item| !item.definition.is_defined());
        let unarmed = undefined.into_iter().filter_map(|id| self.keep_undefined(id)).collect();
        for corpse in self.items.ids_where(|item| item.owner.is_some()) {
            self.index.player_corpses.insert(corpse, ());
        }
        unarmed
    }

    /// As [`World::keep_undefined_things`], for a room or a character that comes back into play.
    pub(crate) fn resolve_items_of(&mut self, keeper: EntityId) -> bool {
        for id in self.contents(keeper).kept().to_vec() {
            if self.items[id].definition.is_defined() {
                self.take_back(id);
            }
        }
        let mut was_in_use = false;
        for id in self.subtree(keeper) {
            if self.items.get(id).is_some_and(|item| !item.definition.is_defined()) {
                was_in_use |= self.keep_undefined(id).is_some();
            }
        }
        was_in_use
    }

    fn take_back(&mut self, id: EntityId) {
        let Some(keeper) = self.parent(id).filter(|&keeper| !self.exists(id) && self.exists(keeper)) else {
            return;
        };
        self.state.link(id, keeper);
        self.state.revive(id);
    }

    /// Returns whoever was using it.
    fn keep_undefined(&mut self, id: EntityId) -> Option<EntityId> {
        let holder = self.parent(id).filter(|_| self.exists(id))?;
        // Its place may be taken by the time that it returns.
        let was_in_use = std::mem::take(&mut self.state.items[id].used) != Use::Carried;
        if self.items[id].placed {
            self.end_scripts_within(id);
            self.state.keep(id, self.carrier(id).unwrap_or(self.room_of(id)));
        } else {
            self.discard(id);
        }
        was_in_use.then_some(holder)
    }

    fn has_changed(&self, item: &Item) -> bool {
        item.definition.is_defined() && item.fingerprint != self.content.items.fingerprint(item.definition)
    }

    pub(super) fn changed_items(&self) -> Vec<EntityId> {
        self.items.ids_where(|item| self.has_changed(item))
    }

    /// Makes each changed item's state one that its definition allows. Returns the rooms that need a new one.
    pub(crate) fn refit_items(&mut self, ids: Vec<EntityId>) -> Vec<EntityId> {
        let mut rooms = Vec::new();
        for id in ids {
            let is_due = self.exists(id) && self.items.get(id).is_some_and(|item| self.has_changed(item));
            let Some(holder) = self.parent(id).filter(|_| is_due) else { continue };
            let Item { definition, fingerprint, placed, .. } = self.items[id];
            self.state.items[id].fingerprint = self.content.items.fingerprint(definition);
            let is_stock =
                self.rooms.contains_key(holder) && self.room_definition(holder).items.contains(&definition);
            if placed || !is_stock {
                self.refit_item(id, holder);
            } else if fingerprint == 0 {
                // The migration from format 1 made it, to hold what players had put in the room's own.
                self.notify_definition(self.content.items.behaviour(definition), Hook::Spawn, &Event::of(id));
            } else {
                self.clear_away(id);
                rooms.push(holder);
            }
        }
        rooms
    }

    fn refit_item(&mut self, id: EntityId, holder: EntityId) {
        let content = self.content.clone();
        let definition = &content.items[self.items[id].definition];
        let is_usable = match self.items[id].used {
            Use::Worn => definition.slot.is_some(),
            _ => self.weapon_class(id).is_some(),
        };
        if !is_usable {
            self.state.items[id].used = Use::Carried;
        }
        if !definition.container.as_ref().is_some_and(|container| container.has_lid()) {
            self.state.items[id].lock = Lock::Open;
        }
        for inner in self.items_in(id).filter(|_| definition.container.is_none()).collect::<Vec<_>>() {
            self.put(inner, if self.items[inner].coins > 0 { self.room_of(holder) } else { holder });
        }
    }
}
