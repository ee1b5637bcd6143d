//! What a pack's TOML files may say. The comment on each field is its row in the manual, and its help in the studio.

mod commands;
mod editors;
mod game;
mod guilds;
mod hooks;
mod items;
mod manifest;
mod monsters;
mod quests;
mod reactions;
mod realms;
mod rooms;
mod rules;
mod skills;

pub use commands::{Command, Daemon};
pub use editors::{data_schema, manifest_schema};
pub use game::{Change, Compass, Currency, Pool, Question};
pub use guilds::{Aim, Autocast, Effect, Guild, Radiance, Side, Spell, Stacking};
pub use hooks::{About, Hook, HookSet, REACTING};
pub use items::{Consumable, Container, Item};
use magesoul_protocol::Text;

pub use manifest::{FORMAT_VERSION, Manifest, Start};
pub use monsters::{Blow, Duty, Heals, Monster, Phase, ROUTE_ROOMS, Reach, Stance};
pub use quests::{Quest, Remark, Repeats, Reward, Step, StepRef};
pub use reactions::{Affects, Condition, Mark, Reaction, TimeOfDay, Windup};
pub use realms::{Choice, DataTable, Menu, Realm, Scoreboard};
pub use rooms::{Board, Direction, Door, Exit, Exits, Room, Shop};
pub use rules::{Calendar, DamageType, Preset, Rules, Social, Stat, title_at};
pub use skills::Skill;

/// A kind of thing that packs define, each under `[SECTION.name]`.
pub trait Definition: serde::de::DeserializeOwned + schemars::JsonSchema {
    const SECTION: &'static str;
    const NOUN: &'static str;
    /// Whether it takes `script`, `tune` and `scripts`.
    const SCRIPTED: bool;

    fn catalog(content: &crate::Content) -> &crate::Catalog<Self>;
}

macro_rules! definitions {
    ($($type:ident $section:ident $noun:literal $scripted:literal,)*) => {
        $(impl Definition for $type {
            const SECTION: &'static str = stringify!($section);
            const NOUN: &'static str = $noun;
            const SCRIPTED: bool = $scripted;

            fn catalog(content: &crate::Content) -> &crate::Catalog<Self> {
                &content.$section
            }
        })*

        /// Each section, with the noun for what it holds.
        pub const SECTIONS: &[(&str, &str)] = &[$((stringify!($section), $noun)),*];

        fn section_schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, serde_json::Value)> {
            vec![$((stringify!($section), editors::section::<$type>(generator))),*]
        }
    };
}

/// Calls a macro with every section: its type, its name, the noun for one of its definitions, and whether those
/// take scripts.
macro_rules! with_sections {
    ($each:ident) => {
        $each! {
            Stat stats "stat" false,
            DamageType damage "damage type" false,
            Room rooms "room" true,
            Door doors "door" false,
            Item items "item" true,
            Monster monsters "monster" true,
            Effect effects "effect" true,
            Guild guilds "guild" true,
            Spell spells "spell" true,
            Quest quests "quest" false,
            Board boards "board" false,
            Social socials "social" false,
            Skill skills "skill" false,
            Realm realms "realm" true,
            Menu menus "menu" true,
            DataTable tables "table" false,
            Scoreboard scoreboards "scoreboard" false,
            Command commands "command" true,
            Daemon daemons "daemon" true,
            Pool pools "pool" true,
            Currency currencies "currency" false,
            Compass directions "direction" false,
            Question questions "question" false,
        }
    };
}
pub(crate) use with_sections;

with_sections!(definitions);

/// A file of `help/`, with its figures filled in.
#[derive(Debug)]
pub struct HelpPage {
    pub summary: String,
    pub text: Text,
}

fn one() -> i32 {
    1
}

fn hundred() -> u32 {
    100
}

fn yes() -> bool {
    true
}
