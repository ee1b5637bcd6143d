//! What each pack's scripts have cost, and stopping those that run away.

use std::collections::BTreeMap;
use std::time::Duration;

use magesoul_content::ScriptId;
use magesoul_protocol::{Style, Text};
use mlua::Error;

use super::Scripts;
use super::hooks::Slot;
use crate::entity::EntityId;
use crate::{SessionId, World};

/// A handler that has run away this often is switched off until the next reload.
const STRIKES: u32 = 3;
/// How many lines one call may send to one player, and how many more for each thing in their room.
const LINES_EACH: (usize, usize) = (200, 8);

#[derive(Clone, Default)]
pub(super) struct Account {
    pub calls: u64,
    pub time: Duration,
    /// The part of `time` spent in handlers that its own set off, which is charged to those.
    pub passed_on: Duration,
    pub errors: u64,
    strikes: BTreeMap<(ScriptId, Slot), u32>,
}

/// What one outermost call has sent to a session.
#[derive(Clone, Copy)]
pub(super) struct Sent {
    length_before: usize,
    lines: usize,
}

impl Scripts {
    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn note_output(&mut self, session: SessionId, length_before: usize) {
        self.sent.entry(session).or_insert(Sent { length_before, lines: 0 }).lines += 1;
    }
}

impl World {
    /// Stops the running handler if it is flooding anyone at or around `place`.
    pub(super) fn check_for_flood(&self, place: EntityId) -> mlua::Result<()> {
        let room = self.room_of(place);
        let most = LINES_EACH.0 + LINES_EACH.1 * self.entities[room].contents.all().len();
        let mut sessions = self.players_in(room).filter_map(|player| self.players[player].session);
        if sessions.any(|session| self.scripts.sent.get(&session).is_some_and(|sent| sent.lines > most)) {
            self.scripts.budget.exhaust();
            return Err(Error::runtime(format!("it sent one player more than {most} lines")));
        }
        Ok(())
    }

    /// All that a runaway call has shown anyone is taken back.
    pub(super) fn end_call(&mut self, ran_away: bool) {
        if ran_away || !self.scripts.is_running() {
            let sent = std::mem::take(&mut self.scripts.sent).into_iter().filter(|_| ran_away);
            self.retract(sent.map(|(session, sent)| (session, sent.length_before)));
        }
    }

    /// Says whether the handler is now switched off.
    pub(super) fn strike_handler(&mut self, script: ScriptId, slot: &Slot) -> bool {
        let account = &mut self.scripts.accounts[self.content.scripts[script].pack];
        let strikes = account.strikes.entry((script, slot.clone())).or_default();
        *strikes += 1;
        *strikes >= STRIKES && self.scripts.handlers[script].remove(slot).is_some()
    }

    /// For the packs that `reader` builds.
    pub(crate) fn script_accounts(&self, reader: EntityId) -> Text {
        let mut text = Text::new();
        text.styled_line(Style::TITLE, "Pack                 Calls    Time ms  Memory KiB  Errors");
        for (&pack, machine) in &self.scripts.machines {
            let (name, account) = (&self.content.packs[pack].manifest.name, &self.scripts.accounts[pack]);
            if !self.players[reader].rights.builds(name) {
                continue;
            }
            let time = account.time.saturating_sub(account.passed_on).as_secs_f64() * 1000.0;
            text.line(&format!(
                "{name:<16}{:>10}{time:>11.1}{:>12}{:>8}",
                account.calls,
                machine.lua.used_memory() >> 10,
                account.errors
            ));
            for ((script, slot), _) in account.strikes.iter().filter(|(_, strikes)| **strikes >= STRIKES) {
                text.styled_line(
                    Style::DANGER,
                    &format!("  {slot} of {} is switched off.", self.module_name(*script)),
                );
            }
        }
        text.line("The figures are since the last reload, which also switches handlers back on.");
        text
    }
}
