//! Getting, dropping and putting.

use magesoul_protocol::Text;
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::parser::{Phrase, Quantity, coins_in, first_word, split_at_any};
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
        world.write_contents(text.line("You are carrying:"), world.eye(id), id);
    } else {
        text.line("You are carrying nothing.");
    }
    text.line(&format!(
        "You have {}, and a load of {} out of {}.",
        world.list_funds(id).join(", "),
        world.load(id),
        world.carry_limit(id)
    ));
    world.tell(id, text);
    Ok(())
}

fn get(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if let ("off", worn) = first_word(words)
        && !worn.is_empty()
    {
        return super::using::remove(world, id, worn);
    }
    let words = Some(first_word(words))
        .filter(|(first, rest)| first.eq_ignore_ascii_case("up") && !rest.is_empty())
        .map_or(words, |(_, rest)| rest);
    let short_form = || {
        Some(first_word(words)).filter(|(all, from)| {
            *all == "all" && world.find_containers(id, from).is_ok_and(|found| world.is_corpse(found[0]))
        })
    };
    match split_at_any(words, &["from", "in"]).or_else(short_form) {
        Some((what, from)) => {
            let containers = world.containers_to_search(id, from, what)?;
            world.for_each_thing(id, containers, |world, container| {
                world.may_reach_into(id, container)?;
                world.take_from(id, container, what)?;
                if world.is_corpse_of(container, id)
                    && world.equipment(id).all(|it| world.item_definition(it).bound)
                {
                    world.tell(id, "Remember to 'wield' your weapon and 'wear all' again.");
                }
                Ok(())
            })
        }
        None => {
            // What is not on the floor may be in the last kill's corpse.
            let room = world.room_of(id);
            let phrase = Phrase::parse(words);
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
    if !words.is_empty() {
        return get(world, id, &format!("all from {words}"));
    }
    let corpse = world.content.items[world.content.rules.blanks.corpse].name.noun();
    let corpses =
        world.pick(world.eye(id), &Phrase::parse(&format!("all {corpse}")), world.items_at_hand(id));
    let worth_it =
        |&it: &EntityId| world.items_in(it).next().is_some() && world.may_reach_into(id, it).is_ok();
    match corpses.iter().position(worth_it) {
        Some(emptied @ 1..) => get(world, id, &format!("all from {corpse} {}", emptied + 1)),
        _ => get(world, id, &format!("all from {corpse}")),
    }
}

fn drop(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let room = world.room_of(id);
    if let Some(coins) = world.coins_offered(id, words)? {
        world.act(
            "{Actor} {drop|drops} {coins}.",
            by(id).with("coins", &world.content.money().counted(coins)),
        );
        world.add_coins(id, -coins);
        world.leave_coins(coins, room);
        return Ok(());
    }
    world.hand_on(id, words, room, |world, item| {
        world.act_with_others("{Actor} {drop|drops} {a item}.", by(id).item(item))
    })
}

fn put(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if let Some(armour) = words.strip_prefix("on ").or(words.strip_suffix(" on")) {
        return super::using::wear(world, id, armour);
    }
    if let Some(light) = words.strip_prefix("out ").or(words.strip_suffix(" out")) {
        return super::using::extinguish(world, id, light);
    }
    let (what, place) =
        split_at_any(words, &["in", "into", "on"]).ok_or("Type it like this: put THING in CONTAINER")?;
    let container = world.find_containers(id, place)?[0];
    world.may_reach_into(id, container)?;
    if let Some(coins) = world.coins_offered(id, what)? {
        world.act(
            "{Actor} {put|puts} {coins} in {item}.",
            by(id).item(container).with("coins", &world.content.money().counted(coins)),
        );
        world.add_coins(id, -coins);
        world.leave_coins(coins, container);
        return Ok(());
    }
    world.hand_on(id, what, container, |world, item| {
        world.act_with_others("{Actor} {put|puts} {a item} in {target}.", by(id).item(item).target(container))
    })
}

impl World {
    fn is_corpse(&self, item: EntityId) -> bool {
        self.items[item].definition == self.content.rules.blanks.corpse
    }

    /// Never empty.
    pub(super) fn find_containers(&self, id: EntityId, words: &str) -> Outcome<Vec<EntityId>> {
        let eye = self.eye(id);
        let phrase = Phrase::parse(words);
        let containers =
            self.items_at_hand(id).filter(|&item| self.item_definition(item).container.is_some());
        let found =
            Some(self.pick(eye, &phrase, containers)).filter(|found| !found.is_empty() && !words.is_empty());
        self.found(id, words, found.or_else(|| Some(vec![self.pick_one(id, words, self.items_at_hand(id))?])))
    }

    /// Of two like bags, `bag` is the one that holds what is wanted.
    fn containers_to_search(&self, id: EntityId, words: &str, wanted: &str) -> Outcome<Vec<EntityId>> {
        let named = self.find_containers(id, words)?;
        let wanted = Phrase::parse(wanted);
        if named.len() > 1 || wanted.words.is_empty() || words.contains(|c: char| c.is_ascii_digit()) {
            return Ok(named);
        }
        let holds_it = |&bag: &EntityId| {
            self.may_reach_into(id, bag).is_ok()
                && !self.pick(self.eye(id), &wanted, self.items_in(bag)).is_empty()
        };
        let alike = self.find_containers(id, &format!("all {words}")).unwrap_or_default();
        Ok(alike.into_iter().find(holds_it).map_or(named, |bag| vec![bag]))
    }

    fn take_from(&mut self, id: EntityId, holder: EntityId, words: &str) -> Outcome {
        let mut phrase = Phrase::parse(words);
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
            None if !self.is_lit(id) => refuse!("It is too dark to see."),
            None if on_floor && everything => refuse!("There is nothing here to take."),
            None if everything => refuse!("There is nothing in {}.", self.named_for(id, holder)),
            None if !on_floor => refuse!("There is no '{words}' in {}.", self.named_for(id, holder)),
            None if self.find_detail(id, words, false).is_some() || self.find_living(id, words).is_ok() => {
                refuse!("You cannot take that.")
            }
            None => refuse!("You see no '{words}' here."),
        }
    }

    /// The coins that `words` name, if they name any.
    pub(super) fn coins_offered(&self, id: EntityId, words: &str) -> Outcome<Option<i64>> {
        let held = self.livings[id].coins;
        let money = self.content.money();
        match coins_in(&Phrase::parse(words), money, held) {
            Some(coins) if coins > held || held == 0 => {
                refuse!("You have {}.", self.content.money().counted(held))
            }
            Some(0) => refuse!("That is no {} at all.", money.plural),
            None if words == money.plural => refuse!("Say how many: '10 {words}', or 'all {words}'."),
            Some(coins) => self.may_pass_coins(id, coins).map(|()| Some(coins)),
            None => Ok(None),
        }
    }

    /// What `words` name among the things carried. A bare `all` leaves out what is in use or bound.
    pub(super) fn find_spare(&self, id: EntityId, words: &str) -> Outcome<Vec<EntityId>> {
        let mut things = self.find_carried(id, words)?;
        if Phrase::parse(words).words.is_empty() {
            things.retain(|&item| !self.is_in_use(item) && !self.item_definition(item).bound);
        }
        if things.is_empty() { refuse!("You have nothing to spare.") } else { Ok(things) }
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
