//! A record's bytes: one byte of format version, then bincode. No other module names bincode.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const FORMAT_VERSION: u8 = 1;
/// Without a limit, a few bad bytes can ask for a terabyte.
const MAX_RECORD_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is in format {0}, and this Magesoul reads format {FORMAT_VERSION}")]
    Version(u8),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

fn settings() -> impl Config {
    config::standard().with_limit::<MAX_RECORD_BYTES>()
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    bytes.push(FORMAT_VERSION);
    bincode::serde::encode_into_std_write(value, &mut bytes, settings())
        .expect("records hold only plain data");
    bytes
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    match bytes {
        [FORMAT_VERSION, body @ ..] => match bincode::serde::decode_from_slice(body, settings()) {
            Ok((value, used)) if used == body.len() => Ok(value),
            Ok(_) => Err(Unreadable::Damaged("bytes are left over".into())),
            Err(error) => Err(Unreadable::Damaged(error.to_string())),
        },
        [version, ..] => Err(Unreadable::Version(*version)),
        [] => Err(Unreadable::Damaged("it is empty".into())),
    }
}
