//! Learning and unlearning a guild's skills.

use magesoul_content::Id;
use magesoul_content::schema::Skill;
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Outcome, refuse};
use crate::script::{Event, Hook};

impl World {
    /// A follower has its owner's.
    pub(crate) fn rank(&self, id: EntityId, skill: Id<Skill>) -> i64 {
        let rank = self.players.get(self.master(id)).and_then(|player| player.skills.get(&skill)).copied();
        rank.unwrap_or(0).min(self.content.skills[skill].ranks.into())
    }

    /// By its bare id. That of the player's own guild hides any other.
    pub(crate) fn find_skill(&self, id: EntityId, name: &str) -> Option<Id<Skill>> {
        let skills = &self.content.skills;
        let guilds = self.guild_ids(self.master(id));
        skills
            .ids()
            .filter(|&skill| skills.bare_name(skill) == name)
            .max_by_key(|&skill| guilds.contains(&skills[skill].guild))
    }

    pub(crate) fn learnt_skills(&self, id: EntityId) -> impl Iterator<Item = (Id<Skill>, &Skill)> {
        self.content.skills.iter().filter(move |&(skill, _)| self.rank(id, skill) > 0)
    }

    pub(crate) fn skill_points(&self, id: EntityId, guild: Id<magesoul_content::schema::Guild>) -> i64 {
        let earned = self.content.guilds[guild].skill_points.as_ref().map_or(0, |it| self.work_out(it, id));
        let learnt = self.learnt_skills(id).filter(|(_, it)| it.guild == guild);
        earned - learnt.map(|(skill, it)| self.rank(id, skill) * i64::from(it.cost)).sum::<i64>()
    }

    /// Whether it is on the player's own branch of the tree.
    pub(crate) fn is_skill_open(&self, id: EntityId, skill: Id<Skill>) -> Outcome {
        let skills = &self.content.skills;
        let definition = &self.content.skills[skill];
        if !self.guild_ids(id).contains(&definition.guild) {
            refuse!("skills.of_guild", guild = &self.content.guilds[definition.guild].name);
        }
        if let Some(&need) = definition.needs.iter().find(|&&need| self.rank(id, need) == 0) {
            refuse!("skills.needs", skill = &skills[need].name);
        }
        let is_rival = |&(other, it): &(_, &Skill)| {
            other != skill && it.choice.is_some() && it.choice == definition.choice
        };
        match self.learnt_skills(id).find(is_rival) {
            Some((_, rival)) => refuse!("skills.rival", skill = &rival.name),
            None => Ok(()),
        }
    }

    pub(crate) fn level_for_next_rank(&self, id: EntityId, skill: Id<Skill>) -> i64 {
        let definition = &self.content.skills[skill];
        i64::from(definition.level) + i64::from(definition.levels_apart) * self.rank(id, skill)
    }

    fn is_sole_among(&self, id: EntityId, skill: Id<Skill>, group: &[EntityId]) -> Outcome {
        let definition = &self.content.skills[skill];
        match group.iter().find(|&&other| definition.sole && other != id && self.rank(other, skill) > 0) {
            Some(&other) => {
                refuse!("skills.sole", player = self.name(other), skill = &definition.name)
            }
            None => Ok(()),
        }
    }

    pub(crate) fn may_share_group(&self, id: EntityId, group: &[EntityId]) -> Outcome {
        self.learnt_skills(id).try_for_each(|(skill, _)| self.is_sole_among(id, skill, group))
    }

    pub(crate) fn learn(&mut self, id: EntityId, skill: Id<Skill>) -> Outcome {
        self.is_skill_open(id, skill)?;
        let definition = &self.content.skills[skill];
        let rank = self.rank(id, skill);
        let level = self.level_for_next_rank(id, skill);
        if rank >= definition.ranks.into() {
            refuse!("skills.mastered", skill = &definition.name);
        }
        if self.level(id) < level {
            refuse!("skills.needs_level", level);
        }
        if self.skill_points(id, definition.guild) < definition.cost.into() {
            refuse!(
                "skills.too_few_points",
                cost = definition.cost,
                held = self.skill_points(id, definition.guild)
            );
        }
        self.is_sole_among(id, skill, &self.group_of(id))?;
        self.set_rank(id, skill, rank + 1);
        Ok(())
    }

    /// The one path by which a rank changes. Losing a skill loses those that need it.
    pub(crate) fn set_rank(&mut self, id: EntityId, skill: Id<Skill>, rank: i64) {
        let content = self.content.clone();
        let before = self.rank(id, skill);
        let definition = &content.skills[skill];
        let skills = &mut self.state.players[id].skills;
        skills.insert(skill, rank);
        skills.retain(|_, rank| *rank != 0);
        if rank > 0 {
            if let Some(effect) = definition.effect {
                self.give_effect(id, effect, None, rank);
            }
            definition.items.iter().filter(|_| before == 0).for_each(|&item| self.issue_item(id, item));
        } else {
            self.dismiss_followers(id);
            if let Some(effect) = definition.effect {
                self.remove_effect(id, effect);
            }
            let given = definition.items.iter().filter_map(|&item| self.carried(id, item).first().copied());
            given.collect::<Vec<_>>().into_iter().for_each(|item| self.destroy(item));
            let dependents = self.learnt_skills(id).filter(|(_, other)| other.needs.contains(&skill));
            dependents
                .map(|(other, _)| other)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|other| self.set_rank(id, other, 0));
        }
        self.refigure(id);
        let event = Event::of(id).data("skill", content.skills.name(skill)).data("rank", rank);
        self.notify_definition(content.guilds.behaviour(definition.guild), Hook::Learn, &event);
    }

    /// Gives back those that death has ended.
    pub(crate) fn renew_skill_effects(&mut self, id: EntityId) {
        let held = self.learnt_skills(id).filter_map(|(skill, it)| Some((it.effect?, self.rank(id, skill))));
        for (effect, rank) in held.collect::<Vec<_>>() {
            if self.effect_on(id, effect).is_none() {
                self.give_effect(id, effect, None, rank);
            }
        }
    }

    /// It is put on if there is a place for it.
    fn issue_item(&mut self, id: EntityId, kind: Id<magesoul_content::schema::Item>) {
        let item = self.create_item(kind, id);
        self.use_if_free(id, item);
    }
}
