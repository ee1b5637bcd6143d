//! Values on their way between a script and the world. Each argument is checked as it is read.

use magesoul_content::values::Span;
use mlua::{Error, FromLua, IntoLua, Lua, MetaMethod, UserData, UserDataFields, UserDataMethods, Value};
use scoped_tls_hkt::scoped_thread_local;
use serde_json::Value as Json;

use super::encoding::{Shape, encode};
use crate::rules::figures::MAX_AMOUNT;
use crate::{Millis, World};
use magesoul_state::EntityId;

pub(super) const METHODS: &str = "methods";
pub(super) const MAX_TEXT_BYTES: usize = 16 << 10;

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

impl World {
    /// What has been destroyed can be read until the task ends, but what is dormant may have no definition.
    fn is_readable(&self, id: EntityId) -> bool {
        self.entities.get(id).is_some_and(|entity| entity.presence != magesoul_state::Presence::Dormant)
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
                Ok(if world.is_readable(this.0) { world.name(this.0).as_str() } else { "something gone" }
                    .to_owned())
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
                with_world(|world| match world.is_readable(id) {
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
pub(super) struct Integer(pub i64);

impl FromLua for Integer {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Integer> {
        match f64::from_lua(value, lua)? {
            number if number.is_nan() => Err(Error::runtime("expected a number, got NaN")),
            number => Ok(Integer((number.floor() as i64).clamp(-MAX_AMOUNT, MAX_AMOUNT))),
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

/// Plain data, with no things or grids in it.
pub(super) struct Data(pub Json);

impl Data {
    pub fn of(value: Value) -> mlua::Result<Data> {
        encode(&value, Shape::PLAIN)?.parse().map(Data).map_err(Error::external)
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

pub(super) fn from_json(lua: &Lua, data: &Json) -> mlua::Result<Value> {
    use mlua::LuaSerdeExt;
    lua.to_value_with(
        data,
        mlua::serde::SerializeOptions::new().serialize_unit_to_null(false).set_array_metatable(false),
    )
}
