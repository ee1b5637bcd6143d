//! What one entity holds, sorted by kind, so that a littered floor slows no fight and a crowd slows no search.

use crate::EntityId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Player,
    Monster,
    Item,
    /// An item that has no definition.
    Kept,
}

/// Players, then monsters, then items, each in the order that they came.
#[derive(Clone, Default)]
pub struct Contents {
    all: Vec<EntityId>,
    players: u32,
    livings: u32,
    kept: Vec<EntityId>,
}

impl Contents {
    pub(crate) const EMPTY: &Contents =
        &Contents { all: Vec::new(), players: 0, livings: 0, kept: Vec::new() };

    pub fn all(&self) -> &[EntityId] {
        &self.all
    }

    pub fn players(&self) -> &[EntityId] {
        &self.all[..self.players as usize]
    }

    pub fn monsters(&self) -> &[EntityId] {
        &self.all[self.players as usize..self.livings as usize]
    }

    pub fn livings(&self) -> &[EntityId] {
        &self.all[..self.livings as usize]
    }

    pub fn items(&self) -> &[EntityId] {
        &self.all[self.livings as usize..]
    }

    pub fn all_but_players(&self) -> &[EntityId] {
        &self.all[self.players as usize..]
    }

    /// These are in none of the other lists.
    pub fn kept(&self) -> &[EntityId] {
        &self.kept
    }

    pub(crate) fn add(&mut self, id: EntityId, kind: Kind) {
        let place = match kind {
            Kind::Player => self.players as usize,
            Kind::Monster => self.livings as usize,
            Kind::Item => self.all.len(),
            Kind::Kept => return self.kept.push(id),
        };
        self.all.insert(place, id);
        self.players += u32::from(matches!(kind, Kind::Player));
        self.livings += u32::from(!matches!(kind, Kind::Item));
    }

    pub(crate) fn add_player_at(&mut self, place: usize, id: EntityId) {
        self.all.insert(place, id);
        self.players += 1;
        self.livings += 1;
    }

    pub(crate) fn remove(&mut self, id: EntityId) {
        self.kept.retain(|&kept| kept != id);
        // What came last is the likeliest to go.
        let Some(place) = self.all.iter().rposition(|&held| held == id) else { return };
        self.all.remove(place);
        self.players -= u32::from(place < self.players as usize);
        self.livings -= u32::from(place < self.livings as usize);
    }
}
