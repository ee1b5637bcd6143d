//! Reading format 1, which the first release wrote, and migrating it.

mod converting;
mod types;

use std::collections::BTreeMap;

use bincode::config;
use serde::de::DeserializeOwned;
use types::{
    Letter, Profile, SavedCharacter, SavedClock, SavedCooldowns, SavedItem, SavedPreferences,
    SavedProperties, SavedRoom, SavedSheet, Score,
};

use super::codec::Unreadable;
use super::{CHARACTER_PREFIX, Changes, DAMAGED_PREFIX, Record, WORLD_PREFIX};

const FORMAT: u8 = 1;
/// Without a limit, a few bad bytes can ask for a terabyte.
const MAX_RECORD_BYTES: usize = 64 << 20;
/// It ends the key of a record that took the place of an unreadable one.
const STAND_IN: char = '~';

pub fn is_its(bytes: &[u8]) -> bool {
    bytes.first() == Some(&FORMAT)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let [FORMAT, body @ ..] = bytes else { return Err(Unreadable::Damaged("it is not of format 1".into())) };
    match bincode::serde::decode_from_slice(body, config::standard().with_limit::<MAX_RECORD_BYTES>()) {
        Ok((value, used)) if used == body.len() => Ok(value),
        Ok(_) => Err(Unreadable::Damaged("bytes are left over".into())),
        Err(error) => Err(Unreadable::Damaged(error.to_string())),
    }
}

#[derive(Default)]
struct Character {
    character: Option<SavedCharacter>,
    items: Vec<SavedItem>,
    explored: Vec<String>,
    preferences: Option<SavedPreferences>,
    cooldowns: SavedCooldowns,
    volumes: BTreeMap<u64, String>,
}

#[derive(Default)]
struct Game {
    clock: Option<SavedClock>,
    properties: SavedProperties,
    characters: BTreeMap<String, Character>,
    rooms: BTreeMap<String, SavedRoom>,
    profiles: BTreeMap<String, Profile>,
    letters: BTreeMap<String, Vec<Letter>>,
    /// By `REALM/CHARACTER`.
    sheets: BTreeMap<String, SavedSheet>,
    scores: BTreeMap<String, Vec<Score>>,
}

fn character_of(key: &str) -> Option<(&str, &str)> {
    key.strip_prefix(CHARACTER_PREFIX)?.split_once('/')
}

impl Game {
    fn add(&mut self, Record { key, bytes }: &Record) -> Result<(), Unreadable> {
        if let Some((name, part)) = character_of(key) {
            let character = self.characters.entry(name.to_owned()).or_default();
            match (part, part.strip_prefix("volume-").and_then(|number| number.parse().ok())) {
                ("self", _) => character.character = Some(decode(bytes)?),
                ("items", _) => character.items = decode(bytes)?,
                ("explored", _) => character.explored = decode(bytes)?,
                ("preferences", _) => character.preferences = Some(decode(bytes)?),
                ("cooldowns", _) => character.cooldowns = decode(bytes)?,
                (_, Some(number)) => _ = character.volumes.insert(number, decode(bytes)?),
                _ => return Err(Unreadable::UnknownKind),
            }
            return Ok(());
        }
        let rest = key.strip_prefix(WORLD_PREFIX).ok_or(Unreadable::UnknownKind)?.trim_end_matches(STAND_IN);
        let (word, name) = rest.split_once('/').unwrap_or((rest, ""));
        match word {
            "clock" => self.clock = Some(decode(bytes)?),
            "properties" => self.properties = decode(bytes)?,
            "room" => _ = self.rooms.insert(name.to_owned(), decode(bytes)?),
            "profile" => _ = self.profiles.insert(name.to_owned(), decode(bytes)?),
            "letters" => _ = self.letters.insert(name.to_owned(), decode(bytes)?),
            "sheet" => _ = self.sheets.insert(name.to_owned(), decode(bytes)?),
            "scores" => _ = self.scores.insert(name.to_owned(), decode(bytes)?),
            _ => return Err(Unreadable::UnknownKind),
        }
        Ok(())
    }
}

pub(super) fn verify(record: &Record) -> Result<(), Unreadable> {
    Game::default().add(record)
}

/// The changes that turn the world's and the characters' records, given in order of key, into today's format.
///
/// A character with an unreadable record is left as it is, and such a record of the world is set aside.
pub fn migrate(records: &[Record]) -> Changes {
    let mut game = Game::default();
    let mut changes = Changes::new();
    let mut damaged = Vec::new();
    for record in records {
        let is_read = game.add(record).is_ok();
        match character_of(&record.key) {
            Some((name, _)) if !is_read => damaged.push(name),
            None if !record.key.starts_with(WORLD_PREFIX) => continue,
            None if !is_read => {
                changes.insert(format!("{DAMAGED_PREFIX}{}", record.key), Some(record.bytes.clone()));
            }
            _ => {}
        }
        changes.insert(record.key.clone(), None);
    }
    if changes.is_empty() {
        return changes;
    }
    game.characters
        .retain(|name, character| character.character.is_some() && !damaged.contains(&name.as_str()));
    changes.retain(|key, _| character_of(key).is_none_or(|(name, _)| game.characters.contains_key(name)));
    changes.extend(converting::convert(game));
    changes
}
