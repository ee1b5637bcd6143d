//! What one more connected, idle player costs, account included.

use crate::Size;
use crate::crowd::Crowd;
use crate::land::set_out_for;
use crate::report::{Figure, figure};

/// The first players pay for what all share.
const FIRST: usize = 10;

pub fn round(size: Size) -> Vec<Figure> {
    vec![
        figure("KiB a player", kib_each(size, false)).at_most(10.0),
        figure("KiB a player with MCCP2", kib_each(size, true)).at_most(45.0),
    ]
}

fn kib_each(size: Size, compressed: bool) -> f64 {
    let game = super::bare_land(1000).game();
    let count = size.count(10_000);
    let server = game.serve();
    let mut crowd = Crowd::new(server.telnet);
    crowd.wants_compression = compressed;
    crowd.log_in("create", 0..FIRST, set_out_for);
    let before = server.memory_kib();
    crowd.log_in("create", FIRST..FIRST + count, |player| set_out_for(player % 1000));
    assert_eq!(crowd.is_compressed(), compressed);
    (server.memory_kib() - before) as f64 / count as f64
}
