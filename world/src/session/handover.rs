//! Players across a restart: waiting for them, and passing their connections' part of the world to the next program.

use magesoul_state::save::codec;
use magesoul_state::{Alarm, EntityId};
use serde::{Deserialize, Serialize};

use super::{Client, Session, SessionId};
use crate::World;
use crate::journal::mask_text;
use crate::rules::society::Remarks;

const VERSION: u8 = 1;

/// Old and new programs meet here, so its types only gain fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Handover {
    players: Vec<(EntityId, Client, Option<Session>)>,
    remarks: Remarks,
}

impl Handover {
    /// Any text that has been sent may hold a tell or a letter.
    pub fn mask_private_text(&mut self) {
        for (_, client, session) in &mut self.players {
            let pages = client.pager.iter_mut().flat_map(|pager| &mut pager.rows);
            client.tells.iter_mut().chain(pages).for_each(mask_text);
            let Some(session) = session else { continue };
            mask_text(&mut session.out);
            for earlier in &mut session.history {
                if let Some(masked) = earlier.masked.take() {
                    earlier.line = masked;
                }
            }
            if let Some(console) = &mut session.console {
                console.mask_private_text();
            }
            if let Some(feeds) = &mut session.feeds {
                feeds.waiting.clear();
            }
        }
    }
}

impl World {
    /// Begins to wait for those who had a link when the world was last saved.
    pub(crate) fn await_players(&mut self) {
        for id in self.everyone_online() {
            self.clients[id].is_from_before_start = true;
        }
        let had_link = |&id: &EntityId| self.timers.due(id, Alarm::Linger).is_none();
        self.awaited = self.online.values().copied().filter(had_link).collect();
        if !self.awaited.is_empty() {
            self.state.set_alarm(EntityId::WORLD, Alarm::StopWaiting, self.content.rules.player.linger.0);
        }
        self.end_task();
    }

    /// Time stands still in a room for as long as the only players who could act there are awaited.
    pub(crate) fn stands_still(&self, id: EntityId) -> bool {
        if self.awaited.is_empty() {
            return false;
        }
        let players = || self.players_in(self.room_of(id));
        players().all(|player| self.awaited.contains(&player) || !self.is_linked(player))
            && players().any(|player| self.awaited.contains(&player))
    }

    pub(crate) fn stop_awaiting_players(&mut self) {
        while let Some(id) = self.awaited.pop_first() {
            self.close_link(id, "");
            self.leave_world(id);
        }
    }

    /// Says whether the player was awaited.
    pub(super) fn stop_awaiting(&mut self, id: EntityId) -> bool {
        let was_awaited = self.awaited.remove(&id);
        if was_awaited && self.awaited.is_empty() {
            self.state.timers.cancel(EntityId::WORLD, Alarm::StopWaiting);
        }
        was_awaited
    }

    pub(crate) fn suspend(&mut self, id: SessionId) {
        let Some(session) = self.sessions.open.get_mut(&id) else { return };
        session.is_suspended = true;
        self.awaited.extend(session.player);
        self.state.set_alarm(EntityId::WORLD, Alarm::StopWaiting, self.content.rules.player.linger.0);
        self.end_task();
    }

    /// Gives a suspended session to its connection's new number. Says whether there was one.
    pub(crate) fn resume_session(&mut self, player: EntityId, id: SessionId) -> bool {
        let old =
            self.clients[player].session.filter(|_| self.session(player).is_some_and(|it| it.is_suspended));
        let Some(mut session) = old.and_then(|old| self.sessions.open.remove(&old)) else { return false };
        session.is_suspended = false;
        session.listed = false;
        if session.hold.is_some() {
            self.sessions.held.push(id);
        }
        self.sessions.open.insert(id, session);
        self.clients[player].session = Some(id);
        self.stop_awaiting(player);
        self.outlet(id);
        true
    }

    pub(crate) fn handover(&self) -> Handover {
        let player = |&id: &EntityId| (id, self.clients[id].clone(), self.session(id).cloned());
        Handover { players: self.online.values().map(player).collect(), remarks: (*self.remarks).clone() }
    }

    /// What the next program needs, beside the saved records, to carry on unnoticed. It holds players' tells.
    pub fn hand_over(&self) -> Vec<u8> {
        let mut handover = self.handover();
        // Everything is saved by now, and nothing that the host was doing for a player will be finished.
        for session in handover.players.iter_mut().filter_map(|(.., session)| session.as_mut()) {
            if let Some(confirmation) = session.hold.take().and_then(|hold| hold.confirmation) {
                session.out.push(&confirmation).end_line();
            }
            session.busy = false;
            session.dialogue = None;
        }
        codec::encode(VERSION, &handover)
    }

    /// Follows [`World::open`]. Each connection then joins as [`crate::Entrance::Resuming`].
    pub fn take_over(&mut self, handover: &[u8]) -> Result<(), String> {
        let mut handover: Handover = codec::decode(VERSION, handover).map_err(|why| why.to_string())?;
        for ((_, client, session), spare) in handover.players.iter_mut().zip((0..=u64::MAX).rev()) {
            // The old numbers mean nothing to the new host, which counts up from 0.
            client.session = session.is_some().then_some(SessionId(spare));
            if let Some(session) = session {
                session.is_suspended = true;
            }
        }
        self.restore_handover(handover);
        self.journal.begin_again();
        Ok(())
    }

    pub(crate) fn restore_handover(&mut self, handover: Handover) {
        *self.remarks = handover.remarks;
        for (id, client, session) in handover.players {
            if !self.is_player(id) {
                continue;
            }
            if let Some((number, session)) = client.session.zip(session) {
                self.sessions.held.extend(session.hold.is_some().then_some(number));
                let has_output = !session.out.is_empty() || session.answered;
                self.sessions.open.insert(number, Box::new(session));
                if has_output {
                    self.outlet(number);
                }
            }
            self.clients[id] = client;
        }
    }
}
