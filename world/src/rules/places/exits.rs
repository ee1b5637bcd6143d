//! Exits as one viewer knows them, and the doors in them.

use magesoul_content::Id;
use magesoul_content::language::{Part, Value};
use magesoul_content::schema::{Direction, Door, Exit, Exits};
use magesoul_content::values::lower_case;
use magesoul_state::{EntityId, Lock};

use crate::World;
use crate::rules::message::{Outcome, refuse};

impl World {
    /// Those of the room that `id` is or is in, with any changes that scripts have made.
    pub(crate) fn exits_of(&self, id: EntityId) -> &Exits {
        let room = self.room_of(id);
        match self.index.changed_exits.get(&room) {
            Some(changed) => changed,
            None => &self.room_definition(room).exits,
        }
    }

    /// With no room to lead `to`, the exit is removed. One that leads where it was built to is as it was built.
    pub(crate) fn change_exit(&mut self, room: EntityId, way: Direction, to: Option<EntityId>) {
        let key = to.map(|to| self.room_key(to).to_owned());
        let built = self.room_definition(room).exits.get(&way);
        if to == built.map(|exit| self.room_beyond(room, exit)) {
            self.state.rooms[room].exits.remove(&way);
        } else {
            self.state.rooms[room].exits.insert(way, key);
        }
        self.index_exits(room);
        for player in self.players_in(room).collect::<Vec<_>>() {
            self.refresh_feeds_of(player);
        }
    }

    /// An exit to a room that has no definition for now is left out.
    pub(crate) fn index_exits(&mut self, room: EntityId) {
        if self.rooms[room].exits.is_empty() {
            self.index.changed_exits.remove(&room);
            return;
        }
        let mut exits = self.room_definition(room).exits.clone();
        for (way, key) in &self.rooms[room].exits {
            let exit = key.as_ref().and_then(|key| {
                let to = self.content.rooms.get(key.split('#').next()?)?;
                let copy = key.contains('#').then(|| super::current_room_key(&self.content, key).into());
                Some(Exit { copy, ..Exit::plain(to) })
            });
            match exit {
                Some(exit) => exits.insert(way.clone(), exit),
                None => exits.shift_remove(way),
            };
        }
        exits.sort_by_cached_key(|way, _| self.content.order_of(way));
        self.index.changed_exits.insert(room, exits.into());
    }

    /// The exits of `room`, without the hidden ones that `viewer` has not found.
    pub(crate) fn known_exits(
        &self,
        viewer: EntityId,
        room: EntityId,
    ) -> impl Iterator<Item = (&Direction, &Exit)> {
        let exits = self.exits_of(room).iter();
        exits.filter(move |(direction, exit)| {
            !exit.hidden || self.has_mark(viewer, &self.exit_mark(room, direction))
        })
    }

    pub(crate) fn known_exit(&self, viewer: EntityId, word: &str) -> Option<Direction> {
        let word = lower_case(word);
        match self.content.direction_called(&word) {
            Some(usual) => self.known_exit_named(viewer, usual.as_str()),
            None => self.known_exit_named(viewer, self.content.vocabulary.id(Part::Exit, &word)),
        }
    }

    pub(crate) fn known_exit_named(&self, viewer: EntityId, name: &str) -> Option<Direction> {
        self.known_exits(viewer, viewer).map(|(way, _)| way).find(|way| way.as_str() == name).cloned()
    }

    fn exit_mark(&self, room: EntityId, direction: &Direction) -> String {
        format!("{}/{direction}", self.room_key(room))
    }

    /// Says whether it was news to them.
    pub(crate) fn learn_exit(&mut self, player: EntityId, direction: &Direction) -> bool {
        let hidden = self.exits_of(player).get(direction).is_some_and(|exit| exit.hidden);
        let mark = self.exit_mark(player, direction);
        let is_news = hidden && self.is_player(player) && !self.has_mark(player, &mark);
        if is_news {
            self.add_mark(player, mark, None);
        }
        is_news
    }

    pub(crate) fn exit_lock(&self, exit: &Exit) -> Lock {
        exit.door.map_or(Lock::Open, |door| self.door_lock(door))
    }

    /// The door that `words` name here: "door", "gate", "north" or "north door". No words mean the only one.
    pub(crate) fn find_door(&self, viewer: EntityId, words: &str) -> Outcome<(Direction, Id<Door>)> {
        let doors: Vec<_> =
            self.known_exits(viewer, viewer).filter_map(|(way, exit)| Some((way, exit.door?))).collect();
        let phrase = self.phrase(words);
        let answers_to = |&(way, door): &(&Direction, Id<Door>), word: &str, loosely: bool| {
            let door = &self.content.doors[door];
            self.is_word("door", word)
                || self.content.direction(word) == *way
                || door.words.contains(word)
                || door.name.has_word(word, loosely)
        };
        let mut all = phrase.clone();
        all.quantity = crate::parser::Quantity::All;
        let fitting = all.choose(&doors, answers_to);
        match (phrase.choose(&doors, answers_to).first(), fitting.len()) {
            (Some(_), 2..) if !words.contains(|c: char| c.is_ascii_digit()) => {
                let ways: Vec<_> = fitting.iter().map(|(way, _)| self.content.exit_word(way)).collect();
                refuse!("doors.which_way", ways = Value::either(ways))
            }
            (Some(&&(way, door)), _) => Ok((way.clone(), door)),
            (None, _) if words.is_empty() => refuse!("doors.none"),
            (None, _) => refuse!("finding.not_here", words),
        }
    }
}
