//! From a builder's click in the studio to the change in play, for a pack of 500 rooms.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use magesoul_tests::Studio;
use serde_json::json;

use crate::Size;
use crate::land::Land;
use crate::report::{Figure, figure, micros};

const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

fn millis_for(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    micros(began.elapsed()) / 1000.0
}

pub fn round(_: Size) -> Vec<Figure> {
    let game = Land { rooms: 500, monsters: 250, ..Land::default() }.game();
    let server = game.serve();
    let mut player = server.admin(&game, "Builder");
    player.run("goto land:f0");
    let studio = Studio::log_in(&server, "Builder");
    let is_over = AtomicBool::new(false);
    let (edit, room, script, slowest) = std::thread::scope(|threads| {
        let looking = threads.spawn(|| {
            let mut slowest = 0.0_f64;
            while !is_over.load(Ordering::Relaxed) {
                slowest = slowest.max(millis_for(|| _ = player.run("look")));
                std::thread::sleep(BETWEEN_LOOKS);
            }
            slowest
        });
        let building = threads.spawn(|| {
            let publish = || _ = studio.publish("land").expect("it is published");
            let edit = millis_for(|| _ = studio.set("land", "rooms.f0.text", json!("Rye stands here.")));
            let room = millis_for(publish);
            studio
                .write("land", "roam.luau", &(game.read("land/roam.luau") + "-- Edited.\n"))
                .expect("it is kept");
            (edit, room, millis_for(publish))
        });
        let times = building.join();
        is_over.store(true, Ordering::Relaxed);
        let (edit, room, script) = times.expect("the builder finishes");
        (edit, room, script, looking.join().expect("the player finishes"))
    });
    assert!(player.run("look").contains("Rye stands"));
    vec![
        figure("ms for an edit to the draft", edit),
        figure("ms until a room's change is live", room).at_most(1000.0),
        figure("ms until a script's is, type check included", script).at_most(1000.0),
        figure("ms for a player's slowest `look` meanwhile", slowest).at_most(100.0),
    ]
}
