//! Packs: their schema, loader and checker.
//!
//! [`load`] turns [`PackSource`]s into [`Content`], in which every reference is already an index.

mod behaviour;
mod catalog;
mod changes;
pub mod edit;
mod encoding;
mod game;
pub mod import;
pub mod language;
mod links;
mod load;
pub mod luau;
mod map;
mod problem;
mod reduce;
pub mod schema;
mod source;
mod suggest;
pub mod translation;
pub mod values;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use behaviour::{Behaviour, Cause, HookReactions, ReactionList, Script};
pub use catalog::{Catalog, Id};
pub use changes::Changes;
pub use encoding::{utf8_text, with_plain_line_ends};
pub use links::Links;
pub use load::{
    ENGINE_PACK, Loaded, find_dead_ends, is_identifier, load, load_despite_errors, load_for_play, load_in,
};
pub use map::{draw_map, map_cells};
pub use problem::{Place, Problem, Severity, quote_sources};
pub use reduce::reduce;
use schema::{
    Board, DamageType, DataTable, Door, Effect, Guild, HelpPage, Item, Manifest, Menu, Monster, Quest, Realm,
    Room, Rules, Scoreboard, Social, Spell, Start, Stat,
};
pub use source::{MAX_FILE_BYTES, PackSource};
pub use suggest::{did_you_mean, nearest, with_few_suggestions};

/// A pack's place in [`Content::packs`].
pub type PackId = usize;
/// A script's place in [`Content::scripts`].
pub type ScriptId = usize;
/// The figures that a definition hands to its script and its help page.
pub type Tune = serde_json::Map<String, serde_json::Value>;

/// Everything that the loaded packs define.
#[derive(Debug)]
pub struct Content {
    /// Each after those that it depends on.
    pub packs: Vec<Pack>,
    pub rules: Rules,
    pub start: Start,
    /// Connections hold it too.
    pub language: Arc<language::Language>,
    pub vocabulary: language::Vocabulary,
    pub stats: Catalog<Stat>,
    pub damage: Catalog<DamageType>,
    pub rooms: Catalog<Room>,
    pub doors: Catalog<Door>,
    pub items: Catalog<Item>,
    pub monsters: Catalog<Monster>,
    pub effects: Catalog<Effect>,
    pub guilds: Catalog<Guild>,
    pub spells: Catalog<Spell>,
    pub quests: Catalog<Quest>,
    pub boards: Catalog<Board>,
    pub socials: Catalog<Social>,
    pub skills: Catalog<schema::Skill>,
    pub realms: Catalog<Realm>,
    pub menus: Catalog<Menu>,
    pub tables: Catalog<DataTable>,
    pub scoreboards: Catalog<Scoreboard>,
    pub commands: Catalog<schema::Command>,
    pub daemons: Catalog<schema::Daemon>,
    pub pools: Catalog<schema::Pool>,
    pub currencies: Catalog<schema::Currency>,
    pub directions: Catalog<schema::Compass>,
    pub questions: Catalog<schema::Question>,
    /// Where each of the rules was last set, by its dotted name.
    rule_places: BTreeMap<String, Place>,
    /// Their help pages go with them.
    removed_spells: Vec<String>,
    pub help: BTreeMap<String, HelpPage>,
    pub scripts: Vec<Script>,
    pub hook_reactions: Vec<HookReactions>,
    /// The edits in overrides that are left out, each with the error that it would cause.
    misfits: BTreeMap<load::Part, Problem>,
    /// Hashes of `[rules]`, `[start]`, `[messages]` and the vocabulary.
    single_fingerprints: Vec<(&'static str, u64)>,
    pack_fingerprints: std::sync::OnceLock<Vec<(String, u64)>>,
    story_rooms: std::sync::OnceLock<Vec<Id<Room>>>,
    /// By pack.
    residents: std::sync::OnceLock<Vec<Residents>>,
}

/// Kinds of monster, each with the first room that has one and how many there are in all.
pub type Residents = indexmap::IndexMap<Id<Monster>, (Id<Room>, usize)>;

/// A definition of any kind.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub section: &'static str,
    /// `pack:name`.
    pub name: &'a str,
    pub place: &'a Place,
}

#[derive(Debug)]
pub struct Pack {
    pub manifest: Manifest,
    /// Where its files are, for messages.
    pub label: String,
    /// Luau source by path, without the extension.
    pub modules: BTreeMap<String, Arc<str>>,
    /// Where the files are of each module that comes from an override.
    module_labels: BTreeMap<String, String>,
    /// Itself, then all that it depends on, however indirectly.
    pub sees: Vec<PackId>,
    pub(crate) is_bundled: bool,
}

impl Content {
    pub fn pack_named(&self, name: &str) -> Option<PackId> {
        self.packs.iter().position(|pack| pack.manifest.name == name)
    }

    /// The errors of the edits that this load has had to leave out, and an earlier one had not.
    pub fn new_misfits(&self, earlier: &Content) -> Vec<Problem> {
        let new = self.misfits.iter().filter(|(part, _)| !earlier.misfits.contains_key(part));
        new.map(|(_, error)| error.clone()).collect()
    }

    /// The rooms that are in any story. They are few, and sought at each step through one.
    pub fn story_rooms(&self) -> &[Id<Room>] {
        self.story_rooms
            .get_or_init(|| self.rooms.ids().filter(|&room| self.rooms[room].story.is_some()).collect())
    }

