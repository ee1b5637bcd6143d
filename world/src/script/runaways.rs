//! Stopping a handler that runs away, and switching it off for whoever keeps making it do so.

use std::collections::BTreeMap;

use magesoul_content::ScriptId;
use mlua::Error;

use super::Scripts;
use super::handlers::Running;
use super::hooks::Slot;
use crate::World;
use magesoul_state::EntityId;

/// A handler that has run away this often for one player or thing is switched off for that one.
const STRIKES: u32 = 3;
/// How many lines one call may send to one player, and how many more for each thing in their room.
const LINES_EACH: (usize, usize) = (200, 8);

/// How often each handler has run away, by the player or thing that it ran for.
pub(super) type Strikes = BTreeMap<EntityId, BTreeMap<(ScriptId, Slot), u32>>;

impl Scripts {
    /// Each handler that is switched off, once for each player or thing that it is off for.
    pub(super) fn switched_off(&self) -> impl Iterator<Item = &(ScriptId, Slot)> {
        self.strikes
            .values()
            .flatten()
            .filter(|(_, strikes)| **strikes >= STRIKES)
            .map(|(handler, _)| handler)
    }
}

impl World {
    /// Stops the running handler if it is flooding anyone at or around `place`.
    pub(super) fn check_for_flood(&self, place: EntityId) -> mlua::Result<()> {
        let room = self.room_of(place);
        let most = LINES_EACH.0 + LINES_EACH.1 * self.contents(room).all().len();
        let mut sessions = self.players_in(room).filter_map(|player| self.clients[player].session);
        if sessions.any(|session| self.sessions.times_sent(session) > most) {
            self.scripts.budget.exhaust();
            return Err(Error::runtime(format!("it sent one player more than {most} lines")));
        }
        Ok(())
    }

    /// Whoever typed the command comes first, so that nothing one player types takes a handler from another.
    pub(super) fn cause_of(&self, running: &Running) -> EntityId {
        self.acting_player().or(running.player).unwrap_or(running.owner)
    }

    /// Says whether the handler is now switched off.
    pub(super) fn strike_handler(&mut self, script: ScriptId, running: &Running) -> bool {
        let cause = self.cause_of(running);
        let strikes =
            self.scripts.strikes.entry(cause).or_default().entry((script, running.slot.clone())).or_default();
        *strikes += 1;
        *strikes >= STRIKES
    }

    pub(super) fn is_switched_off(&self, script: ScriptId, running: &Running) -> bool {
        let own = self.scripts.strikes.get(&self.cause_of(running));
        own.and_then(|own| own.get(&(script, running.slot.clone())))
            .is_some_and(|&strikes| strikes >= STRIKES)
    }
}
