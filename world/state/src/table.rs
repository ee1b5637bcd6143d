//! Tables that notice writes. Mutable access marks a row as changed, and within a savepoint keeps its old value.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut, RangeBounds};
use std::rc::Rc;

use slab::Slab;

use crate::EntityId;
use crate::directory::{Directory, NO_ROW};

/// Something whose changes can be taken back. Savepoints nest, and each is released or rolled back.
pub trait Undo {
    fn savepoint(&mut self);
    fn release(&mut self);
    fn roll_back(&mut self);
    /// Drops marks that nobody is going to read.
    fn forget_changes(&mut self) {}
    fn has_changes(&self) -> bool {
        false
    }
}

struct Row<V> {
    value: V,
    /// The log's epoch at the row's last mark, so that it is marked only once in each.
    marked_in: u64,
}

impl<V> Row<V> {
    fn unmarked(value: V) -> Row<V> {
        Row { value, marked_in: 0 }
    }
}

struct Log<K, V> {
    epoch: u64,
    changed: Vec<K>,
    /// What rows held before, oldest first. A row that did not exist has no value.
    before: Vec<(K, Option<V>)>,
    /// The length of `before` at each open savepoint.
    savepoints: Vec<usize>,
}

impl<K, V> Default for Log<K, V> {
    fn default() -> Self {
        Log { epoch: 1, changed: Vec::new(), before: Vec::new(), savepoints: Vec::new() }
    }
}

impl<K: Clone, V: Clone> Log<K, V> {
    fn note(&mut self, key: K, before: impl FnOnce() -> Option<V>) {
        if !self.savepoints.is_empty() {
            self.before.push((key.clone(), before()));
        }
        self.changed.push(key);
    }

    fn open<'a>(&mut self, row: &'a mut Row<V>, key: impl FnOnce() -> K) -> &'a mut V {
        if row.marked_in != self.epoch {
            row.marked_in = self.epoch;
            self.note(key(), || Some(row.value.clone()));
        }
        &mut row.value
    }

    fn take_changed(&mut self) -> std::vec::Drain<'_, K> {
        self.epoch += 1;
        self.changed.drain(..)
    }

    fn savepoint(&mut self) {
        self.epoch += 1;
        self.savepoints.push(self.before.len());
    }

    fn release(&mut self) {
        self.savepoints.pop();
        if self.savepoints.is_empty() {
            self.before.clear();
        }
    }

    /// The values to put back, newest first.
    fn roll_back(&mut self) -> Vec<(K, Option<V>)> {
        self.epoch += 1;
        let start = self.savepoints.pop().unwrap_or(self.before.len());
        self.before.drain(start..).rev().collect()
    }
}

/// One part of each entity that has it.
pub struct Parts<V> {
    directory: Rc<RefCell<Directory>>,
    column: usize,
    rows: Slab<(EntityId, Row<V>)>,
    log: Log<EntityId, V>,
}

impl<V> Default for Parts<V> {
    fn default() -> Self {
        Parts::listed_in(&Rc::default())
    }
}

impl<V> Parts<V> {
    pub(crate) fn listed_in(directory: &Rc<RefCell<Directory>>) -> Parts<V> {
        let column = directory.borrow_mut().add_column();
        Parts { directory: directory.clone(), column, rows: Slab::new(), log: Log::default() }
    }

    /// It is past the last row if the entity has none.
    #[inline]
    fn row_number(&self, id: EntityId) -> usize {
        RefCell::borrow(&self.directory).row(id, self.column) as usize
    }

    /// Returns what the row held before.
    fn replace_row(&mut self, id: EntityId, row: Option<Row<V>>) -> Option<V> {
        let before = self.rows.try_remove(self.row_number(id));
        if before.is_some() || row.is_some() {
            let number = row.map_or(NO_ROW, |row| self.rows.insert((id, row)) as u32);
            self.directory.borrow_mut().set_row(id, self.column, number);
        }
        before.map(|(_, row)| row.value)
    }
}

impl<V: Clone> Parts<V> {
    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&V> {
        self.rows.get(self.row_number(id)).map(|(_, row)| &row.value)
    }

