//! One pack's VM: sealing it, loading scripts and modules into it, and reading its errors.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use magesoul_content::values::Name;
use magesoul_content::{Content, PackId, Place, Problem, Script, did_you_mean};
use mlua::chunk::ChunkMode;
use mlua::debug::Debug;
use mlua::{Error, FromLuaMulti, Function, Lua, LuaOptions, StdLib, Table, Value, VmState};

use super::budget::Budget;
use super::hooks::Slot;
use super::{Hook, api, bytecode, history, scenes, values};

const MEMORY_LIMIT: usize = 64 << 20;
/// A pack may hold this much more for each player in its rooms.
const MEMORY_EACH: usize = 256 << 10;
pub(super) const LONGEST_SEARCH: usize = 16 << 10;
/// These reach files, other scripts' globals, or the host's clock.
const REMOVED: [&str; 9] = [
    "require",
    "loadstring",
    "getfenv",
    "setfenv",
    "coroutine",
    "collectgarbage",
    "gcinfo",
    "newproxy",
    "_G",
];
const SHARED_GLOBALS: &str = "shared globals";
const MODULES: &str = "modules";

#[derive(Clone)]
pub(super) struct Machine {
    /// Its application data is the content, in which `require` finds modules.
    pub lua: Lua,
    /// It notes what each call returns, so that a scene can be made again.
    pub keeps_history: bool,
    pub has_run: bool,
    new_registry: Function,
    /// The functions of `undo.luau`.
    undo: Table,
    /// Luau's `gcinfo`, which scripts do not have.
    kibibytes_held: Function,
    budget: Rc<Budget>,
    memory_limit: usize,
}

impl Machine {
    pub fn new(content: &Arc<Content>, budget: Rc<Budget>, keeps_history: bool) -> mlua::Result<Machine> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::new().catch_rust_panics(false))?;
        let globals = lua.globals();
        lua.set_app_data(content.clone());
        api::install(&lua, keeps_history)?;
        let inputs =
            (lua.create_function(scenes::plan_wait)?, lua.create_function(scenes::plan_ask)?, LONGEST_SEARCH);
        let prelude: Table = lua.load(include_str!("prelude.luau")).set_name("=prelude").call(inputs)?;
        let undo_globals =
            lua.create_table_from(globals.pairs().collect::<mlua::Result<Vec<(Value, Value)>>>()?)?;
        undo_globals.set_safeenv(true);
        let undo =
            lua.load(include_str!("undo.luau")).set_name("=undo").set_environment(undo_globals).call(())?;
        for name in ["wait", "ask"] {
            globals.set(name, prelude.get::<Function>(name)?)?;
        }
        let (string, math): (Table, Table) = (globals.get("string")?, globals.get("math")?);
        for name in ["find", "split"] {
            string.set(
                name,
                prelude.get::<Function>("capped")?.call::<Function>(string.get::<Function>(name)?)?,
            )?;
        }
        globals.get::<Table>("table")?.set("move", prelude.get::<Function>("move")?)?;
        let random = lua.create_function(api::math_random)?;
        math.set(
            "random",
            if keeps_history { history::noting(&lua, "math.random", random)? } else { random },
        )?;
        math.set("randomseed", Value::Nil)?;
        let kibibytes_held = globals.get("gcinfo")?;
        REMOVED.iter().try_for_each(|name| globals.set(*name, Value::Nil))?;
        let shared = lua.create_table_from([
            ("__index", Value::Table(globals)),
            ("__metatable", Value::Boolean(false)),
        ])?;
        lua.set_named_registry_value(SHARED_GLOBALS, shared)?;
        lua.set_named_registry_value(MODULES, lua.create_table()?)?;
        lua.sandbox(true)?;
        let new_registry = prelude.get("newRegistry")?;
        let machine = Machine {
            lua,
            keeps_history,
            has_run: false,
            new_registry,
            undo,
            kibibytes_held,
            budget,
            memory_limit: MEMORY_LIMIT,
        };
        machine.meter()?;
        Ok(machine)
    }

    fn meter(&self) -> mlua::Result<()> {
        let budget = self.budget.clone();
        self.lua.set_interrupt(move |lua| match budget.step() {
            Ok(()) => Ok(VmState::Continue),
            Err(error) => Err(placed(lua, error)),
        });
        self.lua.set_memory_limit(self.memory_limit).map(drop)
    }

    /// Runs a function of `undo.luau`, which must work even for a pack that has used up its steps or memory.
    pub fn call_unmetered<T: FromLuaMulti>(&self, name: &str, table: &Table) -> mlua::Result<T> {
        let function: Function = self.undo.raw_get(name)?;
        self.lua.remove_interrupt();
        let result = self.lua.set_memory_limit(0).and_then(|_| function.call(table));
        self.meter().and(result)
    }

    /// The limit never falls, since what departed players leave behind is collected only later.
    pub fn make_room_for(&mut self, players: usize) {
        let limit = MEMORY_LIMIT + MEMORY_EACH * players;
        if limit > self.memory_limit && self.lua.set_memory_limit(limit).is_ok() {
            self.memory_limit = limit;
        }
    }

    /// Collects garbage after memory has run out. If that frees most of it, the handler that failed had taken it.
    pub fn frees_most_memory(&self) -> bool {
        let before = self.lua.used_memory();
        self.lua.gc_collect().is_ok() && self.lua.used_memory() < before / 2
    }

    /// The bytes that are held once the garbage is collected. Unlike the limit, it leaves out the unused parts of pages.
    pub fn memory_held(&self) -> mlua::Result<usize> {
        // What a weak table held under a dead key goes only at the second collection.
        self.lua.gc_collect()?;
        self.lua.gc_collect()?;
        Ok(self.kibibytes_held.call::<usize>(())? << 10)
    }

    /// The function that a pack's `migrate` file returns.
    pub fn migration(&self, pack: &str, module: &str) -> mlua::Result<Function> {
        let returned = require(&self.lua, pack, module)?;
        let function = returned.as_function().cloned();
        function.ok_or_else(|| {
            Error::runtime(format!("`{module}`, which `migrate` names, must return a function"))
        })
    }

    /// Runs a script for one definition, and returns the handlers that it set.
    pub fn register(
        &self,
        content: &Arc<Content>,
        script: &Script,
    ) -> mlua::Result<BTreeMap<Slot, Function>> {
        let (on, registered): (Table, Table) = self.new_registry.call(())?;
        let globals = own_globals(&self.lua, content, script.home)?;
        globals.set("on", on)?;
        let tune = values::from_json(&self.lua, &script.tune.clone().into())?;
        freeze(&tune)?;
        globals.set("tune", tune)?;
        run_module(&self.lua, content, (script.home, &script.module), globals)?;
        registered.set_readonly(true);
        let mut handlers = BTreeMap::new();
        for registration in registered.sequence_values::<Table>() {
            let (slot, handler) = read_registration(&registration?)?;
            if handlers.insert(slot.clone(), handler).is_some() {
                return Err(Error::runtime(format!("{slot} is set twice")));
            }
        }
        Ok(handlers)
    }
}

