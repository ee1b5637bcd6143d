//! The one timer queue. An owner has at most one timer of each kind.

use std::collections::BTreeMap;

use magesoul_content::schema::{Effect, Spell};
use magesoul_content::{Id, PackId};
use serde::{Deserialize, Serialize};

use crate::{EntityId, Millis, Parts, Undo};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alarm {
    /// A living thing's turn.
    Heartbeat,
    EffectEnds(Id<Effect>),
    EffectTicks(Id<Effect>),
    /// A spell is ready again.
    Cooldown(Id<Spell>),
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
    /// A script's `after`, by its number.
    Call(u64),
    /// A script's `wait`, by its number.
    Scene(u64),
    /// An attack that has been wound up lands.
    Threat,
    /// Something that listens for the hour is told of it.
    Chime,
    /// The calendar's hour turns. The world owns it.
    Hour,
    /// Those who have not come back since a restart leave the world. The world owns it.
    StopWaiting,
}

impl Alarm {
    /// Whether it comes round so often that it is saved lazily.
    fn is_routine(self) -> bool {
        use Alarm::{Chime, EffectTicks, Followers, Heartbeat, Homing, Recover, Threat, Wander};
        matches!(self, Heartbeat | EffectTicks(_) | Wander | Homing | Followers | Recover | Threat | Chime)
    }
}

/// When, and then in the order set.
type Turn = (Millis, u64);

type Queue = BTreeMap<Turn, (EntityId, Alarm)>;

saved! {
    /// One owner's timers, of which there are only a few.
    pub struct Schedule {
        pub turns: Vec<(Alarm, Turn)>,
        /// While its owner is out of play, they are not in the queue.
        pub stopped_at: Option<Millis>,
    }
}

impl Schedule {
    fn running(&self) -> &[(Alarm, Turn)] {
        if self.stopped_at.is_some() { &[] } else { &self.turns }
    }
}

pub struct Timers {
    pub(crate) schedules: Parts<Schedule>,
    queue: Queue,
    /// Timers that are due, and wait because their pack has had its share of time. No queue here is empty.
    held: BTreeMap<PackId, Queue>,
    pub(crate) set_so_far: u64,
    /// A timer that is not routine has changed.
    pub(crate) is_urgent: bool,
}

impl Timers {
    pub(crate) fn with(schedules: Parts<Schedule>) -> Timers {
        Timers { schedules, queue: Queue::new(), held: BTreeMap::new(), set_so_far: 0, is_urgent: false }
    }

    pub fn set(&mut self, owner: EntityId, alarm: Alarm, due: Millis) {
        self.cancel(owner, alarm);
        self.set_so_far += 1;
        self.is_urgent |= !alarm.is_routine();
        let turn = (due, self.set_so_far);
        let schedule = self.schedules.get_or_default(owner);
        schedule.turns.push((alarm, turn));
        if schedule.stopped_at.is_none() {
            self.queue.insert(turn, (owner, alarm));
        }
    }

    fn turn(&self, owner: EntityId, alarm: Alarm) -> Option<Turn> {
        self.schedules.get(owner)?.turns.iter().find(|&&(own, _)| own == alarm).map(|&(_, turn)| turn)
    }

    pub fn due(&self, owner: EntityId, alarm: Alarm) -> Option<Millis> {
        self.turn(owner, alarm).map(|(due, _)| due)
    }

    pub fn alarms_of(&self, owner: EntityId) -> Vec<Alarm> {
        let turns = self.schedules.get(owner).into_iter().flat_map(|schedule| &schedule.turns);
        turns.map(|&(alarm, _)| alarm).collect()
    }

    pub fn cancel(&mut self, owner: EntityId, alarm: Alarm) {
        if let Some(turn) = self.turn(owner, alarm) {
            self.is_urgent |= !alarm.is_routine();
            self.schedules[owner].turns.retain(|&(own, _)| own != alarm);
            self.dequeue(turn);
        }
    }

