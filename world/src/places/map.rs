//! The rooms that a player has explored: a drawn map, and routes through them.

use std::collections::{BTreeMap, HashMap, VecDeque};

use magesoul_content::Id;
use magesoul_content::schema::{DIRECTIONS, Direction, Room};
use magesoul_protocol::{Style, Text};

use crate::World;
use crate::entity::EntityId;

/// How many rooms the map reaches from the player, across and down.
const REACH: (i32, i32) = (7, 4);
/// Screen cells from one room to the next.
const PITCH: (i32, i32) = (4, 2);
/// Routes longer than this are not looked for.
const MAX_ROUTE: usize = 200;

impl World {
    pub(crate) fn note_explored(&mut self, player: EntityId) {
        let room = self.room_definition_id(player);
        if self.is_lit(player) && self.players[player].explored.insert(room) {
            self.touch_explored(player);
        }
    }

    pub(crate) fn draw_map(&self, player: EntityId) -> Text {
        let explored = &self.players[player].explored;
        let start = self.room_definition_id(player);
        let mut cells = BTreeMap::from([((0, 0), '@')]);
        let (mut drawn, mut open) = (vec![start], VecDeque::from([(start, 0, 0)]));
        while let Some((room, x, y)) = open.pop_front() {
            for (direction, exit) in self.known_exits(player, self.room(room)) {
                let Some([east, south, 0]) = direction.usual().map(|usual| DIRECTIONS[usual].3) else {
                    continue;
                };
                let (next_x, next_y): (i32, i32) = (x + east, y + south);
                if next_x.abs() > REACH.0 || next_y.abs() > REACH.1 {
                    continue;
                }
                let (row, column) = (y * PITCH.1 + south, x * PITCH.0 + east * 2);
                let line = ['|', '-', '/', '\\'][if east == 0 {
                    0
                } else if south == 0 {
                    1
                } else if east != south {
                    2
                } else {
                    3
                }];
                cells.extend(
                    (-1..=1)
                        .filter(|&beside| beside == 0 || south == 0)
                        .map(|beside| ((row, column + beside), line)),
                );
                let cell = (next_y * PITCH.1, next_x * PITCH.0);
                if !cells.contains_key(&cell) && !drawn.contains(&exit.to) {
                    let known = explored.contains(&exit.to);
                    cells.insert(cell, if known { self.map_symbol(player, exit.to) } else { '?' });
                    drawn.push(exit.to);
                    open.extend(known.then_some((exit.to, next_x, next_y)));
                }
            }
        }
        let mut map = Text::new();
        let left = cells.keys().map(|&(_, column)| column).min().unwrap_or(0) - 2;
        let (mut last_row, mut next_column) = (None, left);
        for (&(row, column), &symbol) in &cells {
            if last_row.replace(row).is_some_and(|last| last != row) {
                map.newline();
                next_column = left;
            }
            let style = match symbol {
                '@' => Style::COMMAND,
                '|' | '-' | '/' | '\\' | '?' => Style::QUIET,
                _ => Style::EXIT,
            };
            map.push(&" ".repeat((column - next_column) as usize)).push_styled(style, &symbol.to_string());
            next_column = column + 1;
        }
        map.newline().line("@ you   o room   $ services   ^ v up, down   ? unexplored");
        map
    }

    fn map_symbol(&self, player: EntityId, room: Id<Room>) -> char {
        let definition = &self.content.rooms[room];
        let has = |way: &str| {
            self.known_exits(player, self.room(room)).any(|(direction, _)| direction.as_str() == way)
        };
        match () {
            _ if definition.shop.is_some() || !definition.services.is_empty() => '$',
            _ if has("down") => 'v',
            _ if has("up") => '^',
            _ => 'o',
        }
    }

    /// The way through explored rooms to the nearest one that `is_goal`.
    pub(crate) fn route(
        &self,
        player: EntityId,
        is_goal: impl Fn(Id<Room>) -> bool,
    ) -> Option<Vec<Direction>> {
        let start = self.room_definition_id(player);
        let mut came_by: HashMap<Id<Room>, (Id<Room>, &Direction)> = HashMap::new();
        let mut open = VecDeque::from([(start, 0)]);
        while let Some((room, distance)) = open.pop_front().filter(|&(_, distance)| distance <= MAX_ROUTE) {
            if is_goal(room) {
                let steps = std::iter::successors(came_by.get(&room), |(from, _)| came_by.get(from));
                let mut route: Vec<_> = steps.map(|&(_, direction)| direction.clone()).collect();
                route.reverse();
                return Some(route);
            }
            for (direction, exit) in self.known_exits(player, self.room(room)) {
                if exit.to != start
                    && self.players[player].explored.contains(&exit.to)
                    && !came_by.contains_key(&exit.to)
                {
                    came_by.insert(exit.to, (room, direction));
                    open.push_back((exit.to, distance + 1));
                }
            }
        }
        None
    }
}
