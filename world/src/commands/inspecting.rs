//! Builders' commands that change no file.

use magesoul_protocol::{Style, Text};

use super::{Access, Command, command};
use crate::World;
use crate::entity::EntityId;
use crate::message::{Outcome, by, capitalised, refuse};
use crate::places::Travel;

pub(super) const COMMANDS: &[Command] = &super::anywhere([
    command(
        "goto ROOM|PLAYER",
        goto,
        "Takes you to a room of a pack that you build, given as `pack:name`, or to a player there. The home room is open to every builder.",
    )
    .only_for(Access::Builder),
    command(
        "clone ID",
        clone,
        "Makes an item or a monster of a pack that you build, for trying out. No file changes.",
    )
    .only_for(Access::Builder),
    command("purge THING", purge, "Removes an item or a monster that is here. No file changes.")
        .only_for(Access::Builder),
    command(
        "inspect [THING|ID]",
        inspect,
        "Shows the id, file, figures and saved properties of this room, or of something.",
    )
    .only_for(Access::Builder),
    command(
        "eval LUAU",
        eval,
        "Runs a line of Luau as the pack that you build, with `me` and `here` set: `eval here:livings()`.",
    )
    .free_text()
    .only_for(Access::Builder),
    command("scripts", scripts, "Shows the calls, time, memory and errors of each pack's scripts.")
        .only_for(Access::Builder),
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
    let (content, room) = (world.content.clone(), world.room_of(id));
    let found = world.find_definition(id, name, &["items", "monsters"])?;
    let (item, monster) = (
        content.items.get(found.name).filter(|_| found.section == "items"),
        content.monsters.get(found.name),
    );
    world.must_build(id, found.name)?;
    world.has_room_for(id, room, id)?;
    if let Some(item) = item {
        let made = world.create_item(item, room);
        if world.exists(made) && !content.items[item].fixed && world.has_room_for(id, id, made).is_ok() {
            world.put(made, id);
        }
        world.act("{Actor} {conjure|conjures} {a item}.", by(id).item(made));
    } else if let Some(monster) = monster {
        world.create_monster(monster, room);
    }
    Ok(())
}

fn purge(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let thing = world.found(id, words, world.pick_one(id, words, world.at_hand(id)))?;
    let (origin, _) = world.origin(thing).ok_or("A player cannot be purged.")?;
    world.must_build(id, origin)?;
    if world.player_corpses.contains(&thing) {
        refuse!("That holds a player's belongings.");
    }
    world.act("{Actor} {unmake|unmakes} {target}.", by(id).target(thing));
    world.clear_away(thing);
    Ok(())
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
    thing.into_iter().for_each(|thing| world.write_workings(&mut text, id, thing));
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

fn scripts(world: &mut World, id: EntityId, _: &str) -> Outcome {
    world.page(id, &world.script_accounts(id));
    Ok(())
}

impl World {
    fn write_workings(&self, text: &mut Text, reader: EntityId, thing: EntityId) {
        let mut list = |heading: &str, entries: Vec<String>| {
            if !entries.is_empty() {
                text.line(&format!("{}: {}", capitalised(heading), entries.join(", ")));
            }
        };
        let (content, entity) = (&self.content, &self.entities[thing]);
        let figures = ["level", "hp", "max_hp", "wc", "ac", "coins"]
            .into_iter()
            .chain(content.stats.ids().map(|stat| content.stats.bare_name(stat)));
        list(
            "figures",
            figures.filter_map(|name| Some(format!("{name} {}", self.figure(thing, name)?))).collect(),
        );
        let exits = self.room_definition(thing).exits.iter().filter(|_| self.rooms.contains_key(thing));
        list("exits", exits.map(|(way, exit)| format!("{way} to {}", content.rooms.name(exit.to))).collect());
        list(
            "holds",
            entity
                .contents
                .all()
                .iter()
                .map(|&inner| self.origin(inner).map_or(self.name(inner).as_str(), |it| it.0).to_owned())
                .collect(),
        );
        let effects = self.livings.get(thing).into_iter().flat_map(|living| &living.effects);
        list("effects", effects.map(|effect| content.effects.name(effect.definition).to_owned()).collect());
        let script = self.origin(thing).and_then(|(_, script)| script).map(|script| &content.scripts[script]);
        list(
            "script",
            script.map(|script| content.packs[script.home].module_file(&script.module)).into_iter().collect(),
        );
        let own = entity.properties.iter().filter(|(key, _)| self.must_build(reader, key).is_ok());
        list("properties", own.map(|(key, value)| format!("{key} = {value}")).collect());
    }
}