    pub(crate) fn cancel_all(&mut self, owner: EntityId) {
        self.dequeue_all(owner);
        self.schedules.remove(owner);
    }

    /// Time stands still for the owner until [`Timers::restart`].
    pub(crate) fn stop(&mut self, owner: EntityId, now: Millis) {
        if self.schedules.get(owner).is_some_and(|schedule| !schedule.running().is_empty()) {
            self.dequeue_all(owner);
            self.schedules[owner].stopped_at = Some(now);
        }
    }

    pub(crate) fn restart(&mut self, owner: EntityId, now: Millis) {
        let Some(stopped_at) = self.schedules.get(owner).and_then(|schedule| schedule.stopped_at) else {
            return;
        };
        for (alarm, (due, _)) in std::mem::take(&mut self.schedules[owner]).turns {
            self.set(owner, alarm, now.saturating_add(due.saturating_sub(stopped_at)));
        }
    }

    /// Takes an owner's timers as they come from the disk, or with none leaves them there.
    pub(crate) fn set_unmarked(&mut self, owner: EntityId, schedule: Option<Schedule>) {
        self.dequeue_all(owner);
        self.schedules.set_unmarked(owner, schedule);
        self.enqueue_all(owner);
    }

    fn enqueue_all(&mut self, owner: EntityId) {
        for &(alarm, turn) in self.schedules.get(owner).map_or(&[][..], Schedule::running) {
            self.set_so_far = self.set_so_far.max(turn.1);
            self.queue.insert(turn, (owner, alarm));
        }
    }

    fn dequeue_all(&mut self, owner: EntityId) {
        for (_, turn) in self.schedules.get(owner).map_or(&[][..], Schedule::running).to_vec() {
            self.dequeue(turn);
        }
    }

    fn dequeue(&mut self, turn: Turn) {
        if self.queue.remove(&turn).is_none() {
            self.held.retain(|_, queue| queue.remove(&turn).is_none() || !queue.is_empty());
        }
    }

    /// The earliest that is not held, and when it is due.
    pub fn first(&self) -> Option<(Millis, EntityId, Alarm)> {
        self.queue.first_key_value().map(|(&(due, _), &(owner, alarm))| (due, owner, alarm))
    }

    /// Puts the earliest timer behind those that a pack has waiting.
    pub fn hold_first(&mut self, pack: PackId) {
        if let Some((turn, timer)) = self.queue.pop_first() {
            self.held.entry(pack).or_default().insert(turn, timer);
        }
    }

    /// Each pack that has timers waiting, with the earliest of them.
    pub fn held(&self) -> impl Iterator<Item = (PackId, EntityId, Alarm)> {
        self.held
            .iter()
            .filter_map(|(&pack, queue)| queue.values().next().map(|&(owner, alarm)| (pack, owner, alarm)))
    }

    pub fn count_held(&self, pack: PackId) -> usize {
        self.held.get(&pack).map_or(0, Queue::len)
    }

    /// Nothing may be held over a reload, which numbers the packs anew, or in a snapshot.
    pub fn release_all(&mut self) {
        self.queue.extend(std::mem::take(&mut self.held).into_values().flatten());
    }

    pub fn all(&self) -> impl Iterator<Item = (EntityId, Alarm)> {
        self.queue.values().chain(self.held.values().flat_map(Queue::values)).copied()
    }
}

impl Undo for Timers {
    fn savepoint(&mut self) {
        self.schedules.savepoint();
    }

    fn release(&mut self) {
        self.schedules.release();
    }

    fn has_changes(&self) -> bool {
        self.schedules.has_changes()
    }

    fn roll_back(&mut self) {
        let owners = self.schedules.changed_since_savepoint();
        for &owner in &owners {
            self.dequeue_all(owner);
        }
        self.schedules.roll_back();
        for owner in owners {
            self.enqueue_all(owner);
        }
    }
}
