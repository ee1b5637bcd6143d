//! A pack of any size, served beside the bundled game: a grid of fields whose edges wrap round.

use std::fmt::Write;
use std::time::{Duration, Instant};

use magesoul_tests::{Game, Server};

use crate::crowd::{Ask, ask};

pub const WAYS: [&str; 4] = ["north", "east", "south", "west"];
const ROOMS_A_FILE: usize = 1000;
const WIDTH: usize = 10;

const MANIFEST: &str = "name = 'land'\ndepends = ['mages', 'summoners']\nreset = '30s'";

#[derive(Clone, Copy, Default)]
pub struct Land {
    /// A multiple of ten.
    pub rooms: usize,
    /// Half of them wander.
    pub monsters: usize,
    /// Things that vanish after an hour.
    pub timers: usize,
    /// Things on the floor of the first field, of a hundred kinds.
    pub clutter: usize,
}

/// How many of `count` things, spread evenly over `rooms`, are in one.
fn share(count: usize, room: usize, rooms: usize) -> usize {
    (room + 1) * count / rooms - room * count / rooms
}

impl Land {
    pub fn beyond(&self, room: usize, way: usize) -> usize {
        let (row, column) = (room - room % WIDTH, room % WIDTH);
        let steps = [
            room + self.rooms - WIDTH,
            row + (column + 1) % WIDTH,
            room + WIDTH,
            row + (column + WIDTH - 1) % WIDTH,
        ];
        steps[way] % self.rooms
    }

    pub fn name(room: usize) -> String {
        format!("Field {room} of the plain")
    }

    fn write_room(&self, text: &mut String, room: usize) -> std::fmt::Result {
        writeln!(text, "[rooms.f{room}]\nname = \"{}\"\noutdoors = true", Land::name(room))?;
        writeln!(
            text,
            "text = \"Barley stands waist high on every side of stone number {room}. A cart track, rutted by a wet \
             spring, runs on towards a line of poplars, and a lark is singing somewhere overhead.\""
        )?;
        (0..4).try_for_each(|way| writeln!(text, "exits.{} = \"f{}\"", WAYS[way], self.beyond(room, way)))?;
        let kind = if room % 4 < 2 { "rat" } else { "roving_rat" };
        let monsters = vec![kind; share(self.monsters, room, self.rooms)];
        let mut items = vec!["mushroom".to_owned(); share(self.timers, room, self.rooms)];
        items.extend((0..self.clutter).filter(|_| room == 0).map(|number| format!("stone{}", number % 100)));
        if !monsters.is_empty() {
            writeln!(text, "monsters = {monsters:?}")?;
        }
        if !items.is_empty() {
            writeln!(text, "items = {items:?}")?;
        }
        writeln!(text)
    }

    pub fn game(&self) -> Game {
        // A rate that is never reached, so that the limit is checked as usual.
        let game = Game::bundled()
            .with(&["--pack", "land"])
            .set("limits.players=20000")
            .set("limits.commands_per_second=1000000");
        game.write("land/pack.toml", MANIFEST);
        game.write("land/land.toml", include_str!("land.toml"));
        game.write("land/roam.luau", include_str!("roam.luau"));
        let stone = |kind| {
            format!("[items.stone{kind}]\nname = 'a stone marked {kind}'\ntext = 'It is grey.'\nweight = 0\n")
        };
        game.write("land/stones.toml", &(0..100).map(stone).collect::<String>());
        for first in (0..self.rooms).step_by(ROOMS_A_FILE) {
            let mut text = String::new();
            let rooms = first..self.rooms.min(first + ROOMS_A_FILE);
            rooms.into_iter().try_for_each(|room| self.write_room(&mut text, room)).expect("it is a string");
            game.write(&format!("land/fields{first}.toml"), &text);
        }
        game
    }
}

/// The server, and how long it took to be ready.
pub fn start(game: &Game) -> (Server, Duration) {
    let began = Instant::now();
    (game.serve(), began.elapsed())
}

/// Makes a new character a mage of level 5, and takes it to a field.
pub fn set_out_for(room: usize) -> Vec<Ask> {
    let line = format!("raise scholar;join{};plain;roam {room}", ";advance pay".repeat(4));
    vec![ask(line, &[&Land::name(room)])]
}
