//! Which scheduled backups to give up, so that the rest reach far back and fit in their share of the disk.

use std::collections::BTreeSet;

use crate::settings::Backups;

const DAY: u64 = 24 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept {
    /// In seconds since the Unix epoch.
    pub time: u64,
    pub bytes: u64,
}

/// The places of the latest, and of the last in each of the latest days and weeks that have any.
fn wanted(all: &[Kept], plan: &Backups) -> BTreeSet<usize> {
    let mut wanted: BTreeSet<_> = (0..all.len()).rev().take(plan.keep.get()).collect();
    for (period, count) in [(DAY, plan.daily), (7 * DAY, plan.weekly)] {
        let is_last = |&place: &usize| {
            all.get(place + 1).is_none_or(|next| next.time / period != all[place].time / period)
        };
        wanted.extend((0..all.len()).rev().filter(is_last).take(count));
    }
    wanted
}

/// The places of those to remove. `all` is oldest first, and the latest always stays.
pub fn surplus(all: &[Kept], plan: &Backups, budget: u64) -> Vec<usize> {
    let mut kept = Vec::from_iter(wanted(all, plan));
    while kept.len() > 1 && kept.iter().map(|&place| all[place].bytes).sum::<u64>() > budget {
        // The one to go leaves the smallest gap for its age. The oldest goes last.
        let time = |at: usize| all[kept[at]].time as f64;
        let loss = |at: usize| (time(at + 1) - time(at - 1)) / (time(kept.len() - 1) - time(at) + 1.0);
        let least = (1..kept.len() - 1).min_by(|&one, &other| loss(one).total_cmp(&loss(other)));
        kept.remove(least.unwrap_or(0));
    }
    (0..all.len()).filter(|place| kept.binary_search(place).is_err()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::Place;
    use crate::settings::Settings;

    /// The ages in hours of what is left after a year of hourly backups of one byte each.
    fn after_a_year(budget: u64) -> Vec<u64> {
        let plan = Settings::find(&Place { config: Some("/dev/null".into()), data: None }).unwrap().backups;
        let mut all = Vec::new();
        for hour in 0..=365 * 24 {
            all.push(Kept { time: hour * 3600, bytes: 1 });
            for place in surplus(&all, &plan, budget).into_iter().rev() {
                all.remove(place);
            }
        }
        all.iter().rev().map(|kept| 365 * 24 - kept.time / 3600).collect()
    }

    #[test]
    fn hours_days_and_weeks_are_kept() {
        let ages = after_a_year(u64::MAX);
        assert_eq!(ages[..24], Vec::from_iter(0..24));
        assert!(ages.len() < 64 && ages[ages.len() - 1] > 24 * 7 * 24, "{ages:?}");
        for pair in ages.windows(2) {
            assert!(pair[1] - pair[0] <= if pair[1] < 13 * 24 { 24 } else { 7 * 24 }, "{ages:?}");
        }
    }

    #[test]
    fn a_small_budget_still_reaches_back_a_month() {
        let ages = after_a_year(8);
        assert!(ages.len() == 8 && ages[0] == 0 && ages[7] > 31 * 24, "{ages:?}");
        assert_eq!(after_a_year(0), [0]);
    }
}
