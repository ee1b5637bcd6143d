//! Which definitions a record refers to.

use super::codec::decode;
use super::records::{SavedCharacter, SavedItem, SavedRoom};
use super::{CHARACTER_PREFIX, Record};

/// Each as a noun and `pack:name`. An unreadable record holds none.
pub fn ids_held(record: &Record) -> Vec<(&'static str, String)> {
    let items = |items: Vec<SavedItem>| items.into_iter().map(|item| ("item", item.definition));
    let room = |key: &str| ("room", key.split('#').next().unwrap_or(key).to_owned());
    let part = record.key.strip_prefix(CHARACTER_PREFIX).and_then(|rest| rest.rsplit('/').next());
    let held = match (part, record.key.strip_prefix("world/room/")) {
        (Some("items"), _) => decode(&record.bytes).map(|saved| items(saved).collect()),
        (Some("self"), _) => decode(&record.bytes).map(|saved: SavedCharacter| {
            (saved.effects.into_iter().map(|effect| ("effect", effect.definition)))
                .chain(saved.quests.into_iter().map(|quest| ("quest", quest.definition)))
                .chain(saved.guild.map(|guild| ("guild", guild)))
                .chain([room(&saved.room)])
                .collect()
        }),
        (_, Some(key)) => {
            decode(&record.bytes).map(|saved: SavedRoom| items(saved.items).chain([room(key)]).collect())
        }
        _ => Ok(Vec::new()),
    };
    held.unwrap_or_default()
}
