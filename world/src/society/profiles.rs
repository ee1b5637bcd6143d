//! What is known of a character while it is away.

use super::mail_holder;
use crate::World;
use crate::entity::EntityId;
use crate::save::records::Profile;

impl World {
    pub(crate) fn update_profile(&mut self, id: EntityId) {
        let player = &self.players[id];
        let key = player.key.clone();
        // The time of a visit made unseen would give it away.
        let earlier =
            self.society.profiles.get(&key).filter(|_| self.has_effect_that(id, |effect| effect.hides));
        let profile = Profile {
            name: self.name(id).to_string(),
            title: self.title(id).to_owned(),
            level: self.level(id),
            guild: self.guild(id).map(|guild| guild.name.to_string()),
            description: player.preferences.description.clone(),
            ignored: player.preferences.ignored.clone(),
            last_seen: earlier.map_or(self.now, |earlier| earlier.last_seen),
        };
        self.society.profiles.insert(key.clone(), profile);
        self.write_profile(&key);
    }

    pub(crate) fn forget_profile(&mut self, key: &str) {
        self.society.profiles.remove(key);
        self.write_profile(key);
        self.change_letters(&mail_holder(key), Vec::clear);
    }
}
