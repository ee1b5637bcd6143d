//! Connected players: their coming and going, what they type, and what they are sent.

mod client;
mod drafts;
mod feeds;
mod handover;
mod input;
mod links;
mod output;
mod pager;
mod presence;
mod prompt;
mod questions;
mod retraction;
mod screens;
mod turns;
mod views;

pub(crate) use input::QUOTES;
use std::collections::VecDeque;

pub(crate) use client::Client;
pub use client::Rights;
use foldhash::HashMap;
use magesoul_protocol::{Abilities, Dialogue, Text, Window};
use magesoul_state::{EntityId, Switch};
pub use presence::{Arrival, Entrance};
pub(crate) use prompt::{default_prompt, prompt_codes};
use serde::{Deserialize, Serialize};
pub(crate) use views::View;

use crate::World;

/// The host's number for one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SessionId(pub u64);

/// Something that only the host can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// An admin's command about accounts or the server. Answer it with [`crate::Input::Reply`].
    Admin { session: SessionId, by: String, line: String },
    /// Make any edit to a pack's files, and reload the packs. Answer it with [`crate::Input::EndDialogue`].
    Build { session: SessionId, edit: Option<magesoul_content::edit::Edit>, success: String },
    /// A privileged command was used.
    Audit { by: String, line: String },
    /// A fault in a script or a record, for the log.
    Report(String),
    /// Something has gone wrong that is worth a [`World::recording`].
    Record(Cause),
    /// Something valuable has changed hands.
    Transfer(crate::Transfer),
    /// A player has spoken on a channel. The speaker is named as a stranger would see them.
    Remark { channel: String, speaker: String, words: String },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    /// With its report.
    ScriptError(String),
    /// With the player's name and words.
    Bug(String),
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Session {
    /// Nothing once it is closing.
    player: Option<EntityId>,
    abilities: Abilities,
    /// Only for a client that speaks GMCP.
    feeds: Option<Box<feeds::Feeds>>,
    pub history: VecDeque<input::Remembered>,
    out: Text,
    /// Only while its terminal shows a screen.
    console: Option<Box<screens::Console>>,
    hold: Option<Hold>,
    /// A line has been dealt with since the last frame.
    answered: bool,
    /// What its lines have cost since the last frame, counted in commands.
    commands: u32,
    /// What is left of a line, and of a walk in it, that has given way to other players.
    #[serde(skip)]
    rest_of_line: Option<Box<input::Line<'static>>>,
    #[serde(skip)]
    pub rest_of_walk: Option<Box<crate::rules::places::Walk>>,
    dialogue: Option<Dialogue>,
    /// The host is working on the last line, so the next must wait.
    busy: bool,
    /// The pack that a builder has chosen to add to.
    pub building: Option<String>,
    /// It is among the sessions with something to send.
    #[serde(skip)]
    listed: bool,
    /// Its connection is between two programs, so its output waits.
    is_suspended: bool,
    #[serde(skip)]
    kept_prompt: prompt::KeptPrompt,
    /// The output ends with a blow of a fight that goes on.
    #[serde(skip)]
    is_mid_round: bool,
    #[serde(skip)]
    prompted_at: crate::Millis,
}

/// Output waits for a commit.
#[derive(Clone, Serialize, Deserialize)]
struct Hold {
    transaction: u64,
    /// What to say if the commit works.
    confirmation: Option<String>,
}

#[derive(Default)]
pub(crate) struct Sessions {
    /// Never walked in an order that matters.
    open: HashMap<SessionId, Box<Session>>,
    with_output: VecDeque<SessionId>,
    /// Those that have just sent a line. They go before all others.
    answering: Vec<SessionId>,
    held: Vec<SessionId>,
    requests: Vec<Request>,
    turn: Option<turns::Turn>,
    pub lines_sent: u64,
    sent_by_scripts: retraction::SentByScripts,
}

impl World {
    pub(crate) fn session(&self, player: EntityId) -> Option<&Session> {
        Some(self.sessions.open.get(&self.clients.get(player)?.session?)?)
    }

    pub(crate) fn session_mut(&mut self, player: EntityId) -> Option<&mut Session> {
        Some(self.sessions.open.get_mut(&self.clients.get(player)?.session?)?)
    }

    pub(crate) fn player_of(&self, session: SessionId) -> Option<EntityId> {
        self.sessions.open.get(&session)?.player
    }

    /// The session that plays a character, if one does.
    pub fn session_of(&self, name: &str) -> Option<SessionId> {
        self.clients[*self.online.get(&name.to_lowercase())?].session
    }

    pub(crate) fn set_abilities(&mut self, id: SessionId, abilities: Abilities) {
        let Some(session) = self.outlet(id) else { return };
        let before = std::mem::replace(&mut session.abilities, abilities);
        if before.gmcp != abilities.gmcp {
            session.feeds = abilities.gmcp.map(|_| Box::default());
        }
        let player = session.player;
        if let Some(player) = player {
            // Its links are part of a description.
            self.forget_room_of(player);
            self.redraw(player);
        }
        if let Some(player) = player.filter(|_| abilities.screen_reader && !before.screen_reader) {
            self.set_switch(player, Switch::Reader, true);
        }
    }

    /// The columns that a player's text is wrapped to.
    pub(crate) fn width(&self, player: EntityId) -> usize {
        let of_window =
            self.session(player).map_or(Window::default(), |session| session.abilities.window).width - 1;
        self.preferences[player].width.unwrap_or(of_window).into()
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
        let Some(session) = self.clients[id].session else { return };
        if let Some(session) = self.outlet(session) {
            session.busy = true;
        }
        self.request(Request::Build { session, edit, success });
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.sessions.requests)
    }

    pub(crate) fn everyone_online(&self) -> Vec<EntityId> {
        self.online.values().copied().collect()
    }
}
