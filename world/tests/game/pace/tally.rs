//! What one level took, and the table of many.

use magesoul_world::Millis;

use super::seat::MINUTE;

const HEADING: &str = "\
| Level | Minutes | Range | Resting | Idle | Wins | Flights | Deaths | Coins earned | Coins spent |
|---|---|---|---|---|---|---|---|---|---|";

#[derive(Debug, Default)]
pub struct Tally {
    /// The level that it was played at.
    pub level: i64,
    pub time: Millis,
    pub resting: Millis,
    /// With nothing left to fight.
    pub idle: Millis,
    pub wins: u32,
    pub flights: u32,
    pub deaths: u32,
    pub earned: i64,
    pub spent: i64,
}

/// A row for each level, with the means over these careers, which all cover the same levels.
pub fn table(careers: &[Vec<Tally>]) -> String {
    let levels = careers.first().map_or(0, Vec::len);
    let rows = (0..levels).map(|at| row(&careers.iter().map(|career| &career[at]).collect::<Vec<_>>()));
    format!("{HEADING}\n{}", rows.collect::<String>())
}

fn row(tallies: &[&Tally]) -> String {
    let mean =
        |of: fn(&Tally) -> f64| tallies.iter().map(|tally| of(tally)).sum::<f64>() / tallies.len() as f64;
    let times = || tallies.iter().map(|tally| (tally.time + MINUTE / 2) / MINUTE);
    let time = mean(|tally| tally.time as f64);
    let cells = [
        tallies[0].level.to_string(),
        format!("{:.0}", time / MINUTE as f64),
        format!("{}–{}", times().min().unwrap_or(0), times().max().unwrap_or(0)),
        format!("{:.0}%", 100.0 * mean(|tally| tally.resting as f64) / time),
        format!("{:.0}%", 100.0 * mean(|tally| tally.idle as f64) / time),
        format!("{:.0}", mean(|tally| tally.wins.into())),
        format!("{:.1}", mean(|tally| tally.flights.into())),
        format!("{:.1}", mean(|tally| tally.deaths.into())),
        format!("{:.0}", mean(|tally| tally.earned as f64)),
        format!("{:.0}", mean(|tally| tally.spent as f64)),
    ];
    format!("| {} |\n", cells.join(" | "))
}
