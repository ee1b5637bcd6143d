//! Going places, and finding the way.

use magesoul_content::schema::{Direction, Room};
use magesoul_content::values::{Span, reflow};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Alarm, EntityId, Switch};

use super::{Builtin, command};
use crate::World;
use crate::parser::{Phrase, first_word, speedwalk};
use crate::rules::message::{Outcome, counted, listed, refuse};

const NO_WAY: &str = "You can't go that way.";

pub(super) const COMMANDS: &[Builtin] = &[
    command("go", go),
    command("map", map),
    command("travel", travel),
    command("route", route),
    command("areas", areas),
    command("corpse", corpse),
];

fn go(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if words == "away" && world.is_fighting(id) {
        return if world.flee(id) { Ok(()) } else { refuse!("There is nowhere to run!") };
    }
    if let Some(steps) = speedwalk(&world.content, words).filter(|_| world.known_exit(id, words).is_none()) {
        return world.walk_route(id, &steps);
    }
    // "upstairs", "down the hatch", or the name of a room next door.
    let phrase = Phrase::parse(words.trim_start_matches("to ").trim_start_matches("into "));
    let rooms = &world.content.rooms;
    let is_named = |room| {
        !phrase.words.is_empty() && phrase.words.iter().all(|word| rooms[room].name.has_word(word, false))
    };
    let way = world
        .known_exit(id, first_word(words).0.trim_end_matches("stairs"))
        .or_else(|| world.known_exit(id, words));
    match way
        .or_else(|| world.known_exits(id, id).find(|(_, exit)| is_named(exit.to)).map(|(way, _)| way.clone()))
    {
        Some(way) => world.take_step(id, &way),
        None if words.starts_with("to ") => travel(world, id, words),
        // A word for a way must not set off a journey to some inn or north gate.
        None if world.content.direction_called(words).is_some() || ["in", "out"].contains(&words) => {
            Err(NO_WAY.into())
        }
        None => world.walk_route(id, &find_route(world, id, words).map_err(|_| NO_WAY)?),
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
        text.line(&format!("{}: {}.", content.rooms[*room].name, in_words(route)));
    }
    let unexplored = world.known_exits(id, id).filter(|(_, exit)| !world.explored[id].contains(&exit.to));
    let unexplored: Vec<_> = unexplored.map(|(way, _)| way.as_str()).collect();
    text.line(&format!(
        "Unexplored from here: {}.",
        if unexplored.is_empty() { "nothing".into() } else { listed(&unexplored) }
    ));
    world.tell(id, text);
    Ok(())
}

/// "2 north, east".
fn in_words(route: &[Direction]) -> String {
    let stretch = |run: &[Direction]| {
        if run.len() > 1 { format!("{} {}", run.len(), run[0]) } else { run[0].to_string() }
    };
    route.chunk_by(PartialEq::eq).map(stretch).collect::<Vec<_>>().join(", ")
}

fn find_route(world: &World, id: EntityId, words: &str) -> Outcome<Vec<Direction>> {
    let phrase = Phrase::parse(words.strip_prefix("to ").unwrap_or(words));
    let is_called = |room: &Room, key: &str, word: &str| {
        let service = room.services.iter().any(|service| service == word);
        room.name.has_word(word, true)
            || key == word
            || service
            || (word == "shop" && room.shop.as_ref().is_some_and(|shop| shop.buys))
    };
    let rooms = &world.content.rooms;
    let own_corpses = world.corpses_of(&world.players[id].key);
    let has_corpse = |room| {
        words == "corpse" && own_corpses.iter().any(|&corpse| world.room_definition_id(corpse) == room)
    };
    match world.route(id, |room| {
        has_corpse(room)
            || phrase.words.iter().all(|word| is_called(&rooms[room], rooms.bare_name(room), word))
    }) {
        Some(route) if route.is_empty() => refuse!("You are there."),
        Some(route) => Ok(route),
        None => refuse!(
            "You know no way to '{words}' from here. Name a room that you have been in, or see 'areas'."
        ),
    }
}

fn travel(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.walk_route(id, &find_route(world, id, words)?)
}

fn route(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.tell(id, format!("The way is: {}.", in_words(&find_route(world, id, words)?)));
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
        let levels =
            manifest.levels.map(|(low, high)| format!(", levels {low} to {high}")).unwrap_or_default();
        text.push_styled(Style::TITLE, title).line(&format!("{levels}. {}", reflow(&manifest.summary)));
    }
    world.page(id, &text);
    Ok(())
}

fn corpse(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let line = |corpse: EntityId| {
        let place = &world.room_definition(corpse).name;
        let left = Span(world.time_left(corpse, Alarm::Expires).unwrap_or(0));
        let way =
            world.route(id, |room| room == world.room_definition_id(corpse)).filter(|way| !way.is_empty());
        let way = way
            .map(|way| format!(" The way is: {}. 'travel corpse' walks it.", in_words(&way)))
            .unwrap_or_default();
        format!(
            "Your corpse lies at: {place}. It holds {} and lasts another {left}.{way}",
            counted(world.items_in(corpse).count() as i64, "thing")
        )
    };
    let lines: Vec<_> = world.corpses_of(&world.players[id].key).into_iter().map(line).collect();
    world
        .tell(id, if lines.is_empty() { "You have no corpse lying about.".into() } else { lines.join("\n") });
    Ok(())
}
