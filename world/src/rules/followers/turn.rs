//! The turn of all of one player's followers. Each in its order may age, heal, move, cast and strike.

use std::collections::BTreeMap;

use magesoul_content::schema::{Side, Stance};
use magesoul_state::{Alarm, EntityId};

use crate::World;
use crate::rules::followers::Deed;
use crate::rules::places::Nearby;

/// What a turn works out once for all who take it.
struct Field {
    owner: EntityId,
    /// By room and range.
    ranges: BTreeMap<(EntityId, i64), Nearby>,
    sight: Option<Vec<EntityId>>,
    /// By room.
    enemies: BTreeMap<EntityId, Vec<EntityId>>,
}

impl Field {
    fn within(&mut self, world: &World, follower: EntityId) -> &Nearby {
        let room = world.room_of(follower);
        let range = world.longest_range(follower);
        self.ranges.entry((room, range)).or_insert_with(|| world.rooms_within(room, range))
    }

    fn sees(&mut self, world: &World, room: EntityId) -> bool {
        self.sight.get_or_insert_with(|| world.rooms_in_sight(self.owner)).contains(&room)
    }

    /// How far off the victim is, if a blow would reach it from where the follower stands.
    fn shot(&mut self, world: &World, follower: EntityId, victim: EntityId) -> Option<i64> {
        let room = world.room_of(victim);
        let rooms = if room == world.room_of(follower) {
            0
        } else {
            self.within(world, follower).get(&room)?.len() as i64
        };
        let is_clear = rooms == 0 || (self.sees(world, room) && world.is_exposed_to(victim, follower));
        (world.can_strike(follower, victim, rooms) && is_clear).then_some(rooms)
    }
}

impl World {
    pub(crate) fn followers_turn(&mut self, owner: EntityId) {
        let mut field = Field { owner, ranges: BTreeMap::new(), sight: None, enemies: BTreeMap::new() };
        for follower in self.followers_of(owner).collect::<Vec<_>>() {
            match self.followers.get(follower).filter(|_| self.exists(follower)).map(|role| role.until) {
                Some(Some(until)) if until <= self.now => self.dismiss(follower, Deed::FADES),
                Some(_) => self.follower_turn(follower, &mut field),
                None => {}
            }
        }
        if self.followers_of(owner).next().is_some() {
            self.state.set_alarm(owner, Alarm::Followers, self.content.rules.heartbeat.0);
        }
    }

    fn follower_turn(&mut self, id: EntityId, field: &mut Field) {
        self.mend_follower(id);
        if self.is_held(id) {
            return;
        }
        let ordered = self.followers.get(id).and_then(|role| role.target).filter(|&target| {
            self.is_alive(target)
                && self.may_harm(id, target).is_ok()
                && field.sees(self, self.room_of(target))
        });
        let enemy = ordered.or_else(|| self.pick_enemy(id, field));
        if let Some(role) = self.state.followers.get_mut(id) {
            role.target = ordered;
            role.enemy = enemy;
        }
        let shot = enemy.and_then(|enemy| field.shot(self, id, enemy));
        let is_engaged = ordered.is_some() && shot.is_some();
        if !is_engaged && self.advance_follower(id, ordered) {
            return;
        }
        self.autocast(id, enemy);
        match enemy.zip(shot).filter(|_| self.exists(id)) {
            Some((enemy, rooms)) => self.strike_for_a_beat(id, enemy, rooms),
            None => self.wind_up(id, self.content.rules.heartbeat.0),
        }
    }

    fn mend_follower(&mut self, id: EntityId) {
        let rules = &self.content.rules.followers;
        let heals = if self.is_healing(id) { rules.heals } else { 0 };
        let shares = [(Some(self.content.hp()), heals), (self.content.sp(), rules.recovers)];
        for (pool, percent) in shares {
            if let Some(pool) = pool {
                self.add_points(id, pool, (self.max_points(id, pool) * i64::from(percent) + 99) / 100);
            }
        }
    }

    /// The nearest that its stance allows and a blow reaches, or else one beside it for its abilities.
    fn pick_enemy(&self, id: EntityId, field: &mut Field) -> Option<EntityId> {
        let stance = Some(self.stance(id)).filter(|&stance| stance != Stance::Passive)?;
        let is_watched = self.clients[field.owner].session.is_some();
        let owner = field.owner;
        let mut unreached = None;
        for room in field.within(self, id).keys().copied().collect::<Vec<_>>() {
            let enemies =
                field.enemies.entry(room).or_insert_with(|| self.side_of(owner, room, Side::Enemies)).clone();
            for enemy in enemies {
                let is_roused = self.vitals[enemy].foes.iter().any(|&foe| self.are_allies(id, foe))
                    || self.vitals[enemy].quarry.is_some();
                let is_wanted =
                    is_roused || (stance == Stance::Aggressive && is_watched && self.notices(id, enemy));
                if is_wanted && self.is_alive(enemy) && self.room_of(enemy) == room {
                    if field.shot(self, id, enemy).is_some() {
                        return Some(enemy);
                    }
                    unreached = unreached.or(Some(enemy).filter(|_| self.together(id, enemy)));
                }
            }
        }
        unreached
    }

    /// Spends the turn on the way to its target, its post or its owner. Says whether it is not there yet.
    fn advance_follower(&mut self, id: EntityId, target: Option<EntityId>) -> bool {
        let pace = self.pace(id);
        let beat = self.content.rules.heartbeat.0;
        let Some(role) = self.followers.get(id).filter(|_| !self.is_rooted(id)) else { return false };
        let goal = self.room_of(target.or(role.post.filter(|&post| self.exists(post))).unwrap_or(role.owner));
        let is_there = goal == self.room_of(id);
        let travelled = role.travelled + beat;
        let is_busy =
            target.is_none() && role.post.is_none() && role.enemy.is_some() && !self.is_fighting(role.owner);
        // One that is left behind in a fight finishes it, unless its owner needs it more.
        if is_there || (is_busy && self.is_fighting(id)) {
            return false;
        }
        if travelled < pace {
            if let Some(role) = self.state.followers.get_mut(id) {
                role.travelled = travelled;
            }
        } else {
            self.move_follower(id, goal);
            self.tally_action(id, Deed::ARRIVES, None, 0);
            if let Some(target) = target.filter(|&it| self.can_strike(id, it, 0)) {
                self.engage(id, target);
            }
        }
        true
    }
}
