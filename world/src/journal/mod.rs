//! The journal, which holds a snapshot of the world and all that has gone into it since, for the last minutes.
//!
//! With it a [`Recording`] can be made at any moment, even after a panic, and replayed with no server.

mod export;
mod masking;
mod recording;
mod replay;
mod snapshot;
mod tape;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use export::read_embedded_store;
use magesoul_state::Millis;
use magesoul_state::save::Record;
use masking::Heard;
pub(crate) use masking::{mask, mask_text};
pub use recording::Recording;
pub use replay::{Replayed, Shown};
use serde::{Deserialize, Serialize};
use snapshot::Snapshot;
use tape::Tape;

use crate::script::Timeout;
use crate::{Input, SessionId, World};

/// A segment ends after this long, or once it is this large. The journal holds two.
const SEGMENT_TIME: Millis = 120_000;
const SEGMENT_BYTES: usize = 24 << 20;
/// A snapshot needs every lazy record written. So many are written at each turn until it is due.
const LAZY_RECORDS_A_TURN: usize = 64;

#[derive(Serialize, Deserialize)]
enum Entry<I = Input> {
    Input(I),
    /// Its text is the next that the world heard.
    Line(SessionId),
    /// The key before it ended a line typed at a screen, whose text is the next that the world heard.
    LineAtScreen(SessionId),
    /// The host took frames, with this limit.
    Frames(usize),
    Transaction,
    /// A hash of how far the world had got, by which a replay can tell that it has gone astray.
    Check(u16),
}

/// What happened after one snapshot.
#[derive(Clone, Serialize, Deserialize)]
struct Segment {
    snapshot: Arc<Snapshot>,
    entries: Tape,
    /// Each line that was typed, by its number, with what is private masked.
    lines: Tape,
    /// Each result that came from the stopwatch.
    measurements: Tape,
    timeouts: Vec<Timeout>,
    /// What was read from the store, by prefix.
    reads: Vec<(String, Vec<Record>)>,
    read_bytes: usize,
}

impl Segment {
    fn bytes(&self) -> usize {
        self.entries.bytes() + self.lines.bytes() + self.measurements.bytes() + self.read_bytes
    }
}

/// What a replay gives in place of the outside world.
struct Playback {
    lines: BTreeMap<u64, String>,
    measurements: std::vec::IntoIter<u64>,
}

#[derive(Default)]
pub(crate) struct Journal {
    is_on: bool,
    older: Option<Arc<Segment>>,
    /// There is none until the first turn after a start or a reload.
    current: RefCell<Option<Segment>>,
    playback: RefCell<Option<Playback>>,
    /// A player has done something since the snapshot.
    has_news: bool,
    lines_heard: u64,
    /// The line that is being run, and those that have given way to other players.
    heard: Option<Heard>,
    unfinished: BTreeMap<SessionId, Heard>,
    /// The buffer of the last line, which the next takes over.
    spare_text: String,
}

impl Journal {
    pub fn new(is_on: bool) -> Journal {
        Journal { is_on, ..Journal::default() }
    }

    /// What has gone before cannot be replayed into what follows.
    pub fn begin_again(&mut self) {
        self.older = None;
        *self.current.get_mut() = None;
    }

    fn note(&mut self, entry: Entry<&Input>) {
        if let Some(segment) = self.current.get_mut() {
            segment.entries.push(entry);
        }
    }

    pub fn note_line_at_screen(&mut self, session: SessionId) {
        self.note(Entry::LineAtScreen(session));
    }

    pub fn note_transaction(&mut self) {
        self.note(Entry::Transaction);
    }

    pub fn note_read(&mut self, prefix: &str, records: &[Record]) {
        if let Some(segment) = self.current.get_mut() {
            segment.read_bytes +=
                records.iter().map(|record| record.key.len() + record.bytes.len()).sum::<usize>();
            segment.reads.push((prefix.to_owned(), records.to_vec()));
        }
    }

