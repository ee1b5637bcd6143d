//! Calling handlers: whose they are, what their answers mean, and what a failure does.

use magesoul_content::{PackId, ScriptId};
use magesoul_protocol::Style;
use mlua::{Error, IntoLuaMulti, Thread, Value};

use crate::realms::is_open_field;
use serde::de::DeserializeOwned;

use super::hooks::{Event, Hook, Slot};
use super::scenes::Pause;
use super::{machine, values};
use crate::entity::EntityId;
use crate::message::{Outcome, Refusal};
use crate::{Request, World};

/// How deep handlers may go in setting each other off.
const MAX_DEPTH: usize = 16;

pub(super) struct Running {
    /// A builder's `eval` has none.
    pub script: Option<ScriptId>,
    pub pack: PackId,
    pub slot: Slot,
    pub owner: EntityId,
    /// Who is told if it fails.
    pub player: Option<EntityId>,
    pub pause: Option<Pause>,
}

impl World {
    pub(crate) fn has_hook(&self, script: Option<ScriptId>, hook: Hook) -> bool {
        script.is_some_and(|script| self.scripts.handlers[script].contains_key(&Slot::Hook(hook)))
    }

    /// The script that is running, and the pack in which its names are looked up.
    pub(super) fn current_script(&self) -> (Option<ScriptId>, PackId) {
        self.scripts.running.last().map_or((None, 0), |running| (running.script, running.pack))
    }

    /// What the handler returned, or nothing if there is none or it failed.
    pub(super) fn call(&mut self, script: ScriptId, slot: Slot, event: &Event) -> Option<Value> {
        let handler = self.scripts.handlers[script].get(&slot)?.clone();
        let pack = self.content.scripts[script].pack;
        let lua = self.scripts.machines.get(&pack)?.lua.clone();
        let player = event.parties().find(|&party| self.is_player(party));
        let running = Running { script: Some(script), pack, slot, owner: event.owner, player, pause: None };
        match lua.create_thread(handler).and_then(|thread| Ok((thread, event.to_table(&lua)?))) {
            Ok(_) if self.scripts.running.len() >= MAX_DEPTH => self.fail(
                &running,
                &Error::runtime(format!("handlers set each other off more than {MAX_DEPTH} deep")),
                true,
            ),
            Ok((thread, event)) => self.resume(running, thread, event),
            Err(error) => self.fail(&running, &error, false),
        }
    }

    pub(super) fn resume(
        &mut self,
        running: Running,
        thread: Thread,
        arguments: impl IntoLuaMulti,
    ) -> Option<Value> {
        let budget = self.scripts.budget.clone();
        self.scripts.running.push(running);
        let began = budget.now();
        let (result, overspent) = budget.within(|| values::lend(self, || thread.resume::<Value>(arguments)));
        let (running, time) = (self.scripts.running.pop()?, budget.now().saturating_sub(began));
        let account = &mut self.scripts.accounts[running.pack];
        (account.calls, account.time) = (account.calls + 1, account.time + time);
        if let Some(caller) = self.scripts.running.last() {
            self.scripts.accounts[caller.pack].passed_on += time;
        }
        if self.scripts.running.is_empty() {
            self.close_sheets();
        }
        if result.is_ok() {
            self.end_call(false);
        }
        match result {
            Ok(_) if thread.is_resumable() => {
                self.begin_scene(running, thread);
                Some(Value::Boolean(true))
            }
            Ok(value) => Some(value),
            Err(error) => self.fail(&running, &error, overspent),
        }
    }

    fn fail(&mut self, running: &Running, error: &Error, overspent: bool) -> Option<Value> {
        let content = self.content.clone();
        let (id, script) = running.script.map(|id| (id, &content.scripts[id]))?;
        let mut report =
            machine::problem(error, &content.packs[script.home].module_file(&script.module)).to_string();
        let out_of_memory = matches!(machine::root_cause(error), Error::MemoryError(_));
        let ran_away = overspent || out_of_memory || report.contains("stack overflow");
        self.end_call(ran_away);
        self.scripts.accounts[script.pack].errors += 1;
        if ran_away && self.strike_handler(id, &running.slot) {
            report += &format!("; {} is switched off", running.slot);
        }
        if out_of_memory {
            _ = self.scripts.machines.get(&script.pack)?.lua.gc_collect();
        }
        if let Some(player) = running.player {
            self.tell(player, "Something went wrong in the world's workings. Its builders have been told.");
        }
        self.report_to_builders(script.pack, report);
        None
    }

