//! Reading records with no world and no packs, as a host's commands do.

use std::sync::Arc;

use magesoul_content::Links;
use serde_json::{Value as Json, json};

use super::codec::Unreadable;
use super::keys::Kind;
use super::reading::Row;
use super::{DAMAGED_PREFIX, Record, format1};
use crate::{Answerer, Millis, Owner, State};

/// Decodes any record that a world has ever written.
pub fn verify(record: &Record) -> Result<(), Unreadable> {
    if record.key.starts_with(DAMAGED_PREFIX) {
        Err(Unreadable::Damaged("it has been set aside".into()))
    } else if format1::is_its(&record.bytes) {
        format1::verify(record)
    } else {
        Links::default().scope(|| Row::read(record)).map(drop)
    }
}

/// When the character of this name among the records was made, which tells it from a namesake.
pub fn creation_time(name: &str, records: &[Record]) -> Option<Millis> {
    let key = Kind::Character.key(Some(name), "");
    let record = records.iter().find(|record| record.key == key)?;
    match Links::default().scope(|| Row::read(record)) {
        Ok(Row::Entity(entity)) => Some(entity.player?.created),
        _ => None,
    }
}

/// Each definition that a player would miss, as a noun and `pack:name`. An unreadable record holds none.
pub fn ids_held(record: &Record) -> Vec<(&'static str, String)> {
    let links = Links::default();
    let Ok(Row::Entity(entity)) = links.scope(|| Row::read(record)) else { return Vec::new() };
    let mut held = Vec::new();
    held.extend(entity.item.filter(|item| item.placed).map(|item| ("item", links.name(item.definition))));
    if let (Some(player), Some(living)) = (entity.player, entity.living) {
        let effects = living.effects.iter().chain(player.kept_effects.iter().map(|kept| &kept.effect));
        held.extend(effects.map(|effect| ("effect", links.name(effect.definition))));
        held.extend(player.quests.keys().map(|&quest| ("quest", links.name(quest))));
        held.extend(
            player.guilds.iter().chain(&player.kept_guilds).map(|&guild| ("guild", links.name(guild))),
        );
        held.extend(player.left_in.split('#').next().map(|room| ("room", room.to_owned())));
    }
    held
}

/// One character's records, for a host to read.
pub fn show_character(records: Vec<Record>) -> Result<Json, String> {
    let mut state = State::default();
    let links = Links::default();
    let id = state.load_character(records.into_iter().map(Arc::new).collect(), &links)?;
    Ok(links.scope(|| {
        let player = &state.players[id];
        let living = &state.livings[id];
        let vitals = &state.vitals[id];
        let pools: std::collections::BTreeMap<_, _> = vitals.pools.iter().copied().collect();
        let guilds: Vec<_> = player.guilds.iter().chain(&player.kept_guilds).collect();
        let properties = state
            .data_of(&Owner::Character(player.key.clone()), "")
            .filter(|(key, _)| !key.name.starts_with("volume/"))
            .map(|(key, stored)| (key.name.clone(), stored.json.parse::<Json>().unwrap_or_default()))
            .collect::<serde_json::Map<_, _>>();
        let items: Vec<_> = state
            .subtree_with_kept(id)
            .into_iter()
            .skip(1)
            .map(|item| {
                let mut shown = json!(state.items[item]);
                shown["depth"] = json!(state.outwards(item).count() - 2);
                shown["name"] = json!(state.entities[item].name);
                shown
            })
            .collect();
        json!({
            "character": {
                "name": state.entities[id].name, "room": player.left_in, "created": player.created,
                "level": living.level, "xp": player.xp, "hp": vitals.hp, "pools": pools, "purse": living.purse,
                "coins": living.coins, "bank": player.bank, "points": player.points, "ghost": player.ghost,
                "guilds": guilds, "stats": living.stats, "skills": player.skills,
                "effects": living.effects, "quests": player.quests, "marks": living.marks.keys().collect::<Vec<_>>(),
                "titles": player.titles, "data": properties,
            },
            "items": items,
            "explored": state.explored[id],
            "preferences": state.preferences[id],
        })
    }))
}

/// The record with `mask` applied to its mail or its draft of a letter, or nothing if it has neither.
pub fn without_private_text(record: &Record, mask: fn(&str) -> String) -> Option<Record> {
    let kind = super::keys::Key::parse(&record.key)?.kind;
    if !matches!(kind, Kind::Mail | Kind::Character) {
        return None;
    }
    let bytes = Links::default().scope(|| match Row::read(record) {
        Ok(Row::Letters(_, mut letters)) => {
            for letter in &mut letters {
                letter.subject = mask(&letter.subject);
                letter.body = mask(&letter.body);
            }
            Some(kind.encode(&letters))
        }
        Ok(Row::Entity(mut entity)) => {
            let question = entity.player.as_mut()?.to_mut().question.as_mut()?;
            let Answerer::Letter(draft) = &mut question.answerer else { return None };
            draft.subject = mask(&draft.subject);
            draft.body = mask(&draft.body);
            Some(kind.encode(&entity))
        }
        // What cannot be read might hold anything.
        _ => Some(Vec::new()),
    })?;
    Some(Record { key: record.key.clone(), bytes })
}
