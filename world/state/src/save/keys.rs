//! Every kind of record, and its key. A key is made and recognised only here.
//!
//! A key is `world/` or `character/NAME/`, then the kind's word, and then perhaps a name.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::{self, Unreadable};
use crate::{DataKey, EntityId, Owner, State};

/// Records under this prefix are all read at start.
pub const WORLD_PREFIX: &str = "world/";
/// A character's records are read when it comes into the world.
pub const CHARACTER_PREFIX: &str = "character/";
/// A record of the world that cannot be read is moved here as it is, so that nothing overwrites it.
pub const DAMAGED_PREFIX: &str = "damaged/";

/// What the keys of one character's records start with.
pub fn character_prefix(name: &str) -> String {
    format!("{CHARACTER_PREFIX}{}/", name.to_lowercase())
}

pub fn mail_key(name: &str) -> String {
    Kind::Mail.key(Some(name), "")
}

pub fn data_key(character: &str, name: &str) -> String {
    Kind::Data.key(Some(character), name)
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $word:literal $version:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind { $($(#[$doc])* $kind),* }

        /// The word for each kind of record that the world saves.
        pub fn record_kinds() -> impl Iterator<Item = &'static str> {
            [$($word),*].into_iter()
        }

        impl Kind {
            fn called(word: &str) -> Option<Kind> {
                match word { $($word => Some(Kind::$kind),)* _ => None }
            }

            fn word(self) -> &'static str {
                match self { $(Kind::$kind => $word),* }
            }

            fn version(self) -> u8 {
                match self { $(Kind::$kind => $version),* }
            }
        }
    };
}

kinds! {
    Clock "clock" 1,
    /// A room, item or monster, by its id.
    Entity "entity" 1,
    /// The player's own entity.
    Character "self" 1,
    Explored "explored" 1,
    Preferences "preferences" 1,
    Mail "mail" 1,
    /// A value of a pack or a character, by its name.
    Data "data" 1,
    /// A value of an entity, as `ID/NAME`.
    EntityData "entity-data" 1,
    Door "door" 1,
    Profile "profile" 1,
    Letters "letters" 1,
    Scores "scores" 1,
    Flag "flag" 1,
}

impl Kind {
    pub fn key(self, character: Option<&str>, name: &str) -> String {
        let separator = if name.is_empty() { "" } else { "/" };
        match character {
            Some(character) => [CHARACTER_PREFIX, character, "/", self.word(), separator, name].concat(),
            None => [WORLD_PREFIX, self.word(), separator, name].concat(),
        }
    }

    pub fn encode(self, value: &impl Serialize) -> Vec<u8> {
        codec::encode(self.version(), value)
    }

    pub fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Unreadable> {
        codec::decode(self.version(), bytes)
    }
}

/// Which of [`record_kinds`] a key belongs to.
pub fn record_kind(key: &str) -> Option<&'static str> {
    Key::parse(key).map(|key| key.kind.word())
}

pub(super) struct Key<'a> {
    pub kind: Kind,
    pub character: Option<&'a str>,
    pub name: &'a str,
}

impl Key<'_> {
    pub fn parse(key: &str) -> Option<Key<'_>> {
        let (character, rest) = match key.strip_prefix(WORLD_PREFIX) {
            Some(rest) => (None, rest),
            None => {
                key.strip_prefix(CHARACTER_PREFIX)?.split_once('/').map(|(name, rest)| (Some(name), rest))?
            }
        };
        let (word, name) = rest.split_once('/').unwrap_or((rest, ""));
        Some(Key { kind: Kind::called(word)?, character, name })
    }
}

/// What a record holds. Its key can change, as an item's does when it changes hands, and this cannot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RecordId {
    Clock,
    Entity(EntityId),
    Explored(EntityId),
    Preferences(EntityId),
    Data(DataKey),
    Door(String),
    Profile(String),
    Letters(String),
    Scores(String),
    Flag(String),
}

impl RecordId {
    /// The world's own timers are saved with the clock.
    pub fn of_entity(id: EntityId) -> RecordId {
        if id == EntityId::WORLD { RecordId::Clock } else { RecordId::Entity(id) }
    }

    pub(super) fn entity(&self) -> Option<EntityId> {
        match *self {
            RecordId::Clock => Some(EntityId::WORLD),
            RecordId::Entity(id) => Some(id),
            _ => None,
        }
    }

    /// The character whose mail or data it is, who may be away.
    pub(super) fn reader(&self) -> Option<&str> {
        match self {
            RecordId::Data(DataKey { owner: Owner::Character(name), .. }) => Some(name),
            RecordId::Letters(holder) => holder.strip_prefix("mail/"),
            _ => None,
        }
    }
}

impl State {
    pub(super) fn kind_and_key(&self, id: &RecordId) -> (Kind, String) {
        let carrier = |&id: &EntityId| self.carrier(id).map(|player| self.players[player].key.as_str());
        let keyed = |kind: Kind, character, name: &str| (kind, kind.key(character, name));
        match id {
            RecordId::Clock => keyed(Kind::Clock, None, ""),
            RecordId::Entity(id) if self.is_player(*id) => keyed(Kind::Character, carrier(id), ""),
            RecordId::Entity(id) => keyed(Kind::Entity, carrier(id), &id.0.to_string()),
            RecordId::Explored(id) => keyed(Kind::Explored, carrier(id), ""),
            RecordId::Preferences(id) => keyed(Kind::Preferences, carrier(id), ""),
            RecordId::Data(DataKey { owner: Owner::Entity(id), name }) => {
                keyed(Kind::EntityData, carrier(id), &format!("{}/{name}", id.0))
            }
            RecordId::Data(key) => keyed(Kind::Data, id.reader(), &key.name),
            RecordId::Door(name) => keyed(Kind::Door, None, name),
            RecordId::Profile(name) => keyed(Kind::Profile, None, name),
            RecordId::Letters(_) if id.reader().is_some() => keyed(Kind::Mail, id.reader(), ""),
            RecordId::Letters(holder) => keyed(Kind::Letters, None, holder),
            RecordId::Scores(board) => keyed(Kind::Scores, None, board),
            RecordId::Flag(name) => keyed(Kind::Flag, None, name),
        }
    }
}
