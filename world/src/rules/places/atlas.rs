//! Rooms as clients' mappers know them: by a number, with their exits and what lies around.

use std::hash::Hasher;

use foldhash::{HashMap, HashSet};
use magesoul_content::language::Part;
use magesoul_content::schema::{Compass, Room};
use magesoul_content::{Content, Id, message};
use magesoul_state::{EntityId, Lock};
use serde_json::{Value as Json, json};

use crate::World;

/// Mappers hold a room's number as a positive 32-bit integer.
const NUMBERS: u64 = i32::MAX as u64;

/// It depends on the name alone, so it outlasts restarts and edits.
fn hashed(key: &str) -> u32 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(key.as_bytes());
    (hasher.finish() % NUMBERS) as u32 + 1
}

/// The few rooms that do not go by their own name's hash. A renamed one keeps that of its first name, and
/// one whose hash is taken by an earlier name has the next free number.
pub(crate) fn renumbered_rooms(content: &Content) -> HashMap<Id<Room>, u32> {
    let rooms = &content.rooms;
    let mut renumbered = HashMap::default();
    for (number, room) in content.former_names().filter_map(|name| Some((hashed(&name), rooms.get(&name)?))) {
        renumbered.entry(room).or_insert(number);
    }
    let wanted = |room| renumbered.get(&room).copied().unwrap_or_else(|| hashed(rooms.name(room)));
    let mut numbered: Vec<_> = rooms.ids().map(|room| (wanted(room), rooms.name(room), room)).collect();
    numbered.sort_unstable();
    let mut given = HashSet::default();
    for &(mut number, _, room) in
        numbered.chunk_by(|one, other| one.0 == other.0).flat_map(|alike| &alike[1..])
    {
        while numbered.binary_search_by_key(&number, |other| other.0).is_ok() || !given.insert(number) {
            number = number % NUMBERS as u32 + 1;
        }
        renumbered.insert(room, number);
    }
    renumbered
}

impl World {
    fn room_number(&self, room: EntityId) -> u32 {
        let moved = self
            .index
            .renumbered_rooms
            .get(&self.rooms[room].definition)
            .filter(|_| self.rooms[room].key.is_none());
        moved.copied().unwrap_or_else(|| hashed(self.room_key(room)))
    }

    pub(crate) fn room_info(&self, id: EntityId) -> Json {
        let room = self.room_of(id);
        let definition = self.room_definition(id);
        let lit = self.is_lit(id);
        let manifest = &self.content.packs[self.area_of(id)].manifest;
        let exits = self
            .known_exits(id, id)
            .map(|(way, exit)| (way.for_clients(), self.room_number(self.room_beyond(room, exit))));
        let services = definition.services.iter().cloned();
        let darkness = self.words((!lit).then(|| message!("looking.darkness")));
        let mut info = json!({ "num": self.room_number(room),
            "name": self.realm_status(id).and_then(|status| status.place.as_deref()).unwrap_or(if lit { self.name(room).as_str() } else { &darkness }),
            "area": manifest.title.as_ref().unwrap_or(&manifest.name),
            "environment": if definition.outdoors { "outdoors" } else { "indoors" },
            "exits": exits.collect::<Json>(),
            "details": services.chain(definition.shop.as_ref().map(|_| "shop".into())).filter(|_| lit).collect::<Json>(),
        });
        if !self.content.vocabulary.is_empty() {
            let words =
                self.known_exits(id, id).map(|(way, _)| (way.for_clients(), self.content.exit_word(way)));
            info["exit_names"] = words.collect();
        }
        info
    }

    fn shortest_word<'a>(&'a self, compass: &'a Compass) -> &'a str {
        let translations = self.content.vocabulary.words(Part::Exit, compass.way.as_str());
        translations.iter().min_by_key(|word| word.len()).unwrap_or(&compass.short)
    }

    pub(crate) fn map_info(&self, id: EntityId) -> Json {
        let chart = self.chart(id, super::map::REACH.0);
        // Only `go` stops when a step goes wrong, so without it a walk is one step at most.
        let may_go = self.realm(id).is_none_or(|realm| realm.allows.contains("go"));
        let rooms = chart.rooms.iter().map(|spot| {
            let name = if spot.known { self.content.rooms[spot.room].name.as_str() } else { "" };
            let command = match &chart.way_to(spot)[..] {
                [] => None,
                [step] => Some(self.content.exit_word(&step.way).to_owned()),
                steps => may_go.then(|| {
                    let words: Vec<_> = steps.iter().map(|step| self.shortest_word(step)).collect();
                    format!("{} {}", self.content.vocabulary.shown(Part::Command, "go"), words.join(" "))
                }),
            };
            json!({ "x": spot.x, "y": spot.y, "name": name, "known": spot.known, "services": spot.services, "up": spot.up, "down": spot.down, "command": command })
        });
        let links = chart.links.iter().map(|link| {
            json!({ "x": link.x, "y": link.y, "dx": link.east, "dy": link.south, "door": self.exit_lock(link.exit) != Lock::Open })
        });
        json!({ "rooms": rooms.collect::<Json>(), "links": links.collect::<Json>() })
    }
}
