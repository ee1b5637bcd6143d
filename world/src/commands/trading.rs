//! Shops, pubs and the bank.

use crate::script::Hook;
use magesoul_content::Id;
use magesoul_content::schema::{Item, Service, Shop};
use magesoul_protocol::{Style, Text};

use super::{Command, command};
use crate::World;
use crate::parser::{Phrase, Quantity, first_word};
use crate::rules::figures::MAX_AMOUNT;
use crate::rules::message::{Outcome, by, counted, refuse};
use magesoul_state::{EntityId, Use};

/// The most of one thing that a shop keeps, and that one command buys.
const MAX_OF_A_KIND: u32 = 20;

pub(super) const COMMANDS: &[Command] = &[
    command("list", list, "Shows what is for sale here.").aliases(&["menu", "wares"]),
    command("buy THING", buy, "Buys something: `buy torch`, or `buy 3 loaves`. In a pub you eat or drink it on the spot.").physical(),
    command("sell THING", sell, "Sells to a shop. `sell all` keeps what you are using, anything better than it, lights, food, bags and whatever a quest may want.").physical(),
    command("value THING", value, "Asks what a shop would pay."),
    command("balance", balance, "Shows what you have in the bank, where death cannot reach it."),
    command("deposit AMOUNT|all", deposit, "Puts coins in the bank.").physical(),
    command("withdraw AMOUNT|all", withdraw, "Takes coins out of the bank.").physical(),
];

fn list(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    text.styled_line(Style::TITLE, "Price  For sale");
    for (ware, price) in world.wares(id)? {
        let definition = &world.content.items[ware];
        let mut figures = world.item_figures(definition, definition.wc.map(i64::from));
        figures.extend(world.kind_would_spoil(id, definition).then(|| "spoils your spells".into()));
        let figures = figures.join(", ");
        text.push(&format!("{price:>5}  {}", definition.name));
        text.styled_line(Style::QUIET, &if figures.is_empty() { figures } else { format!(" ({figures})") });
    }
    text.line(&format!("You have {}.", counted(world.livings[id].coins, "coin")));
    world.page(id, &text);
    Ok(())
}

pub(super) fn buy(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.shop(id)?;
    let phrase = Phrase::parse(words);
    let count =
        if let Quantity::Some(count) = phrase.quantity { count.clamp(1, MAX_OF_A_KIND as usize) } else { 1 };
    let (ware, price) =
        world.find_ware(id, &phrase).ok_or("That is not for sale here. Type 'list' to see what is.")?;
    world.for_each_thing(id, vec![id; count], |world, _| world.buy_one(id, ware, price))
}

fn sell(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let mut things = world.find_spare(id, words)?;
    if Phrase::parse(words).words.is_empty() {
        things.retain(|&item| world.is_loot(id, item));
    }
    if things.is_empty() {
        refuse!("You have no loot to sell. To sell something useful, name it.");
    }
    world.for_each_thing(id, things, |world, item| {
        world.may_pass_to(id, item, id)?;
        let offer = world.offer_for(id, item)?;
        world.has_room_for_coins(id, id, offer)?;
        world.may_let_go(id, item, Hook::BeforeSell, None)?;
        world.act_with_others(
            "{Actor} {sell|sells} {a item} for {price}.",
            by(id).item(item).with("price", &counted(offer, "coin")),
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
            world.grant_coins(id, offer)
        } else {
            world.add_coins(id, offer)
        }
        world.notify_about(item, id, Hook::Sell, None);
        world.destroy(item);
        Ok(())
    })
}

fn value(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.for_each_thing(id, world.find_carried(id, words)?, |world, item| {
        let offer = counted(world.offer_for(id, item)?, "coin");
        world.tell(id, format!("You would get {offer} for {}.", world.named_for(id, item)));
        Ok(())
    })
}

fn balance(world: &mut World, id: EntityId, _: &str) -> Outcome {
    world.tell(
        id,
        format!(
            "You have {} in the bank, and {} in hand.",
            counted(world.players[id].bank, "coin"),
            world.livings[id].coins
        ),
    );
    Ok(())
}

