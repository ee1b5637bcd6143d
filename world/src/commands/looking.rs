//! Looking, reading and searching.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::schema::Direction;
use magesoul_content::values::{Prose, is_alike};
use magesoul_protocol::columns::padded;
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Lock};

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Audience, Outcome, by, refuse};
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
    let words = if !words.is_empty() && world.is_word("look_at", first) { rest } else { words };
    if words.is_empty() || world.is_word("here", words) {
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
        let mut beyond = match world.explored[id].contains(&exit.to) {
            true => world.content.rooms[exit.to].name.as_str().into(),
            false => message!("looking.unexplored"),
        };
        if let Some(door) = exit.door.filter(|_| world.exit_lock(exit) != Lock::Open) {
            beyond = message!("looking.behind_door", beyond, door = &world.content.doors[door].name);
        }
        text.push_styled(Style::EXIT, &padded(world.content.exit_word(way), 10))
            .push(" ")
            .line(&world.words(beyond));
    }
    world.tell(id, Value::from(text).or(message!("looking.no_exits")));
    Ok(())
}

fn read(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if !world.is_lit(id) {
        refuse!("looking.too_dark_to_read");
    }
    let number = world.after_word("note", words).unwrap_or(words);
    let is_board = world.is_word("board", words);
    if world.room_definition(id).board.is_some() && (is_board || number.parse::<usize>().is_ok()) {
        return super::letters::board(world, id, if is_board { "" } else { number });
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
        refuse!("looking.too_dark_to_search");
    }
    if world.is_fighting(id) {
        refuse!("fights.not_in_a_fight");
    }
    world.act_for(Audience::Watchers, "looking.searches", by(id));
    let content = world.content.clone();
    let room = world.room_of(id);
    let chance = world.work_out(&content.rules.player.search, id);
    let mut finds = Vec::new();
    for thing in world.contents(room).all().to_vec() {
        if world.is_hidden(thing) && !world.notices(id, thing) && world.chance.percent(chance) {
            world.reveal(id, thing);
            finds.push(message!("looking.find", thing = world.name(thing)));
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
            finds.push(message!("moving.found_way", way = content.exit_word(way)));
        }
    }
    if finds.is_empty() {
        world.tell(id, message!("looking.find_nothing"));
    }
    for find in finds {
        world.tell_styled(id, Style::GOOD, find);
    }
    Ok(())
}

fn time(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let date = world.date();
    let time = match date.hour {
        _ if date.night => "looking.at_night",
        ..12 => "looking.in_the_morning",
        12..18 => "looking.in_the_afternoon",
        _ => "looking.in_the_evening",
    };
    let line = message!(
        "looking.date",
        time = message!(time, hour = (date.hour + 11) % 12 + 1),
        day = date.day,
        season = world.content.label(date.season),
        year = date.year
    );
    world.tell(id, line);
    Ok(())
}

impl World {
    /// The room's detail that `words` name: exactly, or else among other words.
    pub(crate) fn find_detail(&self, id: EntityId, words: &str, exactly: bool) -> Option<&Prose> {
        let phrase = self.phrase(words).words.join(" ");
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
        let is_named = |&thing: &EntityId| {
            let noun = self.name(thing).noun();
            self.phrase(words).words.iter().any(|word| is_alike(&noun, word))
        };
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
                self.text(message!("looking.that_way", room = self.content.rooms[exit.to].name.as_str()))
            }
            None => self.text(message!("looking.not_been")),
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
                Lock::Open => "doors.is_open",
                Lock::Closed => "doors.is_closed",
                Lock::Locked => "doors.is_locked",
            };
            text.end_line().append(&self.text(message!(state, it = &definition.name)));
            return Some(text);
        }
        if let Some(board) = room
            .board
            .filter(|_| self.content.language.words("board").iter().any(|word| words.ends_with(word)))
        {
            return Some(self.list_board(board));
        }
        if let Some((ware, _)) = self.find_ware(id, &self.phrase(words)) {
            return Some(self.prose(eye, &self.content.items[ware].text));
        }
        let mentioned = magesoul_content::values::Words::new(&self.phrase(words).words.join(" "))
            .occur_in(room.text.to_text().as_str());
        mentioned.then(|| self.text(message!("looking.nothing_more")))
    }
}
