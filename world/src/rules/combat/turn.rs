//! One heartbeat's worth of fighting.

use magesoul_state::{EntityId, Switch};

use crate::World;

impl World {
    pub(super) fn fight_turn(&mut self, id: EntityId) {
        if self.is_fighting(id) && self.wants_to_flee(id) && self.flee(id) {
            return;
        }
        self.begin_autocast(id);
        self.release_waiting_spell(id);
        if !self.is_player(id) {
            self.begin_due_phases(id);
            if !self.is_alive(id) || self.vitals[id].threat.is_some() {
                return;
            }
            self.choose_opponent(id);
            // One that can hit nothing here goes after whatever is shooting it.
            if self.opponent(id).is_some_and(|foe| !self.can_strike(id, foe, 0)) && self.give_chase(id) {
                return;
            }
        }
        if self.is_alive(id)
            && let Some(foe) = self.opponent(id)
        {
            self.special_attacks(id, foe);
        }
        if self.is_alive(id)
            && self.vitals[id].threat.is_none()
            && let Some(foe) = self.opponent(id)
        {
            let foe = self.step_in_for(foe, id);
            // Consent can be withdrawn, and a level lost, in the middle of a fight.
            if self.may_harm(id, foe).is_ok() {
                self.strike_for_a_beat(id, foe, 0)
            } else {
                self.make_peace(id, foe)
            }
        }
    }

    fn wants_to_flee(&self, id: EntityId) -> bool {
        let under = match self.monster_definition(id) {
            Some(monster) => monster.flees,
            None if self.has_switch(id, Switch::Wimpy) || !self.is_linked(id) => {
                self.content.rules.melee.wimpy
            }
            None => 0,
        };
        self.health(id) < under.into()
    }

    /// A player who has lost the link drops out of any fight after a few heartbeats.
    pub(super) fn count_linkless_beat(&mut self, id: EntityId) {
        let beats = if self.is_linked(id) { 0 } else { self.vitals[id].linkless_beats.saturating_add(1) };
        self.state.vitals[id].linkless_beats = beats;
        if beats > self.content.rules.melee.linkless_beats {
            self.leave_fights(id);
        }
    }
}
