//! Resolves names while a definition is being read, so that a bad one is reported at its own line.

use foldhash::HashMap;
use scoped_tls_hkt::scoped_thread_local;
use serde::Deserialize;

use crate::catalog::Names;
use crate::schema::{Definition, Quest, StepRef};
use crate::values::{Name, Parser};
use crate::{Id, Pack, PackId, did_you_mean};

/// Every name in every pack.
pub(super) struct Index {
    pub packs: Vec<Pack>,
    /// By section.
    pub names: HashMap<&'static str, Names>,
    /// The number of each of each quest's steps, by its id.
    pub steps: Vec<indexmap::IndexMap<String, usize>>,
    pub grammars: crate::language::Grammars,
}

scoped_thread_local!(static READING: for<'a> (&'a Index, PackId, &'a [PackId]));

/// Runs `read` with names meaning what they mean in `pack`, or failing that in one of `amenders`.
pub(super) fn within<T>(index: &Index, pack: PackId, amenders: &[PackId], read: impl FnOnce() -> T) -> T {
    READING.set((index, pack, amenders), read)
}

fn find<T: Definition>(name: &str) -> Result<Id<T>, String> {
    READING.with(|(index, pack, amenders)| {
        let resolve = |pack| index.names[T::SECTION].resolve(&index.packs, pack, name).map(Id::new);
        if amenders.is_empty() {
            return resolve(pack);
        }
        // A miss in one pack must not use up a suggestion, and the last to change it sees the most names to suggest.
        let mut all = std::iter::once(&pack).chain(amenders);
        let found = crate::suggest::with_suggestions(0, || all.find_map(|&pack| resolve(pack).ok()));
        found.map_or_else(|| resolve(amenders.iter().copied().fold(pack, usize::max)), Ok)
    })
}

pub(crate) fn find_step(name: &str) -> Result<StepRef, String> {
    let (quest, step) =
        name.split_once('/').ok_or_else(|| format!("write a step as \"quest/step\", not `{name}`"))?;
    let id = find::<Quest>(quest)?;
    READING.with(|(index, ..)| {
        let steps = &index.steps[id.index()];
        let step = step.to_lowercase();
        let found = steps.get(&step).map(|&step| StepRef { quest: id, step });
        found.ok_or_else(|| {
            format!(
                "the quest `{quest}` has no step `{step}`{}",
                did_you_mean(&step, steps.keys().map(String::as_str))
            )
        })
    })
}

/// Otherwise it is a save that is being read.
pub(crate) fn is_reading_packs() -> bool {
    READING.is_set()
}

pub(crate) fn read_name(text: &str) -> Result<Name, String> {
    let name = READING.with(|(index, ..)| index.grammars.name(text));
    if name.as_str().is_empty() { Err("a name cannot be empty".to_owned()) } else { Ok(name) }
}

/// `name` as `pack:name`.
pub(crate) fn qualify(name: &str) -> String {
    READING.with(|(index, pack, _)| index.packs[pack].qualify(name))
}

impl<'de, T: Definition> Deserialize<'de> for Id<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Id<T>, D::Error> {
        let resolve = if crate::links::are_in_scope() { crate::links::resolve::<T> } else { find::<T> };
        deserializer.deserialize_any(Parser("a name in quotes", resolve))
    }
}
