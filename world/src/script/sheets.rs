//! Sheets and volumes, which are a character's durable tables in a realm.
//!
//! A sheet is checked against its realm's fields, and is stored and closed when the outermost handler ends.

use magesoul_content::{Id, schema};
use magesoul_state::{DataKey, EntityId, Owner};
use mlua::{Error, Table, Value};

use super::encoding::Shape;
use super::values;
use crate::World;

const MAX_VOLUMES: usize = 200;
const MAX_VOLUME_NAME_BYTES: usize = 64;

impl World {
    pub(super) fn running_realm(&self) -> mlua::Result<Id<schema::Realm>> {
        let realm = self.content.realm_of_pack(self.current_script().1);
        realm.ok_or_else(|| Error::runtime("only a pack that has a realm has sheets"))
    }

    /// Fields that the realm has gained since the sheet was saved get their first values.
    fn fill_sheet(&self, realm: Id<schema::Realm>, sheet: &Table) -> mlua::Result<()> {
        let lua = self.running_lua()?;
        for (name, first) in self.first_values(realm) {
            if !sheet.contains_key(name.as_str())? {
                sheet.raw_set(name.as_str(), values::from_json(&lua, first)?)?;
            }
        }
        Ok(())
    }

    pub(super) fn open_sheet(&mut self, character: &str) -> mlua::Result<Option<Table>> {
        let realm = self.running_realm()?;
        let key = self.fetch_sheet(realm, character, false).map_err(Error::runtime)?;
        let was_open = self.scripts.open.all.contains_key(&key);
        let sheet = self.open_table(&key, Shape::SMALL)?;
        if let Some(sheet) = sheet.as_ref().filter(|_| !was_open) {
            self.fill_sheet(realm, sheet)?;
        }
        Ok(sheet)
    }

    /// Deletes a sheet with its volumes.
    pub(super) fn end_sheet(&mut self, character: &str) -> mlua::Result<()> {
        let realm = self.running_realm()?;
        let key = self.fetch_sheet(realm, character, true).map_err(Error::runtime)?;
        for key in self.data_keys(&key.owner, &DataKey::volumes_of(&key.name)).into_iter().chain([key]) {
            self.write_value(&key, &Value::Nil, Shape::SMALL)?;
        }
        self.list_sheet(realm, character);
        Ok(())
    }

    pub(super) fn new_sheet(&mut self, character: &str) -> mlua::Result<Table> {
        self.end_sheet(character)?;
        let realm = self.running_realm()?;
        let sheet = self.running_lua()?.create_table()?;
        self.fill_sheet(realm, &sheet)?;
        let sheet = self.put_table(&self.sheet_key(realm, character), sheet, Shape::SMALL)?;
        self.list_sheet(realm, character);
        Ok(sheet)
    }

    /// A sheet that cannot be saved fails the handler.
    pub(super) fn close_sheets(&mut self) -> mlua::Result<()> {
        for key in self.scripts.open.sheets.clone() {
            let (Some(open), Owner::Character(character)) = (self.scripts.open.all.get(&key), &key.owner)
            else {
                continue;
            };
            let sheet = open.table.clone();
            let realm = self.content.realm_of_pack(open.pack);
            let Some(realm) = realm else { continue };
            self.check_fields(realm, &key, &sheet).and_then(|()| self.store_table(&key)).map_err(|why| {
                Error::runtime(format!(
                    "the sheet of {character} is left as it was: {}",
                    super::machine::message(&why)
                ))
            })?;
            self.close_table(&key);
            self.list_sheet(realm, character);
            // A scene that kept the table over a wait would otherwise change it in vain.
            sheet.set_readonly(true);
        }
        Ok(())
    }

    fn check_fields(&self, realm: Id<schema::Realm>, key: &DataKey, sheet: &Table) -> mlua::Result<()> {
        // A field that the realm has dropped stays on old sheets, in case it comes back.
        let was_saved = |name: &str| self.json_of(key).get(name).is_some();
        sheet.for_each(|name: Value, _: Value| {
            let name = name.as_string().ok_or_else(|| Error::runtime("it has become a list"))?.to_str()?;
            if self.content.realms[realm].sheet.contains_key(&*name) || was_saved(&name) {
                return Ok(());
            }
            Err(Error::runtime(format!("the realm's `sheet` has no field `{name}`")))
        })
    }

    /// A durable value as it was last stored, or null.
    pub(crate) fn json_of(&self, key: &DataKey) -> serde_json::Value {
        self.data.get(key).and_then(|stored| stored.json.parse().ok()).unwrap_or_default()
    }

    /// For play scripts, between tasks.
    pub(crate) fn replace_json(&mut self, key: &DataKey, pack: usize, value: &serde_json::Value) {
        self.close_table(key);
        if value.is_null() {
            self.state.data.remove(key);
        } else {
            self.put_json(key, pack, &value.to_string());
        }
    }

    pub(crate) fn volume_key(&self, realm: Id<schema::Realm>, player: EntityId, name: &str) -> DataKey {
        let sheet = self.sheet_key(realm, &self.players[player].key);
        DataKey { name: DataKey::volumes_of(&sheet.name) + name, ..sheet }
    }

    pub(super) fn open_volume(&mut self, player: EntityId, name: &str) -> mlua::Result<Option<Table>> {
        self.open_table(&self.volume_key(self.running_realm()?, player, name), Shape::VOLUME)
    }

    pub(super) fn set_volume(
        &mut self,
        player: EntityId,
        name: &str,
        volume: Option<Table>,
    ) -> mlua::Result<()> {
        let realm = self.running_realm()?;
        if !self.data.contains_key(&self.sheet_key(realm, &self.players[player].key)) {
            return Err(Error::runtime("a volume belongs to a sheet, and they have none"));
        }
        let key = self.volume_key(realm, player, name);
        let all = self.volume_key(realm, player, "");
        let Some(volume) = volume else { return self.write_value(&key, &Value::Nil, Shape::VOLUME) };
        let is_full = || self.data_of(&all.owner, &all.name).count() >= MAX_VOLUMES;
        if !self.data.contains_key(&key) && (name.len() > MAX_VOLUME_NAME_BYTES || is_full()) {
            return Err(Error::runtime(format!(
                "a sheet has {MAX_VOLUMES} volumes at most, with names of up to {MAX_VOLUME_NAME_BYTES} bytes"
            )));
        }
        self.put_table(&key, volume, Shape::VOLUME).map(drop)
    }
}
