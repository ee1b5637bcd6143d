//! The data folder: its lock, its database, the thread that writes it, and backups.

pub mod backups;
mod database;
mod folder;
mod writer;

pub use database::Database;
pub use folder::{Folder, NotOurs};
pub use writer::{Store, StoreJob, audit_line};
