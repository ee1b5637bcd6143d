//! The simulation: commands, combat, magic, the script host, and the play-script runner.
//!
//! It opens no socket or file and reads no clock. See [`World`] for the order of calls.

mod chance;
mod combat;
mod commands;
mod contents;
mod effects;
mod entity;
mod figures;
mod followers;
pub mod grid;
mod guilds;
mod invariants;
mod items;
mod message;
mod monsters;
mod parser;
mod places;
pub mod play;
mod player;
mod realms;
mod reload;
pub mod save;
mod script;
mod session;
mod sight;
mod society;
mod story;
mod timers;
mod world;

pub use commands::{command_words, is_reserved_name};
pub use player::Rights;
pub use script::{check_scripts, script_definitions, script_reference};
pub use session::{Arrival, Entrance, Request, SessionId};
pub use world::{Millis, Options, Pvp, World};
