//! What a player's character has beyond any other living thing.

use std::collections::{BTreeMap, BTreeSet};

use magesoul_content::{Id, schema};
use serde::{Deserialize, Serialize};

use crate::{ActiveEffect, EntityId, Millis};

saved! {
    pub struct Player {
        /// The name in lower case.
        pub key: String,
        pub created: Millis,
        /// The key of the room where it left the game.
        pub left_in: String,
        pub xp: i64,
        /// Stat points not yet placed.
        pub points: i64,
        pub bank: i64,
        /// How many coins, in hand and in the bank, the game gave it as a newcomer.
        pub personal_coins: i64,
        pub ghost: bool,
        /// In the order joined.
        pub guilds: Vec<Id<schema::Guild>>,
        pub skills: BTreeMap<Id<schema::Skill>, i64>,
        pub quests: BTreeMap<Id<schema::Quest>, Progress>,
        /// The real time at which it last finished each quest that repeats.
        pub finished_at: BTreeMap<Id<schema::Quest>, Millis>,
        pub titles: Vec<String>,
        /// Its guilds and effects that have no definition for now.
        pub kept_guilds: Vec<Id<schema::Guild>>,
        pub kept_effects: Vec<KeptEffect>,
        /// Oldest first. It may still hold some that have gone.
        pub followers: Vec<EntityId>,
        /// Its standing orders to followers.
        pub stances: BTreeMap<Id<schema::Monster>, schema::Stance>,
        pub autocasts: BTreeMap<Id<schema::Spell>, bool>,
        pub leader: Option<EntityId>,
        /// The group's leader, who is in it too.
        pub group: Option<EntityId>,
        /// For the leader, everyone in the group, by name.
        pub members: Vec<EntityId>,
        pub invited_by: Option<EntityId>,
        pub afk: Option<String>,
        /// The realm that has been told of its arrival.
        pub realm: Option<Id<schema::Realm>>,
        pub menu: Option<Id<schema::Menu>>,
        /// What the menu's choices answer. It is shown with them, and again to a player who looks or comes back.
        pub menu_question: Option<String>,
        /// The choice that a line beginning with a number completes, since a script has shown a numbered list.
        pub number_goes_to: Option<String>,
        /// It gets the next line, in place of any menu or command.
        pub question: Option<Box<Question>>,
    }

    pub struct KeptEffect {
        pub effect: ActiveEffect,
        pub left: Option<Millis>,
        pub next_tick: Option<Millis>,
    }

    pub struct Question {
        /// It is shown again to a player who comes back.
        pub text: String,
        pub answerer: Answerer,
    }

    /// A letter that is being written.
    pub struct Draft {
        /// Whose letters it will join.
        pub holder: String,
        pub subject: String,
        pub body: String,
    }

    pub struct Preferences {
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
}

/// What takes the answer to a question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Answerer {
    /// A new character's first question, which is about a screen reader.
    #[default]
    Reader,
    /// Its second, which is about its stats.
    Preset,
    /// One of the game's own, which follow those.
    Creation(Id<schema::Question>),
    Resign,
    /// Whether to run `raise` with these words, though it spends the experience for a level.
    Raise(String),
    Letter(Draft),
    /// A script's `ask`.
    Scene {
        owner: EntityId,
        number: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// `count` is of the step's kills or commands.
    At {
        step: String,
        count: i64,
    },
    Done,
    /// Shut off by another quest.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Switch {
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

    /// Its command.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
