//! 1,000 players in one room, or 1,000 things on a floor, against 100.

use std::time::Instant;

use crate::Size;
use crate::crowd::{Crowd, ask};
use crate::driving::Work;
use crate::land::{Land, set_out_for};
use crate::report::{Figure, figure};

/// Two screens.
const READABLE_LINES: f64 = 48.0;

struct Costs {
    say: Work,
    walk: Work,
    look: Work,
    take: Work,
    lines: usize,
}

pub fn round(size: Size) -> Vec<Figure> {
    let few = size.count(1000) / 10;
    let many = size.count(1000);
    let [players, things] = [[(few, 0), (many, 0)], [(1, few), (1, many)]]
        .map(|pair| pair.map(|(players, things)| measure(size, players, things)));
    let mut figures = Vec::new();
    for (what, [few, many]) in [
        ("players, say", players.each_ref().map(|it| &it.say)),
        ("players, leave and return", players.each_ref().map(|it| &it.walk)),
        ("players, look", players.each_ref().map(|it| &it.look)),
        ("things, look", things.each_ref().map(|it| &it.look)),
        ("things, drop and get", things.each_ref().map(|it| &it.take)),
    ] {
        let output = |work: &Work| work.bytes as f64 / work.commands as f64;
        figures.extend([
            figure(format!("{what}: µs of CPU among 1,000"), many.micros_each()),
            figure(format!("{what}: growth in output"), output(many) / output(few)),
            figure(format!("{what}: growth in CPU"), many.micros_each() / few.micros_each()),
        ]);
    }
    figures.push(figure("lines to list 1,000 players", players[1].lines as f64).at_most(READABLE_LINES));
    figures.push(figure("lines to list 1,000 things", things[1].lines as f64).at_most(READABLE_LINES));
    figures
}

/// One of the players types.
fn measure(size: Size, players: usize, things: usize) -> Costs {
    let game = Land { clutter: things, ..super::bare_land(100) }.game();
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.log_in("create", 0..players, |_| set_out_for(0));
    let here = Land::name(0);
    let mut lines = 0;
    crowd.send(0, ask("look", &[&here]), Instant::now());
    crowd.settle(|heard| {
        // Late arrivals may be announced ahead of it.
        let text = String::from_utf8_lossy(heard.text);
        heard
            .answers
            .into_iter()
            .for_each(|_| lines = text.lines().skip_while(|line| !line.contains(&here)).count())
    });

    let mut cost =
        |line, answer| crowd.back_to_back(server.id(), 1, size.seconds(1), |_| ask(line, &[answer]));
    let look = cost("look", &here);
    let take = cost("drop sickle;get sickle", "You pick up");
    Costs { look, take, say: cost("say Make room!", "You say"), walk: cost("north;south", &here), lines }
}
