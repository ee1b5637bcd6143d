//! Who can see what, and so what they call it. Every name that a player reads comes through here.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_state::EntityId;

use crate::World;

/// A viewer, with the light where they stand worked out once.
#[derive(Clone, Copy)]
pub(crate) struct Eye {
    pub viewer: EntityId,
    pub lit: bool,
}

impl World {
    pub(crate) fn eye(&self, viewer: EntityId) -> Eye {
        Eye { viewer, lit: self.is_lit(viewer) }
    }

    /// Whether there is light in the room of `id`: its own, plus every light in it, carried or not.
    pub(crate) fn is_lit(&self, id: EntityId) -> bool {
        let mut light = i64::from(self.room_definition(id).light);
        let mut present = self.contents(self.room_of(id)).all().iter();
        while light <= 0 {
            let Some(&thing) = present.next() else { return false };
            light += self.light_from(thing);
        }
        true
    }

    fn light_from(&self, id: EntityId) -> i64 {
        let Some(item) = self.items.get(id) else {
            return self.bonus(id, "light").max(0)
                + self.items_in(id).map(|item| self.light_from(item)).sum::<i64>();
        };
        let definition = self.item_definition(id);
        if item.burning || definition.fuel.is_none() { definition.light.max(0).into() } else { 0 }
    }

    /// Whether `viewer` can tell that `thing` is there, given light.
    pub(crate) fn notices(&self, viewer: EntityId, thing: EntityId) -> bool {
        viewer == thing
            || !self.is_concealed_from(viewer, thing)
            || self.vitals.get(viewer).is_some_and(|vitals| vitals.revealed.contains(&thing))
            || self.livings_in(self.room_of(thing)).any(|scout| {
                self.has_effect_that(scout, |effect| effect.reveals) && self.are_allies(viewer, scout)
            })
    }

    fn is_concealed_from(&self, viewer: EntityId, thing: EntityId) -> bool {
        self.is_hidden(thing)
            || (self.has_effect_that(thing, |effect| effect.hides) && self.level(viewer) < self.level(thing))
    }

    /// Tucked away where a search could find it.
    pub(crate) fn is_hidden(&self, thing: EntityId) -> bool {
        match self.items.get(thing) {
            Some(item) => {
                let on_floor = || self.parent(thing).is_some_and(|holder| self.rooms.contains_key(holder));
                self.item_definition(thing).hidden && !item.placed && on_floor()
            }
            None => {
                self.monster_definition(thing).is_some_and(|it| it.hidden)
                    && self.vitals[thing].foes.is_empty()
            }
        }
    }

    pub(crate) fn sees(&self, eye: Eye, thing: EntityId) -> bool {
        let by_touch = || {
            self.outwards(thing).any(|holder| holder == eye.viewer || self.is_corpse_of(holder, eye.viewer))
        };
        (eye.lit || by_touch()) && self.notices(eye.viewer, thing)
    }

    /// Lets `viewer` see a hidden or invisible thing until one of them leaves the room.
    pub(crate) fn reveal(&mut self, viewer: EntityId, thing: EntityId) {
        if !self.notices(viewer, thing) && self.together(viewer, thing) && self.is_player(viewer) {
            self.state.vitals[viewer].revealed.push(thing);
        }
    }

    /// Whether there could be anyone who does not notice it.
    pub(crate) fn may_be_unseen(&self, thing: EntityId) -> bool {
        self.is_hidden(thing) || self.has_effect_that(thing, |effect| effect.hides)
    }

    /// Its name, or "someone". The message that it stands in chooses its article and case.
    pub(crate) fn seen_name(&self, eye: Eye, thing: EntityId) -> Value {
        let language = &self.content.language;
        if !self.sees(eye, thing) {
            language.name(if self.livings.contains_key(thing) { "someone" } else { "something" }).into()
        } else if self.is_ghost(thing) {
            message!("sight.ghost_of", ghost = language.name("ghost"), name = self.name(thing))
        } else {
            self.name(thing).into()
        }
    }

    /// What `viewer` calls someone heard from afar, where light does not matter.
    pub(crate) fn far_name(&self, viewer: EntityId, thing: EntityId) -> Value {
        if self.notices(viewer, thing) {
            self.name(thing).into()
        } else {
            self.content.language.name("someone").into()
        }
    }

    /// [`World::seen_name`] for one use.
    pub(crate) fn named_for(&self, viewer: EntityId, thing: EntityId) -> Value {
        self.seen_name(self.eye(viewer), thing)
    }
}
