//! Getting, dropping and putting.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::values::is_alike;
use magesoul_protocol::Text;
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::parser::{Quantity, coins_in, first_word};
use crate::rules::message::{Outcome, by, refuse};
use crate::script::Hook;

pub(super) const COMMANDS: &[Builtin] = &[
    command("inventory", inventory),
    command("get", get).physical(),
    command("loot", loot).physical(),
    command("drop", drop).physical(),
    command("put", put).physical(),
    command("give", super::giving::give).physical(),
];

fn inventory(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    if world.items_in(id).next().is_some() {
        world.write_contents(text.line(&world.words(message!("items.carrying"))), world.eye(id), id);
    } else {
        text.line(&world.words(message!("items.carrying_nothing")));
    }
    text.line(&world.words(message!(
        "items.funds_and_load",
        funds = Value::series(world.list_funds(id)),
        load = world.load(id),
        most = world.carry_limit(id)
    )));
    world.tell(id, text);
    Ok(())
}

fn get(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if let Some(worn) = world.after_word("off", words) {
        return super::using::remove(world, id, worn);
    }
    let words = world.after_word("up", words).unwrap_or(words);
    let short_form = || {
        Some(first_word(words)).filter(|(all, from)| {
            world.is_word("all", all)
                && world.find_containers(id, from).is_ok_and(|found| world.is_corpse(found[0]))
        })
    };
    match world.split_at_word("from", words).or_else(short_form) {
        Some((what, from)) => {
            let containers = world.containers_to_search(id, from, what)?;
            world.empty(id, containers, what)
        }
        None => {
            // What is not on the floor may be in the last kill's corpse.
            let room = world.room_of(id);
            let phrase = world.phrase(words);
            let offers = |holder| {
                let loose = world.items_in(holder).rev().filter(|&it| {
                    !phrase.words.is_empty() || !(world.is_corpse(it) || world.item_definition(it).fixed)
                });
                !world.pick(world.eye(id), &phrase, loose).is_empty()
            };
            let corpse =
                || world.items_at_hand(id).find(|&it| world.is_corpse(it) && world.items[it].owner.is_none());
            let holder = (!offers(room)).then(corpse).flatten().filter(|&corpse| offers(corpse));
            world.take_from(id, holder.unwrap_or(room), words)
        }
    }
}

fn loot(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let all = world.word_for_all();
    if !words.is_empty() {
        return world.empty(id, world.find_containers(id, words)?, &all);
    }
    let eye = world.eye(id);
    let corpses: Vec<_> =
        world.items_at_hand(id).filter(|&it| world.is_corpse(it) && world.sees(eye, it)).collect();
    let is_worth_it =
        |&&it: &&EntityId| world.items_in(it).next().is_some() && world.may_reach_into(id, it).is_ok();
    let corpse = corpses.iter().find(is_worth_it).or(corpses.first()).copied();
    let noun = world.content.items[world.content.rules.blanks.corpse].name.noun();
    world.empty(id, vec![world.found(id, &noun, corpse)?], &all)
}

fn drop(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let room = world.room_of(id);
    if let Some(coins) = world.coins_offered(id, words)? {
        world.act("items.drops_money", by(id).with("coins", world.content.money().counted(coins)));
        world.add_coins(id, -coins);
        world.leave_coins(coins, room);
        return Ok(());
    }
    world.hand_on(id, words, room, |world, item| world.act_with_others("items.drops", by(id).item(item)))
}

fn put(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let without = |list| {
        let before_last = || words.rsplit_once(' ').filter(|(_, last)| world.is_word(list, last));
        world.after_word(list, words).or_else(|| Some(before_last()?.0))
    };
    if let Some(armour) = without("on") {
        return super::using::wear(world, id, armour);
    }
    if let Some(light) = without("out") {
        return super::using::extinguish(world, id, light);
    }
    let (what, place) = world.split_at_word("into", words).ok_or(message!("items.put_usage"))?;
    let container = world.find_containers(id, place)?[0];
    world.may_reach_into(id, container)?;
    if let Some(coins) = world.coins_offered(id, what)? {
        world.act(
            "items.puts_money",
            by(id).item(container).with("coins", world.content.money().counted(coins)),
        );
        world.add_coins(id, -coins);
        world.leave_coins(coins, container);
        return Ok(());
    }
    world.hand_on(id, what, container, |world, item| {
        world.act_with_others("items.puts", by(id).item(item).target(container))
    })
}

impl World {
    fn word_for_all(&self) -> String {
        self.content.language.words("all").iter().next().unwrap_or_default().to_owned()
    }

    /// Takes what `words` name from each container.
    fn empty(&mut self, id: EntityId, containers: Vec<EntityId>, words: &str) -> Outcome {
        self.for_each_thing(id, containers, |world, container| {
            world.may_reach_into(id, container)?;
            world.take_from(id, container, words)?;
            if world.is_corpse_of(container, id)
                && world.equipment(id).all(|it| world.item_definition(it).bound)
            {
                world.tell(id, message!("items.equip_again"));
            }
            Ok(())
        })
    }

    fn is_corpse(&self, item: EntityId) -> bool {
        self.items[item].definition == self.content.rules.blanks.corpse
    }

