//! Realms: games within the game, each with its own sheet, commands and prompt.
//!
//! A player is in a realm while their room is. The town character comes along and is left alone.

mod menus;
mod scoreboards;
mod sheets;

use std::collections::{BTreeMap, BTreeSet};

use magesoul_content::{Id, schema};
pub(crate) use sheets::{Sheet, is_open_field};

use crate::World;
use crate::entity::EntityId;
use crate::message::{Outcome, refuse};
use crate::save::records::Score;
use crate::script::{Event, Hook};

#[derive(Default)]
pub(crate) struct Realms {
    /// By realm, then by character. Those of a realm that has no definition now are kept too.
    pub sheets: BTreeMap<String, BTreeMap<String, Sheet>>,
    /// By scoreboard, best first.
    pub scores: BTreeMap<String, Vec<Score>>,
    /// Players whose status or menu may have changed in this task.
    pub unsettled: BTreeSet<EntityId>,
}

/// What a realm's `on.status` says of a player, for their prompt, their client and `who`.
#[derive(Default, Hash, serde::Deserialize)]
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
#[derive(Clone, Copy, Default, Hash, serde::Deserialize)]
#[serde(from = "f64")]
pub(crate) struct Figure(pub i64);

impl From<f64> for Figure {
    fn from(number: f64) -> Figure {
        Figure(number.floor() as i64)
    }
}

/// A player's stay in a realm.
pub(crate) struct Visit {
    /// As `pack:name`, which outlasts a reload.
    realm: String,
    status: Status,
}

impl World {
    /// The realm of the room that `id` is or is in.
    pub(crate) fn realm_id(&self, id: EntityId) -> Option<Id<schema::Realm>> {
        self.content.rooms[self.rooms.get(self.room_of(id))?.definition].realm
    }

    pub(crate) fn realm(&self, id: EntityId) -> Option<&schema::Realm> {
        Some(&self.content.realms[self.realm_id(id)?])
    }

    pub(crate) fn realm_status(&self, id: EntityId) -> Option<&Status> {
        Some(&self.players.get(id)?.visit.as_ref()?.status)
    }

    pub(crate) fn may_enter_realm(&self, mover: EntityId, room: EntityId) -> Outcome {
        match self.realm(room).filter(|_| self.realm_id(room) != self.realm_id(mover)) {
            Some(realm) if self.is_ghost(mover) => refuse!("Only the living may enter {}.", realm.name),
            Some(realm) if !self.is_player(mover) => refuse!("Only players may enter {}.", realm.name),
            _ => Ok(()),
        }
    }

    /// Tells realms of a player who has come or gone. Says whether the player's realm changed.
    pub(crate) fn cross_border(&mut self, id: EntityId) -> bool {
        let content = self.content.clone();
        let realm = self.realm_id(id);
        if self.players[id].visit.as_ref().map(|visit| visit.realm.as_str())
            == realm.map(|it| content.realms.name(it))
        {
            return false;
        }
        if self.end_visit(id) {
            self.set_menu(id, None);
            self.set_view(id, None);
        }
        if let Some(realm) = realm.filter(|_| self.exists(id) && self.realm_id(id) == realm) {
            let visit = Visit { realm: content.realms.name(realm).to_owned(), status: Status::default() };
            self.players[id].visit = Some(Box::new(visit));
            self.dismiss_followers(id);
            self.realms.unsettled.insert(id);
            self.run_hook(content.realms.script(realm), Hook::Arrive, &Event::of(id));
        }
        true
    }

    /// Says whether there was one.
    pub(crate) fn end_visit(&mut self, id: EntityId) -> bool {
        let Some(visit) = self.players[id].visit.take() else { return false };
        let script =
            self.content.realms.get(&visit.realm).and_then(|realm| self.content.realms.script(realm));
        self.run_hook(script, Hook::Depart, &Event::of(id));
        true
    }

    /// Lets a realm show the place in the room's stead. Says whether it did.
    pub(crate) fn look_in_realm(&mut self, id: EntityId, arriving: bool) -> bool {
        let script = self.realm_id(id).and_then(|realm| self.content.realms.script(realm));
        script.is_some() && self.offer_hook(script, Hook::Look, &Event::of(id).data("arriving", arriving))
    }

    /// Lets a realm show something of its own. Says whether it did.
    pub(crate) fn examine_in_realm(&mut self, id: EntityId, words: &str) -> bool {
        let script = self.realm_id(id).and_then(|realm| self.content.realms.script(realm));
        script.is_some() && self.offer_hook(script, Hook::Examine, &Event::of(id).data("text", words))
    }

    /// Ends a task by bringing prompts and menus up to date.
    pub(crate) fn settle_realms(&mut self) {
        if self.realms.unsettled.is_empty() {
            return;
        }
        for id in std::mem::take(&mut self.realms.unsettled) {
            if !self.exists(id) {
                continue;
            }
            let script = self.realm_id(id).and_then(|realm| self.content.realms.script(realm));
            if let Some(status) = self.ask_for_data(script, Hook::Status, &Event::of(id))
                && let Some(visit) = self.players[id].visit.as_mut()
            {
                visit.status = status;
                self.stir_feeds(id);
            }
            self.show_new_menu(id);
        }
    }

    /// After a reload, which may have moved a room into or out of a realm.
    pub(crate) fn review_visits(&mut self) {
        for id in self.everyone_online() {
            self.cross_border(id);
            self.realms.unsettled.insert(id);
        }
    }
}
