//! A character's records: itself, its items, the rooms it has seen, its preferences, its cooldowns and its volumes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use magesoul_content::values::Name;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::{Unreadable, decode, encode};
use super::ledger::Stale;
use super::records::{
    SavedCharacter, SavedCooldowns, SavedEffect, SavedItem, SavedPreferences, SavedProgress, SavedQuest,
};
use super::{CHARACTER_PREFIX, Record};
use crate::World;
use crate::entity::{ActiveEffect, EntityId};
use crate::places::current_room_key;
use crate::player::{Kept, Preferences, Switch};
use crate::story::Progress;
use crate::timers::Alarm;

const SELF: &str = "self";
const ITEMS: &str = "items";
const EXPLORED: &str = "explored";
const PREFERENCES: &str = "preferences";
/// Only while a character that has some is away, so that quitting does not end them.
const COOLDOWNS: &str = "cooldowns";
const VOLUME: &str = "volume-";

/// What the keys of one character's records start with.
pub fn character_prefix(name: &str) -> String {
    format!("{CHARACTER_PREFIX}{}/", name.to_lowercase())
}

#[derive(Serialize)]
pub(crate) struct Whole {
    character: SavedCharacter,
    items: Vec<SavedItem>,
    explored: Vec<String>,
    preferences: SavedPreferences,
    #[serde(skip)]
    volumes: Vec<(u64, String)>,
    #[serde(skip)]
    cooldowns: SavedCooldowns,
}

impl Whole {
    pub fn read(records: &[Record]) -> Result<Whole, String> {
        fn part<T: DeserializeOwned>(records: &[Record], name: &str) -> Result<T, String> {
            let record = records.iter().find(|record| record.key.rsplit('/').next() == Some(name));
            let record = record.ok_or_else(|| format!("the record `{name}` is missing"))?;
            decode(&record.bytes).map_err(|why| format!("`{}` cannot be read: {why}", record.key))
        }
        let names = records.iter().filter_map(|record| record.key.rsplit('/').next());
        let has_cooldowns = names.clone().any(|name| name == COOLDOWNS);
        let volumes = names.filter_map(|name| Some((name.strip_prefix(VOLUME)?.parse().ok()?, name)));
        Ok(Whole {
            volumes: volumes
                .map(|(number, name)| Ok((number, part(records, name)?)))
                .collect::<Result<_, String>>()?,
            cooldowns: if has_cooldowns { part(records, COOLDOWNS)? } else { Vec::new() },
            character: part(records, SELF)?,
            items: part(records, ITEMS)?,
            explored: part(records, EXPLORED)?,
            preferences: part(records, PREFERENCES)?,
        })
    }
}

/// One character's records, for a host to read.
pub fn show_character(records: &[Record]) -> Result<serde_json::Value, String> {
    serde_json::to_value(Whole::read(records)?).map_err(|error| error.to_string())
}

pub(super) fn verify_part(record: &Record) -> Result<(), Unreadable> {
    match record.key.rsplit('/').next().unwrap_or_default() {
        SELF => decode::<SavedCharacter>(&record.bytes).map(drop),
        ITEMS => decode::<Vec<SavedItem>>(&record.bytes).map(drop),
        EXPLORED => decode::<Vec<String>>(&record.bytes).map(drop),
        PREFERENCES => decode::<SavedPreferences>(&record.bytes).map(drop),
        COOLDOWNS => decode::<SavedCooldowns>(&record.bytes).map(drop),
        name if name.starts_with(VOLUME) => decode::<String>(&record.bytes).map(drop),
        _ => Err(Unreadable::Damaged("its key is of no known kind".into())),
    }
}

impl World {
    fn write_part(&mut self, id: EntityId, part: &str, value: &impl Serialize) {
        self.ledger.write(character_prefix(&self.players[id].key) + part, Some(encode(value)));
    }

    /// Encodes a character at once, as it is made or is about to leave memory.
    pub(crate) fn write_whole_character(&mut self, id: EntityId) {
        self.write_character(id);
        self.write_explored(id);
        self.save_volumes(id);
        self.write_preferences(id);
        self.write_cooldowns(id);
        self.ledger.stale.remove(&Stale::Character(id));
    }

    fn write_cooldowns(&mut self, id: EntityId) {
        let running = self.livings[id].cooldowns.iter().filter(|&&(_, ready)| ready > self.now);
        let saved: SavedCooldowns = running
            .map(|&(spell, ready)| (self.content.spells.name(spell).to_owned(), ready - self.now))
            .collect();
        if !saved.is_empty() {
            self.write_part(id, COOLDOWNS, &saved);
        }
    }

