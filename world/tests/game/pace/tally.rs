//! What one level took, and the table of many.

use std::ops::RangeInclusive;

use magesoul_world::Millis;

use super::seat::{MINUTE, SECOND};

pub const BANDS: [RangeInclusive<i64>; 6] = [2..=4, 5..=9, 10..=14, 15..=19, 20..=24, 25..=29];

const HEADING: &str = "\
| Levels | Minutes | Resting | Most at one level | Idle | Wins | Mean fight, s | Longest, s | Flights | Deaths | Coins earned | Coins spent |
|---|---|---|---|---|---|---|---|---|---|---|---|";

#[derive(Debug, Default)]
pub struct Tally {
    /// The level that it was played at.
    pub level: i64,
    pub time: Millis,
    pub resting: Millis,
    pub fighting: Millis,
    pub longest_fight: Millis,
    /// With nothing left to fight.
    pub idle: Millis,
    pub wins: u32,
    pub flights: u32,
    pub deaths: u32,
    pub earned: i64,
    pub spent: i64,
}

/// The percentage of their time that went on rest, at the level where that was most.
pub fn most_rest(tallies: &[&Tally]) -> f64 {
    let at = |level: i64| {
        let sum = |of: fn(&Tally) -> Millis| {
            tallies.iter().filter(|it| it.level == level).map(|it| of(it)).sum::<Millis>()
        };
        100.0 * sum(|it| it.resting) as f64 / sum(|it| it.time) as f64
    };
    tallies.iter().map(|tally| at(tally.level)).fold(0.0, f64::max)
}

/// A row for each band, with the means for one level.
pub fn table(tallies: &[Tally]) -> String {
    let in_band =
        |band: &RangeInclusive<i64>| tallies.iter().filter(|it| band.contains(&it.level)).collect::<Vec<_>>();
    let rows = BANDS.iter().map(|band| (band, in_band(band))).filter(|(_, tallies)| !tallies.is_empty());
    format!("{HEADING}\n{}", rows.map(|(band, tallies)| row(band, &tallies)).collect::<String>())
}

fn row(band: &RangeInclusive<i64>, tallies: &[&Tally]) -> String {
    let mean =
        |of: fn(&Tally) -> f64| tallies.iter().map(|tally| of(tally)).sum::<f64>() / tallies.len() as f64;
    let time = mean(|tally| tally.time as f64);
    let fights = mean(|tally| (tally.wins + tally.flights + tally.deaths).into());
    let cells = [
        format!("{}–{}", band.start(), band.end()),
        format!("{:.0}", time / MINUTE as f64),
        format!("{:.0}%", 100.0 * mean(|tally| tally.resting as f64) / time),
        format!("{:.0}%", most_rest(tallies)),
        format!("{:.0}%", 100.0 * mean(|tally| tally.idle as f64) / time),
        format!("{:.0}", mean(|tally| tally.wins.into())),
        format!("{:.0}", mean(|tally| tally.fighting as f64) / fights / SECOND as f64),
        (tallies.iter().map(|tally| tally.longest_fight).max().unwrap_or(0) / SECOND).to_string(),
        format!("{:.1}", mean(|tally| tally.flights.into())),
        format!("{:.1}", mean(|tally| tally.deaths.into())),
        format!("{:.0}", mean(|tally| tally.earned as f64)),
        format!("{:.0}", mean(|tally| tally.spent as f64)),
    ];
    format!("| {} |\n", cells.join(" | "))
}
