//! What a living thing is or can do, by its kind and its effects.

use magesoul_content::schema::{Effect, Heals};
use magesoul_state::EntityId;

use crate::World;

impl World {
    pub(crate) fn has_effect_that(&self, id: EntityId, does: fn(&Effect) -> bool) -> bool {
        self.effects_in_force(id).any(|effect| does(&self.content.effects[effect.definition]))
    }

    pub(crate) fn is_held(&self, id: EntityId) -> bool {
        self.has_effect_that(id, |effect| effect.holds)
    }

    pub(crate) fn is_rooted(&self, id: EntityId) -> bool {
        self.has_effect_that(id, |effect| effect.roots || effect.holds)
            || self.monster_definition(id).is_some_and(|monster| monster.rooted)
    }

    pub(crate) fn is_flying(&self, id: EntityId) -> bool {
        !self.has_effect_that(id, |effect| effect.flies == Some(false))
            && (self.has_effect_that(id, |effect| effect.flies == Some(true))
                || self.monster_definition(id).is_some_and(|monster| monster.flies))
    }

    /// Whether it is of a kind that heals by itself just now.
    pub(crate) fn is_healing(&self, monster: EntityId) -> bool {
        self.monster_definition(monster).is_some_and(|it| match it.heals {
            Heals::Always => true,
            Heals::Night => self.is_night_at(monster),
            Heals::Never => false,
        })
    }
}