    fn restore_cooldowns(&mut self, id: EntityId, saved: SavedCooldowns) {
        if !saved.is_empty() {
            self.ledger.write(character_prefix(&self.players[id].key) + COOLDOWNS, None);
        }
        let known = |(spell, left): (String, u64)| {
            Some((self.content.spells.get(&spell)?, self.now.saturating_add(left)))
        };
        self.livings[id].cooldowns = saved.into_iter().filter_map(known).collect();
    }

    pub(crate) fn write_volume(&mut self, key: &str, number: u64, json: Option<&String>) {
        self.ledger.write(format!("{}{VOLUME}{number}", character_prefix(key)), json.map(encode));
    }

    pub(crate) fn delete_character_records(&mut self, key: &str) {
        for part in [SELF, ITEMS, EXPLORED, PREFERENCES, COOLDOWNS] {
            self.ledger.write(character_prefix(key) + part, None);
        }
    }

    pub(crate) fn saved_effects(&self, id: EntityId) -> Vec<SavedEffect> {
        let saved = |effect: &ActiveEffect| SavedEffect {
            definition: self.content.effects.name(effect.definition).to_owned(),
            power: effect.power,
            left: self.time_left(id, Alarm::EffectEnds(effect.definition)),
            next_tick: self.time_left(id, Alarm::EffectTicks(effect.definition)),
        };
        self.livings[id].effects.iter().map(saved).collect()
    }

    pub(crate) fn saved_character(&self, id: EntityId) -> SavedCharacter {
        let (content, living, player) = (&self.content, &self.livings[id], &self.players[id]);
        let kept = &player.kept;
        let stats =
            content.stats.ids().map(|stat| (content.stats.name(stat).to_owned(), living.stats[stat.index()]));
        let effects = self.saved_effects(id).into_iter();
        let quests = player.quests.iter().map(|(&quest, progress)| SavedQuest {
            definition: content.quests.name(quest).to_owned(),
            progress: match *progress {
                Progress::At { step, deeds } => {
                    SavedProgress::At { step: content.quests[quest].steps[step].id.clone(), deeds }
                }
                Progress::Done => SavedProgress::Done,
                Progress::Closed => SavedProgress::Closed,
            },
        });
        SavedCharacter {
            name: self.name(id).to_string(),
            room: self.room_key(id).to_owned(),
            level: living.level,
            xp: player.xp,
            hp: living.hp,
            sp: living.sp,
            coins: living.coins,
            bank: player.bank,
            points: player.points,
            alcohol: player.alcohol,
            ghost: player.ghost,
            created: player.created,
            guild: player
                .guild
                .map(|guild| content.guilds.name(guild).to_owned())
                .or_else(|| kept.guild.clone()),
            stats: stats.chain(kept.stats.iter().cloned()).collect(),
            effects: effects.chain(kept.effects.iter().cloned()).collect(),
            quests: quests.chain(kept.quests.iter().cloned()).collect(),
            marks: player.marks.clone(),
            titles: player.titles.clone(),
            entity: self.save_entity(id),
        }
    }

