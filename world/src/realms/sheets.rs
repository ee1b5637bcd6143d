//! The sheet that a character keeps in each realm. All are in memory, so that a realm can reach the absent.

use magesoul_content::{Id, schema};
use serde_json::{Map, Value as Json};

use crate::{Millis, World};

/// How far behind a sheet's time of last use may fall before that alone is worth saving.
const USE_STEP: Millis = 3_600_000;

pub(crate) struct Sheet {
    pub fields: Map<String, Json>,
    /// When its owner last played it.
    pub used: Millis,
    /// The number of each volume's record, by name.
    pub volumes: std::collections::BTreeMap<String, u64>,
}

/// Whether a realm's first value for a field says only that it may hold anything.
pub(crate) fn is_open_field(first: &Json) -> bool {
    first.as_object().is_some_and(Map::is_empty)
}

impl World {
    pub(crate) fn blank_sheet(&self, realm: Id<schema::Realm>) -> Map<String, Json> {
        let mut fields = self.content.realms[realm].sheet.clone();
        fields.retain(|_, first| !is_open_field(first));
        fields
    }

    /// Fields that the realm has gained since the sheet was saved have their first values.
    pub(crate) fn sheet(&self, realm: Id<schema::Realm>, key: &str) -> Option<Map<String, Json>> {
        let mut fields = self.realms.sheets.get(self.content.realms.name(realm))?.get(key)?.fields.clone();
        for (name, first) in &self.content.realms[realm].sheet {
            if !fields.contains_key(name) && !is_open_field(first) {
                fields.insert(name.clone(), first.clone());
            }
        }
        Some(fields)
    }

    pub(crate) fn put_sheet(
        &mut self,
        realm: Id<schema::Realm>,
        key: &str,
        fields: Option<Map<String, Json>>,
    ) {
        let player = self.online.get(key).copied().filter(|&id| self.realm_id(id) == Some(realm));
        let name = self.content.realms.name(realm).to_owned();
        let sheets = self.realms.sheets.entry(name.clone()).or_default();
        let old = sheets.get(key);
        let used = old.filter(|_| player.is_none()).map_or(self.now, |old| old.used);
        let is_same = old.map(|old| &old.fields) == fields.as_ref();
        if is_same && old.is_none_or(|old| used < old.used + USE_STEP) {
            return;
        }
        let volumes = sheets.remove(key).map(|old| old.volumes).unwrap_or_default();
        match fields {
            Some(fields) => _ = sheets.insert(key.to_owned(), Sheet { fields, used, volumes }),
            None => volumes.into_values().for_each(|number| self.drop_volume(key, number)),
        }
        self.touch_sheet(name, key);
        self.realms.unsettled.extend(player);
    }

    /// The characters whose sheets have not been played for at least this long.
    pub(crate) fn sheet_owners(&self, realm: Id<schema::Realm>, idle: Millis) -> impl Iterator<Item = &str> {
        let sheets = self.realms.sheets.get(self.content.realms.name(realm)).into_iter().flatten();
        sheets
            .filter(move |(_, sheet)| self.now.saturating_sub(sheet.used) >= idle)
            .map(|(key, _)| key.as_str())
    }

    /// Whoever takes the name next must not find them.
    pub(crate) fn forget_sheets(&mut self, key: &str) {
        let had = self
            .realms
            .sheets
            .iter_mut()
            .filter_map(|(realm, sheets)| Some((realm.clone(), sheets.remove(key)?)));
        for (realm, sheet) in had.collect::<Vec<_>>() {
            sheet.volumes.into_values().for_each(|number| self.drop_volume(key, number));
            self.touch_sheet(realm, key);
        }
    }
}
