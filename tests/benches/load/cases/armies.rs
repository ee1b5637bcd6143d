//! 200 summoners, each with 30 summons in a fight, at one command a second.

use std::time::{Duration, Instant};

use crate::Size;
use crate::crowd::{Ask, Crowd, Heard, ask, has};
use crate::driving::Mind;
use crate::land::Land;
use crate::process::with_cpu_time;
use crate::report::{Figure, figure, micros, percentile};

/// The sparks' cooldown.
const SPELL_BEATS: u32 = 2;

struct Summoners {
    last_beats: Vec<Option<Instant>>,
    beat_errors: Vec<Duration>,
    commands: usize,
}

impl Mind for Summoners {
    fn next(&mut self, _: usize) -> Ask {
        self.commands += 1;
        match self.commands % 3 {
            0 => ask("followers", &["That is 30 of"]),
            1 => ask("order all attack ogre", &["go for the ogre"]),
            _ => ask("look", &["Your followers: "]),
        }
    }

    fn hear(&mut self, &Heard { client, text, .. }: &Heard) {
        if has(text, "15 sparks loose lightning") {
            let last = self.last_beats[client].replace(Instant::now());
            self.beat_errors.extend(last.map(|last| last.elapsed().abs_diff(SPELL_BEATS * super::HEARTBEAT)));
        }
    }
}

pub fn round(size: Size) -> Vec<Figure> {
    let count = size.count(200);
    let time = size.seconds(20).max(Duration::from_secs(10));
    let game = super::bare_land(count).game();
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.log_in("create", 0..count, |field| {
        let orders = "order sparks auto strike on;order all attack ogre";
        vec![ask(format!("plain;muster {field}"), &[&Land::name(field)]), ask(orders, &["go for the ogre"])]
    });
    let mut summoners = Summoners { last_beats: vec![None; count], beat_errors: Vec::new(), commands: 0 };
    let (mut waits, cpu) =
        with_cpu_time(server.id(), || crowd.once_a_second(&mut summoners, |spent| spent < time));
    assert!(summoners.beat_errors.len() >= count, "their summons did not fight");
    vec![
        figure("% of a core", 100.0 * cpu.div_duration_f64(time)),
        figure("µs to the p99 reply", micros(percentile(&mut waits, 99))),
        super::punctuality(&summoners.beat_errors),
    ]
}
