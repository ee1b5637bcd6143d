//! Goods, coins, experience and quest progress changing hands in one step, whole or not at all.

use magesoul_content::schema::{Currency, Item, Quest, StepRef};
use magesoul_content::{Id, message};
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Outcome, refuse};

#[derive(Default)]
pub(crate) struct Exchange<'a> {
    pub take: &'a [Id<Item>],
    pub pay: i64,
    pub give: &'a [Id<Item>],
    pub coins: i64,
    /// Of `pay` and `coins`, if it is not the main one.
    pub currency: Option<Id<Currency>>,
    pub xp: i64,
    pub start: Option<Id<Quest>>,
    pub advance: Option<StepRef>,
}

impl World {
    pub(crate) fn may_exchange(&self, player: EntityId, deal: &Exchange) -> Outcome {
        if let Some(missing) = self.lacking(player, deal.take) {
            refuse!("trade.need", what = &self.content.items[missing].name);
        }
        let currency = deal.currency.unwrap_or(self.content.rules.trade.currency);
        if self.funds(player, currency) < deal.pay {
            refuse!("trade.need", what = self.content.currencies[currency].counted(deal.pay));
        }
        if deal.start.is_some_and(|quest| !self.may_start_quest(player, quest)) {
            refuse!("quests.not_open");
        }
        if deal.advance.is_some_and(|step| !self.is_at_step(player, step)) {
            refuse!("quests.not_at_step");
        }
        Ok(())
    }

    /// The first of `wanted` that the player has too few of.
    pub(crate) fn lacking(&self, player: EntityId, wanted: &[Id<Item>]) -> Option<Id<Item>> {
        let needed = |kind: Id<Item>| wanted.iter().filter(|&&other| other == kind).count();
        wanted.iter().copied().find(|&kind| self.carried(player, kind).len() < needed(kind))
    }

    pub(crate) fn exchange(&mut self, player: EntityId, deal: &Exchange) -> Outcome {
        self.may_exchange(player, deal)?;
        for (place, &kind) in deal.take.iter().enumerate() {
            if let Some(&item) = self.carried(player, kind).first() {
                if !deal.take[..place].contains(&kind) {
                    let name = self.name(item).clone();
                    let things = match deal.take.iter().filter(|&&other| other == kind).count() {
                        1 => (&name).into(),
                        count => magesoul_content::language::Value::Counted(count as i64, name),
                    };
                    self.tell(player, message!("trade.part_with", item = things));
                }
                self.items_in(item)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|inner| self.put(inner, self.room_of(player)));
                self.destroy(item);
            }
        }
        let currency = deal.currency.unwrap_or(self.content.rules.trade.currency);
        if deal.pay > 0 {
            self.tell(
                player,
                message!("trade.pay", money = self.content.currencies[currency].counted(deal.pay)),
            );
        }
        self.spend_funds(player, currency, deal.pay);
        self.grant_funds(player, currency, deal.coins);
        deal.give.iter().for_each(|&kind| self.hand_out(player, kind));
        if deal.coins > 0 {
            self.tell_styled(
                player,
                Style::GOOD,
                message!("trade.receive", what = self.content.currencies[currency].counted(deal.coins)),
            );
        }
        if deal.xp > 0 {
            self.tell_styled(player, Style::GOOD, message!("growth.gain", xp = deal.xp));
            self.add_xp(player, deal.xp);
        }
        if let Some(step) = deal.advance {
            self.finish_step(player, step);
        }
        if let Some(quest) = deal.start {
            self.start_quest(player, quest);
        }
        Ok(())
    }

    /// Makes an item for a player. What they cannot carry is left at their feet.
    fn hand_out(&mut self, player: EntityId, kind: Id<Item>) {
        let item = self.create_item(kind, self.room_of(player));
        if !self.exists(item) {
            return;
        }
        self.mark_placed(item);
        self.make_personal(item, player);
        let what = self.name(item).clone();
        if self.content.items[kind].bound || self.has_room_for(player, player, item).is_ok() {
            self.put(item, player);
            self.tell_styled(player, Style::GOOD, message!("trade.receive", what));
        } else {
            self.tell_styled(player, Style::GOOD, message!("trade.receive_too_much", what));
        }
    }
}
