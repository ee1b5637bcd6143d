//! One round of each kind of work.

mod armies;
mod broadcast;
mod dungeon;
mod empty;
mod evening;
mod growth;
mod hogs;
mod logins;
mod look;
mod memory;
mod publishing;
mod saving_a_file;
mod throng;
mod triggers;
mod upgrade;

use std::time::Duration;

use crate::Size;
use crate::land::Land;
use crate::report::{Figure, figure};

type Case = fn(Size) -> Vec<Figure>;

pub const ALL: [(&str, Case); 15] = [
    ("look", look::round),
    ("evening", evening::round),
    ("upgrade", upgrade::round),
    ("memory", memory::round),
    ("broadcast", broadcast::round),
    ("empty", empty::round),
    ("triggers", triggers::round),
    ("logins", logins::round),
    ("growth", growth::round),
    ("throng", throng::round),
    ("hogs", hogs::round),
    ("armies", armies::round),
    ("dungeon", dungeon::round),
    ("watch", saving_a_file::round),
    ("publish", publishing::round),
];

pub const HEARTBEAT: Duration = Duration::from_secs(2);

/// From how far each time between two heartbeats was off. On time is within 2.5% of one.
fn punctuality(errors: &[Duration]) -> Figure {
    let on_time = errors.iter().filter(|&&error| error <= HEARTBEAT / 40).count();
    figure("% of heartbeats within 50 ms", 100.0 * on_time as f64 / errors.len() as f64).at_least(99.0)
}

fn large_land(size: Size) -> Land {
    Land { rooms: size.count(100_000), monsters: size.count(50_000), ..Land::default() }
}

fn bare_land(rooms: usize) -> Land {
    Land { rooms, ..Land::default() }
}
