//! Decoding records into the tables. A start, a login and a reload all come this way.

use std::collections::BTreeSet;
use std::sync::Arc;

use magesoul_content::{Id, Links, schema};

use super::codec::Unreadable;
use super::keys::{Key, Kind};
use super::writing::Clock;
use super::{DAMAGED_PREFIX, Record, RecordId, mail_key};
use crate::state::EntityRecord;
use crate::{
    Contents, DataKey, Door, EntityId, Letter, Owner, Preferences, Profile, Score, State, Stored, contents,
    mail_holder,
};

/// What one record holds.
pub(super) enum Row {
    Clock(Clock),
    Entity(Box<EntityRecord<'static>>),
    Explored(BTreeSet<Id<schema::Room>>),
    Preferences(Preferences),
    Data(DataKey, Stored),
    Door(String, Door),
    Profile(String, Profile),
    Letters(String, Vec<Letter>),
    Scores(String, Vec<Score>),
    Flag(String, crate::Note),
}

impl Row {
    /// It must be called within [`Links::scope`].
    pub fn read(record: &Record) -> Result<Row, Unreadable> {
        let Key { kind, character, name } = Key::parse(&record.key).ok_or(Unreadable::UnknownKind)?;
        let bytes = &record.bytes;
        Ok(match (kind, character) {
            (Kind::Clock, None) => Row::Clock(kind.decode(bytes)?),
            (Kind::Entity, _) | (Kind::Character, Some(_)) => {
                Row::Entity(whole_entity(kind, kind.decode(bytes)?)?)
            }
            (Kind::Explored, Some(_)) => Row::Explored(kind.decode(bytes)?),
            (Kind::Preferences, Some(_)) => Row::Preferences(kind.decode(bytes)?),
            (Kind::Mail, Some(character)) => Row::Letters(mail_holder(character), kind.decode(bytes)?),
            (Kind::Data, _) => {
                let owner = character.map_or(Owner::Pack, |name| Owner::Character(name.to_owned()));
                Row::Data(DataKey { owner, name: name.to_owned() }, kind.decode(bytes)?)
            }
            (Kind::EntityData, _) => {
                let (id, name) = name.split_once('/').ok_or(Unreadable::UnknownKind)?;
                let owner = Owner::Entity(EntityId(id.parse().map_err(|_| Unreadable::UnknownKind)?));
                Row::Data(DataKey { owner, name: name.to_owned() }, kind.decode(bytes)?)
            }
            (Kind::Door, None) => Row::Door(name.to_owned(), kind.decode(bytes)?),
            (Kind::Profile, None) => Row::Profile(name.to_owned(), kind.decode(bytes)?),
            (Kind::Letters, None) => Row::Letters(name.to_owned(), kind.decode(bytes)?),
            (Kind::Scores, None) => Row::Scores(name.to_owned(), kind.decode(bytes)?),
            (Kind::Flag, None) => Row::Flag(name.to_owned(), kind.decode(bytes)?),
            _ => return Err(Unreadable::UnknownKind),
        })
    }
}

/// The rules take it for granted that an entity is of one kind, and has all of that kind's parts.
fn whole_entity(
    kind: Kind,
    record: Box<EntityRecord<'static>>,
) -> Result<Box<EntityRecord<'static>>, Unreadable> {
    let is_player = record.player.is_some();
    let is_living = is_player || record.monster.is_some();
    let kinds = [record.room.is_some(), record.item.is_some(), record.monster.is_some(), is_player];
    let is_whole = record.entity.is_some()
        && kinds.iter().filter(|&&is_one| is_one).count() == 1
        && [record.living.is_some(), record.vitals.is_some()] == [is_living; 2]
        && is_player == (kind == Kind::Character);
    if is_whole { Ok(record) } else { Err(Unreadable::Damaged("a part of it is missing".into())) }
}

struct Decoded {
    row: Row,
    record: Arc<Record>,
    /// It names something by a former name, and so is written again.
    is_outdated: bool,
}

fn decode(record: Arc<Record>, links: &Links) -> Result<Decoded, Unreadable> {
    let row = links.scope(|| Row::read(&record));
    let is_outdated = links.take_renaming();
    Ok(Decoded { row: row?, record, is_outdated })
}

