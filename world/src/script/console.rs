//! A builder's line of Luau, with no more reach than the pack's scripts have.

use magesoul_content::PackId;
use mlua::Value;

use super::handlers::Running;
use super::hooks::Slot;
use super::machine::{self, Machine};
use super::values::Thing;
use crate::World;
use crate::rules::message::Outcome;
use magesoul_state::EntityId;

const MAX_ENTRIES: usize = 30;
const MAX_DEPTH: usize = 2;
const MAX_CHARACTERS: usize = 200;

fn shown(value: &Value, depth: usize) -> mlua::Result<String> {
    let Some(table) = value.as_table().filter(|_| depth < MAX_DEPTH) else {
        return Ok(value.to_string()?.chars().take(MAX_CHARACTERS).collect());
    };
    let entry = |pair: mlua::Result<(Value, Value)>| match pair? {
        (Value::String(key), inner) => {
            Ok(format!("{} = {}", key.to_string_lossy(), shown(&inner, depth + 1)?))
        }
        (_, inner) => shown(&inner, depth + 1),
    };
    Ok(format!(
        "{{ {} }}",
        table.pairs().take(MAX_ENTRIES).map(entry).collect::<mlua::Result<Vec<_>>>()?.join(", ")
    ))
}

impl World {
    pub(crate) fn evaluate(&mut self, builder: EntityId, pack: PackId, source: &str) -> Outcome<String> {
        let budget = self.scripts.budget.clone();
        let content = self.content.clone();
        let room = self.room_of(builder);
        // Sheets, volumes and grids live in the pack's VM, and no value can pass to another.
        let of_pack = self.scripts.machines.get(&pack).map(|machine| machine.lua.clone());
        let run = || {
            let lua = match of_pack {
                Some(lua) => lua,
                None => Machine::new(&content, budget, false)?.lua,
            };
            let globals = machine::own_globals(&lua, &content, pack)?;
            globals.set("me", Thing(builder)).and(globals.set("here", Thing(room)))?;
            let compile = |source: String| {
                let chunk = lua.load(source).set_mode(mlua::chunk::ChunkMode::Text);
                chunk.set_name("@eval.luau").set_environment(globals.clone()).into_function()
            };
            let results: mlua::MultiValue =
                compile(format!("return {source}")).or_else(|_| compile(source.to_owned()))?.call(())?;
            results.iter().take(MAX_ENTRIES).map(|value| shown(value, 0)).collect::<mlua::Result<Vec<_>>>()
        };
        let (_, results) = self.transact(Running::new(None, pack, Slot::Console, builder), run);
        match results {
            Ok(results) if results.is_empty() => Ok("Done.".into()),
            Ok(results) => Ok(results.join(", ")),
            Err(failure) => {
                Err(format!("Error: {}", machine::problem(&failure.error, "eval").message).into())
            }
        }
    }
}
