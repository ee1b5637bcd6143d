//! Building today's tables from what format 1 held. All that was saved begins dormant, as a character is that has
//! left the game, and the world revives it in the usual way.

use std::collections::BTreeMap;

use magesoul_content::Links;
use magesoul_content::values::Name;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::types::{self, SavedEntity, SavedItem, SavedProgress, SavedProperties};
use super::{Character, Game};
use crate::save::Changes;
use crate::{
    ActiveEffect, Alarm, Answerer, DataKey, Entity, EntityId, Item, LaterCall, Letter, Living, Lock, Millis,
    Owner, Player, Preferences, Profile, Progress, Question, Room, Score, SheetEntry, State, Stored, Use,
    Vitals,
};

/// No run of the first release could have counted so far.
const NUMBER_AFTER_A_LOST_CLOCK: u64 = 1 << 48;

struct Converter {
    state: State,
    links: Links,
    /// By key.
    rooms: BTreeMap<String, EntityId>,
}

/// Keys that begin with `$` now mark things and grids, so a script's own are doubled.
fn escaped(json: &str, has_grids: bool) -> std::sync::Arc<str> {
    fn escape(value: Json, has_grids: bool) -> Json {
        let entry = |(key, inner): (String, Json)| {
            let is_own = key.starts_with('$') && !(has_grids && key == "$grid");
            (if is_own { format!("${key}") } else { key }, escape(inner, has_grids))
        };
        match value {
            Json::Object(fields) => fields.into_iter().map(entry).collect(),
            Json::Array(items) => items.into_iter().map(|item| escape(item, has_grids)).collect(),
            plain => plain,
        }
    }
    json.parse().map_or(json.into(), |value| escape(value, has_grids).to_string().into())
}

/// A field that format 1 kept among the scripts' properties.
fn hidden<T: DeserializeOwned>(saved: &SavedEntity, name: &str) -> Option<T> {
    serde_json::from_str(&saved.properties.iter().find(|(key, _)| key == name)?.1).ok()
}

fn name_of(name: &str) -> Option<Name> {
    Some(Name::new(name)).filter(|name| !name.as_str().is_empty())
}

pub(super) fn convert(game: Game) -> Changes {
    let state = State {
        last_number: game.clock.as_ref().map_or(NUMBER_AFTER_A_LOST_CLOCK, |clock| clock.last_number),
        now: game.clock.map_or(0, |clock| clock.calendar),
        ..State::default()
    };
    let mut converter = Converter { state, links: Links::default(), rooms: BTreeMap::new() };
    converter.add_properties(Owner::Pack, &game.properties);
    converter.add_society(game.profiles, game.letters, game.scores);
    for (name, sheet) in game.sheets {
        converter.add_sheet(&name, &sheet, &game.characters);
    }
    // Players come first, since personal items name them by their ids.
    let players: Vec<_> =
        game.characters.into_iter().filter_map(|(key, saved)| converter.add_player(key, saved)).collect();
    for (key, saved) in &game.rooms {
        let room = converter.add_entity(&saved.entity);
        converter.make_room(room, key).stock = saved.stock.clone();
    }
    let holders = game.rooms.into_iter().map(|(key, saved)| (converter.rooms[&key], saved.items));
    for (holder, items) in holders.chain(players).collect::<Vec<_>>() {
        converter.add_items(holder, items);
    }

    let Converter { mut state, links, .. } = converter;
    for root in state.rooms.ids().into_iter().chain(state.players.ids()) {
        state.make_dormant(root);
    }
    state.take_changed();
    state.hurry_task();
    state.end_task();
    state.write_dirty(&links);
    std::mem::take(state.ready_changes())
}

impl Converter {
    fn add_properties(&mut self, owner: Owner, properties: &SavedProperties) {
        for (name, json) in properties.iter().filter(|(name, _)| name.contains(':')) {
            self.add_value(owner.clone(), name.clone(), escaped(json, false));
        }
    }

    fn add_value(&mut self, owner: Owner, name: String, json: std::sync::Arc<str>) {
        self.state.data.insert(DataKey { owner, name }, Stored { version: 1, json });
    }

    fn add_society(
        &mut self,
        profiles: BTreeMap<String, types::Profile>,
        letters: BTreeMap<String, Vec<types::Letter>>,
        scores: BTreeMap<String, Vec<types::Score>>,
    ) {
        for (key, types::Profile { name, title, level, guild, description, ignored, last_seen }) in profiles {
            let profile =
                Profile { name, title, level, guild, description, ignored, last_seen, ..Profile::default() };
            self.state.profiles.insert(key, profile);
        }
        for (holder, letters) in letters {
            let letter = |types::Letter { from, subject, body, sent, read }| Letter {
                from,
                subject,
                body,
                sent,
                read,
            };
            self.state.letters.insert(holder, letters.into_iter().map(letter).collect());
        }
        for (board, scores) in scores {
            let score = |types::Score { name, score, text }| Score { name, score, text };
            self.state.scores.insert(board, scores.into_iter().map(score).collect());
        }
    }

