//! Whether a `when` holds. What only a player can have, such as a quest, holds of nothing else.

use magesoul_content::schema::{Condition, Mark, TimeOfDay};
use magesoul_state::{DataKey, EntityId, Owner};
use serde_json::Value as Json;

use crate::World;

impl World {
    pub(crate) fn holds(&self, id: EntityId, when: &Condition) -> bool {
        self.has_figures(id, when)
            && self.has_belongings(id, when)
            && self.has_history(id, when)
            && self.has_surroundings(id, when)
            && !when.not.iter().any(|other| self.holds(id, other))
            && when.chance.is_none_or(|chance| self.chance.percent(chance))
    }

    fn has_figures(&self, id: EntityId, when: &Condition) -> bool {
        let is_living = self.livings.contains_key(id);
        when.level.is_none_or(|least| is_living && self.level(id) >= least.into())
            && when.max_level.is_none_or(|most| is_living && self.level(id) <= most.into())
            && when.max_health.is_none_or(|most| is_living && self.health(id) <= most.into())
            && when.stats.iter().all(|(&stat, &least)| is_living && self.stat(id, stat) >= least.into())
            && when
                .guild
                .is_none_or(|guild| self.players.get(id).is_some_and(|it| it.guilds.contains(&guild)))
            && when.at_least.iter().all(|(name, &least)| self.figure(id, name).is_some_and(|it| it >= least))
            && when.at_most.iter().all(|(name, &most)| self.figure(id, name).is_some_and(|it| it <= most))
            && when.effect.is_none_or(|effect| is_living && self.effect_on(id, effect).is_some())
    }

    fn has_belongings(&self, id: EntityId, when: &Condition) -> bool {
        self.livings.get(id).map_or(0, |living| living.coins) >= when.coins.into()
            && self.lacking(id, &when.has).is_none()
            && when.has_tagged.as_ref().is_none_or(|tag| {
                self.subtree(id).into_iter().any(|item| item != id && self.has_tag(item, tag))
            })
            && when
                .using
                .iter()
                .all(|&kind| self.equipment(id).any(|item| self.items[item].definition == kind))
    }

    fn has_history(&self, id: EntityId, when: &Condition) -> bool {
        let is_player = self.is_player(id);
        when.on.is_none_or(|quest| is_player && self.is_on_quest(id, quest))
            && when.at.is_none_or(|step| is_player && self.is_at_step(id, step))
            && when.done.iter().all(|&quest| is_player && self.has_finished(id, quest))
            && when.marked.as_ref().is_none_or(|mark| self.has_mark(id, &mark.0))
            && when.values.iter().all(|(name, wanted)| self.has_value(self.data_owner(id), name, wanted))
    }

    fn has_surroundings(&self, id: EntityId, when: &Condition) -> bool {
        let room = self.room_of(id);
        let is_present =
            |kind| self.monsters_in(room).any(|it| self.monsters[it].definition == kind && self.is_alive(it));
        let is_between = |(from, until): (u32, u32)| match self.date().hour {
            hour if from < until => (from..until).contains(&hour),
            hour => hour >= from || hour < until,
        };
        when.present.is_none_or(is_present)
            && when.room_tagged.as_ref().is_none_or(|tag| self.has_tag(room, tag))
            && when
                .service
                .as_ref()
                .is_none_or(|service| self.room_definition(room).services.contains(service))
            && when.room.is_none_or(|kind| self.room_definition_id(room) == kind)
            && when
                .near
                .iter()
                .all(|&kind| self.items_in(room).any(|item| self.items[item].definition == kind))
            && when.flagged.as_ref().is_none_or(|flag| self.has_flag(&flag.0))
            && when.game_values.iter().all(|(name, wanted)| self.has_value(Owner::Pack, name, wanted))
            && when.hours.is_none_or(is_between)
            && when.time.is_none_or(|time| self.is_night_at(id) == (time == TimeOfDay::Night))
            && when.season.as_ref().is_none_or(|season| self.date().season == season)
            && when.pack.as_ref().is_none_or(|pack| self.content.pack_named(&pack.to_lowercase()).is_some())
    }

    pub(crate) fn has_tag(&self, id: EntityId, tag: &str) -> bool {
        let tags: &[String] = match self.monster_definition(id) {
            Some(monster) => &monster.tags,
            None if self.items.contains_key(id) => &self.item_definition(id).tags,
            None if self.rooms.contains_key(id) => &self.room_definition(id).tags,
            None => &[],
        };
        tags.iter().any(|own| own == tag)
    }

    /// A value that has never been set counts as 0, or as false.
    fn has_value(&self, owner: Owner, name: &Mark, wanted: &Json) -> bool {
        let saved = self.json_of(&DataKey { owner, name: name.0.clone() });
        match wanted {
            Json::Number(least) => saved.as_f64().or(saved.is_null().then_some(0.0)) >= least.as_f64(),
            Json::Bool(false) => saved.is_null() || saved == *wanted,
            _ => saved == *wanted,
        }
    }
}