/// What a load found.
#[derive(Default)]
pub struct Loaded {
    pub has_clock: bool,
    /// Things whose holder was not there. They are nowhere, and the caller must place or destroy them.
    pub strays: Vec<EntityId>,
    /// The key of each record that has been set aside, and why.
    pub unreadable: Vec<(String, Unreadable)>,
}

impl State {
    /// Reads the records under [`super::WORLD_PREFIX`] into an empty state.
    pub fn load_world(&mut self, records: impl IntoIterator<Item = Arc<Record>>, links: &Links) -> Loaded {
        let mut loaded = Loaded::default();
        let mut entities = Vec::new();
        for record in records {
            match decode(record.clone(), links) {
                Ok(decoded) => {
                    loaded.has_clock |= matches!(decoded.row, Row::Clock(_));
                    entities.extend(self.add(decoded, EntityId::WORLD));
                }
                Err(why) => {
                    self.dirty.ready.insert(record.key.clone(), None);
                    self.dirty
                        .ready
                        .insert(format!("{DAMAGED_PREFIX}{}", record.key), Some(record.bytes.clone()));
                    loaded.unreadable.push((record.key.clone(), why));
                }
            }
        }
        loaded.strays = self.index_contents(entities);
        loaded
    }

    /// For a world whose clock is lost, when absent characters may hold any id that it gave out.
    pub fn skip_numbers_to(&mut self, number: u64) {
        self.last_number = self.last_number.max(number);
    }

    /// Reads one character's records, or fails and changes nothing. It stands where it stood, if that is known.
    pub fn load_character(&mut self, records: Vec<Arc<Record>>, links: &Links) -> Result<EntityId, String> {
        let read = |record: Arc<Record>| {
            decode(record.clone(), links).map_err(|why| format!("`{}` cannot be read: {why}", record.key))
        };
        let all = records.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let entities = || {
            all.iter().filter_map(
                |decoded| if let Row::Entity(entity) = &decoded.row { Some(entity) } else { None },
            )
        };
        let player =
            entities().find(|entity| entity.player.is_some()).ok_or("the record `self` is missing")?.id;
        if let Some(twin) = entities().find(|entity| self.entities.contains_key(entity.id)) {
            return Err(format!("the id {} is in use", twin.id.0));
        }
        self.explored.set_unmarked(player, Some(BTreeSet::new()));
        self.preferences.set_unmarked(player, Some(Preferences::default()));
        let entities = all.into_iter().filter_map(|decoded| self.add(decoded, player)).collect();
        for stray in self.index_contents(entities).into_iter().filter(|&stray| stray != player) {
            self.link(stray, player);
        }
        self.online.insert(self.players[player].key.clone(), player);
        // Where it stands may be in a room that is out of play, and then it stands nowhere.
        if self.parent(player).is_some_and(|room| !self.exists(room)) {
            self.unlink(player);
        }
        Ok(player)
    }

    /// Whether the mail of a character who may be away can be read and changed.
    pub fn has_borrowed_mail(&self, name: &str) -> bool {
        self.online.contains_key(name) || self.dirty.borrowed.contains(&RecordId::Letters(mail_holder(name)))
    }

    pub fn has_borrowed_data(&self, key: &DataKey) -> bool {
        let id = RecordId::Data(key.clone());
        id.reader().is_none_or(|name| self.online.contains_key(name)) || self.dirty.borrowed.contains(&id)
    }

    /// Takes in the mail of a character who is away, if it has any, until that has been written again.
    pub fn borrow_mail(&mut self, name: &str, records: Vec<Record>) -> Result<(), String> {
        self.borrow(records.into_iter().filter(|record| record.key == mail_key(name)))?;
        self.dirty.borrowed.insert(RecordId::Letters(mail_holder(name)));
        Ok(())
    }

    /// Takes in some records of characters who are away. One that is in memory already is newer, and stays.
    pub fn borrow(&mut self, records: impl IntoIterator<Item = Record>) -> Result<(), String> {
        for record in records {
            let key = record.key.clone();
            let decoded = decode(Arc::new(record), &Links::default());
            let decoded = decoded.map_err(|why| format!("`{key}` cannot be read: {why}"))?;
            let id = match &decoded.row {
                Row::Data(key, _) => RecordId::Data(key.clone()),
                Row::Letters(holder, _) => RecordId::Letters(holder.clone()),
                _ => continue,
            };
            if self.dirty.borrowed.insert(id) {
                self.add(decoded, EntityId::WORLD);
            }
        }
        Ok(())
    }

