//! The rules' one door to packs' handlers, and what their answers mean.
//!
//! The verb says what the answer means. `notify` wants none, `consult` may be refused, `offer` may be taken, `query`
//! gives data, and `adjust` gives an amount. A name that ends in `_definition` calls one definition's handlers, one that
//! ends in `_room` calls all that is in a room, one that ends in `_about` calls all that an item's handling concerns,
//! and a bare verb calls all that speak for one thing. A definition's reactions come before its scripts.

use magesoul_content::Behaviour;
use magesoul_state::EntityId;
use mlua::Value;
use serde::de::DeserializeOwned;

use super::hooks::{Event, Slot};
use super::listeners::Listener;
use super::{Hook, values};
use crate::World;
use crate::rules::message::Outcome;
use crate::rules::realms::is_open_field;

impl World {
    pub(crate) fn notify_definition(&mut self, behaviour: Behaviour, hook: Hook, event: &Event) {
        _ = self.consult_definition(behaviour, hook, event);
    }

    /// Stops at the first refusal. A script that fails refuses too, since it may have been there to bar the way.
    pub(crate) fn consult_definition(&mut self, behaviour: Behaviour, hook: Hook, event: &Event) -> Outcome {
        self.react_to_hook(behaviour, hook, event)?;
        self.consult_scripts(behaviour, hook, event)
    }

    pub(crate) fn consult_scripts(&mut self, behaviour: Behaviour, hook: Hook, event: &Event) -> Outcome {
        let slot = Slot::Hook(hook);
        for script in behaviour.scripts() {
            if !self.scripts.handlers[script].contains_key(&slot) {
                continue;
            }
            match self.call(script, slot.clone(), event) {
                _ if !hook.can_refuse() => {}
                Some(Value::String(reason)) => return Err(reason.to_string_lossy().into()),
                Some(_) => {}
                None => return Err("".into()),
            }
        }
        Ok(())
    }

    /// Says whether a handler took it.
    pub(crate) fn offer_to_definition(&mut self, behaviour: Behaviour, hook: Hook, event: &Event) -> bool {
        behaviour.scripts().any(|script| {
            self.call(script, Slot::Hook(hook), event).is_some_and(|answer| answer != Value::Boolean(false))
        })
    }

    /// Says whether a handler of any that speak for `id` took it.
    pub(crate) fn offer(&mut self, id: EntityId, hook: Hook) -> bool {
        let listeners = self.listeners_of(id, hook);
        listeners
            .into_iter()
            .any(|(behaviour, owner)| self.offer_to_definition(behaviour, hook, &Event::of(owner)))
    }

    /// Runs a hook that answers with plain data. An answer of the wrong shape is reported.
    pub(crate) fn query_definition<T: DeserializeOwned>(
        &mut self,
        behaviour: Behaviour,
        hook: Hook,
        event: &Event,
    ) -> Option<T> {
        let slot = Slot::Hook(hook);
        let script = behaviour.scripts().find(|&script| self.scripts.handlers[script].contains_key(&slot))?;
        let answer =
            values::Data::of(self.call(script, slot.clone(), event)?).map_err(|error| error.to_string());
        // Luau cannot tell an empty list from an empty table.
        let answer = answer.and_then(|values::Data(mut data)| {
            if let Some(fields) = data.as_object_mut() {
                fields.retain(|_, it| !is_open_field(it));
            }
            serde_json::from_value(data).map_err(|error| error.to_string())
        });
        let report =
            |why| self.content.scripts[script].place.error(format!("the answer of {slot} is wrong: {why}"));
        answer
            .map_err(report)
            .map_err(|report| self.report_to_builders(self.content.scripts[script].pack, report.to_string()))
            .ok()
    }

    /// Says whether a handler took the words. One that fails has been reported, and counts as taking them.
    fn offer_words(&mut self, behaviour: Behaviour, slot: &Slot, event: &Event) -> bool {
        behaviour.scripts().any(|script| {
            self.scripts.handlers[script].contains_key(slot)
                && self.call(script, slot.clone(), event) != Some(Value::Boolean(false))
        })
    }

    pub(crate) fn offer_choice(
        &mut self,
        behaviour: Behaviour,
        player: EntityId,
        name: &str,
        words: &str,
    ) -> bool {
        let event = Event::of(player).thing("who", player).data("text", words);
        self.offer_words(behaviour, &Slot::Verb(name.to_owned()), &event)
    }

