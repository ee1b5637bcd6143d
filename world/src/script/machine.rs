//! One pack's VM: sealing it, loading scripts and modules into it, and reading its errors.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use magesoul_content::{Content, PackId, Place, Problem, Script, did_you_mean};
use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, LuaOptions, StdLib, Table, Value, VmState};

use super::budget::Budget;
use super::hooks::{Hook, Slot};
use super::{api, bytecode, scenes, values};

pub(super) const MEMORY_LIMIT: usize = 64 << 20;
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

pub(super) struct Machine {
    pub lua: Lua,
    new_registry: Function,
}

impl Machine {
    pub fn new(budget: Rc<Budget>) -> mlua::Result<Machine> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::new().catch_rust_panics(false))?;
        let globals = lua.globals();
        api::install(&lua)?;
        let inputs =
            (lua.create_function(scenes::plan_wait)?, lua.create_function(scenes::plan_ask)?, LONGEST_SEARCH);
        let prelude: Table = lua.load(include_str!("prelude.luau")).set_name("=prelude").call(inputs)?;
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
        math.set("random", lua.create_function(api::math_random)?)?;
        math.set("randomseed", Value::Nil)?;
        REMOVED.iter().try_for_each(|name| globals.set(*name, Value::Nil))?;
        let shared = lua.create_table_from([
            ("__index", Value::Table(globals)),
            ("__metatable", Value::Boolean(false)),
        ])?;
        lua.set_named_registry_value(SHARED_GLOBALS, shared)?;
        lua.set_named_registry_value(MODULES, lua.create_table()?)?;
        lua.sandbox(true)?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        lua.set_interrupt(move |_| budget.step().map(|()| VmState::Continue));
        Ok(Machine { new_registry: prelude.get("newRegistry")?, lua })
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

fn read_registration(registration: &Table) -> mlua::Result<(Slot, Function)> {
    let name: String = registration.get("hook")?;
    match (name.as_str(), Hook::named(&name), registration.get("first")?, registration.get("second")?) {
        (_, Some(hook), Value::Function(handler), Value::Nil) => Ok((Slot::Hook(hook), handler)),
        ("verb", _, Value::String(verb), Value::Function(handler)) => {
            Ok((Slot::Verb(verb.to_str()?.to_lowercase()), handler))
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
    let (globals, content) = (lua.create_table()?, content.clone());
    globals.set("tables", tables_of(lua, &content, home)?)?;
    globals
        .set("require", lua.create_function(move |lua, name: String| require(lua, &content, home, &name))?)?;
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
    let (made, key): (Table, _) = (lua.named_registry_value(MODULES)?, format!("tables of {pack}"));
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

fn require(lua: &Lua, content: &Arc<Content>, from: PackId, name: &str) -> mlua::Result<Value> {
    let (home, module) = content
        .find_module(from, name)
        .ok_or_else(|| Error::runtime(format!("there is no module `{name}`")))?;
    let (loaded, key): (Table, _) = (lua.named_registry_value(MODULES)?, format!("{home}:{module}"));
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
    let message = match root_cause(error) {
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message.clone(),
        Error::MemoryError(_) => format!("its pack's scripts hold more than {} MiB", MEMORY_LIMIT >> 20),
        other => other.to_string(),
    };
    let first_line: String = message.lines().next().unwrap_or_default().chars().take(1000).collect();
    let from_traceback = || {
        error.to_string().lines().skip(1).find_map(place_in).map_or(Place::new(file, 1), |(place, _)| place)
    };
    let (place, message) = place_in(&first_line).unwrap_or_else(|| (from_traceback(), first_line));
    place.error(message)
}
