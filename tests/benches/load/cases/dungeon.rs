//! Turns in the Mazes of Menace, on a level where 40 more monsters than usual hunt the hero.

use std::time::Instant;

use magesoul_tests::Game;

use crate::Size;
use crate::process::with_cpu_time;
use crate::report::{Figure, figure, micros, percentile};

/// Each level is new, and in a few the monsters have no way to the hero. That would be too light a load.
pub fn round(size: Size) -> Vec<Figure> {
    (0..5).find_map(|_| on_a_new_level(size)).expect("a monster finds the hero")
}

fn on_a_new_level(size: Size) -> Option<Vec<Figure>> {
    let game = Game::bundled();
    let server = game.serve();
    let mut hero = server.admin(&game, "Hero");
    for line in ["goto menace:camp", "valkyrie", "stage health 999999", "stage horde gnome"] {
        hero.run(line);
    }
    let turns = size.count(500).max(100);
    let (mut waits, cpu) = with_cpu_time(server.id(), || {
        let turn = |_| {
            let began = Instant::now();
            hero.ask("search", "Exp:");
            began.elapsed()
        };
        (0..turns).map(turn).collect::<Vec<_>>()
    });
    if hero.run("here").contains("Hp 999999(") {
        return None;
    }
    Some(vec![
        figure("µs of CPU a turn, with its map and saving", micros(cpu) / turns as f64).at_most(1000.0),
        figure("µs to the p99 reply", micros(percentile(&mut waits, 99))),
    ])
}
