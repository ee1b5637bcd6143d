//! MCCP2: one zlib stream for the rest of a connection.
//!
//! A deflate state costs hundreds of kilobytes, so connections share one. Each write is primed with the
//! connection's recent text and ends in a sync flush, which makes the pieces one valid stream. That
//! leaves only the text and a checksum to keep, and to hand over in a restart.

use std::cell::RefCell;

use adler2::Adler32;
use bytes::{BufMut, BytesMut};
use flate2::{Compress, Compression, FlushCompress};
use serde::{Deserialize, Serialize};

/// Enough for a fight's lines and the prompt to repeat in. Priming takes time in proportion.
const REMEMBERED_BYTES: usize = 2048;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

thread_local! {
    static DEFLATE: RefCell<Compress> = RefCell::new(Compress::new(Compression::default(), false));
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Compressor {
    recent: Vec<u8>,
    checksum: u32,
}

impl Compressor {
    pub fn begin(out: &mut BytesMut) -> Compressor {
        out.put_slice(&ZLIB_HEADER);
        Compressor { recent: Vec::with_capacity(REMEMBERED_BYTES), checksum: Adler32::new().checksum() }
    }

    /// Replaces `out[start..]` with its compressed form.
    pub fn compress(&mut self, out: &mut BytesMut, start: usize) {
        let plain = &out[start..];
        if plain.is_empty() {
            return;
        }
        // Well over zlib's own bound, so that one call takes everything.
        let mut packed = Vec::with_capacity(plain.len() + plain.len() / 8 + 64);
        DEFLATE.with_borrow_mut(|deflate| {
            deflate.reset();
            deflate.set_dictionary(&self.recent).expect("a reset raw stream takes any dictionary");
            deflate.compress_vec(plain, &mut packed, FlushCompress::Sync).expect("deflate takes any bytes");
        });
        let mut checksum = Adler32::from_checksum(self.checksum);
        checksum.write_slice(plain);
        self.checksum = checksum.checksum();

        let newest = &plain[plain.len().saturating_sub(REMEMBERED_BYTES)..];
        self.recent.drain(..(self.recent.len() + newest.len()).saturating_sub(REMEMBERED_BYTES));
        self.recent.extend_from_slice(newest);
        out.truncate(start);
        out.put_slice(&packed);
    }

    pub fn finish(self, out: &mut BytesMut) {
        out.put_slice(&EMPTY_LAST_BLOCK);
        out.put_u32(self.checksum);
    }
}
