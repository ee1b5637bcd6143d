//! Realms: games within the game, each with its own sheet, commands and prompt.
//!
//! A player is in a realm while their room is. The town character comes along and is left alone.

mod menus;
mod scoreboards;
mod sheets;

use magesoul_content::{Id, schema};
use magesoul_state::EntityId;

pub(crate) use menus::is_number;
pub(crate) use sheets::is_open_field;

use crate::World;
use crate::rules::message::{Outcome, refuse};
use crate::script::{Event, Hook};

/// What a realm's `on.status` says of a player, for their prompt, their client and `who`.
#[derive(Clone, Default, Hash, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Status {
    pub line: String,
    pub place: Option<String>,
    pub class: String,
    pub enemy: String,
    pub items: Vec<String>,
    pub level: Figure,
    pub gold: Figure,
    pub hp: Figure,
    pub max_hp: Figure,
    pub sp: Figure,
    pub max_sp: Figure,
    /// Gained within this level, and all that the level takes.
    pub xp: Figure,
    pub max_xp: Figure,
    pub enemy_percent: Figure,
}

/// A number, rounded down.
#[derive(Clone, Copy, Default, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "f64")]
pub(crate) struct Figure(pub i64);

impl From<f64> for Figure {
    fn from(number: f64) -> Figure {
        Figure(number.floor() as i64)
    }
}

impl World {
    /// The realm of the room that `id` is or is in.
    pub(crate) fn realm_id(&self, id: EntityId) -> Option<Id<schema::Realm>> {
        self.room_definition(id).realm
    }

    pub(crate) fn realm(&self, id: EntityId) -> Option<&schema::Realm> {
        Some(&self.content.realms[self.realm_id(id)?])
    }

    pub(crate) fn realm_behaviour(&self, id: EntityId) -> magesoul_content::Behaviour {
        self.realm_id(id).map(|realm| self.content.realms.behaviour(realm)).unwrap_or_default()
    }

    pub(crate) fn realm_status(&self, id: EntityId) -> Option<&Status> {
        self.clients.get(id)?.status.as_deref()
    }

    pub(crate) fn may_enter_realm(&self, mover: EntityId, room: EntityId) -> Outcome {
        match self.realm(room).filter(|_| self.realm_id(room) != self.realm_id(mover)) {
            Some(realm) if self.is_ghost(mover) => refuse!("menus.only_the_living", realm = &realm.name),
            Some(realm) if !self.is_player(mover) => refuse!("menus.only_players", realm = &realm.name),
            _ => Ok(()),
        }
    }

    /// Tells realms of a player who has come or gone. Says whether the player's realm changed.
    pub(crate) fn cross_border(&mut self, id: EntityId) -> bool {
        let content = self.content.clone();
        let realm = self.realm_id(id);
        if self.players[id].realm == realm {
            return false;
        }
        if self.end_visit(id) {
            self.set_menu(id, None);
            self.set_view(id, None);
        }
        if let Some(realm) = realm.filter(|_| self.exists(id) && self.realm_id(id) == realm) {
            self.state.players[id].realm = Some(realm);
            self.clients[id].status = Some(Box::default());
            self.dismiss_followers(id);
            self.pending.statuses.insert(id);
            self.notify_definition(content.realms.behaviour(realm), Hook::Arrive, &Event::of(id));
        }
        true
    }

    /// Says whether there was one.
    pub(crate) fn end_visit(&mut self, id: EntityId) -> bool {
        let Some(realm) = self.players[id].realm else { return false };
        self.state.players[id].realm = None;
        self.clients[id].status = None;
        if realm.is_defined() {
            self.notify_definition(self.content.realms.behaviour(realm), Hook::Depart, &Event::of(id));
        }
        self.release_tables_of(id);
        true
    }

    /// Tells a realm that a player has logged in there after a restart, which its variables have not outlasted.
    pub(crate) fn log_in_to_realm(&mut self, id: EntityId) {
        let behaviour = self.realm_behaviour(id);
        self.notify_definition(behaviour, Hook::Arrive, &Event::of(id));
        self.pending.statuses.insert(id);
    }

    /// Tells a realm that a player who never left it has a new link.
    pub(crate) fn reconnect_in_realm(&mut self, id: EntityId) {
        let behaviour = self.realm_behaviour(id);
        self.notify_definition(behaviour, Hook::Reconnect, &Event::of(id));
    }

    /// Lets a realm show the place in the room's stead. Says whether it did.
    pub(crate) fn look_in_realm(&mut self, id: EntityId, arriving: bool) -> bool {
        let behaviour = self.realm_behaviour(id);
        !behaviour.is_empty()
            && self.offer_to_definition(behaviour, Hook::Look, &Event::of(id).data("arriving", arriving))
    }

    /// Lets a realm show something of its own. Says whether it did.
    pub(crate) fn examine_in_realm(&mut self, id: EntityId, words: &str) -> bool {
        let behaviour = self.realm_behaviour(id);
        !behaviour.is_empty()
            && self.offer_to_definition(behaviour, Hook::Examine, &Event::of(id).data("text", words))
    }

    /// Ends a task by bringing prompts and menus up to date.
    pub(crate) fn settle_realms(&mut self) {
        for id in std::mem::take(&mut self.pending.statuses) {
            if !self.exists(id) {
                continue;
            }
            let behaviour = self.realm_behaviour(id);
            if let Some(status) = self.query_definition(behaviour, Hook::Status, &Event::of(id))
                && let Some(shown) = &mut self.clients[id].status
            {
                **shown = status;
                self.refresh_feeds_of(id);
            }
            self.show_new_menu(id);
        }
    }

    /// The packs may have moved a room into or out of a realm, or changed what its status says.
    pub(crate) fn review_visit(&mut self, id: EntityId) {
        if self.exists(id) && !self.is_being_made(id) {
            self.cross_border(id);
            self.pending.statuses.insert(id);
        }
    }
}