fn deposit(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let coins = bank_amount(world, id, words, world.livings[id].coins)?;
    bank(world, id, coins.min(MAX_AMOUNT - world.players[id].bank))
}

fn withdraw(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let coins = bank_amount(world, id, words, world.players[id].bank)?;
    bank(world, id, -coins.min(world.purse_space(id)))
}

fn bank_amount(world: &World, id: EntityId, words: &str, held: i64) -> Outcome<i64> {
    world.needs_service(id, Service::Bank, "a bank")?;
    let word = first_word(words).0;
    match if word.eq_ignore_ascii_case("all") { Ok(held) } else { word.replace(',', "").parse() } {
        Ok(_) if held == 0 => refuse!("There are no coins to move."),
        Ok(coins) if coins > held => refuse!("You have only {} to move.", counted(held, "coin")),
        Ok(coins @ 1..) => Ok(coins),
        _ => refuse!("Give a number of coins, or 'all'."),
    }
}

fn bank(world: &mut World, id: EntityId, coins: i64) -> Outcome {
    if coins == 0 {
        refuse!("There is no room for any more coins there.");
    }
    world.state.players[id].bank += coins;
    world.add_coins(id, -coins);
    balance(world, id, "")
}

impl World {
    pub(super) fn needs_service(&self, id: EntityId, service: Service, place: &str) -> Outcome {
        if self.room_definition(id).services.contains(&service) {
            Ok(())
        } else {
            refuse!("You need to be at {place} for that.")
        }
    }

    fn shop(&self, id: EntityId) -> Outcome<&Shop> {
        let shop = self.room_definition(id).shop.as_ref().ok_or("There is no shop here.")?;
        match (&shop.when, &shop.refusal) {
            (Some(when), Some(text)) if !self.holds(id, when) => {
                Err(self.prose(self.eye(id), text).as_str().into())
            }
            (Some(when), None) if !self.holds(id, when) => refuse!("The shop is closed."),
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
            refuse!("That was the last.");
        }
        if self.livings[id].coins < price {
            refuse!("That costs {}, and you have {}.", counted(price, "coin"), self.livings[id].coins);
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
        let is_personal = self.spend_coins(id, price);
        let item = self.create_item(ware, id);
        if is_personal {
            self.make_personal(item, id);
        }
        if !always {
            // It was sold empty, and must not come back full.
            self.items_in(item).collect::<Vec<_>>().into_iter().for_each(|inner| self.destroy(inner));
        }
        self.act_with_others(
            "{Actor} {buy|buys} {a item} for {price}.",
            by(id).item(item).with("price", &counted(price, "coin")),
        );
        if served && self.exists(item) { self.consume(id, item) } else { Ok(()) }
    }

    fn offer_for(&self, id: EntityId, item: EntityId) -> Outcome<i64> {
        let name = self.named_for(id, item);
        let value = self.item_definition(item).value;
        if !self.shop(id)?.buys {
            refuse!("They do not buy things here.");
        }
        if value == 0 {
            refuse!("The shop will not take {name}: it is worth nothing.");
        }
        if self.may_part_with(id, item).is_err() {
            refuse!("The shop will not take {name}: it is bound to you.");
        }
        if self.items_in(item).next().is_some() {
            refuse!("Empty {name} first.");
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
            && !self.is_improvement(id, item)
    }

    /// Whether it is the best weapon that the player has, or the best armour for its place.
    fn is_improvement(&self, id: EntityId, item: EntityId) -> bool {
        let place = |thing| (self.natural_use(thing), &self.item_definition(thing).slot);
        let worth = |thing| match self.natural_use(thing) {
            Some(Use::Wielded) => self.weapon_class(thing),
            Some(_) if !self.would_spoil(id, thing) => Some(self.item_definition(thing).ac.into()),
            _ => None,
        };
        let rivals = self.items_in(id).filter(|&other| place(other) == place(item));
        let best = rivals.max_by_key(|&other| (worth(other), self.items[other].used != Use::Carried));
        worth(item) > Some(0) && best == Some(item)
    }
}
