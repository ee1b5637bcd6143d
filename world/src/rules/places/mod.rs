//! Rooms, the ways between them, and the calendar over them.

mod atlas;
mod calendar;
mod copies;
mod describe;
mod doors;
mod exits;
mod kept;
mod listing;
mod map;
mod movement;
mod range;
mod reset;
mod routes;
mod stock;
mod stories;
mod walking;
mod way_home;

pub(crate) use atlas::renumbered_rooms;
pub(crate) use copies::{current_room_key, may_vanish};
pub(crate) use describe::Detail;
pub(crate) use kept::Kept;
pub(crate) use movement::Travel;
pub(crate) use range::{FARTHEST, Nearby};
pub(crate) use walking::Walk;
