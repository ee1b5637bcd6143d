//! What players share, and what is known of those who are away.

use std::collections::{BTreeMap, BTreeSet};

use magesoul_content::{Id, schema};

use crate::Millis;

/// The name of a character's list of letters.
pub fn mail_holder(name: &str) -> String {
    format!("mail/{}", name.to_lowercase())
}

pub fn board_holder(board: &str) -> String {
    format!("board/{board}")
}

saved! {
    /// The part of a character that stays in memory while it is away.
    pub struct Profile {
        pub name: String,
        pub title: String,
        pub level: i64,
        pub guild: Option<String>,
        pub description: Option<String>,
        pub ignored: BTreeSet<String>,
        pub last_seen: Millis,
        /// It is in the world, and so is loaded with it.
        pub is_present: bool,
        pub sheets: BTreeMap<Id<schema::Realm>, SheetEntry>,
    }

    pub struct SheetEntry {
        /// The name that it is saved under, which stays when its realm is renamed.
        pub name: String,
        /// When its owner last played it.
        pub used: Millis,
    }

    /// A piece of mail, a note on a board, or a report.
    pub struct Letter {
        pub from: String,
        pub subject: String,
        pub body: String,
        pub sent: Millis,
        pub read: bool,
    }

    /// A line of a scoreboard.
    pub struct Score {
        pub name: String,
        pub score: i64,
        pub text: String,
    }
}
