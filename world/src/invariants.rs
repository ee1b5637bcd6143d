//! What must be true of the world between any two tasks.

use magesoul_state::{Alarm, EntityId, Presence, Use};

use crate::World;

impl World {
    /// Everything that is wrong. It reads the whole world, so it is for tests and play scripts.
    pub fn broken_invariants(&self) -> Vec<String> {
        let mut broken = Vec::new();
        let mut require = |holds: bool, id: EntityId, rule: &str| {
            if !holds {
                broken
                    .push(format!("{}: {rule}", if self.exists(id) { self.name(id).as_str() } else { "?" }));
            }
        };
        for id in self.entities.ids() {
            let around = self.parent(id).map(|parent| self.contents(parent));
            let places = around.into_iter().flat_map(|around| around.all().iter().chain(around.kept()));
            let places = places.filter(|&&inner| inner == id).count();
            require(places == usize::from(!self.rooms.contains_key(id)), id, "is not in exactly one place");
            let is_inside =
                |&inner: &EntityId| self.exists(inner) == self.exists(id) && self.parent(inner) == Some(id);
            require(self.contents(id).all().iter().all(is_inside), id, "holds a stray");
            require(self.entities[id].presence != Presence::Gone, id, "was never swept");
            let scenes = &self.entities[id].scenes;
            require(
                scenes.iter().all(|it| self.scripts.pack_of_scene(it.number).is_some()),
                id,
                "has a dead scene",
            );
        }
        for id in self.livings.ids() {
            let living = &self.vitals[id];
            let mutual = |&foe: &EntityId| self.together(id, foe) && self.vitals[foe].foes.contains(&id);
            require(living.foes.iter().all(mutual), id, "has a foe who is not fighting it here");
            require(
                living.foes.is_empty()
                    || self.is_follower(id)
                    || self.timers.due(id, Alarm::Heartbeat).is_some(),
                id,
                "fights with no heartbeat",
            );
            require((0..=self.max_hp(id)).contains(&living.hp), id, "has hit points out of range");
            let is_led = |owner| {
                self.followers_of(owner).any(|it| it == id)
                    && self.timers.due(owner, Alarm::Followers).is_some()
            };
            require(
                self.followers.get(id).is_none_or(|it| self.is_alive(it.owner) && is_led(it.owner)),
                id,
                "serves nobody",
            );
            require(
                living.pools.iter().all(|&(_, points)| points >= 0) && self.livings[id].coins >= 0,
                id,
                "is in debt",
            );
            require(
                self.items_in(id).filter(|&item| self.items[item].used == Use::Wielded).count() <= 1,
                id,
                "wields two",
            );
        }
        for id in self.players.ids() {
            let player = &self.players[id];
            require(self.online.get(&player.key) == Some(&id), id, "is not listed as online");
            require(self.is_kept_prompt_true(id), id, "has a prompt that is out of date");
            require(
                player
                    .group
                    .is_none_or(|leader| self.players.get(leader).is_some_and(|it| it.members.contains(&id))),
                id,
                "is not among its group's members",
            );
            require(
                player.leader.iter().chain(&player.group).all(|&other| self.exists(other)),
                id,
                "follows nobody",
            );
        }
        for (&room, by_viewer) in &self.index.kept_rooms {
            for (&viewer, kept) in by_viewer {
                let fresh = self.worth_keeping(crate::rules::sight::Eye { viewer, lit: true }, room);
                require(
                    fresh == *kept && self.is_lit(room),
                    room,
                    "has a kept description that is out of date",
                );
            }
        }
        for (owner, alarm) in self.timers.all() {
            let owned = match alarm {
                Alarm::Hour | Alarm::StopWaiting => true,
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