/// An error from the interrupt has no traceback, so this names the line of the script that was running.
fn placed(lua: &Lua, error: Error) -> Error {
    let Error::RuntimeError(message) = &error else { return error };
    let place_of = |frame: &Debug| {
        let file = frame.source().source?.strip_prefix('@')?.to_owned();
        Some(format!("{file}:{}", frame.current_line()?))
    };
    let place = (0..).map_while(|level| lua.inspect_stack(level, place_of)).flatten().next();
    place.map_or(error.clone(), |place| Error::runtime(format!("{place}: {message}")))
}

fn read_registration(registration: &Table) -> mlua::Result<(Slot, Function)> {
    let name: String = registration.get("hook")?;
    match (name.as_str(), Hook::named(&name), registration.get("first")?, registration.get("second")?) {
        (_, Some(hook), Value::Function(handler), Value::Nil) => Ok((Slot::Hook(hook), handler)),
        ("verb", _, Value::String(verb), Value::Function(handler)) => {
            Ok((Slot::Verb(Name::new(&verb.to_str()?.to_lowercase()).to_string()), handler))
        }
        ("timer", _, Value::String(timer), Value::Function(handler)) => {
            Ok((Slot::Timer(timer.to_str()?.to_owned()), handler))
        }
        ("verb" | "timer", ..) => Err(Error::runtime(format!("on.{name} takes a name and a function"))),
        (_, Some(_), ..) => Err(Error::runtime(format!("on.{name} takes one function"))),
        _ => Err(Error::runtime(format!(
            "there is no hook `on.{name}`{}",
            did_you_mean(&name, Hook::ALL.iter().map(|hook| hook.about().name))
        ))),
    }
}

