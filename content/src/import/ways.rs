//! Pairs each exit with its way back, gives the two one door, and finds the way in.

use std::collections::{HashMap, HashSet};

use super::model::{Exit, Room};
use super::report::Report;
use super::stock::Stock;
use super::text;
use super::world::World;

/// The old games' directions.
const OPPOSITES: [(&str, &str); 5] = [
    ("north", "south"),
    ("east", "west"),
    ("up", "down"),
    ("northeast", "southwest"),
    ("southeast", "northwest"),
];
/// How many rooms are tried as the way in.
const CANDIDATES: usize = 20;

pub(super) struct Door {
    pub id: String,
    pub words: Vec<String>,
    /// 0 is open, 1 closed and 2 locked.
    pub state: i64,
    pub key: Option<i64>,
    pub is_warded: bool,
}

#[derive(Default)]
pub(super) struct Ways {
    pub doors: Vec<Door>,
    /// Each side's door, and whether that is the side where it is written.
    pub door_at: HashMap<(i64, &'static str), (usize, bool)>,
    pub entrance: Option<i64>,
    /// A room of each part that the entrance does not lead to.
    pub islands: HashSet<i64>,
    /// Rooms that another area leads into. No monster wanders there, which keeps each in its own area.
    pub borders: HashSet<i64>,
}

/// The exits that lead back, the opposite one first.
pub(super) fn ways_back<'a>(world: &World<'a>, from: &Room, exit: &Exit) -> Vec<&'a Exit> {
    let opposite = OPPOSITES
        .iter()
        .flat_map(|&(one, other)| [(one, other), (other, one)])
        .find(|(way, _)| *way == exit.direction)
        .map(|(_, back)| back);
    let exits = world.room(exit.to).filter(|_| exit.to > 0).into_iter().flat_map(|room| &room.exits);
    let mut back: Vec<_> = exits.filter(|back| back.to == from.head.vnum && back.to > 0).collect();
    back.sort_by_key(|back| Some(back.direction) != opposite);
    back
}

impl Ways {
    pub fn of(world: &World, stock: &Stock, entrance: Option<i64>, report: &mut Report) -> Ways {
        let mut ways = Ways::default();
        for (area, room) in
            world.areas.iter().flat_map(|area| area.rooms.iter().map(move |room| (area, room)))
        {
            for exit in room.exits.iter().filter(|exit| exit.to > 0 && world.rooms.get(exit.to).is_some()) {
                if world.area_of(exit.to) != world.area_of(room.head.vnum) {
                    ways.borders.insert(exit.to);
                }
                if exit.door > 0 && !ways.door_at.contains_key(&(room.head.vnum, exit.direction)) {
                    let door = ways.hang_door(world, stock, (room, exit), area.codes(room.dialect), report);

                    ways.doors.push(door);
                }
            }
        }

        ways.find_islands(world, entrance, report);
        ways
    }

    fn hang_door(
        &mut self,
        world: &World,
        stock: &Stock,
        (room, exit): (&Room, &Exit),
        codes: text::Codes,
        report: &mut Report,
    ) -> Door {
        let place = &exit.place;
        let what = &room.head.what;
        self.door_at.insert((room.head.vnum, exit.direction), (self.doors.len(), true));
        let back = ways_back(world, room, exit)
            .into_iter()
            .find(|back| !self.door_at.contains_key(&(exit.to, back.direction)));
        self.door_at.extend(back.map(|back| ((exit.to, back.direction), (self.doors.len(), false))));
        let sides = || [(room.head.vnum, exit)].into_iter().chain(back.map(|back| (exit.to, back)));
        let states: Vec<_> = sides()
            .map(|(room, side)| stock.doors.get(&(room, side.direction)).copied().unwrap_or(0))
            .collect();
        let state = states.iter().copied().max().unwrap_or(0).clamp(0, 2);
        if states.iter().any(|&own| own != state) || back.is_some_and(|back| back.door <= 0) {
            report.changed(
                place,
                what,
                format!("the sides of its door {} disagree, and the stricter holds", exit.direction),
            );
        }
        let wanted = || sides().map(|(_, side)| side.key).filter(|&key| key > 0 && key != 65535);
        let key = wanted().find(|&key| world.items.get(key).is_some());
        if let Some(lost) = wanted().find(|&own| Some(own) != key) {
            let why = if key.is_some() { "gives way to the other side's" } else { "is not in this import" };
            report.left_out(place, what, format!("the key {lost} of its door {} {why}", exit.direction));
        }
        let all_words = sides().map(|(_, side)| side.door_words.as_str()).collect::<Vec<_>>().join(" ");
        let mut words = text::keywords(&all_words, codes);
        if words.is_empty() {
            words.push("door".into());
        }
        let is_warded = sides().any(|(_, side)| matches!(side.door, 2 | 4));
        let id = format!("{}_{}", world.rooms.get(room.head.vnum).unwrap_or_default(), exit.direction);
        Door { id, words, state, key, is_warded }
    }

    /// Builders put the way in first, so the first of the early rooms that leads furthest is taken for it.
    fn find_islands(&mut self, world: &World, entrance: Option<i64>, report: &mut Report) {
        let explore = |from: i64, seen: &mut HashSet<i64>| {
            let before = seen.len();
            let mut open = vec![from];
            while let Some(next) = open.pop() {
                let exits =
                    world.room(next).filter(|_| seen.insert(next)).into_iter().flat_map(|room| &room.exits);
                open.extend(exits.map(|exit| exit.to).filter(|&to| to > 0));
            }
            seen.len() - before
        };
        let is_fit = |room: &&Room| !room.flags.has("death") && !room.flags.has("staff_only");
        let fit = world.areas.iter().flat_map(|area| area.rooms.iter().filter(is_fit).take(CANDIDATES / 2));
        let candidates = fit.take(CANDIDATES * 5).chain(world.all_rooms().take(1)).map(|room| room.head.vnum);
        // A room that nothing leads back to would leave players with no way out.
        let entered: HashSet<_> =
            world.all_rooms().flat_map(|room| &room.exits).map(|exit| exit.to).collect();
        let reach = |&room: &i64| {
            std::cmp::Reverse((room > 0 && entered.contains(&room), explore(room, &mut HashSet::new())))
        };
        self.entrance = entrance.or_else(|| candidates.min_by_key(reach));
        let mut seen = HashSet::new();
        if let Some(room) = self.entrance {
            explore(room, &mut seen);
        }
        for room in world.all_rooms() {
            if let Some(beyond) = explore(room.head.vnum, &mut seen).checked_sub(1) {
                self.islands.insert(room.head.vnum);
                let beyond = if beyond > 0 { format!(" or the {beyond} beyond it") } else { String::new() };
                let why = format!("no way leads from the entrance to it{beyond}, so it is marked `isolated`");
                report.changed(&room.head.place, &room.head.what, why);
            }
        }
    }
}
