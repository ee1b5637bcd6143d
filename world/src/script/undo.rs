//! Savepoints. The state's tables take back their own changes, and this takes back those to open Luau tables.
//!
//! A table is put back in place, since the handler that set off the failed one may hold it too.

use std::collections::BTreeSet;

use magesoul_state::DataKey;
use mlua::{AnyUserData, Error, Table, Value};

use super::api::HeldGrid;
use super::data::OpenTable;
use crate::World;
use crate::grid::Grid;

/// An open table with changes that were not stored yet, and all that it held.
struct Unstored {
    open: OpenTable,
    notes: Table,
    grids: Vec<(AnyUserData, Grid)>,
}

#[derive(Default)]
pub(super) struct UndoLog {
    /// The tables that the running handlers have asked for. One with nothing beside it was as the state has it.
    changes: Vec<(DataKey, Option<Unstored>)>,
    /// Rises as each handler begins and ends. A table is noted once in each epoch.
    pub epoch: u64,
    /// Tables to be stored and closed when the outermost handler ends.
    pub to_close: BTreeSet<DataKey>,
}

/// How long the log was when a handler began.
pub(super) struct Savepoint(usize);

impl World {
    pub(super) fn savepoint(&mut self) -> Savepoint {
        self.for_undo(|table| table.savepoint());
        self.scripts.undo.epoch += 1;
        Savepoint(self.scripts.undo.changes.len())
    }

    /// Follows every handler. The end of the outermost makes all that is left final.
    pub(super) fn end_savepoint(&mut self, Savepoint(length): Savepoint, has_succeeded: bool) {
        self.scripts.undo.epoch += 1;
        if has_succeeded {
            self.for_undo(|table| table.release());
        } else {
            self.for_undo(|table| table.roll_back());
            for (key, before) in self.scripts.undo.changes.split_off(length).into_iter().rev() {
                self.put_back(key, before);
            }
        }
        if !self.scripts.is_running() {
            for Unstored { open, notes, .. } in
                self.scripts.undo.changes.drain(..).filter_map(|(_, before)| before)
            {
                _ = self.scripts.machines[&open.pack].call_unmetered::<Value>("recycle", &notes);
            }
            self.scripts.open.sheets.clear();
            while let Some(key) = self.scripts.undo.to_close.pop_first() {
                self.store_or_report(&key);
                self.close_table(&key);
            }
        }
    }

    /// Comes before a handler is given a table, or replaces one.
    pub(super) fn note_table(&mut self, key: &DataKey) -> mlua::Result<()> {
        let scripts = &mut self.scripts;
        let open = scripts.open.all.get(key);
        if open.is_some_and(|open| open.opened_in == scripts.undo.epoch) {
            return Ok(());
        }
        let unstored = |open: &OpenTable| {
            let machine =
                scripts.machines.get(&open.pack).ok_or_else(|| Error::runtime("it has no scripts"))?;
            let (notes, held): (Table, Vec<AnyUserData>) = machine.call_unmetered("note", &open.table)?;
            let with_grid =
                |held: AnyUserData| Some((held.clone(), held.borrow::<HeldGrid>().ok()?.0.clone()));
            mlua::Result::Ok(Unstored {
                open: open.clone(),
                notes,
                grids: held.into_iter().filter_map(with_grid).collect(),
            })
        };
        let before = open.filter(|_| scripts.open.dirty.contains(key)).map(unstored).transpose()?;
        scripts.undo.changes.push((key.clone(), before));
        Ok(())
    }

    fn put_back(&mut self, key: DataKey, before: Option<Unstored>) {
        let Some(Unstored { open, notes, grids }) = before else { return self.close_table(&key) };
        for (held, grid) in grids {
            if let Ok(mut held) = held.borrow_mut::<HeldGrid>() {
                held.0 = grid;
            }
        }
        if let Err(why) = self.scripts.machines[&open.pack].call_unmetered::<Value>("restore", &notes) {
            self.report_to_builders(open.pack, format!("a failed handler's changes are kept: {why}"));
        }
        self.scripts.open.all.insert(key.clone(), open);
        self.scripts.open.dirty.insert(key.clone());
        // It comes back as a new table, so nothing that a script worked out from the old one is used again.
        self.scripts.undo.to_close.insert(key);
    }
}
