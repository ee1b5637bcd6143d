//! The one source of chance. ChaCha8 gives the same rolls on every platform.

use std::cell::RefCell;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Rolls through `&self`, because formulas roll while they read the world.
pub(crate) struct Chance(RefCell<ChaCha8Rng>);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(RefCell::new(ChaCha8Rng::seed_from_u64(seed)))
    }

    /// From 0 to `limit - 1`, or 0 when there is no such number.
    pub fn below(&self, limit: i64) -> i64 {
        if limit <= 1 { 0 } else { self.0.borrow_mut().random_range(0..limit) }
    }

    pub fn percent(&self, chance: impl Into<i64>) -> bool {
        self.below(100) < chance.into()
    }

    /// From `least` up to twice that.
    pub fn span_from(&self, least: u64) -> u64 {
        least + self.below(least as i64) as u64
    }

    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as i64) as usize)
    }
}
