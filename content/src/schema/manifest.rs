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
    /// The prefix of its ids.
    pub name: String,
    /// The pack format that it was written for.
    pub format: Option<u32>,
    /// The version of what its scripts save, which is 1 if it is left out.
    pub version: Option<u32>,
    /// The Luau file whose function brings data from an earlier `version` up to date.
    pub migrate: Option<String>,
    /// The language that its texts are in, such as `de`, if that is not English.
    pub language: Option<String>,
    /// What players see it called. Only a pack with a title is listed among the areas.
    pub title: Option<String>,
    /// One line about it, for the list of areas.
    #[serde(default)]
    pub summary: String,
    /// Who made it, for the `credits` command.
    #[serde(default)]
    pub credits: String,
    /// The packs whose ids it uses.
    #[serde(default)]
    pub depends: Vec<String>,
    /// It is a game of its own: bundled packs that nothing depends on are left out.
    #[serde(default)]
    pub standalone: bool,
    /// It is a game's base pack, and takes the place of `base` and of every bundled pack that it does not depend on.
    #[serde(default)]
    pub game: bool,
    /// It holds only changes to the pack of the same name, and does not replace it.
    #[serde(default, rename = "override")]
    pub is_override: bool,
    /// New ids by their old ones, so that what players have saved carries over.
    #[serde(default)]
    pub renamed: IndexMap<String, String>,
    /// The lowest and highest level that it suits.
    pub levels: Option<(u32, u32)>,
    /// Its rooms restock between this long and twice this long after a loss.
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
    /// Shown on connecting, before the name is asked.
    pub greeting: Prose,
    /// Where a new character begins.
    pub room: Id<Room>,
    /// Where someone lands whose room has gone.
    pub home: Id<Room>,
    /// Where the dead are sent, if that is not `home`.
    pub church: Option<Id<Room>>,
    /// What a new character carries.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// A new character's money.
    #[serde(default)]
    pub coins: u32,
    /// The quest that a new character is on.
    pub quest: Option<Id<Quest>>,
}

impl Start {
    pub fn revival_room(&self) -> Id<Room> {
        self.church.unwrap_or(self.home)
    }
}
