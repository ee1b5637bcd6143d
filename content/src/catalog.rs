//! Definitions of one kind, found by `pack:name` or by index.

use std::marker::PhantomData;
use std::sync::Arc;

use foldhash::HashMap;

use crate::values::lower_case;
use crate::{Behaviour, Pack, PackId, Place, did_you_mean};

/// A definition's index. In TOML it is written `name` or `pack:name`.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) fn new(index: usize) -> Id<T> {
        Id(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// It is not if it was read from a save, and no loaded pack has its name. No catalog may be asked about it then.
    pub fn is_defined(self) -> bool {
        self.index() < FIRST_UNDEFINED
    }
}

/// The ids from this one on stand for names that [`crate::Links`] could not find.
pub(crate) const FIRST_UNDEFINED: usize = 1 << 31;

/// An id that has no name.
impl<T> Default for Id<T> {
    fn default() -> Self {
        Id(u32::MAX, PhantomData)
    }
}

// Derives would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> std::fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: Arc<str>,
    pub pack: PackId,
    pub place: Place,
    pub behaviour: Behaviour,
    /// A hash of what its file says, to tell when that has changed.
    pub fingerprint: u64,
}

/// The names of one kind. They are all known before any definition is read.
#[derive(Debug, Default)]
pub(crate) struct Names {
    pub noun: &'static str,
    pub entries: Vec<Entry>,
    /// By `pack:name`, and by former names too.
    pub index: HashMap<Arc<str>, usize>,
}

impl Names {
    /// A bare name is the pack's own, or else that of the one dependency that has it.
    pub fn resolve(&self, packs: &[Pack], from: PackId, name: &str) -> Result<usize, String> {
        let noun = self.noun;
        let name = lower_case(name);
        let sees = &packs[from].sees;
        if let Some(&found) = name.contains(':').then(|| self.index.get(&*name)).flatten() {
            let home = self.entries[found].pack;
            return sees.contains(&home).then_some(found).ok_or_else(|| {
                format!(
                    "`{name}` is in another pack: add \"{}\" to `depends` in pack.toml",
                    packs[home].manifest.name
                )
            });
        }
        let in_pack =
            |&pack: &PackId| self.index.get([&packs[pack].manifest.name, ":", &name].concat().as_str());
        if let Some(&own) = in_pack(&from) {
            return Ok(own);
        }
        // A base pack is seen unasked, so an id that it gains must not clash with one of a pack that was asked for.
        let is_base = |pack: &&PackId| packs[**pack].manifest.game;
        let is_asked_for = sees.iter().filter(|pack| !is_base(pack)).any(|pack| in_pack(pack).is_some());
        let mut found = sees.iter().filter(|pack| !(is_asked_for && is_base(pack))).filter_map(in_pack);
        match (found.next(), found.next()) {
            (Some(&only), None) => Ok(only),
            (Some(&one), Some(&other)) => Err(self.ambiguous(one, other)),
            (None, _) => {
                let seen = self.entries.iter().filter(|entry| sees.contains(&entry.pack));
                let spelt_alike =
                    seen.map(|entry| if name.contains(':') { &entry.name } else { bare(&entry.name) });
                Err(format!("there is no {noun} `{name}`{}", did_you_mean(&name, spelt_alike)))
            }
        }
    }

    /// Each definition that `name` could mean inside `from`.
    pub fn meanings(&self, packs: &[Pack], from: PackId, name: &str) -> impl Iterator<Item = usize> {
        let qualified =
            packs[from].sees.iter().map(move |&pack| format!("{}:{name}", packs[pack].manifest.name));
        qualified.chain([name.to_owned()]).filter_map(|name| self.index.get(name.as_str()).copied())
    }

    fn ambiguous(&self, one: usize, other: usize) -> String {
        format!(
            "say which {} you mean: `{}` or `{}`",
            self.noun, self.entries[one].name, self.entries[other].name
        )
    }
}

fn bare(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

#[derive(Debug)]
pub struct Catalog<T> {
    pub(crate) names: Names,
    pub(crate) definitions: Vec<T>,
}

impl<T> Catalog<T> {
    /// A hash of what its file says, by which a live copy can tell that its definition has changed.
    pub fn fingerprint(&self, id: Id<T>) -> u64 {
        self.names.entries[id.index()].fingerprint
    }

    /// `name`, or what it has been renamed to.
    pub fn current_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.get(name).map_or(name, |id| self.name(id))
    }

    /// The definition that has this `pack:name`, or once had.
    pub fn get(&self, name: &str) -> Option<Id<T>> {
        self.names.index.get(name).map(|&index| Id::new(index))
    }

    /// What a file or script of pack `from` means by `name`.
    pub fn resolve(&self, packs: &[Pack], from: PackId, name: &str) -> Result<Id<T>, String> {
        self.names.resolve(packs, from, name).map(Id::new)
    }

    /// What someone outside any pack means by `name` or `pack:name`.
    pub fn search(&self, name: &str) -> Result<Id<T>, String> {
        let name = name.to_lowercase();
        let mut found = self.ids().filter(|&id| self.name(id) == name || self.bare_name(id) == name);
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            (Some(one), Some(other)) => Err(self.names.ambiguous(one.index(), other.index())),
            (None, _) => {
                let hint = did_you_mean(&name, self.ids().flat_map(|id| [self.name(id), self.bare_name(id)]));
                Err(format!("there is no {} `{name}`{hint}", self.names.noun))
            }
        }
    }

    /// `pack:name`.
    pub fn name(&self, id: Id<T>) -> &str {
        &self.names.entries[id.index()].name
    }

    pub fn bare_name(&self, id: Id<T>) -> &str {
        bare(self.name(id))
    }

    pub fn pack(&self, id: Id<T>) -> PackId {
        self.names.entries[id.index()].pack
    }

    pub fn place(&self, id: Id<T>) -> &Place {
        &self.names.entries[id.index()].place
    }

    pub fn behaviour(&self, id: Id<T>) -> Behaviour {
        self.names.entries[id.index()].behaviour
    }

    pub(crate) fn names_a_script(&self, id: Id<T>) -> bool {
        self.behaviour(id).names_a_script
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..self.definitions.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.ids().zip(&self.definitions)
    }

    pub fn count(&self) -> usize {
        self.definitions.len()
    }
}

impl<T> std::ops::Index<Id<T>> for Catalog<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.definitions[id.index()]
    }
}
