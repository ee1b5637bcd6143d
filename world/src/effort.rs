//! How much work the world has done, by which turns are ended and charged.

use std::time::Duration;

use crate::World;

/// What it will cost the host to send one line to one player.
const LINE_COST: Duration = Duration::from_micros(3);
/// Timers, or one player's line, give way to others after this much work.
pub(crate) const TIME_SLICE: Duration = Duration::from_millis(4);

impl World {
    pub(crate) fn has_worked_until(&self, effort: Duration) -> bool {
        self.journal.measured((self.effort() >= effort).into()) != 0
    }

    /// It only ever grows, so the cost of something is the difference between two readings.
    ///
    /// With no stopwatch it is estimated from scripts' steps, so that a play script repeats exactly.
    pub(crate) fn effort(&self) -> Duration {
        let output = Duration::from_nanos(self.sessions.lines_sent * LINE_COST.as_nanos() as u64);
        self.scripts.time_or_estimate() + output
    }
}
