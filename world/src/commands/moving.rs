//! Going places, and finding the way.

use magesoul_content::language::{Part, Value};
use magesoul_content::schema::{Direction, Room};
use magesoul_content::values::{Name, Span, reflow};
use magesoul_content::{PackId, message};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Alarm, EntityId, Switch};

use super::{Builtin, command};
use crate::World;
use crate::parser::{first_word, speedwalk};
use crate::rules::message::{Outcome, refuse};

/// Each takes a search of the world.
const MOST_ROUTES: usize = 6;

/// In steps.
const NEARBY: usize = 12;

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
    if world.known_exit(id, words).is_none() && world.is_word("stairs", &world.phrase(words).words.join(" "))
    {
        return climb(world, id);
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

/// Takes the one way to another floor.
fn climb(world: &mut World, id: EntityId) -> Outcome {
    let changes_floor = |way: &&Direction| world.content.compass(way).is_some_and(|it| it.step[2] != 0);
    let ways: Vec<_> = world.known_exits(id, id).map(|(way, _)| way).filter(changes_floor).cloned().collect();
    match &ways[..] {
        [] => refuse!("moving.no_way"),
        [way] => world.take_step(id, way),
        _ => refuse!(
            "moving.which_way",
            ways = Value::all(ways.iter().map(|way| world.content.exit_word(way)))
        ),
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
        text.line(&format!("{}: {}.", content.rooms[*room].name, world.route_in_words(route)));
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

/// The area that `areas` lists with these words in its title, or with this id.
fn area_called(world: &World, words: &[String]) -> Option<PackId> {
    world.content.packs.iter().position(|pack| {
        let title = pack.manifest.title.as_deref().map(Name::new);
        let is_titled = |title: Name| {
            words == [pack.manifest.name.as_str()] || words.iter().all(|word| title.has_word(word, true))
        };
        !words.is_empty() && title.is_some_and(is_titled)
    })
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
    let is_named =
        |room| phrase.words.iter().all(|word| is_called(&rooms[room], rooms.bare_name(room), word));
    let to_area = || {
        let area = area_called(world, &phrase.words)?;
        world.directions_to(id, |room| rooms.pack(room) == area)
    };
    // An area's own name comes first, since a room of another may have the same word in its name.
    let is_an_id = world.content.packs.iter().any(|pack| phrase.words == [pack.manifest.name.as_str()]);
    let to_room = || world.route(id, |room| has_corpse(room) || is_named(room));
    let elsewhere = || to_area().filter(|route| is_an_id && !route.is_empty());
    // Anyone could point out the home town's places, and any guild's hall nearby.
    let is_a_hall = |room| world.content.guilds.iter().any(|(_, guild)| guild.hall == room);
    let is_landmark = |room| rooms.pack(room) == rooms.pack(world.content.start.home) || is_a_hall(room);
    let to_landmark = || {
        world
            .directions_to(id, |room| is_landmark(room) && is_named(room))
            .filter(|route| route.len() <= NEARBY)
    };
    match elsewhere().or_else(to_room).or_else(to_area).or_else(to_landmark) {
        Some(route) if route.is_empty() => refuse!("moving.there_already"),
        Some(route) => Ok(route),
        None => refuse!("moving.no_route", words),
    }
}

fn travel(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.walk_route(id, &find_route(world, id, words)?)
}

pub(super) fn route(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.tell(id, message!("moving.route", way = world.route_in_words(&find_route(world, id, words)?)));
    Ok(())
}

/// Those that suit the player come first, each with its way. The rest follow by level.
fn areas(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let content = &world.content;
    let level = world.level(id);
    let suits = |area: PackId| {
        content.packs[area]
            .manifest
            .levels
            .is_some_and(|(low, high)| (low.into()..=high.into()).contains(&level))
    };
    let mut areas: Vec<_> =
        (0..content.packs.len()).filter(|&area| content.packs[area].manifest.title.is_some()).collect();
    areas.sort_by_key(|&area| {
        let levels = content.packs[area].manifest.levels;
        (
            !suits(area),
            levels.is_none(),
            levels.map(|(low, high)| (if suits(area) { high - low } else { low }, high)),
        )
    });
    let mut text = Text::new();
    for (place, &area) in areas.iter().enumerate() {
        let manifest = &content.packs[area].manifest;
        if suits(areas[0]) && (place == 0 || suits(areas[place - 1]) != suits(area)) {
            let heading = if suits(area) { "moving.areas_for_you" } else { "moving.other_areas" };
            text.styled_line(Style::BOLD, &world.words(message!(heading)));
        }
        let levels = world.words(manifest.levels.map(|(low, high)| message!("moving.levels", low, high)));
        text.push_styled(Style::TITLE, manifest.title.as_deref().unwrap_or_default());
        text.line(&format!("{levels}. {}", reflow(&manifest.summary)));
        if suits(area)
            && place < MOST_ROUTES
            && let Some(way) = world.way_to_area(id, area)
        {
            text.push("  ").line(&world.words(way));
        }
    }
    world.page(id, &text);
    Ok(())
}

impl World {
    /// A sentence that gives the way, unless the player is there or there is none.
    pub(super) fn way_to_area(&self, id: EntityId, area: PackId) -> Option<Value> {
        let route = self.directions_to(id, |room| self.content.rooms.pack(room) == area)?;
        let manifest = &self.content.packs[area].manifest;
        (!route.is_empty() && manifest.title.is_some())
            .then(|| message!("moving.way_to_area", way = self.route_in_words(&route), area = &manifest.name))
    }
}

fn corpse(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let line = |corpse: EntityId| {
        let place = world.room_definition(corpse).name.as_str();
        let left = Span(world.time_left(corpse, Alarm::Expires).unwrap_or(0));
        let way =
            world.route(id, |room| room == world.room_definition_id(corpse)).filter(|way| !way.is_empty());
        let way = way.map(|way| message!("moving.way_to_corpse", way = world.route_in_words(&way)));
        let count = world.items_in(corpse).count();
        world.words(message!("moving.corpse", place, count, left, way))
    };
    let lines: Vec<_> = world.corpses_of(&world.players[id].key).into_iter().map(line).collect();
    world.tell(id, Value::from(lines.join("\n")).or(message!("moving.no_corpse")));
    Ok(())
}
