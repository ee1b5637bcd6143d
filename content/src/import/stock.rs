//! Runs the resets once, to learn what each room, mobile, container, door and shop starts with.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::hours::Closed;
use super::model::{Shop, Step};
use super::report::Report;
use super::world::World;
use crate::Place;
use crate::load::MAX_PACKED;

#[derive(Default)]
pub(super) struct Stock<'a> {
    pub monsters_in: HashMap<i64, Vec<i64>>,
    pub items_in: HashMap<i64, Vec<i64>>,
    /// What each copy of a mobile is given.
    pub kits: HashMap<i64, Vec<Vec<i64>>>,
    pub contents: BTreeMap<i64, Vec<i64>>,
    pub doors: HashMap<(i64, &'static str), i64>,
    pub shops_in: HashMap<i64, Counter>,
    /// Shops that stand in no imported room.
    pub loose_shops: Vec<(&'a Shop, Counter)>,
    pub keepers: HashSet<i64>,
    /// The objects that anything places or sells.
    pub used: HashSet<i64>,
    /// The first room that each mobile is put in.
    homes: HashMap<i64, i64>,
}

#[derive(Clone, Default)]
pub(super) struct Counter {
    pub sells: IndexSet<i64>,
    pub buys: bool,
    pub closed: Closed,
}

/// What matters only while the resets run.
#[derive(Default)]
struct Progress {
    last_mobile: Option<i64>,
    /// A mobile's copies in a room.
    copies: HashMap<(i64, i64), i64>,
    /// A mobile, and an object that it wears.
    worn: HashSet<(i64, i64)>,
    rooms_of: HashMap<i64, IndexSet<i64>>,
    /// The newest copy of each container, as counts of what it holds, and the most that any copy held.
    newest: HashMap<i64, HashMap<i64, usize>>,
    fullest: BTreeMap<i64, (Option<Place>, IndexMap<i64, usize>)>,
}

impl<'a> Stock<'a> {
    pub fn of(world: &World<'a>, report: &mut Report) -> Stock<'a> {
        let mut stock = Stock::default();
        let mut progress = Progress::default();
        for area in world.areas {
            progress.last_mobile = None;
            for reset in &area.resets {
                if let Err(why) = stock.run(&reset.step, &reset.place, world, &mut progress) {
                    report.left_out(&reset.place, "reset", why);
                }
            }
        }
        stock.fill_containers(&progress, report);
        for area in world.areas {
            for shop in &area.shops {
                let closed = area.closed.get(&shop.head.vnum).copied().unwrap_or_default();
                stock.open_shop(shop, closed, world, &progress, report);
            }
        }
        stock
    }

    pub fn home_of(&self, mobile: i64) -> Option<i64> {
        self.homes.get(&mobile).copied()
    }

    fn run(
        &mut self,
        step: &Step,
        place: &Place,
        world: &World,
        progress: &mut Progress,
    ) -> Result<(), String> {
        let outside = |noun: &str, vnum: i64| format!("{noun} {vnum} is not in this import");
        let own_room = |room| world.room(room).map(|_| ()).ok_or_else(|| outside("room", room));
        if let Step::Object { object, .. } | Step::Put { object, .. } | Step::Give { object, .. } = *step {
            world.items.get(object).ok_or_else(|| outside("object", object))?;
            progress.newest.remove(&object);
        }
        match *step {
            Step::Mobile { mobile, world_limit, room, room_limit } => {
                progress.last_mobile = None;
                world.monsters.get(mobile).ok_or_else(|| outside("mobile", mobile))?;
                own_room(room)?;
                let kits = self.kits.entry(mobile).or_default();
                let here = progress.copies.entry((mobile, room)).or_default();
                if (1..=kits.len() as i64).contains(&world_limit) || (1..=*here).contains(&room_limit) {
                    return Err(format!("mobile {mobile} is at its limit already"));
                }
                *here += 1;
                kits.push(Vec::new());
                self.monsters_in.entry(room).or_default().push(mobile);
                progress.rooms_of.entry(mobile).or_default().insert(room);
                self.homes.entry(mobile).or_insert(room);
                progress.last_mobile = Some(mobile);
            }
            Step::Object { object, room } => {
                own_room(room)?;
                self.items_in.entry(room).or_default().push(object);
                self.used.insert(object);
            }
            Step::Give { object, is_worn } => {
                let mobile = progress.last_mobile.filter(|mobile| world.monsters.own.contains_key(mobile));
                progress.worn.extend(mobile.filter(|_| is_worn).map(|mobile| (mobile, object)));
                let kit = mobile.and_then(|mobile| self.kits.get_mut(&mobile)?.last_mut());
                kit.ok_or_else(|| format!("no mobile of this import is there to have object {object}"))?
                    .push(object);
                self.used.insert(object);
            }
            Step::Put { object, container, count } => {
                if world.object(container).is_none_or(|it| it.kind != "container") {
                    return Err(format!("object {container} is no container of this import"));
                }
                let held = progress.newest.entry(container).or_default().entry(object).or_default();
                *held += count.clamp(1, 50) as usize;
                let (first_place, fullest) = progress.fullest.entry(container).or_default();
                first_place.get_or_insert_with(|| place.clone());
                let most = fullest.entry(object).or_default();
                *most = (*most).max(*held);
                self.used.insert(object);
            }
            Step::Door { room, direction, state } => {
                own_room(room)?;
                let exits = world.room(room).into_iter().flat_map(|room| &room.exits);
                if !exits.into_iter().any(|exit| exit.direction == direction && exit.door > 0) {
                    return Err(format!("room {room} has no door {direction}"));
                }
                self.doors.insert((room, direction), state);
            }
            Step::Other(ref why) => return Err(why.clone()),
        }
        Ok(())
    }

    /// One definition serves every copy of a container, so it holds all that any of them did.
    fn fill_containers(&mut self, progress: &Progress, report: &mut Report) {
        for (&container, (_, held)) in &progress.fullest {
            let things = held.iter().flat_map(|(&object, &count)| std::iter::repeat_n(object, count));
            self.contents.insert(container, things.take(MAX_PACKED + 1).collect());
        }
        for (&container, (place, _)) in &progress.fullest {
            let mut open = vec![container];
            for _ in 0..MAX_PACKED {
                let inner = open.pop().and_then(|next| self.contents.get(&next));
                open.extend(inner.into_iter().flatten());
            }
            if let Some(place) = place.as_ref().filter(|_| !open.is_empty()) {
                self.contents.remove(&container);
                let why =
                    format!("object {container} is left empty, as it would hold itself or too many things");
                report.left_out(place, "reset", why);
            }
        }
    }

    fn open_shop(
        &mut self,
        shop: &'a Shop,
        closed: Closed,
        world: &World,
        progress: &Progress,
        report: &mut Report,
    ) {
        let place = &shop.head.place;
        let what = &shop.head.what;
        let is_first = self.keepers.insert(shop.keeper);
        let given = self.kits.get_mut(&shop.keeper).filter(|_| is_first).into_iter().flatten();
        let mut counter = Counter {
            sells: shop.stock.iter().flatten().copied().collect(),
            buys: !shop.buys.is_empty(),
            closed,
        };
        // A keeper sells what it carries and does not wear.
        let is_stock = |object: &mut i64| !progress.worn.contains(&(shop.keeper, *object));
        counter.sells.extend(given.flat_map(|kit| kit.extract_if(.., is_stock)));
        counter.sells.retain(|&object| {
            let is_known = world.items.get(object).is_some();
            if !is_known {
                report.left_out(place, what, format!("its object {object} is not in this import"));
            }
            is_known
        });
        self.used.extend(&counter.sells);
        let mut changes = vec!["it asks our prices, in our words".to_owned()];
        changes.extend(counter.buys.then(|| format!("it buys anything, not only {}", shop.buys.join(", "))));
        changes.extend((shop.has_hours && closed.spans().is_empty()).then(|| "it is always open".to_owned()));
        let listed = shop.rooms.iter().filter(|&&room| world.room(room).is_some());
        let mut rooms: Vec<_> = listed.collect();
        if rooms.is_empty() && is_first {
            rooms.extend(progress.rooms_of.get(&shop.keeper).into_iter().flatten());
        }
        for &room in &rooms {
            if self.shops_in.contains_key(room) {
                changes.push(format!("it shares room {room} with another"));
            }
            let own = self.shops_in.entry(*room).or_insert_with(|| counter.clone());
            own.closed = own.closed.with(closed);
            own.sells.extend(&counter.sells);
            own.buys |= counter.buys;
        }
        if rooms.is_empty() {
            changes.push(format!(
                "it stands in no room of this import, and waits in {}",
                super::ids::NUMBERS_FILE
            ));
            self.loose_shops.push((shop, counter));
        }
        report.changed(place, what, changes.join("; "));
    }
}
