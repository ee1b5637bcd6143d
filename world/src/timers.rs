//! The one timer queue. An owner has at most one timer of each kind.

use std::collections::BTreeMap;

use magesoul_content::Id;
use magesoul_content::schema::Effect;

use slotmap::{Key, SecondaryMap};

use crate::Millis;
use crate::entity::EntityId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alarm {
    /// A living thing's turn.
    Heartbeat,
    EffectEnds(Id<Effect>),
    EffectTicks(Id<Effect>),
    /// An item's lifetime or fuel runs out.
    Expires,
    /// Something that a player left lying about is cleared away.
    Litter,
    /// A room restocks.
    Reset,
    Wander,
    /// A monster that has given chase goes back to its room.
    Homing,
    /// All of a player's followers take their turn.
    Followers,
    /// A hurt monster recovers a little.
    Recover,
    /// A character with no link leaves the world.
    Linger,
    /// Hit points and time left are saved.
    Autosave,
    /// A script's `after`, by its number.
    Call(u64),
    /// A script's `wait`, by its number.
    Scene(u64),
    /// The calendar's hour turns. It has no owner.
    Hour,
}

/// When, and then in the order set.
type Turn = (Millis, u64);

#[derive(Default)]
pub(crate) struct Timers {
    queue: BTreeMap<Turn, (EntityId, Alarm)>,
    /// Each owner has only a few.
    turns: SecondaryMap<EntityId, Vec<(Alarm, Turn)>>,
    unowned: Vec<(Alarm, Turn)>,
    set_so_far: u64,
}

impl Timers {
    fn turns_of(&mut self, owner: EntityId) -> Option<&mut Vec<(Alarm, Turn)>> {
        if owner.is_null() { Some(&mut self.unowned) } else { self.turns.get_mut(owner) }
    }

    fn forget(&mut self, owner: EntityId, alarm: Alarm) -> Option<Turn> {
        let turns = self.turns_of(owner)?;
        Some(turns.swap_remove(turns.iter().position(|&(own, _)| own == alarm)?).1)
    }

    pub fn set(&mut self, owner: EntityId, alarm: Alarm, due: Millis) {
        self.cancel(owner, alarm);
        self.set_so_far += 1;
        let turn = (due, self.set_so_far);
        self.queue.insert(turn, (owner, alarm));
        match self.turns_of(owner) {
            Some(turns) => turns.push((alarm, turn)),
            None => _ = self.turns.insert(owner, vec![(alarm, turn)]),
        }
    }

    pub fn due(&self, owner: EntityId, alarm: Alarm) -> Option<Millis> {
        let turns = if owner.is_null() { &self.unowned } else { self.turns.get(owner)? };
        turns.iter().find(|&&(own, _)| own == alarm).map(|&(_, (due, _))| due)
    }

    pub fn cancel(&mut self, owner: EntityId, alarm: Alarm) {
        if let Some(turn) = self.forget(owner, alarm) {
            self.queue.remove(&turn);
        }
    }

    pub fn cancel_all(&mut self, owner: EntityId) {
        self.turns.remove(owner).into_iter().flatten().for_each(|(_, turn)| _ = self.queue.remove(&turn));
    }

    pub fn next_due(&self) -> Option<Millis> {
        self.queue.first_key_value().map(|(&(due, _), _)| due)
    }

    pub fn pop_due(&mut self, now: Millis) -> Option<(Millis, EntityId, Alarm)> {
        let ((due, _), (owner, alarm)) =
            self.queue.first_entry().filter(|first| first.key().0 <= now)?.remove_entry();
        self.forget(owner, alarm);
        Some((due, owner, alarm))
    }

    pub fn all(&self) -> impl Iterator<Item = (EntityId, Alarm)> {
        self.queue.values().copied()
    }
}
