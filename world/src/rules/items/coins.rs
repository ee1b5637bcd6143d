//! Coins in purses and in piles. Each holds [`MAX_AMOUNT`] at most, and no coin is lost to that limit.

use magesoul_content::values::Name;

use crate::World;
use crate::rules::figures::MAX_AMOUNT;
use crate::rules::message::{Outcome, counted, refuse};
use magesoul_state::EntityId;

impl World {
    /// How many more coins someone can carry.
    pub(crate) fn purse_space(&self, id: EntityId) -> i64 {
        MAX_AMOUNT - self.livings[id].coins
    }

    /// Whether `receiver` can carry this many more, as a refusal for `actor`.
    pub(crate) fn has_room_for_coins(&self, actor: EntityId, receiver: EntityId, coins: i64) -> Outcome {
        if coins <= self.purse_space(receiver) {
            Ok(())
        } else if actor == receiver {
            refuse!("Your purse cannot hold so many coins.")
        } else {
            refuse!("{} cannot carry so many coins.", self.named_for(actor, receiver))
        }
    }

    /// A negative number takes coins away. What the purse cannot hold is left on the floor.
    pub(crate) fn add_coins(&mut self, id: EntityId, coins: i64) {
        let spilt = (coins - self.purse_space(id)).max(0);
        let living = &mut self.state.livings[id];
        living.coins = (living.coins + coins - spilt).max(0);
        if spilt > 0 {
            self.leave_coins(spilt, self.room_of(id));
            self.tell(
                id,
                format!("Your purse is full, so you leave {} at your feet.", counted(spilt, "coin")),
            );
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
        self.state.entities[pile].name = Some(Name::new(&counted(coins, "coin")));
    }
}
