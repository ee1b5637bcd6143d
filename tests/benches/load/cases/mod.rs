//! One round of each kind of work.

mod broadcast;
mod empty;
mod evening;
mod growth;
mod logins;
mod look;
mod memory;
mod saving_a_file;
mod throng;

use crate::Size;
use crate::land::Land;
use crate::report::Figure;

type Case = fn(Size) -> Vec<Figure>;

pub const ALL: [(&str, Case); 9] = [
    ("look", look::round),
    ("evening", evening::round),
    ("memory", memory::round),
    ("broadcast", broadcast::round),
    ("empty", empty::round),
    ("logins", logins::round),
    ("growth", growth::round),
    ("throng", throng::round),
    ("watch", saving_a_file::round),
];

fn large_land(size: Size) -> Land {
    Land { rooms: size.count(100_000), monsters: size.count(50_000), ..Land::default() }
}

fn bare_land(rooms: usize) -> Land {
    Land { rooms, ..Land::default() }
}
