//! Finding the passages that best answer a few words.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::page::{Page, Passage};
use super::{CONTENTS, PAGES};

/// Words past this many are not looked for.
const MOST_WORDS: usize = 8;
const MOST_RESULTS: usize = 25;
/// They say nothing of what a question is about.
const SMALL_WORDS: &str =
    "a an and are can do does for how i in is it make my of the to what when where with";

#[derive(Clone, Copy)]
pub struct Found {
    pub path: &'static str,
    pub page: &'static Page,
    pub passage: &'static Passage,
}

/// A passage, with the stems of its words.
struct Entry {
    found: Found,
    in_text: HashSet<String>,
    in_heading: HashSet<String>,
    in_title: HashSet<String>,
}

/// Enough to let `doors` find `door`, and `locking` find `locked`.
fn stem(word: &str) -> &str {
    let shorter = ["ing", "ed", "es", "s", "e"].into_iter().find_map(|ending| word.strip_suffix(ending));
    shorter.filter(|stem| stem.len() >= 3).unwrap_or(word)
}

fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| stem(&word.to_lowercase()).to_owned())
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let pages = PAGES.iter().filter(|&(&path, _)| path != CONTENTS);
    let passages =
        pages.flat_map(|(&path, page)| page.passages.iter().map(move |passage| (path, page, passage)));
    let entry = |(path, page, passage): (_, &'static Page, &'static Passage)| Entry {
        found: Found { path, page, passage },
        in_text: stems(&passage.text).collect(),
        in_heading: stems(&passage.heading).collect(),
        in_title: stems(&page.title).collect(),
    };
    passages.map(entry).collect()
});

impl Entry {
    /// How much it is about one word.
    fn weight(&self, word: &str) -> f64 {
        let places = [(&self.in_heading, 1.5), (&self.in_text, 1.0), (&self.in_title, 0.7)];
        let mut weights =
            places.into_iter().filter(|(words, _)| words.contains(word)).map(|(_, weight)| weight);
        weights.next().map_or(0.0, |best| best + weights.sum::<f64>() / 4.0)
    }

    fn score(&self, typed: &[String], words: &[(String, f64)]) -> f64 {
        let passage = self.found.passage;
        let weights = words.iter().map(|(word, rarity)| self.weight(word) * rarity);
        let share_found = weights.clone().filter(|&weight| weight > 0.0).count() as f64 / words.len() as f64;
        // A row is the answer for whoever has typed its own name.
        let is_named = passage.names.iter().any(|name| typed.contains(name));
        let kind = match (is_named, passage.is_example) {
            (true, _) if typed.len() == 1 => 2.5,
            (true, _) => 1.4,
            (_, true) => 0.8,
            _ => 1.0,
        };
        weights.sum::<f64>() * share_found * kind
    }
}

/// The best come first, and each section or row comes once.
pub fn find(query: &str) -> Vec<Found> {
    let bare =
        |word: &str| word.trim_start_matches([':', '@']).trim_end_matches(['?', '(', ')']).to_lowercase();
    let mut typed: Vec<_> = query.split_whitespace().take(MOST_WORDS * 2).map(bare).collect();
    let is_small = |word: &String| SMALL_WORDS.split(' ').any(|small| small == word);
    if !typed.iter().all(is_small) {
        typed.retain(|word| !is_small(word));
    }
    let with_rarity = |word: String| {
        let count = ENTRIES.iter().filter(|entry| entry.in_text.contains(&word)).count();
        (word, (1.0 + ENTRIES.len() as f64 / (count + 1) as f64).ln())
    };
    let words: Vec<_> = typed.iter().flat_map(|word| stems(word)).take(MOST_WORDS).map(with_rarity).collect();

    let scored = ENTRIES.iter().map(|entry| (entry.score(&typed, &words), entry.found));
    let mut scored: Vec<_> = scored.filter(|&(score, _)| score > 0.0).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut seen = HashSet::new();
    let found = scored.into_iter().map(|(_, found)| found);
    found.filter(|found| seen.insert((found.path, &found.passage.anchor))).take(MOST_RESULTS).collect()
}
