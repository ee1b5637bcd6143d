//! What the world holds for a character's connection. It outlasts a lost link, and is never saved.

use std::collections::{BTreeSet, VecDeque};

use magesoul_protocol::Text;
use magesoul_state::{EntityId, Millis, Switch};
use serde::{Deserialize, Serialize};

use super::pager::Pager;
use super::{SessionId, View};
use crate::World;
use crate::rules::realms::Status;

/// What an account may do beyond playing. The world is told them and never saves them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rights {
    pub admin: bool,
    /// A builder of every pack.
    pub builder: bool,
    /// A builder of these packs.
    pub packs: BTreeSet<String>,
    /// Nothing that it says or writes reaches others before this moment of real time.
    pub muted_until: Millis,
}

impl Rights {
    pub fn builds_any(&self) -> bool {
        self.admin || self.builder || !self.packs.is_empty()
    }

    pub fn builds(&self, pack: &str) -> bool {
        self.admin || self.builder || self.packs.contains(pack)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Client {
    pub session: Option<SessionId>,
    pub rights: Rights,
    pub reply_to: Option<String>,
    pub tells: VecDeque<Text>,
    pub pager: Option<Pager>,
    pub view: Option<Box<View>>,
    /// What its realm last said of it.
    pub status: Option<Box<Status>>,
    /// The menu whose choices were last listed.
    pub shown_menu: Option<String>,
    /// It is passing through on the way to somewhere else.
    pub hurrying: bool,
    /// Its character was in the world when the server started, and has not logged in since.
    pub is_from_before_start: bool,
}

impl World {
    pub(crate) fn add_client(&mut self, id: EntityId) {
        let status = self.players[id].realm.map(|_| Box::default());
        self.clients.insert(id, Client { status, ..Client::default() });
    }

    pub(crate) fn is_linked(&self, id: EntityId) -> bool {
        self.clients.get(id).is_some_and(|client| client.session.is_some())
    }

    pub(crate) fn has_switch(&self, id: EntityId, switch: Switch) -> bool {
        self.preferences.get(id).is_some_and(|preferences| preferences.switches.contains(&switch))
    }

    pub(crate) fn set_rights(&mut self, name: &str, rights: Rights) {
        if let Some(&id) = self.online.get(&name.to_lowercase()) {
            self.clients[id].rights = rights;
        }
    }
}
