//! What a player with a good memory knows: the open roads, and who lives along them.

use std::collections::{BTreeMap, VecDeque};

use magesoul_content::schema::{Exit, Monster, Room};
use magesoul_content::{Content, Id};

/// The most levels below its own that the bot thinks worth a fight.
const BENEATH_NOTICE: i64 = 4;

/// The shortest ways from one room that need no key, secret, tide or fight with a guard, and pass nothing deadly.
pub struct Routes<'a> {
    steps: BTreeMap<Id<Room>, Step<'a>>,
}

struct Step<'a> {
    distance: i64,
    /// The room before, and its exit.
    from: Option<(Id<Room>, &'a str)>,
}

impl<'a> Routes<'a> {
    pub fn new(content: &'a Content, start: Id<Room>, level: i64) -> Routes<'a> {
        let mut steps = BTreeMap::from([(start, Step { distance: 0, from: None })]);
        let mut frontier = VecDeque::from([start]);
        while let Some(room) = frontier.pop_front() {
            let distance = steps[&room].distance + 1;
            for (way, exit) in &content.rooms[room].exits {
                if !steps.contains_key(&exit.to)
                    && is_open(content, &content.rooms[room], exit)
                    && !is_deadly(content, exit.to, level)
                {
                    steps.insert(exit.to, Step { distance, from: Some((room, way.as_str())) });
                    frontier.push_back(exit.to);
                }
            }
        }
        Routes { steps }
    }

    pub fn distances(&self) -> impl Iterator<Item = (Id<Room>, i64)> {
        self.steps.iter().map(|(&room, step)| (room, step.distance))
    }

    /// The exits to take, in order.
    pub fn to(&self, goal: Id<Room>) -> Option<Vec<&'a str>> {
        let back = std::iter::successors(self.steps.get(&goal)?.from, |(room, _)| self.steps[room].from);
        let mut ways: Vec<_> = back.map(|(_, way)| way).collect();
        ways.reverse();
        Some(ways)
    }
}

fn is_open(content: &Content, room: &Room, exit: &Exit) -> bool {
    let takes_toll = room.actions.iter().any(|action| action.pay > 0 && action.move_to == Some(exit.to));
    let locked = exit.door.is_some_and(|door| content.doors[door].locked);
    !locked && !exit.hidden && (exit.guard.is_none() || takes_toll) && exit.when.is_none()
}

fn is_deadly(content: &Content, room: Id<Room>, level: i64) -> bool {
    residents(content, room).any(|(monster, threat)| monster.aggressive && threat > level + 1)
}

/// The monsters of a room that a player of this level would pick a fight with.
pub fn prey(content: &Content, room: Id<Room>, level: i64) -> impl Iterator<Item = &Monster> {
    let fair = move |(monster, threat): &(&Monster, i64)| {
        let in_sight = !monster.hidden && monster.effects.is_empty();
        in_sight
            && !monster.peaceful
            && *threat <= level + 1
            && i64::from(monster.level) >= level - BENEATH_NOTICE
    };
    residents(content, room).filter(fair).map(|(monster, _)| monster)
}

/// Each with the level that it fights like, which is higher for a pack or a boss.
fn residents(content: &Content, room: Id<Room>) -> impl Iterator<Item = (&Monster, i64)> {
    let all = &content.rooms[room].monsters;
    all.iter().map(move |&id| {
        let monster = &content.monsters[id];
        let joins_in =
            |&&other: &&Id<Monster>| content.monsters[other].aggressive || (other == id && monster.assists);
        let crowd = all.iter().filter(joins_in).count().max(1) as i64;
        let is_boss = monster.hp.is_some_and(|hp| hp > 16 * monster.level + 50);
        let level = i64::from(monster.level);
        (monster, level + (crowd - 1) * (1 + level / 10) + if is_boss { 5 } else { 0 })
    })
}
