//! What has changed since the last cut, and making the next.

use std::collections::{BTreeMap, BTreeSet};

use super::{Changes, Cut};
use crate::entity::EntityId;
use crate::timers::Alarm;
use crate::{Millis, World};

/// Hit points, position and time left are promised within thirty seconds.
const AUTOSAVE_PERIOD: Millis = 25_000;

/// Something whose record is out of date.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stale {
    Character(EntityId),
    Explored(EntityId),
    Preferences(EntityId),
    Volumes(EntityId),
    Room(EntityId),
    Letters(String),
    /// By realm and character.
    Sheet(String, String),
    Scores(String),
    Properties,
    Clock,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub(super) stale: BTreeSet<Stale>,
    /// Records already encoded for the next cut.
    pub(super) ready: Changes,
    /// Where a record is written instead, so as not to overwrite one that cannot be read.
    pub(super) diverted: BTreeMap<String, String>,
    pub(super) last_number: u64,
    pub(super) cuts: u64,
    /// Someone is waiting for the next cut.
    pub(super) awaited: bool,
}

impl Ledger {
    pub(super) fn write(&mut self, key: String, bytes: Option<Vec<u8>>) {
        self.ready.insert(self.diverted.get(&key).cloned().unwrap_or(key), bytes);
    }

    /// Asks for a cut at once, and returns its number.
    pub fn await_cut(&mut self) -> u64 {
        self.awaited = true;
        self.stale.insert(Stale::Clock);
        self.cuts + 1
    }
}

impl World {
    pub(crate) fn fresh_number(&mut self) -> u64 {
        self.ledger.last_number += 1;
        self.ledger.last_number
    }

    /// Notes a change to `id`, for whichever record holds it.
    pub(crate) fn touch(&mut self, id: EntityId) {
        let owner = self.outwards(id).find(|&outer| self.is_player(outer));
        if let Some(player) = owner {
            self.ledger.stale.insert(Stale::Character(player));
            self.quest_checks.insert(player);
            self.players[player].maxima = None;
            self.stir_feeds(player);
        } else if self.rooms.contains_key(id) || self.holds_placed(id) {
            self.ledger.stale.insert(Stale::Room(self.room_of(id)));
        }
    }

    /// Notes that `id` moves. Where a player stands waits for their next save.
    pub(crate) fn touch_place_of(&mut self, id: EntityId) {
        let Some(player) = self.players.get_mut(id) else { return self.touch(id) };
        player.has_moved = true;
        self.stir_feeds(id);
    }

    fn holds_placed(&self, id: EntityId) -> bool {
        self.items.get(id).is_some_and(|item| item.placed)
            || self.items_in(id).any(|inner| self.holds_placed(inner))
    }

    pub(crate) fn touch_explored(&mut self, player: EntityId) {
        self.ledger.stale.insert(Stale::Explored(player));
    }

    pub(crate) fn touch_preferences(&mut self, player: EntityId) {
        self.ledger.stale.insert(Stale::Preferences(player));
    }

    pub(crate) fn touch_volumes(&mut self, player: EntityId) {
        self.ledger.stale.insert(Stale::Volumes(player));
    }

    pub(crate) fn touch_letters(&mut self, holder: &str) {
        self.ledger.stale.insert(Stale::Letters(holder.to_owned()));
    }

    pub(crate) fn touch_sheet(&mut self, realm: String, key: &str) {
        self.ledger.stale.insert(Stale::Sheet(realm, key.to_owned()));
    }

    pub(crate) fn touch_scores(&mut self, board: String) {
        self.ledger.stale.insert(Stale::Scores(board));
    }

    pub(crate) fn touch_pack_properties(&mut self) {
        self.ledger.stale.insert(Stale::Properties);
    }

    pub(crate) fn touch_clock(&mut self) {
        self.ledger.stale.insert(Stale::Clock);
    }

    /// Saves what changes too often to save each time.
    pub(crate) fn autosave(&mut self, player: EntityId) {
        self.set_alarm(player, Alarm::Autosave, AUTOSAVE_PERIOD);
        let living = &self.livings[player];
        let counts_down = |&id: &EntityId| {
            !self.entities[id].calls.is_empty() || self.timers.due(id, Alarm::Expires).is_some()
        };
        if self.players[player].saved_vitals != [living.hp, living.sp, self.players[player].alcohol]
            || self.players[player].has_moved
            || !living.effects.is_empty()
            || self.subtree(player).iter().any(counts_down)
        {
            self.touch(player);
        }
        self.corpses_of(&self.players[player].key.clone()).into_iter().for_each(|corpse| self.touch(corpse));
    }

    /// Brings every running time into the next cut, as before a shutdown.
    pub fn touch_everything(&mut self) {
        let owners: Vec<_> =
            self.timers.all().map(|(owner, _)| owner).filter(|&owner| self.exists(owner)).collect();
        owners.into_iter().for_each(|owner| self.touch(owner));
        self.touch_clock();
    }

    /// Puts a record of the host's own into the next cut.
    pub fn put_record(&mut self, key: String, bytes: Option<Vec<u8>>) {
        self.ledger.write(key, bytes);
    }

    pub fn has_unsaved_changes(&self) -> bool {
        !self.ledger.stale.is_empty() || !self.ledger.ready.is_empty()
    }

    /// How many records the next cut would have to encode.
    pub fn stale_records(&self) -> usize {
        self.ledger.stale.len()
    }

    /// Whether a record under `prefix` is encoded and waiting for the next cut.
    pub fn has_unsaved_records(&self, prefix: &str) -> bool {
        super::has_prefix(&self.ledger.ready, prefix)
    }

    /// Whether someone is waiting for the next cut, so that it should not wait for more changes.
    pub fn is_cut_awaited(&self) -> bool {
        self.ledger.awaited
    }

    pub fn take_cut(&mut self) -> Option<Cut> {
        if !self.has_unsaved_changes() {
            return None;
        }
        // The clock holds the last uid, which must never fall behind anything saved.
        self.touch_clock();
        for stale in std::mem::take(&mut self.ledger.stale) {
            match stale {
                Stale::Character(id) | Stale::Explored(id) | Stale::Preferences(id) | Stale::Volumes(id)
                    if !self.exists(id) => {}
                Stale::Volumes(id) => self.save_volumes(id),
                Stale::Character(id) => self.write_character(id),
                Stale::Explored(id) => self.write_explored(id),
                Stale::Preferences(id) => self.write_preferences(id),
                Stale::Room(id) => self.write_room(id),
                Stale::Letters(holder) => self.write_letters(&holder),
                Stale::Sheet(realm, key) => self.write_sheet(&realm, &key),
                Stale::Scores(board) => self.write_scores(&board),
                Stale::Properties => self.write_pack_properties(),
                Stale::Clock => self.write_clock(),
            }
        }
        self.ledger.cuts += 1;
        self.ledger.awaited = false;
        Some(Cut { number: self.ledger.cuts, changes: std::mem::take(&mut self.ledger.ready) })
    }

    /// Numbers cuts from after `number`, for a world that takes over from another.
    pub fn continue_cuts_after(&mut self, number: u64) {
        self.ledger.cuts = number;
    }
}
