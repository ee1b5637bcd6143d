//! Adds the exits that `back` asks for, which is how a pack joins itself to another's rooms.

use crate::schema::Exit;
use crate::{Content, Problem};

pub(super) fn add_ways_back(content: &mut Content, problems: &mut Vec<Problem>) {
    let mut wanted: Vec<_> = (content.rooms.iter())
        .flat_map(|(from, room)| {
            room.exits.values().filter_map(move |exit| Some((from, exit.to, exit.back.clone()?, exit.door)))
        })
        .collect();
    // A release may add an area where a host has built one, and then the host's keeps its way in.
    wanted.sort_by_key(|&(from, ..)| content.packs[content.rooms.pack(from)].is_bundled);
    for (from, to, mut direction, door) in wanted {
        let pack = &content.packs[content.rooms.pack(from)];
        let is_taken = content.rooms[to].exits.contains_key(&direction);
        if is_taken && pack.is_bundled && content.rooms.pack(from) != content.rooms.pack(to) {
            let (room, name) = (content.rooms.name(to), &pack.manifest.name);
            let why = format!(
                "`{room}` has another exit `{direction}`, so the way from there to this bundled pack is called `{name}`"
            );
            problems.push(content.rooms.place(from).warning(why));
            direction = crate::schema::Direction::new(name);
        }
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
