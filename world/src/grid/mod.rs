//! Grids of tiles, with light, sight, memory and paths. A tile is one character, which means what a pack says.

mod digging;
mod paths;
mod sight;
mod turns;

pub use digging::{Chamber, Plan};
pub use paths::Going;
pub use turns::turn_order;

pub const MAX_SIDE: i32 = 200;
/// Column and row, from 0.
pub type Spot = (i32, i32);

const ROCK: u8 = b' ';
const SIDES: [Spot; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const AROUND: [Spot; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A set of tiles, written as a string of them.
#[derive(Clone, Copy, Default)]
pub struct Tiles(u128);

impl Tiles {
    pub fn of(tiles: &[u8]) -> Tiles {
        Tiles(tiles.iter().fold(0, |set, tile| set | 1 << (tile & 0x7f)))
    }

    pub fn has(self, tile: u8) -> bool {
        self.0 & 1 << (tile & 0x7f) != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn grown(self, by: i32) -> Rect {
        Rect { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }
}

#[derive(Clone)]
pub struct Grid {
    width: i32,
    tiles: Vec<u8>,
    lit: Vec<bool>,
    /// What the viewer remembers of each cell, or a blank.
    memory: Vec<u8>,
    /// From the last look.
    seen: Vec<bool>,
    /// From the last spread, which is not saved.
    steps: Vec<u16>,
}

/// A grid as it is saved: its cells row by row, and the lengths of its dark and lit runs by turns.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct SavedGrid {
    width: i32,
    tiles: String,
    memory: String,
    light: Vec<u16>,
    #[serde(default)]
    sight: Vec<u16>,
}

/// The lengths of the false and true runs, by turns.
fn runs_of(flags: &[bool]) -> Vec<u16> {
    let runs = flags.chunk_by(|one, other| one == other).map(|run| run.len() as u16);
    (flags.first() == Some(&true)).then_some(0).into_iter().chain(runs).collect()
}

fn flags_of(runs: &[u16], most: usize) -> Vec<bool> {
    let runs = runs.iter().zip([false, true].into_iter().cycle());
    runs.flat_map(|(&length, flag)| std::iter::repeat_n(flag, length.into())).take(most).collect()
}

impl Grid {
    pub fn new(width: i32, height: i32, tile: u8) -> Option<Grid> {
        let cells = [width, height]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side))
            .then(|| (width * height) as usize)?;
        let tiles = vec![tile; cells];
        let lit = vec![false; cells];
        let memory = vec![ROCK; cells];
        Some(Grid { width, tiles, lit, memory, seen: Vec::new(), steps: Vec::new() })
    }

    pub fn area(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.tiles.len() as i32 / self.width }
    }

    fn index(&self, (x, y): Spot) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..MAX_SIDE).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize).filter(|&index| index < self.tiles.len())
    }

    /// Those of an area that are on the grid, row by row.
    pub fn spots(&self, area: Rect) -> impl Iterator<Item = Spot> + use<> {
        let (whole, end) =
            (self.area(), |start: i32, length: i32, most: i32| start.saturating_add(length).min(most));
        let columns = area.x.max(0)..end(area.x, area.width, whole.width);
        (area.y.max(0)..end(area.y, area.height, whole.height))
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// Beyond the edge is rock.
    pub fn tile(&self, spot: Spot) -> u8 {
        self.index(spot).map_or(ROCK, |index| self.tiles[index])
    }

    pub fn set(&mut self, spot: Spot, tile: u8) {
        if let Some(index) = self.index(spot) {
            self.tiles[index] = tile;
        }
    }

    pub fn fill(&mut self, area: Rect, tile: u8) {
        self.spots(area).for_each(|spot| self.set(spot, tile));
    }

    pub fn find(&self, tiles: Tiles, area: Rect) -> impl Iterator<Item = Spot> {
        self.spots(area).filter(move |&spot| tiles.has(self.tile(spot)))
    }

    pub fn is_lit(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|index| self.lit[index])
    }

    pub fn light(&mut self, area: Rect, is_lit: bool) {
        self.spots(area).for_each(|(x, y)| self.lit[(y * self.width + x) as usize] = is_lit);
    }

    pub fn recall(&self, spot: Spot) -> u8 {
        self.index(spot).map_or(ROCK, |index| self.memory[index])
    }

    pub fn remember(&mut self, spot: Spot, glyph: u8) {
        if let Some(index) = self.index(spot) {
            self.memory[index] = glyph;
        }
    }

    pub fn saved(&self) -> SavedGrid {
        let text = |cells: &[u8]| String::from_utf8_lossy(cells).into_owned();
        let light = runs_of(&self.lit);
        let sight = runs_of(&self.seen);
        SavedGrid { width: self.width, tiles: text(&self.tiles), memory: text(&self.memory), light, sight }
    }

    pub fn restored(saved: SavedGrid) -> Option<Grid> {
        let blank =
            Grid::new(saved.width, i32::try_from(saved.tiles.len()).ok()?.checked_div(saved.width)?, ROCK)?;
        let [lit, seen] = [&saved.light, &saved.sight].map(|runs| flags_of(runs, blank.tiles.len()));
        let is_whole = [saved.tiles.len(), saved.memory.len(), lit.len()] == [blank.tiles.len(); 3];
        is_whole.then(|| Grid { tiles: saved.tiles.into(), memory: saved.memory.into(), lit, seen, ..blank })
    }
}
