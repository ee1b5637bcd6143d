//! Followers: monsters that serve a player for a time.
//!
//! They have no heartbeats of their own. All of one player's take their turn together, so that it can be
//! told in a few lines. They go when their owner dies or leaves the world.

mod abilities;
mod orders;
mod tally;
mod turn;

use magesoul_content::{Id, schema};

pub(crate) use tally::{Deed, Tally};

use crate::script::{Event, Hook};
use crate::{Millis, World};
use magesoul_state::Alarm;
use magesoul_state::{EntityId, Follower};

/// What a summoner sets in place of the definition's own figures.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    pub time: Option<Millis>,
    pub pace: Option<Millis>,
    pub level: Option<i64>,
    pub hp: Option<i64>,
    pub sp: Option<i64>,
    pub wc: Option<i64>,
    pub ac: Option<i64>,
}

impl World {
    pub(crate) fn is_follower(&self, id: EntityId) -> bool {
        self.followers.contains_key(id)
    }

    /// A follower's owner, or else `id` itself.
    pub(crate) fn master(&self, id: EntityId) -> EntityId {
        self.followers.get(id).map_or(id, |role| role.owner)
    }

    pub(crate) fn followers_of(&self, owner: EntityId) -> impl Iterator<Item = EntityId> {
        let all = self.players.get(owner).into_iter().flat_map(|player| &player.followers);
        all.copied().filter(|&follower| self.exists(follower))
    }

    pub(crate) fn room_for_followers(&self, owner: EntityId) -> usize {
        let may_have = self.is_alive(owner) && self.realm(owner).is_none();
        usize::from(self.content.rules.followers.most).saturating_sub(self.followers_of(owner).count())
            * usize::from(may_have)
    }

    /// One that is made away from its owner holds that room.
    pub(crate) fn summon(
        &mut self,
        owner: EntityId,
        kind: Id<schema::Monster>,
        room: EntityId,
        terms: Terms,
    ) -> EntityId {
        let id = self.make_monster(kind, room);
        if let Some(level) = terms.level {
            self.set_monster_level(id, level.max(1));
        }
        let monster = &mut self.state.monsters[id];
        monster.max_hp = terms.hp.unwrap_or(monster.max_hp).max(1);
        monster.wc = terms.wc.unwrap_or(monster.wc);
        monster.ac = terms.ac.unwrap_or(monster.ac);
        self.enlist(id, owner, terms);
        self.fill_pools(id);
        self.tally_action(id, Deed::Own("followers.appears"), None, 0);
        self.notify_definition(self.content.monsters.behaviour(kind), Hook::Spawn, &Event::of(id));
        id
    }

    /// Makes a monster a follower. Its room will stock another.
    pub(crate) fn enlist(&mut self, id: EntityId, owner: EntityId, terms: Terms) {
        self.leave_fights(id);
        [Alarm::Heartbeat, Alarm::Wander, Alarm::Homing, Alarm::Recover]
            .into_iter()
            .for_each(|alarm| self.state.timers.cancel(id, alarm));
        if let Some(home) = self.state.monsters[id].home.take().filter(|&home| self.exists(home)) {
            self.state.rooms[home]
                .residents
                .iter_mut()
                .for_each(|resident| _ = resident.take_if(|it| *it == id));
            self.needs_reset(home);
        }
        let follower = Follower {
            owner,
            until: terms.time.map(|time| self.now + time),
            max_sp: terms.sp.unwrap_or(0),
            pace: terms.pace.unwrap_or(self.content.rules.heartbeat.0),
            target: None,
            enemy: None,
            post: Some(self.room_of(id)).filter(|_| !self.together(id, owner)),
            travelled: 0,
        };
        self.state.followers.insert(id, follower);
        self.state.vitals[id].quarry = None;
        self.state.players[owner].followers = self.followers_of(owner).chain([id]).collect();
        self.state.ensure_alarm(owner, Alarm::Followers, self.time_to_next_beat(owner));
    }

    /// It leaves no corpse, and drops what it carries. A monster that fought only it turns on its owner.
    pub(crate) fn dismiss(&mut self, id: EntityId, deed: Deed) {
        if self.exists(id) {
            let owner = self.master(id);
            let foes = self.vitals[id].foes.clone();
            self.tally_action(id, deed, None, 0);
            self.drop_belongings(id);
            self.destroy(id);
            for foe in foes {
                let is_free =
                    self.is_alive(foe) && !self.is_player(self.master(foe)) && !self.is_fighting(foe);
                if is_free && self.is_alive(owner) && self.may_harm(foe, owner).is_ok() {
                    self.engage(foe, owner);
                }
            }
        }
    }

