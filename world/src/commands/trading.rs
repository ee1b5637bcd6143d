//! Shops and pubs.

use magesoul_content::language::Value;
use magesoul_content::schema::{Currency, Item, Shop};
use magesoul_content::{Id, message};
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Use};
use std::cmp::Ordering;

use super::{Builtin, command};
use crate::World;
use crate::parser::{Phrase, Quantity};
use crate::rules::message::{Outcome, by, refuse};
use crate::script::Hook;

/// The most of one thing that a shop keeps, and that one command buys.
const MAX_OF_A_KIND: u32 = 20;

pub(super) const COMMANDS: &[Builtin] = &[
    command("list", list),
    command("buy", buy).physical(),
    command("sell", sell).physical(),
    command("value", value),
];

fn list(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    text.styled_line(Style::TITLE, &world.words(message!("trade.columns")));
    for (ware, price) in world.wares(id)? {
        let objection = world.objection_to(id, ware);
        let definition = &world.content.items[ware];
        let mut figures = world.item_figures(definition, None);
        figures.extend(objection);
        let figures = world.words(Value::series(figures));
        text.push(&format!("{price:>5}  {}", definition.name));
        text.styled_line(Style::QUIET, &if figures.is_empty() { figures } else { format!(" ({figures})") });
    }
    text.line(&world.words(message!(
        "money.you_have",
        money = world.money_here(id).counted(world.funds(id, world.currency_here(id)))
    )));
    world.page(id, &text);
    Ok(())
}

pub(super) fn buy(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.shop(id)?;
    let phrase = world.phrase(words);
    let count =
        if let Quantity::Some(count) = phrase.quantity { count.clamp(1, MAX_OF_A_KIND as usize) } else { 1 };
    let (ware, price) = world.find_ware(id, &phrase).ok_or(message!("trade.not_for_sale"))?;
    world.for_each_thing(id, vec![id; count], |world, _| world.buy_one(id, ware, price))
}

fn sell(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let mut things = world.find_spare(id, words)?;
    if world.phrase(words).words.is_empty() {
        let unsuited = world.unsuited_armour(id);
        things.retain(|&item| world.is_loot(id, item) && !world.is_improvement(id, item, &unsuited));
    }
    if things.is_empty() {
        refuse!("trade.no_loot");
    }
    world.for_each_thing(id, things, |world, item| {
        world.may_pass_to(id, item, id)?;
        let offer = world.offer_for(id, item)?;
        let currency = world.currency_here(id);
        if currency == world.content.rules.trade.currency {
            world.has_room_for_coins(id, id, offer)?;
        }
        world.may_let_go(id, item, Hook::BeforeSell, None)?;
        world.act_with_others(
            "trade.sells",
            by(id).item(item).with("price", world.money_here(id).counted(offer)),
        );
        let content = world.content.clone();
        let room = world.room_of(id);
        let kind = world.items[item].definition;
        if content.items[kind].value <= content.rules.trade.resold_up_to
            && !world.room_definition(id).shop.iter().any(|shop| shop.sells.contains(&kind))
        {
            let stock = world.state.rooms[room].stock.entry(content.items.name(kind).to_owned()).or_default();
            *stock = (*stock + 1).min(MAX_OF_A_KIND);
        }
        let is_personal = world.is_personal(item);
        if is_personal {
            world.grant_funds(id, currency, offer)
        } else {
            world.add_funds(id, currency, offer)
        }
        world.notify_about(item, id, Hook::Sell, None);
        world.destroy(item);
        Ok(())
    })
}

fn value(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.for_each_thing(id, world.find_carried(id, words)?, |world, item| {
        let offer = world.money_here(id).counted(world.offer_for(id, item)?);
        world.tell(id, message!("trade.offer", offer, item = world.named_for(id, item)));
        Ok(())
    })
}

impl World {
    fn currency_here(&self, id: EntityId) -> Id<Currency> {
        let own = self.room_definition(id).shop.as_ref().and_then(|shop| shop.currency);
        own.unwrap_or(self.content.rules.trade.currency)
    }

    fn money_here(&self, id: EntityId) -> &Currency {
        &self.content.currencies[self.currency_here(id)]
    }

    fn shop(&self, id: EntityId) -> Outcome<&Shop> {
        let shop = self.room_definition(id).shop.as_ref().ok_or(message!("trade.no_shop"))?;
        match (&shop.when, &shop.refusal) {
            (Some(when), Some(text)) if !self.holds(id, when) => Err(self.prose(self.eye(id), text).into()),
            (Some(when), None) if !self.holds(id, when) => refuse!("trade.closed"),
            _ => Ok(shop),
        }
    }

    fn wares(&self, id: EntityId) -> Outcome<Vec<(Id<Item>, i64)>> {
        let shop = self.shop(id)?;
        let items = &self.content.items;
        let bought = self.rooms[self.room_of(id)].stock.keys().filter_map(|name| items.get(name));
        let markup = |ware: Id<Item>| {
            if shop.serves && items[ware].consume.is_some() { 1 } else { self.content.rules.trade.markup }
        };
        Ok(shop
            .sells
            .iter()
            .copied()
            .chain(bought)
            .map(|ware| (ware, i64::from(items[ware].value) * i64::from(markup(ware))))
            .collect())
    }