    pub(crate) fn offer_command(&mut self, behaviour: Behaviour, player: EntityId, words: &str) -> bool {
        let event = Event::of(player).thing("who", player).data("text", words);
        self.offer_words(behaviour, &Slot::Hook(Hook::Command), &event)
    }

    pub(crate) fn has_verb(&self, host: EntityId, verb: &str) -> bool {
        let mut scripted = self.behaviours_of(host).filter(|behaviour| !behaviour.is_empty());
        scripted.any(|behaviour| self.handles(behaviour, &Slot::Verb(verb.to_owned())))
    }

    pub(crate) fn offer_verb(&mut self, host: EntityId, player: EntityId, verb: &str, words: &str) -> bool {
        let event = Event::of(host).thing("who", player).data("text", words);
        let slot = Slot::Verb(verb.to_owned());
        let behaviours: Vec<_> = self.behaviours_of(host).collect();
        behaviours.into_iter().any(|behaviour| self.offer_words(behaviour, &slot, &event))
    }

    /// Says whether a handler near `player` took the line. One that fails does not, or it could trap them.
    pub(crate) fn offer_line(&mut self, player: EntityId, word: &str, verb: &str, words: &str) -> bool {
        self.listeners_near(player, Hook::Typed).into_iter().any(|(behaviour, owner)| {
            let event = Event::of(owner)
                .thing("who", player)
                .data("word", word)
                .data("verb", verb)
                .data("text", words);
            behaviour.scripts().any(|script| {
                self.together(player, owner)
                    && self.call(script, Slot::Hook(Hook::Typed), &event) == Some(Value::Boolean(true))
            })
        })
    }

    fn consult_each(&mut self, listeners: Vec<Listener>, hook: Hook, event: &Event) -> Outcome {
        for (behaviour, owner) in listeners {
            if self.exists(owner) {
                let mut event = event.clone();
                event.owner = owner;
                self.consult_definition(behaviour, hook, &event)?;
            }
        }
        Ok(())
    }

    pub(crate) fn consult(&mut self, id: EntityId, hook: Hook, event: &Event) -> Outcome {
        self.consult_each(self.listeners_of(id, hook), hook, event)
    }

    pub(crate) fn notify(&mut self, id: EntityId, hook: Hook, event: &Event) {
        _ = self.consult(id, hook, event);
    }

    pub(crate) fn consult_room(
        &mut self,
        room: EntityId,
        actor: EntityId,
        hook: Hook,
        event: &Event,
    ) -> Outcome {
        self.consult_each(self.listeners_in(room, actor, hook), hook, event)
    }

    pub(crate) fn notify_room(&mut self, room: EntityId, actor: EntityId, hook: Hook, event: &Event) {
        _ = self.consult_room(room, actor, hook, event);
    }

    pub(crate) fn consult_about(
        &mut self,
        item: EntityId,
        actor: EntityId,
        hook: Hook,
        target: Option<EntityId>,
    ) -> Outcome {
        if !self.is_heard(hook) {
            return Ok(());
        }
        let event = Event::default().thing("who", actor).thing("item", item).maybe("target", target);
        self.consult_each(self.listeners_about(item, actor, hook), hook, &event)
    }

    pub(crate) fn notify_about(
        &mut self,
        item: EntityId,
        actor: EntityId,
        hook: Hook,
        target: Option<EntityId>,
    ) {
        _ = self.consult_about(item, actor, hook, target);
    }

    /// Passes an amount through each handler in turn.
    pub(crate) fn adjust(
        &mut self,
        id: EntityId,
        hook: Hook,
        mut amount: i64,
        event: impl Fn(&World, i64) -> Event,
    ) -> i64 {
        for (behaviour, owner) in self.listeners_of(id, hook) {
            for script in behaviour.scripts() {
                let mut event = event(self, amount);
                event.owner = owner;
                amount = match self.call(script, Slot::Hook(hook), &event) {
                    Some(Value::Integer(changed)) => changed,
                    Some(Value::Number(changed)) => changed as i64,
                    _ => amount,
                }
                .clamp(0, crate::rules::figures::MAX_AMOUNT);
            }
        }
        amount
    }
}
