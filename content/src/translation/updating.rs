//! Writing a pack's PO file, or bringing one up to date. No translation is ever dropped from it.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::catalogue::{self, Catalogue, FOLDER};
use super::checking::passages_of;
use super::passage::{Kind, Passage};
use super::po::{self, Entry};
use crate::{PackSource, Problem};

pub struct Update {
    /// Inside the pack.
    pub path: String,
    pub text: String,
    pub translated: usize,
    /// Those with no translation, or with one that was made for another text.
    pub left: usize,
}

fn notes_for(passage: &Passage, file: &str) -> Vec<String> {
    let holes = passage
        .holes
        .iter()
        .zip(1..)
        .map(|(hole, number)| format!("{{{number}}} is {}", &file[hole.clone()]));
    let hint = match passage.kind {
        Kind::Name => Some("A name, then its gender."),
        Kind::Words => Some("Words to type, with commas between."),
        _ => None,
    };
    hint.map(str::to_owned).into_iter().chain(holes).collect()
}

fn header(language: &str) -> Entry {
    let translation = format!(
        "Language: {language}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n"
    );
    Entry { translation, ..Entry::default() }
}

/// `pack` is among `sources`. An override's file begins with the translations that the pack beneath it has.
pub fn update_translation(
    sources: &[PackSource],
    pack: &PackSource,
    language: &str,
) -> Result<Update, Vec<Problem>> {
    let mut problems = Vec::new();
    let namesakes = catalogue::namesakes(sources, pack);
    let catalogue = Catalogue::of(&namesakes, language, &mut problems);
    let own = catalogue::files_of(pack).find(|(code, ..)| code == language);
    let old = own.map(|(_, label, text)| po::read(&label, text, &mut Vec::new())).unwrap_or_default();
    // A file that cannot be read has no passages, and its translations would be set aside.
    let loaded = crate::load_for_play(sources, crate::language::ENGLISH);
    problems.extend(loaded.problems.into_iter().filter(Problem::is_error));
    if !problems.is_empty() {
        return Err(problems);
    }

    let (headers, old): (Vec<_>, Vec<_>) = old.into_iter().partition(Entry::is_header);
    let mut old: IndexMap<_, _> =
        old.into_iter().map(|it| ((it.context.clone(), it.source.clone()), Some(it))).collect();
    let mut seen = HashSet::default();
    let mut entries = Vec::new();
    for (passage, _, file) in passages_of(&namesakes) {
        let key = (passage.context.clone(), passage.text.clone());
        if (!passage.is_optional || old.contains_key(&key)) && seen.insert(key.clone()) {
            let known = old.get_mut(&key).and_then(Option::take).unwrap_or_else(|| Entry {
                translation: catalogue.get(&passage).map(|it| it.text.clone()).unwrap_or_default(),
                ..Entry::default()
            });
            entries.push(Entry {
                context: key.0,
                source: key.1,
                notes: notes_for(&passage, file),
                is_obsolete: false,
                ..known
            });
        }
    }
    let spare = carry_over(
        &mut entries,
        old.into_values().flatten().filter(|it| !it.translation.is_empty()).collect(),
    );

    let translated = entries.iter().filter(|entry| entry.is_in_use()).count();
    let left = entries.len() - translated;
    let header = headers.into_iter().next().unwrap_or_else(|| header(language));
    let all: Vec<_> = [header].into_iter().chain(entries).chain(spare).collect();
    Ok(Update { path: format!("{FOLDER}{language}.po"), text: po::write(&all), translated, left })
}

/// Gives each new text the translation of the same text elsewhere, or else as a draft that of one which has gone from
/// its place. Returns those that are left over.
fn carry_over(entries: &mut [Entry], spare: Vec<Entry>) -> Vec<Entry> {
    let mut by_source = HashMap::<_, Vec<_>>::default();
    let mut by_context = HashMap::<_, Vec<_>>::default();
    for (number, entry) in spare.iter().enumerate().rev() {
        by_source.entry(entry.source.clone()).or_default().push(number);
        // All ids of a kind share a context, and have nothing to do with each other.
        if entry.context.contains(['.', '/']) && !entry.is_obsolete {
            by_context.entry(entry.context.clone()).or_default().push(number);
        }
    }
    let mut spare: Vec<_> = spare.into_iter().map(Some).collect();
    for is_fuzzy in [false, true] {
        for entry in entries.iter_mut().filter(|entry| entry.translation.is_empty()) {
            let numbers =
                if is_fuzzy { by_context.get_mut(&entry.context) } else { by_source.get_mut(&entry.source) };
            let Some(numbers) = numbers else { continue };
            if let Some(old) = std::iter::from_fn(|| numbers.pop()).find_map(|number| spare[number].take()) {
                entry.translation = old.translation;
                entry.comments.extend(old.comments);
                entry.is_fuzzy = is_fuzzy || old.is_fuzzy;
            }
        }
    }
    spare.into_iter().flatten().map(|entry| Entry { is_obsolete: true, ..entry }).collect()
}
