//! Entering the world, losing and taking over a link, and leaving.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::values::Name;
use magesoul_protocol::{Abilities, Style};
use magesoul_state::save::character_prefix;
use magesoul_state::{Alarm, EntityId, Living, Player, Vitals};
use serde::{Deserialize, Serialize};

use super::{Session, SessionId};
use crate::rules::message::{Audience, by, capitalised};
use crate::rules::places::Detail;
use crate::script::{Event, Hook};
use crate::{Rights, World};

/// Someone whose password the host has accepted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arrival {
    pub name: String,
    pub rights: Rights,
    pub abilities: Abilities,
    pub entrance: Entrance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrance {
    /// A new character. A guided one is asked a few questions first.
    New {
        guided: bool,
    },
    Returning,
    /// A connection that has been kept through a restart in place. If its session was kept too, no hook is run.
    Resuming,
}

impl World {
    /// Whether a character is in the world, with a link or without.
    pub fn is_present(&self, name: &str) -> bool {
        self.online.contains_key(&name.to_lowercase())
    }

    /// The key of the room that a character is in.
    pub fn whereabouts(&self, name: &str) -> Option<&str> {
        self.online.get(&name.to_lowercase()).map(|&id| self.room_key(id))
    }

    pub(crate) fn join(&mut self, session: SessionId, arrival: &Arrival) -> Result<(), String> {
        let key = arrival.name.to_lowercase();
        let link = |world: &mut World, id| world.link(id, session, arrival.abilities, arrival.rights.clone());
        match (self.online.get(&key).copied(), arrival.entrance) {
            (Some(id), Entrance::Resuming) if self.resume_session(id, session) => {
                self.clients[id].rights = arrival.rights.clone();
                self.end_dialogue(
                    session,
                    &self.words(message!("account.welcome_back", player = self.name(id))),
                );
                self.repeat_question(id);
                self.redraw(id);
            }
            (Some(id), _) => {
                self.close_link(id, message!("account.taken_over"));
                link(self, id);
                self.reconnect(id);
            }
            (None, Entrance::New { guided }) => {
                self.delete_records(&character_prefix(&key))?;
                let id = self.blank_player(&key);
                link(self, id);
                self.begin_life(id, guided);
            }
            (None, _) => {
                // Its mail or a sheet may have been changed while it was away.
                self.write_dirty();
                let id = self.load_character(&key)?;
                link(self, id);
                self.come_back(id);
            }
        }
        self.end_task();
        Ok(())
    }

    /// A level 1 character that is nowhere yet.
    pub(crate) fn blank_player(&mut self, name: &str) -> EntityId {
        let key = name.to_lowercase();
        let created = self.real_time();
        let state = &mut self.state;
        let id = state.add_entity();
        state.entities[id].name = Some(Name::new(&capitalised(&key)));
        state.livings.insert(id, Living { level: 1, ..Living::default() });
        state.vitals.insert(id, Vitals::default());
        state.preferences.insert(id, Default::default());
        state.explored.insert(id, Default::default());
        state.online.insert(key.clone(), id);
        state.players.insert(id, Player { key, created, ..Player::default() });
        self.add_client(id);
        id
    }

    pub(crate) fn link(&mut self, id: EntityId, session: SessionId, abilities: Abilities, rights: Rights) {
        self.sessions
            .open
            .insert(session, Box::new(Session { player: Some(id), answered: true, ..Session::default() }));
        self.set_abilities(session, abilities);
        self.clients[id].session = Some(session);
        self.clients[id].rights = rights;
        self.state.timers.cancel(id, Alarm::Linger);
    }

    /// For a character that never left the world.
    fn reconnect(&mut self, id: EntityId) {
        let is_after_restart =
            self.stop_awaiting(id) | std::mem::take(&mut self.clients[id].is_from_before_start);
        if is_after_restart {
            self.tell(id, message!("account.welcome_back", player = self.name(id)));
            self.act_for(Audience::Others, "account.wakes_after_restart", by(id));
        } else {
            self.act("account.wakes", by(id));
        }
        let room = self.room_of(id);
        if is_after_restart {
            self.log_in_to_realm(id);
            self.wake_company(id);
        }
        if !self.is_being_made(id) && self.together(id, room) {
            self.look_around(id, Detail::Full);
            self.remind_of_points(id);
        }
        if is_after_restart {
            self.mention_mail(id);
        } else {
            self.reconnect_in_realm(id);
        }
        self.take_up_again(id);
    }

