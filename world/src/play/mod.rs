//! The game with the network off: a [`Stage`] on the pretend clock, and the play scripts that drive one.

mod bots;
mod directives;
mod realms;
mod runner;
mod showing;
mod stage;
mod store;

pub use runner::{Failure, Script, TEST_SEED, language_of, run, test, test_with_restarts};
pub use stage::Stage;
pub(crate) use store::MemoryStore;
pub use store::Records;