    /// They are litter from then on, and so are cleared away in time. What is bound goes with the follower.
    fn drop_belongings(&mut self, id: EntityId) {
        let loose: Vec<_> = self.items_in(id).filter(|&item| !self.item_definition(item).bound).collect();
        for item in loose {
            self.put(item, self.room_of(id));
            if self.exists(item) {
                self.mark_placed(item);
            }
        }
    }

    pub(crate) fn dismiss_followers(&mut self, owner: EntityId) {
        self.followers_of(owner).collect::<Vec<_>>().into_iter().for_each(|it| self.dismiss(it, Deed::FADES));
        self.show_tally();
    }

    pub(crate) fn move_follower(&mut self, id: EntityId, room: EntityId) {
        self.leave_fights(id);
        self.put(id, room);
        if let Some(role) = self.state.followers.get_mut(id) {
            role.travelled = 0;
        }
    }

    /// Those in a room that is about to vanish rejoin their owner, or fade if they cannot move.
    pub(crate) fn clear_followers_from(&mut self, room: EntityId) {
        for id in self.monsters_in(room).filter(|&it| self.is_follower(it)).collect::<Vec<_>>() {
            if self.is_rooted(id) {
                self.dismiss(id, Deed::FADES);
            } else {
                if let Some(role) = self.state.followers.get_mut(id) {
                    role.post = None;
                }
                self.move_follower(id, self.room_of(self.master(id)));
                self.tally_action(id, Deed::ARRIVES, None, 0);
            }
        }
        self.show_tally();
    }

    fn pace(&self, id: EntityId) -> Millis {
        self.followers.get(id).map_or(0, |role| role.pace) * 100
            / (100 + self.bonus(id, "stride")).clamp(10, 1000) as Millis
    }

    /// Those quick enough come along as their owner leaves `from`.
    pub(crate) fn bring_followers(&mut self, owner: EntityId, from: EntityId) {
        let keeps_up = |&id: &EntityId| {
            self.room_of(id) == from
                && self.followers.get(id).is_some_and(|it| {
                    it.post.is_none() && it.target.is_none_or(|target| !self.is_alive(target))
                })
                && !self.is_rooted(id)
                && self.pace(id) <= self.content.rules.heartbeat.0
        };
        let along = self.followers_of(owner).filter(keeps_up).collect::<Vec<_>>();
        let room = self.room_of(owner);
        if self.realm(room).is_none() {
            along.into_iter().for_each(|follower| self.move_follower(follower, room));
        }
    }

    /// Those in a room who are on the side of `id`, or against it.
    pub(crate) fn side_of(&self, id: EntityId, room: EntityId, side: schema::Side) -> Vec<EntityId> {
        let serves_player = self.is_player(self.master(id));
        // Monsters that serve nobody are all of one side.
        let is_ally =
            |other| self.are_allies(id, other) || (!serves_player && !self.is_player(self.master(other)));
        let is_hostile = |other: EntityId| {
            !serves_player
                || self.vitals[other].foes.iter().any(|&foe| is_ally(foe))
                || self.vitals[other].quarry.is_some_and(|quarry| self.exists(quarry) && is_ally(quarry))
                || (!self.is_follower(other)
                    && self.monster_definition(other).is_some_and(|it| it.aggressive))
        };
        let fits = |&other: &EntityId| match side {
            _ if !self.is_alive(other) => false,
            schema::Side::Allies => is_ally(other),
            schema::Side::Followers => is_ally(other) && !self.is_player(other),
            schema::Side::Enemies => !is_ally(other) && is_hostile(other) && self.may_harm(id, other).is_ok(),
        };
        self.livings_in(room).filter(fits).collect()
    }

    /// Whom a player fights, in person or through followers.
    pub(crate) fn enemy_of(&self, id: EntityId) -> Option<EntityId> {
        let of_follower = |it| {
            self.followers.get(it).and_then(|it| it.target.or(it.enemy)).filter(|&enemy| self.is_alive(enemy))
        };
        self.opponent(id).or_else(|| of_follower(id)).or_else(|| self.followers_of(id).find_map(of_follower))
    }
}
