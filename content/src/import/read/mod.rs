//! Readers of the old formats. They keep what a file says, and leave its meaning to the writers.

mod circle;
mod cursor;
mod flags;
mod forks;
mod programs;
mod quests;
mod rom;
mod rom_records;
mod rooms;
mod trailers;
mod triggers;

use super::model::{Area, Dialect, Value};
use super::report::Report;
use super::{Refusal, SourceFile};
use crate::Place;
use cursor::{Cursor, Read};

/// The kinds of a Circle zone's files, which are also the names of their folders.
pub const ZONE_FILES: [&str; 7] = ["zon", "wld", "mob", "obj", "shp", "trg", "qst"];
/// Past this many unreadable records, a file is taken for another dialect.
const MAX_FAULTS: usize = 200;

/// The areas that could be read, and the files that could not.
pub(super) fn areas(files: &[SourceFile], report: &mut Report) -> (Vec<Area>, Vec<Refusal>) {
    let (mut areas, mut refusals) = (indexmap::IndexMap::<String, Area>::new(), Vec::new());
    for file in files {
        let text = tidy(&file.text);
        let lower = file.name.to_lowercase();
        let name = lower.rsplit('/').next().unwrap_or_default();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let cursor = Cursor::new(&file.name, &text);
        let (key, read) = if ZONE_FILES.contains(&extension) {
            (stem, circle::file(cursor, extension))
        } else {
            (lower.as_str(), forks::file(cursor))
        };
        match read {
            Ok(Reading { mut area, report: own, .. }) => {
                area.has_brace_colours = text.contains("{x") || text.contains("{X");
                report.append(own);
                areas.entry(key.to_owned()).or_insert_with(|| Area::called(stem)).absorb(area);
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    // A file of help alone does not say whose it is, so it goes by the others.
    let fork = areas.values().find_map(|area| area.fork);
    for area in areas.values_mut().filter(|area| area.rooms.is_empty()) {
        area.fork = area.fork.or(fork);
    }
    areas.values().for_each(|area| list_programs(area, report));
    (areas.into_values().collect(), refusals)
}

fn list_programs(area: &Area, report: &mut Report) {
    let owners = (area.rooms.iter().map(|it| (&it.head, &it.programs)))
        .chain(area.mobiles.iter().map(|it| (&it.head, &it.programs)))
        .chain(area.objects.iter().map(|it| (&it.head, &it.programs)));
    for (head, programs) in owners {
        for it in programs {
            let text = format!("{:?} {} {}\n{}", it.dialect, it.trigger, it.argument, it.code);
            report.keep(&it.place, &head.what, "its program is not converted", &text);
        }
    }
}

/// The old loaders drop every carriage return. A file with no line feed at all has them for line ends.
fn tidy(text: &str) -> String {
    let text = if text.contains('\n') { text.replace('\r', "") } else { text.replace('\r', "\n") };
    text.replace(['\u{feff}', '\u{1a}', '\0'], "")
}

/// An object's values are numbers, flags or words, by its type.
fn values(words: [String; 4], dialect: Dialect) -> [Value; 4] {
    words.map(|word| {
        let number =
            cursor::number_in(&word).or_else(|| flags::bits_in(&word, dialect).map(|bits| bits as i64));
        Value { number: number.unwrap_or(0), word: word.to_lowercase() }
    })
}

/// One file, as far as it has been read.
#[derive(Default)]
struct Reading {
    area: Area,
    report: Report,
    good: usize,
    faults: Vec<Refusal>,
}

impl Reading {
    /// Reads one record. If it is faulty, it is reported, and the cursor is left after the record's first line.
    fn record<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        what: &str,
        read: impl FnOnce(&mut Cursor<'a>, &mut Reading) -> Read<()>,
    ) -> Result<bool, Refusal> {
        let start = cursor.clone();
        let Err(fault) = read(cursor, self) else {
            self.good += 1;
            return Ok(true);
        };
        self.report.left_out(&fault.place, what, format!("it cannot be read: {}", fault.reason));
        self.faults.push(Refusal { reason: format!("{what} cannot be read: {}", fault.reason), ..fault });
        *cursor = start;
        cursor.rest_of_line();
        if self.faults.len() > MAX_FAULTS { Err(self.as_other_dialect()) } else { Ok(false) }
    }

    /// Reads the record that starts at this `#number` line, and on a fault goes on to the next.
    fn numbered<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        kind: &str,
        read: impl FnOnce(&mut Cursor<'a>, &mut Reading, Heading) -> Read<()>,
    ) -> Result<(), Refusal> {
        let place = cursor.place();
        let digits = cursor.peek_line().trim_start_matches(['#', ' ']);
        let digits = digits.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let what = format!("{kind} {digits}");
        let is_read = self.record(cursor, &what, |cursor, reading| {
            let vnum = digits.parse().map_err(|_| cursor.fault("its number is out of range"))?;
            cursor.pass_heading(digits);
            read(cursor, reading, Heading { vnum, place, what: what.clone() })
        })?;
        if !is_read {
            cursor.skip_until(cursor::is_heading);
        }
        Ok(())
    }

    /// Passes over text that belongs to no record.
    fn stray_text(&mut self, cursor: &mut Cursor) {
        let place = cursor.place();
        let first = cursor.rest_of_line();
        let text = format!("{first}\n{}", cursor.skip_until(cursor::is_heading));
        self.report.keep(&place, "text", "it belongs to no record", &text);
    }

    fn as_other_dialect(&mut self) -> Refusal {
        let count = self.faults.len();
        let first = self.faults.swap_remove(0);
        let reason = format!(
            "{}. With {count} such records, this is not ROM, Merc, SMAUG, ACK!MUD, CircleMUD or tbaMUD",
            first.reason
        );
        Refusal { reason, ..first }
    }

    fn finish(mut self) -> Result<Reading, Refusal> {
        if self.faults.len() > self.good { Err(self.as_other_dialect()) } else { Ok(self) }
    }
}

/// Where a numbered record starts.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    pub vnum: i64,
    pub place: Place,
    /// Such as "room 3001".
    pub what: String,
}
