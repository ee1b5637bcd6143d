//! The large land with nobody in it.

use std::time::{Duration, Instant};

use magesoul_tests::Game;

use crate::Size;
use crate::process::with_cpu_time;
use crate::report::{Figure, figure};

pub fn round(size: Size) -> Vec<Figure> {
    let game = super::large_land(size).game();
    let time = size.seconds(10);
    let parsing = time_to_parse(&game);
    let (server, starting) = crate::land::start(&game);
    // A first start goes on to save the new world, and a later one to examine the database.
    std::thread::sleep(size.seconds(5));
    let ((), cpu) = with_cpu_time(server.id(), || std::thread::sleep(time));
    vec![
        figure("MiB of memory", server.memory_kib() as f64 / 1024.0),
        figure("% of a core", 100.0 * cpu.div_duration_f64(time)).at_most(1.0),
        figure("seconds to start", starting.as_secs_f64()),
        figure("seconds to parse its files", parsing.as_secs_f64()),
        figure("start-up, against parsing", starting.div_duration_f64(parsing)).at_most(2.0),
    ]
}

/// Reading each file into a `toml::Table`, and keeping it.
fn time_to_parse(game: &Game) -> Duration {
    let began = Instant::now();
    let paths =
        std::fs::read_dir(game.path("land")).expect("it is there").flatten().map(|entry| entry.path());
    let _tables: Vec<toml::Table> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "toml"))
        .map(|path| std::fs::read_to_string(path).expect("it is text").parse().expect("it is TOML"))
        .collect();
    began.elapsed()
}
