//! Level generators. One seed always gives the same level, and every open tile of it can reach every other.
//!
//! Rock is a blank, floor `.`, walls `-` and `|`, a door `+` and a corridor `#`.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Grid, ROCK, Rect, SIDES, Spot, Tiles};

/// Rock between two rooms' walls, so that a corridor can always pass.
const GAP: i32 = 2;

#[derive(serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The most rooms.
    pub rooms: u8,
    /// The least and most floor, each way.
    pub width: (u8, u8),
    pub height: (u8, u8),
    /// Corridors beyond those that join the rooms from left to right.
    pub loops: u8,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan { rooms: 9, width: (3, 14), height: (3, 6), loops: 3 }
    }
}

#[derive(Debug)]
pub struct Chamber {
    pub floor: Rect,
    pub doors: Vec<Spot>,
}

impl Grid {
    /// Floor, and walls round it.
    pub fn build_room(&mut self, floor: Rect) {
        self.fill(floor.grown(1), b'-');
        self.fill(Rect { y: floor.y, height: floor.height, ..floor.grown(1) }, b'|');
        self.fill(floor, b'.');
    }

    /// Returns the rooms from left to right. A grid too small for one gets none.
    pub fn dig_rooms(&mut self, plan: &Plan, seed: u64) -> Vec<Chamber> {
        let mut rolls = ChaCha8Rng::seed_from_u64(seed);
        let whole = self.area();
        let mut rooms = Vec::new();
        self.fill(whole, ROCK);
        for _ in 0..usize::from(plan.rooms) * 12 {
            let mut side = |(least, most): (u8, u8)| {
                i32::from(rolls.random_range(least.max(1)..=most.max(least).max(1)))
            };
            let (width, height) = (side(plan.width), side(plan.height));
            // A wall, and a corridor's width outside it, stay within the edge.
            let mut start = |length: i32, room: i32| {
                Some(room - length - 2).filter(|&last| last >= 3).map(|last| rolls.random_range(2..last))
            };
            let floor = start(width, whole.width).zip(start(height, whole.height + 1)).map(|(x, y)| Rect {
                x,
                y,
                width,
                height,
            });
            let is_free = |floor: &Rect| self.spots(floor.grown(1 + GAP)).all(|spot| self.tile(spot) == ROCK);
            if let Some(floor) = floor.filter(|floor| rooms.len() < plan.rooms.into() && is_free(floor)) {
                self.build_room(floor);
                rooms.push(Chamber { floor, doors: Vec::new() });
            }
        }
        rooms.sort_by_key(|room| room.floor.x);
        let count = rooms.len();
        (1..count).for_each(|next| self.join(&mut rooms, next - 1, next, &mut rolls));
        for _ in (0..plan.loops).filter(|_| count > 2) {
            let one = rolls.random_range(0..count - 2);
            self.join(&mut rooms, one, (one + rolls.random_range(2..5)).min(count - 1), &mut rolls);
        }
        rooms
    }

    fn join(&mut self, rooms: &mut [Chamber], one: usize, other: usize, rolls: &mut ChaCha8Rng) {
        let (first, second) = (rooms[one].floor, rooms[other].floor);
        let ends =
            [self.open_door(&mut rooms[one], second, rolls), self.open_door(&mut rooms[other], first, rolls)];
        self.dig_corridor(ends[0], ends[1], rolls);
    }

    /// In the wall that faces `toward`, unless one is near. Returns the spot outside it.
    fn open_door(&mut self, room: &mut Chamber, toward: Rect, rolls: &mut ChaCha8Rng) -> Spot {
        let Rect { x, y, width, height } = room.floor;
        let (column, row) = (x + rolls.random_range(0..width), y + rolls.random_range(0..height));
        let (door, out) = if toward.x > x + width {
            ((x + width, row), (1, 0))
        } else if toward.x + toward.width < x {
            ((x - 1, row), (-1, 0))
        } else if toward.y > y {
            ((column, y + height), (0, 1))
        } else {
            ((column, y - 1), (0, -1))
        };
        let neighbour =
            room.doors.iter().find(|known| known.0.abs_diff(door.0) + known.1.abs_diff(door.1) <= 1);
        let door = neighbour.copied().unwrap_or_else(|| *room.doors.push_mut(door));
        self.set(door, b'+');
        (door.0 + out.0, door.1 + out.1)
    }

