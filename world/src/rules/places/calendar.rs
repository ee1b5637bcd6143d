//! Hours, day and night, and seasons.

use magesoul_content::schema::TimeOfDay;
use magesoul_state::{Alarm, EntityId};

use crate::rules::message::{Audience, by};
use crate::script::{Event, Hook};
use crate::{Millis, World};

const HOURS_A_DAY: u64 = 24;

pub(crate) struct Date<'a> {
    pub hour: u32,
    pub day: u64,
    pub season: &'a str,
    pub year: u64,
    pub night: bool,
}

impl World {
    pub(crate) fn calendar_time(&self) -> Millis {
        self.now.wrapping_add(self.calendar_offset)
    }

    /// A new game begins soon after dawn.
    pub(crate) fn begin_calendar(&mut self) {
        let calendar = &self.content.rules.calendar;
        self.state.calendar_offset = (u64::from(calendar.dawn + 2) * calendar.hour.0).wrapping_sub(self.now);
    }

    pub(crate) fn date(&self) -> Date<'_> {
        let calendar = &self.content.rules.calendar;
        let hours = self.calendar_time() / calendar.hour.0;
        let hour = (hours % HOURS_A_DAY) as u32;
        let days = hours / HOURS_A_DAY;
        let per_season = u64::from(calendar.days_per_season);
        let seasons = calendar.seasons.len() as u64;
        Date {
            hour,
            day: days % per_season + 1,
            season: &calendar.seasons[(days / per_season % seasons) as usize],
            year: days / per_season / seasons + 1,
            night: hour < calendar.dawn || hour >= calendar.dusk,
        }
    }

    pub(crate) fn is_night_at(&self, id: EntityId) -> bool {
        self.room_definition(id).time.map_or_else(|| self.date().night, |time| time == TimeOfDay::Night)
    }

    pub(crate) fn await_next_hour(&mut self) {
        let hour = self.content.rules.calendar.hour.0;
        let delay = hour - self.calendar_time() % hour;
        // One that is due already has still to turn.
        if self.time_left(EntityId::WORLD, Alarm::Hour).is_none_or(|left| left != delay && left != 0) {
            self.state.set_alarm(EntityId::WORLD, Alarm::Hour, delay);
        }
    }

    /// Moves the calendar on to the next time that it is this hour.
    pub(crate) fn skip_to_hour(&mut self, hour: u64) {
        let length = self.content.rules.calendar.hour.0;
        let day = length * HOURS_A_DAY;
        let skipped = (hour % HOURS_A_DAY * length + day - self.calendar_time() % day) % day;
        self.state.calendar_offset = self.calendar_offset.wrapping_add(skipped);
        self.await_next_hour();
        self.plan_chimes();
    }

    /// Each listener has a timer of its own, so that a thousand of them keep no player waiting.
    fn plan_chimes(&mut self) {
        if !self.is_heard(Hook::Hour) {
            return;
        }
        let content = &self.content;
        let listens = |behaviour| self.has_hook(behaviour, Hook::Hour);
        let listeners = [
            self.rooms.ids_where(|it| {
                it.definition.is_defined() && listens(content.rooms.behaviour(it.definition))
            }),
            self.monsters.ids_where(|it| {
                it.definition.is_defined() && listens(content.monsters.behaviour(it.definition))
            }),
            self.items.ids_where(|it| {
                it.definition.is_defined() && listens(content.items.behaviour(it.definition))
            }),
        ];
        for id in listeners.concat() {
            if self.exists(id) {
                self.state.set_alarm(id, Alarm::Chime, 0);
            }
        }
        let event = Event::of(self.room(self.content.start.home)).data("hour", self.date().hour);
        for daemon in self.daemons().to_vec() {
            self.notify_definition(daemon, Hook::Hour, &event);
        }
    }

    pub(crate) fn chime(&mut self, id: EntityId) {
        self.notify_definition(
            self.own_behaviour(id),
            Hook::Hour,
            &Event::of(id).data("hour", self.date().hour),
        );
    }

    pub(crate) fn turn_hour(&mut self) {
        self.await_next_hour();
        self.sweep_flags();
        self.plan_chimes();
        let content = self.content.clone();
        let hour = self.date().hour;
        for (_, sky) in content.rules.calendar.sky.iter().filter(|(at, _)| *at == hour) {
            for player in self.everyone_online() {
                if self.room_definition(player).outdoors {
                    self.show(Audience::One(player), sky, &by(player));
                }
            }
        }
    }
}
