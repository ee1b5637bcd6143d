//! Handing things and money to players and monsters.

use magesoul_content::schema::{Currency, Hook};
use magesoul_content::{Id, message};
use magesoul_state::EntityId;

use crate::World;
use crate::parser::coins_in;
use crate::rules::figures::MAX_AMOUNT;
use crate::rules::message::{Outcome, by, refuse};
use crate::rules::story::Trigger;
use crate::script::Event;

/// The most words that a gift or its receiver is named by.
const LONGEST_NAME: usize = 8;

pub(super) fn give(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (what, whom) = (world.split_at_word("to", words))
        .or_else(|| world.split_gift(id, words))
        .or_else(|| words.rsplit_once(' ').filter(|(_, whom)| world.find_living(id, whom).is_ok()))
        .or_else(|| {
            words
                .split_once(' ')
                .filter(|(whom, _)| world.find_living(id, whom).is_ok())
                .map(|(whom, what)| (what, whom))
        })
        .or_else(|| words.rsplit_once(' '))
        .ok_or(message!("items.give_usage"))?;
    let other = world.find_living(id, whom)?;
    let name = world.named_for(id, other);
    if other == id {
        refuse!("items.have_already");
    }
    if world.is_ghost(other) || world.ignores(other, id) {
        refuse!("items.cannot_take_it", name);
    }

    if let Some(offer) = world.other_money_offered(id, what)? {
        return world.give_other_money(id, other, offer);
    }
    match world.coins_offered(id, what)? {
        Some(coins) if world.react_to_coins(id, other, (coins, world.content.rules.trade.currency)) => Ok(()),
        Some(_)
            if !world.is_player(other) && !world.has_script_for(world.own_behaviour(other), Hook::Coins) =>
        {
            refuse!("money.not_wanted", name)
        }
        Some(coins) => {
            world.has_room_for_coins(id, other, coins)?;
            world.act(
                "items.gives_money",
                by(id).target(other).with("coins", world.content.money().counted(coins)),
            );
            world.add_coins(id, -coins);
            world.add_coins(other, coins);
            let event = Event::of(other).thing("who", id).data("amount", coins);
            world.consult_scripts(world.own_behaviour(other), Hook::Coins, &event)
        }
        None if world.is_player(other) => world.hand_on(id, what, other, |world, item| {
            world.act_with_others("items.gives", by(id).item(item).target(other))
        }),
        None => world.offer_gift(id, world.find_carried(id, what)?[0], other),
    }
}

impl World {
    /// What is given and to whom, where no word stands between them: `the old guard the sword`.
    fn split_gift<'a>(&self, id: EntityId, words: &'a str) -> Option<(&'a str, &'a str)> {
        let is_money = |what| {
            self.content.currencies.iter().any(|(_, it)| coins_in(&self.phrase(what), it, 0).is_some())
        };
        let splits = words
            .match_indices(' ')
            .take(LONGEST_NAME)
            .map(|(at, _)| (&words[..at], words[at..].trim_start()));
        splits.flat_map(|(first, second)| [(first, second), (second, first)]).find(|&(what, whom)| {
            self.find_living(id, whom).is_ok() && (is_money(what) || self.find_carried(id, what).is_ok())
        })
    }

    /// The amount that `words` name of any currency but the main one.
    fn other_money_offered(&self, id: EntityId, words: &str) -> Outcome<Option<(i64, Id<Currency>)>> {
        let phrase = self.phrase(words);
        for (currency, definition) in self.content.currencies.iter() {
            let held = self.funds(id, currency);
            match coins_in(&phrase, definition, held)
                .filter(|_| currency != self.content.rules.trade.currency)
            {
                Some(amount) if (1..=held).contains(&amount) => return Ok(Some((amount, currency))),
                Some(_) => refuse!("money.you_have", money = definition.counted(held)),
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
            refuse!("money.not_wanted", name = self.named_for(id, other));
        }
        let money = self.content.currencies[currency].counted(amount);
        self.act("items.gives_money", by(id).target(other).with("coins", &money));
        self.add_funds(id, currency, -amount);
        self.add_funds(other, currency, amount);
        Ok(())
    }

    /// A monster takes only what it has a use for, so that nothing is lost by a wrong guess.
    fn offer_gift(&mut self, id: EntityId, item: EntityId, monster: EntityId) -> Outcome {
        self.may_let_go(id, item, Hook::BeforeGive, Some(monster))?;
        let kind = self.items[item].definition;
        if self.react(id, monster, Trigger::Give(kind)) {
            return Ok(());
        }
        let behaviour = self.own_behaviour(monster);
        if !self.has_hook(behaviour, Hook::Give) {
            if self.react(id, monster, Trigger::HandIn(kind)) {
                return Ok(());
            }
            refuse!("items.no_use", name = self.named_for(id, monster), item = self.named_for(id, item));
        }
        self.may_part_with(id, item)?;
        self.has_room_for(id, monster, item)?;
        self.act("items.gives", by(id).item(item).target(monster));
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
