//! Handing things and money to players and monsters.

use magesoul_content::Id;
use magesoul_content::schema::{Currency, Hook};
use magesoul_state::EntityId;

use crate::World;
use crate::parser::{Phrase, coins_in, split_at_any};
use crate::rules::figures::MAX_AMOUNT;
use crate::rules::message::{Outcome, by, refuse};
use crate::rules::story::Trigger;
use crate::script::Event;

pub(super) fn give(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (what, whom) = split_at_any(words, &["to"])
        .or_else(|| words.rsplit_once(' ').filter(|(_, whom)| world.find_living(id, whom).is_ok()))
        .or_else(|| {
            words
                .split_once(' ')
                .filter(|(whom, _)| world.find_living(id, whom).is_ok())
                .map(|(whom, what)| (what, whom))
        })
        .or_else(|| words.rsplit_once(' '))
        .ok_or("Type it like this: give THING to SOMEONE")?;
    let other = world.find_living(id, whom)?;
    let name = world.named_for(id, other);
    if other == id {
        refuse!("You have it already.");
    }
    if world.is_ghost(other) || world.ignores(other, id) {
        refuse!("{name} cannot take it.");
    }

    if let Some(offer) = world.other_money_offered(id, what)? {
        return world.give_other_money(id, other, offer);
    }
    match world.coins_offered(id, what)? {
        Some(coins) if world.react_to_coins(id, other, (coins, world.content.rules.trade.currency)) => Ok(()),
        Some(_)
            if !world.is_player(other) && !world.has_script_for(world.own_behaviour(other), Hook::Coins) =>
        {
            refuse!("{name} does not want your money.")
        }
        Some(coins) => {
            world.has_room_for_coins(id, other, coins)?;
            world.act(
                "{Actor} {give|gives} {coins} to {target}.",
                by(id).target(other).with("coins", &world.content.money().counted(coins)),
            );
            world.add_coins(id, -coins);
            world.add_coins(other, coins);
            let event = Event::of(other).thing("who", id).data("amount", coins);
            world.consult_scripts(world.own_behaviour(other), Hook::Coins, &event)
        }
        None if world.is_player(other) => world.hand_on(id, what, other, |world, item| {
            world.act_with_others(
                "{Actor} {give|gives} {a item} to {target}.",
                by(id).item(item).target(other),
            )
        }),
        None => world.offer_gift(id, world.find_carried(id, what)?[0], other),
    }
}

impl World {
    /// The amount that `words` name of any currency but the main one.
    fn other_money_offered(&self, id: EntityId, words: &str) -> Outcome<Option<(i64, Id<Currency>)>> {
        let phrase = Phrase::parse(words);
        for (currency, definition) in self.content.currencies.iter() {
            let held = self.funds(id, currency);
            match coins_in(&phrase, definition, held)
                .filter(|_| currency != self.content.rules.trade.currency)
            {
                Some(amount) if (1..=held).contains(&amount) => return Ok(Some((amount, currency))),
                Some(_) => refuse!("You have {}.", definition.counted(held)),
                None => {}
            }
        }
        Ok(None)
    }

    fn give_other_money(
        &mut self,
        id: EntityId,
        other: EntityId,
        (amount, currency): (i64, Id<Currency>),
    ) -> Outcome {
        if self.react_to_coins(id, other, (amount, currency)) {
            return Ok(());
        }
        if !self.is_player(other) || self.funds(other, currency) + amount > MAX_AMOUNT {
            refuse!("{} does not want your money.", self.named_for(id, other));
        }
        let money = self.content.currencies[currency].counted(amount);
        self.act("{Actor} {give|gives} {coins} to {target}.", by(id).target(other).with("coins", &money));
        self.add_funds(id, currency, -amount);
        self.add_funds(other, currency, amount);
        Ok(())
    }

    /// A monster takes only what it has a use for, so that nothing is lost by a wrong guess.
    fn offer_gift(&mut self, id: EntityId, item: EntityId, monster: EntityId) -> Outcome {
        self.may_let_go(id, item, Hook::BeforeGive, Some(monster))?;
        if self.react(id, monster, Trigger::Give(self.items[item].definition)) {
            return Ok(());
        }
        let behaviour = self.own_behaviour(monster);
        if !self.has_hook(behaviour, Hook::Give) {
            refuse!("{} has no use for {} just now.", self.named_for(id, monster), self.named_for(id, item));
        }
        self.may_part_with(id, item)?;
        self.has_room_for(id, monster, item)?;
        self.act("{Actor} {give|gives} {a item} to {target}.", by(id).item(item).target(monster));
        self.put(item, monster);
        self.notify_definition(
            behaviour,
            Hook::Give,
            &Event::of(monster).thing("who", id).thing("item", item),
        );
        self.tell_receiver(id, item, monster);
        Ok(())
    }
}
