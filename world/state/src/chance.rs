//! The one source of chance. ChaCha8 gives the same rolls on every platform.

use std::cell::RefCell;
use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

saved! {
    /// The generator's seed, and how far it has got.
    pub struct Position {
        pub seed: [u8; 32],
        pub words: u64,
    }
}

/// Rolls through `&self`, because formulas roll while they read the world.
pub struct Chance {
    source: RefCell<ChaCha8Rng>,
    /// Fractions that a play script has chosen for the next rolls.
    pub staged: RefCell<VecDeque<f64>>,
    /// A fraction that it has chosen for all rolls after those.
    pub steady: Option<f64>,
}

impl Default for Chance {
    fn default() -> Chance {
        Chance::new(0)
    }
}

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance {
            source: RefCell::new(ChaCha8Rng::seed_from_u64(seed)),
            staged: RefCell::default(),
            steady: None,
        }
    }

    pub(crate) fn position(&self) -> Position {
        Position { seed: self.source.borrow().get_seed(), words: self.rolls() }
    }

    pub(crate) fn go_to(&mut self, position: &Position) {
        let source = self.source.get_mut();
        *source = ChaCha8Rng::from_seed(position.seed);
        source.set_word_pos(position.words.into());
    }

    /// A count that rises with each roll.
    pub fn rolls(&self) -> u64 {
        self.source.borrow().get_word_pos() as u64
    }

    /// From 0 to `limit - 1`, or 0 when there is no such number.
    pub fn below(&self, limit: i64) -> i64 {
        if limit <= 1 {
            return 0;
        }
        match self.staged.borrow_mut().pop_front().or(self.steady) {
            Some(fraction) => (fraction * limit as f64) as i64,
            None => self.source.borrow_mut().random_range(0..limit),
        }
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
