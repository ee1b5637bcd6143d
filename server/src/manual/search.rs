//! Finding the passages that best answer a few words.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use super::page::{Page, Passage};
use super::{CONTENTS, FILES, PAGES};

const GLOSSARY: &str = "glossary.md";
/// Words past this many are not looked for.
const MOST_WORDS: usize = 8;
const MOST_RESULTS: usize = 25;
/// They say nothing of what a question is about.
const SMALL_WORDS: &str = "a an and are can do does for how i in is it my of the to what when where with";
/// Whoever types one of these is helped by a heading such as "A new command".
const FOR_NEW: &str = "add create custom make own";
/// A passage of this many bytes counts half as much, since it names many things in passing.
const LONG_PASSAGE: f64 = 1500.0;

#[derive(Clone, Copy)]
pub struct Found {
    pub path: &'static str,
    pub page: &'static Page,
    pub passage: &'static Passage,
}

/// How much each passage is about one word, by its place in the index.
type Weights = BTreeMap<usize, f64>;

#[derive(Default)]
struct Index {
    passages: Vec<Found>,
    by_stem: HashMap<String, Weights>,
}

static INDEX: LazyLock<Index> = LazyLock::new(Index::new);

/// Enough to let `doors` find `door`, and `locking` find `locked`.
fn stem(word: &str) -> &str {
    let shorter = ["ing", "ed", "es", "s", "e"].into_iter().find_map(|ending| word.strip_suffix(ending));
    shorter.filter(|stem| stem.len() >= 3).unwrap_or(word)
}

fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| stem(&word.to_lowercase()).to_owned())
}

/// Each word in the glossary's last column, with the term that the manual uses in its place.
fn synonyms() -> Vec<(String, String)> {
    let glossary = FILES.get_file(GLOSSARY).and_then(|file| file.contents_utf8()).unwrap_or_default();
    let mut pairs: Vec<_> = stems(FOR_NEW).map(|word| (word, "new".to_owned())).collect();
    for row in glossary.lines().skip_while(|line| !line.starts_with("|--")) {
        if let [_, term, _, others, ..] = Vec::from_iter(row.split('|'))[..] {
            pairs.extend(stems(others).filter_map(|other| Some((other, stems(term).next()?))));
        }
    }
    pairs
}

impl Index {
    fn new() -> Index {
        let mut index = Index::default();
        for (&path, page) in PAGES.iter().filter(|&(&path, _)| path != CONTENTS) {
            for passage in &page.passages {
                index.add(Found { path, page, passage });
            }
        }
        let as_written = index.by_stem.clone();
        for (word, term) in synonyms() {
            let weights = index.by_stem.entry(word).or_default();
            for (&place, &weight) in as_written.get(&term).into_iter().flatten() {
                weights.entry(place).and_modify(|own| *own = own.max(weight)).or_insert(weight);
            }
        }
        index
    }

    /// A word counts most in a heading, and a little more for each other place that has it.
    fn add(&mut self, found: Found) {
        let place = self.passages.len();
        for (text, weight) in
            [(&found.passage.heading, 1.5), (&found.passage.text, 1.0), (&found.page.title, 0.7)]
        {
            for word in HashSet::<_>::from_iter(stems(text)) {
                let weights = self.by_stem.entry(word).or_default();
                weights.entry(place).and_modify(|sum| *sum += weight / 4.0).or_insert(weight);
            }
        }
        self.passages.push(found);
    }

    /// A rare word counts for more, and so does having more of the words.
    fn scores(&self, words: &[String]) -> impl Iterator<Item = (Found, f64)> {
        let mut sums = BTreeMap::<usize, (f64, f64)>::new();
        for weights in words.iter().filter_map(|word| self.by_stem.get(word)) {
            let rarity = (1.0 + self.passages.len() as f64 / weights.len() as f64).ln();
            for (&place, weight) in weights {
                let (sum, count) = sums.entry(place).or_default();
                *sum += weight * rarity;
                *count += 1.0;
            }
        }
        sums.into_iter().map(|(place, (sum, count))| (self.passages[place], sum * count))
    }
}

/// How likely a passage of this kind is to be the answer, whatever its words.
fn standing(Found { path, passage, .. }: Found, typed: &[String]) -> f64 {
    // A row is the answer for whoever has typed its own name.
    let is_named = passage.names.iter().any(|name| typed.contains(name));
    let is_background = !path.contains('/') && path != GLOSSARY;
    let kind = match is_named {
        true if typed.len() == 1 => 2.5,
        true => 1.4,
        false if passage.is_example || is_background => 0.8,
        false => 1.0,
    };
    kind / (1.0 + passage.text.len() as f64 / LONG_PASSAGE)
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
    let words: Vec<_> = typed.iter().flat_map(|word| stems(word)).take(MOST_WORDS).collect();
    let mut scored: Vec<_> =
        INDEX.scores(&words).map(|(found, score)| (found, score * standing(found, &typed))).collect();
    scored.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut seen = HashSet::new();
    let best = scored.into_iter().map(|(found, _)| found);
    best.filter(|found| seen.insert((found.path, &found.passage.anchor))).take(MOST_RESULTS).collect()
}
