//! What a player's character has beyond any other living thing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use magesoul_content::{Id, schema};
use magesoul_protocol::Text;

use crate::entity::EntityId;
use crate::save::records::{SavedEffect, SavedItem, SavedQuest};
use crate::story::Progress;
use crate::{Millis, SessionId};

/// What an account may do beyond playing. The world is told them and never saves them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    pub admin: bool,
    /// A builder of every pack.
    pub builder: bool,
    /// A builder of these packs.
    pub packs: BTreeSet<String>,
    /// Nothing that it says or writes reaches others before this moment.
    pub muted_until: Millis,
}

impl Rights {
    pub fn builds_any(&self) -> bool {
        self.admin || self.builder || !self.packs.is_empty()
    }

    pub fn builds(&self, pack: &str) -> bool {
        self.admin || self.builder || self.packs.contains(pack)
    }
}

#[derive(Default)]
pub(crate) struct Player {
    /// The name in lower case.
    pub key: String,
    pub session: Option<SessionId>,
    pub rights: Rights,
    pub xp: i64,
    /// Stat points not yet placed.
    pub points: i64,
    pub bank: i64,
    pub alcohol: i64,
    pub ghost: bool,
    pub guild: Option<Id<schema::Guild>>,
    pub quests: BTreeMap<Id<schema::Quest>, Progress>,
    /// Notes left by reactions, and hidden exits found.
    pub marks: BTreeSet<String>,
    pub explored: BTreeSet<Id<schema::Room>>,
    pub titles: Vec<String>,
    pub created: Millis,
    pub preferences: Preferences,
    pub kept: Kept,
    /// Hit points, spell points and alcohol as last saved.
    pub saved_vitals: [i64; 3],
    /// A hash of the items' record as last written.
    pub saved_items: Option<u64>,
    /// Since the last save.
    pub has_moved: bool,

    /// The most hit and spell points, kept for the prompt until the character next changes.
    pub maxima: Option<[i64; 2]>,
    pub visit: Option<Box<crate::realms::Visit>>,
    pub volumes: crate::script::Volumes,
    pub view: Option<Box<crate::session::View>>,
    /// The menu whose choices were last listed.
    pub shown_menu: Option<String>,
    pub resting: bool,
    /// Passing through on the way to somewhere else.
    pub hurrying: bool,
    pub afk: Option<String>,
    /// Heartbeats since the last point of healing, of sobering, and the loss of the link.
    pub healing_beats: u32,
    pub sobering_beats: u32,
    pub linkless_beats: u32,
    /// Oldest first. It may still hold some that have gone.
    pub followers: Vec<EntityId>,
    /// Rounds of healing since hit points last came back.
    pub slow_rounds: i32,
    pub leader: Option<EntityId>,
    /// The group's leader, who is in it too.
    pub group: Option<EntityId>,
    pub invited_by: Option<EntityId>,
    pub reply_to: Option<String>,
    pub tells: VecDeque<Text>,
    /// A letter that was being written when the link dropped.
    pub draft: Option<Box<crate::session::Draft>>,
    /// Hidden and invisible things in this room that it has found.
    pub revealed: Vec<EntityId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Preferences {
    pub switches: BTreeSet<Switch>,
    pub colour: Option<bool>,
    pub width: Option<u16>,
    /// Rows to a page, with 0 for no paging. Without one, the window's height.
    pub page: Option<u16>,
    pub prompt: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub aliases: BTreeMap<String, String>,
    pub ignored: BTreeSet<String>,
    pub muted_channels: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Switch {
    Brief,
    Wimpy,
    Autoloot,
    Reader,
    Consent,
    Echo,
    Linemode,
}

impl Switch {
    pub const ALL: [Switch; 7] = [
        Switch::Brief,
        Switch::Wimpy,
        Switch::Autoloot,
        Switch::Reader,
        Switch::Consent,
        Switch::Echo,
        Switch::Linemode,
    ];

    /// Its command, and its name in saves.
    pub fn name(self) -> &'static str {
        match self {
            Switch::Brief => "brief",
            Switch::Wimpy => "wimpy",
            Switch::Autoloot => "autoloot",
            Switch::Reader => "reader",
            Switch::Consent => "consent",
            Switch::Echo => "echo",
            Switch::Linemode => "linemode",
        }
    }
}

impl Player {
    pub fn has(&self, switch: Switch) -> bool {
        self.preferences.switches.contains(&switch)
    }
}

/// Saved things whose definitions have gone. They are written back untouched.
#[derive(Default)]
pub(crate) struct Kept {
    pub items: Vec<SavedItem>,
    pub effects: Vec<SavedEffect>,
    pub quests: Vec<SavedQuest>,
    pub stats: Vec<(String, i64)>,
    pub explored: Vec<String>,
    pub guild: Option<String>,
}
