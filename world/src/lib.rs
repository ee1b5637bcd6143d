//! The simulation: commands, combat, magic, the script host, and the play-script runner.
//!
//! It opens no socket or file and reads no clock. See [`World`] for the order of calls.

mod commands;
mod effort;
mod fitting;
pub mod grid;
mod index;
mod input;
mod invariants;
pub mod journal;
mod opening;
mod parser;
pub mod play;
mod repairs;
mod rules;
mod saving;
mod schedule;
mod script;
mod session;
mod tasks;
mod transfers;
mod world;

pub use commands::{command_words, is_reserved_name};
pub use input::{Hearers, Input};
pub use magesoul_state::{Millis, save};
pub use opening::CannotOpen;
pub use saving::Storage;
pub use script::{
    ScriptCall, call_reference, check_scripts, compile_ahead, hook_reference, script_calls,
    script_definitions,
};
pub use session::{Arrival, Cause, Entrance, Request, Rights, SessionId};
pub use transfers::{Thresholds, Transfer};
pub use world::{Options, Pvp, World};
