//! Values on their way between a script and the world. Each argument is checked as it is read.

use magesoul_content::values::Span;
use mlua::{Error, FromLua, IntoLua, Lua, MetaMethod, UserData, UserDataFields, UserDataMethods, Value};
use scoped_tls_hkt::scoped_thread_local;
use serde_json::Value as Json;

use super::api::HeldGrid;
use super::volumes::GRID_KEY;
use crate::entity::EntityId;
use crate::figures::MAX_AMOUNT;
use crate::{Millis, World};

pub(super) const METHODS: &str = "methods";
pub(super) const MAX_TEXT_BYTES: usize = 16 << 10;
pub(super) const MAX_DATA_BYTES: usize = 16 << 10;
const MAX_DATA_DEPTH: usize = 16;
const WRONG_KEYS: &str = "a saved table is a list with no gaps, or has only strings as keys";

scoped_thread_local!(static mut WORLD: World);

/// Lends the world to API functions for as long as `call` runs.
pub(super) fn lend<T>(world: &mut World, call: impl FnOnce() -> T) -> T {
    WORLD.set(world, call)
}

pub(super) fn with_world<T>(work: impl FnOnce(&mut World) -> mlua::Result<T>) -> mlua::Result<T> {
    if WORLD.is_set() {
        WORLD.with(work)
    } else {
        Err(Error::runtime("this can be used only inside a handler"))
    }
}

/// A script's hold on an entity, which may have gone since.
#[derive(Clone, Copy)]
pub(super) struct Thing(pub EntityId);

impl UserData for Thing {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field_with(MetaMethod::Index, |lua| lua.named_registry_value::<mlua::Table>(METHODS));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: Thing| Ok(this.0 == other.0));
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            with_world(|world| {
                Ok(world
                    .entities
                    .get(this.0)
                    .map_or("something gone".into(), |_| world.name(this.0).to_string()))
            })
        });
    }
}

impl FromLua for Thing {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Thing> {
        match value {
            Value::UserData(held) => Ok(*held.borrow::<Thing>()?),
            other => Err(Error::runtime(format!(
                "expected a Thing, got {}; methods are called with a colon",
                other.type_name()
            ))),
        }
    }
}

macro_rules! kinds {
    ($($kind:ident $table:ident $noun:literal;)*) => {$(
        /// An argument known to be of this kind. It may have been destroyed earlier in the task.
        #[derive(Clone, Copy)]
        pub(super) struct $kind(pub EntityId);

        impl FromLua for $kind {
            fn from_lua(value: Value, lua: &Lua) -> mlua::Result<$kind> {
                let Thing(id) = Thing::from_lua(value, lua)?;
                with_world(|world| match world.entities.contains_key(id) {
                    false => Err(Error::runtime("that thing is gone; test it with :exists() after a wait")),
                    true if !world.$table.contains_key(id) => Err(Error::runtime(format!("{} is not {}", world.name(id), $noun))),
                    true => Ok($kind(id)),
                })
            }
        }
    )*};
}

kinds! {
    Any entities "a thing";
    Living livings "alive";
    Player players "a player";
    Monster monsters "a monster";
    Item items "an item";
    Room rooms "a room";
}

/// A number, rounded down.
#[derive(Clone, Copy, Default)]
pub(super) struct Whole(pub i64);

impl FromLua for Whole {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Whole> {
        match f64::from_lua(value, lua)? {
            number if number.is_nan() => Err(Error::runtime("expected a number, got NaN")),
            number => Ok(Whole((number.floor() as i64).clamp(-MAX_AMOUNT, MAX_AMOUNT))),
        }
    }
}

/// Given in seconds. Never so short that a script could keep the world busy.
#[derive(Clone, Copy)]
pub(super) struct Delay(pub Millis);

impl FromLua for Delay {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Delay> {
        Ok(Delay(((f64::from_lua(value, lua)? * 1000.0) as Millis).clamp(Span::SHORTEST.0, Span::LONGEST.0)))
    }
}

