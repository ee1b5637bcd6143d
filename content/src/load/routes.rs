//! Warnings about patrols and routines that a monster could never walk.

use std::collections::{HashSet, VecDeque};

use crate::schema::{Exit, ROUTE_ROOMS, Room};
use crate::{Content, Id, Problem};

pub(super) fn check(content: &Content, problems: &mut Vec<Problem>) {
    for (id, monster) in content.monsters.iter() {
        let of_day: Vec<_> = monster.routine.iter().flat_map(|duty| duty.rooms.iter().copied()).collect();
        for (field, stops) in [("patrol", &monster.patrol), ("routine", &of_day)] {
            let mut legs = stops.iter().zip(stops.iter().cycle().skip(1));
            if let Some((&from, &to)) = legs.find(|&(&from, &to)| !has_way(content, from, to)) {
                problems.push(content.monsters.place(id).warning(format!(
                    "its `{field}` has no way from `{}` to `{}`; a monster takes no exit that is hidden or has a `when`",
                    content.rooms.name(from),
                    content.rooms.name(to)
                )));
            }
        }
    }
}

fn has_way(content: &Content, from: Id<Room>, to: Id<Room>) -> bool {
    let mut seen = HashSet::from([from]);
    let mut open = VecDeque::from([from]);
    while let Some(room) = open.pop_front().filter(|_| !seen.contains(&to) && seen.len() < ROUTE_ROOMS) {
        let ways = content.rooms[room].exits.values().filter(|exit| Exit::is_for_anyone(exit));
        open.extend(ways.map(|exit| exit.to).filter(|&beyond| seen.insert(beyond)));
    }
    seen.contains(&to)
}
