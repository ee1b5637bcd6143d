//! Coins in purses and in piles. Each holds [`MAX_AMOUNT`] at most, and no coin is lost to that limit.

use magesoul_content::language::Value;
use magesoul_content::schema::Currency;
use magesoul_content::{Id, message};
use magesoul_state::EntityId;

use crate::World;
use crate::rules::figures::MAX_AMOUNT;
use crate::rules::message::{Outcome, refuse};

impl World {
    pub(crate) fn funds(&self, id: EntityId, currency: Id<Currency>) -> i64 {
        let living = &self.livings[id];
        if currency == self.content.rules.trade.currency {
            living.coins
        } else {
            living.purse.get(&currency).copied().unwrap_or(0)
        }
    }

    /// A negative number takes some away. Only the main currency can lie in piles, or be personal.
    pub(crate) fn add_funds(&mut self, id: EntityId, currency: Id<Currency>, amount: i64) {
        if currency == self.content.rules.trade.currency {
            return self.add_coins(id, amount);
        }
        let total = (self.funds(id, currency) + amount).clamp(0, MAX_AMOUNT);
        let purse = &mut self.state.livings[id].purse;
        purse.insert(currency, total);
        purse.retain(|_, held| *held > 0);
    }

    /// Pays the game itself, and says whether any of it was personal.
    pub(crate) fn spend_funds(&mut self, id: EntityId, currency: Id<Currency>, amount: i64) -> bool {
        if currency == self.content.rules.trade.currency {
            return self.spend_coins(id, amount);
        }
        self.add_funds(id, currency, -amount);
        false
    }

    /// Adds what comes from the game itself.
    pub(crate) fn grant_funds(&mut self, id: EntityId, currency: Id<Currency>, amount: i64) {
        if currency == self.content.rules.trade.currency {
            self.grant_coins(id, amount);
        } else {
            self.add_funds(id, currency, amount);
        }
    }

    /// "5 coins", and then each other currency of which there is any.
    pub(crate) fn list_funds(&self, id: EntityId) -> Vec<Value> {
        let others = self.livings[id].purse.iter().filter(|(currency, _)| currency.is_defined());
        let others = others.map(|(&currency, &held)| self.content.currencies[currency].counted(held));
        std::iter::once(self.content.money().counted(self.livings[id].coins)).chain(others).collect()
    }

    /// Moves coins into the bank, or with a negative number out of it, as far as they go. Returns how many moved.
    pub(crate) fn bank_coins(&mut self, id: EntityId, coins: i64) -> i64 {
        self.watch_purse(id);
        let banked = self.players[id].bank;
        let moved =
            coins.clamp(-banked.min(self.purse_space(id)), self.livings[id].coins.min(MAX_AMOUNT - banked));
        self.state.players[id].bank += moved;
        self.add_coins(id, -moved);
        moved.abs()
    }

    /// How many more coins someone can carry.
    pub(crate) fn purse_space(&self, id: EntityId) -> i64 {
        MAX_AMOUNT - self.livings[id].coins
    }

    /// Whether `receiver` can carry this many more, as a refusal for `actor`.
    pub(crate) fn has_room_for_coins(&self, actor: EntityId, receiver: EntityId, coins: i64) -> Outcome {
        if coins <= self.purse_space(receiver) {
            Ok(())
        } else if actor == receiver {
            refuse!("money.purse_full", money = &self.content.money().plural)
        } else {
            refuse!(
                "money.cannot_carry",
                name = self.named_for(actor, receiver),
                money = &self.content.money().plural
            )
        }
    }

    /// A negative number takes coins away. What the purse cannot hold is left on the floor.
    pub(crate) fn add_coins(&mut self, id: EntityId, coins: i64) {
        self.watch_purse(id);
        let spilt = (coins - self.purse_space(id)).max(0);
        let living = &mut self.state.livings[id];
        living.coins = (living.coins + coins - spilt).max(0);
        if spilt > 0 {
            self.leave_coins(spilt, self.room_of(id));
            self.tell(id, message!("money.spilt", money = self.content.money().counted(spilt)));
        }
    }

    pub(crate) fn create_coins(&mut self, coins: i64, holder: EntityId) -> Option<EntityId> {
        (coins > 0).then(|| {
            let pile = self.blank_item(self.content.rules.blanks.coins);
            self.set_coins(pile, coins);
            self.put(pile, holder);
            pile
        })
    }

    /// Adds a player's coins to a pile that players have left in `holder`, or starts one.
    pub(crate) fn leave_coins(&mut self, coins: i64, holder: EntityId) {
        let can_take_them = |&item: &EntityId| {
            self.items[item].placed && (1..=MAX_AMOUNT - coins).contains(&self.items[item].coins)
        };
        let pile = self.items_in(holder).find(can_take_them);
        if let Some(pile) = pile {
            self.set_coins(pile, self.items[pile].coins + coins);
        } else if let Some(pile) = self.create_coins(coins, holder) {
            self.mark_placed(pile);
        }
    }

    pub(crate) fn set_coins(&mut self, pile: EntityId, coins: i64) {
        self.state.items[pile].coins = coins;
        let money = self.content.money();
        self.state.entities[pile].name =
            Some(self.content.language.name_from(&money.counted(coins), &money.name));
    }
}
