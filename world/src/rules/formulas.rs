//! Working out a pack's formulas.

use magesoul_content::values::{Figures, Formula};
use magesoul_state::EntityId;

use super::figures::MAX_AMOUNT;
use crate::World;

/// A formula's view: some named values, and otherwise one living thing's figures.
struct FormulaScope<'a> {
    world: &'a World,
    subject: Option<EntityId>,
    given: &'a [(&'a str, i64)],
}

impl Figures for FormulaScope<'_> {
    fn figure(&self, name: &str) -> i64 {
        let given = self.given.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
        given.or_else(|| self.world.figure(self.subject?, name)).unwrap_or(0)
    }

    fn random(&self, below: i64) -> i64 {
        self.world.chance.below(below)
    }
}

impl World {
    pub(crate) fn work_out(&self, formula: &Formula, subject: EntityId) -> i64 {
        self.work_out_with(formula, Some(subject), &[])
    }

    pub(crate) fn work_out_with(
        &self,
        formula: &Formula,
        subject: Option<EntityId>,
        given: &[(&str, i64)],
    ) -> i64 {
        formula.value(&FormulaScope { world: self, subject, given }).clamp(-MAX_AMOUNT, MAX_AMOUNT)
    }
}
