//! The guild soul: membership, and the spells that come with it.

mod aiming;
mod autocast;
mod casting;
mod membership;
mod skills;
