//! Adds the exits that `back` asks for, which is how a pack joins itself to another's rooms.

use crate::schema::Exit;
use crate::{Content, Problem};

pub(super) fn add_ways_back(content: &mut Content, problems: &mut Vec<Problem>) {
    let wanted: Vec<_> = (content.rooms.iter())
        .flat_map(|(from, room)| {
            room.exits.values().filter_map(move |exit| Some((from, exit.to, exit.back.clone()?, exit.door)))
        })
        .collect();
    for (from, to, direction, door) in wanted {
        if content.rooms[to].exits.contains_key(&direction) {
            let why = format!(
                "`back` cannot add an exit `{direction}` to `{}`, which has one; choose another word, or leave `back` out",
                content.rooms.name(to)
            );
            problems.push(content.rooms.place(from).error(why));
        } else {
            content.rooms.definitions[to.index()].exits.insert(direction, Exit { door, ..Exit::plain(from) });
        }
    }
    let mut rooms = std::mem::take(&mut content.rooms.definitions);
    for room in &mut rooms {
        if !room.exits.keys().is_sorted_by_key(|way| content.order_of(way)) {
            room.exits.sort_by_cached_key(|way, _| content.order_of(way));
        }
    }
    content.rooms.definitions = rooms;
}
