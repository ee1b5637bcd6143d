//! Bringing a durable value from an earlier version of its pack up to date, when a script first reads it.
//!
//! That reaches characters who have been away for years, and old backups, with no pass over all the saves.

use magesoul_state::{DataKey, Owner};
use mlua::{Error, Value};

use super::encoding::{Shape, decode, encode};
use super::values::{self, Thing};
use crate::World;

/// The call that keeps it, and the name that a script knows it by.
fn kind_and_name(key: &DataKey) -> (&str, &str) {
    match key.name.strip_prefix("volume/").and_then(|rest| rest.split_once('/')) {
        Some((_realm, name)) => ("volume", name),
        None if key.is_sheet() => ("sheet", ""),
        None => ("data", key.name.split_once(':').map_or("", |(_pack, name)| name)),
    }
}

impl World {
    /// If the pack's function fails, so does the handler that was reading, and the value is left as it was.
    pub(super) fn migrate(&mut self, key: &DataKey) -> mlua::Result<()> {
        let content = self.content.clone();
        let pack = self.current_script().1;
        let manifest = &content.packs[pack].manifest;
        let Some(stored) = self.data.get(key).filter(|it| it.version != manifest.data_version()).cloned()
        else {
            return Ok(());
        };
        if stored.version > manifest.data_version() {
            return Err(Error::runtime(format!(
                "`{}` was saved by version {} of the pack, and this is version {}",
                key.name,
                stored.version,
                manifest.data_version()
            )));
        }
        let (Some(module), Some(machine)) = (&manifest.migrate, self.scripts.machines.get(&pack)) else {
            return Ok(());
        };
        let function = machine.migration(&manifest.name, module)?;
        let saved = machine.lua.create_table()?;
        let (kind, name) = kind_and_name(key);
        saved.raw_set("kind", kind)?;
        saved.raw_set("name", name)?;
        saved.raw_set("version", stored.version)?;
        saved.raw_set("value", decode(&machine.lua, self.player_count(), &stored.json)?)?;
        let owner = match &key.owner {
            Owner::Pack => None,
            Owner::Entity(id) => Some(*id),
            Owner::Character(name) => self.online.get(name).copied(),
        };
        saved.raw_set("owner", owner.map(Thing))?;
        match values::lend(self, || function.call(saved))? {
            // A function that forgot to return must not delete anything.
            Value::Nil => Err(Error::runtime(format!("`{module}` returned nothing for `{}`", key.name))),
            value => encode(&value, Shape::LINKED).map(|json| self.put_json(key, pack, &json)),
        }
    }
}
