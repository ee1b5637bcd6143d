//! Making a scene's coroutine again. Luau's heap cannot be saved, but what a handler has been told can.
//!
//! A pack that may pause has the result of each call noted. In a new VM the handler is run from its start, with each
//! call answered from those notes and doing nothing, until it stands where it stood. A call that changes only its own
//! arguments, such as a grid, is made again instead.

use std::collections::BTreeSet;
use std::sync::Arc;

use magesoul_content::{Content, PackId};
use magesoul_state::Scene;
use mlua::{Error, Function, Lua, MultiValue, Table, Thread, Value};

use super::encoding::{Shape, decode, encode};
use super::handlers::Running;
use super::machine;
use super::scenes::Pause;
use super::values::with_world;
use crate::World;

/// A scene whose history is longer, as an endless loop's becomes, is cut short by a new VM.
const MAX_HISTORY_BYTES: usize = 32 << 10;
const NOTE: Shape = Shape::LINKED.up_to(MAX_HISTORY_BYTES);
const EVENT: &str = "event";
const RESUMED: &str = "resumed";
const SEED: &str = "seed";
/// The name of an entry for a call that failed.
const FAILED: &str = "failed";

/// A call's name, and its results as a JSON list.
type Entry = (String, Arc<str>);

#[derive(Default)]
pub(super) enum History {
    #[default]
    Unkept,
    Noting {
        entries: Vec<Entry>,
        bytes: usize,
    },
    Replaying(std::vec::IntoIter<Entry>),
}

impl History {
    pub fn beginning_with(event: &Table) -> History {
        let mut history = History::Noting { entries: Vec::new(), bytes: 0 };
        history.note(EVENT, [&Value::Table(event.clone())]);
        history
    }

    pub fn resuming(entries: Vec<Entry>, answer: Option<&str>) -> History {
        if entries.is_empty() {
            return History::Unkept;
        }
        let bytes = entries.iter().map(|(name, json)| name.len() + json.len()).sum();
        let mut history = History::Noting { entries, bytes };
        history.push(RESUMED, serde_json::json!([answer]).to_string());
        history
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self, History::Replaying(_))
    }

    pub fn into_saved(self) -> Vec<Entry> {
        if let History::Noting { entries, .. } = self { entries } else { Vec::new() }
    }

    fn note<'a>(&mut self, name: &str, results: impl IntoIterator<Item = &'a Value>) {
        if matches!(self, History::Noting { .. }) {
            match results.into_iter().map(|value| encode(value, NOTE)).collect::<Result<Vec<_>, _>>() {
                Ok(results) => self.push(name, format!("[{}]", results.join(","))),
                Err(_) => *self = History::Unkept,
            }
        }
    }

    fn push(&mut self, name: &str, json: String) {
        let History::Noting { entries, bytes } = self else { return };
        *bytes += name.len() + json.len();
        entries.push((name.to_owned(), json.into()));
        if *bytes > MAX_HISTORY_BYTES {
            *self = History::Unkept;
        }
    }

    /// The results of the next entry, which must be of this call.
    fn replay(&mut self, lua: &Lua, players: usize, name: &str) -> mlua::Result<MultiValue> {
        let History::Replaying(entries) = self else { return Err(Error::runtime("it has no history")) };
        match entries.next() {
            Some((noted, message)) if noted == FAILED => Err(Error::runtime(message)),
            Some((noted, json)) if noted == name => {
                let results: Vec<Box<serde_json::value::RawValue>> =
                    serde_json::from_str(&json).map_err(Error::external)?;
                results.iter().map(|result| decode(lua, players, result.get())).collect()
            }
            _ => {
                // A `pcall` must not let it go on as if it were in step.
                *entries = vec![Entry::default()].into_iter();
                Err(Error::runtime("the script no longer makes the calls that it made"))
            }
        }
    }
}

fn with_history<T>(work: impl FnOnce(&mut History, usize) -> T) -> mlua::Result<T> {
    with_world(|world| {
        let players = world.player_count();
        let running =
            world.scripts.running.last_mut().ok_or_else(|| Error::runtime("no handler is running"))?;
        Ok(work(&mut running.history, players))
    })
}

