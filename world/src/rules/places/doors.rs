//! Changing a door, and putting it back as it was built without shutting anyone in.

use magesoul_content::schema::{Door, Exit, Room};
use magesoul_content::{Id, message};
use magesoul_state::{EntityId, Lock};

use crate::World;

/// For each room, the exits that lead into it, each with the room that it leaves.
struct WaysIn<'a>(Vec<Vec<(Id<Room>, &'a Exit)>>);

impl WaysIn<'_> {
    /// For each room, whether `goal` can be reached from it by the exits that `is_open` allows.
    fn leading_to(&self, goal: Id<Room>, is_open: impl Fn(&Exit) -> bool) -> Vec<bool> {
        let mut leads = vec![false; self.0.len()];
        leads[goal.index()] = true;
        let mut open = vec![goal];
        while let Some(room) = open.pop() {
            for &(from, exit) in &self.0[room.index()] {
                if is_open(exit) && !std::mem::replace(&mut leads[from.index()], true) {
                    open.push(from);
                }
            }
        }
        leads
    }
}

impl World {
    fn usual_lock(&self, door: Id<Door>) -> Lock {
        Lock::new(self.content.doors[door].closed, self.content.doors[door].locked)
    }

    pub(crate) fn door_lock(&self, door: Id<Door>) -> Lock {
        self.doors.get(self.content.doors.name(door)).map_or_else(|| self.usual_lock(door), |door| door.lock)
    }

    fn set_door_lock(&mut self, door: Id<Door>, lock: Lock) {
        let name = self.content.doors.name(door);
        if lock == self.usual_lock(door) {
            self.state.doors.remove(name);
        } else {
            let fingerprint = self.content.doors.fingerprint(door);
            self.state.doors.insert(name.to_owned(), magesoul_state::Door { lock, fingerprint });
        }
    }

    /// Changes a door by an action in the room of `at`, which need not be beside it. Those elsewhere beside it notice.
    pub(crate) fn set_door(&mut self, at: EntityId, door: Id<Door>, lock: Lock) {
        let before = self.door_lock(door);
        self.set_door_lock(door, lock);
        let Some(sides) = self.sides_of(door, self.room_definition_id(at)) else { return };
        self.needs_reset(self.room(sides[0]));
        let happens = match (before, lock) {
            _ if before == lock => return,
            (_, Lock::Open) => "doors.opens_itself",
            (Lock::Open, _) => "doors.closes_itself",
            _ => "doors.clicks",
        };
        let news = message!(happens, it = &self.content.doors[door].name);
        let elsewhere = sides.into_iter().filter(|&side| side != self.room_definition_id(at));
        let hearers: Vec<_> = elsewhere.flat_map(|side| self.players_in(self.room(side))).collect();
        for player in hearers {
            self.tell(player, &news);
        }
    }

    /// A room that has an exit through the door, and the room beyond. The first is `near` if that is one.
    fn sides_of(&self, door: Id<Door>, near: Id<Room>) -> Option<[Id<Room>; 2]> {
        let rooms = &self.content.rooms;
        std::iter::once(near).chain(rooms.ids()).find_map(|room| {
            let exit = rooms[room].exits.values().find(|exit| exit.door == Some(door))?;
            Some([room, exit.to])
        })
    }

    /// A door that cannot be locked yet is closed, and tried again at the next reset.
    pub(super) fn reset_door(&mut self, room: EntityId, door: Id<Door>) {
        let usual = self.usual_lock(door);
        let is_locking = usual == Lock::Locked && self.door_lock(door) != Lock::Locked;
        if is_locking && self.would_shut_anyone_in(door, self.room_definition_id(room)) {
            self.set_door_lock(door, Lock::Closed);
            self.needs_reset(room);
        } else {
            self.set_door_lock(door, usual);
        }
    }

    fn would_shut_anyone_in(&self, door: Id<Door>, near: Id<Room>) -> bool {
        let Some(sides) = self.sides_of(door, near).filter(|_| !self.online.is_empty()) else { return false };
        let shut_in = self.rooms_shut_in(door, sides);
        let has_key =
            |player| self.content.doors[door].key.is_some_and(|key| !self.carried(player, key).is_empty());
        self.online.values().any(|&player| {
            shut_in[self.room_definition_id(player).index()] && !self.is_ghost(player) && !has_key(player)
        })
    }

    /// For each room, whether locking the door would leave someone in it with no sure way out.
    fn rooms_shut_in(&self, door: Id<Door>, sides: [Id<Room>; 2]) -> Vec<bool> {
        let mut ways_in = WaysIn(vec![Vec::new(); self.content.rooms.count()]);
        for (id, room) in self.content.rooms.iter() {
            for exit in room.exits.values().filter(|exit| exit.door != Some(door)) {
                ways_in.0[exit.to.index()].push((id, exit));
            }
        }
        let is_sure =
            |exit: &Exit| !exit.hidden && exit.when.is_none() && self.exit_lock(exit) != Lock::Locked;
        let surely_home = ways_in.leading_to(self.content.start.home, is_sure);
        let perhaps_home = ways_in.leading_to(self.content.start.home, |_| true);
        let behind = sides.map(|side| ways_in.leading_to(side, |_| true));

        // The outside is the side with the better way home. Where neither has any, as on an island, it is the larger.
        let freedom = |side: usize| {
            let room = sides[side].index();
            let size =
                if perhaps_home[room] { 0 } else { behind[side].iter().filter(|&&leads| leads).count() };
            (surely_home[room], perhaps_home[room], size)
        };
        let outside = match freedom(0).cmp(&freedom(1)) {
            std::cmp::Ordering::Greater => Some(0),
            std::cmp::Ordering::Less => Some(1),
            std::cmp::Ordering::Equal => None,
        };
        let surely_out = outside.map(|side| ways_in.leading_to(sides[side], is_sure));
        let is_shut_in = |room: usize| {
            let is_behind = (0..2).any(|side| Some(side) != outside && behind[side][room]);
            is_behind && !surely_home[room] && surely_out.as_ref().is_none_or(|leads| !leads[room])
        };
        (0..self.content.rooms.count()).map(is_shut_in).collect()
    }
}
