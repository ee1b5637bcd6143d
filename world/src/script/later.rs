//! A script's `after` calls, which are saved with the thing that they are for.

use std::sync::Arc;

use magesoul_content::{PackId, ScriptId};
use magesoul_state::{Alarm, EntityId, LaterCall};

use super::hooks::{Event, Slot};
use crate::{Millis, World};

const RETRY_WITHOUT_SCRIPT: Millis = 60_000;

impl World {
    /// A script as `pack:module`.
    pub(super) fn module_name(&self, script: ScriptId) -> String {
        let script = &self.content.scripts[script];
        format!("{}:{}", self.content.packs[script.home].manifest.name, script.module)
    }

    /// How a saved call or scene finds its script again. Definitions that share a file each have their own tuning.
    pub(super) fn saved_name(&self, script: ScriptId) -> String {
        format!("{}#{}", self.module_name(script), self.content.scripts[script].definition)
    }

    /// If that definition has gone, the owner's own use of the file stands in, or else the first.
    pub(super) fn script_called(&self, saved_name: &str, owner: EntityId) -> Option<ScriptId> {
        let (file, definition) = saved_name.rsplit_once('#').unwrap_or((saved_name, ""));
        let (pack, module) = file.split_once(':')?;
        let scripts = &self.content.scripts;
        let home = self.content.pack_named(pack)?;
        let own = self.own_behaviour(owner).scripts();
        let uses = || {
            let all = own.clone().chain(0..scripts.len());
            all.filter(move |&script| scripts[script].home == home && scripts[script].module == module)
        };
        uses().find(|&script| scripts[script].definition == definition).or_else(|| uses().next())
    }

    pub(crate) fn script_of_call(&self, owner: EntityId, number: u64) -> Option<ScriptId> {
        let call = self.entities[owner].calls.iter().find(|call| call.number == number)?;
        self.script_called(&call.script, owner)
    }

    pub(super) fn call_later(
        &mut self,
        owner: EntityId,
        delay: Millis,
        script: ScriptId,
        handler: String,
        json: Arc<str>,
    ) {
        let call =
            LaterCall { number: self.state.fresh_number(), script: self.saved_name(script), handler, json };
        self.state.set_alarm(owner, Alarm::Call(call.number), delay);
        self.state.entities[owner].calls.push(call);
    }

    /// Runs a timer of `owner`'s own definition at once, if one of `pack`'s scripts has it.
    pub(super) fn call_now(
        &mut self,
        owner: EntityId,
        pack: PackId,
        handler: String,
        json: Arc<str>,
    ) -> bool {
        let slot = Slot::Timer(handler);
        let has_it = |&script: &ScriptId| {
            self.content.scripts[script].pack == pack && self.scripts.handlers[script].contains_key(&slot)
        };
        let own = self.own_behaviour(owner).scripts().find(has_it);
        own.and_then(|script| self.call(script, slot, &Event::of(owner).stored("data", json))).is_some()
    }

    fn take_call(&mut self, owner: EntityId, number: u64) -> Option<LaterCall> {
        self.state.timers.cancel(owner, Alarm::Call(number));
        self.state.entities[owner].calls.extract_if(.., |call| call.number == number).next()
    }

    pub(crate) fn run_later_call(&mut self, owner: EntityId, number: u64) {
        let Some(script) = self.script_of_call(owner, number) else {
            // It stays saved, and runs soon after its pack returns.
            return self.state.set_alarm(owner, Alarm::Call(number), RETRY_WITHOUT_SCRIPT);
        };
        if let Some(call) = self.take_call(owner, number) {
            self.call(script, Slot::Timer(call.handler), &Event::of(owner).stored("data", call.json));
        }
    }

    /// Ends one thing's calls that a pack has set, perhaps only those of one name. Says how many there were.
    pub(super) fn cancel_calls(&mut self, owner: EntityId, pack: PackId, handler: Option<&str>) -> usize {
        let is_meant = |call: &&LaterCall| {
            handler.is_none_or(|handler| call.handler == handler)
                && self
                    .script_called(&call.script, owner)
                    .is_some_and(|it| self.content.scripts[it].pack == pack)
        };
        let numbers: Vec<_> =
            self.entities[owner].calls.iter().filter(is_meant).map(|call| call.number).collect();
        for &number in &numbers {
            self.take_call(owner, number);
        }
        numbers.len()
    }

    /// Ends all the scenes and `after` calls that a pack has waiting in the world, and says how many there were.
    pub(crate) fn stop_timers_of(&mut self, pack: PackId) -> usize {
        let mut count = 0;
        for owner in self.entities.ids_where(|entity| !entity.calls.is_empty() || !entity.scenes.is_empty()) {
            if !self.exists(owner) {
                continue;
            }
            count += self.cancel_calls(owner, pack, None);
            for number in self.entities[owner].scenes.iter().map(|scene| scene.number).collect::<Vec<_>>() {
                if self.scripts.pack_of_scene(number) == Some(pack) {
                    self.cancel_scene(owner, number);
                    count += 1;
                }
            }
        }
        count
    }
}
