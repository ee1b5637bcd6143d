//! Leaving out the edits of an override that no longer fit the pack beneath, so that an upgrade never stops a game.
//!
//! What the errors point at is left out until the packs load. Then all that can be is put back. No file changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::files::TomlFile;
use super::{Loaded, attempt};
use crate::translation::Tongue;
use crate::{PackSource, Place, Problem};

/// Each trial loads every pack.
const MAX_TRIALS: usize = 60;
/// The keys of an exit: its section, its room, `exits` and its name. Nothing smaller is left out by itself.
const MAX_DEPTH: usize = 4;
/// A new definition cannot do without these, so they go only when it does.
const ESSENTIAL_FIELDS: [&str; 3] = ["name", "text", "level"];

/// Part of an override: a definition, one of its fields, or a word in one of its lists.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    file: Arc<str>,
    keys: Vec<String>,
}

impl Part {
    fn is_definition(&self) -> bool {
        self.keys.len() == 2 && !self.file.ends_with("/pack.toml")
    }

    fn is_of_new_definition(&self) -> bool {
        let is_section = crate::schema::SECTIONS.iter().any(|(section, _)| *section == self.keys[0]);
        is_section && !self.keys[1].contains(':')
    }
}

/// The parts that a load passes over.
pub(super) type Omissions = BTreeSet<Part>;

/// `table`, which is all of `file`, without the parts that are omitted.
pub(super) fn prune<'a>(table: DeTable<'a>, file: &Arc<str>, omissions: &Omissions) -> DeTable<'a> {
    if omissions.is_empty() {
        return table;
    }
    prune_table(table, &mut Part { file: file.clone(), keys: Vec::new() }, omissions)
}

fn prune_table<'a>(table: DeTable<'a>, part: &mut Part, omissions: &Omissions) -> DeTable<'a> {
    let mut kept = DeTable::new();
    for (key, mut value) in table {
        part.keys.push(key.get_ref().to_string());
        match value.get_mut() {
            DeValue::Table(inner) => *inner = prune_table(std::mem::take(inner), part, omissions),
            DeValue::Array(list) => {
                let is_kept = |entry: &&Spanned<DeValue>| {
                    entry.get_ref().as_str().is_none_or(|word| {
                        let keys = [&part.keys[..], &[word.to_owned()]].concat();
                        !omissions.contains(&Part { file: part.file.clone(), keys })
                    })
                };
                *list = list.iter().filter(is_kept).cloned().collect();
            }
            _ => {}
        }
        if !omissions.contains(part) {
            kept.insert(key, value);
        }
        part.keys.pop();
    }
    kept
}

/// Adds each part in `table`, which is found under `keys`, with its place.
fn list_parts(table: &DeTable, keys: &[String], file: &TomlFile, parts: &mut BTreeMap<Part, Place>) {
    for (key, value) in table {
        let keys = [keys, &[key.get_ref().to_string()]].concat();
        let part = |keys: Vec<String>| Part { file: file.label.clone(), keys };
        let is_essential = keys.len() == 3
            && part(keys.clone()).is_of_new_definition()
            && ESSENTIAL_FIELDS.contains(&keys[2].as_str());
        let is_divided = match value.get_ref() {
            DeValue::Table(inner) if keys.len() < MAX_DEPTH => {
                list_parts(inner, &keys, file, parts);
                keys.len() != 2
            }
            DeValue::Array(list) if !list.is_empty() && list.iter().all(|entry| entry.get_ref().is_str()) => {
                for entry in list.iter() {
                    let word = entry.get_ref().as_str().unwrap_or_default().to_owned();
                    parts.insert(part([&keys[..], &[word]].concat()), file.place(entry.span().start));
                }
                true
            }
            _ => false,
        };
        if keys.len() > 1 && !is_divided && !is_essential {
            parts.insert(part(keys), file.place(key.span().start));
        }
    }
}

struct Search<'a> {
    sources: &'a [PackSource],
    tongue: &'a Tongue,
    parts: BTreeMap<Part, Place>,
    /// Each part that is left out so far, with the error that it is blamed for.
    blamed: BTreeMap<Part, Problem>,
    trials: usize,
}

