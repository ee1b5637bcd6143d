//! Noticing when a valuable thing or a large sum changes hands, so that a host can trace it.

use magesoul_state::EntityId;
use serde::{Deserialize, Serialize};

use crate::{Request, World};

/// The least that is worth noticing. 0 is off.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Thresholds {
    pub value: i64,
    pub coins: i64,
}

/// Each end is a character's name, a room's key, a monster's id, or nothing for the game itself.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transfer {
    /// A thing's name, id and number, or a sum.
    pub what: String,
    pub from: Option<String>,
    pub to: Option<String>,
    /// Where it happened.
    pub room: String,
}

/// How things stood before the task changed them. A handler may be undone, so they are compared at its end.
#[derive(Default)]
pub(crate) struct Watched {
    /// Each item, with what it is, who or what had it, and where.
    items: Vec<(EntityId, Transfer)>,
    /// Each player, with all their coins.
    purses: Vec<(EntityId, i64)>,
}

impl World {
    /// The living thing or the room that has an item, however deep in bags.
    fn keeper(&self, item: EntityId) -> Option<String> {
        let keeper = self.outwards(item).find(|&outer| !self.items.contains_key(outer))?;
        let name = if self.is_player(keeper) { self.name(keeper).as_str() } else { self.origin(keeper)? };
        Some(name.to_owned()).filter(|_| self.exists(item))
    }

    fn is_valuable(&self, item: EntityId) -> bool {
        let least = self.thresholds.value;
        let item = &self.items[item];
        let is_dear =
            item.definition.is_defined() && i64::from(self.content.items[item.definition].value) >= least;
        least > 0 && (is_dear || !item.improvements.is_empty())
    }

    /// Call it before something that is or will be a player's is moved or destroyed.
    pub(crate) fn watch_item(&mut self, outermost: EntityId) {
        if self.thresholds.value == 0 {
            return;
        }
        for item in self.subtree(outermost) {
            if self.is_valuable(item) && self.pending.watched.items.iter().all(|&(known, _)| known != item) {
                let number = self.items[item].first_id.unwrap_or(item).0;
                let id = self.content.items.name(self.items[item].definition);
                let what = format!("{} ({id} #{number})", self.name(item));
                let from = self.keeper(item);
                let room = if from.is_some() { self.room_key(item) } else { "" }.to_owned();
                self.pending.watched.items.push((item, Transfer { what, from, to: None, room }));
            }
        }
    }

    fn wealth(&self, player: EntityId) -> i64 {
        self.livings[player].coins + self.players[player].bank
    }

    /// Call it before anyone's coins change.
    pub(crate) fn watch_purse(&mut self, id: EntityId) {
        let is_known = self.pending.watched.purses.iter().any(|&(known, _)| known == id);
        if self.thresholds.coins > 0 && !is_known && self.is_player(id) {
            let before = self.wealth(id);
            self.pending.watched.purses.push((id, before));
        }
    }

    #[inline]
    pub(crate) fn report_transfers(&mut self) {
        if !self.pending.watched.items.is_empty() {
            self.report_items();
        }
        if !self.pending.watched.purses.is_empty() {
            self.report_sums();
        }
    }

    fn report_items(&mut self) {
        for (item, mut transfer) in std::mem::take(&mut self.pending.watched.items) {
            transfer.to = self.exists(item).then(|| self.keeper(item)).flatten();
            if transfer.to != transfer.from {
                if transfer.to.is_some() {
                    transfer.room = self.room_key(item).to_owned();
                }
                self.request(Request::Transfer(transfer));
            }
        }
    }

    fn report_sums(&mut self) {
        let purses = std::mem::take(&mut self.pending.watched.purses).into_iter();
        let present = purses.filter(|&(player, _)| self.exists(player));
        let gains = present.map(|(player, before)| (player, self.wealth(player) - before));
        let mut gains: Vec<_> = gains.filter(|(_, gain)| gain.abs() >= self.thresholds.coins).collect();
        while let Some((player, gain)) = gains.pop() {
            // What one has lost and another has gained in the same command has passed between them.
            let other =
                gains.iter().position(|&(_, other)| other == -gain).map(|place| gains.remove(place).0);
            let [own, other] = [Some(player), other].map(|one| Some(self.name(one?).to_string()));
            let (from, to) = if gain < 0 { (own, other) } else { (other, own) };
            let what = format!("{} {}", gain.abs(), self.content.money().plural);
            self.request(Request::Transfer(Transfer {
                what,
                from,
                to,
                room: self.room_key(player).to_owned(),
            }));
        }
    }
}
