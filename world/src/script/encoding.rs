//! Durable values as JSON text, and back.
//!
//! An object with one key that begins with `$` is a thing, a grid, or a table that has come before. A script's own
//! keys that begin so are written with two. Keys are in order, so equal values are equal text.

use std::ffi::c_void;
use std::fmt::Write;

use foldhash::HashMap;
use magesoul_state::EntityId;
use mlua::{AnyUserData, Error, IntoLua, Lua, Table, Value};
use serde_json::Value as Json;

use super::api::HeldGrid;
use super::values::Thing;
use crate::grid::Grid;

const THING: &str = "$thing";
const GRID: &str = "$grid";
/// It counts tables in the order that they begin.
const SAME: &str = "$same";
const WRONG_KEYS: &str = "a saved table is a list with no gaps, or has only strings as keys";

/// What a value may hold, and how large it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub most_bytes: usize,
    most_depth: usize,
    has_things: bool,
    /// A table that is in two places comes back as one.
    is_linked: bool,
}

impl Shape {
    /// For a client, which knows nothing of things and grids.
    pub const PLAIN: Shape = Shape { has_things: false, ..Shape::SMALL };
    pub const SMALL: Shape =
        Shape { most_bytes: 16 << 10, most_depth: 16, has_things: true, is_linked: false };
    pub const VOLUME: Shape = Shape { most_bytes: 256 << 10, ..Shape::SMALL };
    pub const LINKED: Shape = Shape { most_depth: 120, is_linked: true, ..Shape::VOLUME };

    pub const fn up_to(self, most_bytes: usize) -> Shape {
        Shape { most_bytes, ..self }
    }
}

/// Serde's own conversion has no limit on size, and a table can hold itself many times over.
struct Encoder {
    shape: Shape,
    out: String,
    /// A text counts its bytes, and any other value 8.
    used: usize,
    seen: HashMap<*const c_void, usize>,
    /// After an error, the keys that lead to it, innermost first.
    path: Vec<String>,
}

pub(super) fn encode(value: &Value, shape: Shape) -> mlua::Result<String> {
    let mut encoder =
        Encoder { shape, out: String::new(), used: 0, seen: HashMap::default(), path: Vec::new() };
    match encoder.value(value, 0) {
        Ok(()) => Ok(encoder.out),
        Err(Error::RuntimeError(why)) if !encoder.path.is_empty() => {
            let path: Vec<_> = encoder.path.iter().rev().map(String::as_str).collect();
            Err(Error::runtime(format!(
                "{why}, at `{}`",
                path.join(".").chars().take(200).collect::<String>()
            )))
        }
        Err(error) => Err(error),
    }
}

impl Encoder {
    fn spend(&mut self, bytes: usize, depth: usize) -> mlua::Result<()> {
        self.used += bytes;
        let Shape { most_bytes, most_depth, .. } = self.shape;
        if self.used > most_bytes || depth > most_depth {
            return Err(Error::runtime(format!(
                "saved data may be {most_bytes} bytes and {most_depth} tables deep at most"
            )));
        }
        Ok(())
    }

    fn json(&mut self, value: impl Into<Json>) {
        _ = write!(self.out, "{}", value.into());
    }

