//! The verbs that rooms, monsters, items, effects, guilds and daemons bring with them, and telling them what a player
//! has been seen to do.

use magesoul_content::language::{Part, Value};
use magesoul_content::message;
use magesoul_content::schema::{Aim, Reaction};
use magesoul_state::EntityId;

use super::Command;
use super::lexicon::{after_phrase, around_phrase};
use crate::World;
use crate::rules::story::Trigger;
use crate::script::{Event, Hook};

impl World {
    /// What is at hand and has this verb, in the order that they are asked.
    fn verb_hosts(&self, id: EntityId, verb: &str) -> Vec<EntityId> {
        let Some(kinds) = self.lexicon.hosts_of(verb) else { return Vec::new() };
        let has_it = |host: EntityId| {
            let actions = self.reactions_of(&self.content, host, Trigger::Action { verb, words: "" });
            actions.iter().any(|action: &Reaction| action.verbs.contains(verb))
                || self.has_verb(host, verb)
                || self.can_be_answered(host, verb)
        };
        let room = self.room_of(id);
        let mut hosts = Vec::new();
        let mut consider = |host| {
            if has_it(host) && self.notices(id, host) {
                hosts.push(host);
            }
        };
        if kinds.rooms && self.may_have_verbs(room) {
            consider(room);
        }
        if kinds.monsters {
            self.monsters_in(room).for_each(&mut consider);
        }
        if kinds.items {
            self.items_at_hand(id).for_each(&mut consider);
        }
        if kinds.players {
            consider(id);
        }
        hosts
    }

    /// Most rooms have none, and this is quicker to ask than whether a room has a given one.
    fn may_have_verbs(&self, room: EntityId) -> bool {
        let definition = self.room_definition_id(room);
        !self.content.rooms[definition].actions.is_empty()
            || !self.content.rooms.behaviour(definition).is_empty()
    }

    /// A verb of several words comes before its first alone. Its last may follow the thing, as in `turn lamp on`.
    pub(crate) fn try_local_verb(&mut self, id: EntityId, word: &str, rest: &str) -> bool {
        let reading = |phrase: &String| {
            Some((phrase.clone(), after_phrase(phrase, rest).or_else(|| around_phrase(phrase, rest))?))
        };
        let readings: Vec<_> = self.lexicon.phrases_beginning(word).iter().filter_map(reading).collect();
        readings.iter().any(|(phrase, words)| self.try_verb(id, phrase, words))
            || self.try_verb(id, word, rest)
    }

    fn try_verb(&mut self, id: EntityId, verb: &str, words: &str) -> bool {
        let hosts = self.verb_hosts(id, verb);
        if hosts.is_empty() || self.is_held(id) || self.is_ghost(id) {
            return false;
        }
        self.answer_threats(id, verb)
            || hosts.into_iter().any(|host| {
                self.together(id, host)
                    && (self.react(id, host, Trigger::Action { verb, words })
                        || self.offer_verb(host, id, verb, words))
            })
    }

    /// Whether any verb here is this word, or begins with it.
    pub(super) fn is_local_verb_here(&self, id: EntityId, word: &str) -> bool {
        let mut verbs = self.lexicon.phrases_beginning(word).iter().map(String::as_str).chain([word]);
        verbs.any(|verb| !self.verb_hosts(id, verb).is_empty())
    }

    /// For one of the usual answers to a wind-up that nothing has taken.
    pub(super) fn answer_wrongly(&mut self, id: EntityId, verb: &str, words: &str) -> Value {
        let shown = self.content.vocabulary.shown(Part::Verb, verb).to_owned();
        if !self.is_held(id) && self.drop_guard(id) {
            message!("fights.wrong_answer", verb = shown)
        } else if !words.is_empty() && self.is_local_verb_here(id, verb) {
            self.nothing_happens(id, verb, words)
        } else if self.is_held(id) {
            message!("commands.cannot_move")
        } else {
            message!("commands.no_call", verb = shown)
        }
    }

    /// For a verb here that nothing has taken.
    pub(super) fn nothing_happens(&self, id: EntityId, verb: &str, words: &str) -> Value {
        if self.monsters_in(self.room_of(id)).any(|monster| self.can_be_answered(monster, verb)) {
            message!("commands.no_call", verb = self.content.vocabulary.shown(Part::Verb, verb))
        } else if words.is_empty() {
            message!("commands.verb_what", verb = self.content.vocabulary.shown(Part::Verb, verb))
        } else {
            message!("commands.nothing_happens")
        }
    }

    /// The words after a verb that onlookers can tell, unless it is something that they do not see at all.
    pub(super) fn seen_words<'a>(
        &self,
        id: EntityId,
        verb: &str,
        command: Option<Command>,
        words: &'a str,
    ) -> Option<&'a str> {
        if let Some(own) = self.pack_command_called(id, verb) {
            return self.content.commands[own].physical.then_some(words);
        }
        match (self.spell_called(id, verb), command) {
            // A spell's own words may be for one player alone.
            (Some(spell), _) => {
                Some(if matches!(self.content.spells[spell].aim, Aim::Foe | Aim::Ally | Aim::Door) {
                    words
                } else {
                    ""
                })
            }
            (_, Some(command)) => {
                (!command.private && (command.physical || command.name == "emote")).then_some(words)
            }
            _ => self.is_social(verb).then_some(words),
        }
    }

    pub(super) fn tell_of_action(&mut self, id: EntityId, room: EntityId, verb: &str, words: &str) {
        if self.together(id, room) && self.is_heard_in(room, id, Hook::Action) {
            let named = self.after_word("at", words).unwrap_or(words);
            let event = Event::default().thing("who", id).data("verb", verb).data("text", words);
            self.notify_room(
                room,
                id,
                Hook::Action,
                &event.maybe("target", self.pick_one(id, named, self.at_hand(id))),
            );
        }
    }
}
