//! A restart in place in the middle of the `evening`.

use std::time::Duration;

use rustix::process::Signal;

use crate::Size;
use crate::player::Players;
use crate::report::{Figure, figure, percentile};

pub fn round(size: Size) -> Vec<Figure> {
    let land = super::large_land(size);
    let game = land.game();
    let server = game.serve();
    let (mut crowd, mut players) = Players::enter(&server, land, size.count(10_000));
    crowd.once_a_second(&mut players, |spent| spent < size.seconds(10));

    server.signal(Signal::USR2);
    let restarted_at = std::cell::OnceCell::new();
    let mut waits = crowd.once_a_second(&mut players, |spent| {
        assert!(spent < magesoul_tests::PATIENCE, "it did not restart");
        if restarted_at.get().is_none() && server.log().contains("restarting in place") {
            _ = restarted_at.set(spent);
        }
        restarted_at.get().is_none_or(|&at| spent < at + size.seconds(10).max(Duration::from_secs(2)))
    });
    vec![
        figure(
            "seconds to the restart, while play goes on",
            restarted_at.get().expect("it did").as_secs_f64(),
        ),
        figure("seconds of the longest wait for a reply", percentile(&mut waits, 100).as_secs_f64())
            .at_most(3.0),
    ]
}
