//! Translates triggers and mob programs into Luau that calls `base:library/imported`.

mod dg;
mod luau;
mod mobprog;
mod output;
mod vocabulary;

use std::collections::{BTreeMap, HashMap};

use super::ScriptCounts;
use super::model::{Heading, Program};
use super::report::Report;
use super::world::World;
use crate::Place;

const ACTS_SEEN: &str =
    "it sees arrivals, departures, socials, emotes and deeds with things, in nearly the old words";
const RANDOM_RUNS: &str = "it runs only while a player is in the room";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    Monster,
    Item,
    Room,
}

impl Owner {
    /// As a script's `:kind()` has it.
    pub fn kind(self) -> &'static str {
        match self {
            Owner::Monster => "monster",
            Owner::Item => "item",
            Owner::Room => "room",
        }
    }

    fn record(self, vnum: i64) -> String {
        match self {
            Owner::Monster => format!("mobile {vnum}"),
            Owner::Item => format!("object {vnum}"),
            Owner::Room => format!("room {vnum}"),
        }
    }

    fn id<'a>(self, world: &'a World, vnum: i64) -> Option<&'a str> {
        match self {
            Owner::Monster => world.monsters.get(vnum),
            Owner::Item => world.items.get(vnum),
            Owner::Room => world.rooms.get(vnum),
        }
    }
}

/// A DG trigger, as its file has it.
pub(super) struct Trigger {
    pub head: Heading,
    pub name: String,
    pub owner: Owner,
    /// A bit for each thing that sets it off.
    pub moments: u64,
    /// Mostly a chance in percent.
    pub amount: i64,
    pub phrase: String,
    pub code: String,
    /// Where the first line of its code is.
    pub place: Place,
}

/// A line that attaches a numbered script to a record.
pub(super) struct Use {
    pub place: Place,
    pub owner: Owner,
    pub vnum: i64,
    pub script: i64,
}

/// A ROM mobile's `M` line.
pub(super) struct Call {
    pub used: Use,
    pub trigger: String,
    pub argument: String,
}

/// The scripts of an area that stand apart from its records.
#[derive(Default)]
pub(super) struct Sources {
    pub triggers: Vec<Trigger>,
    pub uses: Vec<Use>,
    /// ROM's, whose triggers are in the calls.
    pub programs: Vec<(Heading, Program)>,
    pub calls: Vec<Call>,
}

impl Sources {
    pub fn absorb(&mut self, other: Sources) {
        self.triggers.extend(other.triggers);
        self.uses.extend(other.uses);
        self.programs.extend(other.programs);
        self.calls.extend(other.calls);
    }
}

/// The modules that one definition runs.
#[derive(Default)]
pub(super) struct Attached {
    pub triggers: Vec<String>,
    /// Triggers that wait for another to `attach` them.
    pub spare: Vec<String>,
    pub programs: Vec<Cue>,
}

/// When a mob program runs.
pub(super) struct Cue {
    pub module: String,
    pub moment: &'static str,
    pub argument: String,
}

#[derive(Default)]
pub(super) struct Scripts {
    pub files: BTreeMap<String, String>,
    pub attached: HashMap<(Owner, i64), Attached>,
    pub counts: ScriptCounts,
}

impl Scripts {
    fn add(&mut self, module: &str, translation: output::Translation) {
        self.counts.found += 1;
        self.counts.converted += usize::from(translation.is_whole);
        self.files.insert(format!("{module}.luau"), translation.text);
    }
}

pub(super) fn translate(world: &World, report: &mut Report) -> Scripts {
    let mut scripts = Scripts::default();
    dg::translate_all(world, &mut scripts, report);
    mobprog::translate_all(world, &mut scripts, report);
    scripts
}
