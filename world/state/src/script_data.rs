//! What scripts keep: their durable values, and the work that they have waiting.

use std::sync::Arc;

use crate::EntityId;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Pack,
    /// A room, item or monster.
    Entity(EntityId),
    /// By name in lower case, since it need not be in the world.
    Character(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DataKey {
    pub owner: Owner,
    /// `pack:key`, or that of a sheet or a volume.
    pub name: String,
}

impl DataKey {
    pub fn sheet_name(realm: &str) -> String {
        format!("sheet/{realm}")
    }

    /// What the names of a sheet's volumes begin with.
    pub fn volumes_of(sheet_name: &str) -> String {
        format!("volume/{}/", sheet_name.trim_start_matches("sheet/"))
    }

    pub fn is_sheet(&self) -> bool {
        self.name.starts_with("sheet/")
    }
}

saved! {
    /// One durable value. Each is a record of its own.
    pub struct Stored {
        /// The version of its pack when it was written.
        pub version: u32,
        pub json: Arc<str>,
    }

    /// A script's `after`.
    pub struct LaterCall {
        pub number: u64,
        /// The script, as `pack:module#section.pack:name`.
        pub script: String,
        pub handler: String,
        pub json: Arc<str>,
    }

    /// A handler that waits for a time or an answer.
    pub struct Scene {
        pub number: u64,
        pub script: String,
        /// The handler, as a script writes it after `on.`.
        pub handler: String,
        /// Who is told if it fails.
        pub player: Option<EntityId>,
        pub asked: Option<EntityId>,
        /// Its event, and what each of its calls has returned, by which its coroutine can be made again. It is empty
        /// if that cannot be done.
        pub history: Vec<(String, Arc<str>)>,
    }
}
