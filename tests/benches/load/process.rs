//! What another process has used.

use std::time::Duration;

/// Of the threads that it has now, in the kernel and out of it.
pub fn cpu_time(process: u32) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).expect("it runs").flatten();
    let nanoseconds = threads.filter_map(|thread| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
    });
    Duration::from_nanos(nanoseconds.sum())
}

pub fn with_cpu_time<T>(process: u32, work: impl FnOnce() -> T) -> (T, Duration) {
    let before = cpu_time(process);
    (work(), cpu_time(process).saturating_sub(before))
}
