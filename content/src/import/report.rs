//! The account of all that an import left out or changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use magesoul_protocol::Text;

use crate::Place;

/// A list of no more notes than this needs no summary.
const SHORT_LIST: usize = 50;
const MOST_REASONS: usize = 30;

/// One thing that did not carry over as it was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub place: Place,
    /// Such as "room 3001".
    pub record: String,
    pub reason: String,
}

impl Note {
    /// Notes quote the files, which must not drive a terminal or start a line of their own.
    fn new(place: &Place, record: &str, reason: &str) -> Note {
        let plain = |text: &str| Text::from(text.replace('\n', " ")).as_str().to_owned();
        let place = Place::new(plain(&place.file), place.line);
        Note { place, record: plain(record), reason: plain(reason) }
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "file": &*self.place.file, "line": self.place.line, "record": self.record, "reason": self.reason,
        })
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: {}: {}", self.place.file, self.place.line, self.record, self.reason)
    }
}

#[derive(Debug, Default)]
pub struct Report {
    pub skipped: Vec<Note>,
    pub approximated: Vec<Note>,
    /// The text of programs and other things that were left out.
    pub(super) kept: String,
}

impl Report {
    pub fn left_out(&mut self, place: &Place, record: &str, reason: impl AsRef<str>) {
        self.skipped.push(Note::new(place, record, reason.as_ref()));
    }

    pub(super) fn changed(&mut self, place: &Place, record: &str, reason: impl AsRef<str>) {
        self.approximated.push(Note::new(place, record, reason.as_ref()));
    }

    /// Leaves something out, and keeps its text for the builder.
    pub(super) fn keep(&mut self, place: &Place, record: &str, reason: &str, text: &str) {
        let note = Note::new(place, record, reason);
        _ = writeln!(self.kept, "==== {note}\n{}\n", Text::from(text.trim_end()).as_str());
        self.skipped.push(note);
    }

    pub(super) fn append(&mut self, other: Report) {
        self.skipped.extend(other.skipped);
        self.approximated.extend(other.approximated);
        self.kept.push_str(&other.kept);
    }

    /// In the order of the files.
    pub(super) fn write(&mut self) -> String {
        let mut text = String::new();
        for (title, notes) in [("Left out", &mut self.skipped), ("Approximated", &mut self.approximated)] {
            notes.sort();
            notes.dedup();
            _ = writeln!(text, "{title}: {}", notes.len());
            write_commonest(&mut text, notes);
            notes.iter().for_each(|note| _ = writeln!(text, "{note}"));
            text.push('\n');
        }
        text
    }
}

/// A long list opens with its commonest reasons, since nobody reads it all.
fn write_commonest(text: &mut String, notes: &[Note]) {
    if notes.len() <= SHORT_LIST {
        return;
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for note in notes {
        let pieces =
            note.reason.split(|letter: char| letter.is_ascii_digit()).filter(|piece| !piece.is_empty());
        let has_last_number = note.reason.ends_with(|letter: char| letter.is_ascii_digit());
        *counts
            .entry(Vec::from_iter(pieces).join("N") + if has_last_number { "N" } else { "" })
            .or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    for (reason, count) in counts.iter().take(MOST_REASONS).filter(|&&(_, count)| count > 1) {
        _ = writeln!(text, "{count:>7} times: {reason}");
    }
    text.push('\n');
}
