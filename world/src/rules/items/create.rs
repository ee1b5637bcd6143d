//! Making items, and finding those of a kind.

use magesoul_content::{Id, schema};
use magesoul_state::{EntityId, Item};

use crate::World;
use crate::script::{Event, Hook};

impl World {
    /// An item that is nowhere yet, with nothing in it and no timer.
    pub(crate) fn blank_item(&mut self, definition: Id<schema::Item>) -> EntityId {
        let id = self.state.add_entity();
        let item = Item {
            definition,
            fingerprint: self.content.items.fingerprint(definition),
            paused: self.content.items[definition].fuel.map(|fuel| fuel.0),
            ..Item::default()
        };
        self.state.items.insert(id, item);
        id
    }

    pub(crate) fn create_item(&mut self, definition: Id<schema::Item>, holder: EntityId) -> EntityId {
        let id = self.blank_item(definition);
        self.refill(id);
        if let Some(lasts) = self.content.items[definition].lasts {
            self.set_lifetime(id, lasts.0);
        }
        self.put(id, holder);
        self.notify_definition(self.content.items.behaviour(definition), Hook::Spawn, &Event::of(id));
        id
    }

    /// All of one kind that `holder` has, bags included, and those to hand first.
    pub(crate) fn carried(&self, holder: EntityId, definition: Id<schema::Item>) -> Vec<EntityId> {
        let mut found = self.subtree(holder);
        found.retain(|&item| self.items.get(item).is_some_and(|item| item.definition == definition));
        found.sort_by_key(|&item| (self.is_in_use(item), self.parent(item) != Some(holder)));
        found
    }
}
