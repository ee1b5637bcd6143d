//! Work that goes on later: scenes, which `wait` or `ask` and may be cut short, and saved `after` calls.

use magesoul_content::ScriptId;
use mlua::{Error, Lua, Thread};

use super::calls::Running;
use super::hooks::{Event, Slot};
use super::values::{Delay, Player, Words, with_world};
use crate::entity::{EntityId, LaterCall};
use crate::session::Question;
use crate::timers::Alarm;
use crate::{Millis, World};

/// The most scenes, and the most `after` calls, that one thing may have waiting.
pub(super) const MAX_WAITING: usize = 32;

pub(super) enum Pause {
    For(Millis),
    Ask(EntityId, String),
}

pub(super) struct Scene {
    running: Running,
    thread: Thread,
    asked: Option<EntityId>,
}

fn plan(world: &mut World, pause: Pause) -> mlua::Result<()> {
    let scripts = &mut world.scripts;
    let running = scripts.running.last_mut().filter(|running| running.slot.may_wait());
    let running = running
        .ok_or_else(|| Error::runtime("a hook that gives an answer cannot wait or ask, and nor can eval"))?;
    if scripts.scenes.values().filter(|scene| scene.running.owner == running.owner).count() >= MAX_WAITING {
        return Err(Error::runtime(format!("one thing may have {MAX_WAITING} scenes waiting at most")));
    }
    running.pause = Some(pause);
    Ok(())
}

pub(super) fn plan_wait(_: &Lua, Delay(time): Delay) -> mlua::Result<()> {
    with_world(|world| plan(world, Pause::For(time)))
}

pub(super) fn plan_ask(_: &Lua, (Player(player), Words(question)): (Player, Words)) -> mlua::Result<()> {
    with_world(|world| plan(world, Pause::Ask(player, question)))
}

impl World {
    pub(super) fn begin_scene(&mut self, mut running: Running, thread: Thread) {
        let number = self.fresh_number();
        let asked = match running.pause.take() {
            _ if !self.exists(running.owner) => return,
            Some(Pause::For(time)) => {
                self.set_alarm(running.owner, Alarm::Scene(number), time);
                None
            }
            // A question in the middle of a letter or of another question would take the wrong line.
            Some(Pause::Ask(player, question))
                if self.session(player).is_some() && !self.is_in_mode(player) =>
            {
                self.tell(player, question);
                self.ask(player, Question::Scene(number));
                Some(player)
            }
            _ => return,
        };
        self.scripts.scenes.insert(number, Scene { running, thread, asked });
    }

    pub(crate) fn resume_scene(&mut self, number: u64, answer: Option<&str>) {
        if let Some(Scene { running, thread, .. }) = self.scripts.scenes.remove(&number) {
            self.resume(running, thread, answer);
        }
    }

    pub(crate) fn cancel_scene(&mut self, number: u64) {
        if let Some(scene) = self.scripts.scenes.remove(&number) {
            self.timers.cancel(scene.running.owner, Alarm::Scene(number));
            scene.asked.into_iter().for_each(|player| self.withdraw_question(player, number));
        }
    }

    pub(crate) fn cancel_scenes_of(&mut self, owner: EntityId) {
        let own = self.scripts.scenes.iter().filter(|(_, scene)| scene.running.owner == owner);
        own.map(|(&number, _)| number)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|number| self.cancel_scene(number));
    }

    /// A script as `pack:module`.
    pub(super) fn module_name(&self, script: ScriptId) -> String {
        let script = &self.content.scripts[script];
        format!("{}:{}", self.content.packs[script.home].manifest.name, script.module)
    }

    /// How a saved call finds its script again. Definitions that share a file each have their own tuning.
    pub(super) fn caller_name(&self, script: ScriptId) -> String {
        format!("{}#{}", self.module_name(script), self.content.scripts[script].definition)
    }

    /// If that definition has gone, the owner's own use of the file stands in, or else the first.
    fn script_called(&self, caller: &str, owner: EntityId) -> Option<ScriptId> {
        let (file, definition) = caller.rsplit_once('#').unwrap_or((caller, ""));
        let (pack, module) = file.split_once(':')?;
        let (scripts, home) = (&self.content.scripts, self.content.pack_named(pack)?);
        let own = self.origin(owner).and_then(|(_, script)| script);
        let uses = || {
            let all = own.into_iter().chain(0..scripts.len());
            all.filter(move |&script| scripts[script].home == home && scripts[script].module == module)
        };
        uses().find(|&script| scripts[script].definition == definition).or_else(|| uses().next())
    }

    pub(crate) fn call_later(
        &mut self,
        owner: EntityId,
        delay: Millis,
        module: String,
        handler: String,
        data: serde_json::Value,
    ) {
        let number = self.fresh_number();
        self.entities[owner].calls.push(LaterCall { number, module, handler, data });
        self.set_alarm(owner, Alarm::Call(number), delay);
    }

    pub(crate) fn run_later_call(&mut self, owner: EntityId, number: u64) {
        let Some(place) = self.entities[owner].calls.iter().position(|call| call.number == number) else {
            return;
        };
        // A call whose script has gone stays saved, and runs when its pack returns.
        let Some(script) = self.script_called(&self.entities[owner].calls[place].module, owner) else {
            return;
        };
        let call = self.entities[owner].calls.remove(place);
        self.touch(owner);
        self.call(script, Slot::Timer(call.handler), &Event::of(owner).data("data", call.data));
    }
}
