//! All that can change in a world, as plain data. It holds no script, no rule and no word that a player reads.
//!
//! Every table notices writes, so nothing is marked by hand. Saving and undo both read those marks.

/// Declares a saved type. Its fields are saved by name, and one that has its default value is left out.
#[macro_export]
macro_rules! saved {
    ($($(#[$about:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$doc])* #[serde(skip_serializing_if = "magesoul_state::is_default")] pub $field: $type,)*
        }
    )*};
}

extern crate self as magesoul_state;

mod chance;
mod contents;
mod directory;
mod entities;
mod players;
pub mod save;
mod script_data;
mod society;
mod state;
mod table;
mod timers;
mod tree;

pub use chance::Chance;
pub use contents::Contents;
pub use entities::{
    ActiveEffect, Cast, Door, Entity, EntityId, Follower, Item, Living, Lock, Monster, Note, Place, Presence,
    Room, Threat, Use, Vitals,
};
pub use players::{Answerer, Draft, KeptEffect, Player, Preferences, Progress, Question, Switch};
pub use script_data::{DataKey, LaterCall, Owner, Scene, Stored};
pub use society::{Letter, Profile, Score, SheetEntry, board_holder, mail_holder};
pub use state::{Changed, State};
pub use table::{Parts, Table, Tracked, Undo};
pub use timers::{Alarm, Timers};

/// Milliseconds, as a length of time or as a moment.
pub type Millis = u64;

#[doc(hidden)]
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
