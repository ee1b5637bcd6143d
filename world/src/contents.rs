//! What one entity holds, sorted by kind, so that a littered floor slows no fight and a crowd slows no search.

use crate::entity::EntityId;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Player,
    Monster,
    Item,
}

/// Players, then monsters, then items, each in the order that they came.
#[derive(Default)]
pub(crate) struct Contents {
    all: Vec<EntityId>,
    players: u32,
    livings: u32,
}

impl Contents {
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

    pub fn add(&mut self, id: EntityId, kind: Kind) {
        let place = match kind {
            Kind::Player => self.players as usize,
            Kind::Monster => self.livings as usize,
            Kind::Item => self.all.len(),
        };
        self.all.insert(place, id);
        self.players += u32::from(matches!(kind, Kind::Player));
        self.livings += u32::from(!matches!(kind, Kind::Item));
    }

    pub fn remove(&mut self, id: EntityId) {
        // What came last is the likeliest to go.
        let Some(place) = self.all.iter().rposition(|&held| held == id) else { return };
        self.all.remove(place);
        self.players -= u32::from(place < self.players as usize);
        self.livings -= u32::from(place < self.livings as usize);
    }
}
