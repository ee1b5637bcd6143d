//! Moving the records of a character who is away to a new name. Names are in lower case.

use magesoul_content::Links;
use magesoul_content::values::Name;

use super::keys::Kind;
use super::reading::Row;
use super::{Changes, Record, character_prefix};

pub fn shown_name(name: &str) -> Name {
    let mut letters = name.chars();
    Name::new(&letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>())
}

pub fn preferences_key(name: &str) -> String {
    Kind::Preferences.key(Some(name), "")
}

/// `records` are all of its own. `room` gives the key of the room that it is to come back in.
pub fn renamed(
    records: Vec<Record>,
    old: &str,
    new: &str,
    room: impl Fn(&str) -> String,
) -> Result<Changes, String> {
    let mut changes = Changes::new();
    for mut record in records {
        if record.key == Kind::Character.key(Some(old), "") {
            record.bytes = Links::default().scope(|| {
                let Ok(Row::Entity(mut own)) = Row::read(&record) else {
                    return Err(format!("`{}` cannot be read", record.key));
                };
                if let Some((entity, player)) = own.entity.as_mut().zip(own.player.as_mut()) {
                    entity.to_mut().name = Some(shown_name(new));
                    player.to_mut().key = new.to_owned();
                    player.to_mut().left_in = room(&player.left_in);
                }
                Ok(Kind::Character.encode(&own))
            })?;
        }
        changes.insert(
            record.key.replacen(&character_prefix(old), &character_prefix(new), 1),
            Some(record.bytes),
        );
        changes.insert(record.key, None);
    }
    Ok(changes)
}

/// Someone's preferences, ignoring the new name in place of the old.
pub fn ignoring_renamed(preferences: &Record, old: &str, new: &str) -> Option<Vec<u8>> {
    let Ok(Row::Preferences(mut preferences)) = Row::read(preferences) else { return None };
    preferences.ignored.take(old)?;
    preferences.ignored.insert(new.to_owned());
    Some(Kind::Preferences.encode(&preferences))
}