/// The packs as they load without what does not fit. Nothing, if no override is to blame for `failed`.
pub(super) fn load_without_misfits(
    sources: &[PackSource],
    tongue: &Tongue,
    failed: &Loaded,
) -> Option<Loaded> {
    let mut search = Search { sources, tongue, parts: BTreeMap::new(), blamed: BTreeMap::new(), trials: 0 };
    for source in sources.iter().filter(|source| source.is_override()) {
        for (_, label, text) in source.files_like("", ".toml") {
            let file = TomlFile::new(label, text);
            list_parts(&file.parse().0, &[], &file, &mut search.parts);
        }
    }
    let mut loaded = search.leave_out_until_sound(failed.problems.clone())?;
    loop {
        let mut suspects: Vec<_> = search.blamed.keys().cloned().collect();
        // Fields may need definitions.
        suspects.sort_by_key(|part| !part.is_definition());
        search.put_back(&suspects, true, &mut loaded);
        if search.blamed.len() == suspects.len() {
            break;
        }
    }
    for (part, error) in search.blamed {
        let why = format!("the edit `{}` is left out, because {}", part.keys.join("."), error.message);
        loaded.problems.push(search.parts[&part].warning(why));
        loaded.content.as_mut()?.misfits.insert(part, error);
    }
    crate::quote_sources(&mut loaded.problems, sources);
    Some(loaded)
}

impl Search<'_> {
    fn try_without(&mut self, omissions: &Omissions) -> Loaded {
        self.trials += 1;
        attempt(self.sources, self.tongue, omissions)
    }

    fn leave_out_until_sound(&mut self, mut problems: Vec<Problem>) -> Option<Loaded> {
        loop {
            problems.retain(Problem::is_error);
            // An error in another file says nothing of which edit caused it. New things are suspected last.
            let found_more = (self.trials < MAX_TRIALS / 4 && self.blame_by_line(&problems))
                || self.blame_all(problems.first()?, |part| !part.is_of_new_definition())
                || self.blame_all(problems.first()?, |_| true);
            if !found_more {
                return None;
            }
            let loaded = self.try_without(&self.blamed.keys().cloned().collect());
            if loaded.first_error().is_none() {
                return Some(loaded);
            }
            problems = loaded.problems;
        }
    }

    /// Blames the parts that begin last before each error, and says whether any is new.
    fn blame_by_line(&mut self, errors: &[Problem]) -> bool {
        let mut by_place: BTreeMap<&Place, Vec<&Part>> = BTreeMap::new();
        self.parts.iter().for_each(|(part, place)| by_place.entry(place).or_default().push(part));
        let mut lines: HashMap<(&str, usize), (&Vec<&Part>, &Problem)> = HashMap::new();
        for error in errors {
            let nearest = by_place.range::<&Place, _>(..=&error.place).next_back();
            if let Some((place, parts)) = nearest.filter(|(place, _)| place.file == error.place.file) {
                lines.entry((&place.file, place.line)).or_insert((parts, error));
            }
        }
        let before = self.blamed.len();
        for (parts, error) in lines.into_values() {
            for &part in parts {
                self.blamed.entry(part.clone()).or_insert_with(|| error.clone());
            }
        }
        self.blamed.len() > before
    }

    fn blame_all(&mut self, error: &Problem, is_suspect: impl Fn(&Part) -> bool) -> bool {
        let before = self.blamed.len();
        for part in self.parts.keys().filter(|part| is_suspect(part)) {
            self.blamed.entry(part.clone()).or_insert_with(|| error.clone());
        }
        self.blamed.len() > before
    }

    /// Puts back all of `suspects` if the packs still load, or else tries each half.
    fn put_back(&mut self, suspects: &[Part], is_first_try: bool, loaded: &mut Loaded) {
        if suspects.is_empty() || self.trials >= MAX_TRIALS {
            return;
        }
        // All of them together are known to fail.
        if !is_first_try || suspects.len() == 1 {
            let mut omissions: Omissions = self.blamed.keys().cloned().collect();
            suspects.iter().for_each(|part| _ = omissions.remove(part));
            let trial = self.try_without(&omissions);
            match (trial.first_error(), suspects) {
                (None, _) => {
                    self.blamed.retain(|part, _| omissions.contains(part));
                    *loaded = trial;
                    return;
                }
                (Some(error), [only]) => {
                    self.blamed.insert(only.clone(), error.clone());
                    return;
                }
                _ => {}
            }
        }
        let (first, second) = suspects.split_at(suspects.len() / 2);
        self.put_back(first, false, loaded);
        self.put_back(second, false, loaded);
    }
}
