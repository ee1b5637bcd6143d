//! A record's bytes: one for the format, one for the version of its kind, and then MessagePack with named fields.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub const FORMAT: u8 = 2;
/// No saved type nests so deep, and a damaged record could otherwise overflow the stack.
const MAX_DEPTH: usize = 32;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is in format {0}, and this Magesoul reads format {FORMAT}")]
    Format(u8),
    #[error("it is of version {0} of its kind, which a newer Magesoul wrote")]
    Version(u8),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("its key is of no known kind")]
    UnknownKind,
}

/// A kind needs a new version only when a field changes its type or its meaning.
pub fn encode<T: Serialize>(version: u8, value: &T) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1024);
    bytes.extend([FORMAT, version]);
    rmp_serde::encode::write_named(&mut bytes, value).expect("records hold only plain data");
    // A copy of the exact size, since each record stays in memory as it was last written.
    bytes.as_slice().to_vec()
}

pub fn decode<T: DeserializeOwned>(version: u8, bytes: &[u8]) -> Result<T, Unreadable> {
    match bytes {
        [FORMAT, newer, ..] if *newer > version => Err(Unreadable::Version(*newer)),
        [FORMAT, _, body @ ..] => {
            let mut reader = rmp_serde::Deserializer::from_read_ref(body);
            reader.set_max_depth(MAX_DEPTH);
            T::deserialize(&mut reader).map_err(|error| Unreadable::Damaged(error.to_string()))
        }
        [] | [FORMAT] => Err(Unreadable::Damaged("it is empty".into())),
        [other, ..] => Err(Unreadable::Format(*other)),
    }
}