    /// Everything that the stopwatch decides passes through this, so that a replay decides the same.
    pub fn measured(&self, value: u64) -> u64 {
        if let Some(playback) = &mut *self.playback.borrow_mut() {
            return playback.measurements.next().unwrap_or(0);
        }
        if let Some(segment) = &mut *self.current.borrow_mut() {
            segment.measurements.push(value);
        }
        value
    }
}

impl World {
    pub(crate) fn note_input(&mut self, input: &Input) {
        if !self.journal.is_on {
            return;
        }
        match input {
            &Input::Time(now) => {
                self.renew_snapshot_if_due();
                if self.next_deadline().is_some_and(|due| due <= now) || now > self.real_time() {
                    self.journal.note(Entry::Input(input));
                }
                return;
            }
            // A line from a session that has closed is never heard.
            &Input::Line(session, _) if self.player_of(session).is_none() => {}
            &Input::Line(session, _) => self.journal.note(Entry::Line(session)),
            Input::Key(session, key) if self.is_part_of_a_line(*session, key) => {
                self.journal.note(Entry::Input(&Input::Key(*session, mask(key))));
            }
            _ => self.journal.note(Entry::Input(input)),
        }
        self.journal.has_news = true;
    }

    pub(crate) fn note_frames(&mut self, unasked: usize) {
        if self.journal.is_on && self.has_frames() {
            self.journal.note(Entry::Check(self.progress()));
            self.journal.note(Entry::Frames(unasked));
        }
    }

    fn progress(&self) -> u16 {
        let counts = [self.chance.rolls(), self.last_number(), self.sessions.lines_sent];
        counts.iter().fold(0u16, |hash, &count| hash.wrapping_mul(251).wrapping_add(count as u16))
    }

    fn renew_snapshot_if_due(&mut self) {
        if let Some(segment) = self.journal.current.get_mut() {
            let is_old = self.state.now >= segment.snapshot.game_time + SEGMENT_TIME && self.journal.has_news;
            let bytes = segment.bytes();
            if !is_old && bytes < SEGMENT_BYTES {
                return;
            }
            let has_lazy_records =
                self.state.hurry_lazy_records(LAZY_RECORDS_A_TURN) > LAZY_RECORDS_A_TURN * 4;
            let is_busy = has_lazy_records || self.has_frames() || !self.journal.unfinished.is_empty();
            if is_busy && bytes < SEGMENT_BYTES * 3 / 2 {
                return;
            }
        }
        let ended = self.closed_segment();
        self.journal.older = ended.map(Arc::new);
        self.journal.has_news = false;
        self.journal.lines_heard = 0;
        for heard in self.journal.unfinished.values_mut() {
            heard.number = None;
        }
        let segment = Segment {
            snapshot: Arc::new(self.snapshot()),
            entries: Tape::default(),
            lines: Tape::default(),
            measurements: Tape::default(),
            timeouts: Vec::new(),
            reads: Vec::new(),
            read_bytes: 0,
        };
        *self.journal.current.get_mut() = Some(segment);
    }

    fn closed_segment(&mut self) -> Option<Segment> {
        let segment = self.journal.current.get_mut().take()?;
        Some(self.with_loose_ends(segment))
    }

    /// Adds the lines that are still being run, as far as they are known to be public.
    fn with_loose_ends(&self, mut segment: Segment) -> Segment {
        for heard in self.journal.heard.iter().chain(self.journal.unfinished.values()) {
            heard.write_to(&mut segment.lines);
        }
        segment.timeouts = self.scripts.timeouts();
        segment
    }

    /// The last minutes, unless no journal is kept or it has not begun.
    pub fn recording(&self, cause: &str) -> Option<Recording> {
        let current = Arc::new(self.with_loose_ends(self.journal.current.borrow().clone()?));
        let segments = self.journal.older.iter().cloned().chain([current]).collect();
        Some(Recording::new(cause, &self.content, segments))
    }
}
