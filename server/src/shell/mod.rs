//! The commands that run once and exit.

mod accounts;
mod area_files;
mod backups;
mod building;
mod importing;
mod reducing;
mod replaying;
mod starting;
mod translating;

use std::io::Write;

pub use translating::translate;

pub use accounts::{account, health, restart, trace};
pub use backups::{backup, restore, restore_character};
pub use building::{check, map, play, test};
pub use importing::import_areas;
pub use reducing::reduce;
pub use replaying::replay;
pub use starting::{copy_pack, new_pack};

/// A closed pipe is an error here, where `println!` would panic.
pub fn print(line: &str) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
