//! The attack spell that a player has chosen to cast on every heartbeat of a fight.

use magesoul_content::schema::Spell;
use magesoul_content::{Id, message};
use magesoul_state::EntityId;

use crate::World;

impl World {
    pub(crate) fn autocast_of(&self, id: EntityId) -> Option<Id<Spell>> {
        let mut chosen = self.players.get(id)?.autocasts.iter();
        chosen.find(|&(&spell, &is_on)| is_on && self.has_spell(id, spell)).map(|(&spell, _)| spell)
    }

    pub(crate) fn set_autocast(&mut self, id: EntityId, spell: Option<Id<Spell>>) {
        // The same table holds the player's orders about followers' abilities, which stay.
        while let Some(old) = self.autocast_of(id) {
            self.state.players[id].autocasts.remove(&old);
        }
        if let Some(spell) = spell {
            self.state.players[id].autocasts.insert(spell, true);
        }
    }

    /// A spell that was typed comes first. One that cannot be cast is tried again so soon that only a lack of points is told, once.
    pub(crate) fn begin_autocast(&mut self, id: EntityId) {
        let is_free = self.vitals[id].waiting_spell.is_none() && self.is_fighting(id);
        let Some(chosen) = self.autocast_of(id).filter(|_| is_free) else { return };
        let content = self.content.clone();
        let spell = &content.spells[chosen];
        if self.points(id, spell.pool) < self.spell_cost(id, spell) {
            if !std::mem::replace(&mut self.state.vitals[id].has_run_short, true) {
                let points = &content.pools[spell.pool].name;
                self.tell(id, message!("magic.autocast_short", points, spell = self.spell_word(chosen)));
            }
        } else if let Ok(cast) = self.begin_cast(id, chosen, "") {
            self.state.vitals[id].waiting_spell = Some(Box::new(cast));
        }
    }
}
