//! The directives that stage a realm: sheets, a pack's saved properties, and the dice.

use magesoul_state::{DataKey, EntityId, Owner};
use serde_json::{Map, Value as Json};

use super::stage::Stage;
use crate::script::{Event, Hook};

/// Sets what `a.b.c` names. A value is JSON if it can be read so, and `none` removes it.
fn set_path(fields: &mut Map<String, Json>, path: &str, value: &str) -> Result<(), String> {
    let Some((first, rest)) = path.split_once('.') else {
        _ = match value {
            "none" => fields.remove(path),
            _ => fields.insert(path.to_owned(), value.parse().unwrap_or_else(|_| value.into())),
        };
        return Ok(());
    };
    let inner = fields.entry(first).or_insert_with(|| Map::new().into());
    // A number steps into a list.
    let (inner, rest) =
        match rest.split_once('.').and_then(|(step, rest)| Some((step.parse::<usize>().ok()?, rest))) {
            Some((place, rest)) => {
                (inner.get_mut(place).ok_or_else(|| format!("`{first}` has no entry {place}"))?, rest)
            }
            None => (inner, rest),
        };
    set_path(inner.as_object_mut().ok_or_else(|| format!("`{first}` is not a table"))?, rest, value)
}

impl Stage {
    /// The bytes that a pack's scripts hold, to the kibibyte.
    pub fn script_memory(&self, pack: &str) -> Result<usize, String> {
        let pack = self.world.content.pack_named(pack).ok_or_else(|| format!("there is no pack `{pack}`"))?;
        self.world.scripts.memory_held(pack).map_err(|error| error.to_string())
    }

    /// A player's sheet in the realm where they are, with first values for the fields that it lacks.
    pub(super) fn sheet(&self, id: EntityId) -> Option<Map<String, Json>> {
        let world = &self.world;
        let realm = self.world.realm_id(id)?;
        let Json::Object(mut fields) = world.json_of(&world.sheet_key(realm, &world.players.get(id)?.key))
        else {
            return None;
        };
        for (name, first) in world.first_values(realm) {
            fields.entry(name).or_insert_with(|| first.clone());
        }
        Some(fields)
    }

    /// One of a player's volumes in the realm where they are, or null.
    pub fn volume(&self, name: &str, volume: &str) -> Result<Json, String> {
        let world = &self.world;
        let id = self.find(name)?;
        let realm = world.realm_id(id).filter(|_| world.is_player(id));
        Ok(realm.map(|realm| world.json_of(&world.volume_key(realm, id, volume))).unwrap_or_default())
    }

    pub(super) fn set_sheet(&mut self, name: &str, settings: &[(String, String)]) -> Result<(), String> {
        let id = self.find(name)?;
        let key = name.to_lowercase();
        let realm = self.world.realm_id(id).ok_or_else(|| format!("{name} is in no realm"))?;
        let mut fields = self.sheet(id).ok_or_else(|| format!("{name} has no sheet yet"))?;
        for (path, value) in settings {
            let field = path.split('.').next().unwrap_or(path);
            if !self.world.content.realms[realm].sheet.contains_key(field) {
                return Err(format!("the realm's `sheet` has no field `{field}`"));
            }
            set_path(&mut fields, path, value)?;
        }
        let pack = self.world.content.realms.pack(realm);
        self.world.replace_json(&self.world.sheet_key(realm, &key), pack, &fields.into());
        self.world.notify_definition(
            self.world.content.realms.behaviour(realm),
            Hook::Arrive,
            &Event::of(id),
        );
        Ok(())
    }

    pub(super) fn set_volume(
        &mut self,
        name: &str,
        volume: &str,
        settings: &[(String, String)],
    ) -> Result<(), String> {
        let Json::Object(mut fields) = self.volume(name, volume)? else {
            return Err(format!("{name} has no volume `{volume}`"));
        };
        settings.iter().try_for_each(|(path, value)| set_path(&mut fields, path, value))?;
        let id = self.find(name)?;
        let realm = self.world.realm_id(id).ok_or_else(|| format!("{name} is in no realm"))?;
        let pack = self.world.content.realms.pack(realm);
        self.world.replace_json(&self.world.volume_key(realm, id, volume), pack, &fields.into());
        Ok(())
    }

    pub(super) fn set_pack_properties(
        &mut self,
        pack: &str,
        settings: &[(String, String)],
    ) -> Result<(), String> {
        let number =
            self.world.content.pack_named(pack).ok_or_else(|| format!("there is no pack `{pack}`"))?;
        for (path, value) in settings {
            let name = path.split('.').next().unwrap_or(path);
            let key = DataKey { owner: Owner::Pack, name: format!("{pack}:{name}") };
            let saved = Some(self.world.json_of(&key)).filter(|saved| !saved.is_null());
            let mut fields: Map<_, _> = saved.map(|saved| (name.to_owned(), saved)).into_iter().collect();
            set_path(&mut fields, path, value)?;
            self.world.replace_json(&key, number, &fields.remove(name).unwrap_or_default());
        }
        Ok(())
    }

    /// The last fraction stands for every later roll, unless it is followed by `free`.
    pub(super) fn load_dice(&mut self, words: &[&str]) -> Result<(), String> {
        let (fractions, is_free) = words.strip_suffix(&["free"]).map_or((words, false), |rest| (rest, true));
        let fraction = |word: &&str| word.parse().ok().filter(|it| (0.0..1.0).contains(it));
        let fractions: Option<Vec<f64>> = fractions.iter().map(fraction).collect();
        let fractions = fractions.ok_or("give fractions from 0 up to 1, and perhaps `free` last")?;
        self.world.state.chance.steady = fractions.last().copied().filter(|_| !is_free);
        self.world.chance.staged.replace(fractions.into());
        Ok(())
    }
}
