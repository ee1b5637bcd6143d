//! Builders' commands that change no file.

use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::staff::refuse_staff;
use super::{Access, Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, by, capitalised};
use crate::rules::places::Travel;

/// How many characters of a durable value `stat` shows.
const MAX_SHOWN: usize = 2000;

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("goto", goto).only_for(Access::Builder),
    command("clone", clone).only_for(Access::Builder),
    command("reset", reset).only_for(Access::Builder),
    command("purge", purge).only_for(Access::Builder),
    command("inspect", inspect).only_for(Access::Builder),
    command("eval", eval).free_text().only_for(Access::Builder),
    command("scripts", scripts).only_for(Access::Builder),
]);

fn goto(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let room = match world.online.get(name).filter(|&&other| world.notices(id, other)) {
        Some(&other) => world.room_of(other),
        None => world
            .room_by_key(world.find_definition(id, name, &["rooms"])?.name)
            .ok_or("There is no such room.")?,
    };
    if room != world.room(world.content.start.home) {
        world.must_build(id, world.room_key(room))?;
    }
    world.travel(id, room, Travel::Placed)
}

fn clone(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let content = world.content.clone();
    let room = world.room_of(id);
    let found = world.find_definition(id, name, &["items", "monsters"])?;
    let item = content.items.get(found.name).filter(|_| found.section == "items");
    let monster = content.monsters.get(found.name);
    world.must_build(id, found.name)?;
    world.has_room_for(id, room, id)?;
    if let Some(item) = item {
        let made = world.create_item(item, room);
        if world.exists(made) && !content.items[item].fixed && world.has_room_for(id, id, made).is_ok() {
            world.put(made, id);
        }
        world.act("staff.conjures", by(id).item(made));
    } else if let Some(monster) = monster {
        world.create_monster(monster, room);
    }
    Ok(())
}

fn reset(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (extent, also) = first_word(words);
    let here = world.room_of(id);
    let area = world.area_of(id);
    let rooms = match (extent, also) {
        ("room", "" | "data") => vec![here],
        ("area", "" | "data") => world
            .rooms
            .ids()
            .into_iter()
            .filter(|&room| world.exists(room) && world.area_of(room) == area)
            .collect(),
        _ => refuse_staff!("Type it like this: reset room|area [data]"),
    };
    world.must_build(id, world.room_key(here))?;
    world.rebuild_rooms(&rooms, also == "data");
    world.tell(id, format!("You reset {} {}.", rooms.len(), if rooms.len() == 1 { "room" } else { "rooms" }));
    Ok(())
}

fn purge(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let phrase = world.phrase(words);
    if phrase.words.is_empty() {
        refuse_staff!("Say what to purge, as in 'purge all slime'.");
    }
    let things =
        Some(world.pick(world.eye(id), &phrase, world.at_hand(id))).filter(|found| !found.is_empty());
    world.for_each_thing(id, world.found(id, words, things)?, |world, thing| {
        let origin = world.origin(thing).ok_or("A player cannot be purged.")?;
        world.must_build(id, origin)?;
        if world.index.player_corpses.contains_key(&thing) {
            refuse_staff!("That holds a player's belongings.");
        }
        world.act_with_others("staff.unmakes", by(id).item(thing));
        world.clear_away(thing);
        Ok(())
    })
}

fn inspect(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let thing = if ["", "here"].contains(&words) {
        Some(world.room_of(id))
    } else {
        world.pick_one(id, words, world.at_hand(id))
    };
    let mut text = Text::new();
    if let Some(found) = thing
        .map_or_else(|| world.find_definition(id, words, &[]).map(Some), |it| Ok(world.definition_of(it)))?
    {
        text.styled_line(Style::TITLE, &format!("{}.{}", found.section, found.name))
            .line(&format!("File: {}:{}", found.place.file, found.place.line));
    }
    if let Some(thing) = thing {
        world.write_workings(&mut text, id, thing);
    }
    world.page(id, &text);
    Ok(())
}

fn eval(world: &mut World, id: EntityId, source: &str) -> Outcome {
    let pack =
        world.content.pack_named(&world.working_pack(id)?).ok_or("That pack has nothing in it yet.")?;
    let result = world.evaluate(id, pack, source)?;
    world.tell(id, result);
    Ok(())
}

fn scripts(world: &mut World, id: EntityId, words: &str) -> Outcome {
    match first_word(words) {
        ("", _) => world.page(id, &world.script_costs(id)),
        ("stop", name) if !name.is_empty() => {
            let pack = world.content.pack_named(name).ok_or("There is no such pack.")?;
            world.must_build(id, &format!("{name}:"))?;
            let ended = world.stop_timers_of(pack);
            world.tell(id, format!("You end the timers and scenes of {name}, {ended} in all."));
        }
        _ => refuse_staff!("Type it like this: scripts [stop PACK]"),
    }
    Ok(())
}

impl World {
    fn write_workings(&self, text: &mut Text, reader: EntityId, thing: EntityId) {
        let mut list = |heading: &str, entries: Vec<String>| {
            if !entries.is_empty() {
                text.line(&format!("{}: {}", capitalised(heading), entries.join(", ")));
            }
        };
        let content = &self.content;
        let figures = ["level", "hp", "max_hp", "wc", "ac", "coins"]
            .into_iter()
            .chain(content.stats.ids().map(|stat| content.stats.bare_name(stat)));
        list(
            "figures",
            figures.filter_map(|name| Some(format!("{name} {}", self.figure(thing, name)?))).collect(),
        );
        let exits = self.exits_of(thing).iter().filter(|_| self.rooms.contains_key(thing));
        list("exits", exits.map(|(way, exit)| format!("{way} to {}", content.rooms.name(exit.to))).collect());
        list(
            "holds",
            self.contents(thing)
                .all()
                .iter()
                .map(|&inner| self.origin(inner).unwrap_or(self.name(inner).as_str()).to_owned())
                .collect(),
        );
        let effects = self.livings.get(thing).into_iter().flat_map(|living| &living.effects);
        list("effects", effects.map(|effect| content.effects.name(effect.definition).to_owned()).collect());
        let scripts = content.scripts[self.own_behaviour(thing).scripts()].iter();
        list(
            "script",
            scripts.map(|script| content.packs[script.home].module_file(&script.module)).collect(),
        );
        let marks = self.livings.get(thing).into_iter().flat_map(|living| living.marks.keys());
        let is_shown = |name: &&String| self.must_build(reader, name).is_ok();
        list("marks", marks.filter(is_shown).filter(|mark| self.has_mark(thing, mark)).cloned().collect());
        let flags = self.flags.keys().filter(|flag| self.rooms.contains_key(thing) && self.has_flag(flag));
        list("flags", flags.filter(is_shown).cloned().collect());
        let owner = self.data_owner(thing);
        let own = self.data_of(&owner, "").filter(|(key, _)| self.must_build(reader, &key.name).is_ok());
        let shown = |json: &str| json.chars().take(MAX_SHOWN).collect::<String>();
        let own = own.filter(|(key, _)| !key.name.split(':').next().is_some_and(|pack| pack.contains('/')));
        list(
            "properties",
            own.map(|(key, stored)| format!("{} = {}", key.name, shown(&stored.json))).collect(),
        );
    }
}
