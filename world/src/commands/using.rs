//! Wearing, wielding, lighting, eating and drinking.

use magesoul_content::message;
use magesoul_protocol::Text;
use magesoul_protocol::columns::right_aligned;
use magesoul_state::{EntityId, Use};

use super::{Builtin, command};
use crate::World;
use crate::parser::Quantity;
use crate::rules::message::{Outcome, by, refuse};
use crate::script::{Event, Hook};

pub(super) const COMMANDS: &[Builtin] = &[
    command("wield", wield).physical(),
    command("wear", wear).physical(),
    command("remove", remove).physical(),
    command("use", use_thing).physical(),
    command("equipment", equipment),
    command("eat", consume).physical(),
    command("drink", consume).physical(),
    command("light", light).physical(),
    command("extinguish", extinguish).physical(),
];

fn wield(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let weapon =
        world.pick_one(id, words, world.items_in(id).filter(|&item| world.weapon_class(item).is_some()));
    world.equip(
        id,
        weapon.map_or_else(|| world.find_carried(id, words).map(|found| found[0]), Ok)?,
        Use::Wielded,
    )
}

pub(super) fn wear(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let mut things = world.find_carried(id, words)?;
    if world.phrase(words).quantity != Quantity::All {
        return world.equip(id, things[0], Use::Worn);
    }
    let fits = |world: &World, item| {
        world.natural_use(item) == Some(Use::Worn) && world.rival_of(id, item, Use::Worn).is_none()
    };
    let unsuited = world.unsuited_armour(id);
    things.retain(|&item| fits(world, item) && !unsuited.contains(&item));
    if things.is_empty() {
        refuse!("using.nothing_to_wear");
    }
    world.for_each_thing(id, things, |world, item| {
        if fits(world, item) { world.equip(id, item, Use::Worn) } else { Ok(()) }
    })
}

pub(super) fn remove(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let things = world.pick(world.eye(id), &world.phrase(words), world.equipment(id));
    if world.equipment(id).next().is_none() {
        refuse!("using.nothing_in_use");
    }
    if things.is_empty() {
        refuse!("using.not_using_any", words);
    }
    world.for_each_thing(id, things, |world, item| world.unequip(id, item))
}

fn use_thing(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (words, other) = world.split_at_word("use_on", words).unwrap_or((words, ""));
    let item = world.found(id, words, world.pick_one(id, words, world.items_at_hand(id)))?;
    let definition = world.item_definition(item);
    let behaviour = world.content.items.behaviour(world.items[item].definition);
    let kind = world.items[item].definition;
    let spell = world.spells_of(id).find(|(_, spell)| spell.item == Some(kind)).map(|(spell, _)| spell);
    if let Some(spell) = spell.filter(|_| world.items[item].used != Use::Carried) {
        return world.cast(id, spell, other);
    }
    match world.natural_use(item) {
        _ if world.has_hook(behaviour, Hook::Use) => {
            let target = (!other.is_empty())
                .then(|| world.found(id, other, world.pick_one(id, other, world.at_hand(id))))
                .transpose()?;
            let event = Event::of(item).thing("who", id).maybe("target", target);
            world.notify_definition(behaviour, Hook::Use, &event);
            Ok(())
        }
        _ if !other.is_empty() => super::doors::unlock(world, id, other),
        _ if definition.fuel.is_some() => light(world, id, words),
        _ if definition.consume.is_some() => consume(world, id, words),
        Some(Use::Wielded) => wield(world, id, words),
        Some(_) => wear(world, id, words),
        None => refuse!("using.no_way_to_use", item = world.named_for(id, item)),
    }
}

fn equipment(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if !words.is_empty() && world.is_alive(id) && !world.is_held(id) {
        return wield(world, id, words).or_else(|_| wear(world, id, words));
    }
    let mut text = Text::new();
    for item in world.equipment(id) {
        let place = world
            .item_definition(item)
            .slot
            .as_deref()
            .filter(|_| world.items[item].used == Use::Worn)
            .map_or(message!("using.weapon_slot"), |slot| world.content.label(slot).into());
        text.line(&format!("{}: {}", right_aligned(&world.words(place), 8), world.name(item)));
    }
    text.line(&world.words(message!("using.classes", wc = world.wc(id), ac = world.ac(id))));
    world.tell(id, text);
    Ok(())
}

fn consume(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let words = world.after_word("from", words).unwrap_or(words);
    let food = world.pick_one(
        id,
        words,
        world.items_in(id).filter(|&item| world.item_definition(item).consume.is_some()),
    );
    world.consume(id, food.map_or_else(|| world.find_carried(id, words).map(|found| found[0]), Ok)?)
}

fn light(world: &mut World, id: EntityId, words: &str) -> Outcome {
    set_burning(world, id, words, true)
}

pub(super) fn extinguish(world: &mut World, id: EntityId, words: &str) -> Outcome {
    set_burning(world, id, words, false)
}

fn set_burning(world: &mut World, id: EntityId, words: &str, burning: bool) -> Outcome {
    let is_fit =
        |&item: &EntityId| world.item_definition(item).fuel.is_some() && world.items[item].burning != burning;
    let Some(item) = world.pick_one(id, words, world.items_at_hand(id).filter(is_fit)) else {
        let item = world.find_carried(id, words)?[0];
        let name = world.named_for(id, item);
        let definition = world.item_definition(item);
        match (definition.fuel, definition.light > 0) {
            (Some(_), _) if burning => refuse!("using.lit_already", name),
            (Some(_), _) => refuse!("using.out_already", name),
            (None, true) => refuse!("using.shines", name),
            (None, false) => refuse!("using.not_a_light", name),
        }
    };
    let was_lit = world.is_lit(id);
    world.state.items[item].burning = burning;
    world.run_lifetime(item, burning);
    world.act(if burning { "using.lights" } else { "using.puts_out" }, by(id).item(item));
    world.look_if_newly_lit(id, was_lit);
    Ok(())
}
