//! What each pack's scripts have cost, and the share of time that its timers may have.

use std::collections::BTreeMap;
use std::time::Duration;

use magesoul_content::PackId;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::Scripts;
use super::reports::Reports;
use crate::{Millis, World};

/// One pack's timers and scenes may have one part in this many of the world's time.
const SHARE: u32 = 2;
/// How much more than its share a pack may have had before its timers wait.
const BURST: Duration = Duration::from_millis(250);

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Costs {
    pub calls: u64,
    pub time: Duration,
    /// The part of `time` spent in handlers that its own set off, which is charged to those.
    pub passed_on: Duration,
    pub errors: u64,
    pub reports: Reports,
    /// The moment by which its timers' work so far is within their share.
    paid_until: Duration,
}

impl Costs {
    fn own_time(&self) -> Duration {
        self.time.saturating_sub(self.passed_on)
    }
}

impl Scripts {
    /// From when a pack's timers may run.
    pub fn next_share(&self, pack: PackId) -> Millis {
        self.costs[pack].paid_until.saturating_sub(BURST * SHARE).as_millis() as Millis
    }

    pub fn charge_share(&mut self, pack: PackId, now: Millis, cost: Duration) {
        let costs = &mut self.costs[pack];
        costs.paid_until = costs.paid_until.max(Duration::from_millis(now)) + cost * SHARE;
    }
}

impl World {
    /// The time that each pack's own scripts have taken since it was last reloaded.
    pub fn script_times(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.scripts.machines.keys().map(|&pack| {
            let costs = &self.scripts.costs[pack];
            (self.content.packs[pack].manifest.name.as_str(), costs.own_time())
        })
    }

    /// For the packs that `reader` builds.
    pub(crate) fn script_costs(&self, reader: EntityId) -> Text {
        let mut text = Text::new();
        text.styled_line(Style::TITLE, "Pack                 Calls    Time ms  Memory KiB  Errors");
        for (&pack, machine) in &self.scripts.machines {
            let name = &self.content.packs[pack].manifest.name;
            let costs = &self.scripts.costs[pack];
            if !self.clients[reader].rights.builds(name) {
                continue;
            }
            let time = costs.own_time().as_secs_f64() * 1000.0;
            text.line(&format!(
                "{name:<16}{:>10}{time:>11.1}{:>12}{:>8}",
                costs.calls,
                machine.lua.used_memory() >> 10,
                costs.errors
            ));
            self.write_troubles(&mut text, pack);
        }
        text.line("The figures are since the last reload, which also switches handlers back on.");
        text
    }

    fn write_troubles(&self, text: &mut Text, pack: PackId) {
        let late = self.timers.count_held(pack) as i64;
        if late > 0 {
            text.styled_line(
                Style::DANGER,
                &format!(
                    "  It has had its share of time, with {late} {} late.",
                    if late == 1 { "timer" } else { "timers" }
                ),
            );
        }
        let mut switched_off = BTreeMap::<_, usize>::new();
        for handler in
            self.scripts.switched_off().filter(|(script, _)| self.content.scripts[*script].pack == pack)
        {
            *switched_off.entry(handler).or_default() += 1;
        }
        for ((script, slot), count) in switched_off {
            let whom =
                if count == 1 { "one player or thing".into() } else { format!("{count} players or things") };
            text.styled_line(
                Style::DANGER,
                &format!("  {slot} of {} is switched off for {whom}.", self.module_name(*script)),
            );
        }
    }
}