    pub(super) fn write_character(&mut self, id: EntityId) {
        let (character, mut items) = (self.saved_character(id), self.players[id].kept.items.clone());
        self.save_items(id, 0, &mut items);
        self.write_part(id, SELF, &character);
        let (player, items) = (&mut self.players[id], encode(&items));
        (player.saved_vitals, player.has_moved) = ([character.hp, character.sp, character.alcohol], false);
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&items);
        if player.saved_items.replace(hash) != Some(hash) {
            self.ledger.write(character_prefix(&player.key) + ITEMS, Some(items));
        }
    }

    pub(crate) fn saved_explored(&self, id: EntityId) -> Vec<String> {
        let player = &self.players[id];
        let known = player.explored.iter().map(|&room| self.content.rooms.name(room).to_owned());
        known.chain(player.kept.explored.iter().cloned()).collect()
    }

    pub(super) fn write_explored(&mut self, id: EntityId) {
        self.write_part(id, EXPLORED, &self.saved_explored(id));
    }

    pub(super) fn write_preferences(&mut self, id: EntityId) {
        let Preferences {
            switches,
            colour,
            width,
            page,
            prompt,
            title,
            description,
            aliases,
            ignored,
            muted_channels,
        } = self.players[id].preferences.clone();
        let switches = switches.into_iter().map(|switch| switch.name().to_owned()).collect();
        let saved = SavedPreferences {
            switches,
            colour,
            width,
            page,
            prompt,
            title,
            description,
            aliases,
            ignored,
            muted_channels,
        };
        self.write_part(id, PREFERENCES, &saved);
        self.update_profile(id);
    }

    /// Returns the character, which is nowhere yet, and the room where it belongs.
    pub(crate) fn restore_character(&mut self, whole: Whole) -> (EntityId, EntityId) {
        let saved = whole.character;
        let id = self.blank_player(&saved.name);
        self.entities[id].name = Some(Name::new(&saved.name));
        self.restore_entity(id, &saved.entity);
        let (living, player) = (&mut self.livings[id], &mut self.players[id]);
        (living.level, living.hp, living.sp, living.coins) = (saved.level, saved.hp, saved.sp, saved.coins);
        (player.xp, player.bank, player.points, player.alcohol) =
            (saved.xp, saved.bank, saved.points, saved.alcohol);
        (player.ghost, player.created, player.titles) = (saved.ghost, saved.created, saved.titles.clone());
        player.preferences = restore_preferences(whole.preferences);
        player.volumes = whole.volumes.into_iter().collect();
        let room = self.find_or_make_room(&saved.room).unwrap_or(self.room(self.content.start.home));
        self.restore_standing(id, saved, whole.explored);
        self.restore_cooldowns(id, whole.cooldowns);
        self.players[id].kept.items = self.restore_items(id, whole.items);
        (id, room)
    }

    /// Sets all that refers to a definition, apart from items, and keeps aside what has none.
    pub(crate) fn restore_standing(&mut self, id: EntityId, saved: SavedCharacter, explored: Vec<String>) {
        let (content, living, player) = (&self.content, &mut self.livings[id], &mut self.players[id]);
        player.kept = Kept { items: std::mem::take(&mut player.kept.items), ..Kept::default() };
        (player.explored, player.quests, living.stats) =
            (Default::default(), Default::default(), vec![1; content.stats.count()]);
        player.guild = saved.guild.as_ref().and_then(|guild| content.guilds.get(guild));
        player.kept.guild = saved.guild.filter(|_| player.guild.is_none());
        // A found exit is marked as `room/direction`.
        let current = |mark: String| {
            mark.rsplit_once('/')
                .map_or(mark.clone(), |(room, way)| format!("{}/{way}", current_room_key(content, room)))
        };
        player.marks = saved.marks.into_iter().map(current).collect();
        for (name, value) in saved.stats {
            match content.stats.get(&name) {
                Some(stat) => living.stats[stat.index()] = value,
                None => player.kept.stats.push((name, value)),
            }
        }
        for name in explored {
            match content.rooms.get(&name) {
                Some(room) => _ = player.explored.insert(room),
                None => player.kept.explored.push(name),
            }
        }
        saved.quests.into_iter().for_each(|quest| self.restore_quest(id, quest));
        self.rename_skills(id);
        self.players[id].kept.effects = self.restore_effects(id, saved.effects);
    }

    /// Returns those that have no definition.
    pub(crate) fn restore_effects(&mut self, id: EntityId, mut saved: Vec<SavedEffect>) -> Vec<SavedEffect> {
        saved.retain(|effect| {
            let Some(definition) = self.content.effects.get(&effect.definition) else { return true };
            self.install_effect(
                id,
                ActiveEffect { definition, power: effect.power, givers: None },
                effect.left,
                effect.next_tick,
            );
            false
        });
        saved
    }

    fn restore_quest(&mut self, id: EntityId, saved: SavedQuest) {
        let player = &mut self.players[id];
        let Some(quest) = self.content.quests.get(&saved.definition) else {
            return player.kept.quests.push(saved);
        };
        let progress = match saved.progress {
            // A player whose step has been written out of the quest begins it again.
            SavedProgress::At { step, deeds } => {
                match self.content.quests[quest].steps.iter().position(|known| known.id == step) {
                    Some(step) => Progress::At { step, deeds },
                    None => Progress::At { step: 0, deeds: 0 },
                }
            }
            SavedProgress::Done => Progress::Done,
            SavedProgress::Closed => Progress::Closed,
        };
        player.quests.insert(quest, progress);
    }
}

fn restore_preferences(saved: SavedPreferences) -> Preferences {
    let SavedPreferences {
        switches,
        colour,
        width,
        page,
        prompt,
        title,
        description,
        aliases,
        ignored,
        muted_channels,
    } = saved;
    let switches =
        Switch::ALL.into_iter().filter(|switch| switches.iter().any(|name| name == switch.name())).collect();
    Preferences {
        switches,
        colour,
        width,
        page,
        prompt,
        title,
        description,
        aliases,
        ignored,
        muted_channels,
    }
}
