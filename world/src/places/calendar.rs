//! Hours, day and night, and seasons.

use crate::entity::EntityId;
use crate::message::{Audience, by};
use crate::timers::Alarm;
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
        self.calendar_base + (self.now - self.started)
    }

    pub(crate) fn date(&self) -> Date<'_> {
        let calendar = &self.content.rules.calendar;
        let hours = self.calendar_time() / calendar.hour.0;
        let (hour, days) = ((hours % HOURS_A_DAY) as u32, hours / HOURS_A_DAY);
        let (per_season, seasons) = (u64::from(calendar.days_per_season), calendar.seasons.len() as u64);
        Date {
            hour,
            day: days % per_season + 1,
            season: &calendar.seasons[(days / per_season % seasons) as usize],
            year: days / per_season / seasons + 1,
            night: hour < calendar.dawn || hour >= calendar.dusk,
        }
    }

    pub(crate) fn is_night_at(&self, id: EntityId) -> bool {
        self.room_definition(id).sunless || self.date().night
    }

    pub(crate) fn await_next_hour(&mut self) {
        let hour = self.content.rules.calendar.hour.0;
        self.set_alarm(EntityId::default(), Alarm::Hour, hour - self.calendar_time() % hour);
    }

    /// Moves the calendar on to the next time that it is this hour.
    pub(crate) fn skip_to_hour(&mut self, hour: u64) {
        let length = self.content.rules.calendar.hour.0;
        let day = length * HOURS_A_DAY;
        self.calendar_base += (hour % HOURS_A_DAY * length + day - self.calendar_time() % day) % day;
        self.await_next_hour();
    }

    pub(crate) fn turn_hour(&mut self) {
        self.await_next_hour();
        self.touch_clock();
        let (content, hour) = (self.content.clone(), self.date().hour);
        for (_, sky) in content.rules.calendar.sky.iter().filter(|(at, _)| *at == hour) {
            for player in self.everyone_online() {
                if self.room_definition(player).outdoors {
                    self.show(Audience::One(player), sky, &by(player));
                }
            }
        }
    }
}
