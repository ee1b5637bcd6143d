//! Experience, and what each level asks of it.

use magesoul_protocol::Style;
use magesoul_state::EntityId;

use super::figures::MAX_AMOUNT;
use crate::World;

impl World {
    pub(crate) fn add_xp(&mut self, id: EntityId, xp: i64) {
        let next = self.xp_for_level(self.level(id) + 1);
        let Some(player) = self.state.players.get_mut(id) else { return };
        let before = player.xp;
        player.xp = (before + xp).clamp(0, MAX_AMOUNT);
        if next.is_some_and(|next| before < next && next <= player.xp) {
            self.tell_styled(
                id,
                Style::GOOD,
                "You have the experience for a new level! A trainer can 'advance' you.",
            );
        }
    }

    /// Nothing beyond the highest level.
    pub(crate) fn xp_for_level(&self, level: i64) -> Option<i64> {
        self.content.rules.advancement.levels.get(usize::try_from(level - 1).ok()?).copied()
    }
}
