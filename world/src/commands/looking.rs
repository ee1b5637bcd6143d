//! Looking, reading and searching.

use magesoul_content::schema::Direction;
use magesoul_content::values::Prose;
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Lock};

use super::{Builtin, command};
use crate::World;
use crate::parser::{Phrase, first_word};
use crate::rules::message::{Audience, Outcome, by, capitalised, refuse};
use crate::rules::places::Detail;

pub(super) const COMMANDS: &[Builtin] = &[
    command("look", look).anywhere(),
    command("exits", exits),
    command("read", read),
    command("search", search).physical(),
    command("time", time),
];

fn look(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (first, rest) = first_word(words);
    let words = if ["at", "in", "inside", "into", "around"].contains(&first) { rest } else { words };
    if words.is_empty() || ["here", "room"].contains(&words) {
        world.look_around(id, Detail::Full);
    } else if !world.examine_in_realm(id, words) {
        let seen = world.look_at(id, words);
        let text = world.found(id, words, seen)?;
        world.tell(id, text);
    }
    Ok(())
}

fn exits(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    for (way, exit) in world.known_exits(id, id) {
        let beyond = if world.explored[id].contains(&exit.to) {
            world.content.rooms[exit.to].name.as_str()
        } else {
            "unexplored"
        };
        let door = exit
            .door
            .filter(|_| world.exit_lock(exit) != Lock::Open)
            .map(|door| format!(" (behind {})", world.content.doors[door].name));
        text.push_styled(Style::EXIT, &format!("{:<10}", way.as_str()))
            .line(&format!(" {beyond}{}", door.unwrap_or_default()));
    }
    world.tell(id, if text.is_empty() { "There is no way out that you can see.".into() } else { text });
    Ok(())
}

fn read(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if !world.is_lit(id) {
        refuse!("It is too dark to read.");
    }
    let number = words.trim_start_matches("note").trim();
    if world.room_definition(id).board.is_some()
        && (number.parse::<usize>().is_ok() || words.eq_ignore_ascii_case("board"))
    {
        return super::letters::board(world, id, number.trim_start_matches("board"));
    }
    let written = world.items_at_hand(id).filter(|&item| world.item_definition(item).read.is_some());
    match world.pick_one(id, words, written).and_then(|item| world.item_definition(item).read.as_ref()) {
        Some(writing) => {
            world.page(id, &world.prose(world.eye(id), writing));
            Ok(())
        }
        None => look(world, id, words),
    }
}

fn search(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if !world.is_lit(id) {
        refuse!("It is too dark to search.");
    }
    if world.is_fighting(id) {
        refuse!("Not in the middle of a fight!");
    }
    world.act_for(Audience::Watchers, "{Actor} searches about.", by(id));
    let content = world.content.clone();
    let room = world.room_of(id);
    let chance = world.work_out(&content.rules.player.search, id);
    let mut finds = Vec::new();
    for thing in world.contents(room).all().to_vec() {
        if world.is_hidden(thing) && !world.notices(id, thing) && world.chance.percent(chance) {
            world.reveal(id, thing);
            finds.push(format!("You find {}!", world.name(thing)));
        }
    }
    let definition = &content.rooms[world.room_definition_id(id)];
    // An exit that a reaction shows is a puzzle, which searching must not answer.
    let is_puzzle = |way: &Direction| {
        definition
            .actions
            .iter()
            .chain(&definition.on_enter)
            .any(|reaction| reaction.reveal.as_ref() == Some(way))
    };
    for way in definition.exits.keys().filter(|way| !is_puzzle(way)) {
        if world.chance.percent(chance) && world.learn_exit(id, way) {
            finds.push(format!("You have found a way: {way}."));
        }
    }
    if finds.is_empty() {
        world.tell(id, "You search, and find nothing new.");
    }
    world.tell_styled(id, Style::GOOD, &finds.join("\n"));
    Ok(())
}

fn time(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let date = world.date();
    let part = match date.hour {
        _ if date.night => "at night",
        ..12 => "in the morning",
        12..18 => "in the afternoon",
        _ => "in the evening",
    };
    let line = format!(
        "It is {} o'clock {part}, on day {} of {} in year {}.",
        (date.hour + 11) % 12 + 1,
        date.day,
        date.season,
        date.year
    );
    world.tell(id, line);
    Ok(())
}

impl World {
    /// The room's detail that `words` name: exactly, or else among other words.
    pub(crate) fn find_detail(&self, id: EntityId, words: &str, exactly: bool) -> Option<&Prose> {
        let phrase = Phrase::parse(words).words.join(" ");
        let mut details = self.room_definition(id).details.iter().filter(|_| self.is_lit(id));
        details
            .find(|(names, _)| if exactly { names.contains(&phrase) } else { names.occur_in(&phrase) })
            .map(|(_, text)| text)
    }

    fn look_at(&self, id: EntityId, words: &str) -> Option<Text> {
        let eye = self.eye(id);
        let thing = self.pick_one(id, words, self.at_hand(id));
        let detail = |exactly| self.find_detail(id, words, exactly).map(|detail| self.prose(eye, detail));
        // A thing beats a detail of the same name, but not if the name only begins its own.
        let is_named = |&thing: &EntityId| Phrase::parse(words).words.contains(&self.name(thing).noun());
        let describe = |thing| self.describe_thing(eye, thing);
        (thing.filter(is_named).map(describe))
            .or_else(|| detail(true))
            .or_else(|| self.look_through(id, words))
            .or_else(|| thing.map(describe))
            .or_else(|| detail(false))
            .or_else(|| self.look_at_fixture(id, words))
    }

    fn look_through(&self, id: EntityId, words: &str) -> Option<Text> {
        let way = self.known_exit(id, words).filter(|_| self.is_lit(id))?;
        let exit = self.exits_of(id).get(&way)?;
        Some(match exit.door {
            Some(_) => return self.look_at_fixture(id, words),
            None if self.explored[id].contains(&exit.to) => {
                format!("That way lies: {}.", self.content.rooms[exit.to].name).into()
            }
            None => "You have not been that way.".into(),
        })
    }

    /// A door, a board, goods for sale, or at the last a word from the room's own text.
    fn look_at_fixture(&self, id: EntityId, words: &str) -> Option<Text> {
        let eye = Some(self.eye(id)).filter(|eye| eye.lit)?;
        let room = self.room_definition(id);
        if let Ok((_, door)) = self.find_door(id, words) {
            let definition = &self.content.doors[door];
            let mut text = definition.text.as_ref().map(|text| self.prose(eye, text)).unwrap_or_default();
            let state = match self.door_lock(door) {
                Lock::Open => "open",
                Lock::Closed => "closed",
                Lock::Locked => "locked",
            };
            text.end_line().push(&capitalised(&format!("{} is {state}.", definition.name.definite())));
            return Some(text);
        }
        if let Some(board) = room.board.filter(|_| words.ends_with("board")) {
            return Some(self.list_board(board));
        }
        if let Some((ware, _)) = self.find_ware(id, &Phrase::parse(words)) {
            return Some(self.prose(eye, &self.content.items[ware].text));
        }
        let mentioned = magesoul_content::values::Words::new(words).occur_in(room.text.to_text().as_str());
        mentioned.then(|| "You see nothing more than you saw at first.".into())
    }
}
