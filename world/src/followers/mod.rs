//! Followers: monsters that serve a player for a time.
//!
//! They have no heartbeats of their own. All of one player's take their turn together, so that it can be
//! told in a few lines. They are never saved, and go when their owner dies or leaves the world.

mod abilities;
mod orders;
mod tally;
mod turn;

use magesoul_content::{Id, schema};
pub(crate) use tally::Tally;

use crate::entity::EntityId;
use crate::script::{Event, Hook};
use crate::timers::Alarm;
use crate::{Millis, World};

pub(crate) struct Service {
    pub owner: EntityId,
    pub until: Option<Millis>,
    pub max_sp: i64,
    /// How long it takes to get anywhere. Within a heartbeat, it keeps up with its owner.
    pace: Millis,
    /// Whom it has been ordered to attack.
    pub target: Option<EntityId>,
    /// Whom it went for on its last turn.
    pub enemy: Option<EntityId>,
    /// The room that it has been ordered to hold. Without one it goes with its owner.
    pub post: Option<EntityId>,
    /// How long it has been on its way somewhere.
    travelled: Millis,
}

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
    pub(crate) fn service(&self, id: EntityId) -> Option<&Service> {
        self.monsters.get(id)?.service.as_deref()
    }

    fn service_mut(&mut self, id: EntityId) -> Option<&mut Service> {
        self.monsters.get_mut(id)?.service.as_deref_mut()
    }

    /// A follower's owner, or else `id` itself.
    pub(crate) fn master(&self, id: EntityId) -> EntityId {
        self.service(id).map_or(id, |service| service.owner)
    }

    pub(crate) fn followers(&self, owner: EntityId) -> impl Iterator<Item = EntityId> {
        let all = self.players.get(owner).into_iter().flat_map(|player| &player.followers);
        all.copied().filter(|&follower| self.exists(follower))
    }

    pub(crate) fn room_for_followers(&self, owner: EntityId) -> usize {
        let may_have = self.is_alive(owner) && self.realm(owner).is_none();
        usize::from(self.content.rules.followers.most).saturating_sub(self.followers(owner).count())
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
        let id = self.make_monster(kind);
        terms.level.into_iter().for_each(|level| self.set_monster_level(id, level.max(1)));
        let monster = &mut self.monsters[id];
        (monster.max_hp, monster.wc, monster.ac) = (
            terms.hp.unwrap_or(monster.max_hp).max(1),
            terms.wc.unwrap_or(monster.wc),
            terms.ac.unwrap_or(monster.ac),
        );
        self.put(id, room);
        self.enlist(id, owner, terms);
        (self.livings[id].hp, self.livings[id].sp) = (self.max_hp(id), self.max_sp(id));
        self.note_deed(id, "appear|appears", None, 0);
        self.run_hook(self.content.monsters.script(kind), Hook::Spawn, &Event::of(id));
        id
    }

    /// Makes a monster a follower. Its room will stock another.
    pub(crate) fn enlist(&mut self, id: EntityId, owner: EntityId, terms: Terms) {
        self.leave_fights(id);
        [Alarm::Heartbeat, Alarm::Wander, Alarm::Homing, Alarm::Recover]
            .into_iter()
            .for_each(|alarm| self.timers.cancel(id, alarm));
        if let Some(home) = self.monsters[id].home.take().filter(|&home| self.exists(home)) {
            self.rooms[home].residents.iter_mut().for_each(|resident| _ = resident.take_if(|it| *it == id));
            self.needs_reset(home);
        }
        let service = Service {
            owner,
            until: terms.time.map(|time| self.now + time),
            max_sp: terms.sp.unwrap_or(0),
            pace: terms.pace.unwrap_or(self.content.rules.heartbeat.0),
            target: None,
            enemy: None,
            post: Some(self.room_of(id)).filter(|_| !self.together(id, owner)),
            travelled: 0,
        };
        (self.monsters[id].service, self.monsters[id].quarry) = (Some(Box::new(service)), None);
        self.players[owner].followers = self.followers(owner).chain([id]).collect();
        self.ensure_alarm(owner, Alarm::Followers, self.time_to_next_beat(owner));
    }

    /// It leaves no corpse, and drops what it carries. A monster that fought only it turns on its owner.
    pub(crate) fn end_service(&mut self, id: EntityId, deed: &str) {
        if self.exists(id) {
            let (owner, foes) = (self.master(id), self.livings[id].foes.clone());
            self.note_deed(id, deed, None, 0);
            self.items_in(id)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|item| self.put(item, self.room_of(id)));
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

    pub(crate) fn dismiss_followers(&mut self, owner: EntityId) {
        self.followers(owner)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| self.end_service(it, "fade|fades away"));
        self.report_deeds();
    }

    pub(crate) fn move_follower(&mut self, id: EntityId, room: EntityId) {
        self.leave_fights(id);
        self.put(id, room);
        self.service_mut(id).into_iter().for_each(|service| service.travelled = 0);
    }

    /// Those in a room that is about to vanish rejoin their owner, or fade if they cannot move.
    pub(crate) fn clear_followers_from(&mut self, room: EntityId) {
        for id in self.monsters_in(room).filter(|&it| self.service(it).is_some()).collect::<Vec<_>>() {
            if self.is_rooted(id) {
                self.end_service(id, "fade|fades away");
            } else {
                self.service_mut(id).into_iter().for_each(|service| service.post = None);
                self.move_follower(id, self.room_of(self.master(id)));
                self.note_deed(id, "arrive|arrives", None, 0);
            }
        }
        self.report_deeds();
    }

    fn pace(&self, id: EntityId) -> Millis {
        self.service(id).map_or(0, |service| service.pace) * 100
            / (100 + self.bonus(id, "stride")).clamp(10, 1000) as Millis
    }

    /// Those quick enough come along as their owner leaves `from`.
    pub(crate) fn bring_followers(&mut self, owner: EntityId, from: EntityId) {
        let keeps_up = |&id: &EntityId| {
            self.room_of(id) == from
                && self.service(id).is_some_and(|it| {
                    it.post.is_none() && it.target.is_none_or(|target| !self.is_alive(target))
                })
                && !self.is_rooted(id)
                && self.pace(id) <= self.content.rules.heartbeat.0
        };
        let (along, room) = (self.followers(owner).filter(keeps_up).collect::<Vec<_>>(), self.room_of(owner));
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
                || self.livings[other].foes.iter().any(|&foe| is_ally(foe))
                || self
                    .monsters
                    .get(other)
                    .is_some_and(|it| it.quarry.is_some_and(|quarry| self.exists(quarry) && is_ally(quarry)))
                || (self.service(other).is_none()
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
        let of_follower =
            |it| self.service(it).and_then(|it| it.target.or(it.enemy)).filter(|&enemy| self.is_alive(enemy));
        self.opponent(id).or_else(|| of_follower(id)).or_else(|| self.followers(id).find_map(of_follower))
    }
}
