//! Ten times the rooms, monsters, saved accounts or timers.

use crate::Size;
use crate::crowd::{Crowd, ask};
use crate::land::Land;
use crate::player::Players;
use crate::report::{Figure, figure};

/// "The same" allows this much for noise and colder caches.
const SAME: f64 = 1.25;
const PLAYERS: usize = 100;

pub fn round(size: Size) -> Vec<Figure> {
    let [rooms, monsters, timers, accounts] = [10_000, 1000, 1000, 2000].map(|full| size.count(full));
    let land = Land { rooms, monsters, timers, clutter: 0 };
    let first = measure(size, land, accounts);
    let mut figures = vec![figure("µs of CPU a command", first[0])];
    for (what, land, accounts) in [
        ("rooms", Land { rooms: rooms * 10, ..land }, accounts),
        ("monsters", Land { monsters: monsters * 10, ..land }, accounts),
        ("accounts", land, accounts * 10),
        ("timers", Land { timers: timers * 10, ..land }, accounts),
    ] {
        let grown = measure(size, land, accounts);
        let measures = [("a command", SAME), ("start-up", 10.0), ("memory", 10.0)].into_iter().enumerate();
        figures.extend(measures.map(|(at, (measure, most))| {
            figure(format!("ten times the {what}: {measure}"), grown[at] / first[at]).at_most(most)
        }));
    }
    figures
}

/// CPU a command, start-up time and memory.
fn measure(size: Size, land: Land, accounts: usize) -> [f64; 3] {
    let game = land.game();
    let server = game.serve();
    for first in (PLAYERS..PLAYERS + accounts).step_by(1000) {
        let some = first..(first + 1000).min(PLAYERS + accounts);
        Crowd::new(server.telnet).log_in("create", some, |_| vec![ask("quit", &["You are saved"])]);
    }
    server.stop();

    let ((server, starting), count) = (crate::land::start(&game), size.count(PLAYERS));
    let memory = server.memory_kib();
    let (mut crowd, mut players) = Players::enter(&server, land, count);
    let work = crowd.back_to_back(server.id(), count, size.seconds(3), |client| players.stroll(client));
    [work.micros_each(), starting.as_secs_f64(), memory as f64]
}