    fn add_sheet(&mut self, key: &str, sheet: &types::SavedSheet, characters: &BTreeMap<String, Character>) {
        let (realm, key) = key.split_once('/').unwrap_or_default();
        let owner = Owner::Character(key.to_owned());
        let name = DataKey::sheet_name(realm);
        for (volume, number) in &sheet.volumes {
            if let Some(json) = characters.get(key).and_then(|character| character.volumes.get(number)) {
                self.add_value(owner.clone(), DataKey::volumes_of(&name) + volume, escaped(json, true));
            }
        }
        self.add_value(owner, name.clone(), escaped(&sheet.fields, false));
        let sheets = &mut self.state.profiles.get_or_default(key.to_owned()).sheets;
        sheets.insert(self.links.id(realm), SheetEntry { name, used: sheet.used });
    }

    /// Restoring a character could leave two things with one id, so the second gets another.
    fn add_entity(&mut self, saved: &SavedEntity) -> EntityId {
        let is_free = (1..=self.state.last_number).contains(&saved.uid)
            && !self.state.entities.contains_key(EntityId(saved.uid));
        let id = EntityId(if is_free { saved.uid } else { self.state.fresh_number() });
        let mut entity = Entity::default();
        for call in &saved.calls {
            let number = self.state.fresh_number();
            let script = call.module.clone();
            let handler = call.handler.clone();
            entity.calls.push(LaterCall { number, script, handler, json: escaped(&call.data, false) });
            self.state.set_alarm(id, Alarm::Call(number), call.left);
        }
        self.state.entities.insert(id, entity);
        self.add_properties(Owner::Entity(id), &saved.properties);
        id
    }

    fn set_alarm(&mut self, id: EntityId, alarm: Alarm, left: Option<Millis>) {
        if let Some(left) = left {
            self.state.set_alarm(id, alarm, left);
        }
    }

    fn make_room(&mut self, id: EntityId, key: &str) -> &mut Room {
        let definition = self.links.id(key.split('#').next().unwrap_or(key));
        self.rooms.insert(key.to_owned(), id);
        self.state.rooms.insert(id, Room { definition, key: Some(key.to_owned()), ..Room::default() });
        &mut self.state.rooms[id]
    }

    /// Returns it with its items, which are not added yet.
    fn add_player(&mut self, key: String, whole: Character) -> Option<(EntityId, Vec<SavedItem>)> {
        let saved = whole.character?;
        let id = self.add_entity(&saved.entity);
        for name in self.state.data_keys(&Owner::Entity(id), "") {
            let stored = self.state.data.remove(&name)?;
            self.add_value(Owner::Character(key.clone()), name.name, stored.json);
        }
        self.state.entities[id].name = name_of(&saved.name);
        let mut effects = Vec::new();
        for effect in &saved.effects {
            let definition = self.links.id(&effect.definition);
            effects.push(ActiveEffect { definition, power: effect.power, givers: None });
            self.set_alarm(id, Alarm::EffectTicks(definition), effect.next_tick);
            self.set_alarm(id, Alarm::EffectEnds(definition), effect.left);
        }
        for (spell, left) in whole.cooldowns {
            self.set_alarm(id, Alarm::Cooldown(self.links.id(&spell)), Some(left));
        }
        let stats = saved.stats.iter().map(|(stat, value)| (self.links.id(stat), *value)).collect();
        let marks = saved.marks.iter().map(|mark| (mark.clone(), Default::default())).collect();
        self.state.livings.insert(
            id,
            Living { level: saved.level, stats, coins: saved.coins, effects, marks, ..Living::default() },
        );
        self.state.vitals.insert(
            id,
            Vitals {
                hp: saved.hp,
                pools: vec![
                    (self.links.id("base:sp"), saved.sp),
                    (self.links.id("base:alcohol"), saved.alcohol),
                ],
                ..Vitals::default()
            },
        );
        self.state.explored.insert(id, whole.explored.iter().map(|room| self.links.id(room)).collect());
        self.state.preferences.insert(id, whole.preferences.map(preferences).unwrap_or_default());
        let player = self.links.scope(|| player(key, saved, &self.links));
        self.state.players.insert(id, player);
        Some((id, whole.items))
    }

