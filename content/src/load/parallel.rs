//! Sharing the parsing of a large pack among the processor's cores.

use std::sync::{Mutex, PoisonError};

/// More threads would only wait for memory.
const MOST_THREADS: usize = 4;

/// Gives the results in the order of `items`. Each thread takes a `batch` of them at a time.
///
/// The threads end with the work, and do not wait in a pool, so that the memory which they used can be used again.
pub(super) fn map<T: Send, R: Send>(items: Vec<T>, batch: usize, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    if items.len() <= batch {
        return items.into_iter().map(work).collect();
    }
    let mut results: Vec<Option<R>> = std::iter::repeat_with(|| None).take(items.len()).collect();
    let waiting = Mutex::new(items.into_iter().zip(&mut results));
    let take_batch =
        || Vec::from_iter(waiting.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(batch));
    let work_through = || {
        for (item, result) in std::iter::repeat_with(take_batch).take_while(|some| !some.is_empty()).flatten()
        {
            *result = Some(work(item));
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If no thread can be had, this one does it all.
            _ = std::thread::Builder::new().name("packs".into()).spawn_scoped(scope, work_through);
        }
        work_through();
    });
    drop(waiting);
    results.into_iter().map(|result| result.expect("each item has been taken")).collect()
}
