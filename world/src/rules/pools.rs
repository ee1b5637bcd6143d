//! Hit points, and whatever other pools the game declares.

use magesoul_content::Id;
use magesoul_content::schema::{Hook, Pool};
use magesoul_state::EntityId;

use super::combat::Harm;
use super::figures::MAX_AMOUNT;
use crate::World;
use crate::script::Event;

impl World {
    pub(crate) fn points(&self, id: EntityId, pool: Id<Pool>) -> i64 {
        if pool == self.content.hp() {
            return self.vitals[id].hp;
        }
        self.saved_points(id, pool).unwrap_or_else(|| self.first_points(id, pool))
    }

    fn saved_points(&self, id: EntityId, pool: Id<Pool>) -> Option<i64> {
        self.vitals[id].pools.iter().find(|(own, _)| *own == pool).map(|&(_, points)| points)
    }

    pub(crate) fn first_points(&self, id: EntityId, pool: Id<Pool>) -> i64 {
        let most = self.max_points(id, pool);
        let starts = self.content.pools[pool].starts.as_ref();
        starts.map_or(most, |starts| self.work_out(starts, id).clamp(0, most))
    }

    /// Of the guilds that set it, the most generous holds. A monster has only hit points, and a follower spell points too.
    pub(crate) fn max_points(&self, id: EntityId, pool: Id<Pool>) -> i64 {
        let definition = &self.content.pools[pool];
        let is_hp = pool == self.content.hp();
        let base = match self.monsters.get(id) {
            Some(monster) if is_hp => monster.max_hp,
            Some(_) => match self.followers.get(id).filter(|_| Some(pool) == self.content.sp()) {
                Some(role) => role.max_sp,
                None => return 0,
            },
            None => {
                let of_guilds = self.guilds_of(id).filter_map(|guild| guild.max.get(&pool));
                let of_guilds = of_guilds.map(|formula| self.work_out(formula, id)).max();
                of_guilds.unwrap_or_else(|| self.work_out(&definition.max, id))
            }
        };
        (base + self.bonus(id, &definition.max_figure)).max(is_hp.into())
    }

    pub(crate) fn max_hp(&self, id: EntityId) -> i64 {
        self.max_points(id, self.content.hp())
    }

    /// Hit points as a percentage of the most.
    pub(crate) fn health(&self, id: EntityId) -> i64 {
        self.vitals[id].hp * 100 / self.max_hp(id)
    }

    /// Past any limit, as a play script sets the scene.
    pub(crate) fn set_points(&mut self, id: EntityId, pool: Id<Pool>, points: i64) {
        let is_hp = pool == self.content.hp();
        let vitals = &mut self.state.vitals[id];
        match vitals.pools.iter_mut().find(|(own, _)| *own == pool) {
            _ if is_hp => vitals.hp = points,
            Some((_, own)) => *own = points,
            None => {
                vitals.pools.reserve_exact(1);
                vitals.pools.push((pool, points));
            }
        }
    }

    /// The one path for healing, and for paying. Hit points are lost only by [`World::harm`].
    pub(crate) fn add_points(&mut self, id: EntityId, pool: Id<Pool>, points: i64) {
        self.add_points_quietly(id, pool, points);
        self.wake(id);
    }

    fn add_points_quietly(&mut self, id: EntityId, pool: Id<Pool>, points: i64) {
        let most = self.max_points(id, pool);
        let (old, new) = if pool == self.content.hp() {
            (Some(self.vitals[id].hp), (self.vitals[id].hp + points.max(0)).min(most))
        } else {
            let old = self.saved_points(id, pool).or((most == 0).then_some(0));
            (old, (old.unwrap_or_else(|| self.first_points(id, pool)) + points).clamp(0, most))
        };
        if old != Some(new) {
            self.set_points(id, pool, new);
        }
    }

    /// A change from food, an effect, a reaction or the surroundings.
    pub(crate) fn change_points(&mut self, id: EntityId, pool: Id<Pool>, points: i64) {
        match pool == self.content.hp() {
            _ if !self.is_alive(id) => {}
            true if points < 0 => _ = self.harm(id, Harm::of(-points)),

            _ => self.add_points(id, pool, points),
        }
    }