    fn add_items(&mut self, holder: EntityId, items: Vec<SavedItem>) {
        let mut containers: Vec<EntityId> = Vec::new();
        for saved in items {
            containers.truncate(saved.depth.into());
            let fixture =
                saved.within.as_ref().filter(|_| containers.is_empty() && !self.state.is_player(holder));
            let parent =
                fixture.map(|definition| self.fixture(holder, definition)).or(containers.last().copied());
            let id = self.add_item(saved);
            self.state.link(id, parent.unwrap_or(holder));
            containers.push(id);
        }
    }

    /// A room's own container was not saved, so one is made to hold what players had put in it.
    fn fixture(&mut self, room: EntityId, name: &str) -> EntityId {
        let state = &mut self.state;
        let definition = self.links.id(name);
        let is_it = |&id: &EntityId| !state.items[id].placed && state.items[id].definition == definition;
        let made = state.items_in(room).find(is_it);
        made.unwrap_or_else(|| {
            let id = state.add_entity();
            state.items.insert(id, Item { definition, ..Item::default() });
            state.link(id, room);
            id
        })
    }

    fn add_item(&mut self, saved: SavedItem) -> EntityId {
        let id = self.add_entity(&saved.entity);
        let home = hidden(&saved.entity, "home").map(|key: String| {
            let room = self.rooms.get(&key).copied().unwrap_or_else(|| {
                let room = self.state.add_entity();
                self.make_room(room, &key);
                room
            });
            self.state.rooms[room].strays.push(id);
            room
        });
        // A corpse fades only while its owner plays, and nobody does yet.
        let is_corpse = saved.owner.is_some();
        self.set_alarm(id, Alarm::Expires, saved.left.filter(|_| !is_corpse));
        self.set_alarm(id, Alarm::Litter, saved.litter);
        let item = Item {
            first_id: None,
            improvements: Default::default(),
            definition: self.links.id(&saved.definition),
            fingerprint: 0,
            used: match (saved.wielded, saved.worn) {
                (true, _) => Use::Wielded,
                (_, true) => Use::Worn,
                _ => Use::Carried,
            },
            lock: Lock::new(saved.closed, saved.locked),
            coins: saved.coins,
            wc: saved.wc,
            paused: saved.paused.or(saved.left.filter(|_| is_corpse)),
            burning: saved.burning,
            placed: true,
            owner: saved.owner,
            personal_to: hidden(&saved.entity, "personal_to"),
            home,
        };
        self.state.items.insert(id, item);
        self.state.entities[id].name = saved.name.as_deref().and_then(name_of);
        self.state.entities[id].text = saved.text;
        id
    }
}

fn player(key: String, saved: types::SavedCharacter, links: &Links) -> Player {
    let progress = |progress| match progress {
        SavedProgress::At { step, deeds } => Progress::At { step, count: deeds },
        SavedProgress::Done => Progress::Done,
        SavedProgress::Closed => Progress::Closed,
    };
    let entity = &saved.entity;
    let orders: BTreeMap<String, Json> = hidden(entity, "orders").unwrap_or_default();
    let stance = |(about, order): (&String, &Json)| {
        Some((links.id(about.strip_suffix(" stance")?), serde_json::from_value(order.clone()).ok()?))
    };
    let first_question = hidden(entity, "asking")
        .map(|open: String| if open == "preset" { Answerer::Preset } else { Answerer::Reader });
    let answerer = first_question.or_else(|| hidden(entity, "draft").map(Answerer::Letter));
    Player {
        key,
        created: saved.created,
        xp: saved.xp,
        points: saved.points,
        bank: saved.bank,
        personal_coins: hidden(entity, "personal_coins").unwrap_or(0),
        ghost: saved.ghost,
        guilds: saved.guild.iter().map(|guild| links.id(guild)).collect(),
        skills: hidden(entity, "skills").unwrap_or_default(),
        stances: orders.iter().filter_map(stance).collect(),
        autocasts: orders.iter().filter_map(|(spell, on)| Some((links.id(spell), on.as_bool()?))).collect(),
        menu: hidden(entity, "menu"),
        question: answerer.map(|answerer| Box::new(Question { answerer, ..Question::default() })),
        quests: saved
            .quests
            .into_iter()
            .map(|quest| (links.id(&quest.definition), progress(quest.progress)))
            .collect(),
        left_in: saved.room,
        titles: saved.titles,
        ..Player::default()
    }
}

fn preferences(saved: types::SavedPreferences) -> Preferences {
    Preferences {
        switches: saved
            .switches
            .into_iter()
            .filter_map(|name| serde_json::from_value(name.into()).ok())
            .collect(),
        colour: saved.colour,
        width: saved.width,
        page: saved.page,
        prompt: saved.prompt,
        title: saved.title,
        description: saved.description,
        aliases: saved.aliases,
        ignored: saved.ignored,
        muted_channels: saved.muted_channels,
    }
}