/// Globals for one file, which sees the shared ones and cannot change them.
pub(super) fn own_globals(lua: &Lua, content: &Arc<Content>, home: PackId) -> mlua::Result<Table> {
    let globals = lua.create_table()?;
    globals.set("tables", tables_of(lua, content, home)?)?;
    // Packs are numbered anew at each reload, which this VM may outlast.
    let home = content.packs[home].manifest.name.clone();
    globals.set("require", lua.create_function(move |lua, name: String| require(lua, &home, &name))?)?;
    globals.set_metatable(Some(lua.named_registry_value(SHARED_GLOBALS)?))?;
    Ok(globals)
}

fn freeze(value: &Value) -> mlua::Result<()> {
    let Value::Table(table) = value else { return Ok(()) };
    table.set_readonly(true);
    table.for_each(|_: Value, inner: Value| freeze(&inner))
}

/// A pack's data tables, made once and read-only all through.
fn tables_of(lua: &Lua, content: &Content, pack: PackId) -> mlua::Result<Value> {
    let (made, key): (Table, _) =
        (lua.named_registry_value(MODULES)?, format!("tables of {}", content.packs[pack].manifest.name));
    if !made.contains_key(&*key)? {
        let seen = content.tables_seen_by(pack).map(|(name, table)| (name, table.clone()));
        let tables = values::from_json(lua, &seen.collect())?;
        freeze(&tables)?;
        made.set(&*key, tables)?;
    }
    made.get(key)
}

fn run_module(
    lua: &Lua,
    content: &Content,
    (home, module): (PackId, &str),
    globals: Table,
) -> mlua::Result<Value> {
    let pack = &content.packs[home];
    let source = &pack.modules[module];
    let compiled = bytecode::of(source);
    let chunk = match &compiled {
        Some(compiled) => lua.load(&**compiled).set_mode(ChunkMode::Binary),
        // This fails too, and names the file and line.
        None => lua.load(&**source).set_mode(ChunkMode::Text),
    };
    // All that a file finds in its globals is read-only, so Luau may look each up once and inline its built-ins.
    globals.set_safeenv(true);
    chunk.set_name(format!("@{}", pack.module_file(module))).set_environment(globals).call(())
}

fn require(lua: &Lua, from: &str, name: &str) -> mlua::Result<Value> {
    let missing = || Error::runtime(format!("there is no module `{name}`"));
    let content = &lua.app_data_ref::<Arc<Content>>().ok_or_else(missing)?.clone();
    let found = content.pack_named(from).and_then(|from| content.find_module(from, name));
    let (home, module) = found.ok_or_else(missing)?;
    let loaded: Table = lua.named_registry_value(MODULES)?;
    let key = format!("{}:{module}", content.packs[home].manifest.name);
    // A result is kept in a list of one, since it may be `nil` or `false`.
    match loaded.get(&*key)? {
        Value::Table(result) => result.raw_get(1),
        Value::Nil => {
            loaded.set(&*key, false)?;
            let result = run_module(lua, content, (home, module), own_globals(lua, content, home)?);
            loaded.set(
                key,
                result.as_ref().ok().map(|result| lua.create_sequence_from([result])).transpose()?,
            )?;
            result
        }
        _ => Err(Error::runtime(format!("the module `{name}` requires itself"))),
    }
}

pub(super) fn root_cause(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } | Error::WithContext { cause, .. } => root_cause(cause),
        other => other,
    }
}

/// An error's own words, with no heading and no traceback.
pub(super) fn message(error: &Error) -> String {
    match root_cause(error) {
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message.clone(),
        Error::MemoryError(_) => format!(
            "its pack's scripts hold more than {} MiB, and {} KiB for each player in its rooms",
            MEMORY_LIMIT >> 20,
            MEMORY_EACH >> 10
        ),
        other => other.to_string(),
    }
}

/// The innermost place in a script that an error names, or else the top of `file`.
pub(super) fn problem(error: &Error, file: &str) -> Problem {
    let place_in = |line: &str| {
        let (path, rest) = line.split_once(".luau:")?;
        let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        Some((
            Place::new(format!("{}.luau", path.trim_start()), number.parse().ok()?),
            rest.trim_start_matches([':', ' ']).to_owned(),
        ))
    };
    let first_line: String = message(error).lines().next().unwrap_or_default().chars().take(1000).collect();
    let from_traceback = || {
        error.to_string().lines().skip(1).find_map(place_in).map_or(Place::new(file, 1), |(place, _)| place)
    };
    let (place, message) = place_in(&first_line).unwrap_or_else(|| (from_traceback(), first_line));
    place.error(message)
}
