//! All the areas of one import, with their records found by number.

use std::collections::{HashMap, HashSet};

use super::ids::{Earlier, Ids};
use super::model::{Area, Dialect, Heading, Mobile, Object, Room};
use super::report::Report;
use super::text::{self, Codes};

pub(super) struct World<'a> {
    pub areas: &'a [Area],
    pub rooms: Ids,
    pub monsters: Ids,
    pub items: Ids,
    pub earlier: &'a [Earlier],
    /// Each with its area's place in `areas`.
    room_records: HashMap<i64, (usize, &'a Room)>,
    objects: HashMap<i64, &'a Object>,
    mobiles: HashMap<i64, &'a Mobile>,
}

impl Area {
    pub fn codes(&self, dialect: Dialect) -> Codes {
        match dialect {
            Dialect::Tba => Codes::Ats,
            Dialect::Smaug => Codes::Ampersands,
            Dialect::Ack => Codes::DoubleAts,
            Dialect::Rom | Dialect::Merc if self.has_brace_colours => Codes::Braces,
            _ => Codes::None,
        }
    }

    /// Those of its title, credits and help.
    pub fn own_codes(&self) -> Codes {
        self.codes(self.fork.or(self.rooms.first().map(|room| room.dialect)).unwrap_or(Dialect::Rom))
    }
}

/// Of two records with one number, the first holds.
pub(super) fn drop_repeats(areas: &mut [Area], report: &mut Report) {
    let mut seen = HashSet::new();
    let mut is_first = |kind: u8, head: &Heading| {
        let is_first = seen.insert((kind, head.vnum));
        if !is_first {
            report.left_out(&head.place, &head.what, "an earlier record has its number");
        }
        is_first
    };
    for area in areas {
        area.rooms.retain(|room| is_first(0, &room.head));
        area.mobiles.retain(|mobile| is_first(1, &mobile.head));
        area.objects.retain(|object| is_first(2, &object.head));
    }
}

impl<'a> World<'a> {
    pub fn new(areas: &'a [Area], earlier: &'a [Earlier]) -> World<'a> {
        macro_rules! ids {
            ($records:ident, $noun:literal, $old:ident) => {{
                let named = areas.iter().flat_map(|area| {
                    area.$records
                        .iter()
                        .map(|it| (it.head.vnum, text::plain(&it.name, area.codes(it.dialect))))
                });
                let mut ids = Ids::new($noun, named.collect());
                earlier.iter().for_each(|import| ids.link(&import.pack, &import.$old));
                ids
            }};
        }
        let room_records = (areas.iter().enumerate())
            .flat_map(|(index, area)| area.rooms.iter().map(move |room| (room.head.vnum, (index, room))));
        World {
            areas,
            earlier,
            rooms: ids!(rooms, "room", old_rooms),
            monsters: ids!(mobiles, "monster", old_monsters),
            items: ids!(objects, "item", old_items),
            room_records: room_records.collect(),
            objects: areas.iter().flat_map(|area| &area.objects).map(|it| (it.head.vnum, it)).collect(),
            mobiles: areas.iter().flat_map(|area| &area.mobiles).map(|it| (it.head.vnum, it)).collect(),
        }
    }

    pub fn all_rooms(&self) -> impl Iterator<Item = &'a Room> + use<'a> {
        self.areas.iter().flat_map(|area| &area.rooms)
    }

    pub fn room(&self, vnum: i64) -> Option<&'a Room> {
        self.room_records.get(&vnum).map(|&(_, room)| room)
    }

    pub fn area_of(&self, room: i64) -> Option<usize> {
        self.room_records.get(&room).map(|&(area, _)| area)
    }

    pub fn mobile(&self, vnum: i64) -> Option<&'a Mobile> {
        self.mobiles.get(&vnum).copied()
    }

    pub fn object(&self, vnum: i64) -> Option<&'a Object> {
        self.objects.get(&vnum).copied()
    }
}
