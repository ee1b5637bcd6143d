//! Going places, and finding the way.

use magesoul_content::language::{Part, Value};
use magesoul_content::message;
use magesoul_content::schema::{Direction, Room};
use magesoul_content::values::{Span, reflow};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Alarm, EntityId, Switch};

use super::{Builtin, command};
use crate::World;
use crate::parser::{first_word, speedwalk};
use crate::rules::message::{Outcome, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("go", go),
    command("map", map),
    command("travel", travel),
    command("route", route),
    command("areas", areas),
    command("corpse", corpse),
];

fn go(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if world.is_word("away", words) && world.is_fighting(id) {
        return if world.flee(id) { Ok(()) } else { refuse!("fights.nowhere_to_run") };
    }
    if let Some(steps) = speedwalk(&world.content, words).filter(|_| world.known_exit(id, words).is_none()) {
        return world.walk_route(id, &steps);
    }
    // "upstairs", "down the hatch", or the name of a room next door.
    let goal = world.after_word("go_to", words);
    let phrase = world.phrase(goal.unwrap_or(words));
    let rooms = &world.content.rooms;
    let is_named = |room| {
        !phrase.words.is_empty() && phrase.words.iter().all(|word| rooms[room].name.has_word(word, false))
    };
    let way = world
        .known_exit(id, first_word(words).0.trim_end_matches("stairs"))
        .or_else(|| world.known_exit(id, goal.unwrap_or(words)));
    match way
        .or_else(|| world.known_exits(id, id).find(|(_, exit)| is_named(exit.to)).map(|(way, _)| way.clone()))
    {
        Some(way) => world.take_step(id, &way),
        None if goal.is_some_and(|goal| world.content.direction_called(goal).is_none()) => {
            travel(world, id, words)
        }
        // A word for a way must not set off a journey to some inn or north gate.
        None if world.content.direction_called(goal.unwrap_or(words)).is_some()
            || world.is_word("in_or_out", words) =>
        {
            refuse!("moving.no_way")
        }
        None => world.walk_route(id, &find_route(world, id, words).map_err(|_| message!("moving.no_way"))?),
    }
}

fn map(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if !world.has_switch(id, Switch::Reader) {
        world.tell(id, world.draw_map(id));
        return Ok(());
    }
    let content = world.content.clone();
    let mut text = Text::new();
    let notable = world.explored[id]
        .iter()
        .filter(|room| room.is_defined())
        .filter(|&&room| content.rooms[room].shop.is_some() || !content.rooms[room].services.is_empty());
    let neighbours = world.known_exits(id, id).map(|(_, exit)| &exit.to);
    let mut routes: Vec<_> = notable
        .chain(neighbours)
        .filter_map(|&room| Some((world.route(id, |it| it == room)?, room)))
        .collect();
    routes.sort_by_key(|(route, room)| (route.len(), *room));
    routes.dedup_by_key(|(_, room)| *room);
    for (route, room) in routes.iter().filter(|(route, _)| !route.is_empty()).take(10) {
        text.line(&format!("{}: {}.", content.rooms[*room].name, in_words(world, route)));
    }
    let unexplored = world.known_exits(id, id).filter(|(_, exit)| !world.explored[id].contains(&exit.to));
    let unexplored: Vec<_> = unexplored.map(|(way, _)| content.exit_word(way)).collect();
    text.line(
        &world.words(message!(
            "moving.unexplored",
            ways = Value::all(unexplored).or(message!("moving.nothing"))
        )),
    );
    world.tell(id, text);
    Ok(())
}

/// "2 north, east".
fn in_words(world: &World, route: &[Direction]) -> String {
    let stretch = |run: &[Direction]| {
        let way = world.content.exit_word(&run[0]);
        if run.len() > 1 { format!("{} {way}", run.len()) } else { way.to_owned() }
    };
    route.chunk_by(PartialEq::eq).map(stretch).collect::<Vec<_>>().join(", ")
}

fn find_route(world: &World, id: EntityId, words: &str) -> Outcome<Vec<Direction>> {
    let phrase = world.phrase(world.after_word("go_to", words).unwrap_or(words));
    let is_called = |room: &Room, key: &str, word: &str| {
        let service =
            room.services.iter().any(|service| service == world.content.vocabulary.id(Part::Label, word));
        room.name.has_word(word, true)
            || key == word
            || service
            || (world.is_word("shop", word) && room.shop.as_ref().is_some_and(|shop| shop.buys))
    };
    let rooms = &world.content.rooms;
    let own_corpses = world.corpses_of(&world.players[id].key);
    let has_corpse = |room| {
        world.is_word("corpse", &phrase.words.join(" "))
            && own_corpses.iter().any(|&corpse| world.room_definition_id(corpse) == room)
    };
    match world.route(id, |room| {
        has_corpse(room)
            || phrase.words.iter().all(|word| is_called(&rooms[room], rooms.bare_name(room), word))
    }) {
        Some(route) if route.is_empty() => refuse!("moving.there_already"),
        Some(route) => Ok(route),
        None => refuse!("moving.no_route", words),
    }
}

fn travel(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.walk_route(id, &find_route(world, id, words)?)
}

fn route(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.tell(id, message!("moving.route", way = in_words(world, &find_route(world, id, words)?)));
    Ok(())
}

fn areas(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut areas: Vec<_> = world
        .content
        .packs
        .iter()
        .filter_map(|pack| Some((pack.manifest.title.as_ref()?, &pack.manifest)))
        .collect();
    areas.sort_by_key(|(_, manifest)| manifest.levels.map(|(low, high)| (low, std::cmp::Reverse(high))));
    let mut text = Text::new();
    for (title, manifest) in areas {
        let levels = world.words(manifest.levels.map(|(low, high)| message!("moving.levels", low, high)));
        text.push_styled(Style::TITLE, title).line(&format!("{levels}. {}", reflow(&manifest.summary)));
    }
    world.page(id, &text);
    Ok(())
}

fn corpse(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let line = |corpse: EntityId| {
        let place = world.room_definition(corpse).name.as_str();
        let left = Span(world.time_left(corpse, Alarm::Expires).unwrap_or(0));
        let way =
            world.route(id, |room| room == world.room_definition_id(corpse)).filter(|way| !way.is_empty());
        let way = way.map(|way| message!("moving.way_to_corpse", way = in_words(world, &way)));
        let count = world.items_in(corpse).count();
        world.words(message!("moving.corpse", place, count, left, way))
    };
    let lines: Vec<_> = world.corpses_of(&world.players[id].key).into_iter().map(line).collect();
    world.tell(id, Value::from(lines.join("\n")).or(message!("moving.no_corpse")));
    Ok(())
}