    /// What a pack's rooms restock, outside stories. It is counted once, since scripts ask at every kill.
    pub fn residents(&self, pack: PackId) -> &Residents {
        let count = || {
            let mut by_pack = vec![Residents::new(); self.packs.len()];
            for (id, room) in self.rooms.iter().filter(|(_, room)| room.story.is_none()) {
                for &kind in &room.monsters {
                    by_pack[self.rooms.pack(id)].entry(kind).or_insert((id, 0)).1 += 1;
                }
            }
            by_pack
        };
        &self.residents.get_or_init(count)[pack]
    }

    /// The whole numbers in a definition's `tune`, which formulas about it may use.
    pub fn tuned_figures(&self, behaviour: Behaviour) -> impl Iterator<Item = (&str, i64)> {
        let tune = behaviour.scripts().flat_map(|script| &self.scripts[script].tune);
        tune.filter_map(|(name, value)| Some((name.as_str(), value.as_i64()?)))
    }

    /// A pack has one at most.
    pub fn realm_of_pack(&self, pack: PackId) -> Option<Id<Realm>> {
        self.realms.ids().find(|&realm| self.realms.pack(realm) == pack)
    }

    /// The tables that a pack's scripts see: its own by bare name, and those of others as `pack:name`.
    pub fn tables_seen_by(&self, pack: PackId) -> impl Iterator<Item = (&str, &serde_json::Value)> {
        let seen =
            self.tables.iter().filter(move |&(id, _)| self.packs[pack].sees.contains(&self.tables.pack(id)));
        seen.map(move |(id, table)| {
            (
                if self.tables.pack(id) == pack { self.tables.bare_name(id) } else { self.tables.name(id) },
                &table.0,
            )
        })
    }

    /// Each old id under some pack's `renamed`, as `pack:name`, in the order written.
    pub fn former_names(&self) -> impl Iterator<Item = String> {
        self.packs.iter().flat_map(|pack| pack.manifest.renamed.keys().map(|name| pack.qualify(name)))
    }

    /// A hash of what `[rules]` says.
    pub fn rules_fingerprint(&self) -> u64 {
        self.single_fingerprints.first().map_or(0, |&(_, fingerprint)| fingerprint)
    }

    /// Each pack's name, with a hash of its definitions and scripts.
    pub fn pack_fingerprints(&self) -> &[(String, u64)] {
        self.pack_fingerprints.get_or_init(|| {
            let mut hashers: Vec<_> = self.packs.iter().map(|_| fnv::FnvHasher::default()).collect();
            for entry in self.kinds().into_iter().flat_map(|names| &names.entries) {
                (&entry.name, entry.fingerprint).hash(&mut hashers[entry.pack]);
            }
            let finish = |(pack, mut hasher): (&Pack, fnv::FnvHasher)| {
                pack.modules.hash(&mut hasher);
                (pack.manifest.name.clone(), hasher.finish())
            };
            self.packs.iter().zip(hashers).map(finish).collect()
        })
    }

    /// Whether every name, and so every [`Id`], means here what it meant in an earlier load.
    pub fn has_same_ids(&self, earlier: &Content) -> bool {
        self.kinds().into_iter().zip(earlier.kinds()).all(|(now, then)| {
            let names = now.entries.iter().map(|entry| &entry.name);
            now.index.len() == then.index.len() && names.eq(then.entries.iter().map(|entry| &entry.name))
        })
    }

    /// The names of each kind of definition, in the order of [`schema::SECTIONS`].
    fn kinds(&self) -> [&catalog::Names; schema::SECTIONS.len()] {
        macro_rules! names {
            ($($type:ident $field:ident $noun:literal $scripted:literal,)*) => { [$(&self.$field.names),*] };
        }
        schema::with_sections!(names)
    }

    /// Every definition of every pack.
    pub fn definitions(&self) -> impl Iterator<Item = Found<'_>> {
        schema::SECTIONS.iter().zip(self.kinds()).flat_map(|(&(section, _), names)| {
            names.entries.iter().map(move |entry| Found { section, name: &entry.name, place: &entry.place })
        })
    }

    /// Each definition that `name`, `pack:name` or `section.name` may mean to someone outside any file.
    pub fn definitions_called(&self, name: &str) -> Vec<Found<'_>> {
        let (section, name) =
            name.split_once('.').map_or((None, name), |(section, name)| (Some(section), name));
        let is_of_kind = |found: &Found| {
            let mut nouns = schema::SECTIONS.iter().filter(|(own, _)| *own == found.section);
            section.is_none_or(|it| nouns.any(|(own, noun)| [*own, *noun].contains(&it)))
        };
        let is_called = |found: &Found| {
            found.name == name || found.name.split_once(':').is_some_and(|(_, bare)| bare == name)
        };
        self.definitions().filter(is_called).filter(is_of_kind).collect()
    }

    /// The Luau module that `name` or `pack:name` means inside `from`.
    pub fn find_module<'a>(&self, from: PackId, name: &'a str) -> Option<(PackId, &'a str)> {
        find_module(&self.packs, from, name)
    }
}

impl Pack {
    /// `name` as `pack:name`, taking a bare one for this pack's own.
    pub fn qualify(&self, name: &str) -> String {
        let name = name.to_lowercase();
        if name.contains(':') { name } else { format!("{}:{name}", self.manifest.name) }
    }

    pub fn module_file(&self, module: &str) -> String {
        format!("{}/{module}.luau", self.module_labels.get(module).unwrap_or(&self.label))
    }
}

fn find_module<'a>(packs: &[Pack], from: PackId, name: &'a str) -> Option<(PackId, &'a str)> {
    let name = name.strip_suffix(".luau").unwrap_or(name);
    let (home, module) = match name.split_once(':') {
        Some((pack, module)) => {
            (*packs[from].sees.iter().find(|&&id| packs[id].manifest.name == pack)?, module)
        }
        None => (from, name),
    };
    packs[home].modules.contains_key(module).then_some((home, module))
}