    /// The log gets it too.
    pub(super) fn report_to_builders(&mut self, pack: PackId, report: String) {
        for player in self.everyone_online() {
            if self.players[player].rights.builds(&self.content.packs[pack].manifest.name) {
                self.tell_styled(player, Style::DANGER, &report);
            }
        }
        self.request(Request::Report(report));
    }

    pub(crate) fn run_hook(&mut self, script: Option<ScriptId>, hook: Hook, event: &Event) {
        script.and_then(|script| self.call(script, Slot::Hook(hook), event));
    }

    /// Runs a hook that may refuse.
    pub(crate) fn ask_script(&mut self, script: Option<ScriptId>, hook: Hook, event: &Event) -> Outcome {
        match script.and_then(|script| self.call(script, Slot::Hook(hook), event)) {
            Some(Value::String(reason)) => Err(Refusal(reason.to_string_lossy())),
            _ => Ok(()),
        }
    }

    /// Says whether a handler took it.
    pub(crate) fn offer_hook(&mut self, script: Option<ScriptId>, hook: Hook, event: &Event) -> bool {
        let answer = script.and_then(|script| self.call(script, Slot::Hook(hook), event));
        answer.is_some_and(|answer| answer != Value::Boolean(false))
    }

    /// Runs a hook that answers with plain data. An answer of the wrong shape is reported.
    pub(crate) fn ask_for_data<T: DeserializeOwned>(
        &mut self,
        script: Option<ScriptId>,
        hook: Hook,
        event: &Event,
    ) -> Option<T> {
        let (script, slot) = (script?, Slot::Hook(hook));
        let answer =
            values::Data::of(self.call(script, slot.clone(), event)?).map_err(|error| error.to_string());
        // Luau cannot tell an empty list from an empty table.
        let answer = answer.and_then(|values::Data(mut data)| {
            data.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, it| !is_open_field(it)));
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
    fn poll(&mut self, listeners: Vec<(ScriptId, EntityId)>, hook: Hook, event: &Event) -> Outcome {
        for (script, owner) in listeners {
            let mut event = event.clone();
            event.owner = owner;
            match self.exists(owner).then(|| self.ask_script(Some(script), hook, &event)) {
                Some(Err(refusal)) if !hook.about().returns.is_empty() => return Err(refusal),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn consult(&mut self, id: EntityId, hook: Hook, event: &Event) -> Outcome {
        self.poll(self.listeners([id], hook), hook, event)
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
        let present =
            self.entities[room].contents.all_but_players().iter().copied().filter(|&other| other != actor);
        let owners =
            std::iter::once(room).chain(present).chain(Some(actor).filter(|&actor| self.is_player(actor)));
        self.poll(self.listeners(owners, hook), hook, event)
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
            .clamp(0, crate::figures::MAX_AMOUNT);
        }
        amount
    }

    pub(crate) fn has_verb(&self, host: EntityId, verb: &str) -> bool {
        self.scripts_of(host)
            .any(|script| self.scripts.handlers[script].contains_key(&Slot::Verb(verb.to_owned())))
    }

    /// Says whether a handler took the command.
    pub(crate) fn run_verb(&mut self, host: EntityId, player: EntityId, verb: &str, words: &str) -> bool {
        self.scripts_of(host).collect::<Vec<_>>().into_iter().any(|script| {
            let event = Event::of(host).thing("who", player).data("text", words);
            self.call(script, Slot::Verb(verb.to_owned()), &event)
                .is_some_and(|answer| answer != Value::Boolean(false))
        })
    }

    /// No handler runs again, and no scene goes on, until other scripts are put in place.
    pub(crate) fn silence_scripts(&mut self) {
        self.scripts.handlers.iter_mut().for_each(|handlers| handlers.clear());
        self.scripts
            .scenes
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|scene| self.cancel_scene(scene));
    }

    pub fn script_time(&self) -> std::time::Duration {
        self.scripts.time_spent()
    }
}
