//! Scenes, which are handlers that `wait` or `ask`. Each pause commits what has been done so far.
//!
//! A scene is saved with its owner. Its coroutine cannot be, and is made again from its history when its VM is new.

use std::collections::BTreeMap;

use magesoul_content::{PackId, message};
use magesoul_state::{Alarm, Answerer, EntityId, Scene};
use mlua::{Error, Lua, Thread};

use super::Scripts;
use super::handlers::Running;
use super::history::History;
use super::values::{Delay, Player, Words, with_world};
use crate::{Millis, World};

/// The most scenes, and the most `after` calls, that one thing may have waiting.
pub(super) const MAX_WAITING: usize = 32;

pub(super) enum Pause {
    For(Millis),
    Ask(EntityId, String),
}

#[derive(Default)]
pub(super) struct Coroutines {
    by_number: BTreeMap<u64, (PackId, Thread)>,
    /// Scenes that have begun or been cancelled in this task. A rollback may have undone either.
    in_doubt: Vec<(EntityId, u64)>,
}

impl Coroutines {
    /// Lets go of those of any pack that is not in the map.
    pub fn renumber_packs(&mut self, new_numbers: &BTreeMap<PackId, PackId>) {
        self.by_number.retain(|_, (pack, _)| new_numbers.get(pack).map(|&new| *pack = new).is_some());
    }
}

impl Scripts {
    pub fn pack_of_scene(&self, number: u64) -> Option<PackId> {
        self.coroutines.by_number.get(&number).map(|&(pack, _)| pack)
    }
}

fn plan(world: &mut World, pause: Pause) -> mlua::Result<()> {
    let running = world.scripts.running.last_mut().filter(|running| running.slot.may_wait());
    let running = running
        .ok_or_else(|| Error::runtime("a hook that gives an answer cannot wait or ask, and nor can eval"))?;
    let waiting = world.state.entities.get(running.owner).map_or(0, |owner| owner.scenes.len());
    if waiting >= MAX_WAITING && !running.history.is_replaying() {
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
    pub(super) fn begin_scene(&mut self, running: Running, thread: Thread) {
        let owner = running.owner;
        let number = self.state.fresh_number();
        let Some(script) = running.script.filter(|_| self.exists(owner)) else { return };
        let asked = match running.pause {
            Some(Pause::For(time)) => {
                self.state.set_alarm(owner, Alarm::Scene(number), time);
                None
            }
            // A question in the middle of a letter or of another question would take the wrong line.
            Some(Pause::Ask(player, question)) if self.is_linked(player) && !self.is_being_asked(player) => {
                self.ask(player, question, Answerer::Scene { owner, number });
                Some(player)
            }
            _ => return,
        };
        let scene = Scene {
            number,
            script: self.saved_name(script),
            handler: running.slot.to_string(),
            player: running.player,
            asked,
            history: running.history.into_saved(),
        };
        self.state.entities[owner].scenes.push(scene);
        self.scripts.coroutines.by_number.insert(number, (running.pack, thread));
        self.scripts.coroutines.in_doubt.push((owner, number));
    }

    fn take_scene(&mut self, owner: EntityId, number: u64) -> Option<Scene> {
        self.state.entities.get_mut(owner)?.scenes.extract_if(.., |scene| scene.number == number).next()
    }

    /// The handler that a scene is of, as the packs now have it.
    fn handler_of(&self, owner: EntityId, scene: &Scene) -> Option<(Running, mlua::Function)> {
        let script = self.script_called(&scene.script, owner)?;
        let (slot, handler) =
            self.scripts.handlers[script].iter().find(|(slot, _)| slot.to_string() == scene.handler)?;
        let running = Running::new(Some(script), self.content.scripts[script].pack, slot.clone(), owner);
        Some((Running { player: scene.player, ..running }, handler.clone()))
    }

    pub(crate) fn resume_scene(&mut self, owner: EntityId, number: u64, answer: Option<&str>) {
        let coroutine = self.scripts.coroutines.by_number.remove(&number);
        let Some((scene, (_, thread))) = self.take_scene(owner, number).zip(coroutine) else { return };
        if let Some((running, _)) = self.handler_of(owner, &scene) {
            self.resume(
                Running { history: History::resuming(scene.history, answer), ..running },
                thread,
                answer,
            );
        }
    }

    pub(crate) fn cancel_scene(&mut self, owner: EntityId, number: u64) {
        let Some(scene) = self.take_scene(owner, number) else { return };
        self.state.timers.cancel(owner, Alarm::Scene(number));
        if let Some(player) = scene.asked {
            self.withdraw_question(player, owner, number);
        }
        self.scripts.coroutines.in_doubt.push((owner, number));
    }

    pub(crate) fn drop_ended_coroutines(&mut self) {
        while let Some((owner, number)) = self.scripts.coroutines.in_doubt.pop() {
            if !self
                .entities
                .get(owner)
                .is_some_and(|it| it.scenes.iter().any(|scene| scene.number == number))
            {
                self.scripts.coroutines.by_number.remove(&number);
            }
        }
    }

    /// Gives a coroutine to each scene that has none. One whose script no longer goes the same way is cut short.
    pub(crate) fn revive_scenes(&mut self) {
        for owner in self.entities.ids_where(|entity| !entity.scenes.is_empty()) {
            for scene in self.entities[owner].scenes.clone() {
                if self.scripts.pack_of_scene(scene.number).is_none()
                    && self.revive_scene(owner, &scene).is_none()
                {
                    self.cancel_scene(owner, scene.number);
                    if let Some(player) = scene.asked {
                        self.tell(player, message!("menus.question_withdrawn"));
                    }
                }
            }
        }
    }

    fn revive_scene(&mut self, owner: EntityId, scene: &Scene) -> Option<()> {
        let (running, handler) = self.exists(owner).then(|| self.handler_of(owner, scene))??;
        let pack = running.pack;
        // A builder expects an edit to end a scene, and would not otherwise learn of this.
        if scene.history.is_empty() {
            let script = &self.content.scripts[running.script?];
            let report = format!(
                "{}: a scene of {} for {} has ended, because its calls returned more than can be saved; \
                 for an endless loop, use a timer that sets itself again",
                self.content.packs[script.home].module_file(&script.module),
                running.slot,
                self.name(owner),
            );
            self.report_to_builders(pack, report);
            return None;
        }
        let thread = self.retrace(running, handler, scene)?;
        self.scripts.coroutines.by_number.insert(scene.number, (pack, thread));
        Some(())
    }
}
