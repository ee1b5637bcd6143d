//! When a shop is closed.

const HOURS_A_DAY: u32 = 24;

/// A bit for each hour of the day.
#[derive(Clone, Copy, Default)]
pub(super) struct Closed(u32);

impl Closed {
    pub fn unless(is_open: impl Fn(i64) -> bool) -> Closed {
        Closed((0..HOURS_A_DAY).filter(|&hour| !is_open(hour.into())).map(|hour| 1 << hour).sum())
    }

    /// When both are.
    pub fn with(self, other: Closed) -> Closed {
        Closed(self.0 & other.0)
    }

    fn at(self, hour: u32) -> bool {
        self.0 >> (hour % HOURS_A_DAY) & 1 == 1
    }

    /// Each hour at which it closes, with that at which it opens again. One that never opens has none.
    pub fn spans(self) -> Vec<[u32; 2]> {
        let closings = (0..HOURS_A_DAY).filter(|&hour| self.at(hour) && !self.at(hour + HOURS_A_DAY - 1));
        let opening = |from| (from..from + HOURS_A_DAY).find(|&hour| !self.at(hour));
        closings.filter_map(|from| Some([from, opening(from)? % HOURS_A_DAY])).collect()
    }
}
