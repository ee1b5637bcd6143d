//! Giving each room of a pack, and each neighbour outside it, a cell on a floor.

use std::collections::{BTreeMap, HashSet, VecDeque};

use crate::schema::{Direction, Room};
use crate::{Content, Id, PackId};

/// East, south, and the floor.
pub(super) type Cell = [i32; 3];

#[derive(Default)]
pub(super) struct Layout {
    pub cells: BTreeMap<Id<Room>, Cell>,
    taken: HashSet<Cell>,
    /// The first column that nothing has used.
    east_edge: i32,
}

pub(super) fn step_of(content: &Content, direction: &Direction) -> Option<Cell> {
    content.compass(direction).map(|compass| compass.step)
}

pub(super) fn lay_out(content: &Content, pack: PackId) -> Layout {
    let rooms = &content.rooms;
    let mut layout = Layout::default();
    let is_own = |room: Id<Room>| rooms.pack(room) == pack;
    // The way in is on floor 0.
    let own = rooms.ids().filter(|&room| is_own(room));
    let entrances = own.clone().filter(|&room| rooms[room].exits.values().any(|exit| !is_own(exit.to)));
    for first in entrances.chain(own) {
        if layout.cells.contains_key(&first) {
            continue;
        }
        layout.put(first, layout.free_near([layout.east_edge + 1, 0, 0], [0; 3]));
        // Exits with a direction go first, so that named ones take only the cells left over.
        let mut open = VecDeque::from([first]);
        let mut named = VecDeque::new();
        loop {
            while let Some(room) = open.pop_front() {
                for (direction, exit) in &rooms[room].exits {
                    match step_of(content, direction).filter(|step| is_own(exit.to) || step[2] == 0) {
                        _ if layout.cells.contains_key(&exit.to) => {}
                        Some(step) => {
                            layout.put(exit.to, layout.free_near(layout.cells[&room], step));
                            open.extend(Some(exit.to).filter(|&to| is_own(to)));
                        }
                        None => named.push_back((room, exit.to)),
                    }
                }
            }
            let Some((from, to)) =
                std::iter::from_fn(|| named.pop_front()).find(|(_, to)| !layout.cells.contains_key(to))
            else {
                break;
            };
            layout.put(to, layout.free_near(layout.cells[&from], [0; 3]));
            open.extend(Some(to).filter(|&to| is_own(to)));
        }
    }
    layout
}

impl Layout {
    fn put(&mut self, room: Id<Room>, cell: Cell) {
        self.cells.insert(room, cell);
        self.taken.insert(cell);
        self.east_edge = self.east_edge.max(cell[0] + 1);
    }

    fn free_near(&self, [x, y, floor]: Cell, [east, south, up]: Cell) -> Cell {
        let wanted = [x + east, y + south, floor + up];
        let around = (1..).flat_map(|far| {
            let ring =
                (-far..=far).flat_map(move |side| [[side, -far], [far, side], [-side, far], [-far, -side]]);
            let mut ring: Vec<[i32; 2]> = ring.collect();
            ring.sort_by_key(|[across, down]| across.abs() + down.abs());
            ring.into_iter().map(move |[across, down]| [x + east + across, y + south + down, floor + up])
        });
        std::iter::once(wanted).chain(around).find(|cell| !self.taken.contains(cell)).unwrap_or_default()
    }
}
