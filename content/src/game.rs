//! Quick answers about what a game has declared.

use crate::language::Part;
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

    /// Those that the prompt, the score and the gauges show.
    pub fn shown_pools(&self) -> impl Iterator<Item = (Id<Pool>, &Pool)> {
        self.pools.iter().filter(|(_, pool)| !pool.hidden)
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

    /// One of the game's directions, by what a player types for it, in lower case.
    pub fn direction_called(&self, word: &str) -> Option<Direction> {
        self.direction_named(self.vocabulary.id(Part::Exit, word))
    }

    /// By its id or its short form.
    fn direction_named(&self, name: &str) -> Option<Direction> {
        // Every command's word comes here, and its first letter nearly always settles it.
        let is_name = |known: &str| known.as_bytes().first() == name.as_bytes().first() && known == name;
        let is_called = |compass: &&Compass| is_name(compass.way.as_str()) || is_name(&compass.short);
        self.directions.definitions.iter().find(is_called).map(|compass| compass.way.clone())
    }

    /// What players read for an exit.
    pub fn exit_word<'a>(&'a self, way: &'a Direction) -> &'a str {
        self.vocabulary.shown(Part::Exit, way.as_str())
    }

    /// Whether an item's or an effect's `gives` may name this figure.
    pub fn can_be_given(&self, figure: &str) -> bool {
        crate::load::GIVEN.contains(&figure)
            || self.stats.ids().any(|stat| self.stats.bare_name(stat) == figure)
            || self.pools.iter().any(|(_, pool)| pool.max_figure == figure)
    }

    /// What players read for a stat, a slot or the like.
    pub fn label<'a>(&'a self, id: &'a str) -> &'a str {
        self.vocabulary.shown(Part::Label, id)
    }

    /// The name of the exit that a word would mean. A script's `u` means the same in every language.
    pub fn direction(&self, word: &str) -> Direction {
        let word = lower_case(word);
        let known = self.direction_named(&word).or_else(|| self.direction_called(&word));
        known.unwrap_or_else(|| Direction::exactly(self.vocabulary.id(Part::Exit, &word)))
    }

    /// Exits are listed in this order.
    pub fn order_of(&self, way: &Direction) -> usize {
        self.directions.definitions.iter().position(|compass| compass.way == *way).unwrap_or(usize::MAX)
    }
}
