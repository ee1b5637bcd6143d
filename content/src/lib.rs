//! Packs: their schema, loader and checker, and the bundled game.
//!
//! [`load`] turns [`PackSource`]s into [`Content`], in which every reference is already an index.

mod catalog;
mod changes;
pub mod edit;
pub mod import;
mod load;
mod map;
mod problem;
pub mod schema;
mod source;
mod suggest;
pub mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use catalog::{Catalog, Id};
pub use changes::Changes;
pub use load::{Loaded, is_identifier, load, load_despite_errors};
pub use map::draw_map;
pub use problem::{Place, Problem, Severity, quote_sources};
use schema::{
    Board, DamageType, DataTable, Door, Effect, Guild, HelpPage, Item, Manifest, Menu, Monster, Quest, Realm,
    Room, Rules, Scoreboard, Social, Spell, Start, Stat,
};
pub use source::{MAX_FILE_BYTES, PackSource};
pub use suggest::{did_you_mean, nearest};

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
    pub help: BTreeMap<String, HelpPage>,
    pub scripts: Vec<Script>,
    /// Hashes of `[rules]` and `[start]`.
    single_fingerprints: Vec<(&'static str, u64)>,
    story_rooms: std::sync::OnceLock<Vec<Id<Room>>>,
}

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
    /// Itself, then all that it depends on, however indirectly.
    pub sees: Vec<PackId>,
}

/// One definition's use of a Luau file. A file that several use runs once for each.
#[derive(Debug)]
pub struct Script {
    /// The pack whose definition this is, and in whose VM the script runs.
    pub pack: PackId,
    /// The pack that holds the file.
    pub home: PackId,
    pub module: String,
    /// Whose script it is, as `section.pack:name`.
    pub definition: String,
    pub tune: Tune,
    /// Where the definition names the file.
    pub place: Place,
}

impl Content {
    pub fn pack_named(&self, name: &str) -> Option<PackId> {
        self.packs.iter().position(|pack| pack.manifest.name == name)
    }

    /// The rooms that are in any story. They are few, and sought at each step through one.
    pub fn story_rooms(&self) -> &[Id<Room>] {
        self.story_rooms
            .get_or_init(|| self.rooms.ids().filter(|&room| self.rooms[room].story.is_some()).collect())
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

    /// Whether the rules, or the stats that they use, differ from an earlier load's.
    pub fn has_other_rules(&self, earlier: &Content) -> bool {
        let stats = |content: &Content| {
            content.stats.names.entries.iter().map(|entry| entry.name.clone()).collect::<Vec<_>>()
        };
        self.single_fingerprints.first() != earlier.single_fingerprints.first()
            || stats(self) != stats(earlier)
    }

    /// The names of each kind of definition, in the order of [`schema::SECTIONS`].
    fn kinds(&self) -> [&catalog::Names; schema::SECTIONS.len()] {
        macro_rules! names {
            ($($field:ident),*) => { [$(&self.$field.names),*] };
        }
        names!(
            stats,
            damage,
            rooms,
            doors,
            items,
            monsters,
            effects,
            guilds,
            spells,
            quests,
            boards,
            socials,
            skills,
            realms,
            menus,
            tables,
            scoreboards
        )
    }

    /// Each definition that `name`, `pack:name` or `section.name` may mean to someone outside any file.
    pub fn definitions_called(&self, name: &str) -> Vec<Found<'_>> {
        let (section, name) =
            name.split_once('.').map_or((None, name), |(section, name)| (Some(section), name));
        let kinds = schema::SECTIONS
            .iter()
            .zip(self.kinds())
            .filter(|((own, noun), _)| section.is_none_or(|it| [*own, *noun].contains(&it)));
        let entries = kinds.flat_map(|(&(section, _), names)| {
            let fits = move |entry: &&catalog::Entry| {
                *entry.name == *name || entry.name.split_once(':').is_some_and(|(_, bare)| bare == name)
            };
            names.entries.iter().filter(fits).map(move |entry| Found {
                section,
                name: &entry.name,
                place: &entry.place,
            })
        });
        entries.collect()
    }
    /// The Luau module that `name` or `pack:name` means inside `from`.
    pub fn find_module<'a>(&self, from: PackId, name: &'a str) -> Option<(PackId, &'a str)> {
        find_module(&self.packs, from, name)
    }
}

impl Pack {
    /// `name` as `pack:name`, taking a bare one for this pack's own.
    fn qualify(&self, name: &str) -> String {
        let name = name.to_lowercase();
        if name.contains(':') { name } else { format!("{}:{name}", self.manifest.name) }
    }

    pub fn module_file(&self, module: &str) -> String {
        format!("{}/{module}.luau", self.label)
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
