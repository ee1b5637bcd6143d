//! Rooms, the ways between them, and the calendar over them.

mod atlas;
mod calendar;
mod describe;
mod exits;
mod listing;
mod map;
mod movement;
mod range;
mod reset;
mod stories;
mod way_home;

pub(crate) use atlas::renumbered_rooms;
pub(crate) use describe::Detail;
pub(crate) use movement::Travel;
pub(crate) use range::{FARTHEST, Nearby};
pub(crate) use reset::current_room_key;
