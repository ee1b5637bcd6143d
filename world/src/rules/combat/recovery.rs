//! A player's healing and sobering, a heartbeat at a time.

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
        let pace = if vitals.alcohol > 0 { rules.drunk.max(1).into() } else { 1 };
        let mends_wounds = vitals.slow_rounds == 0;
        for pool in self.content.pools.ids() {
            if mends_wounds || pool != self.content.hp() {
                self.add_points(id, pool, pace * i64::from(self.content.pools[pool].recovers));
            }
        }
        if self.vitals[id].resting && !was_rested && self.is_rested(id) {
            self.tell_styled(id, Style::GOOD, "You feel fully rested.");
        }
    }

    pub(super) fn sober(&mut self, id: EntityId) {
        let rules = &self.content.rules.healing;
        let vitals = &mut self.state.vitals[id];
        vitals.sobering_beats += u32::from(vitals.alcohol > 0);
        if vitals.sobering_beats < rules.sobering_beats.max(1) {
            return;
        }
        vitals.sobering_beats = 0;
        vitals.alcohol = (vitals.alcohol - 1).max(0);
        if vitals.alcohol == 0 {
            vitals.hp = (vitals.hp - i64::from(rules.hangover)).max(0);
            self.tell(id, "You are sober again, and your head aches.");
        }
    }
}