    /// Never empty.
    pub(super) fn find_containers(&self, id: EntityId, words: &str) -> Outcome<Vec<EntityId>> {
        let eye = self.eye(id);
        let phrase = self.phrase(words);
        let containers =
            self.items_at_hand(id).filter(|&item| self.item_definition(item).container.is_some());
        let found =
            Some(self.pick(eye, &phrase, containers)).filter(|found| !found.is_empty() && !words.is_empty());
        self.found(id, words, found.or_else(|| Some(vec![self.pick_one(id, words, self.items_at_hand(id))?])))
    }

    /// Of two like bags, `bag` is the one that holds what is wanted.
    fn containers_to_search(&self, id: EntityId, words: &str, wanted: &str) -> Outcome<Vec<EntityId>> {
        let named = self.find_containers(id, words)?;
        let wanted = self.phrase(wanted);
        if named.len() > 1 || wanted.words.is_empty() || words.contains(|c: char| c.is_ascii_digit()) {
            return Ok(named);
        }
        let holds_it = |&bag: &EntityId| {
            self.may_reach_into(id, bag).is_ok()
                && !self.pick(self.eye(id), &wanted, self.items_in(bag)).is_empty()
        };
        let alike = self.find_containers(id, &format!("{} {words}", self.word_for_all())).unwrap_or_default();
        Ok(alike.into_iter().find(holds_it).map_or(named, |bag| vec![bag]))
    }

    fn take_from(&mut self, id: EntityId, holder: EntityId, words: &str) -> Outcome {
        let mut phrase = self.phrase(words);
        let coins = coins_in(&phrase, self.content.money(), i64::MAX).filter(|&coins| coins > 0);
        if coins.is_some_and(|coins| coins < i64::MAX) {
            phrase.quantity = Quantity::Nth(1);
        }
        let everything = phrase.words.is_empty();
        let on_floor = self.rooms.contains_key(holder);
        let is_meant = |&item: &EntityId| {
            !(everything && (self.item_definition(item).fixed || (on_floor && self.is_corpse(item))))
        };
        let eye = self.eye(id);
        let among = self.items_in(holder).filter(is_meant);
        // The one that `look` would show.
        let things = match phrase.quantity {
            Quantity::Nth(_) if on_floor => self.pick(eye, &phrase, among.rev()),
            _ => self.pick(eye, &phrase, among),
        };
        match things.first() {
            Some(_) => self.for_each_thing(id, things, |world, item| world.take(id, item, coins)),
            None if !self.is_lit(id) => refuse!("finding.too_dark"),
            None if on_floor && everything => refuse!("items.nothing_to_take"),
            None if everything => refuse!("items.nothing_inside", container = self.named_for(id, holder)),
            None if !on_floor => refuse!("items.not_inside", words, container = self.named_for(id, holder)),
            None if self.find_detail(id, words, false).is_some() || self.find_living(id, words).is_ok() => {
                refuse!("items.cannot_take_that")
            }
            None => refuse!("finding.not_here", words),
        }
    }

    /// The coins that `words` name, if they name any.
    pub(super) fn coins_offered(&self, id: EntityId, words: &str) -> Outcome<Option<i64>> {
        let held = self.livings[id].coins;
        let money = self.content.money();
        match coins_in(&self.phrase(words), money, held) {
            Some(coins) if coins > held || held == 0 => {
                refuse!("money.you_have", money = self.content.money().counted(held))
            }
            Some(0) => refuse!("money.none_at_all", money = &money.plural),
            None if is_alike(&money.plural.to_lowercase(), words) => refuse!("money.how_many", words),
            Some(coins) => self.may_pass_coins(id, coins).map(|()| Some(coins)),
            None => Ok(None),
        }
    }

    /// What `words` name among the things carried. A bare `all` leaves out what is in use or bound.
    pub(super) fn find_spare(&self, id: EntityId, words: &str) -> Outcome<Vec<EntityId>> {
        let mut things = self.find_carried(id, words)?;
        if self.phrase(words).words.is_empty() {
            things.retain(|&item| !self.is_in_use(item) && !self.item_definition(item).bound);
        }
        if things.is_empty() { refuse!("items.nothing_to_spare") } else { Ok(things) }
    }

    pub(super) fn hand_on(
        &mut self,
        id: EntityId,
        words: &str,
        holder: EntityId,
        narrate: impl Fn(&mut World, EntityId),
    ) -> Outcome {
        let mut things = self.find_spare(id, words)?;
        if things.len() > 1 {
            things.retain(|&item| item != holder);
        }
        self.for_each_thing(id, things, |world, item| {
            world.may_part_with(id, item)?;
            // Anything may be dropped, since nobody else can pick up what is personal.
            if !world.rooms.contains_key(holder) {
                world.may_pass_to(id, item, holder)?;
            }
            world.has_room_for(id, holder, item)?;
            let (before, after, target) = if world.rooms.contains_key(holder) {
                (Hook::BeforeDrop, Some(Hook::Drop), None)
            } else if world.items.contains_key(holder) {
                (Hook::BeforePut, Some(Hook::Put), Some(holder))
            } else {
                (Hook::BeforeGive, None, Some(holder))
            };
            world.may_let_go(id, item, before, target)?;
            narrate(world, item);
            world.put(item, holder);
            if let Some(after) = after {
                world.notify_about(item, id, after, target);
            }
            if let Some(receiver) = target {
                world.tell_receiver(id, item, receiver);
            }
            Ok(())
        })
    }
}
