//! What is known of a character while it is away.

use magesoul_content::language::Value;
use magesoul_state::{EntityId, Profile};

use crate::World;

impl World {
    pub(crate) fn update_profile(&mut self, id: EntityId) {
        let key = self.players[id].key.clone();
        let earlier = self.profiles.get(&key);
        // The time of a visit made unseen would give it away.
        let when_last_seen = earlier.filter(|_| self.has_effect_that(id, |effect| effect.hides));
        let guilds: Vec<_> = self.guilds_of(id).map(|guild| guild.name.as_str()).collect();
        let profile = Profile {
            name: self.name(id).to_string(),
            title: self.title(id).to_owned(),
            level: self.level(id),
            guild: Some(self.words(Value::all(guilds))).filter(|names| !names.is_empty()),
            description: self.preferences[id].description.clone(),
            ignored: self.preferences[id].ignored.clone(),
            last_seen: when_last_seen.map_or(self.real_time(), |earlier| earlier.last_seen),
            is_present: self.online.contains_key(&key),
            sheets: earlier.map(|earlier| earlier.sheets.clone()).unwrap_or_default(),
        };
        self.state.profiles.insert(key, profile);
    }
}
