//! 10,000 players at one command a second in the large land, until the server is killed.

use std::time::{Duration, Instant};

use magesoul_tests::{Game, number_after};

use crate::Size;
use crate::baseline::Baseline;
use crate::crowd::{Crowd, ask};
use crate::player::Players;
use crate::process::with_cpu_time;
use crate::report::{Figure, figure, micros, percentile};

pub fn round(size: Size) -> Vec<Figure> {
    let land = super::large_land(size);
    let count = size.count(10_000);
    let game = land.game();
    let time = size.seconds(20).max(Duration::from_secs(8));
    let server = game.serve();
    let (mut crowd, mut players) = Players::enter(&server, land, count);
    let purse = purses(&mut crowd)[0];

    crowd.once_a_second(&mut players, |spent| spent < size.seconds(5));
    let bytes_before = crowd.bytes_read;
    let (mut waits, cpu) =
        with_cpu_time(server.id(), || crowd.once_a_second(&mut players, |spent| spent < time));
    let bytes = (crowd.bytes_read - bytes_before) / waits.len();
    let memory = server.memory_kib();
    let killed = Instant::now();
    server.kill();
    drop(crowd);
    let oldest_lost = oldest_lost(&game, &players, count, purse, killed);

    let baseline = Baseline::answering(&vec![b'.'; bytes]);
    let mut crowd = Crowd::of_strangers(baseline.address, count);
    let (mut bare, bare_cpu) = with_cpu_time(baseline.id(), || {
        crowd.once_a_second(&mut |_| ask("look", &["."]), |spent| spent < time)
    });

    let beats = &players.beat_errors;
    let looted = (0..count).map(|it| players.coins_of(it).len()).sum::<usize>();
    assert!(!beats.is_empty() && looted > 0 && players.spells > 0, "they did not fight, cast and loot");

    let [ours, theirs] =
        [&mut waits, &mut bare].map(|waits| [50, 99].map(|it| micros(percentile(waits, it))));
    vec![
        figure("corpses looted", looted as f64),
        figure("spells that landed", players.spells as f64),
        figure("MiB of memory", memory as f64 / 1024.0),
        figure("% of a core", 100.0 * cpu.div_duration_f64(time)),
        figure("% of a core, baseline", 100.0 * bare_cpu.div_duration_f64(time)),
        figure("µs to the median reply", ours[0]),
        figure("µs to the median reply, baseline", theirs[0]),
        figure("µs to the p99 reply", ours[1]),
        figure("µs to the p99 reply, baseline", theirs[1]),
        figure("p99, against the baseline", ours[1] / theirs[1]).at_most(5.0),
        super::punctuality(beats),
        figure("ms of age of the oldest gain lost to SIGKILL", micros(oldest_lost) / 1000.0).at_most(1000.0),
    ]
}

fn purses(crowd: &mut Crowd) -> Vec<i64> {
    let mut purses = vec![0; crowd.count()];
    (0..crowd.count()).for_each(|client| crowd.send(client, ask("balance", &["in hand"]), Instant::now()));
    crowd.settle(|heard| {
        if heard.answers.is_some() {
            purses[heard.client] = number_after(&String::from_utf8_lossy(heard.text), "bank, and ");
        }
    });
    purses
}

/// Logs everyone in again, and compares each purse with the coins that its owner was told of.
fn oldest_lost(game: &Game, players: &Players, count: usize, first_purse: i64, killed: Instant) -> Duration {
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.log_in("connect", 0..count, |_| Vec::new());
    let lost = purses(&mut crowd).into_iter().enumerate().filter_map(|(player, purse)| {
        let told = players.coins_of(player);
        let kept = (purse - first_purse) as usize;
        assert!(kept <= told.len(), "a coin came from nowhere");
        told.get(kept).map(|&at| killed.saturating_duration_since(at))
    });
    lost.max().unwrap_or_default()
}
