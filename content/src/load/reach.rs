//! Warnings about what players could never reach, leave, open or finish.

use std::collections::HashSet;

use crate::schema::{Reaction, StepRef};
use crate::{Content, Problem};

pub(super) fn check(content: &Content, problems: &mut Vec<Problem>) {
    unreachable_rooms(content, problems);
    ways_back(content, problems);
    stuck_quests(content, problems);
}

fn all_reactions(content: &Content) -> impl Iterator<Item = &Reaction> {
    let in_rooms = content.rooms.iter().flat_map(|(_, room)| [&room.actions, &room.on_enter]);
    let on_items = content.items.iter().map(|(_, item)| &item.actions);
    let of_monsters = (content.monsters.iter())
        .flat_map(|(_, it)| [&it.topics, &it.actions, &it.on_enter, &it.on_give, &it.on_death]);
    in_rooms.chain(on_items).chain(of_monsters).flatten()
}

fn unreachable_rooms(content: &Content, problems: &mut Vec<Problem>) {
    let (rooms, start) = (&content.rooms, &content.start);
    let mut open = vec![start.room, start.home, start.church];
    open.extend(rooms.iter().filter(|(_, room)| room.isolated).map(|(id, _)| id));
    open.extend(all_reactions(content).filter_map(|reaction| reaction.move_to));
    let mut reached = vec![false; rooms.count()];
    while let Some(id) = open.pop() {
        if !std::mem::replace(&mut reached[id.index()], true) {
            open.extend(rooms[id].exits.values().map(|exit| exit.to));
        }
    }
    for id in rooms.ids().filter(|id| !reached[id.index()]) {
        let why =
            format!("no way leads to `{}`; join it on with `back`, or mark it `isolated`", rooms.name(id));
        problems.push(rooms.place(id).warning(why));
    }
}

fn ways_back(content: &Content, problems: &mut Vec<Problem>) {
    let rooms = &content.rooms;
    for (id, room) in rooms.iter() {
        for (direction, exit) in room.exits.iter().filter(|(_, exit)| !exit.one_way) {
            let mut returns = rooms[exit.to].exits.values().filter(|other| other.to == id).peekable();
            let why = if returns.peek().is_none() {
                "has no exit back; add one, or mark this one `one_way`"
            } else if returns.all(|other| other.door != exit.door) {
                "does not have the same door on its side"
            } else {
                continue;
            };
            problems.push(
                rooms
                    .place(id)
                    .warning(format!("`{direction}` leads to `{}`, which {why}", rooms.name(exit.to))),
            );
        }
    }
}

fn stuck_quests(content: &Content, problems: &mut Vec<Problem>) {
    let started: HashSet<_> =
        all_reactions(content).filter_map(|it| it.start).chain(content.start.quest).collect();
    let advanced: Vec<_> = all_reactions(content).filter_map(|it| it.advance).collect();
    for (id, quest) in content.quests.iter() {
        let place = content.quests.place(id);
        let quoted = format!("{}\"", content.quests.bare_name(id));
        let mut sources = content.packs.iter().flat_map(|pack| pack.modules.values());
        if sources.any(|source| source.contains(&quoted)) {
            continue;
        }
        if !started.contains(&id) {
            problems.push(place.warning("nothing starts this quest; give a reaction `start`"));
        }
        for (step, definition) in quest.steps.iter().enumerate() {
            if !definition.has_goal() && !advanced.contains(&StepRef { quest: id, step }) {
                let why = format!(
                    "nothing ends the step `{}`; give it a goal, or a reaction `advance`",
                    definition.id
                );
                problems.push(place.warning(why));
            }
        }
    }
}