    fn text(&mut self, text: &str) {
        if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
            self.out.extend(["\"", text, "\""]);
        } else {
            self.json(text);
        }
    }

    fn value(&mut self, value: &Value, depth: usize) -> mlua::Result<()> {
        self.spend(value.as_string().map_or(8, |text| text.as_bytes().len() + 1), depth)?;
        match value {
            Value::Nil => self.out.push_str("null"),
            &Value::Boolean(flag) => self.out.push_str(if flag { "true" } else { "false" }),
            &Value::Integer(number) => self.out.push_str(itoa::Buffer::new().format(number)),
            &Value::Number(number) if number.is_finite() => self.json(number),
            Value::Number(number) => {
                return Err(Error::runtime(format!("the number {number} cannot be saved")));
            }
            Value::String(text) => self.text(&String::from_utf8_lossy(&text.as_bytes())),
            Value::Table(table) => self.table(table, depth)?,
            Value::UserData(held) if self.shape.has_things => self.thing_or_grid(held, depth)?,
            other => return Err(Error::runtime(format!("a {} cannot be saved", other.type_name()))),
        }
        Ok(())
    }

    fn thing_or_grid(&mut self, held: &AnyUserData, depth: usize) -> mlua::Result<()> {
        if let Ok(thing) = held.borrow::<Thing>() {
            self.json(serde_json::json!({ THING: thing.0 }));
        } else {
            let grid = &held.borrow::<HeldGrid>()?.0;
            self.spend(2 * (grid.area().width * grid.area().height) as usize, depth)?;
            self.json(serde_json::json!({ GRID: grid.saved() }));
        }
        Ok(())
    }

    fn table(&mut self, table: &Table, depth: usize) -> mlua::Result<()> {
        if self.shape.is_linked {
            let next = self.seen.len();
            let number = *self.seen.entry(table.to_pointer()).or_insert(next);
            if number != next {
                self.json(serde_json::json!({ SAME: number }));
                return Ok(());
            }
        }
        let mut fields = Vec::new();
        let mut items = Vec::new();
        table.for_each(|key: Value, inner: Value| {
            match key {
                Value::String(key) => {
                    self.spend(key.as_bytes().len() + 1, depth + 1)?;
                    let is_marked = self.shape.has_things && key.as_bytes().starts_with(b"$");
                    let key = key.to_string_lossy();
                    fields.push((if is_marked { format!("${key}") } else { key }, inner));
                }
                Value::Integer(place) if items.len() <= self.shape.most_bytes => items.push((place, inner)),
                Value::Integer(_) => self.spend(self.shape.most_bytes, depth)?,
                _ => return Err(Error::runtime(WRONG_KEYS)),
            }
            Ok(())
        })?;
        items.sort_unstable_by_key(|&(place, _)| place);
        if items.is_empty() {
            self.object(fields, depth)
        } else if fields.is_empty() && items.iter().zip(1..).all(|(&(place, _), expected)| place == expected)
        {
            self.list(&items, depth)
        } else {
            Err(Error::runtime(WRONG_KEYS))
        }
    }

    fn list<N>(&mut self, items: &[(N, Value)], depth: usize) -> mlua::Result<()> {
        for (place, (_, item)) in items.iter().enumerate() {
            self.out.push(if place == 0 { '[' } else { ',' });
            self.value(item, depth + 1).inspect_err(|_| self.path.push((place + 1).to_string()))?;
        }
        self.out.push(']');
        Ok(())
    }

    fn object(&mut self, mut fields: Vec<(String, Value)>, depth: usize) -> mlua::Result<()> {
        fields.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        self.out.push('{');
        for (place, (key, inner)) in fields.iter().enumerate() {
            self.out.push_str(if place == 0 { "" } else { "," });
            self.text(key);
            self.out.push(':');
            self.value(inner, depth + 1).inspect_err(|_| self.path.push(key.clone()))?;
        }
        self.out.push('}');
        Ok(())
    }
}

struct Decoder<'a> {
    lua: &'a Lua,
    /// How many are in the world, which sets the limit on grids.
    players: usize,
    tables: Vec<Table>,
}

pub(super) fn decode(lua: &Lua, players: usize, json: &str) -> mlua::Result<Value> {
    Decoder { lua, players, tables: Vec::new() }.value(json.parse().map_err(Error::external)?)
}

impl Decoder<'_> {
    fn value(&mut self, data: Json) -> mlua::Result<Value> {
        match data {
            Json::Null => Ok(Value::Nil),
            Json::Bool(flag) => Ok(Value::Boolean(flag)),
            Json::Number(number) => Ok(Value::Number(number.as_f64().unwrap_or_default())),
            Json::String(text) => text.into_lua(self.lua),
            Json::Array(items) => {
                let table = self.new_table(items.len(), 0)?;
                for (item, place) in items.into_iter().zip(1..) {
                    table.raw_set(place, self.value(item)?)?;
                }
                Ok(Value::Table(table))
            }
            Json::Object(fields) => match self.marked(&fields) {
                Some(value) => value,
                None => {
                    let table = self.new_table(0, fields.len())?;
                    for (key, inner) in fields {
                        table.raw_set(key.strip_prefix('$').unwrap_or(&key), self.value(inner)?)?;
                    }
                    Ok(Value::Table(table))
                }
            },
        }
    }

    fn new_table(&mut self, items: usize, fields: usize) -> mlua::Result<Table> {
        let table = self.lua.create_table_with_capacity(items, fields)?;
        self.tables.push(table.clone());
        Ok(table)
    }

    fn marked(&self, fields: &serde_json::Map<String, Json>) -> Option<mlua::Result<Value>> {
        let (mark, inner) = fields.iter().next().filter(|_| fields.len() == 1)?;
        Some(match mark.as_str() {
            THING => Thing(EntityId(inner.as_u64()?)).into_lua(self.lua),
            SAME => Ok(Value::Table(self.tables.get(inner.as_u64()? as usize)?.clone())),
            GRID => {
                let grid = Grid::restored(serde::Deserialize::deserialize(inner).ok()?)?;
                HeldGrid::new(self.lua, self.players, grid).and_then(|held| held.into_lua(self.lua))
            }
            _ => return None,
        })
    }
}
