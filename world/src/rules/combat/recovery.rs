//! A player's healing, a heartbeat at a time.

use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use crate::World;

impl World {
    pub(super) fn mend(&mut self, id: EntityId) {
        let was_rested = self.is_rested(id);
        let is_ghost = self.is_ghost(id);
        let slowness = self.guilds_of(id).map(|guild| guild.slow_healing).fold(1, i32::max);
        let rules = &self.content.rules.healing;
        let vitals = &mut self.state.vitals[id];
        vitals.healing_beats += 1;
        if is_ghost || vitals.healing_beats < if vitals.resting { rules.resting_beats } else { rules.beats } {
            return;
        }
        vitals.healing_beats = 0;
        vitals.slow_rounds = (vitals.slow_rounds + 1) % slowness;
        let mends_wounds = vitals.slow_rounds == 0;
        let pace = self.work_out(&rules.pace, id).max(0);
        for pool in self.content.pools.ids() {
            if mends_wounds || pool != self.content.hp() {
                self.add_points(id, pool, pace * i64::from(self.content.pools[pool].recovers));
            }
        }
        if self.vitals[id].resting && !was_rested && self.is_rested(id) {
            self.tell_styled(id, Style::GOOD, message!("fights.rested"));
        }
    }
}
