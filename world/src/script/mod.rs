//! The script host. Each scripted pack has its own sandboxed Luau VM, and only ids and plain data cross.

mod accounts;
mod api;
mod budget;
mod bytecode;
mod calls;
mod checking;
mod console;
mod hooks;
mod machine;
mod manual;
mod scenes;
mod sheets;
mod values;
mod volumes;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use budget::Budget;
pub use checking::check_scripts;
use hooks::Slot;
pub(crate) use hooks::{Event, Hook};
use machine::Machine;
use magesoul_content::{Content, PackId, Problem};
pub use manual::{script_definitions, script_reference};
pub(crate) use volumes::Volumes;

pub(crate) struct Scripts {
    machines: BTreeMap<PackId, Machine>,
    /// What each of the content's scripts handles.
    handlers: Vec<BTreeMap<Slot, mlua::Function>>,
    budget: Rc<Budget>,
    /// By pack.
    accounts: Vec<accounts::Account>,
    sent: BTreeMap<crate::SessionId, accounts::Sent>,
    /// The handlers now running, outermost first.
    running: Vec<calls::Running>,
    /// Handlers that wait for a time or an answer, by number.
    scenes: BTreeMap<u64, scenes::Scene>,
    sheets: sheets::OpenSheets,
}

impl Scripts {
    /// Runs every script's top level, which registers its handlers.
    pub fn load(
        content: &Arc<Content>,
        stopwatch: Option<fn() -> Duration>,
    ) -> Result<Scripts, Vec<Problem>> {
        Scripts::load_some(content, stopwatch, |_| true)
    }

    /// The others get no handlers.
    fn load_some(
        content: &Arc<Content>,
        stopwatch: Option<fn() -> Duration>,
        is_wanted: impl Fn(&magesoul_content::Script) -> bool,
    ) -> Result<Scripts, Vec<Problem>> {
        bytecode::keep_only_for(content);
        let budget = Rc::new(Budget::new(stopwatch));
        let mut scripts = Scripts {
            machines: BTreeMap::new(),
            handlers: Vec::new(),
            budget,
            accounts: vec![Default::default(); content.packs.len()],
            sent: BTreeMap::new(),
            running: Vec::new(),
            scenes: BTreeMap::new(),
            sheets: BTreeMap::new(),
        };
        let mut problems = Vec::new();
        for script in &content.scripts {
            match if is_wanted(script) { scripts.load_one(content, script) } else { Ok(BTreeMap::new()) } {
                Ok(handlers) => scripts.handlers.push(handlers),
                Err(error) => problems
                    .push(machine::problem(&error, &content.packs[script.home].module_file(&script.module))),
            }
        }
        problems.sort();
        problems.dedup();
        if problems.is_empty() { Ok(scripts) } else { Err(problems) }
    }

    fn load_one(
        &mut self,
        content: &Arc<Content>,
        script: &magesoul_content::Script,
    ) -> mlua::Result<BTreeMap<Slot, mlua::Function>> {
        let machine = match self.machines.entry(script.pack) {
            std::collections::btree_map::Entry::Occupied(made) => made.into_mut(),
            std::collections::btree_map::Entry::Vacant(place) => {
                place.insert(Machine::new(self.budget.clone())?)
            }
        };
        self.budget.within(|| machine.register(content, script)).0
    }

    pub fn stopwatch(&self) -> Option<fn() -> Duration> {
        self.budget.stopwatch
    }

    pub fn verbs(&self) -> impl Iterator<Item = (magesoul_content::ScriptId, &str)> {
        let slots = self
            .handlers
            .iter()
            .enumerate()
            .flat_map(|(script, handlers)| handlers.keys().map(move |slot| (script, slot)));
        slots.filter_map(|(script, slot)| match slot {
            Slot::Verb(verb) => Some((script, verb.as_str())),
            _ => None,
        })
    }

    /// Real time spent in scripts so far, where there is a stopwatch.
    pub fn time_spent(&self) -> Duration {
        self.budget.time_spent()
    }
}