    pub(super) fn find_ware(&self, id: EntityId, phrase: &Phrase) -> Option<(Id<Item>, i64)> {
        let answers_to = |&(ware, _): &(Id<Item>, i64), word: &str, loosely| {
            self.content.items[ware].words.contains(word)
                || self.content.items[ware].name.has_word(word, loosely)
        };
        phrase
            .choose(&self.wares(id).ok()?, answers_to)
            .first()
            .map(|&&ware| ware)
            .filter(|_| !phrase.words.is_empty())
    }

    fn buy_one(&mut self, id: EntityId, ware: Id<Item>, price: i64) -> Outcome {
        let content = self.content.clone();
        let room = self.room_of(id);
        let definition = &content.items[ware];
        let name = content.items.name(ware);
        let (always, served) = self
            .shop(id)
            .map(|shop| (shop.sells.contains(&ware), shop.serves && definition.consume.is_some()))?;
        if !always && !self.rooms[room].stock.contains_key(name) {
            refuse!("trade.sold_out");
        }
        if self.funds(id, self.currency_here(id)) < price {
            refuse!(
                "trade.too_dear",
                price = self.money_here(id).counted(price),
                held = self.funds(id, self.currency_here(id))
            );
        }
        if served {
            _ = self.may_consume(id, definition)?;
        } else {
            let sample = self.blank_item(ware);
            self.state.link(sample, room);
            let fits = self.has_room_for(id, id, sample);
            self.state.unlink(sample);
            self.destroy(sample);
            fits?;
        }
        if !always {
            let stock = &mut self.state.rooms[room].stock;
            stock.entry(name.to_owned()).and_modify(|count| *count -= 1);
            stock.retain(|_, count| *count > 0);
        }
        let is_personal = self.spend_funds(id, self.currency_here(id), price);
        let item = self.create_item(ware, id);
        if is_personal {
            self.make_personal(item, id);
        }
        if !always {
            // It was sold empty, and must not come back full.
            self.items_in(item).collect::<Vec<_>>().into_iter().for_each(|inner| self.destroy(inner));
        }
        self.act_with_others(
            "trade.buys",
            by(id).item(item).with("price", self.money_here(id).counted(price)),
        );
        if served && self.exists(item) { self.consume(id, item) } else { Ok(()) }
    }

    fn offer_for(&self, id: EntityId, item: EntityId) -> Outcome<i64> {
        let name = self.named_for(id, item);
        let value = self.item_definition(item).value;
        if !self.shop(id)?.buys {
            refuse!("trade.not_buying");
        }
        if value == 0 {
            refuse!("trade.worthless", name);
        }
        if self.may_part_with(id, item).is_err() {
            refuse!("trade.bound", name);
        }
        if self.items_in(item).next().is_some() {
            refuse!("trade.empty_first", name);
        }
        Ok(value.min(self.content.rules.trade.best_offer).into())
    }

    fn is_loot(&self, id: EntityId, item: EntityId) -> bool {
        let kind = self.items[item].definition;
        let definition = self.item_definition(item);
        let content = &self.content;
        let wanted_by = |reaction: &magesoul_content::schema::Reaction| {
            reaction.take.contains(&kind)
                && reaction.advance.is_some_and(|step| self.is_on_quest(id, step.quest))
        };
        let is_wanted = self.current_steps(id).iter().any(|&(at, _)| self.step(at).have == Some(kind))
            || content
                .monsters
                .iter()
                .any(|(_, monster)| monster.on_give.iter().chain(&monster.topics).any(wanted_by));
        let is_key = content.doors.iter().any(|(_, door)| door.key == Some(kind));
        definition.value > 0
            && definition.light == 0
            && definition.consume.is_none()
            && definition.container.is_none()
            && !is_wanted
            && !is_key
    }

    /// Whether it is gear that suits the player, and that nothing else of theirs for its place matches in every way.
    fn is_improvement(&self, id: EntityId, item: EntityId, unsuited: &[EntityId]) -> bool {
        let Some(using) = self.natural_use(item).filter(|_| !unsuited.contains(&item)) else { return false };
        let place = |thing| (self.natural_use(thing), &self.item_definition(thing).slot);
        let makes_it_spare = |other: EntityId| match self.weigh(item, other, using) {
            Some(Ordering::Less) => true,
            Some(Ordering::Equal) => self.items[other].used != Use::Carried || other < item,
            _ => false,
        };
        let has_merit =
            self.class_of(item, using) > 0 || self.gains_of(item).iter().any(|&(_, gain)| gain > 0);
        let mut rivals = self
            .items_in(id)
            .filter(|other| *other != item && place(*other) == place(item) && !unsuited.contains(other));
        has_merit && !rivals.any(makes_it_spare)
    }
}
