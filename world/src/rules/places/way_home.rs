//! Nobody logs in to find that a door has locked behind them while they were away.

use std::collections::{HashMap, VecDeque};

use magesoul_content::Id;
use magesoul_content::schema::{Door, Room};

use crate::World;
use magesoul_state::{EntityId, Lock};

/// Someone with this many rooms to walk is not shut in.
const ROOMS_ENOUGH: usize = 200;
const ROOMS_SEARCHED: usize = 20_000;

enum Search {
    /// With the doors on the way.
    Home(Vec<(Id<Room>, Id<Door>)>),
    Enclosed,
    GaveUp,
}

impl World {
    pub(crate) fn unlock_way_home(&mut self, room: EntityId) {
        let from = self.room_definition_id(room);
        if let Search::Enclosed = self.search_home(from, false, ROOMS_ENOUGH)
            && let Search::Home(doors) = self.search_home(from, true, ROOMS_SEARCHED)
        {
            for (beside, door) in doors {
                if self.door_lock(door) == Lock::Locked {
                    self.set_door(self.room(beside), door, Lock::Closed);
                }
            }
        }
    }

    fn search_home(&self, from: Id<Room>, through_locks: bool, most: usize) -> Search {
        let mut came_by = HashMap::from([(from, None)]);
        let mut open = VecDeque::from([from]);
        while let Some(room) = open.pop_front() {
            if room == self.content.start.home {
                let steps = std::iter::successors(came_by[&room], |(before, _)| came_by[before]);
                return Search::Home(steps.filter_map(|(before, door)| Some((before, door?))).collect());
            }
            if came_by.len() > most {
                return Search::GaveUp;
            }
            for exit in self.content.rooms[room].exits.values() {
                if (through_locks || self.exit_lock(exit) != Lock::Locked) && !came_by.contains_key(&exit.to)
                {
                    came_by.insert(exit.to, Some((room, exit.door)));
                    open.push_back(exit.to);
                }
            }
        }
        Search::Enclosed
    }
}
