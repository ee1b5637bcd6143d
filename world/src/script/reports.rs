//! Telling a pack's builders and the log what its scripts say and get wrong, at a rate that they can bear.

use std::collections::BTreeMap;

use magesoul_content::PackId;
use magesoul_protocol::Style;

use crate::{Millis, Request, World};
use magesoul_state::EntityId;

const MINUTE: Millis = 60_000;
/// The most of one pack's faults that are reported in a minute, and the most of those with the same words.
const MAX_FAULTS: usize = 20;
const MAX_REPEATS: usize = 3;
/// The most lines that one pack prints in a minute.
const MAX_PRINTED: usize = 600;

/// What one pack has reported in the current minute.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Reports {
    minute_ends: Millis,
    faults: BTreeMap<String, usize>,
    printed: usize,
    /// Faults that have not been reported since the last that was.
    left_out: u64,
}

impl World {
    fn reports_of(&mut self, pack: PackId) -> &mut Reports {
        let reports = &mut self.scripts.costs[pack].reports;
        if reports.minute_ends <= self.state.now {
            *reports = Reports {
                minute_ends: self.state.now + MINUTE,
                left_out: reports.left_out,
                ..Reports::default()
            };
        }
        reports
    }

    /// A builder whose own command is the cause is told however often it happens.
    fn builders_to_tell(&self, pack: PackId, is_within_rate: bool) -> Vec<EntityId> {
        let name = &self.content.packs[pack].manifest.name;
        let mut builders =
            if is_within_rate { self.everyone_online() } else { self.acting_player().into_iter().collect() };
        builders.retain(|&player| self.clients[player].rights.builds(name));
        builders
    }

    /// The log gets it too.
    pub(crate) fn report_to_builders(&mut self, pack: PackId, mut report: String) {
        let reports = self.reports_of(pack);
        let is_within_rate = reports.faults.values().sum::<usize>() < MAX_FAULTS
            && reports.faults.get(&report).is_none_or(|&repeats| repeats < MAX_REPEATS);
        if is_within_rate {
            *reports.faults.entry(report.clone()).or_default() += 1;
            if reports.left_out > 0 {
                report += &format!(
                    " ({} more of this pack's faults were left out)",
                    std::mem::take(&mut reports.left_out)
                );
            }
        } else {
            reports.left_out += 1;
        }
        for builder in self.builders_to_tell(pack, is_within_rate) {
            self.tell_styled(builder, Style::DANGER, &report);
        }
        if is_within_rate {
            self.request(Request::Report(report));
        }
    }

    pub(super) fn print_to_builders(&mut self, pack: PackId, words: &str) {
        let reports = self.reports_of(pack);
        reports.printed += 1;
        let is_within_rate = reports.printed <= MAX_PRINTED;
        let line: String =
            format!("[{}] {words}", self.content.packs[pack].manifest.name).chars().take(1000).collect();
        for builder in self.builders_to_tell(pack, is_within_rate) {
            self.tell(builder, line.as_str());
        }
    }
}
