//! What must be true of the world between any two tasks.

use crate::World;
use crate::entity::{EntityId, Use};
use crate::timers::Alarm;

impl World {
    /// Everything that is wrong. It reads the whole world, so it is for tests and play scripts.
    pub fn broken_invariants(&self) -> Vec<String> {
        let mut broken = Vec::new();
        let mut require = |holds: bool, id: EntityId, rule: &str| {
            if !holds {
                broken.push(format!(
                    "{}: {rule}",
                    self.entities.get(id).map_or("?", |_| self.name(id).as_str())
                ));
            }
        };
        let mut uids = std::collections::HashSet::new();
        for (id, entity) in &self.entities {
            let places = entity.parent.and_then(|parent| self.entities.get(parent));
            let places =
                places.map_or(0, |parent| parent.contents.all().iter().filter(|&&inner| inner == id).count());
            require(places == usize::from(!self.rooms.contains_key(id)), id, "is not in exactly one place");
            require(
                entity
                    .contents
                    .all()
                    .iter()
                    .all(|&inner| self.exists(inner) && self.parent(inner) == Some(id)),
                id,
                "holds a stray",
            );
            require(!entity.gone, id, "was never swept");
            require(uids.insert(entity.uid), id, "shares its uid");
        }
        for (id, living) in &self.livings {
            let mutual = |&foe: &EntityId| self.together(id, foe) && self.livings[foe].foes.contains(&id);
            require(living.foes.iter().all(mutual), id, "has a foe who is not fighting it here");
            require(
                living.foes.is_empty()
                    || self.service(id).is_some()
                    || self.timers.due(id, Alarm::Heartbeat).is_some(),
                id,
                "fights with no heartbeat",
            );
            require((0..=self.max_hp(id)).contains(&living.hp), id, "has hit points out of range");
            let is_led = |owner| {
                self.followers(owner).any(|it| it == id) && self.timers.due(owner, Alarm::Followers).is_some()
            };
            require(
                self.service(id).is_none_or(|it| self.is_alive(it.owner) && is_led(it.owner)),
                id,
                "serves nobody",
            );
            require(living.sp >= 0 && living.coins >= 0, id, "is in debt");
            require(
                self.items_in(id).filter(|&item| self.items[item].used == Use::Wielded).count() <= 1,
                id,
                "wields two",
            );
        }
        for (id, player) in &self.players {
            require(self.online.get(&player.key) == Some(&id), id, "is not listed as online");
            let maxima = [self.max_hp(id), self.max_sp(id)];
            require(player.maxima.is_none_or(|kept| kept == maxima), id, "has a stale prompt");
            require(
                player.leader.iter().chain(&player.group).all(|&other| self.exists(other)),
                id,
                "follows nobody",
            );
        }
        for (owner, alarm) in self.timers.all() {
            let owned = match alarm {
                Alarm::Hour => true,
                Alarm::EffectEnds(effect) | Alarm::EffectTicks(effect) => {
                    self.exists(owner) && self.effect_on(owner, effect).is_some()
                }
                _ => self.exists(owner),
            };
            require(owned, owner, &format!("has a leaked timer, {alarm:?}"));
        }
        broken
    }
}
