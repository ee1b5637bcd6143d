//! Shortest ways across a grid.

use std::collections::VecDeque;

use super::{AROUND, Grid, ROCK, Spot, Tiles};

const UNREACHED: u16 = u16::MAX;

/// How something gets about.
#[derive(Default)]
pub struct Going {
    pub over: Tiles,
    /// Tiles that are never entered or left on a diagonal, such as doors.
    pub square: Tiles,
    /// It goes by what is remembered, and not by what is there.
    pub by_memory: bool,
    pub avoiding: Vec<Spot>,
}

impl Grid {
    fn ways_from<'a>(&'a self, (x, y): Spot, going: &'a Going) -> impl Iterator<Item = Spot> + 'a {
        // A door may be remembered as the thing that lies in it, and is still a door.
        let is_known = move |spot| !going.by_memory || self.recall(spot) != ROCK;
        let is_square = move |spot| going.square.has(self.tile(spot)) && is_known(spot);
        let ways = AROUND.iter().map(move |(east, south)| (x + east, y + south));
        ways.filter(move |&to| to.0 == x || to.1 == y || !(is_square((x, y)) || is_square(to)))
    }

    fn steps_from(&self, starts: &[Spot], going: &Going, most: u16) -> Vec<u16> {
        let cells = if going.by_memory { &self.memory } else { &self.tiles };
        let mut is_open: Vec<_> = cells.iter().map(|&tile| going.over.has(tile)).collect();
        going.avoiding.iter().filter_map(|&spot| self.index(spot)).for_each(|index| is_open[index] = false);
        let mut steps = vec![UNREACHED; cells.len()];
        let mut frontier: VecDeque<_> =
            starts.iter().filter_map(|&spot| Some((spot, self.index(spot)?))).collect();
        frontier.iter().for_each(|&(_, index)| steps[index] = 0);
        while let Some((spot, index)) = frontier.pop_front().filter(|&(_, index)| steps[index] < most) {
            for (next, place) in
                self.ways_from(spot, going).filter_map(|next| Some((next, self.index(next)?)))
            {
                if is_open[place] && steps[place] == UNREACHED {
                    steps[place] = steps[index] + 1;
                    frontier.push_back((next, place));
                }
            }
        }
        steps
    }

    /// Counts the steps to every spot within `most` of the nearest start, for [`Grid::steps`].
    pub fn spread(&mut self, starts: &[Spot], going: &Going, most: u16) {
        self.steps = self.steps_from(starts, going, most.min(UNREACHED - 1));
    }

    pub fn steps(&self, spot: Spot) -> Option<u16> {
        self.steps.get(self.index(spot)?).copied().filter(|&steps| steps != UNREACHED)
    }

    /// The steps after `from` to the nearest goal. Neither end need be open.
    pub fn path(&self, from: Spot, goals: &[Spot], going: &Going) -> Option<Vec<Spot>> {
        self.index(from)?;
        let steps = self.steps_from(goals, going, UNREACHED - 1);
        let mut path = Vec::new();
        let mut here = from;
        let steps_at = |spot| self.index(spot).map_or(UNREACHED, |index| steps[index]);
        while steps_at(here) != 0 {
            here = self
                .ways_from(here, going)
                .min_by_key(|&next| steps_at(next))
                .filter(|&next| steps_at(next) != UNREACHED)?;
            path.push(here);
        }
        Some(path)
    }
}
