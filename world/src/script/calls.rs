//! The rules' one door to scripts: whose handlers hear of something, and what their answers mean.
//!
//! The verb says what the answer means. `notify` wants none, `consult` may be refused, `offer` may be taken, `query`
//! gives data, and `adjust` gives an amount. A name that ends in `_script` calls one definition's script, one that ends
//! in `_room` calls all that is in a room, and a bare verb calls every script that speaks for one thing.

use magesoul_content::ScriptId;
use magesoul_state::EntityId;
use mlua::Value;
use serde::de::DeserializeOwned;

use super::hooks::{Event, Hook, Slot};
use super::values;
use crate::World;
use crate::rules::message::{Outcome, Refusal};
use crate::rules::realms::is_open_field;

impl World {
    pub(crate) fn has_hook(&self, script: Option<ScriptId>, hook: Hook) -> bool {
        script.is_some_and(|script| self.scripts.handlers[script].contains_key(&Slot::Hook(hook)))
    }

    pub(crate) fn notify_script(&mut self, script: Option<ScriptId>, hook: Hook, event: &Event) {
        script.and_then(|script| self.call(script, Slot::Hook(hook), event));
    }

    /// Runs a hook that may refuse. One that fails refuses too, since it may have been there to bar the way.
    pub(crate) fn consult_script(&mut self, script: Option<ScriptId>, hook: Hook, event: &Event) -> Outcome {
        let Some(script) = script.filter(|_| self.has_hook(script, hook)) else { return Ok(()) };
        match self.call(script, Slot::Hook(hook), event) {
            Some(Value::String(reason)) => Err(Refusal(reason.to_string_lossy())),
            Some(_) => Ok(()),
            None => Err(Refusal(String::new())),
        }
    }

    /// Says whether a handler took it.
    pub(crate) fn offer_to_script(&mut self, script: Option<ScriptId>, hook: Hook, event: &Event) -> bool {
        let answer = script.and_then(|script| self.call(script, Slot::Hook(hook), event));
        answer.is_some_and(|answer| answer != Value::Boolean(false))
    }

    /// Runs a hook that answers with plain data. An answer of the wrong shape is reported.
    pub(crate) fn query_script<T: DeserializeOwned>(
        &mut self,
        script: Option<ScriptId>,
        hook: Hook,
        event: &Event,
    ) -> Option<T> {
        let script = script?;
        let slot = Slot::Hook(hook);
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

    /// Says whether the handler took the words. One that fails has been reported, and counts as taking them.
    pub(crate) fn run_choice(&mut self, script: ScriptId, player: EntityId, name: &str, words: &str) -> bool {
        let event = Event::of(player).thing("who", player).data("text", words);
        self.call(script, Slot::Verb(name.to_owned()), &event) != Some(Value::Boolean(false))
    }

    /// The scripts that speak for `id`: its definition's, its effects' and its guild's.
    fn scripts_of(&self, id: EntityId) -> impl Iterator<Item = ScriptId> {
        let effects = self.livings.get(id).into_iter().flat_map(|living| &living.effects);
        let guild = self.players.get(id).and_then(|player| self.content.guilds.script(player.guild?));
        let own = self.origin(id).and_then(|(_, script)| script);
        own.into_iter()
            .chain(effects.filter_map(|effect| self.content.effects.script(effect.definition)))
            .chain(guild)
    }

    fn listeners(&self, owners: impl IntoIterator<Item = EntityId>, hook: Hook) -> Vec<(ScriptId, EntityId)> {
        let all =
            owners.into_iter().flat_map(|owner| self.scripts_of(owner).map(move |script| (script, owner)));
        all.filter(|&(script, _)| self.has_hook(Some(script), hook)).collect()
    }

    /// Stops at the first refusal, if the hook is one that can refuse.
    fn consult_each(&mut self, listeners: Vec<(ScriptId, EntityId)>, hook: Hook, event: &Event) -> Outcome {
        for (script, owner) in listeners {
            let mut event = event.clone();
            event.owner = owner;
            match self.exists(owner).then(|| self.consult_script(Some(script), hook, &event)) {
                Some(Err(refusal)) if !hook.about().returns.is_empty() => return Err(refusal),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn consult(&mut self, id: EntityId, hook: Hook, event: &Event) -> Outcome {
        self.consult_each(self.listeners([id], hook), hook, event)
    }

    pub(crate) fn notify(&mut self, id: EntityId, hook: Hook, event: &Event) {
        _ = self.consult(id, hook, event);
    }

    /// Asks a room, the items and monsters in it, and then a player's own effects and guild.
    pub(crate) fn consult_room(
        &mut self,
        room: EntityId,
        actor: EntityId,
        hook: Hook,
        event: &Event,
    ) -> Outcome {
        let present = self.contents(room).all_but_players().iter().copied().filter(|&other| other != actor);
        let owners =
            std::iter::once(room).chain(present).chain(Some(actor).filter(|&actor| self.is_player(actor)));
        self.consult_each(self.listeners(owners, hook), hook, event)
    }

    pub(crate) fn notify_room(&mut self, room: EntityId, actor: EntityId, hook: Hook, event: &Event) {
        _ = self.consult_room(room, actor, hook, event);
    }

    /// Passes an amount through each handler in turn.
    pub(crate) fn adjust(
        &mut self,
        id: EntityId,
        hook: Hook,
        mut amount: i64,
        event: impl Fn(&World, i64) -> Event,
    ) -> i64 {
        for (script, owner) in self.listeners([id], hook) {
            let mut event = event(self, amount);
            event.owner = owner;
            amount = match self.call(script, Slot::Hook(hook), &event) {
                Some(Value::Integer(changed)) => changed,
                Some(Value::Number(changed)) => changed as i64,
                _ => amount,
            }
            .clamp(0, crate::rules::figures::MAX_AMOUNT);
        }
        amount
    }

    pub(crate) fn has_verb(&self, host: EntityId, verb: &str) -> bool {
        self.scripts_of(host)
            .any(|script| self.scripts.handlers[script].contains_key(&Slot::Verb(verb.to_owned())))
    }

    /// Says whether a handler took the command. One that fails has been reported, and counts as taking it.
    pub(crate) fn run_verb(&mut self, host: EntityId, player: EntityId, verb: &str, words: &str) -> bool {
        let slot = Slot::Verb(verb.to_owned());
        let scripts: Vec<_> = self
            .scripts_of(host)
            .filter(|&script| self.scripts.handlers[script].contains_key(&slot))
            .collect();
        scripts.into_iter().any(|script| {
            let event = Event::of(host).thing("who", player).data("text", words);
            self.call(script, slot.clone(), &event) != Some(Value::Boolean(false))
        })
    }
}
