//! Whether a `when` holds of a player, and the marks that reactions leave.

use magesoul_content::schema::{Condition, TimeOfDay};

use crate::World;
use magesoul_state::EntityId;
use magesoul_state::Progress;

impl World {
    pub(crate) fn holds(&self, id: EntityId, when: &Condition) -> bool {
        let player = &self.players[id];
        let level = self.level(id);
        let is_present = |kind| {
            self.monsters_in(self.room_of(id))
                .any(|it| self.monsters[it].definition == kind && self.is_alive(it))
        };
        when.level.is_none_or(|least| level >= least.into())
            && when.max_level.is_none_or(|most| level <= most.into())
            && when.stats.iter().all(|(&stat, &least)| self.stat(id, stat) >= least.into())
            && when.guild.is_none_or(|guild| player.guild == Some(guild))
            && self.livings[id].coins >= when.coins.into()
            && self.lacking(id, &when.has).is_none()
            && when.effect.is_none_or(|effect| self.effect_on(id, effect).is_some())
            && when.present.is_none_or(is_present)
            && when.on.is_none_or(|quest| self.is_on_quest(id, quest))
            && when.at.is_none_or(|step| self.is_at_step(id, step))
            && when.done.iter().all(|quest| player.quests.get(quest) == Some(&Progress::Done))
            && when.marked.as_ref().is_none_or(|mark| player.marks.contains(&mark.0))
            && when.time.is_none_or(|time| self.is_night_at(id) == (time == TimeOfDay::Night))
            && when.season.as_ref().is_none_or(|season| self.date().season == season)
            && when.pack.as_ref().is_none_or(|pack| self.content.pack_named(&pack.to_lowercase()).is_some())
            && !when.not.iter().any(|other| self.holds(id, other))
            && when.chance.is_none_or(|chance| self.chance.percent(chance))
    }

    pub(crate) fn has_mark(&self, id: EntityId, mark: &str) -> bool {
        self.players.get(id).is_some_and(|player| player.marks.contains(mark))
    }

    /// Says whether it is new.
    pub(crate) fn add_mark(&mut self, id: EntityId, mark: String) -> bool {
        self.is_player(id) && !self.has_mark(id, &mark) && self.state.players[id].marks.insert(mark)
    }
}
