//! `pack.toml`, and where new characters begin.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Item, Quest, Room};
use crate::Id;
use crate::values::{Prose, Span};

/// The newest pack format that this version reads.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The pack's name, which is the prefix of its ids, as in `orchard:shed`.
    pub name: String,
    /// The pack format that it was written for, which is 1.
    pub format: Option<u32>,
    /// The version of the data that its scripts save. It is 1 if you leave it out.
    pub version: Option<u32>,
    /// The Luau file whose function brings data from an earlier `version` up to date.
    pub migrate: Option<String>,
    /// The language that its texts are in, such as `de`, if that is not English.
    pub language: Option<String>,
    /// What players see it called. Only a pack with a title is listed by `areas`.
    pub title: Option<String>,
    /// One line about it, which `areas` shows.
    #[serde(default)]
    pub summary: String,
    /// Who made it, for the `credits` command.
    #[serde(default)]
    pub credits: String,
    /// The packs whose ids it uses. Every pack also sees `magesoul`, and `base` if that is loaded.
    #[serde(default)]
    pub depends: Vec<String>,
    /// The bundled packs that it does not depend on are left out, apart from `base`. Use this for a world of your own
    /// with the bundled rules.
    #[serde(default)]
    pub standalone: bool,
    /// It is the base pack of a game with rules of its own, so `base` is left out too.
    #[serde(default)]
    pub game: bool,
    /// It holds only changes to the pack of the same name, and does not replace that pack.
    #[serde(default, rename = "override")]
    pub is_override: bool,
    /// The ids that you have changed, as `old_id = "new_id"`, so that what players have saved carries over. Keep each
    /// entry while old saves may exist.
    #[serde(default)]
    pub renamed: IndexMap<String, String>,
    /// The lowest and highest level that it suits, as in `[3, 7]`.
    pub levels: Option<(u32, u32)>,
    /// How soon its rooms restock after a loss. Each takes between this long and twice this long.
    pub reset: Option<Span>,
}

impl Manifest {
    pub fn data_version(&self) -> u32 {
        self.version.unwrap_or(1)
    }

    /// Takes in what an override's pack.toml says.
    pub(crate) fn amend(&mut self, changes: Manifest) {
        self.depends.extend(changes.depends);
        self.renamed.extend(changes.renamed);
        self.standalone |= changes.standalone;
        self.title = changes.title.or(self.title.take());
        self.version = changes.version.or(self.version);
        self.migrate = changes.migrate.or(self.migrate.take());
        self.levels = changes.levels.or(self.levels);
        self.reset = changes.reset.or(self.reset);
        for (own, changed) in [(&mut self.summary, changes.summary), (&mut self.credits, changes.credits)] {
            if !changed.is_empty() {
                *own = changed;
            }
        }
    }
}

/// The `[start]` table. Of several, the last pack's holds.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// What a visitor reads on connecting, before their name is asked.
    pub greeting: Prose,
    /// The room where a new character begins.
    pub room: Id<Room>,
    /// The room where players and their corpses go if their own room is removed.
    pub home: Id<Room>,
    /// The room where the dead are sent, if that is not `home`.
    pub church: Option<Id<Room>>,
    /// What a new character carries.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// A new character's money.
    #[serde(default)]
    pub coins: u32,
    /// The quest that a new character is already on, such as a tutorial.
    pub quest: Option<Id<Quest>>,
}

impl Start {
    pub fn revival_room(&self) -> Id<Room> {
        self.church.unwrap_or(self.home)
    }
}
