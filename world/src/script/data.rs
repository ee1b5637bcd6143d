//! Durable data, which is all that a script keeps. Each value has an owner and a name, and is a record of its own.
//!
//! A table that is in use stays open in its VM between handlers, and is encoded only when a transaction is made.
//! The others are kept as text outside the VM, so a pack's memory follows its players and not all that they have seen.

use std::collections::{BTreeMap, BTreeSet};

use magesoul_content::PackId;
use magesoul_state::{DataKey, EntityId, Owner, Stored};
use mlua::{Error, Table, Value};

use super::Scripts;
use super::encoding::{Shape, decode, encode};
use crate::World;

/// The most values of one owner, leaving volumes aside.
const MAX_VALUES: usize = 1000;
const MAX_NAME_BYTES: usize = 200;
/// How many of a character's tables stay open after a transaction.
const MAX_LEFT_OPEN: usize = 3;
/// A table of fewer bytes is so quickly read again that an idle player need not keep it open.
const WORTH_KEEPING_OPEN: usize = 256;

#[derive(Clone)]
pub(super) struct OpenTable {
    pub table: Table,
    pub pack: PackId,
    shape: Shape,
    /// The undo log's epoch when a handler last asked for it.
    pub opened_in: u64,
    /// Counts up with each opening of any table.
    opening: u64,
}

#[derive(Default)]
pub(super) struct OpenTables {
    pub all: BTreeMap<DataKey, OpenTable>,
    /// Those that a handler has had since they were last stored.
    pub dirty: BTreeSet<DataKey>,
    /// The sheets among those, which are stored when the handler ends.
    pub sheets: Vec<DataKey>,
    openings: u64,
}

impl OpenTables {
    fn keys_of(&self, owner: &Owner) -> Vec<DataKey> {
        let from_first = self.all.range(DataKey { owner: owner.clone(), name: String::new() }..);
        from_first.map(|(key, _)| key).take_while(|key| key.owner == *owner).cloned().collect()
    }

    /// Lets go of the tables of any pack that is not in the map.
    pub fn renumber_packs(&mut self, new_numbers: &BTreeMap<PackId, PackId>) {
        self.all.retain(|_, open| new_numbers.get(&open.pack).map(|&new| open.pack = new).is_some());
    }
}

impl Scripts {
    pub fn dirty_tables(&self) -> usize {
        self.open.dirty.len()
    }
}

impl World {
    /// The key of the running pack's value of this name.
    pub(super) fn data_key(&self, owner: Option<EntityId>, name: &str) -> DataKey {
        let pack = &self.content.packs[self.current_script().1].manifest.name;
        DataKey {
            owner: owner.map_or(Owner::Pack, |id| self.data_owner(id)),
            name: [pack, ":", name].concat(),
        }
    }

    pub(super) fn put_json(&mut self, key: &DataKey, pack: PackId, json: &str) {
        let version = self.content.packs[pack].manifest.data_version();
        if self.data.get(key).is_none_or(|stored| *stored.json != *json || stored.version != version) {
            self.state.data.insert(key.clone(), Stored { version, json: json.into() });
        }
    }

    /// A copy of the value, or nil.
    pub(super) fn read_value(&mut self, key: &DataKey) -> mlua::Result<Value> {
        let lua = self.running_lua()?;
        if let Some(open) = self.scripts.open.all.get(key) {
            return decode(
                &lua,
                self.player_count(),
                &encode(&Value::Table(open.table.clone()), open.shape)?,
            );
        }
        self.migrate(key)?;
        self.data.get(key).map_or(Ok(Value::Nil), |stored| decode(&lua, self.player_count(), &stored.json))
    }

    /// Saves a copy of the value, or with nil deletes it.
    pub(super) fn write_value(&mut self, key: &DataKey, value: &Value, shape: Shape) -> mlua::Result<()> {
        if value.is_nil() {
            self.state.data.remove(key);
        } else {
            let json = encode(value, shape)?;
            if !self.data.contains_key(key) {
                self.has_room_for_value(key)?;
            }
            self.put_json(key, self.current_script().1, &json);
        }
        if self.scripts.open.all.contains_key(key) {
            self.note_table(key)?;
            self.close_table(key);
        }
        Ok(())
    }

    fn has_room_for_value(&self, key: &DataKey) -> mlua::Result<()> {
        let is_counted = |key: &DataKey| !key.name.starts_with("volume/");
        let count = || self.data_of(&key.owner, "").filter(|(key, _)| is_counted(key)).count();
        if is_counted(key) && (key.name.len() > MAX_NAME_BYTES || count() >= MAX_VALUES) {
            return Err(Error::runtime(format!(
                "there may be {MAX_VALUES} properties at most, with keys of up to {MAX_NAME_BYTES} bytes"
            )));
        }
        Ok(())
    }

