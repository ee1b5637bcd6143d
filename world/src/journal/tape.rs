//! Values in bincode, one after another.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::SEGMENT_BYTES;

/// A tape is kept in pieces of about this size, because to grow one long buffer would pause the game.
const PIECE_BYTES: usize = 32 << 10;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tape {
    full: Vec<Box<[u8]>>,
    bytes_in_full: usize,
    last: Vec<u8>,
}

impl Tape {
    pub fn push(&mut self, value: impl Serialize) {
        bincode::serde::encode_into_std_write(value, &mut self.last, bincode::config::standard())
            .expect("it is plain data");
        if self.last.len() >= PIECE_BYTES {
            self.bytes_in_full += self.last.len();
            self.full.push(self.last[..].into());
            self.last.clear();
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes_in_full + self.last.len()
    }

    /// As far as it can be read.
    pub fn read<T: DeserializeOwned>(&self) -> impl Iterator<Item = T> {
        let mut pieces = self.full.iter().map(|piece| &piece[..]).chain([&self.last[..]]);
        let mut rest: &[u8] = &[];
        let config = bincode::config::standard().with_limit::<SEGMENT_BYTES>();
        std::iter::from_fn(move || {
            if rest.is_empty() {
                rest = pieces.next()?;
            }
            bincode::serde::decode_from_std_read(&mut rest, config).ok()
        })
    }
}
