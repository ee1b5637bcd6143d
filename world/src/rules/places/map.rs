//! The rooms that a player has explored: a drawn map.

use std::collections::BTreeMap;

use magesoul_content::schema::{Compass, Direction, Exit, Room};
use magesoul_content::{Id, message};
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use crate::World;

/// How many rooms the map reaches from the player, across and down.
pub(super) const REACH: (i32, i32) = (7, 4);
/// Screen cells from one room to the next.
const PITCH: (i32, i32) = (4, 2);

/// The rooms around a player, who is at (0, 0), with y growing southwards.
#[derive(Default)]
pub(super) struct Chart<'a> {
    pub rooms: Vec<Spot<'a>>,
    pub links: Vec<Link<'a>>,
}

pub(super) struct Spot<'a> {
    pub x: i32,
    pub y: i32,
    pub room: Id<Room>,
    /// Explored. Nothing else is told of a room that is not.
    pub known: bool,
    pub services: bool,
    pub up: bool,
    pub down: bool,
    /// The spot that it was reached from, and the way from there.
    step: Option<(usize, &'a Compass)>,
}

pub(super) struct Link<'a> {
    pub x: i32,
    pub y: i32,
    pub east: i32,
    pub south: i32,
    pub exit: &'a Exit,
}

impl<'a> Chart<'a> {
    /// The exits that lead from the player to `spot`.
    pub fn way_to(&self, spot: &Spot<'a>) -> Vec<&'a Compass> {
        let steps = std::iter::successors(spot.step, |&(from, _)| self.rooms[from].step);
        let mut way: Vec<_> = steps.map(|(_, way)| way).collect();
        way.reverse();
        way
    }
}

impl Spot<'_> {
    fn symbol(&self) -> char {
        let symbols = [
            ((self.x, self.y) == (0, 0), '@'),
            (!self.known, '?'),
            (self.services, '$'),
            (self.down, 'v'),
            (self.up, '^'),
        ];
        symbols.iter().find(|(holds, _)| *holds).map_or('o', |&(_, symbol)| symbol)
    }
}

impl World {
    pub(crate) fn note_explored(&mut self, player: EntityId) {
        let room = self.room_definition_id(player);
        if !self.explored[player].contains(&room) && self.is_lit(player) {
            self.state.explored[player].insert(room);
        }
    }

    fn spot(&self, player: EntityId, room: Id<Room>, x: i32, y: i32) -> Spot<'_> {
        let definition = &self.content.rooms[room];
        let known = self.explored[player].contains(&room);
        let climbs = |way: &Direction| self.content.compass(way).map(|compass| compass.step[2]);
        let has = |floors| {
            known && self.known_exits(player, self.room(room)).any(|(way, _)| climbs(way) == Some(floors))
        };
        let services = known && (definition.shop.is_some() || !definition.services.is_empty());
        Spot { x, y, room, known, services, up: has(1), down: has(-1), step: None }
    }

    /// `across` is how many rooms it reaches to each side.
    pub(super) fn chart(&self, player: EntityId, across: i32) -> Chart<'_> {
        let mut chart = Chart::default();
        chart.rooms.push(self.spot(player, self.room_definition_id(player), 0, 0));
        for next in 0.. {
            let Some(&Spot { x, y, room, known, .. }) = chart.rooms.get(next) else { break };
            for (direction, exit) in self.known_exits(player, self.room(room)).filter(|_| known || next == 0)
            {
                let Some(way @ &Compass { step: [east, south, 0], .. }) = self.content.compass(direction)
                else {
                    continue;
                };
                let beyond = (x + east, y + south);
                if beyond.0.abs() > across || beyond.1.abs() > REACH.1 {
                    continue;
                }
                chart.links.push(Link { x, y, east, south, exit });
                if chart.rooms.iter().all(|spot| (spot.x, spot.y) != beyond && spot.room != exit.to) {
                    let spot = self.spot(player, exit.to, beyond.0, beyond.1);
                    chart.rooms.push(Spot { step: Some((next, way)), ..spot });
                }
            }
        }
        chart
    }

    pub(crate) fn draw_map(&self, player: EntityId) -> Text {
        // The picture has a margin of two, and a row of it must not wrap.
        let fitting = (self.width(player) as i32 - 3) / (2 * PITCH.0);
        let chart = self.chart(player, fitting.min(REACH.0));
        let mut cells = BTreeMap::new();
        for &Link { x, y, east, south, .. } in &chart.links {
            let (row, column) = (y * PITCH.1 + south, x * PITCH.0 + east * 2);
            match (east, south) {
                (_, 0) => cells.extend((-1..=1).map(|beside| ((row, column + beside), '-'))),
                (0, _) => _ = cells.insert((row, column), '|'),
                _ => _ = cells.insert((row, column), if east == south { '\\' } else { '/' }),
            }
        }
        cells.extend(chart.rooms.iter().map(|spot| ((spot.y * PITCH.1, spot.x * PITCH.0), spot.symbol())));
        let mut map = Text::new();
        let left = cells.keys().map(|&(_, column)| column).min().unwrap_or(0) - 2;
        let mut last_row = None;
        let mut next_column = left;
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
        map.newline().line(&self.words(message!("moving.map_key")));
        map
    }
}
