//! The game with the network off: a [`Stage`] on the pretend clock, and the play scripts that drive one.

mod directives;
mod realms;
mod runner;
mod stage;

pub use runner::{Failure, Script, run};
pub use stage::Stage;
