//! Warnings about what players could never reach, leave, open or finish.

use std::collections::HashSet;

use super::circles::stuck_in_circles;
use super::reach::{Find, Lock, Reach};
use crate::schema::{Room, Step};
use crate::{Content, Problem};

const SUPPLY: &str = "put it in a room, on a monster, in a shop or in a reward";

pub(super) fn check(content: &Content, problems: &mut Vec<Problem>) {
    let mut reach = Reach::from_the_start(content);
    lost_keys(content, &mut reach, problems);
    for id in content.rooms.ids() {
        let before = reach.room_count;
        // Each island is named once, and what is on it is not blamed again.
        reach.explore([Find::Room(id)]);
        lost_keys(content, &mut reach, problems);
        if let Some(beyond) = (reach.room_count - before).checked_sub(1) {
            let beyond = if beyond == 0 { String::new() } else { format!(" or the {beyond} beyond it") };
            let why = format!(
                "no way leads to `{}`{beyond}; join it on with `back`, or mark it `isolated`",
                content.rooms.name(id)
            );
            problems.push(content.rooms.place(id).warning(why));
        }
    }
    ways_back(content, problems);
    stuck_quests(content, &reach, problems);
}

fn lost_keys(content: &Content, reach: &mut Reach, problems: &mut Vec<Problem>) {
    while !reach.behind.is_empty() {
        let mut beyond = Vec::new();
        for (key, locks) in std::mem::take(&mut reach.behind) {
            let why = format!(
                "the key `{}` cannot be had from outside this lock; {SUPPLY}",
                content.items.bare_name(key)
            );
            for (lock, find) in locks {
                let place = match lock {
                    Lock::Door(door) => content.doors.place(door),
                    Lock::Lid(item) => content.items.place(item),
                };
                problems.push(place.warning(&why));
                beyond.push(find);
            }
        }
        reach.explore(beyond);
    }
}

fn ways_back(content: &Content, problems: &mut Vec<Problem>) {
    let rooms = &content.rooms;
    // By the room that they lead from, as where to and through what door. Each is sorted, since a hub may have many.
    let ways_from = |(_, room): (_, &Room)| {
        let mut ways: Vec<_> = room.exits.values().map(|exit| (exit.to, exit.door)).collect();
        ways.sort_unstable();
        ways
    };
    let ways: Vec<_> = rooms.iter().map(ways_from).collect();
    for (id, room) in rooms.iter() {
        for (direction, exit) in room.exits.iter().filter(|(_, exit)| !exit.one_way) {
            let back = &ways[exit.to.index()];
            let why = if back.binary_search(&(id, exit.door)).is_ok() {
                continue;
            } else if back.binary_search_by_key(&id, |&(to, _)| to).is_ok() {
                "does not have the same door on its side; give both exits one `door`"
            } else {
                "has no exit back; add `back` here, or mark this one `one_way`"
            };
            problems.push(
                rooms
                    .place(id)
                    .warning(format!("`{direction}` leads to `{}`, which {why}", rooms.name(exit.to))),
            );
        }
    }
}

fn stuck_quests(content: &Content, reach: &Reach, problems: &mut Vec<Problem>) {
    let affordable =
        reach.reactions.iter().filter(|it| it.take.iter().all(|&item| reach.has(Find::Item(item))));
    let advanced: HashSet<_> = affordable.filter_map(|it| it.advance).map(|at| (at.quest, at.step)).collect();
    let is_stuck = stuck_in_circles(&content.quests, |quest| &quest.when.done);
    for (id, quest) in content.quests.iter() {
        let place = content.quests.place(id);
        let scripted = reach.scripted.contains(&Find::Quest(id));
        if !reach.has(Find::Quest(id)) {
            problems.push(place.warning(
                "nothing that a player can meet starts this quest; give a reaction in some room `start`",
            ));
        }
        if is_stuck[id.index()] {
            problems.push(place.warning(
                "this quest can never begin, because `done` leads to a quest that waits for itself; break the circle",
            ));
        }
        for (number, step) in quest.steps.iter().enumerate() {
            let why = obstacle(content, reach, step).or_else(|| {
                (!step.has_goal()).then(|| "nothing ends it; give it a goal, or a reaction with `advance` that takes only what can be had".into())
            });
            let why = why.filter(|_| !scripted && !advanced.contains(&(id, number)));
            problems.extend(
                why.map(|why| place.warning(format!("the step `{}` cannot be finished: {why}", step.id))),
            );
        }
    }
}

fn obstacle(content: &Content, reach: &Reach, step: &Step) -> Option<String> {
    if let Some(item) = step.have.filter(|&item| !reach.has(Find::Item(item))) {
        return Some(format!("`{}` cannot be had; {SUPPLY}", content.items.bare_name(item)));
    }
    let can_be_killed =
        |&monster: &_| reach.has(Find::Monster(monster)) && !content.monsters[monster].peaceful;
    let monster = step.kill.first().filter(|_| !step.kill.iter().any(can_be_killed))?;
    Some(format!(
        "`{}` cannot be fought; list it in a room's `monsters`, and do not make it `peaceful`",
        content.monsters.bare_name(*monster)
    ))
}
