//! One channel message to 10,000 listeners, while one more player keeps typing.

use std::time::{Duration, Instant};

use crate::Size;
use crate::baseline::Baseline;
use crate::crowd::{Ask, Crowd, ask};
use crate::driving::typing_meanwhile;
use crate::land::set_out_for;
use crate::report::{Figure, figure, micros, percentile};

const WORDS: &str = "Is anyone going to the barrows tonight?";
const MESSAGES: usize = 21;

pub fn round(size: Size) -> Vec<Figure> {
    let game = super::bare_land(1000).game();
    let count = size.count(10_000);
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.log_in("create", 0..count, |player| set_out_for(player % 1000));
    let (ours, heard) = median_delivery(&mut crowd);
    let (mut waits, during) = typing_meanwhile(&server, || median_delivery(&mut crowd).0);
    drop((server, crowd));

    let baseline = Baseline::answering(&heard);
    let (bare, _) = median_delivery(&mut Crowd::of_strangers(baseline.address, count));
    vec![
        figure("ms until all have it", micros(ours) / 1000.0),
        figure("ms until all have it, baseline", micros(bare) / 1000.0),
        figure("against the baseline", ours.div_duration_f64(bare)).at_most(1.3),
        figure("ms until all have it, beside a typist", micros(during) / 1000.0),
        figure("ms to the typist's median reply", micros(percentile(&mut waits, 50)) / 1000.0),
        figure("ms to the typist's p99 reply", micros(percentile(&mut waits, 99)) / 1000.0),
    ]
}

/// Also returns what a listener is sent.
fn median_delivery(crowd: &mut Crowd) -> (Duration, Vec<u8>) {
    let mut last = Vec::new();
    let mut deliver = |_| {
        (1..crowd.count()).for_each(|client| crowd.send(client, Ask::listening_for(WORDS), Instant::now()));
        let began = Instant::now();
        crowd.send(0, ask(format!("chat {WORDS}"), &[WORDS]), began);
        crowd.settle(|heard| heard.text.clone_into(&mut last));
        began.elapsed()
    };
    let mut times: Vec<_> = (0..MESSAGES).map(&mut deliver).collect();
    (percentile(&mut times, 50), last)
}
