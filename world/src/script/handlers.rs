//! Running one handler as a transaction. If it fails, all that it and the handlers under it did is taken back.

use magesoul_content::{PackId, ScriptId, message};
use magesoul_state::EntityId;
use mlua::{Error, IntoLuaMulti, Thread, Value};

use super::history::History;
use super::hooks::{Event, Slot};
use super::scenes::Pause;
use super::{machine, values};
use crate::World;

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
    pub history: History,
}

impl Running {
    pub fn new(script: Option<ScriptId>, pack: PackId, slot: Slot, owner: EntityId) -> Running {
        Running { script, pack, slot, owner, player: None, pause: None, history: History::Unkept }
    }
}

pub(super) struct Failure {
    pub error: Error,
    /// It used up its steps, or was the one running when time ran out.
    pub is_overspent: bool,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error, is_overspent: false }
    }
}

impl World {
    /// The script that is running, and the pack in which its names are looked up.
    pub(super) fn current_script(&self) -> (Option<ScriptId>, PackId) {
        self.scripts.running.last().map_or((None, 0), |running| (running.script, running.pack))
    }

    pub(super) fn running_lua(&self) -> mlua::Result<mlua::Lua> {
        let machine = self.scripts.machines.get(&self.current_script().1);
        machine.map(|machine| machine.lua.clone()).ok_or_else(|| Error::runtime("this pack has no scripts"))
    }

    /// What the handler returned, or nothing if there is none or it failed.
    pub(super) fn call(&mut self, script: ScriptId, slot: Slot, event: &Event) -> Option<Value> {
        let handler = self.scripts.handlers[script].get(&slot)?.clone();
        let mut running = Running::new(Some(script), self.content.scripts[script].pack, slot, event.owner);
        running.player = event.parties().find(|&party| self.is_player(party));
        if self.is_switched_off(script, &running) {
            if running.player == self.acting_player() {
                self.apologise(&running);
            }
            return None;
        }
        if self.scripts.running.len() >= MAX_DEPTH {
            let error = Error::runtime(format!("handlers set each other off more than {MAX_DEPTH} deep"));
            return self.fail(&running, &Failure { error, is_overspent: true });
        }
        let machine = self.scripts.machines.get(&running.pack)?;
        let lua = &machine.lua;
        match lua
            .create_thread(handler)
            .and_then(|thread| Ok((thread, event.to_table(lua, self.player_count())?)))
        {
            Ok((thread, event)) => {
                if machine.keeps_history && running.slot.may_wait() {
                    running.history = History::beginning_with(&event);
                }
                self.resume(running, thread, event)
            }
            Err(error) => self.fail(&running, &error.into()),
        }
    }

    pub(super) fn resume(
        &mut self,
        running: Running,
        thread: Thread,
        arguments: impl IntoLuaMulti,
    ) -> Option<Value> {
        let (running, result) = self.transact(running, || thread.resume::<Value>(arguments));
        match result {
            Ok(_) if thread.is_resumable() => {
                self.begin_scene(running, thread);
                Some(Value::Boolean(true))
            }
            Ok(value) => Some(value),
            Err(failure) => {
                // Its stack holds all that it took, which must count as garbage when blame is laid.
                drop(thread);
                self.fail(&running, &failure)
            }
        }
    }

    /// Runs Luau with the world lent to it, within a savepoint and a budget, and charges its pack.
    pub(super) fn transact<T>(
        &mut self,
        running: Running,
        work: impl FnOnce() -> mlua::Result<T>,
    ) -> (Running, Result<T, Failure>) {
        let pack = running.pack;
        if let Some(machine) = self.scripts.machines.get_mut(&pack) {
            machine.has_run = true;
            machine.make_room_for(self.index.visitors_of(pack));
        }
        self.scripts.running.push(running);
        let savepoint = self.savepoint();
        let budget = self.scripts.budget.clone();
        let began = budget.now();
        let (mut result, is_overspent) = budget.within(|| values::lend(self, work));
        let time = budget.now().saturating_sub(began);
        let running = self.scripts.running.pop().expect("it was pushed above");
        self.scripts.costs[pack].calls += 1;
        self.scripts.costs[pack].time += time;
        match self.scripts.running.last() {
            Some(caller) => self.scripts.costs[caller.pack].passed_on += time,
            None => result = result.and_then(|value| self.close_sheets().map(|()| value)),
        }
        self.end_savepoint(savepoint, result.is_ok());
        (running, result.map_err(|error| Failure { error, is_overspent }))
    }

    fn fail(&mut self, running: &Running, failure: &Failure) -> Option<Value> {
        let content = self.content.clone();
        let (id, script) = running.script.map(|id| (id, &content.scripts[id]))?;
        let file = content.packs[script.home].module_file(&script.module);
        let mut report = machine::problem(&failure.error, &file).to_string();
        let out_of_memory = matches!(machine::root_cause(&failure.error), Error::MemoryError(_));
        let ran_away = failure.is_overspent || out_of_memory || report.contains("stack overflow");
        self.scripts.costs[script.pack].errors += 1;
        let is_to_blame = !out_of_memory || self.scripts.machines.get(&script.pack)?.frees_most_memory();
        if ran_away && is_to_blame && self.strike_handler(id, running) {
            report +=
                &format!("; {} is switched off for {}", running.slot, self.name(self.cause_of(running)));
        }
        self.apologise(running);
        self.request(crate::Request::Record(crate::Cause::ScriptError(report.clone())));
        self.report_to_builders(script.pack, report);
        None
    }

    fn apologise(&mut self, running: &Running) {
        if let Some(player) = running.player {
            self.tell(player, message!("commands.script_failed"));
        }
    }
}
