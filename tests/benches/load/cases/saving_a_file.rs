//! From a builder's save to the change in play, for a pack of 500 rooms under `--watch`.

use std::time::{Duration, Instant};

use crate::Size;
use crate::land::Land;
use crate::report::{Figure, figure, micros};

pub fn round(_: Size) -> Vec<Figure> {
    let game = Land { rooms: 500, monsters: 250, ..Land::default() }.game().with(&["--watch"]);
    let server = game.serve();
    let mut builder = server.admin(&game, "Builder");
    builder.run("goto land:f0");
    let mut time_to_live = |file: &str, edit: &dyn Fn(String) -> String| -> Duration {
        let began = Instant::now();
        game.write(file, &edit(game.read(file)));
        builder.expect("Changed");
        began.elapsed()
    };
    let room = time_to_live("land/fields0.toml", &|text| text.replacen("Barley", "Rye", 1));
    let script = time_to_live("land/roam.luau", &|text| text + "-- Edited.\n");
    assert!(builder.run("look").contains("Rye stands"));
    vec![
        figure("ms until a room's change is live", micros(room) / 1000.0).at_most(1000.0),
        figure("ms until a script's is, type check included", micros(script) / 1000.0).at_most(1000.0),
    ]
}
