//! Experience, and what each level asks of it.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::schema::Hook;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use super::figures::MAX_AMOUNT;
use super::message::{Audience, by};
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
            self.tell_styled(id, Style::GOOD, message!("growth.may_advance"));
        }
    }

    pub(crate) fn gain_level(&mut self, id: EntityId) {
        let level = self.level(id) + 1;
        self.state.livings[id].level = level;
        self.refigure(id);
        self.update_profile(id);
        let news = match self.has_command("raise") {
            true => "growth.new_level_and_stats",
            false => "growth.new_level",
        };
        self.tell_styled(id, Style::GOOD, message!(news, level, title = self.full_title(id)));
        let opened = self.spells_of(id).filter(|(_, spell)| i64::from(spell.level) == level);
        let opened: Vec<_> = opened.collect();
        if let Some((_, first)) = opened.first() {
            let spells = Value::all(opened.iter().map(|&(spell, _)| self.spell_word(spell)));
            self.tell(id, message!(self.worded_for(first, "growth.new_spells", "feats.new"), spells));
        }
        self.end_newcomer_limits(id);
        self.act_for(Audience::Watchers, "growth.reaches_level", by(id));
        self.notify(id, Hook::Level, &Event::default().data("level", level));
    }

    /// Nothing beyond the highest level.
    pub(crate) fn xp_for_level(&self, level: i64) -> Option<i64> {
        self.content.rules.advancement.levels.get(usize::try_from(level - 1).ok()?).copied()
    }
}