    #[inline]
    pub fn contains_key(&self, id: EntityId) -> bool {
        self.row_number(id) != NO_ROW as usize
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// In no order.
    pub(crate) fn values(&self) -> impl Iterator<Item = &V> {
        self.rows.iter().map(|(_, (_, row))| &row.value)
    }

    /// In order, so that no result depends on where a row happens to lie.
    pub fn ids_where(&self, is_wanted: impl Fn(&V) -> bool) -> Vec<EntityId> {
        let wanted = self.rows.iter().filter(|(_, (_, row))| is_wanted(&row.value));
        let mut ids: Vec<_> = wanted.map(|(_, &(id, _))| id).collect();
        ids.sort_unstable();
        ids
    }

    pub fn ids(&self) -> Vec<EntityId> {
        self.ids_where(|_| true)
    }

    #[inline]
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut V> {
        let (_, row) = self.rows.get_mut(self.row_number(id))?;
        Some(self.log.open(row, || id))
    }

    pub fn get_or_default(&mut self, id: EntityId) -> &mut V
    where
        V: Default,
    {
        if !self.contains_key(id) {
            self.insert(id, V::default());
        }
        &mut self[id]
    }

    pub fn insert(&mut self, id: EntityId, value: V) {
        let before = self.replace_row(id, Some(Row { value, marked_in: self.log.epoch }));
        self.log.note(id, || before);
    }

    pub fn remove(&mut self, id: EntityId) -> Option<V> {
        let value = self.replace_row(id, None)?;
        self.log.note(id, || Some(value.clone()));
        Some(value)
    }

    /// The rows that have been marked since this was last called. One may come more than once.
    pub fn take_changed(&mut self) -> impl Iterator<Item = EntityId> {
        self.log.take_changed()
    }

    /// Adds or drops a row with no mark, as it comes from the disk or is left there.
    pub(crate) fn set_unmarked(&mut self, id: EntityId, value: Option<V>) {
        self.replace_row(id, value.map(Row::unmarked));
    }

    pub(crate) fn edit_unmarked(&mut self, id: EntityId, edit: impl FnOnce(&mut V))
    where
        V: Default,
    {
        if !self.contains_key(id) {
            self.set_unmarked(id, Some(V::default()));
        }
        let number = self.row_number(id);
        edit(&mut self.rows[number].1.value);
    }

    /// The rows that a rollback would change.
    pub(crate) fn changed_since_savepoint(&self) -> Vec<EntityId> {
        let start = self.log.savepoints.last().copied().unwrap_or(self.log.before.len());
        self.log.before[start..].iter().map(|&(id, _)| id).collect()
    }
}

impl<V: Clone> Index<EntityId> for Parts<V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: EntityId) -> &V {
        self.get(id).expect("the entity has this part")
    }
}

impl<V: Clone> IndexMut<EntityId> for Parts<V> {
    #[track_caller]
    fn index_mut(&mut self, id: EntityId) -> &mut V {
        self.get_mut(id).expect("the entity has this part")
    }
}

impl<V: Clone> Undo for Parts<V> {
    fn savepoint(&mut self) {
        self.log.savepoint();
    }

    fn release(&mut self) {
        self.log.release();
    }

    fn forget_changes(&mut self) {
        self.log.take_changed();
    }

    fn has_changes(&self) -> bool {
        !self.log.changed.is_empty()
    }

    fn roll_back(&mut self) {
        for (id, before) in self.log.roll_back() {
            self.set_unmarked(id, before);
        }
    }
}

/// Rows in the order of their keys.
pub struct Table<K, V> {
    rows: BTreeMap<K, Row<V>>,
    log: Log<K, V>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table { rows: BTreeMap::new(), log: Log::default() }
    }
}

impl<K: Clone + Ord, V: Clone> Table<K, V> {
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.rows.get(key).map(|row| &row.value)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.rows.contains_key(key)
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.rows.keys()
    }

    pub fn range(&self, keys: impl RangeBounds<K>) -> impl Iterator<Item = (&K, &V)> {
        self.rows.range(keys).map(|(key, row)| (key, &row.value))
    }

    pub fn get_mut<Q: Ord + ToOwned<Owned = K> + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        Some(self.log.open(self.rows.get_mut(key)?, || key.to_owned()))
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        if !self.rows.contains_key(&key) {
            self.insert(key.clone(), V::default());
        }
        self.get_mut(&key).expect("it is there by now")
    }

    pub fn insert(&mut self, key: K, value: V) {
        let before = self.rows.insert(key.clone(), Row { value, marked_in: self.log.epoch });
        self.log.note(key, || before.map(|row| row.value));
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let (key, row) = self.rows.remove_entry(key)?;
        self.log.note(key, || Some(row.value.clone()));
        Some(row.value)
    }

    /// The rows that have been marked since this was last called. One may come more than once.
    pub fn take_changed(&mut self) -> impl Iterator<Item = K> {
        self.log.take_changed()
    }

    /// Adds or drops a row with no mark, as it comes from the disk or is left there.
    pub(crate) fn set_unmarked(&mut self, key: K, value: Option<V>) {
        match value {
            Some(value) => self.rows.insert(key, Row::unmarked(value)),
            None => self.rows.remove(&key),
        };
    }
}

impl<K: Clone + Ord, V: Clone> Undo for Table<K, V> {
    fn savepoint(&mut self) {
        self.log.savepoint();
    }

    fn release(&mut self) {
        self.log.release();
    }

    fn forget_changes(&mut self) {
        self.log.take_changed();
    }

    fn has_changes(&self) -> bool {
        !self.log.changed.is_empty()
    }

    fn roll_back(&mut self) {
        for (key, before) in self.log.roll_back() {
            self.set_unmarked(key, before);
        }
    }
}

/// One value that is never saved, and that a rollback puts back.
#[derive(Default)]
pub struct Tracked<V> {
    value: V,
    /// For each open savepoint, what it held then, once it has been written since.
    before: Vec<Option<V>>,
}

impl<V> std::ops::Deref for Tracked<V> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.value
    }
}

impl<V: Clone> std::ops::DerefMut for Tracked<V> {
    fn deref_mut(&mut self) -> &mut V {
        if let Some(before) = self.before.last_mut() {
            before.get_or_insert_with(|| self.value.clone());
        }
        &mut self.value
    }
}

impl<V> Undo for Tracked<V> {
    fn savepoint(&mut self) {
        self.before.push(None);
    }

    fn release(&mut self) {
        let inner = self.before.pop().flatten();
        if let Some(outer @ None) = self.before.last_mut() {
            *outer = inner;
        }
    }

    fn roll_back(&mut self) {
        if let Some(before) = self.before.pop().flatten() {
            self.value = before;
        }
    }
}
