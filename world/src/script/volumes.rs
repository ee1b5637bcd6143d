//! Volumes: the large parts of a sheet, such as a dungeon's levels. Each is a record of its own.
//!
//! One that is in use stays a live table between handlers, and is encoded only when a cut is made.

use std::collections::BTreeMap;

use magesoul_content::{Id, schema};
use mlua::{Error, IntoLua, Lua, Table, Value};
use serde_json::Value as Json;

use super::api::HeldGrid;
use super::values::{self, Data};
use crate::World;
use crate::entity::EntityId;
use crate::grid::Grid;

const MAX_VOLUMES: usize = 200;
const MAX_VOLUME_BYTES: usize = 256 << 10;
/// One player's live tables, beyond those that the last cut found in use.
const MAX_IDLE: usize = 3;
/// The one key of the object that a grid is saved as.
pub(super) const GRID_KEY: &str = "$grid";

#[derive(Default)]
struct Volume {
    /// As last saved.
    json: String,
    live: Option<Table>,
    /// It has been opened since then.
    may_differ: bool,
    /// When it was last opened, by a count of its owner's.
    opened: u64,
}

/// By the number that a sheet's index gives.
#[derive(Default)]
pub(crate) struct Volumes {
    all: BTreeMap<u64, Volume>,
    openings: u64,
}

impl FromIterator<(u64, String)> for Volumes {
    fn from_iter<T: IntoIterator<Item = (u64, String)>>(saved: T) -> Volumes {
        let all = saved.into_iter().map(|(number, json)| (number, Volume { json, ..Volume::default() }));
        Volumes { all: all.collect(), openings: 0 }
    }
}

fn revive(lua: &Lua, data: Json) -> mlua::Result<Value> {
    Ok(match data {
        Json::Object(mut fields) => match fields
            .remove(GRID_KEY)
            .and_then(|saved| Grid::restored(serde_json::from_value(saved).ok()?))
        {
            Some(grid) => HeldGrid::new(lua, grid)?.into_lua(lua)?,
            None => {
                let fields = fields.into_iter().map(|(name, inner)| Ok((name, revive(lua, inner)?)));
                Value::Table(lua.create_table_from(fields.collect::<mlua::Result<Vec<_>>>()?)?)
            }
        },
        Json::Array(items) => items
            .into_iter()
            .map(|item| revive(lua, item))
            .collect::<mlua::Result<Vec<_>>>()?
            .into_lua(lua)?,
        plain => values::from_json(lua, &plain)?,
    })
}

impl World {
    fn volume_index(&mut self, id: EntityId, realm: Id<schema::Realm>) -> Option<&mut BTreeMap<String, u64>> {
        Some(
            &mut self
                .realms
                .sheets
                .get_mut(self.content.realms.name(realm))?
                .get_mut(&self.players[id].key)?
                .volumes,
        )
    }

    fn use_volume(&mut self, id: EntityId, number: u64) -> &mut Volume {
        self.touch_volumes(id);
        let volumes = &mut self.players[id].volumes;
        volumes.openings += 1;
        let volume = volumes.all.entry(number).or_default();
        (volume.may_differ, volume.opened) = (true, volumes.openings);
        volume
    }

    pub(super) fn open_volume(&mut self, id: EntityId, name: &str) -> mlua::Result<Option<Table>> {
        let (realm, lua) = (self.running_realm()?, self.running_lua()?);
        let Some(number) = self.volume_index(id, realm).and_then(|index| index.get(name).copied()) else {
            return Ok(None);
        };
        let volume = self.use_volume(id, number);
        if volume.live.is_none() && !volume.json.is_empty() {
            volume.live = revive(&lua, serde_json::from_str(&volume.json).map_err(Error::external)?)?
                .as_table()
                .cloned();
        }
        Ok(volume.live.clone())
    }

    pub(super) fn set_volume(
        &mut self,
        id: EntityId,
        name: String,
        table: Option<Table>,
    ) -> mlua::Result<()> {
        let (realm, fresh, key) = (self.running_realm()?, self.fresh_number(), self.players[id].key.clone());
        let index = self
            .volume_index(id, realm)
            .ok_or_else(|| Error::runtime("a volume belongs to a sheet, and they have none"))?;
        let known = index.get(&name).copied();
        match (table, known) {
            (Some(_), None) if index.len() >= MAX_VOLUMES || name.len() > 64 => {
                return Err(Error::runtime(format!(
                    "a sheet has {MAX_VOLUMES} volumes at most, with names of up to 64 bytes"
                )));
            }
            (Some(table), _) => {
                let number = *index.entry(name).or_insert(fresh);
                self.use_volume(id, number).live = Some(table);
            }
            (None, _) => index.remove(&name).into_iter().for_each(|number| self.drop_volume(&key, number)),
        }
        self.touch_sheet(self.content.realms.name(realm).to_owned(), &key);
        Ok(())
    }

    pub(crate) fn drop_volume(&mut self, key: &str, number: u64) {
        self.online.get(key).into_iter().for_each(|&id| _ = self.players[id].volumes.all.remove(&number));
        self.write_volume(key, number, None);
    }

    /// Writes those that have changed. One that cannot be saved goes back to what it last was.
    pub(crate) fn save_volumes(&mut self, id: EntityId) {
        let (key, mut volumes) =
            (self.players[id].key.clone(), std::mem::take(&mut self.players[id].volumes));
        let mut idle: Vec<_> =
            volumes.all.values_mut().filter(|it| it.live.is_some() && !it.may_differ).collect();
        idle.sort_by_key(|volume| std::cmp::Reverse(volume.opened));
        idle.into_iter().skip(MAX_IDLE).for_each(|volume| volume.live = None);
        for (&number, volume) in &mut volumes.all {
            let Some(table) = volume.live.clone().filter(|_| std::mem::take(&mut volume.may_differ)) else {
                continue;
            };
            match Data::with_grids(Value::Table(table), MAX_VOLUME_BYTES).map(|Data(data)| data.to_string()) {
                Ok(json) if json == volume.json => {}
                Ok(json) => {
                    self.write_volume(&key, number, Some(&json));
                    volume.json = json;
                }
                Err(why) => {
                    volume.live = None;
                    self.report_to_builders(
                        self.area_of(id),
                        format!("a volume of {key} is left as it was: {why}"),
                    );
                }
            }
        }
        self.players[id].volumes = volumes;
    }

    /// Before the VMs that hold them go.
    pub(crate) fn shelve_volumes(&mut self, id: EntityId) {
        self.save_volumes(id);
        self.players[id].volumes.all.values_mut().for_each(|volume| volume.live = None);
    }

    fn volume_here(&mut self, id: EntityId, name: &str) -> Option<(u64, &mut Volume)> {
        self.players.contains_key(id).then(|| self.save_volumes(id))?;
        let number = *self.volume_index(id, self.realm_id(id)?)?.get(name)?;
        Some((number, self.players[id].volumes.all.get_mut(&number)?))
    }

    /// For play scripts.
    pub(crate) fn volume_as_data(&mut self, id: EntityId, name: &str) -> Json {
        self.volume_here(id, name).and_then(|(_, volume)| volume.json.parse().ok()).unwrap_or_default()
    }

    pub(crate) fn replace_volume(&mut self, id: EntityId, name: &str, data: &Json) {
        if let Some((number, volume)) = self.volume_here(id, name) {
            *volume = Volume { json: data.to_string(), ..Volume::default() };
            self.write_volume(&self.players[id].key.clone(), number, Some(&data.to_string()));
        }
    }
}