pub(super) struct Words(pub String);

impl FromLua for Words {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Words> {
        match mlua::LuaString::from_lua(value, lua)? {
            text if text.as_bytes().len() > MAX_TEXT_BYTES => {
                Err(Error::runtime(format!("text may be {MAX_TEXT_BYTES} bytes long at most")))
            }
            text => Ok(Words(text.to_string_lossy())),
        }
    }
}

/// Plain data, fit to be saved.
pub(super) struct Data(pub Json);

impl Data {
    pub fn of(value: Value) -> mlua::Result<Data> {
        to_json(value, 0, &mut Allowance { most: MAX_DATA_BYTES, used: 0, takes_grids: false }).map(Data)
    }

    pub fn with_grids(value: Value, most: usize) -> mlua::Result<Data> {
        to_json(value, 0, &mut Allowance { most, used: 0, takes_grids: true }).map(Data)
    }
}

impl FromLua for Data {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Data> {
        Data::of(value)
    }
}

impl IntoLua for Data {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        from_json(lua, &self.0)
    }
}

/// In bytes.
struct Allowance {
    most: usize,
    used: usize,
    takes_grids: bool,
}

/// Serde's own conversion has no limit on size, and a table can hold itself many times over.
fn to_json(value: Value, depth: usize, allowance: &mut Allowance) -> mlua::Result<Json> {
    let grid =
        value.as_userdata().filter(|_| allowance.takes_grids).and_then(|held| held.borrow::<HeldGrid>().ok());
    let grid = grid.map(|grid| (grid.0.area(), grid.0.saved()));
    allowance.used += value.as_string().map_or(8, |text| text.as_bytes().len() + 1);
    allowance.used += grid.as_ref().map_or(0, |(area, _)| 2 * (area.width * area.height) as usize);
    if depth > MAX_DATA_DEPTH || allowance.used > allowance.most {
        let most = allowance.most;
        return Err(Error::runtime(format!(
            "saved data may be {most} bytes and {MAX_DATA_DEPTH} tables deep at most"
        )));
    }
    if let Some((_, saved)) = grid {
        return Ok(serde_json::json!({ GRID_KEY: saved }));
    }
    let most = allowance.most;
    let mut inner = |value| to_json(value, depth + 1, allowance);
    Ok(match value {
        Value::Nil => Json::Null,
        Value::Boolean(flag) => flag.into(),
        Value::Integer(number) => number.into(),
        Value::Number(number) if number.is_finite() => number.into(),
        Value::Number(number) => return Err(Error::runtime(format!("the number {number} cannot be saved"))),
        Value::String(text) => text.to_string_lossy().into(),
        Value::Table(table)
            if table.raw_len() > 0 && table.pairs::<Value, Value>().take(most).count() == table.raw_len() =>
        {
            let items: Vec<Json> =
                table.sequence_values().map(|item| inner(item?)).collect::<mlua::Result<_>>()?;
            // Luau's length may reach past a gap, where the sequence ends.
            if items.len() < table.raw_len() {
                return Err(Error::runtime(WRONG_KEYS));
            }
            Json::Array(items)
        }
        Value::Table(table) => Json::Object(
            (table.pairs::<Value, Value>())
                .map(|pair| match pair.and_then(|(key, item)| Ok((inner(key)?, inner(item)?)))? {
                    (Json::String(key), item) => Ok((key, item)),
                    _ => Err(Error::runtime(WRONG_KEYS)),
                })
                .collect::<mlua::Result<_>>()?,
        ),
        other => {
            return Err(Error::runtime(format!(
                "a {} of this kind cannot be saved; for a Thing, save its :id()",
                other.type_name()
            )));
        }
    })
}

pub(super) fn from_json(lua: &Lua, data: &Json) -> mlua::Result<Value> {
    use mlua::LuaSerdeExt;
    lua.to_value_with(
        data,
        mlua::serde::SerializeOptions::new().serialize_unit_to_null(false).set_array_metatable(false),
    )
}
