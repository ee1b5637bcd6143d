//! Making the packs' VMs. At a reload, a pack whose scripts and all that they see are unchanged keeps its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use magesoul_content::{Content, PackId, Problem, Script};

use super::budget::Budget;
use super::machine::{self, Machine};
use super::{Handlers, Scripts, bytecode, history};

/// The VMs for one load of the packs.
#[derive(Default)]
pub(crate) struct Machines {
    by_pack: BTreeMap<PackId, Machine>,
    handlers: Vec<Handlers>,
    /// The new number of each pack that keeps its VM, by its old one.
    kept: BTreeMap<PackId, PackId>,
}

fn scripts_of(content: &Content, pack: PackId) -> impl Iterator<Item = (usize, &Script)> {
    content.scripts.iter().enumerate().filter(move |(_, script)| script.pack == pack)
}

/// All that a pack's VM is made from.
fn makings(content: &Content, pack: PackId) -> impl PartialEq {
    let files = |&seen: &PackId| {
        let seen = &content.packs[seen];
        let modules = seen.modules.iter().map(|(module, source)| (seen.module_file(module), source));
        (&seen.manifest.name, modules.collect::<Vec<_>>())
    };
    let uses = scripts_of(content, pack).map(|(_, script)| {
        (&script.definition, &content.packs[script.home].manifest.name, &script.module, &script.tune)
    });
    let manifest = &content.packs[pack].manifest;
    (
        content.packs[pack].sees.iter().map(files).collect::<Vec<_>>(),
        uses.collect::<Vec<_>>(),
        content.tables_seen_by(pack).collect::<Vec<_>>(),
        (manifest.version, &manifest.migrate),
    )
}

impl Machines {
    /// Runs the top level of each script that has no handlers yet, which registers them.
    fn complete(
        mut self,
        content: &Arc<Content>,
        budget: &Rc<Budget>,
        mut ready: impl FnMut(usize, &Script) -> Option<Handlers>,
    ) -> Result<Machines, Vec<Problem>> {
        bytecode::keep_only_for(content);
        let mut problems = Vec::new();
        for (id, script) in content.scripts.iter().enumerate() {
            match ready(id, script).map_or_else(|| self.register(content, budget, script), Ok) {
                Ok(handlers) => self.handlers.push(handlers),
                Err(error) => {
                    problems.push(machine::problem(
                        &error,
                        &content.packs[script.home].module_file(&script.module),
                    ));
                }
            }
        }
        for (&pack, machine) in &self.by_pack {
            let pack = &content.packs[pack];
            if let Some(module) = &pack.manifest.migrate
                && let Err(error) = budget.within(|| machine.migration(&pack.manifest.name, module)).0
            {
                problems.push(machine::problem(&error, &format!("{}/pack.toml", pack.label)));
            }
        }
        problems.sort();
        problems.dedup();
        if problems.is_empty() { Ok(self) } else { Err(problems) }
    }

    fn register(
        &mut self,
        content: &Arc<Content>,
        budget: &Rc<Budget>,
        script: &Script,
    ) -> mlua::Result<Handlers> {
        let machine = match self.by_pack.entry(script.pack) {
            Entry::Occupied(made) => made.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Machine::new(content, budget.clone(), history::may_pause(content, script.pack))?)
            }
        };
        budget.within(|| machine.register(content, script)).0.map(Rc::new)
    }
}

impl Scripts {
    pub fn load(
        content: &Arc<Content>,
        stopwatch: Option<fn() -> Duration>,
    ) -> Result<Scripts, Vec<Problem>> {
        Scripts::load_some(content, stopwatch, |_| true)
    }

    /// The others get no handlers.
    pub(super) fn load_some(
        content: &Arc<Content>,
        stopwatch: Option<fn() -> Duration>,
        is_wanted: impl Fn(&Script) -> bool,
    ) -> Result<Scripts, Vec<Problem>> {
        let budget = Rc::new(Budget::new(stopwatch));
        let unwanted = |_, script: &Script| (!is_wanted(script)).then(Handlers::default);
        Machines::default()
            .complete(content, &budget, unwanted)
            .map(|machines| Scripts::of(machines, content, budget))
    }

    /// As [`Scripts::load`] of the same content would give.
    pub fn afresh(&self, content: &Arc<Content>) -> Result<Scripts, Vec<Problem>> {
        let mut machines = Machines { by_pack: self.machines.clone(), ..Machines::default() };
        machines.by_pack.retain(|_, machine| !machine.has_run);
        let unused: Vec<_> = machines.by_pack.keys().copied().collect();
        let ready =
            |id: usize, script: &Script| unused.contains(&script.pack).then(|| self.handlers[id].clone());
        let machines = machines.complete(content, &self.budget, ready)?;
        Ok(Scripts::of(machines, content, self.budget.clone()))
    }

    fn of(machines: Machines, content: &Content, budget: Rc<Budget>) -> Scripts {
        Scripts {
            machines: machines.by_pack,
            handlers: machines.handlers,
            budget,
            costs: vec![Default::default(); content.packs.len()],
            strikes: Default::default(),
            running: Vec::new(),
            coroutines: Default::default(),
            open: Default::default(),
            undo: Default::default(),
        }
    }

    /// It changes nothing yet, so a reload that fails here leaves all as it was.
    pub fn machines_for(&self, old: &Content, new: &Arc<Content>) -> Result<Machines, Vec<Problem>> {
        let mut machines = Machines::default();
        let mut handlers = BTreeMap::new();
        for (&before, machine) in &self.machines {
            let now = new.pack_named(&old.packs[before].manifest.name);
            let Some(now) = now.filter(|&now| makings(old, before) == makings(new, now)) else { continue };
            machines.by_pack.insert(now, machine.clone());
            machines.kept.insert(before, now);
            let pairs = scripts_of(old, before).zip(scripts_of(new, now));
            handlers.extend(pairs.map(|((before, _), (now, _))| (now, self.handlers[before].clone())));
        }
        machines.complete(new, &self.budget, |id, _| handlers.remove(&id))
    }

    /// No open table may have changes that are not stored.
    pub fn replace_machines(&mut self, machines: Machines, content: &Arc<Content>) {
        for machine in machines.by_pack.values() {
            machine.lua.set_app_data(content.clone());
        }
        self.coroutines.renumber_packs(&machines.kept);
        self.open.renumber_packs(&machines.kept);
        self.machines = machines.by_pack;
        self.handlers = machines.handlers;
        self.costs = vec![Default::default(); content.packs.len()];
        self.strikes.clear();
    }
}