/// Wraps a function of the API so that its results are noted, or are given from the notes.
pub(super) fn noting(lua: &Lua, name: &'static str, function: Function) -> mlua::Result<Function> {
    lua.create_function(move |lua, arguments: MultiValue| {
        if let Some(results) =
            with_history(|it, players| it.is_replaying().then(|| it.replay(lua, players, name)))?
        {
            return results;
        }
        // Any Luau that the call itself runs, such as a migration, is not run in a replay.
        let mut history = with_history(|history, _| std::mem::take(history))?;
        let results = function.call::<MultiValue>(arguments);
        match &results {
            Ok(results) => history.note(name, results),
            Err(error) => history.push(FAILED, machine::message(error)),
        }
        with_history(|place, _| *place = history)?;
        results
    })
}

/// A seed for a call that is made again in a replay, where it must give the same result.
pub(super) fn noted_seed(world: &mut World) -> mlua::Result<u64> {
    let lua = world.running_lua()?;
    match world.scripts.running.last_mut().map(|running| &mut running.history) {
        Some(history) if history.is_replaying() => lua.unpack_multi(history.replay(&lua, 0, SEED)?),
        history => {
            let seed = world.state.chance.below(1 << 53);
            if let Some(history) = history {
                history.push(SEED, format!("[{seed}]"));
            }
            Ok(seed as u64)
        }
    }
}

/// Whether any file that a pack's scripts are, or name in a `require`, calls `wait` or `ask`.
pub(super) fn may_pause(content: &Content, pack: PackId) -> bool {
    // A call may have a space before its bracket, or go through another name.
    let mentions = |source: &str, name: &str| {
        let is_part_of_a_name = |letter: char| letter.is_alphanumeric() || "_.:".contains(letter);
        let code = source.lines().filter(|line| !line.trim_start().starts_with("--"));
        code.flat_map(|line| {
            line.match_indices(name).map(move |(at, _)| (&line[..at], &line[at + name.len()..]))
        })
        .any(|(before, after)| {
            let is_called = after.trim_start().starts_with('(');
            let is_assigned = before.trim_end().ends_with('=') && !after.starts_with(is_part_of_a_name);
            !before.ends_with(is_part_of_a_name) && (is_called || is_assigned)
        })
    };
    let scripts = content.scripts.iter().filter(|script| script.pack == pack);
    let mut open: Vec<_> = scripts.map(|script| (script.home, script.module.as_str())).collect();
    let mut seen = BTreeSet::new();
    while let Some((home, module)) = open.pop() {
        let Some(source) = content.packs[home].modules.get(module).filter(|_| seen.insert((home, module)))
        else {
            continue;
        };
        if mentions(source, "wait") || mentions(source, "ask") {
            return true;
        }
        let required = source.split("require").skip(1).filter_map(|rest| rest.split(['"', '\'', '`']).nth(1));
        open.extend(required.filter_map(|name| content.find_module(home, name)));
    }
    false
}

impl World {
    /// Nothing, unless the handler makes the same calls as before and pauses in the same way.
    pub(super) fn retrace(
        &mut self,
        mut running: Running,
        handler: Function,
        scene: &Scene,
    ) -> Option<Thread> {
        // In any other VM its calls would really be made.
        let lua =
            self.scripts.machines.get(&running.pack).filter(|machine| machine.keeps_history)?.lua.clone();
        let thread = lua.create_thread(handler).ok()?;
        running.history = History::Replaying(scene.history.clone().into_iter());
        let mut next = EVENT;
        loop {
            let arguments = running.history.replay(&lua, self.player_count(), next).ok()?;
            let result;
            (running, result) = self.transact(running, || thread.resume::<()>(arguments));
            let History::Replaying(rest) = &running.history else { return None };
            if result.is_err() || !thread.is_resumable() {
                return None;
            }
            if rest.as_slice().is_empty() {
                let is_asking = matches!(running.pause, Some(Pause::Ask(..)));
                return (is_asking == scene.asked.is_some()).then_some(thread);
            }
            next = RESUMED;
        }
    }
}
