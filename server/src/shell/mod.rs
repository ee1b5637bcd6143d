//! The commands that run once and exit.

mod accounts;
mod backups;
mod building;

use std::io::Write;

pub use accounts::{account, health};
pub use backups::{backup, restore};
pub use building::{check, play, test};

/// A closed pipe is an error here, where `println!` would panic.
pub fn print(line: &str) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
