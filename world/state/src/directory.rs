//! Where each entity's rows are. All the tables of a state share one directory.
//!
//! In a large world most of a lookup's time is spent waiting for memory. An entry here is one cache line, and once it
//! has been read it says where every part of that entity is, and which parts it lacks. That is why this is not a
//! `HashMap`, which reads a second line first.

use crate::EntityId;

/// With the id, this many row numbers fill a cache line.
const COLUMNS: usize = 14;
pub(crate) const NO_ROW: u32 = u32::MAX;
const FIRST_CAPACITY: usize = 16;
/// 2^64 over the golden ratio. Multiplying by it spreads consecutive ids evenly, so that few collide.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry {
    id: EntityId,
    rows: [u32; COLUMNS],
}

impl Entry {
    const VACANT: Entry = Entry { id: EntityId::WORLD, rows: [NO_ROW; COLUMNS] };

    #[inline]
    fn is_vacant(&self) -> bool {
        // This compiles to a few vector instructions, where `==` would call `memcmp`.
        self.rows.iter().fold(NO_ROW, |all, row| all & row) == NO_ROW
    }
}

/// A hash table with linear probing. Its capacity is a power of two, and it is never full.
pub(crate) struct Directory {
    entries: Vec<Entry>,
    occupied: usize,
    columns: usize,
}

impl Default for Directory {
    fn default() -> Directory {
        Directory { entries: vec![Entry::VACANT; FIRST_CAPACITY], occupied: 0, columns: 0 }
    }
}

impl Directory {
    pub fn add_column(&mut self) -> usize {
        assert!(self.columns < COLUMNS, "another table needs another column");
        self.columns += 1;
        self.columns - 1
    }

    #[inline]
    fn wrapped(&self, place: usize) -> usize {
        place & (self.entries.len() - 1)
    }

    #[inline]
    fn home(&self, id: EntityId) -> usize {
        (id.0.wrapping_mul(SPREAD) >> (u64::BITS - self.entries.len().trailing_zeros())) as usize
    }

    /// Where the id is, or else where it would go.
    #[inline]
    fn place(&self, id: EntityId) -> usize {
        let home = self.home(id);
        if self.entries[home].id == id { home } else { self.probe(id, home) }
    }

    fn probe(&self, id: EntityId, mut place: usize) -> usize {
        while self.entries[place].id != id && !self.entries[place].is_vacant() {
            place = self.wrapped(place + 1);
        }
        place
    }

    /// It may be [`NO_ROW`].
    #[inline]
    pub fn row(&self, id: EntityId, column: usize) -> u32 {
        self.entries[self.place(id)].rows[column]
    }

    pub fn set_row(&mut self, id: EntityId, column: usize, row: u32) {
        if self.occupied >= self.entries.len() / 4 * 3 {
            self.grow();
        }
        let place = self.place(id);
        let entry = &mut self.entries[place];
        self.occupied += usize::from(entry.is_vacant());
        entry.id = id;
        entry.rows[column] = row;
        if entry.is_vacant() {
            self.occupied -= 1;
            self.close_gap(place);
        }
    }

    /// A search stops at a vacant entry, so those that had passed over this one move back.
    fn close_gap(&mut self, mut gap: usize) {
        let mut place = self.wrapped(gap + 1);
        while !self.entries[place].is_vacant() {
            let distance_from = |start: usize| self.wrapped(place.wrapping_sub(start));
            if distance_from(self.home(self.entries[place].id)) >= distance_from(gap) {
                self.entries[gap] = self.entries[place];
                gap = place;
            }
            place = self.wrapped(place + 1);
        }
        self.entries[gap] = Entry::VACANT;
    }

    fn grow(&mut self) {
        let larger = vec![Entry::VACANT; self.entries.len() * 2];
        for entry in std::mem::replace(&mut self.entries, larger) {
            if !entry.is_vacant() {
                let place = self.place(entry.id);
                self.entries[place] = entry;
            }
        }
    }
}
