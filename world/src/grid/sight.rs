//! Lines, and what can be seen from a spot.

use super::{AROUND, Grid, SIDES, Spot, Tiles};

/// The spots after `from`, up to and including `to`.
pub fn line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let east = to.0 - from.0;
    let south = to.1 - from.1;
    let length = east.abs().max(south.abs());
    let along =
        move |total: i32, step: i32| total.signum() * ((2 * total.abs() * step + length) / (2 * length));
    (1..=length).map(move |step| (from.0 + along(east, step), from.1 + along(south, step)))
}

impl Grid {
    /// The spots after `from` on the way to `to`. Nothing if either is off the grid.
    pub fn line(&self, from: Spot, to: Spot) -> impl Iterator<Item = Spot> + use<> {
        self.index(from).and(self.index(to)).map(|_| line(from, to)).into_iter().flatten()
    }

    /// Whether only `clear` tiles lie between the two. It is the same from either end.
    pub fn is_clear(&self, one: Spot, other: Spot, clear: Tiles) -> bool {
        let is_open = |from, to| line(from, to).all(|spot| spot == to || clear.has(self.tile(spot)));
        self.index(one).and(self.index(other)).is_some() && (is_open(one, other) || is_open(other, one))
    }

    /// Sees what is lit and in line, and what is in line within `reach` even in the dark. From a doorway, that is
    /// all that could be seen from just inside.
    pub fn look(&mut self, from: Spot, clear: Tiles, reach: i32) {
        let beside = |(x, y): Spot, (east, south): Spot| (x.saturating_add(east), y.saturating_add(south));
        let is_bright = |spot| self.is_lit(spot) && clear.has(self.tile(spot));
        let inside = SIDES
            .map(|way| beside(from, way))
            .into_iter()
            .filter(|&it| !clear.has(self.tile(from)) && is_bright(it));
        let eyes: Vec<_> = inside.chain([from]).collect();
        let mut seen = vec![false; self.tiles.len()];
        for (spot, index) in self.spots(self.area()).zip(0..) {
            let is_near = spot.0.abs_diff(from.0).max(spot.1.abs_diff(from.1)) as i64 <= reach.into();
            if is_bright(spot) && eyes.iter().any(|&eye| self.is_clear(eye, spot, clear)) {
                // A lit floor shows the walls round it.
                let walls = AROUND
                    .iter()
                    .map(|&way| beside(spot, way))
                    .filter(|&it| self.is_lit(it) && !clear.has(self.tile(it)));
                walls.chain([spot]).filter_map(|it| self.index(it)).for_each(|index| seen[index] = true);
            } else if is_near && self.is_clear(from, spot, clear) {
                seen[index] = true;
            }
        }
        self.seen = seen;
    }

    pub fn look_away(&mut self) {
        self.seen.clear();
    }

    pub fn sees(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|index| self.seen.get(index) == Some(&true))
    }

    /// Remembers each tile in sight, or with `all` every one, as `guise` shows it.
    pub fn memorise(&mut self, all: bool, guise: impl Fn(u8) -> u8) {
        for index in (0..self.tiles.len()).filter(|&index| all || self.seen.get(index) == Some(&true)) {
            self.memory[index] = guise(self.tiles[index]);
        }
    }
}