    /// Puts a row in its table. It returns the id of an entity.
    fn add(&mut self, decoded: Decoded, player: EntityId) -> Option<EntityId> {
        let id = match decoded.row {
            Row::Clock(clock) => {
                self.set_clock(clock);
                RecordId::Clock
            }
            Row::Entity(record) => {
                let id = record.id;
                self.last_number = self.last_number.max(id.0);
                self.set_entity_unmarked(*record);
                RecordId::Entity(id)
            }
            Row::Explored(rooms) => {
                self.explored.set_unmarked(player, Some(rooms));
                RecordId::Explored(player)
            }
            Row::Preferences(preferences) => {
                self.preferences.set_unmarked(player, Some(preferences));
                RecordId::Preferences(player)
            }
            Row::Data(key, stored) => {
                self.data.set_unmarked(key.clone(), Some(stored));
                RecordId::Data(key)
            }
            Row::Door(name, door) => {
                self.doors.set_unmarked(name.clone(), Some(door));
                RecordId::Door(name)
            }
            Row::Profile(name, profile) => {
                self.profiles.set_unmarked(name.clone(), Some(profile));
                RecordId::Profile(name)
            }
            Row::Letters(holder, letters) => {
                self.letters.set_unmarked(holder.clone(), Some(letters));
                RecordId::Letters(holder)
            }
            Row::Scores(board, scores) => {
                self.scores.set_unmarked(board.clone(), Some(scores));
                RecordId::Scores(board)
            }
            Row::Flag(name, note) => {
                self.flags.set_unmarked(name.clone(), Some(note));
                RecordId::Flag(name)
            }
        };
        if decoded.is_outdated {
            self.dirty.urgent.insert(id.clone());
        }
        let entity = if let RecordId::Entity(entity) = id { Some(entity) } else { None };
        self.written.set(id, Some(decoded.record));
        entity
    }

    fn set_clock(&mut self, clock: Clock) {
        self.now = clock.now;
        self.calendar_offset = clock.calendar_offset;
        self.rules_fingerprint = clock.rules_fingerprint;
        self.last_number = self.last_number.max(clock.last_number);
        self.last_arrival = clock.last_arrival;
        self.timers.set_so_far = self.timers.set_so_far.max(clock.timers_set);
        self.timers.set_unmarked(EntityId::WORLD, Some(clock.timers));
        if let Some(position) = &clock.chance {
            self.chance.go_to(position);
        }
    }

    /// Enters newly read entities in their holders' contents, and returns those that have no holder.
    fn index_contents(&mut self, mut entities: Vec<EntityId>) -> Vec<EntityId> {
        entities.retain(|&id| !self.rooms.contains_key(id));
        entities.sort_by_cached_key(|&id| (self.places.get(id).map(|place| place.arrival), id));
        let mut strays = Vec::new();
        for id in entities {
            let place = self.places.get(id).copied();
            // Damage could make a circle, which would never end.
            let is_circle = self.outwards(id).nth(MAX_DEPTH).is_some();
            let can_hold = |holder| {
                self.rooms.contains_key(holder)
                    || self.items.contains_key(id) && self.entities.contains_key(holder)
            };
            let Some(place) = place.filter(|place| can_hold(place.parent) && !is_circle) else {
                self.places.set_unmarked(id, None);
                strays.push(id);
                continue;
            };
            self.last_arrival = self.last_arrival.max(place.arrival);
            let kind = self.kind_in_contents(id);
            // Characters are read one at a time, and so not in the order that they came.
            let others = if self.is_player(id) { self.contents(place.parent).players() } else { &[] };
            let before = others.partition_point(|&other| self.places[other].arrival < place.arrival);
            self.contents.edit_unmarked(place.parent, |contents: &mut Contents| match kind {
                contents::Kind::Player => contents.add_player_at(before, id),
                _ => contents.add(id, kind),
            });
        }
        strays
    }
}

/// Nothing in play is inside nearly so many things.
const MAX_DEPTH: usize = 64;
