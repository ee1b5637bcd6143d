//! A player's healing, a heartbeat at a time.

use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use crate::World;

impl World {
    pub(super) fn mend(&mut self, id: EntityId) {
        if self.is_ghost(id) {
            return;
        }
        let was_recovering = self.vitals[id].resting && !self.is_rested(id);
        let slowness = self.guilds_of(id).map(|guild| guild.slow_healing).fold(1, i32::max);
        self.count_towards_round(id, slowness);
        self.recover_faster(id, slowness.into());
        if was_recovering && self.vitals[id].resting && self.is_rested(id) {
            self.tell_styled(id, Style::GOOD, message!("fights.rested"));
        }
    }

    /// The slow healing that everyone has comes in rounds, some heartbeats apart.
    fn count_towards_round(&mut self, id: EntityId, slowness: i32) {
        let rules = &self.content.rules.healing;
        let vitals = &mut self.state.vitals[id];
        vitals.healing_beats += 1;
        if vitals.healing_beats < if vitals.resting { rules.resting_beats } else { rules.beats } {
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
    }

    /// Adds what unbroken rest earns, and the `recovery` that food and gear give.
    fn recover_faster(&mut self, id: EntityId, slowness: i64) {
        let percent = self.deepen_rest(id);
        let given = self.bonus(id, "recovery").max(0);
        if percent == 0 && given == 0 {
            return;
        }
        let content = self.content.clone();
        for (pool, _) in content.pools.iter().filter(|(_, pool)| pool.recovers > 0) {
            let points = given + self.max_points(id, pool) * percent / 100;
            self.add_points(id, pool, if pool == content.hp() { points / slowness } else { points });
        }
    }

    /// Returns the percentage of each pool that this heartbeat of rest is worth.
    fn deepen_rest(&mut self, id: EntityId) -> i64 {
        let vitals = &mut self.state.vitals[id];
        if !vitals.resting {
            return 0;
        }
        vitals.rested_beats = vitals.rested_beats.saturating_add(1);
        let beats = [("beats", vitals.rested_beats.into())];
        let rules = self.content.rules.healing.rest.iter();
        let holding = rules.filter(|rule| rule.when.as_ref().is_none_or(|when| self.holds(id, when)));
        holding.map(|rule| self.work_out_with(&rule.percent, Some(id), &beats)).sum::<i64>().clamp(0, 100)
    }
}
