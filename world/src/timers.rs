//! The one timer queue. An owner has at most one timer of each kind.

use std::collections::BTreeMap;

use magesoul_content::Id;
use magesoul_content::schema::Effect;

use crate::Millis;
use crate::entity::EntityId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alarm {
    /// A living thing's turn. It is first, as the lower bound of an owner's timers.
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
    turns: BTreeMap<(EntityId, Alarm), Turn>,
    set_so_far: u64,
}

impl Timers {
    pub fn set(&mut self, owner: EntityId, alarm: Alarm, due: Millis) {
        self.set_so_far += 1;
        let turn = (due, self.set_so_far);
        if let Some(old) = self.turns.insert((owner, alarm), turn) {
            self.queue.remove(&old);
        }
        self.queue.insert(turn, (owner, alarm));
    }

    pub fn due(&self, owner: EntityId, alarm: Alarm) -> Option<Millis> {
        self.turns.get(&(owner, alarm)).map(|&(due, _)| due)
    }

    pub fn cancel(&mut self, owner: EntityId, alarm: Alarm) {
        if let Some(turn) = self.turns.remove(&(owner, alarm)) {
            self.queue.remove(&turn);
        }
    }

    pub fn cancel_all(&mut self, owner: EntityId) {
        while let Some((&(_, alarm), _)) =
            self.turns.range((owner, Alarm::Heartbeat)..).next().filter(|((next, _), _)| *next == owner)
        {
            self.cancel(owner, alarm);
        }
    }

    pub fn next_due(&self) -> Option<Millis> {
        self.queue.first_key_value().map(|(&(due, _), _)| due)
    }

    pub fn pop_due(&mut self, now: Millis) -> Option<(Millis, EntityId, Alarm)> {
        let ((due, _), timer) = self.queue.first_entry().filter(|first| first.key().0 <= now)?.remove_entry();
        self.turns.remove(&timer);
        Some((due, timer.0, timer.1))
    }

    pub fn all(&self) -> impl Iterator<Item = (EntityId, Alarm)> {
        self.turns.keys().copied()
    }
}
