//! The rules of the game, by which commands, timers and scripts change the state.

pub(crate) mod combat;
mod definitions;
mod destruction;
mod effects;
mod experience;
pub(crate) mod figures;
pub(crate) mod followers;
mod formulas;
pub(crate) mod gathering;
pub(crate) mod guilds;
pub(crate) mod items;
pub(crate) mod message;
mod monsters;
pub(crate) mod places;
mod pools;
pub(crate) mod realms;
pub(crate) mod sight;
pub(crate) mod society;
pub(crate) mod story;
mod traits;