    fn dig_corridor(&mut self, from: Spot, to: Spot, rolls: &mut ChaCha8Rng) {
        let diggable = Tiles::of(b" #");
        let mut steps = vec![u32::MAX; self.tiles.len()];
        let beside = |(x, y): Spot| SIDES.map(|(east, south)| (x + east, y + south));
        let mut frontier = vec![to];
        let mut next_ring = Vec::new();
        let start = self.index(from);
        for count in 0.. {
            for spot in frontier.drain(..) {
                let Some(index) = self.index(spot) else { continue };
                if steps[index] == u32::MAX && diggable.has(self.tiles[index]) {
                    steps[index] = count;
                    next_ring.extend_from_slice(&beside(spot));
                }
            }
            if next_ring.is_empty() || start.is_some_and(|start| steps[start] != u32::MAX) {
                break;
            }
            std::mem::swap(&mut frontier, &mut next_ring);
        }
        let steps_at = |grid: &Grid, spot| grid.index(spot).map_or(u32::MAX, |index| steps[index]);
        let mut here = Some(from);
        let mut heading = (0, 0);
        while let Some(spot) = here {
            self.set(spot, b'#');
            let nearer: Vec<_> = beside(spot)
                .into_iter()
                .filter(|&next| steps_at(self, next) < steps_at(self, spot))
                .collect();
            // It joins a corridor where it can, and otherwise mostly keeps straight on.
            let straight = Some((spot.0 + heading.0, spot.1 + heading.1))
                .filter(|next| nearer.contains(next) && rolls.random_bool(0.8));
            here = nearer
                .iter()
                .copied()
                .find(|&next| self.tile(next) == b'#')
                .or(straight)
                .or_else(|| nearer.choose(rolls).copied());
            heading = here.map_or(heading, |next| (next.0 - spot.0, next.1 - spot.1));
        }
    }

    /// Fills an area with a maze that has one way between any two spots.
    pub fn dig_maze(&mut self, area: Rect, seed: u64) {
        let mut rolls = ChaCha8Rng::seed_from_u64(seed);
        let spots: Vec<_> = self.spots(area).collect();
        let (Some(&first), Some(&last)) = (spots.first(), spots.last()) else { return };
        // Walls lie on even columns and rows, so an even side loses its last.
        let last = (last.0 - (last.0 - first.0) % 2, last.1 - (last.1 - first.1) % 2);
        for &(x, y) in spots.iter().filter(|&&(x, y)| x <= last.0 && y <= last.1) {
            self.set((x, y), if (y - first.1) % 2 == 0 { b'-' } else { b'|' });
        }
        let is_inside = |(x, y): Spot| x > first.0 && x < last.0 && y > first.1 && y < last.1;
        let mut trail: Vec<_> =
            Some((first.0 + 1, first.1 + 1)).filter(|&start| is_inside(start)).into_iter().collect();
        while let Some(&(x, y)) = trail.last() {
            self.set((x, y), b'.');
            let mut ways = SIDES;
            ways.shuffle(&mut rolls);
            let is_fresh = |&(east, south): &Spot| {
                is_inside((x + 2 * east, y + 2 * south)) && self.tile((x + 2 * east, y + 2 * south)) != b'.'
            };
            match ways.into_iter().find(is_fresh) {
                Some((east, south)) => {
                    self.set((x + east, y + south), b'.');
                    trail.push((x + 2 * east, y + 2 * south));
                }
                None => _ = trail.pop(),
            }
        }
    }
}
