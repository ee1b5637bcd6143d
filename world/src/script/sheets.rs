//! Sheets as live tables. Every handler in one call shares the same table, which is saved when the call ends.

use std::collections::BTreeMap;

use magesoul_content::{Id, schema};
use mlua::{Error, Table, Value};
use serde_json::{Map, Value as Json};

use super::values::{self, Data};
use crate::World;

/// By realm and character. One with no table has been ended in this call.
pub(super) type OpenSheets = BTreeMap<(Id<schema::Realm>, String), Option<Table>>;

impl World {
    pub(super) fn running_realm(&self) -> mlua::Result<Id<schema::Realm>> {
        let realm = self.content.realm_of_pack(self.current_script().1);
        realm.ok_or_else(|| Error::runtime("only a pack that has a realm has sheets"))
    }

    pub(super) fn running_lua(&self) -> mlua::Result<mlua::Lua> {
        let machine = self.scripts.machines.get(&self.current_script().1);
        machine.map(|machine| machine.lua.clone()).ok_or_else(|| Error::runtime("this pack has no scripts"))
    }

    /// Ends a sheet with its volumes, and perhaps begins another.
    pub(super) fn renew_sheet(
        &mut self,
        key: &str,
        fields: Option<Map<String, Json>>,
    ) -> mlua::Result<Option<Table>> {
        let realm = self.running_realm()?;
        self.put_sheet(realm, key, None);
        self.put_sheet(realm, key, fields.clone());
        self.replace_open_sheet(key, fields)
    }

    pub(super) fn open_sheet(&mut self, key: &str) -> mlua::Result<Option<Table>> {
        let realm = self.running_realm()?;
        if let Some(open) = self.scripts.sheets.get(&(realm, key.to_owned())) {
            return Ok(open.clone());
        }
        self.sheet(realm, key).map_or(Ok(None), |fields| self.replace_open_sheet(key, Some(fields)))
    }

    fn replace_open_sheet(
        &mut self,
        key: &str,
        fields: Option<Map<String, Json>>,
    ) -> mlua::Result<Option<Table>> {
        let (realm, lua) = (self.running_realm()?, self.running_lua()?);
        let table = fields
            .map(|fields| values::from_json(&lua, &fields.into()))
            .transpose()?
            .and_then(|table| table.as_table().cloned());
        self.scripts.sheets.insert((realm, key.to_owned()), table.clone());
        Ok(table)
    }

    /// A table that cannot be saved leaves its sheet as it was.
    pub(super) fn close_sheets(&mut self) {
        for ((realm, key), table) in std::mem::take(&mut self.scripts.sheets) {
            let Some(table) = table else { continue };
            match self.sheet_fields(realm, &key, &table) {
                Ok(fields) => self.put_sheet(realm, &key, Some(fields)),
                Err(why) => {
                    let report = self
                        .content
                        .realms
                        .place(realm)
                        .error(format!("the sheet of {key} is left as it was: {why}"));
                    self.report_to_builders(self.content.realms.pack(realm), report.to_string());
                }
            }
            // A scene that kept the table over a wait would otherwise change it in vain.
            table.set_readonly(true);
        }
    }

    fn sheet_fields(
        &self,
        realm: Id<schema::Realm>,
        key: &str,
        table: &Table,
    ) -> Result<Map<String, Json>, String> {
        let Data(data) = Data::of(Value::Table(table.clone())).map_err(|error| error.to_string())?;
        let Json::Object(fields) = data else { return Err("it has become a list".into()) };
        // A field that the realm has dropped stays on old sheets, in case it comes back.
        let saved =
            self.realms.sheets.get(self.content.realms.name(realm)).and_then(|sheets| sheets.get(key));
        let is_known = |name: &String| {
            self.content.realms[realm].sheet.contains_key(name)
                || saved.is_some_and(|it| it.fields.contains_key(name))
        };
        match fields.keys().find(|name| !is_known(name)) {
            Some(name) => Err(format!("the realm's `sheet` has no field `{name}`")),
            None => Ok(fields),
        }
    }
}
