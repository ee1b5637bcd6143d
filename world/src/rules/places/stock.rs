//! The items that a room or a container is stocked with. A reset makes only those that are missing.

use magesoul_content::{Id, schema};

use crate::World;
use magesoul_state::{EntityId, Lock};

impl World {
    /// What the definition of a room or a container lists.
    fn listed_items(&self, holder: EntityId) -> &[Id<schema::Item>] {
        if self.rooms.contains_key(holder) {
            return &self.room_definition(holder).items;
        }
        let container = self.items.get(holder).and_then(|_| self.item_definition(holder).container.as_ref());
        container.map_or(&[], |container| &container.items)
    }

    /// Whether a reset counts this item where it now is, so that taking it leaves something missing.
    pub(crate) fn is_stock(&self, item: EntityId) -> bool {
        let mut outwards = self.outwards(item).zip(self.outwards(item).skip(1));
        !self.items[item].placed
            || outwards.all(|(inner, holder)| {
                self.items.get(inner).is_some_and(|inner| {
                    self.listed_items(holder).contains(&inner.definition)
                        || (inner.coins > 0 && self.items.contains_key(holder))
                })
            })
    }

    /// Notes that a fixed item is leaving the room that made it, which must not make another.
    pub(crate) fn note_straying(&mut self, item: EntityId) {
        let Some(room) = self.parent(item).filter(|&holder| self.rooms.contains_key(holder)) else { return };
        let is_fixture = self.item_definition(item).fixed
            && self.listed_items(room).contains(&self.items[item].definition);
        if is_fixture && self.items[item].home.is_none() {
            self.state.items[item].home = Some(room);
            self.state.rooms[room].strays.push(item);
        }
    }

    /// All that may stand for the things on a holder's list, with its own stock first.
    fn counted_items(&self, holder: EntityId) -> Vec<EntityId> {
        let strays = self.rooms.get(holder).into_iter().flat_map(|room| &room.strays).copied();
        let inside =
            self.items_in(holder).filter(|&item| self.items[item].home.is_none_or(|home| !self.exists(home)));
        let mut counted: Vec<_> = strays.filter(|&stray| self.exists(stray)).chain(inside).collect();
        counted.sort_by_key(|&item| self.items[item].placed);
        counted
    }

    /// Brings `holder` back to its listed items, and each of those to its own. What was put back counts.
    pub(crate) fn restock(&mut self, holder: EntityId, wanted: &[Id<schema::Item>]) {
        let mut present = if wanted.is_empty() { Vec::new() } else { self.counted_items(holder) };
        if self.rooms.get(holder).is_some_and(|room| !room.strays.is_empty()) {
            // One that is away with its carrier has been replaced by the time that it returns.
            self.state.rooms[holder].strays.retain(|stray| present.contains(stray));
        }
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
        // One that a player has had may hold their goods, and must not be locked on them.
        if !self.items[item].placed {
            self.state.items[item].lock = Lock::new(container.closed, container.locked);
        }
        self.restock(item, &container.items);
        if self.items_in(item).all(|inner| self.items[inner].coins == 0) {
            self.create_coins(container.coins.into(), item);
        }
    }
}
