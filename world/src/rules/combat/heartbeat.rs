//! A living thing's turn. Only those with something to do have one, each at its own point in the period.

use magesoul_state::{Alarm, EntityId};

use crate::World;
use crate::script::{Event, Hook};

/// Spreads consecutive ids evenly over the period.
const PHASE_STRIDE: u64 = 1237;

impl World {
    /// Starts the heartbeat of someone who now has a use for it.
    pub(crate) fn wake(&mut self, id: EntityId) {
        if self.exists(id) && self.timers.due(id, Alarm::Heartbeat).is_none() && self.needs_heartbeat(id) {
            self.state.set_alarm(id, Alarm::Heartbeat, self.time_to_next_beat(id));
        }
    }

    pub(crate) fn time_to_next_beat(&self, id: EntityId) -> crate::Millis {
        let period = self.content.rules.heartbeat.0;
        let phase = id.0.wrapping_mul(PHASE_STRIDE) % period;
        period - (self.now + phase) % period
    }

    fn needs_heartbeat(&self, id: EntityId) -> bool {
        if self.is_follower(id) {
            return false;
        }
        let vitals = &self.vitals[id];
        if !vitals.foes.is_empty() || vitals.waiting_spell.is_some() || vitals.quarry.is_some() {
            return true;
        }
        match self.players.get(id) {
            Some(player) => {
                !player.ghost && (self.is_draining(id) || !self.is_rested(id) || self.has_watched_pools())
            }
            None => self.is_lively(id) && self.players_in(self.room_of(id)).next().is_some(),
        }
    }

    pub(crate) fn heartbeat(&mut self, id: EntityId) {
        let busy = self.is_fighting(id) || self.vitals[id].waiting_spell.is_some();
        if self.is_player(id) {
            self.count_linkless_beat(id);
            self.drain(id);
            self.drift(id);
        }
        if busy {
            if !self.is_held(id) {
                self.fight_turn(id);
            }
        } else if self.is_player(id) {
            self.mend(id);
        } else {
            self.idle_turn(id);
        }
        if self.exists(id) && !self.is_player(id) {
            self.notify(id, Hook::Heartbeat, &Event::default());
        }
        self.wake(id);
    }
}
