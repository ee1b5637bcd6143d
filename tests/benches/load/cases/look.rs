//! `look`, from 100 clients back to back, 10 to a room.

use std::time::Instant;

use crate::Size;
use crate::baseline::Baseline;
use crate::crowd::{Crowd, ask};
use crate::driving::Work;
use crate::land::{Land, set_out_for};
use crate::report::{Figure, figure};

/// The server and the baseline take turns, so that a change in the machine's speed falls on both.
const TURNS: u32 = 10;

pub fn round(size: Size) -> Vec<Figure> {
    let game = super::bare_land(100).game();
    let clients = size.count(100);
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.log_in("create", 0..clients, |client| set_out_for(client / 10));
    let looks: Vec<_> = (0..clients).map(|client| ask("look", &[&Land::name(client / 10)])).collect();

    let mut reply = Vec::new();
    crowd.send(0, looks[0].clone(), Instant::now());
    crowd.settle(|heard| heard.answers.into_iter().for_each(|_| reply = heard.text.to_vec()));
    assert_eq!(String::from_utf8_lossy(&reply).matches(" is here.").count(), 9);
    let baseline = Baseline::answering(&reply);
    let mut strangers = Crowd::of_strangers(baseline.address, clients);

    let turn = size.seconds(5) / TURNS;
    let mut ours = Work::default();
    let mut bare = Work::default();
    for _ in 0..TURNS {
        ours += crowd.back_to_back(server.id(), clients, turn, |client: usize| looks[client].clone());
        bare += strangers.back_to_back(baseline.id(), clients, turn, |_| looks[0].clone());
    }
    vec![
        figure("bytes a reply", reply.len() as f64),
        figure("replies a second", ours.rate()),
        figure("replies a second, baseline", bare.rate()),
        figure("µs of CPU each", ours.micros_each()),
        figure("µs of CPU each, baseline", bare.micros_each()),
        figure("rate, against the baseline", ours.rate() / bare.rate()).at_least(0.75),
        figure("CPU, against the baseline", ours.micros_each() / bare.micros_each()).at_most(1.5),
    ]
}
