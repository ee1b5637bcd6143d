//! The saved types of format 1. Bincode has no field names, so none of these may ever change.
//!
//! Trees are flat, definitions are named as `pack:name`, and times are what was left, in milliseconds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

#[derive(Deserialize)]
pub struct SavedCharacter {
    pub name: String,
    pub room: String,
    pub level: i64,
    pub xp: i64,
    pub hp: i64,
    pub sp: i64,
    pub coins: i64,
    pub bank: i64,
    pub points: i64,
    pub alcohol: i64,
    pub ghost: bool,
    pub created: u64,
    pub guild: Option<String>,
    pub stats: Vec<(String, i64)>,
    pub effects: Vec<SavedEffect>,
    pub quests: Vec<SavedQuest>,
    pub marks: BTreeSet<String>,
    pub titles: Vec<String>,
    pub entity: SavedEntity,
}

/// What anything may have.
#[derive(Deserialize)]
pub struct SavedEntity {
    pub uid: u64,
    pub properties: SavedProperties,
    pub calls: Vec<SavedCall>,
}

/// Each spell that is not ready, and how long until it is.
pub type SavedCooldowns = Vec<(String, u64)>;

/// JSON text by `pack:key`. A key with no colon is the engine's own.
pub type SavedProperties = Vec<(String, String)>;

#[derive(Deserialize)]
pub struct SavedCall {
    pub module: String,
    pub handler: String,
    pub data: String,
    pub left: u64,
}

#[derive(Deserialize)]
pub struct SavedEffect {
    pub definition: String,
    pub power: i64,
    pub left: Option<u64>,
    pub next_tick: Option<u64>,
}

#[derive(Deserialize)]
pub struct SavedQuest {
    pub definition: String,
    pub progress: SavedProgress,
}

#[derive(Deserialize)]
pub enum SavedProgress {
    At { step: String, deeds: i64 },
    Done,
    Closed,
}

/// In a list, an item is inside the last one before it of lesser depth.
#[derive(Deserialize)]
pub struct SavedItem {
    pub depth: u8,
    pub definition: String,
    /// The room's own container that it was put in.
    pub within: Option<String>,
    pub name: Option<String>,
    pub text: Option<String>,
    pub worn: bool,
    pub wielded: bool,
    pub closed: bool,
    pub locked: bool,
    pub burning: bool,
    pub coins: i64,
    pub wc: Option<i64>,
    pub paused: Option<u64>,
    pub left: Option<u64>,
    pub litter: Option<u64>,
    pub owner: Option<String>,
    pub entity: SavedEntity,
}

#[derive(Deserialize)]
pub struct SavedPreferences {
    pub switches: Vec<String>,
    pub colour: Option<bool>,
    pub width: Option<u16>,
    pub page: Option<u16>,
    pub prompt: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub aliases: BTreeMap<String, String>,
    pub ignored: BTreeSet<String>,
    pub muted_channels: BTreeSet<String>,
}

#[derive(Deserialize)]
pub struct SavedRoom {
    pub items: Vec<SavedItem>,
    pub stock: BTreeMap<String, u32>,
    pub entity: SavedEntity,
}

#[derive(Deserialize)]
pub struct SavedClock {
    pub last_number: u64,
    pub calendar: u64,
}

/// What others can learn of a character who is not playing.
#[derive(Deserialize)]
pub struct Profile {
    pub name: String,
    pub title: String,
    pub level: i64,
    pub guild: Option<String>,
    pub description: Option<String>,
    pub ignored: BTreeSet<String>,
    pub last_seen: u64,
}

/// A piece of mail, a note on a board, or a report.
#[derive(Deserialize)]
pub struct Letter {
    pub from: String,
    pub subject: String,
    pub body: String,
    pub sent: u64,
    pub read: bool,
}

/// A character's sheet in one realm.
#[derive(Deserialize)]
pub struct SavedSheet {
    /// A JSON object.
    pub fields: String,
    pub used: u64,
    /// The number of each volume's record, by name. Such a record is one string of JSON.
    pub volumes: BTreeMap<String, u64>,
}

/// A line of a scoreboard.
#[derive(Deserialize)]
pub struct Score {
    pub name: String,
    pub score: i64,
    pub text: String,
}
