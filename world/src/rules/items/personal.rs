//! What the game hands a newcomer is personal: they can spend and use it, but nobody else can have it.
//!
//! Characters cost nothing to make, so their first coins and rewards must be no source of money. Personal coins are
//! a count, over the purse and the bank together. They are spent first, and what they buy is personal in turn.
//! A personal item bears its owner's lasting id, which a new character of the same name does not share.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Outcome, refuse};

impl World {
    fn is_newcomer(&self, id: EntityId) -> bool {
        self.is_player(id) && self.level(id) < self.content.rules.newcomers.until_level.into()
    }

    pub(crate) fn personal_coins(&self, id: EntityId) -> i64 {
        self.players.get(id).filter(|_| self.is_newcomer(id)).map_or(0, |player| player.personal_coins)
    }

    fn set_personal_coins(&mut self, id: EntityId, coins: i64) {
        if let Some(player) = self.state.players.get_mut(id) {
            player.personal_coins = coins.max(0);
        }
    }

    /// How many of the coins in hand may pass to others.
    pub(crate) fn spare_coins(&self, id: EntityId) -> i64 {
        let in_hand = self.livings[id].coins;
        let banked = self.players.get(id).map_or(0, |player| player.bank);
        (in_hand + banked - self.personal_coins(id)).clamp(0, in_hand)
    }

    /// Adds coins that come from the game itself.
    pub(crate) fn grant_coins(&mut self, id: EntityId, coins: i64) {
        if self.is_newcomer(id) {
            self.set_personal_coins(id, self.personal_coins(id) + coins);
        }
        self.add_coins(id, coins);
    }

    /// Pays coins to the game itself, and says whether any of them were personal.
    pub(crate) fn spend_coins(&mut self, id: EntityId, coins: i64) -> bool {
        let personal = self.personal_coins(id);
        self.set_personal_coins(id, personal - coins);
        self.add_coins(id, -coins);
        personal > 0 && coins > 0
    }

    /// Marks an item that the game has made for `owner`, with all that is in it. What is worthless needs no mark.
    pub(crate) fn make_personal(&mut self, item: EntityId, owner: EntityId) {
        if !self.exists(item) || !self.is_newcomer(owner) {
            return;
        }
        for inner in self.subtree(item) {
            if self.item_definition(inner).value > 0 || self.items[inner].coins > 0 {
                self.state.items[inner].personal_to = Some(owner);
            }
        }
    }

    fn personal_owner(&self, item: EntityId) -> Option<EntityId> {
        self.items.get(item)?.personal_to
    }

    pub(crate) fn is_personal(&self, item: EntityId) -> bool {
        self.personal_owner(item).is_some()
    }

    /// Whether `holder` may come to hold `item` and all that is in it, as a refusal for `actor`.
    pub(crate) fn may_pass_to(&self, actor: EntityId, item: EntityId, holder: EntityId) -> Outcome {
        let keeper = self.carrier(holder);
        let is_barred =
            |&inner: &EntityId| self.personal_owner(inner).is_some_and(|owner| Some(owner) != keeper);
        let Some(barred) = self.subtree(item).into_iter().find(is_barred) else { return Ok(()) };
        let name = self.named_for(actor, barred);
        if self.personal_owner(barred) == Some(actor) {
            refuse!("money.own_item", name, rule = self.newcomers_rule());
        }
        refuse!("money.newcomers_item", name)
    }

    pub(crate) fn may_pass_coins(&self, id: EntityId, coins: i64) -> Outcome {
        match self.spare_coins(id) {
            spare if coins <= spare => Ok(()),
            0 => {
                refuse!("money.own_money", money = &self.content.money().plural, rule = self.newcomers_rule())
            }
            spare => refuse!(
                "money.can_spare",
                money = self.content.money().counted(spare),
                rule = self.newcomers_rule()
            ),
        }
    }

    fn newcomers_rule(&self) -> Value {
        message!(
            "money.newcomers_rule",
            level = self.content.rules.newcomers.until_level,
            money = &self.content.money().plural
        )
    }

    /// Takes the marks off all that `holder` is or holds, if its owner is a newcomer no longer.
    pub(crate) fn release_personal(&mut self, owner: EntityId, holder: EntityId) -> bool {
        if self.is_newcomer(owner) {
            return false;
        }
        let mut marked = self.subtree(holder);
        marked.retain(|&inner| self.personal_owner(inner) == Some(owner));
        for &item in &marked {
            self.state.items[item].personal_to = None;
        }
        !marked.is_empty()
    }

    /// Frees the coins and goods of a player who has grown out of being a newcomer, and tells them.
    pub(crate) fn end_newcomer_limits(&mut self, id: EntityId) {
        let had_coins =
            !self.is_newcomer(id) && std::mem::take(&mut self.state.players[id].personal_coins) > 0;
        if self.release_personal(id, id) || had_coins {
            self.tell_styled(id, Style::GOOD, message!("money.no_longer_a_newcomer"));
        }
    }
}
