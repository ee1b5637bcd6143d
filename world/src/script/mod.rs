//! The script host. Each scripted pack has its own sandboxed Luau VM, and only ids and plain data cross.

mod api;
mod budget;
mod bytecode;
mod calls;
mod checking;
mod console;
mod costs;
mod data;
mod encoding;
mod handlers;
mod history;
mod hooks;
mod later;
mod listeners;
mod loading;
mod machine;
mod manual;
mod migration;
mod reports;
mod runaways;
mod scenes;
mod sheets;
mod undo;
mod values;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use budget::Budget;
pub(crate) use budget::Timeout;
pub use bytecode::compile_ahead;
pub use checking::check_scripts;
pub(crate) use hooks::Event;
use hooks::Slot;
pub(crate) use listeners::Listening;
use machine::Machine;
pub(crate) use magesoul_content::schema::Hook;
use magesoul_content::{PackId, ScriptId};
pub use manual::{ScriptCall, call_reference, hook_reference, script_calls, script_definitions};

/// What one script handles.
type Handlers = Rc<BTreeMap<Slot, mlua::Function>>;

pub(crate) struct Scripts {
    machines: BTreeMap<PackId, Machine>,
    /// By script.
    handlers: Vec<Handlers>,
    budget: Rc<Budget>,
    /// By pack.
    costs: Vec<costs::Costs>,
    strikes: runaways::Strikes,
    /// The handlers now running, outermost first.
    running: Vec<handlers::Running>,
    coroutines: scenes::Coroutines,
    open: data::OpenTables,
    undo: undo::UndoLog,
}

/// How each pack has behaved lately, which decides whose timers wait and which handlers are switched off.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Conduct(Vec<costs::Costs>, runaways::Strikes);

impl Scripts {
    pub fn conduct(&self) -> Conduct {
        Conduct(self.costs.clone(), self.strikes.clone())
    }

    /// It means nothing to other packs than those that it came from.
    pub fn set_conduct(&mut self, Conduct(costs, strikes): Conduct) {
        let fits = strikes.values().flatten().all(|((script, _), _)| *script < self.handlers.len());
        if fits && costs.len() == self.costs.len() {
            self.costs = costs;
            self.strikes = strikes;
        }
    }

    pub fn timeouts(&self) -> Vec<Timeout> {
        self.budget.timeouts.borrow().clone()
    }

    pub fn restart_timeouts(&self, coming: Option<Vec<Timeout>>) {
        self.budget.restart_timeouts(coming);
    }

    pub fn verbs(&self) -> impl Iterator<Item = (ScriptId, &str)> {
        let all = self.handlers.iter().enumerate();
        let slots = all.flat_map(|(script, handlers)| handlers.keys().map(move |slot| (script, slot)));
        slots.filter_map(|(script, slot)| match slot {
            Slot::Verb(verb) => Some((script, verb.as_str())),
            _ => None,
        })
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn time_or_estimate(&self) -> Duration {
        self.budget.time_or_estimate()
    }

    pub fn memory_held(&self, pack: PackId) -> mlua::Result<usize> {
        self.machines.get(&pack).map_or(Ok(0), Machine::memory_held)
    }
}

impl crate::World {
    /// Real time spent in scripts so far, where there is a stopwatch.
    pub fn script_time(&self) -> Duration {
        self.scripts.budget.time_spent()
    }

    /// Ends what one thing has in the VMs, as it goes out of play. Its saved data and `after` calls stay.
    pub(crate) fn end_scripts_of(&mut self, id: magesoul_state::EntityId) {
        for number in self.entities[id].scenes.iter().map(|scene| scene.number).collect::<Vec<_>>() {
            self.cancel_scene(id, number);
        }
        self.scripts.strikes.remove(&id);
        self.release_tables_of(id);
    }

    pub(crate) fn end_scripts_within(&mut self, root: magesoul_state::EntityId) {
        for id in self.subtree(root) {
            self.end_scripts_of(id);
        }
    }
}