    /// For a character whose records have just been read.
    fn come_back(&mut self, id: EntityId) {
        // It has a place only if it could not be loaded with the world, and has been mended since.
        let stood_in = self.parent(id);
        self.state.unlink(id);
        self.state.revive(id);
        self.forget_ties(id);
        let has_lost_equipment = self.resolve_character(id);
        let room = stood_in.or_else(|| self.find_or_make_room(&self.players[id].left_in.clone()));
        let room = room.unwrap_or(self.room(self.content.start.home));
        self.tell(id, message!("account.welcome_back", player = self.name(id)));
        self.unlock_way_home(room);
        self.put(id, room);
        if has_lost_equipment {
            self.end_lost_auras(id);
        }
        self.refit_items(self.subtree(id));
        self.begin_visit(id);
        self.take_up_again(id);
    }

    /// A character saved in the middle of play still names those who were around it then.
    fn forget_ties(&mut self, id: EntityId) {
        let Vitals { hp, pools, .. } = std::mem::take(&mut self.state.vitals[id]);
        self.state.vitals[id] = Vitals { hp, pools, ..Vitals::default() };
        let player = &mut self.state.players[id];
        *player = Player {
            followers: Vec::new(),
            leader: None,
            group: None,
            invited_by: None,
            afk: None,
            realm: None,
            number_goes_to: None,
            ..std::mem::take(player)
        };
        self.clients[id].status = None;
        self.drop_question(id);
        self.end_scripts_within(id);
    }

    fn begin_life(&mut self, id: EntityId, guided: bool) {
        let content = self.content.clone();
        self.state.players[id].points = content.rules.player.points.into();
        self.grant_coins(id, content.start.coins.into());
        self.fill_pools(id);
        self.tell(id, message!("account.welcome", player = self.name(id)));
        self.put(id, self.room(content.start.room));
        for &kind in &content.start.items {
            let item = self.create_item(kind, id);
            self.make_personal(item, id);
        }
        self.update_profile(id);
        self.act_for(Audience::Watchers, "account.enters_first", by(id));
        if guided {
            self.ask_first_question(id);
        } else {
            self.first_look(id);
        }
        self.hold_until_saved(id, Some(Value::NOTHING));
    }

    /// Ends a new character's questions.
    pub(super) fn first_look(&mut self, id: EntityId) {
        self.remind_of_points(id);
        self.appear(id);
        self.offer_first_quest(id);
        self.notify(id, Hook::Login, &Event::default().data("first", true));
    }

    fn remind_of_points(&mut self, id: EntityId) {
        if self.players[id].points > 0 && self.realm_id(id).is_none() {
            self.tell_styled(
                id,
                Style::GOOD,
                message!("growth.points_to_place", count = self.players[id].points),
            );
        }
    }

    fn offer_first_quest(&mut self, id: EntityId) {
        let at_start = self.room_definition_id(id) == self.content.start.room;
        if let Some(quest) =
            self.content.start.quest.filter(|&quest| at_start && self.may_start_quest(id, quest))
        {
            self.start_quest(id, quest);
        }
    }

    /// Tells someone who has come back where they had got to, and opens again what was cut short.
    fn take_up_again(&mut self, id: EntityId) {
        if self.is_being_made(id) {
            return self.ask_first_question(id);
        }
        if self.is_ghost(id) {
            let at_church = self.room_definition(id).services.iter().any(|service| service == "church");
            let advice = if at_church { "death.ghost_at_church" } else { "death.ghost_elsewhere" };
            self.tell(id, message!(advice));
        } else if self.realm_id(id).is_none() {
            self.remind_of_quests(id);
        }
        self.offer_first_quest(id);
        self.repeat_question(id);
    }

