//! Entering the world, losing and taking over a link, and leaving.

use magesoul_content::values::Name;
use magesoul_protocol::{Abilities, Style};

use super::{Question, Session, SessionId};
use crate::entity::{EntityId, Living};
use crate::message::{Audience, by, capitalised};
use crate::player::{Player, Switch};
use crate::save::{Record, Whole};
use crate::timers::Alarm;
use crate::{Rights, World};

/// Someone whose password the host has accepted.
pub struct Arrival {
    pub name: String,
    pub rights: Rights,
    pub abilities: Abilities,
    pub entrance: Entrance,
}

pub enum Entrance {
    /// A new character. A guided one is asked a few questions first.
    New { guided: bool },
    /// A saved character, with its records. They are not read if it is still in the world.
    Returning(Vec<Record>),
}

impl World {
    /// Whether a character is in the world, with a link or without.
    pub fn is_present(&self, name: &str) -> bool {
        self.online.contains_key(&name.to_lowercase())
    }

    /// Fails, changing nothing, if the character's records cannot be read.
    pub fn join(&mut self, session: SessionId, arrival: Arrival) -> Result<(), String> {
        let link = |world: &mut World, id| world.link(id, session, arrival.abilities, arrival.rights.clone());
        match (self.online.get(&arrival.name.to_lowercase()).copied(), &arrival.entrance) {
            (Some(id), _) => {
                self.close_link(id, "Someone has logged in as you from elsewhere, so this connection ends.");
                link(self, id);
                self.act("{Actor} {come|comes} back to {your|their} senses.", by(id));
                self.look_around(id, crate::places::Detail::Full);
                self.resume_draft(id);
            }
            (None, Entrance::Returning(records)) => {
                let (id, room) = self.restore_character(Whole::read(records)?);
                link(self, id);
                self.tell(id, format!("Welcome back, {}.", self.name(id)));
                self.unlock_way_home(room);
                self.enter_world(id, room);
            }
            (None, &Entrance::New { guided }) => {
                let id = self.blank_player(&arrival.name);
                link(self, id);
                self.begin_life(id, guided);
            }
        }
        self.end_task();
        Ok(())
    }

    /// A level 1 character that is nowhere yet.
    pub(crate) fn blank_player(&mut self, name: &str) -> EntityId {
        let (id, key) = (self.add_entity(), name.to_lowercase());
        self.entities[id].name = Some(Name::new(&capitalised(&key)));
        self.livings.insert(
            id,
            Box::new(Living { level: 1, stats: vec![1; self.content.stats.count()], ..Living::default() }),
        );
        self.online.insert(key.clone(), id);
        self.players.insert(id, Box::new(Player { key, created: self.now, ..Player::default() }));
        id
    }

    pub(crate) fn link(&mut self, id: EntityId, session: SessionId, abilities: Abilities, rights: Rights) {
        self.sessions
            .open
            .insert(session, Session { player: Some(id), answered: true, ..Session::default() });
        self.set_abilities(session, abilities);
        (self.players[id].session, self.players[id].rights) = (Some(session), rights);
        self.timers.cancel(id, Alarm::Linger);
    }

    fn begin_life(&mut self, id: EntityId, guided: bool) {
        let content = self.content.clone();
        self.players[id].points = content.rules.player.points.into();
        self.livings[id].coins = content.start.coins.into();
        self.heal(id, self.max_hp(id), self.max_sp(id));
        self.tell(id, format!("Welcome, {}.", self.name(id)));
        self.put(id, self.room(content.start.room));
        content.start.items.iter().for_each(|&item| _ = self.create_item(item, id));
        self.autosave(id);
        self.act_for(Audience::Watchers, "{Actor} enters the game for the first time.", by(id));
        if guided {
            self.ask(
                id,
                if self.players[id].has(Switch::Reader) { Question::Preset } else { Question::Reader },
            );
        } else {
            self.first_look(id);
        }
        self.write_whole_character(id);
        self.hold_until_saved(id, Some(""));
    }

    /// Ends a new character's questions.
    pub(super) fn first_look(&mut self, id: EntityId) {
        self.remind_of_points(id);
        self.appear(id);
        self.offer_first_quest(id);
    }

    fn remind_of_points(&mut self, id: EntityId) {
        if self.players[id].points > 0 && self.realm_id(id).is_none() {
            self.tell_styled(
                id,
                Style::GOOD,
                &format!(
                    "You have {} stat points to place. Type 'raise' to see how.",
                    self.players[id].points
                ),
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

    pub(crate) fn enter_world(&mut self, id: EntityId, room: EntityId) {
        self.put(id, room);
        self.refigure(id);
        self.autosave(id);
        self.update_profile(id);
        self.run_corpses_of(&self.players[id].key.clone(), true);
        self.act_for(Audience::Watchers, "{Actor} enters the game.", by(id));
        self.appear(id);
        self.remind_of_points(id);
        self.mention_mail(id);
        // The link may have dropped during a new character's questions.
        self.offer_first_quest(id);
    }

    /// Parts a character from its session, which closes once it has sent what it holds.
    fn close_link(&mut self, id: EntityId, farewell: &str) {
        self.tell(id, farewell);
        self.drop_modes(id);
        if let Some(session) = self.players[id].session.take().and_then(|session| self.outlet(session)) {
            session.player = None;
        }
    }

    /// The connection has gone. Its character stays a while.
    pub fn disconnect(&mut self, session: SessionId) {
        if let Some(id) = self.player_of(session) {
            self.close_link(id, "");
            self.set_alarm(id, Alarm::Linger, self.content.rules.player.linger.0);
            self.act_for(Audience::Watchers, "{Actor} has lost the link.", by(id));
            self.touch(id);
            self.end_task();
        }
        self.sessions.open.remove(&session);
    }

    pub(crate) fn quit(&mut self, id: EntityId) {
        self.remove_effects_that(id, |effect| effect.ends_on_quit);
        self.hold_until_saved(id, Some("You are saved. Come back soon."));
        self.leave_world(id);
    }

    /// Saves a character and takes it out of memory.
    pub(crate) fn leave_world(&mut self, id: EntityId) {
        self.end_visit(id);
        self.act_for(Audience::Watchers, "{Actor} leaves the game.", by(id));
        self.close_link(id, "");
        self.part_company(id);
        let key = self.players[id].key.clone();
        self.run_corpses_of(&key, false);
        self.write_whole_character(id);
        self.online.remove(&key);
        self.destroy(id);
    }

    /// Puts a character out of the world, saved. Says whether it was there.
    pub fn expel(&mut self, name: &str, farewell: &str) -> bool {
        let Some(&id) = self.online.get(&name.to_lowercase()) else { return false };
        self.close_link(id, farewell);
        self.leave_world(id);
        self.end_task();
        true
    }

    /// Deletes a character for good, with its mail. Its player, if any, is told once that is saved.
    pub fn erase(&mut self, name: &str) {
        let key = name.to_lowercase();
        if let Some(session) = self.session_of(&key) {
            self.confirm_when_saved(session, Some("The character is deleted. Goodbye."));
        }
        self.expel(&key, "");
        self.corpses_of(&key).into_iter().for_each(|corpse| self.destroy(corpse));
        self.delete_character_records(&key);
        self.forget_profile(&key);
        self.forget_sheets(&key);
        self.end_task();
    }

    pub fn set_rights(&mut self, name: &str, rights: Rights) {
        if let Some(&id) = self.online.get(&name.to_lowercase()) {
            self.players[id].rights = rights;
        }
    }
}
