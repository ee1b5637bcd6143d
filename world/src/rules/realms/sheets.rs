//! The sheet that a character keeps in each realm. It is one of the character's durable values, and the profile
//! lists it, so that a realm can find and read those of characters who are away.

use magesoul_content::{Id, schema};
use magesoul_state::save::data_key;
use magesoul_state::{DataKey, Owner, SheetEntry};
use serde_json::{Map, Value as Json};

use crate::{Millis, World};

/// How far behind a sheet's time of last use may fall before that alone is worth saving.
const USE_STEP: Millis = 3_600_000;

/// Whether a realm's first value for a field says only that it may hold anything.
pub(crate) fn is_open_field(first: &Json) -> bool {
    first.as_object().is_some_and(Map::is_empty)
}

impl World {
    /// The fields that have first values, with those.
    pub(crate) fn first_values(&self, realm: Id<schema::Realm>) -> impl Iterator<Item = (&String, &Json)> {
        self.content.realms[realm].sheet.iter().filter(|(_, first)| !is_open_field(first))
    }

    fn sheet_entry(&self, realm: Id<schema::Realm>, character: &str) -> Option<&SheetEntry> {
        self.profiles.get(character)?.sheets.get(&realm)
    }

    /// Where a character's sheet is, or would be.
    pub(crate) fn sheet_key(&self, realm: Id<schema::Realm>, character: &str) -> DataKey {
        let listed = self.sheet_entry(realm, character).map(|entry| entry.name.clone());
        let name = listed.unwrap_or_else(|| DataKey::sheet_name(self.content.realms.name(realm)));
        DataKey { owner: Owner::Character(character.to_owned()), name }
    }

    /// Brings a sheet into memory if its owner is away, and with `and_volumes` those too.
    pub(crate) fn fetch_sheet(
        &mut self,
        realm: Id<schema::Realm>,
        character: &str,
        and_volumes: bool,
    ) -> Result<DataKey, String> {
        let key = self.sheet_key(realm, character);
        if self.sheet_entry(realm, character).is_none() || self.online.contains_key(character) {
            return Ok(key);
        }
        let mut records = Vec::new();
        if !self.has_borrowed_data(&key) {
            let wanted = data_key(character, &key.name);
            records.extend(self.read_records(&wanted)?.into_iter().filter(|record| record.key == wanted));
        }
        if and_volumes {
            records.extend(self.read_records(&data_key(character, &DataKey::volumes_of(&key.name)))?);
        }
        self.state.borrow(records).map(|()| key)
    }

    /// Keeps the profile's list true of a sheet that has been written or ended.
    pub(crate) fn list_sheet(&mut self, realm: Id<schema::Realm>, character: &str) {
        let key = self.sheet_key(realm, character);
        let now = self.real_time();
        let is_playing = self.online.get(character).is_some_and(|&id| self.realm_id(id) == Some(realm));
        let listed = self.sheet_entry(realm, character);
        if !self.data.contains_key(&key) {
            if listed.is_some() {
                self.state.profiles.get_or_default(character.to_owned()).sheets.remove(&realm);
            }
        } else if listed.is_none_or(|entry| is_playing && now >= entry.used + USE_STEP) {
            let entry = SheetEntry { name: key.name, used: now };
            self.state.profiles.get_or_default(character.to_owned()).sheets.insert(realm, entry);
        }
    }

    /// The characters whose sheets have not been played for at least this long.
    pub(crate) fn sheet_owners(&self, realm: Id<schema::Realm>, idle: Millis) -> impl Iterator<Item = &str> {
        let is_idle = move |entry: &SheetEntry| self.real_time().saturating_sub(entry.used) >= idle;
        let owners =
            self.profiles.range(..).filter(move |(_, it)| it.sheets.get(&realm).is_some_and(is_idle));
        owners.map(|(name, _)| name.as_str())
    }
}