    /// Healing from outside, which hooks may change.
    pub(crate) fn offer_healing(&mut self, id: EntityId, hp: i64) {
        if hp > 0 && self.is_alive(id) {
            let hp =
                self.adjust(id, Hook::BeforeHeal, hp, |_, amount| Event::default().data("amount", amount));
            self.change_points(id, self.content.hp(), hp);
        }
    }

    pub(crate) fn heal(&mut self, id: EntityId, hp: i64) {
        self.add_points(id, self.content.hp(), hp);
    }

    /// Adds to hit points, and to each other pool that rest would bring back.
    pub(crate) fn refresh(&mut self, id: EntityId, points: i64) {
        for pool in self.content.pools.ids() {
            if pool == self.content.hp() || self.content.pools[pool].recovers > 0 {
                self.add_points(id, pool, points);
            }
        }
    }

    pub(crate) fn fill_pools(&mut self, id: EntityId) {
        self.state.vitals[id].pools.clear();
        self.heal(id, MAX_AMOUNT);
        self.refigure(id);
    }

    /// Keeps each pool within its limit after that may have changed.
    pub(crate) fn refigure(&mut self, id: EntityId) {
        for pool in self.content.pools.ids() {
            self.add_points_quietly(id, pool, 0);
        }
        self.wake(id);
    }

    pub(crate) fn is_rested(&self, id: EntityId) -> bool {
        let mut recovering = self.content.pools.iter().filter(|(_, pool)| pool.recovers > 0);
        recovering.all(|(pool, _)| self.points(id, pool) >= self.max_points(id, pool))
    }

    fn is_watched(&self, pool: Id<Pool>) -> bool {
        !self.content.pools[pool].changes.is_empty()
            || self.has_hook(self.content.pools.behaviour(pool), Hook::Empty)
    }

    /// Whether a player needs a heartbeat even when rested.
    pub(crate) fn has_watched_pools(&self) -> bool {
        self.content.pools.ids().any(|pool| self.is_watched(pool))
    }

    pub(crate) fn is_draining(&self, id: EntityId) -> bool {
        self.content.pools.iter().any(|(pool, it)| it.drains.is_some() && self.points(id, pool) > 0)
    }

    /// One heartbeat's worth of each pool's `drains`.
    pub(crate) fn drain(&mut self, id: EntityId) {
        if !self.is_draining(id) {
            return;
        }
        let content = self.content.clone();
        let beats = self.vitals[id].draining_beats.wrapping_add(1);
        for (pool, definition) in content.pools.iter() {
            if definition.drains.is_some_and(|every| beats % every == 0)
                && self.is_alive(id)
                && self.points(id, pool) > 0
            {
                self.wear_down(id, pool, -1);
            }
        }
        self.state.vitals[id].draining_beats = if self.is_draining(id) { beats } else { 0 };
    }

    /// Makes a change that time brings, and tells the pool if it took the last point.
    fn wear_down(&mut self, id: EntityId, pool: Id<Pool>, points: i64) {
        let had_some = self.points(id, pool) > 0;
        self.change_points(id, pool, points);
        if had_some && self.is_alive(id) && self.points(id, pool) == 0 {
            self.notify_definition(self.content.pools.behaviour(pool), Hook::RunOut, &Event::of(id));
        }
    }

    /// One heartbeat's worth of each pool's `changes`. They pass over a player who is in a realm or has no link.
    pub(crate) fn drift(&mut self, id: EntityId) {
        let content = self.content.clone();
        for (pool, definition) in content.pools.iter() {
            if !self.is_watched(pool)
                || !self.is_alive(id)
                || self.is_out_of_reach(id)
                || self.realm(id).is_some()
            {
                continue;
            }
            if let Some(change) = definition.changes.iter().find(|change| self.holds(id, &change.when)) {
                self.wear_down(id, pool, self.work_out(&change.by, id));
            }
            if self.is_alive(id) && self.points(id, pool) == 0 {
                self.notify_definition(content.pools.behaviour(pool), Hook::Empty, &Event::of(id));
            }
        }
    }
}
