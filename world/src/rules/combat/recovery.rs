//! A player's healing and sobering, a heartbeat at a time.

use magesoul_protocol::Style;
use magesoul_state::EntityId;

use crate::World;

impl World {
    fn is_rested(&self, id: EntityId) -> bool {
        self.health(id) >= 100 && self.vitals[id].sp >= self.max_sp(id)
    }

    pub(super) fn mend(&mut self, id: EntityId) {
        let was_rested = self.is_rested(id);
        let is_ghost = self.is_ghost(id);
        let slowness = self.guild(id).map_or(1, |guild| guild.slow_healing.max(1));
        let rules = &self.content.rules.healing;
        let vitals = &mut self.state.vitals[id];
        vitals.healing_beats += 1;
        if is_ghost || vitals.healing_beats < if vitals.resting { rules.resting_beats } else { rules.beats } {
            return;
        }
        vitals.healing_beats = 0;
        vitals.slow_rounds = (vitals.slow_rounds + 1) % slowness;
        let points = if vitals.alcohol > 0 { rules.drunk.into() } else { 1 };
        let hp = if vitals.slow_rounds == 0 { points } else { 0 };
        self.heal(id, hp, points);
        if self.vitals[id].resting && !was_rested && self.is_rested(id) {
            self.tell_styled(id, Style::GOOD, "You feel fully rested.");
        }
    }

    pub(super) fn sober(&mut self, id: EntityId) {
        let rules = &self.content.rules.healing;
        let vitals = &mut self.state.vitals[id];
        vitals.sobering_beats += u32::from(vitals.alcohol > 0);
        if vitals.sobering_beats < rules.sobering_beats {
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
