//! Readable ids for the old numbers, and the record of them that lets a later import link to this one.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;

use crate::values::Name;
use crate::{PackSource, Place};

pub(super) const NUMBERS_FILE: &str = "old_numbers.toml";
const MAX_WORDS: usize = 5;
const MAX_LETTERS: usize = 40;

/// "The Temple of Mota" is `temple_of_mota`.
pub(super) fn slug(name: &str) -> String {
    let name = deunicode::deunicode(Name::new(name).without_article()).to_lowercase().replace('\'', "");
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.take(MAX_WORDS).map(|word| &word[..word.len().min(MAX_LETTERS)]).collect();
    while words.len() > 1
        && ["a", "an", "the", "of", "to", "and", "in", "on", "for"].contains(&words[words.len() - 1])
    {
        words.pop();
    }
    words.join("_")
}

/// Gives each name its slug, and those that share one their numbers as well, so that no id depends on order.
pub(super) fn distinct(noun: &str, named: Vec<(i64, String)>) -> Vec<String> {
    let slugs = named.iter().map(|(_, name)| Some(slug(name)).filter(|slug| !slug.is_empty()));
    let slugs: Vec<_> = slugs.map(|slug| slug.unwrap_or_else(|| noun.to_owned())).collect();
    let mut uses = HashMap::<_, usize>::new();
    slugs.iter().for_each(|slug| *uses.entry(slug).or_default() += 1);
    let mut taken: HashSet<_> = slugs.iter().filter(|slug| uses[slug] == 1).cloned().collect();
    let numbered = |(slug, (vnum, _)): (&String, &(i64, String))| {
        if uses[slug] == 1 {
            return slug.clone();
        }
        let mut id = format!("{slug}_{vnum}");
        if taken.contains(&id) {
            id = format!("{id}-{}", taken.len());
        }
        taken.insert(id.clone());
        id
    };
    slugs.iter().zip(&named).map(numbered).collect()
}

/// Ids by old number, for one kind of record.
#[derive(Default)]
pub(super) struct Ids {
    pub own: BTreeMap<i64, String>,
    /// Those of earlier imports, as `pack:id`.
    linked: HashMap<i64, String>,
}

impl Ids {
    pub fn new(noun: &str, named: Vec<(i64, String)>) -> Ids {
        let numbers: Vec<_> = named.iter().map(|&(vnum, _)| vnum).collect();
        Ids { own: numbers.into_iter().zip(distinct(noun, named)).collect(), linked: HashMap::new() }
    }

    pub fn link(&mut self, pack: &str, ids: &BTreeMap<String, String>) {
        self.linked
            .extend(ids.iter().filter_map(|(vnum, id)| Some((vnum.parse().ok()?, format!("{pack}:{id}")))));
    }

    pub fn get(&self, vnum: i64) -> Option<&str> {
        self.own.get(&vnum).or_else(|| self.linked.get(&vnum)).map(String::as_str)
    }
}

/// What an earlier import wrote of its numbers and loose ends.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Earlier {
    #[serde(skip)]
    pub pack: String,
    pub old_rooms: BTreeMap<String, String>,
    pub old_monsters: BTreeMap<String, String>,
    pub old_items: BTreeMap<String, String>,
    pub loose: Loose,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Loose {
    pub exits: Vec<LooseExit>,
}

#[derive(Deserialize)]
pub(super) struct LooseExit {
    pub from: String,
    pub direction: String,
    pub to: i64,
}

impl Earlier {
    /// Nothing, if the pack is no import.
    pub fn of(pack: &PackSource) -> Result<Option<Earlier>, super::Refusal> {
        #[derive(Deserialize)]
        struct File {
            tables: Earlier,
        }
        let (Some(text), Some(name)) = (pack.files.get(NUMBERS_FILE), pack.name()) else { return Ok(None) };
        let file: File = toml::from_str(text).map_err(|error| super::Refusal {
            place: Place::new(format!("{}/{NUMBERS_FILE}", pack.label), 1),
            reason: error.message().to_owned(),
        })?;
        Ok(Some(Earlier { pack: name, ..file.tables }))
    }
}
