//! What restoring a character would change, for a host to read first.

use std::collections::BTreeMap;

use magesoul_content::Links;

use super::keys::Key;
use super::reading::Row;
use super::{Excerpt, Record};
use crate::EntityId;

/// What one character has at one time.
#[derive(Default)]
pub struct Holdings {
    pub figures: BTreeMap<&'static str, i64>,
    /// Its things and those in its corpses, each as `pack:name`, by the id that it first had.
    pub things: BTreeMap<EntityId, String>,
}

impl Excerpt {
    pub fn holdings(&self, links: &Links) -> Holdings {
        let state = &self.state;
        let (player, living) = (&state.players[self.player], &state.livings[self.player]);
        let holders = self.corpses().into_iter().chain([self.player]);
        let items = holders.flat_map(|holder| state.subtree_with_kept(holder).into_iter().skip(1));
        let (piles, things): (Vec<_>, Vec<_>) = items.partition(|&id| state.items[id].coins > 0);
        let piled: i64 = piles.into_iter().map(|id| state.items[id].coins).sum();
        let named =
            |id: EntityId| (state.items[id].first_id.unwrap_or(id), links.name(state.items[id].definition));
        let figures = [
            ("level", living.level),
            ("experience", player.xp),
            ("coins", living.coins + piled),
            ("bank", player.bank),
            ("quests", player.quests.len() as i64),
        ];
        Holdings { figures: figures.into(), things: things.into_iter().map(named).collect() }
    }
}

/// If a record is an item's: the id that it first had, and the character who carries it.
pub fn item_in(record: &Record) -> Option<(EntityId, Option<&str>)> {
    let Ok(Row::Entity(entity)) = Links::default().scope(|| Row::read(record)) else { return None };
    Some((entity.item?.first_id.unwrap_or(entity.id), Key::parse(&record.key)?.character))
}
