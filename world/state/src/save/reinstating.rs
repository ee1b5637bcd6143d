//! Bringing one character back from a backup, with all that erasing it would take.

use std::sync::Arc;

use magesoul_content::Links;

use super::keys::Kind;
use super::{Changes, Record, WORLD_PREFIX, character_prefix, mail_key};
use crate::{DataKey, EntityId, Letter, Place, Player, Presence, State, mail_holder};

fn under(records: &[Record], prefix: &str) -> Vec<Arc<Record>> {
    records.iter().filter(|record| record.key.starts_with(prefix)).cloned().map(Arc::new).collect()
}

/// Mail that has come since the backup is kept too.
fn all_mail(mut letters: Vec<Letter>, since: Vec<Letter>) -> Vec<Letter> {
    let is_same = |one: &Letter, other: &Letter| {
        (one.sent, &one.from, &one.body) == (other.sent, &other.from, &other.body)
    };
    letters.retain(|letter| !since.iter().any(|other| is_same(letter, other)));
    letters.extend(since);
    letters.sort_by_key(|letter| letter.sent);
    letters
}

impl State {
    fn corpses_called(&self, name: &str) -> Vec<EntityId> {
        self.items.ids_where(|item| item.owner.as_deref() == Some(name))
    }

    fn saved_room_key(&self, id: EntityId, links: &Links) -> Option<String> {
        let room = self.rooms.get(self.room_of(id))?;
        Some(room.key.clone().unwrap_or_else(|| links.name(room.definition)))
    }

    /// Copies something from another state, with its timers stopped. What it holds may have passed to others
    /// since, so each item gets a new id.
    fn copy_tree(&mut self, old: &State, root: EntityId) -> EntityId {
        let mut copies = foldhash::HashMap::default();
        for id in old.subtree_with_kept(root) {
            let copy = if old.is_player(id) { id } else { EntityId(self.fresh_number()) };
            copies.insert(id, copy);
            let mut record = old.entity_record(id);
            record.id = copy;
            record.place = None;
            if let Some(timers) = &mut record.timers {
                timers.to_mut().stopped_at.get_or_insert(old.now);
            }
            self.set_entity_unmarked(record);
            self.entities[copy].presence = Presence::Dormant;
            if let Some(&Place { parent, is_kept, .. }) = old.places.get(id).filter(|_| id != root) {
                if is_kept { self.keep(copy, copies[&parent]) } else { self.link(copy, copies[&parent]) }
            }
            for (key, stored) in old.data_of(&old.data_owner(id), "") {
                self.data
                    .insert(DataKey { owner: self.data_owner(copy), name: key.name.clone() }, stored.clone());
            }
        }
        copies[&root]
    }

    /// A corpse holds what its owner then lacked, so those of now give way to those of then.
    fn reinstate_corpses(&mut self, name: &str, old: &State, links: &Links) {
        for corpse in self.corpses_called(name) {
            let doomed = self.subtree(corpse);
            self.unlink(corpse);
            for id in doomed {
                self.remove_entity(id);
            }
        }
        let rooms = self.rooms.ids();
        for corpse in old.corpses_called(name) {
            let key = old.saved_room_key(corpse, links);
            let room = rooms.iter().copied().find(|&room| self.saved_room_key(room, links) == key);
            let copy = self.copy_tree(old, corpse);
            // With no room it is a stray, which the world puts in its home room.
            if let Some(room) = room {
                self.link(copy, room);
            }
            if room.is_none_or(|room| self.exists(room)) {
                self.revive(copy);
            }
        }
    }
}

/// The changes that give a character what it had in `backup`. The name is in lower case. Each list has the
/// character's own records and all of the world's.
pub fn reinstate(name: &str, backup: &[Record], present: &[Record]) -> Result<Changes, String> {
    let links = Links::default();
    let prefix = character_prefix(name);
    let [mut old, mut new] = [backup, present].map(|records| {
        let mut state = State::default();
        state.load_world(under(records, WORLD_PREFIX), &links);
        state
    });
    let id = old.load_character(under(backup, &prefix), &links)?;
    new.dirty.ready = under(present, &prefix).iter().map(|record| (record.key.clone(), None)).collect();
    new.last_number = new.last_number.max(old.last_number);

    let player = new.copy_tree(&old, id);
    let left_in = old.saved_room_key(id, &links).unwrap_or_else(|| old.players[id].left_in.clone());
    new.players[player] = Player { left_in, ..old.players[id].clone() };
    new.preferences.insert(player, old.preferences[id].clone());
    new.explored.insert(player, old.explored[id].clone());
    let profile = old.profiles.get(name).or(new.profiles.get(name)).cloned().unwrap_or_default();
    new.profiles.insert(name.to_owned(), crate::Profile { is_present: false, ..profile });

    let mail_now = present.iter().find(|record| record.key == mail_key(name));
    let mail_now = mail_now.and_then(|record| Kind::Mail.decode(&record.bytes).ok()).unwrap_or_default();
    let mail_then = old.letters.get(&mail_holder(name)).cloned().unwrap_or_default();
    new.letters.insert(mail_holder(name), all_mail(mail_then, mail_now));
    new.reinstate_corpses(name, &old, &links);

    new.take_changed();
    new.hurry_task();
    new.end_task();
    new.write_dirty(&links);
    Ok(new.dirty.ready)
}
