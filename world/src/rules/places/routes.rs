//! Finding the way for a player.

use std::collections::VecDeque;

use foldhash::HashMap;

use magesoul_content::Id;
use magesoul_content::schema::{Direction, Exit, Room};
use magesoul_state::EntityId;

use crate::World;

/// Routes longer than this are not looked for.
const MAX_ROUTE: usize = 200;
/// A search gives up after this many rooms, so that a huge world makes no command slow.
const MAX_SEARCHED: usize = 5000;

impl World {
    /// The way through explored rooms to the nearest one that `is_goal`.
    pub(crate) fn route(
        &self,
        player: EntityId,
        is_goal: impl Fn(Id<Room>) -> bool,
    ) -> Option<Vec<Direction>> {
        let is_known = |exit: &Exit| self.explored[player].contains(&exit.to);
        // A way that is shut for now is better than none, since its refusal says what is wrong.
        self.search_for_route(player, |exit| is_known(exit) && self.is_open_to(player, exit), &is_goal)
            .or_else(|| self.search_for_route(player, is_known, &is_goal))
    }

    /// The way that a local would give, which may lead where the player has never been.
    pub(crate) fn directions_to(
        &self,
        player: EntityId,
        is_goal: impl Fn(Id<Room>) -> bool,
    ) -> Option<Vec<Direction>> {
        self.search_for_route(player, |exit| self.is_open_to(player, exit), &is_goal)
            .or_else(|| self.search_for_route(player, |_| true, &is_goal))
    }

    /// "2 north, east".
    pub(crate) fn route_in_words(&self, route: &[Direction]) -> String {
        let stretch = |run: &[Direction]| {
            let way = self.content.exit_word(&run[0]);
            if run.len() > 1 { format!("{} {way}", run.len()) } else { way.to_owned() }
        };
        route.chunk_by(PartialEq::eq).map(stretch).collect::<Vec<_>>().join(", ")
    }

    fn is_open_to(&self, player: EntityId, exit: &Exit) -> bool {
        exit.when.as_ref().is_none_or(|when| self.holds(player, when))
    }

    fn search_for_route(
        &self,
        player: EntityId,
        may_take: impl Fn(&Exit) -> bool,
        is_goal: impl Fn(Id<Room>) -> bool,
    ) -> Option<Vec<Direction>> {
        let start = self.room_definition_id(player);
        let mut came_by: HashMap<Id<Room>, (Id<Room>, &Direction)> = HashMap::default();
        let mut open = VecDeque::from([(start, 0)]);
        while let Some((room, distance)) = open.pop_front().filter(|&(_, distance)| distance <= MAX_ROUTE) {
            if is_goal(room) {
                let steps = std::iter::successors(came_by.get(&room), |(from, _)| came_by.get(from));
                let mut route: Vec<_> = steps.map(|&(_, direction)| direction.clone()).collect();
                route.reverse();
                return Some(route);
            }
            for (direction, exit) in self.known_exits(player, self.room(room)) {
                if exit.to != start
                    && came_by.len() < MAX_SEARCHED
                    && may_take(exit)
                    && !came_by.contains_key(&exit.to)
                {
                    came_by.insert(exit.to, (room, direction));
                    open.push_back((exit.to, distance + 1));
                }
            }
        }
        None
    }
}
