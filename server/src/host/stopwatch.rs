//! The clock that scripts are timed by.

use std::cell::Cell;
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

/// Asking the kernel costs far more than reading the wall clock, which stands in for this long.
const FRESH_FOR: Duration = Duration::from_millis(2);

thread_local!(static LAST_READ: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) });

/// The time that this thread has run for, so that a script is not blamed when the machine stalls.
pub fn thread_time() -> Duration {
    let now = Instant::now();
    if let Some((then, time)) = LAST_READ.get().filter(|&(then, _)| now - then < FRESH_FOR) {
        return time + (now - then);
    }
    let time = Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    LAST_READ.set(Some((now, time)));
    time
}
