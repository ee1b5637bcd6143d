//! Distance in rooms, for sight, ranged attacks and chases.

use indexmap::IndexMap;
use magesoul_content::schema::{Direction, Exit};
use magesoul_state::{EntityId, Lock};

use crate::World;
use crate::rules::message::Outcome;
use crate::rules::sight::Eye;

/// No sight or range goes further than this.
pub(crate) const FARTHEST: i64 = 8;

/// Rooms, nearest first, each with the way to it.
pub(crate) type Nearby = IndexMap<EntityId, Vec<Direction>, foldhash::fast::RandomState>;

impl World {
    /// Nothing passes a door, a guard, a condition or a border, or takes a ferry.
    pub(crate) fn is_clear(&self, from: EntityId, way: &Direction, exit: &Exit) -> bool {
        let here = self.room_definition(from);
        let there = &self.content.rooms[exit.to];
        let is_guard =
            |monster| Some(self.monsters[monster].definition) == exit.guard && !self.is_follower(monster);
        self.content.compass(way).is_some()
            && !exit.hidden
            && exit.when.is_none()
            && self.exit_lock(exit) == Lock::Open
            && (here.realm, &here.story) == (there.realm, &there.story)
            && (exit.guard.is_none() || !self.monsters_in(from).any(is_guard))
    }

    pub(crate) fn rooms_within(&self, of: EntityId, steps: i64) -> Nearby {
        self.rooms_by(of, steps, |_| true)
    }

    pub(crate) fn rooms_by(&self, of: EntityId, steps: i64, may_take: impl Fn(&Exit) -> bool) -> Nearby {
        let mut found = Nearby::from_iter([(self.room_of(of), Vec::new())]);
        let mut next = 0;
        while let Some((&room, path)) =
            found.get_index(next).filter(|(_, path)| (path.len() as i64) < steps.min(FARTHEST))
        {
            let path = path.clone();
            for (way, exit) in self.exits_of(room) {
                if self.is_clear(room, way, exit) && may_take(exit) {
                    found
                        .entry(self.room_beyond(room, exit))
                        .or_insert_with(|| [&path[..], std::slice::from_ref(way)].concat());
                }
            }
            next += 1;
        }
        found
    }

    /// Nothing if it is more than `most`.
    pub(crate) fn distance(&self, one: EntityId, other: EntityId, most: i64) -> Option<i64> {
        if self.room_of(one) == self.room_of(other) {
            return Some(0);
        }
        self.rooms_within(one, most).get(&self.room_of(other)).map(|path| path.len() as i64)
    }

    /// The rooms that a player or any of their followers can see, the player's own first.
    pub(crate) fn rooms_in_sight(&self, player: EntityId) -> Vec<EntityId> {
        let own = self.guilds_of(player).map(|guild| i64::from(guild.sight)).fold(0, i64::max)
            + self.bonus(player, "sight");
        let mut lookouts = IndexMap::from([(self.room_of(player), own)]);
        for follower in self.followers_of(player) {
            let sight = i64::from(self.content.rules.followers.sight) + self.bonus(follower, "sight");
            let best = lookouts.entry(self.room_of(follower)).or_default();
            *best = sight.max(*best);
        }
        let rooms = lookouts.into_iter().flat_map(|(room, sight)| self.rooms_within(room, sight).into_keys());
        rooms.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// The nearest that the words fit and `is_wanted`, or else the nearest that they fit.
    pub(crate) fn find_in_sight(
        &self,
        viewer: EntityId,
        words: &str,
        is_wanted: impl Fn(EntityId) -> bool,
    ) -> Outcome<EntityId> {
        let rooms = self.rooms_in_sight(viewer).into_iter().filter(|&room| self.is_lit(room));
        let mut seen: Vec<_> =
            rooms.flat_map(|room| self.monsters_in(room).chain(self.players_in(room))).collect();
        // Of two rats, `rat` is the one that the viewer's side is fighting.
        let is_engaged =
            |other: EntityId| self.vitals[other].foes.iter().any(|&foe| self.are_allies(viewer, foe));
        let is_counted = words.contains(|c: char| c.is_ascii_digit());
        seen.sort_by_cached_key(|&other| (!is_wanted(other), !is_counted && !is_engaged(other)));
        let phrase = self.phrase(words);
        let found = self.pick(Eye { viewer, lit: true }, &phrase, seen).first().copied();
        self.found(viewer, words, found.filter(|_| !phrase.words.is_empty()))
    }
}
