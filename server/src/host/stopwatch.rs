//! The clock that scripts are timed by.

use std::cell::Cell;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

/// Asking the kernel costs far more than reading the wall clock, which stands in for this many nanoseconds.
const FRESH_FOR: u64 = 2_000_000;

thread_local!(static LAST_READ: Cell<Option<(u64, u64)>> = const { Cell::new(None) });

/// Each command reads it twice, and sums of plain numbers cost less than those of `Instant`s.
fn nanoseconds(clock: ClockId) -> u64 {
    let time = clock_gettime(clock);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// The time that this thread has run for, so that a script is not blamed when the machine stalls.
pub fn thread_time() -> Duration {
    let now = nanoseconds(ClockId::Monotonic);
    let (then, time) = LAST_READ.get().filter(|&(then, _)| now - then < FRESH_FOR).unwrap_or_else(|| {
        let reading = (now, nanoseconds(ClockId::ThreadCPUTime));
        LAST_READ.set(Some(reading));
        reading
    });
    Duration::from_nanos(time + (now - then))
}
