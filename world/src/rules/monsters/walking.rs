//! How monsters get about unprompted: wandering, patrols, daily routines, and going where a script sends them.
//!
//! All but the last happen only in an area where a player is. The rest of the time the monster sleeps.

use std::collections::{HashMap, VecDeque};

use magesoul_content::schema::{self, Direction, Exit, ROUTE_ROOMS};
use magesoul_content::{Id, PackId};
use magesoul_state::{Alarm, EntityId, Lock};

use crate::rules::message::{Audience, by};
use crate::{Millis, World};

/// How long a step takes a monster that has somewhere to go, unless its `walks` says otherwise.
const STEP_TIME: Millis = 10_000;

impl World {
    pub(crate) fn enter_area(&mut self, area: PackId) {
        *self.index.visitors.get_or_default(area) += 1;
        let sleepers = self.index.sleepers.range((area, EntityId::WORLD)..(area + 1, EntityId::WORLD));
        for monster in sleepers.map(|(&(_, monster), ())| monster).collect::<Vec<_>>() {
            self.index.sleepers.remove(&(area, monster));
            if self.exists(monster) {
                self.catch_up_with_routine(monster);
                self.plan_step(monster);
            }
        }
    }

    pub(crate) fn plan_step(&mut self, id: EntityId) {
        let monster = &self.monsters[id];
        let definition = &self.content.monsters[monster.definition];
        let is_sent = monster.destination.is_some();
        let has_goal = is_sent || !definition.patrol.is_empty() || !definition.routine.is_empty();
        if self.is_follower(id) || !(has_goal || definition.wanders.is_some()) {
            return self.state.timers.cancel(id, Alarm::Wander);
        }
        if self.timers.due(id, Alarm::Wander).is_some() {
            return;
        }
        let area = self.area_of(id);
        if !is_sent && self.index.visitors_of(area) == 0 {
            return self.index.sleepers.insert((area, id), ());
        }
        let delay = match definition.wanders.filter(|_| !has_goal) {
            Some(every) => self.chance.span_from(every.0 * 2 / 3),
            None => definition.walks.map_or(STEP_TIME, |time| time.0),
        };
        self.state.set_alarm(id, Alarm::Wander, delay);
    }

    /// Says whether there is a way.
    pub(crate) fn send_monster(&mut self, id: EntityId, room: Option<EntityId>) -> bool {
        let has_way = room.is_none_or(|room| self.together(id, room) || self.first_step(id, room).is_some());
        self.state.monsters[id].destination = room.filter(|_| has_way);
        self.state.timers.cancel(id, Alarm::Wander);
        self.plan_step(id);
        has_way
    }

    pub(crate) fn take_own_step(&mut self, id: EntityId) {
        let content = self.content.clone();
        let definition = &content.monsters[self.monsters[id].definition];
        if let Some(text) = self.change_duty(id, definition).and_then(|duty| duty.text.as_ref()) {
            self.show(Audience::Watchers, text, &by(id));
        }
        let goal = self.goal_of(id, definition);
        self.plan_step(id);
        let way = match goal {
            Some(goal) => self.first_step(id, goal),
            None => definition.wanders.and_then(|_| self.random_way(id)),
        };
        if let Some(way) = way.filter(|_| !self.is_fighting(id)) {
            _ = self.walk(id, &way);
        }
    }

    /// The part of its routine that it has now begun, if that is a new one.
    fn change_duty<'a>(&mut self, id: EntityId, definition: &'a schema::Monster) -> Option<&'a schema::Duty> {
        let last = definition.routine.len().checked_sub(1)?;
        let place = definition.routine.iter().rposition(|duty| duty.hour <= self.date().hour).unwrap_or(last);
        if self.monsters[id].duty == Some(place as u8) {
            return None;
        }
        self.state.monsters[id].duty = Some(place as u8);
        self.state.monsters[id].next_stop = 0;
        Some(&definition.routine[place])
    }

    /// Nobody has been there to see it walk, so it is simply where the hour has it.
    fn catch_up_with_routine(&mut self, id: EntityId) {
        if self.content.monsters[self.monsters[id].definition].routine.is_empty() || self.is_fighting(id) {
            return;
        }
        let content = self.content.clone();
        let duty = self.change_duty(id, &content.monsters[self.monsters[id].definition]);
        if let Some(&stop) = duty.and_then(|duty| duty.rooms.first()) {
            self.put(id, self.stop_for(id, stop));
        }
    }

    /// In a story's copy, it is the room of the same copy.
    fn stop_for(&self, id: EntityId, room: Id<schema::Room>) -> EntityId {
        self.room_beyond(id, &Exit::plain(room))
    }

    /// Moves on to the next stop if it has reached one.
    fn goal_of(&mut self, id: EntityId, definition: &schema::Monster) -> Option<EntityId> {
        if let Some(room) = self.monsters[id].destination {
            if self.exists(room) && !self.together(id, room) {
                return Some(room);
            }
            self.state.monsters[id].destination = None;
        }
        let duty = self.monsters[id].duty.and_then(|duty| definition.routine.get(usize::from(duty)));
        let stops =
            duty.map(|duty| &duty.rooms).filter(|rooms| !rooms.is_empty()).unwrap_or(&definition.patrol);
        let mut next = (self.monsters[id].next_stop as usize).checked_rem(stops.len())?;
        if stops.len() > 1 && self.together(id, self.stop_for(id, stops[next])) {
            next = (next + 1) % stops.len();
            self.state.monsters[id].next_stop = next as u32;
        }
        Some(self.stop_for(id, stops[next]))
    }

    /// It opens doors that are only closed, and keeps out of realms and other stories.
    fn first_step(&self, id: EntityId, goal: EntityId) -> Option<Direction> {
        let start = self.room_of(id);
        let story = &self.room_definition(id).story;
        let mut first_ways: HashMap<EntityId, Option<&Direction>> = HashMap::from([(start, None)]);
        let mut open = VecDeque::from([start]);
        while let Some(room) = open.pop_front().filter(|_| first_ways.len() < ROUTE_ROOMS) {
            if room == goal {
                break;
            }
            for (way, exit) in self.exits_of(room) {
                let there = &self.content.rooms[exit.to];
                let is_open = exit.is_for_anyone() && self.exit_lock(exit) != Lock::Locked;
                let beyond = self.room_beyond(room, exit);
                if is_open
                    && there.realm.is_none()
                    && there.story == *story
                    && !first_ways.contains_key(&beyond)
                {
                    first_ways.insert(beyond, first_ways[&room].or(Some(way)));
                    open.push_back(beyond);
                }
            }
        }
        first_ways.get(&goal)?.cloned()
    }

    /// A monster that wanders, flees or gives chase keeps to its area and story, and out of closed and safe rooms.
    pub(crate) fn monster_may_enter(&self, monster: EntityId, exit: &Exit) -> bool {
        let room = &self.content.rooms[exit.to];
        let peaceful = self.monster_definition(monster).is_some_and(|it| it.peaceful);
        self.content.rooms.pack(exit.to) == self.area_of(monster)
            && self.exit_lock(exit) == Lock::Open
            && room.story == self.room_definition(monster).story
            && !room.no_wander
            && (peaceful || !room.safe)
    }

    fn random_way(&self, id: EntityId) -> Option<Direction> {
        let ways: Vec<_> =
            self.known_exits(id, id).filter(|(_, exit)| self.monster_may_enter(id, exit)).collect();
        self.chance.pick(&ways).map(|&(way, _)| way.clone())
    }
}
