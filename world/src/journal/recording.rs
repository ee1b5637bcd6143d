//! A recording, and its file. Only the version of Magesoul that wrote one can read it.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use magesoul_content::Content;
use magesoul_state::save::{CHARACTER_PREFIX, Record, WORLD_PREFIX, without_private_text};
use serde::{Deserialize, Serialize};

use super::{Segment, mask};
use crate::play::Records;

const HEADING: &str = concat!("Magesoul recording ", env!("CARGO_PKG_VERSION"), ", layout 1\n");
const MAX_BYTES: usize = 2 << 30;

#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// Why it was made.
    pub cause: String,
    /// The server's.
    pub language: String,
    /// Each pack's name and fingerprint.
    packs: Vec<(String, u64)>,
    pub(super) segments: Vec<Arc<Segment>>,
}

fn masked(record: &Record) -> Option<Record> {
    without_private_text(record, mask)
}

impl Recording {
    pub(super) fn new(cause: &str, content: &Content, segments: Vec<Arc<Segment>>) -> Recording {
        Recording {
            cause: cause.to_owned(),
            language: content.language.code.clone(),
            packs: content.pack_fingerprints().to_vec(),
            segments,
        }
    }

    /// The packs that are not as they were when it was made.
    pub fn differing_packs(&self, content: &Content) -> BTreeSet<String> {
        let [then, now] = [&self.packs[..], content.pack_fingerprints()].map(BTreeSet::from_iter);
        then.symmetric_difference(&now).map(|(name, _)| name.clone()).collect()
    }

    /// This masks the mail, which is slow enough to belong on another thread than the world's.
    pub fn write_to(mut self, mut file: impl Write) -> std::io::Result<()> {
        for (place, segment) in self.segments.iter_mut().enumerate() {
            let segment = Arc::make_mut(segment);
            let records = &mut Arc::make_mut(&mut segment.snapshot).records;
            // A replay begins at the first snapshot, and makes the second for itself.
            records.truncate(if place == 0 { usize::MAX } else { 0 });
            for record in records {
                *record = masked(record).map_or_else(|| record.clone(), Arc::new);
            }
            for record in segment.reads.iter_mut().flat_map(|(_, records)| records) {
                if let Some(masked) = masked(record) {
                    *record = masked;
                }
            }
        }
        file.write_all(HEADING.as_bytes())?;
        let mut packed = BufWriter::new(flate2::write::GzEncoder::new(file, Compression::fast()));
        bincode::serde::encode_into_std_write(&self, &mut packed, bincode::config::standard())
            .map_err(std::io::Error::other)?;
        packed.into_inner().map_err(std::io::IntoInnerError::into_error)?.finish().map(drop)
    }

    pub fn read_from(file: impl Read) -> Result<Recording, String> {
        let mut file = BufReader::new(file);
        let mut heading = Vec::new();
        file.by_ref().take(100).read_until(b'\n', &mut heading).map_err(|error| error.to_string())?;
        if heading != HEADING.as_bytes() {
            let is_ours = heading.starts_with(b"Magesoul recording ");
            return Err(if is_ours {
                "another version of Magesoul wrote it"
            } else {
                "it is not a recording"
            }
            .into());
        }
        let mut unpacked = BufReader::new(flate2::bufread::GzDecoder::new(file));
        let config = bincode::config::standard().with_limit::<MAX_BYTES>();
        let recording: Recording = bincode::serde::decode_from_std_read(&mut unpacked, config)
            .map_err(|error| format!("it is damaged ({error})"))?;
        // The checksum is at the end.
        std::io::copy(&mut unpacked, &mut std::io::sink())
            .map_err(|error| format!("it is damaged ({error})"))?;
        if recording.segments.is_empty() { Err("it is empty".into()) } else { Ok(recording) }
    }

    /// The store as it was at the first snapshot, as far as the world went on to read it.
    pub(super) fn first_store(&self) -> Records {
        let records = &self.segments[0].snapshot.records;
        let mut store: Records =
            records.iter().map(|record| (record.key.clone(), record.bytes.clone())).collect();
        let owner = |key: &str| {
            Some(
                key[..CHARACTER_PREFIX.len() + key.strip_prefix(CHARACTER_PREFIX)?.find('/')? + 1].to_owned(),
            )
        };
        // What is read a second time may have been written since, and the replay writes that for itself.
        let mut known: BTreeSet<_> =
            store.keys().filter_map(|key| owner(key)).chain([WORLD_PREFIX.into()]).collect();
        for (prefix, records) in self.segments.iter().flat_map(|segment| &segment.reads) {
            let is_known = |key: &str| {
                known.contains(key) || key.match_indices('/').any(|(slash, _)| known.contains(&key[..=slash]))
            };
            let new = records.iter().filter(|record| !is_known(&record.key));
            store.extend(new.map(|record| (record.key.clone(), record.bytes.clone())).collect::<Vec<_>>());
            known.insert(prefix.clone());
        }
        store
    }
}
