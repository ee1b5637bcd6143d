//! Giving back hit points and spell points.

use magesoul_state::EntityId;

use crate::World;

impl World {
    /// The one path for healing, and for paying spell points.
    pub(crate) fn heal(&mut self, id: EntityId, hp: i64, sp: i64) {
        let vitals = &self.vitals[id];
        let new_hp = (vitals.hp + hp).min(self.max_hp(id));
        let new_sp = (vitals.sp + sp).clamp(0, self.max_sp(id));
        if (new_hp, new_sp) != (vitals.hp, vitals.sp) {
            self.state.vitals[id].hp = new_hp;
            self.state.vitals[id].sp = new_sp;
        }
        self.wake(id);
    }

    /// Healing by magic or medicine, which does nothing for a machine's hit points.
    pub(crate) fn restore_points(&mut self, id: EntityId, hp: i64, sp: i64) {
        self.heal(id, if self.is_mechanical(id) { 0 } else { hp }, sp);
    }

    /// Keeps hit and spell points within their limits after those may have changed.
    pub(crate) fn refigure(&mut self, id: EntityId) {
        self.heal(id, 0, 0);
    }
}
