//! The data folder: its lock, its database, the thread that writes it, and backups.

pub mod backups;
pub mod damage;
mod database;
pub mod drafts;
mod enclosures;
mod folder;
mod merging;
pub mod privacy;
pub mod proof;
mod reader;
pub mod recordings;
pub mod reinstating;
pub mod restoring;
mod tables;
mod thinning;
pub mod trace;
mod writer;
mod yielding;

pub use database::Database;
pub use folder::{Folder, NotOurs};
pub use privacy::append_to;
pub use writer::{News, Store, StoreJob, audit_line};
