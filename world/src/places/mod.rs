//! Rooms, the ways between them, and the calendar over them.

mod calendar;
mod describe;
mod exits;
mod map;
mod movement;
mod reset;
mod way_home;

pub(crate) use describe::Detail;
pub(crate) use movement::Travel;
