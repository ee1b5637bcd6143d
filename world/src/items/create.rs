//! Making items and piles of coins.

use magesoul_content::values::Name;
use magesoul_content::{Id, schema};

use crate::World;
use crate::entity::{EntityId, Item, Lock, Use};
use crate::figures::MAX_AMOUNT;
use crate::message::counted;
use crate::script::{Event, Hook};

impl World {
    /// An item that is nowhere yet, with nothing in it and no timer.
    pub(crate) fn blank_item(&mut self, definition: Id<schema::Item>) -> EntityId {
        let id = self.add_entity();
        let item = Item {
            definition,
            used: Use::Carried,
            lock: Lock::Open,
            coins: 0,
            wc: None,
            paused: self.content.items[definition].fuel.map(|fuel| fuel.0),
            burning: false,
            placed: false,
            owner: None,
        };
        self.items.insert(id, Box::new(item));
        id
    }

    pub(crate) fn create_item(&mut self, definition: Id<schema::Item>, holder: EntityId) -> EntityId {
        let id = self.blank_item(definition);
        self.refill(id);
        if let Some(lasts) = self.content.items[definition].lasts {
            self.set_lifetime(id, lasts.0);
        }
        self.put(id, holder);
        self.run_hook(self.content.items.script(definition), Hook::Spawn, &Event::of(id));
        id
    }

    pub(crate) fn create_coins(&mut self, coins: i64, holder: EntityId) -> Option<EntityId> {
        (coins > 0).then(|| {
            let pile = self.blank_item(self.content.rules.blanks.coins);
            self.set_coins(pile, coins);
            self.put(pile, holder);
            pile
        })
    }

    /// Adds a player's coins to the pile that players have left in `holder`, or starts one.
    pub(crate) fn leave_coins(&mut self, coins: i64, holder: EntityId) {
        let pile = self.items_in(holder).find(|&item| self.items[item].coins > 0 && self.items[item].placed);
        match pile {
            Some(pile) => self.set_coins(pile, self.items[pile].coins + coins),
            None => self.create_coins(coins, holder).into_iter().for_each(|pile| self.mark_placed(pile)),
        }
    }

    pub(crate) fn set_coins(&mut self, pile: EntityId, coins: i64) {
        self.items[pile].coins = coins.min(MAX_AMOUNT);
        self.entities[pile].name = Some(Name::new(&counted(coins, "coin")));
        self.touch(pile);
    }

    /// All of one kind that `holder` has, bags included, and those to hand first.
    pub(crate) fn carried(&self, holder: EntityId, definition: Id<schema::Item>) -> Vec<EntityId> {
        let mut found = self.subtree(holder);
        found.retain(|&item| self.items.get(item).is_some_and(|item| item.definition == definition));
        found.sort_by_key(|&item| (self.items[item].used != Use::Carried, self.parent(item) != Some(holder)));
        found
    }
}