    /// Brings in a character that is ready made.
    pub(crate) fn enter_world(&mut self, id: EntityId, room: EntityId) {
        self.put(id, room);
        self.begin_visit(id);
        self.offer_first_quest(id);
    }

    fn begin_visit(&mut self, id: EntityId) {
        self.refigure(id);
        self.update_profile(id);
        self.end_newcomer_limits(id);
        self.run_corpses_of(&self.players[id].key.clone(), true);
        self.act_for(Audience::Watchers, "account.enters", by(id));
        // A new character's first look follows its questions.
        if !self.is_being_made(id) {
            self.appear(id);
            self.remind_of_points(id);
            self.mention_mail(id);
            self.notify(id, Hook::Login, &Event::default().data("first", false));
        }
    }

    /// Parts a character from its session, which closes once it has sent what it holds.
    pub(super) fn close_link(&mut self, id: EntityId, farewell: impl Into<Value>) {
        self.tell(id, farewell);
        self.clients[id].pager = None;
        if let Some(session) = self.clients[id].session.take().and_then(|session| self.outlet(session)) {
            session.player = None;
            session.is_suspended = false;
        }
    }

    pub(crate) fn disconnect(&mut self, session: SessionId) {
        if let Some(id) = self.player_of(session) {
            self.close_link(id, "");
            self.stop_awaiting(id);
            self.state.set_alarm(id, Alarm::Linger, self.content.rules.player.linger.0);
            self.act_for(Audience::Watchers, "account.loses_link", by(id));
            self.end_task();
        }
        self.sessions.open.remove(&session);
        self.journal.resume_line(session);
        self.journal.end_line(session, true);
    }

    pub(crate) fn quit(&mut self, id: EntityId) {
        self.remove_effects_that(id, |effect| effect.ends_on_quit);
        self.hold_until_saved(id, Some(message!("account.farewell")));
        self.leave_world(id);
    }

    /// Takes a character out of play. It is saved, and leaves memory, when the task ends.
    pub(crate) fn leave_world(&mut self, id: EntityId) {
        self.notify(id, Hook::Logout, &Event::default());
        self.end_visit(id);
        self.act_for(Audience::Watchers, "account.leaves", by(id));
        self.close_link(id, "");
        self.stop_awaiting(id);
        self.drop_question(id);
        self.part_company(id);
        self.leave_fights(id);
        let key = self.players[id].key.clone();
        self.run_corpses_of(&key, false);
        self.state.players[id].left_in = self.room_key(id).to_owned();
        self.state.online.remove(&key);
        self.update_profile(id);
        self.detach(id);
        self.end_scripts_within(id);
        for alarm in [Alarm::Heartbeat, Alarm::Followers, Alarm::Linger] {
            self.state.timers.cancel(id, alarm);
        }
        self.state.make_dormant(id);
        self.pending.departed.push(id);
    }

    pub(crate) fn expel(&mut self, name: &str, farewell: &str) {
        if let Some(&id) = self.online.get(&name.to_lowercase()) {
            self.close_link(id, farewell);
            self.leave_world(id);
            self.end_task();
        }
    }

    pub(crate) fn erase(&mut self, name: &str) -> Result<(), String> {
        let key = name.to_lowercase();
        if let Some(session) = self.session_of(&key) {
            self.confirm_when_saved(session, Some(message!("account.deleted")));
        }
        self.expel(&key, "");
        for corpse in self.corpses_of(&key) {
            self.destroy(corpse);
        }
        self.state.profiles.remove(&key);
        let content = self.content.clone();
        let event = Event::of(self.room(content.start.home)).data("name", key.as_str());
        for daemon in content.daemons.ids() {
            self.notify_definition(content.daemons.behaviour(daemon), Hook::Delete, &event);
        }
        self.end_task();
        self.write_dirty();
        let deleted = self.delete_records(&character_prefix(&key));
        deleted.map_err(|why| format!("the records of `{key}` cannot be deleted: {why}"))
    }
}
