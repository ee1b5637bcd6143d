//! Quick answers about what a game has declared.

use crate::schema::{Compass, Currency, Direction, Pool};
use crate::values::lower_case;
use crate::{Content, Id};

impl Content {
    /// The pool that harm takes from. The engine's pack is read first, and declares it.
    pub fn hp(&self) -> Id<Pool> {
        Id::new(0)
    }

    pub fn pool_called(&self, name: &str) -> Option<Id<Pool>> {
        self.pools.ids().find(|&pool| self.pools.bare_name(pool) == name)
    }

    /// The pool that spells are paid from unless they name another, if the game has it.
    pub fn sp(&self) -> Option<Id<Pool>> {
        self.pool_called("sp")
    }

    /// The main currency.
    pub fn money(&self) -> &Currency {
        &self.currencies[self.rules.trade.currency]
    }

    /// Where a rule such as `melee.blow` is set, or else where the main currency is.
    pub(crate) fn rule_place(&self, field: &str) -> &crate::Place {
        self.rule_places.get(field).unwrap_or(self.currencies.place(self.rules.trade.currency))
    }

    pub fn has_levels(&self) -> bool {
        self.rules.advancement.levels.len() > 1
    }

    /// Nothing, for an exit whose name is only a word.
    pub fn compass(&self, way: &Direction) -> Option<&Compass> {
        self.directions.definitions.iter().find(|compass| compass.way == *way)
    }

    /// One of the game's directions, by its name or short form in lower case.
    pub fn direction_called(&self, word: &str) -> Option<Direction> {
        let is_called = |compass: &&Compass| compass.way.as_str() == word || compass.short == word;
        self.directions.definitions.iter().find(is_called).map(|compass| compass.way.clone())
    }

    /// The name of the exit that a typed word would mean.
    pub fn direction(&self, word: &str) -> Direction {
        let word = lower_case(word);
        self.direction_called(&word).unwrap_or_else(|| Direction::exactly(&word))
    }

    /// Exits are listed in this order.
    pub fn order_of(&self, way: &Direction) -> usize {
        self.directions.definitions.iter().position(|compass| compass.way == *way).unwrap_or(usize::MAX)
    }
}
