//! Letting other threads go first during a commit, which may share a core with one that players are waiting for.
//!
//! The store has no lower priority than they do, since a busy machine could then hold up saving for good.

use std::time::{Duration, Instant};

const ITEMS_BETWEEN_YIELDS: usize = 8;
/// It stops yielding after this long, so that a busy machine cannot hold up saving.
const YIELDS_FOR: Duration = Duration::from_millis(20);

pub(super) fn yielding<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let began = Instant::now();
    items.into_iter().zip(1..).map(move |(item, count)| {
        if count % ITEMS_BETWEEN_YIELDS == 0 && began.elapsed() < YIELDS_FOR {
            std::thread::yield_now();
        }
        item
    })
}
