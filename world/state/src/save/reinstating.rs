//! Bringing one character back from a backup, with all that erasing it would take.

use std::sync::Arc;

use magesoul_content::Links;

use super::keys::Kind;
use super::renaming::shown_name;
use super::{CHARACTER_PREFIX, Changes, Record, RecordId, WORLD_PREFIX, character_prefix, mail_key};
use crate::{DataKey, EntityId, Letter, Place, Presence, Profile, State, mail_holder};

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

/// One character as a backup has it, in a world that holds little else.
pub struct Excerpt {
    pub(super) state: State,
    pub(super) player: EntityId,
}

impl Excerpt {
    /// `records` are those of one character, and any of the world's.
    pub fn read(records: &[Record], links: &Links) -> Result<Excerpt, String> {
        let mut state = State::default();
        state.load_world(under(records, WORLD_PREFIX), links);
        let player = state.load_character(under(records, CHARACTER_PREFIX), links)?;
        Ok(Excerpt { state, player })
    }

    fn name(&self) -> &str {
        &self.state.players[self.player].key
    }

    pub(super) fn corpses(&self) -> Vec<EntityId> {
        self.state.corpses_called(self.name())
    }

    /// Only the records that a restore needs, so that a running world need not read a second one.
    pub fn records(&self) -> Vec<Record> {
        let state = &self.state;
        let rooms =
            self.corpses().into_iter().chain([self.player]).map(|id| RecordId::Entity(state.room_of(id)));
        let mut ids: foldhash::HashSet<_> = rooms.collect();
        ids.extend([RecordId::Clock, RecordId::Profile(self.name().to_owned())]);
        ids.extend(self.corpses().into_iter().flat_map(|corpse| state.records_of_tree(corpse)));
        let shared = ids.iter().filter_map(|id| state.written.get(id));
        let own = state.written.values().filter(|record| record.key.starts_with(CHARACTER_PREFIX));
        let shared = shared.filter(|record| record.key.starts_with(WORLD_PREFIX));
        shared.chain(own).map(|record| Record::clone(record)).collect()
    }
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
    fn copy_tree(&mut self, old: &State, root: EntityId, name: &str) -> EntityId {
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
            if let Some(item) = self.items.get_mut(copy) {
                item.first_id.get_or_insert(id);
                item.owner = item.owner.as_ref().map(|_| name.to_owned());
            }
            if let Some(player) = self.players.get_mut(copy) {
                player.key = name.to_owned();
                self.entities[copy].name = Some(shown_name(name));
            }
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

    /// Gives the absent character of this name what it had then, in place of its `present` records.
    /// It is left in memory, dormant.
    pub fn reinstate(
        &mut self,
        name: &str,
        then: &Excerpt,
        present: &[Record],
        links: &Links,
    ) -> Result<EntityId, String> {
        let Excerpt { state: old, player: id } = then;
        if self.entities.contains_key(*id) {
            return Err(format!("the id {} is in use", id.0));
        }
        self.dirty.ready.extend(present.iter().map(|record| (record.key.clone(), None)));
        self.last_number = self.last_number.max(old.last_number);
        let player = self.copy_tree(old, *id, name);
        if let Some(room) = old.saved_room_key(*id, links) {
            self.players[player].left_in = room;
        }
        self.preferences.insert(player, old.preferences[*id].clone());
        self.explored.insert(player, old.explored[*id].clone());
        let profile = old.profiles.get(then.name()).or(self.profiles.get(name)).cloned().unwrap_or_default();
        let profile = Profile { name: shown_name(name).to_string(), is_present: false, ..profile };
        self.profiles.insert(name.to_owned(), profile);

        let mail_now = present.iter().find(|record| record.key == mail_key(name));
        let mail_now = mail_now.and_then(|record| Kind::Mail.decode(&record.bytes).ok()).unwrap_or_default();
        let mail_then = old.letters.get(&mail_holder(then.name())).cloned().unwrap_or_default();
        self.letters.insert(mail_holder(name), all_mail(mail_then, mail_now));
        Ok(player)
    }

    /// Dormant copies of its corpses of then, each with the key of its room. A corpse holds what its owner then
    /// lacked, so the caller removes those of now.
    pub fn copy_corpses(
        &mut self,
        name: &str,
        then: &Excerpt,
        links: &Links,
    ) -> Vec<(EntityId, Option<String>)> {
        let old = &then.state;
        let copy = |corpse| (self.copy_tree(old, corpse, name), old.saved_room_key(corpse, links));
        then.corpses().into_iter().map(copy).collect()
    }
}

/// The changes that restore a character where no world is running. The name is in lower case. `present` has the
/// character's own records and all of the world's.
pub fn reinstate(name: &str, excerpt: &[Record], present: &[Record]) -> Result<Changes, String> {
    let links = Links::default();
    let then = Excerpt::read(excerpt, &links)?;
    let mut state = State::default();
    state.load_world(under(present, WORLD_PREFIX), &links);
    state.dirty.ready.clear();
    let prefix = character_prefix(name);
    let own: Vec<_> = present.iter().filter(|record| record.key.starts_with(&prefix)).cloned().collect();
    state.reinstate(name, &then, &own, &links)?;
    for corpse in state.corpses_called(name) {
        let doomed = state.subtree(corpse);
        state.unlink(corpse);
        for id in doomed {
            state.remove_entity(id);
        }
    }
    let rooms = state.rooms.ids();
    for (corpse, key) in state.copy_corpses(name, &then, &links) {
        let room = rooms.iter().copied().find(|&room| state.saved_room_key(room, &links) == key);
        // With no room it is a stray, which the world puts in its home room.
        if let Some(room) = room {
            state.link(corpse, room);
        }
        if room.is_none_or(|room| state.exists(room)) {
            state.revive(corpse);
        }
    }
    state.take_changed();
    state.hurry_task();
    state.end_task();
    state.write_dirty(&links);
    Ok(state.dirty.ready)
}
