//! What a handler is for, and what it is told. The hooks themselves are listed in the pack schema.

use magesoul_content::schema::Hook;
use magesoul_state::EntityId;
use mlua::{IntoLua, Lua, Table};

use super::values::Thing;

/// What a handler is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(super) enum Slot {
    Hook(Hook),
    Verb(String),
    Timer(String),
    /// A builder's `eval`.
    Console,
}

impl Slot {
    pub fn may_wait(&self) -> bool {
        *self != Slot::Console && !matches!(self, Slot::Hook(hook) if !hook.may_wait())
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Slot::Hook(hook) => write!(f, "on.{}", hook.about().name),
            Slot::Console => f.write_str("eval"),
            Slot::Verb(name) => write!(f, "on.verb(\"{name}\")"),
            Slot::Timer(name) => write!(f, "on.timer(\"{name}\")"),
        }
    }
}

#[derive(Clone)]
enum Field {
    Thing(EntityId),
    Things(Vec<EntityId>),
    Data(serde_json::Value),
    /// A durable value.
    Stored(std::sync::Arc<str>),
}

#[derive(Clone, Default)]
pub(crate) struct Event {
    /// The script's `self`.
    pub owner: EntityId,
    fields: Vec<(&'static str, Field)>,
}

impl Event {
    pub fn of(owner: EntityId) -> Event {
        Event { owner, fields: Vec::new() }
    }

    fn with(mut self, name: &'static str, field: Field) -> Event {
        self.fields.push((name, field));
        self
    }

    pub fn thing(self, name: &'static str, id: EntityId) -> Event {
        self.with(name, Field::Thing(id))
    }

    pub fn things(self, name: &'static str, ids: Vec<EntityId>) -> Event {
        self.with(name, Field::Things(ids))
    }

    pub fn data(self, name: &'static str, value: impl Into<serde_json::Value>) -> Event {
        self.with(name, Field::Data(value.into()))
    }

    pub(super) fn stored(self, name: &'static str, json: std::sync::Arc<str>) -> Event {
        self.with(name, Field::Stored(json))
    }

    /// Adds nothing for `None`.
    pub fn maybe(self, name: &'static str, id: Option<EntityId>) -> Event {
        id.into_iter().fold(self, |event, id| event.thing(name, id))
    }

    fn field(&self, wanted: &str) -> Option<&Field> {
        self.fields.iter().find(|(name, _)| *name == wanted).map(|(_, field)| field)
    }

    pub fn thing_called(&self, name: &str) -> Option<EntityId> {
        if let Field::Thing(id) = self.field(name)? { Some(*id) } else { None }
    }

    pub fn data_called(&self, name: &str) -> Option<&serde_json::Value> {
        if let Field::Data(value) = self.field(name)? { Some(value) } else { None }
    }

    /// The owner, then each single thing named.
    pub(super) fn parties(&self) -> impl Iterator<Item = EntityId> {
        let named = self
            .fields
            .iter()
            .filter_map(|(_, field)| if let Field::Thing(id) = field { Some(*id) } else { None });
        std::iter::once(self.owner).chain(named)
    }

    pub(super) fn to_table(&self, lua: &Lua, players: usize) -> mlua::Result<Table> {
        let table = lua.create_table_from([("self", Thing(self.owner))])?;
        for (name, field) in &self.fields {
            let value = match field {
                Field::Thing(id) => Thing(*id).into_lua(lua)?,
                Field::Things(ids) => ids.iter().copied().map(Thing).collect::<Vec<_>>().into_lua(lua)?,
                Field::Stored(json) => super::encoding::decode(lua, players, json)?,
                Field::Data(data) => super::values::from_json(lua, data)?,
            };
            table.raw_set(*name, value)?;
        }
        Ok(table)
    }
}