    /// The value as a live table, whose changes are saved.
    pub(super) fn open_table(&mut self, key: &DataKey, shape: Shape) -> mlua::Result<Option<Table>> {
        let table = match self.scripts.open.all.get(key) {
            Some(open) => open.table.clone(),
            None => match self.read_value(key)? {
                Value::Table(table) => table,
                Value::Nil => return Ok(None),
                other => {
                    return Err(Error::runtime(format!(
                        "`{}` is a {}, not a table",
                        key.name,
                        other.type_name()
                    )));
                }
            },
        };
        self.hold_open(key, table, shape).map(Some)
    }

    /// Saves a table, and makes that very table the live one.
    pub(super) fn put_table(&mut self, key: &DataKey, table: Table, shape: Shape) -> mlua::Result<Table> {
        self.write_value(key, &Value::Table(table.clone()), shape)?;
        self.hold_open(key, table, shape)
    }

    fn hold_open(&mut self, key: &DataKey, table: Table, shape: Shape) -> mlua::Result<Table> {
        self.note_table(key)?;
        let pack = self.current_script().1;
        let opened_in = self.scripts.undo.epoch;
        let open = &mut self.scripts.open;
        open.openings += 1;
        open.all.insert(
            key.clone(),
            OpenTable { table: table.clone(), pack, shape, opened_in, opening: open.openings },
        );
        if !open.dirty.contains(key) {
            open.dirty.insert(key.clone());
            open.sheets.extend(key.is_sheet().then(|| key.clone()));
        }
        Ok(table)
    }

    pub(super) fn close_table(&mut self, key: &DataKey) {
        self.scripts.open.all.remove(key);
        self.scripts.open.dirty.remove(key);
    }

    /// Encodes an open table into the state, if a handler has had it since that was last done.
    pub(super) fn store_table(&mut self, key: &DataKey) -> mlua::Result<()> {
        let is_dirty = self.scripts.open.dirty.remove(key);
        let Some(open) = self.scripts.open.all.get(key).filter(|_| is_dirty) else { return Ok(()) };
        let pack = open.pack;
        let json = encode(&Value::Table(open.table.clone()), open.shape)?;
        self.put_json(key, pack, &json);
        Ok(())
    }

    /// One that cannot be saved goes back to what it last was.
    pub(super) fn store_or_report(&mut self, key: &DataKey) {
        if let Err(why) = self.store_table(key)
            && let Some(open) = self.scripts.open.all.remove(key)
        {
            let whose = match &key.owner {
                Owner::Pack => "the pack",
                Owner::Entity(id) => self.name(*id).as_str(),
                Owner::Character(name) => name,
            };
            self.report_to_builders(
                open.pack,
                format!("`{}` of {whose} is left as it was: {}", key.name, super::machine::message(&why)),
            );
        }
    }

    pub(crate) fn store_open_tables(&mut self) {
        let dirty: Vec<_> = self.scripts.open.dirty.iter().cloned().collect();
        for in_use in dirty.chunk_by(|one, other| one.owner == other.owner) {
            for key in in_use {
                self.store_or_report(key);
            }
            if let owner @ Owner::Character(_) = &in_use[0].owner {
                self.close_all_but_newest(owner, in_use.len().min(MAX_LEFT_OPEN));
            }
        }
    }

    fn close_all_but_newest(&mut self, owner: &Owner, most: usize) {
        let open = &mut self.scripts.open;
        let mut keys = open.keys_of(owner);
        keys.sort_by_key(|key| std::cmp::Reverse(open.all[key].opening));
        for (age, key) in keys.iter().enumerate() {
            let is_large = self.state.data.get(key).is_some_and(|it| it.json.len() >= WORTH_KEEPING_OPEN);
            if age >= most || !(is_large || key.is_sheet()) {
                open.all.remove(key);
            }
        }
    }

    /// Stores and closes a thing's tables, as soon as no handler can be holding them.
    pub(crate) fn release_tables_of(&mut self, id: EntityId) {
        for key in self.scripts.open.keys_of(&self.data_owner(id)) {
            if self.scripts.is_running() {
                self.scripts.undo.to_close.insert(key);
                continue;
            }
            if self.exists(id) {
                self.store_or_report(&key);
            }
            self.close_table(&key);
        }
    }

    /// Leaves no table open, so that the VMs hold nothing of the state.
    pub(crate) fn close_all_tables(&mut self) {
        self.store_open_tables();
        self.scripts.open.all.clear();
    }
}
