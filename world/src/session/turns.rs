//! A player's turn. It is charged by the work that it takes, and a long line is cut into several.

use std::time::Duration;

use super::{Session, SessionId};
use crate::World;
use crate::effort::TIME_SLICE;
use magesoul_state::EntityId;

/// This much work is charged as one more command.
const WORK_OF_A_COMMAND: Duration = Duration::from_millis(1);

pub(super) struct Turn {
    player: EntityId,
    began: Duration,
}

impl Session {
    pub(super) fn is_mid_line(&self) -> bool {
        self.rest_of_line.is_some() || self.rest_of_walk.is_some()
    }
}

impl World {
    /// The frame that answers it is marked `ready`.
    pub(super) fn take_turn(&mut self, session: SessionId, work: impl FnOnce(&mut World, EntityId)) {
        let Some(player) = self.player_of(session) else { return };
        self.begin_answer(session);
        let began = self.effort();
        self.sessions.turn = Some(Turn { player, began });
        self.journal.resume_line(session);
        work(self, player);
        self.end_task();
        self.journal.end_line(session, !self.is_mid_line(session));
        self.sessions.turn = None;
        let extra = self.effort().saturating_sub(began).div_duration_f32(WORK_OF_A_COMMAND) as u32;
        if let Some(session) = self.sessions.open.get_mut(&session) {
            session.commands = session.commands.max(1).saturating_add(extra);
        }
    }

    /// The player whose line or key is being dealt with.
    pub(crate) fn acting_player(&self) -> Option<EntityId> {
        self.sessions.turn.as_ref().map(|turn| turn.player).filter(|&player| self.exists(player))
    }

    /// Whether it is this player's turn, and time for it to give way. A script's work cannot be put off.
    pub(crate) fn has_used_turn(&self, player: EntityId) -> bool {
        let turn = self.sessions.turn.as_ref().filter(|turn| turn.player == player);
        !self.scripts.is_running() && turn.is_some_and(|turn| self.has_worked_until(turn.began + TIME_SLICE))
    }

    pub fn is_mid_line(&self, session: SessionId) -> bool {
        self.sessions
            .open
            .get(&session)
            .is_some_and(|session| session.player.is_some() && session.is_mid_line())
    }
}
