//! Turns ROM, Merc, SMAUG, ACK!MUD, CircleMUD and tbaMUD areas into a pack.
//! Text goes in and text comes out: no file is touched here.
//!
//! `read` gives each area as its files have it. `stock` and `ways` work out what the resets and exits mean, and
//! `write` makes the pack. Each of them adds to the [`Report`].

pub mod archive;
mod hours;
mod ids;
mod model;
mod read;
mod report;
mod scale;
mod scripts;
mod spells;
mod stock;
mod text;
mod ways;
mod world;
mod write;

pub use read::ZONE_FILES;
pub use report::{Note, Report};

use crate::{PackSource, Place};

/// The name of a pack's account of its import.
pub const REPORT_FILE: &str = "import-report.txt";

#[derive(Clone)]
pub struct SourceFile {
    /// As the report should call it. Its ending tells its format.
    pub name: String,
    pub text: String,
}

#[derive(Default)]
pub struct Options<'a> {
    /// The pack's name, if not the area's.
    pub name: Option<&'a str>,
    /// What to call a pack of several areas.
    pub title: &'a str,
    /// The room that is to lead to it, as `pack:id`.
    pub attach: Option<&'a str>,
    /// The old number of the room that players arrive in.
    pub entrance: Option<i64>,
    /// It is to be a game of its own, with the old levels and numbers.
    pub is_game: bool,
    /// The packs that it will be loaded with. It is linked to those that are earlier imports.
    pub beside: &'a [PackSource],
    /// Whether a word may not be the name of the exit from `attach`.
    pub is_taken: Option<&'a dyn Fn(&str) -> bool>,
}

/// Why a file, or a whole import, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub place: Place,
    pub reason: String,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.place.file, self.place.line, self.reason)
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub rooms: usize,
    /// Exit records read, whether they lead anywhere or not.
    pub exits: usize,
    pub monsters: usize,
    pub items: usize,
    pub shops: usize,
    pub help: usize,
    pub scripts: ScriptCounts,
}

/// Triggers and mob programs. One is converted only if every line of it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScriptCounts {
    pub found: usize,
    pub converted: usize,
}

pub struct Imported {
    /// Its label is its name.
    pub pack: PackSource,
    pub counts: Counts,
    pub report: Report,
    /// Files that were left out whole. They are in the report too.
    pub refused: Vec<Refusal>,
    /// The room that players arrive in, as `pack:id`, and the exit that leads there if it is attached.
    pub entrance: Option<String>,
    pub way_in: Option<String>,
}

/// `report` has what the caller has left out already.
pub fn import(files: &[SourceFile], options: &Options, report: Report) -> Result<Imported, String> {
    scale::within(options.is_game, || convert(files, options, report))
}

fn convert(files: &[SourceFile], options: &Options, mut report: Report) -> Result<Imported, String> {
    let (mut areas, refused) = read::areas(files, &mut report);
    refused.iter().for_each(|refusal| report.left_out(&refusal.place, "the whole file", &refusal.reason));
    world::drop_repeats(&mut areas, &mut report);
    if areas.iter().all(|it| it.rooms.len() + it.mobiles.len() + it.objects.len() + it.helps.len() == 0) {
        let reasons = report.skipped.iter().take(20).map(|note| format!("\n{note}"));
        return Err(format!(
            "no room, mobile, object or help entry could be read{}",
            reasons.collect::<String>()
        ));
    }
    let earlier = options.beside.iter().filter_map(|pack| ids::Earlier::of(pack).transpose());
    let earlier: Vec<_> = earlier.collect::<Result<_, _>>().map_err(|refusal| refusal.to_string())?;
    let world = world::World::new(&areas, &earlier);
    if let Some(missing) = options.entrance.filter(|&room| world.room(room).is_none()) {
        return Err(format!("there is no room {missing} to be the entrance"));
    }
    let stock = stock::Stock::of(&world, &mut report);
    let ways = ways::Ways::of(&world, &stock, options.entrance, &mut report);
    Ok(Imported { refused, ..write::pack(&world, &stock, &ways, options, report)? })
}
