//! Experience, and what each level asks of it.

use magesoul_content::schema::Hook;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use super::figures::MAX_AMOUNT;
use super::message::{Audience, by, listed};
use crate::World;
use crate::script::Event;

impl World {
    pub(crate) fn add_xp(&mut self, id: EntityId, xp: i64) {
        let next = self.xp_for_level(self.level(id) + 1);
        let Some(player) = self.state.players.get_mut(id) else { return };
        let before = player.xp;
        player.xp = (before + xp).clamp(0, MAX_AMOUNT);
        let is_new = next.is_some_and(|next| before < next && next <= player.xp);
        if self.content.rules.advancement.automatic {
            while self.exists(id)
                && self.xp_for_level(self.level(id) + 1).is_some_and(|next| next <= self.players[id].xp)
            {
                self.gain_level(id);
            }
        } else if is_new {
            self.tell_styled(
                id,
                Style::GOOD,
                "You have the experience for a new level! A trainer can 'advance' you.",
            );
        }
    }

    pub(crate) fn gain_level(&mut self, id: EntityId) {
        let level = self.level(id) + 1;
        self.state.livings[id].level = level;
        self.refigure(id);
        self.update_profile(id);
        let hint = if self.has_command("raise") { " Spare experience can 'raise' your stats." } else { "" };
        self.tell_styled(
            id,
            Style::GOOD,
            &format!("You are now level {level}: {}.{hint}", self.full_title(id)),
        );
        let opened = self.spells_of(id).filter(|(_, spell)| i64::from(spell.level) == level);
        let opened: Vec<_> = opened.map(|(spell, _)| self.content.spells.bare_name(spell)).collect();
        if !opened.is_empty() {
            self.tell(id, format!("You can now cast {}. See 'spells'.", listed(&opened)));
        }
        self.end_newcomer_limits(id);
        self.act_for(Audience::Watchers, "{Actor} has reached a new level.", by(id));
        self.notify(id, Hook::Level, &Event::default().data("level", level));
    }

    /// Nothing beyond the highest level.
    pub(crate) fn xp_for_level(&self, level: i64) -> Option<i64> {
        self.content.rules.advancement.levels.get(usize::try_from(level - 1).ok()?).copied()
    }
}
