//! Connected players: their coming and going, what they type, and what they are sent.

mod feeds;
mod input;
mod modes;
mod output;
mod presence;
mod prompt;
mod screens;
mod views;

pub(crate) use views::View;

use std::collections::VecDeque;

use foldhash::HashMap;
use magesoul_protocol::{Abilities, Dialogue, Text, Window};
pub(crate) use modes::{Draft, Mode, Question};
pub use presence::{Arrival, Entrance};
pub(crate) use prompt::{DEFAULT_PROMPT, PROMPT_CODES};

use crate::World;
use crate::entity::EntityId;
use crate::player::Switch;

/// The host's number for one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

/// Something that only the host can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// An admin's command about accounts or the server. Answer it with [`World::reply`].
    Admin { session: SessionId, by: String, line: String },
    /// Make any edit to a pack's files, and reload the packs. Answer it with [`World::end_dialogue`].
    Build { session: SessionId, edit: Option<magesoul_content::edit::Edit>, success: String },
    /// A privileged command was used.
    Audit { by: String, line: String },
    /// A fault in a script or a record, for the log.
    Report(String),
}

#[derive(Default)]
pub(crate) struct Session {
    /// Nothing once it is closing.
    player: Option<EntityId>,
    abilities: Abilities,
    /// Only for a client that speaks GMCP.
    feeds: Option<Box<feeds::Feeds>>,
    /// The last gets the next line. With none, lines are commands.
    modes: Vec<Mode>,
    pub history: VecDeque<String>,
    out: Text,
    /// Only while its terminal shows a screen.
    console: Option<Box<screens::Console>>,
    hold: Option<Hold>,
    /// A line has been dealt with since the last frame.
    answered: bool,
    commands: u32,
    dialogue: Option<Dialogue>,
    /// The host is working on the last line, so the next must wait.
    busy: bool,
    /// The pack that a builder has chosen to add to.
    pub building: Option<String>,
    /// It is among the sessions with something to send.
    listed: bool,
}

/// Output waits for a commit.
struct Hold {
    cut: u64,
    /// What to say if the commit works.
    confirmation: Option<String>,
}

#[derive(Default)]
pub(crate) struct Sessions {
    /// Never walked in an order that matters.
    open: HashMap<SessionId, Session>,
    with_output: VecDeque<SessionId>,
    /// Those that have just sent a line. They go before all others.
    answering: Vec<SessionId>,
    held: Vec<SessionId>,
    requests: Vec<Request>,
}

impl World {
    pub(crate) fn session(&self, player: EntityId) -> Option<&Session> {
        self.sessions.open.get(&self.players.get(player)?.session?)
    }

    pub(crate) fn session_mut(&mut self, player: EntityId) -> Option<&mut Session> {
        self.sessions.open.get_mut(&self.players.get(player)?.session?)
    }

    pub(crate) fn player_of(&self, session: SessionId) -> Option<EntityId> {
        self.sessions.open.get(&session)?.player
    }

    /// The session that plays a character, if one does.
    pub fn session_of(&self, name: &str) -> Option<SessionId> {
        self.players[*self.online.get(&name.to_lowercase())?].session
    }

    /// Takes what a client has said of itself, however late.
    pub fn set_abilities(&mut self, id: SessionId, abilities: Abilities) {
        let Some(session) = self.outlet(id) else { return };
        let before = std::mem::replace(&mut session.abilities, abilities);
        if before.gmcp != abilities.gmcp {
            session.feeds = abilities.gmcp.map(|_| Box::default());
        }
        let player = session.player;
        player.into_iter().for_each(|player| self.redraw(player));
        if let Some(player) = player.filter(|_| abilities.screen_reader && !before.screen_reader) {
            self.set_switch(player, Switch::Reader, true);
        }
    }

    /// The columns that a player's text is wrapped to.
    pub(crate) fn width(&self, player: EntityId) -> usize {
        let of_window =
            self.session(player).map_or(Window::default(), |session| session.abilities.window).width - 1;
        self.players[player].preferences.width.unwrap_or(of_window).into()
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.sessions.requests.push(request);
    }

    pub(crate) fn request_build(
        &mut self,
        id: EntityId,
        edit: Option<magesoul_content::edit::Edit>,
        success: String,
    ) {
        let Some(session) = self.players[id].session else { return };
        self.outlet(session).into_iter().for_each(|session| session.busy = true);
        self.request(Request::Build { session, edit, success });
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.sessions.requests)
    }

    pub(crate) fn everyone_online(&self) -> Vec<EntityId> {
        self.online.values().copied().collect()
    }
}
