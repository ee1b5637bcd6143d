//! The log of valuable things and large sums that have changed hands: a line of JSON for each.

use std::io::{BufRead, BufReader, Write};
use std::time::SystemTime;

use anyhow::Result;
use magesoul_world::Transfer;
use serde::{Deserialize, Serialize};

use super::{Folder, append_to};

/// At this size the log takes the place of the one before it.
const MAX_BYTES: u64 = 32 << 20;
const MOST_SHOWN: usize = 100;

#[derive(Serialize, Deserialize)]
struct Entry {
    time: String,
    #[serde(flatten)]
    transfer: Transfer,
}

impl Entry {
    fn line(&self) -> String {
        let Transfer { what, from, to, room } = &self.transfer;
        let [from, to] = [from, to].map(|end| end.as_deref().unwrap_or("the game"));
        format!("{}  {what} went from {from} to {to}, in {room}", self.time)
    }

    /// A thing's number, with its `#`.
    fn number(&self) -> Option<&str> {
        self.transfer.what.strip_suffix(')')?.rsplit(' ').next()
    }
}

/// The game matters more than its trace, so what the disk refuses is dropped.
pub(super) fn append(folder: &Folder, transfers: Vec<Transfer>) {
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let line = |transfer| format!("{}\n", serde_json::json!(Entry { time: time.clone(), transfer }));
    let [older, newer] = folder.trace_logs();
    if newer.metadata().is_ok_and(|about| about.len() > MAX_BYTES) {
        _ = std::fs::rename(&newer, older);
    }
    let lines: String = transfers.into_iter().map(line).collect();
    _ = append_to(&newer).and_then(|mut log| log.write_all(lines.as_bytes()));
}

fn entries(folder: &Folder) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for path in folder.trace_logs().iter().filter(|path| path.exists()) {
        for line in BufReader::new(std::fs::File::open(path)?).split(b'\n') {
            // A crash may have cut one short.
            entries.extend(serde_json::from_slice::<Entry>(&line?).ok());
        }
    }
    Ok(entries)
}

fn words_of(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '#')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The entries that have all the words, and all the others about the things among them.
pub fn search(folder: &Folder, words: &str) -> Result<String> {
    let wanted = words_of(words);
    let entries = entries(folder)?;
    let fits = |entry: &&Entry| {
        let own = words_of(&entry.line());
        wanted.iter().all(|word| own.contains(word))
    };
    let things: foldhash::HashSet<_> = entries.iter().filter(fits).filter_map(Entry::number).collect();
    let is_shown =
        |entry: &&Entry| entry.number().map_or_else(|| fits(entry), |number| things.contains(number));
    let mut lines: Vec<_> = entries.iter().filter(is_shown).map(Entry::line).collect();
    match lines.len() {
        0 => lines.push("Nothing like that has changed hands, as far back as the trace goes.".into()),
        1..=MOST_SHOWN => {}
        all => {
            let note = format!("These are the last {MOST_SHOWN} of {all}. Give more words to see fewer.");
            lines.splice(..all - MOST_SHOWN, [note]);
        }
    }
    Ok(lines.join("\n"))
}
