//! How long one player waits while another's line, or a pack's timers, want all of the world's time.

use std::time::{Duration, Instant};

use crate::Size;
use crate::crowd::{Crowd, ask};
use crate::driving::typing_meanwhile;
use crate::land::{Land, set_out_for};
use crate::report::{Figure, figure, micros, percentile};

const HIVE: &str = "
[monsters.drone]
name = 'a drone'
text = 'It is busy.'
level = 1
script = 'drone'
";

const DRONE: &str = "
on.spawn(function()
    while true do
        wait(0.1)
        for _ = 1, 90000 do end
    end
end)
";

pub fn round(size: Size) -> Vec<Figure> {
    let things = "get all;drop all;".repeat(24);
    vec![
        worst_reply("200 things moved before 400", during_a_line(size, &things)),
        worst_reply("walks of 200 steps past 400", during_a_line(size, &"200n;".repeat(5))),
        worst_reply("200 heavy scenes", among_timers(size)),
    ]
}

fn worst_reply(what: &str, mut waits: Vec<Duration>) -> Figure {
    figure(format!("ms to the worst reply, {what}"), micros(percentile(&mut waits, 100)) / 1000.0)
        .at_most(50.0)
}

/// The land is one row of fields, so each step north comes back to the crowd.
fn during_a_line(size: Size, line: &str) -> Vec<Duration> {
    let game = Land { clutter: 190, ..super::bare_land(10) }.game();
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.log_in("create", 0..size.count(400) + 1, |_| set_out_for(0));
    typing_meanwhile(&server, || {
        crowd.send(0, ask(format!("{line}time"), &["o'clock"]), Instant::now());
        crowd.settle(|_| {});
    })
    .0
}

fn among_timers(size: Size) -> Vec<Duration> {
    let game = super::bare_land(10).game();
    let drones = vec!["drone"; size.count(200)];
    let hive =
        format!("[rooms.hive]\nname = 'A hive'\ntext = 'It hums.'\nisolated = true\nmonsters = {drones:?}");
    game.write("land/hive.toml", &(hive + HIVE));
    game.write("land/drone.luau", DRONE);
    typing_meanwhile(&game.serve(), || std::thread::sleep(size.seconds(3))).0
}
