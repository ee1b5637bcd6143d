//! Fitting players and monsters: their effects, their guilds, their figures and their ties to each other.

use magesoul_state::{Alarm, EntityId, KeptEffect};

use crate::World;
use crate::rules::places::current_room_key;

impl World {
    /// A player keeps them, with their time stopped. A monster loses them.
    pub(super) fn keep_undefined_effects(&mut self, id: EntityId) {
        let undefined = self.livings[id].effects.iter().filter(|effect| !effect.definition.is_defined());
        for effect in undefined.copied().collect::<Vec<_>>() {
            let alarms = [Alarm::EffectEnds(effect.definition), Alarm::EffectTicks(effect.definition)];
            let [left, next_tick] = alarms.map(|alarm| self.time_left(id, alarm));
            for alarm in alarms {
                self.state.timers.cancel(id, alarm);
            }
            self.state.livings[id].effects.retain(|other| other.definition != effect.definition);
            if let Some(player) = self.state.players.get_mut(id) {
                player.kept_effects.push(KeptEffect { effect, left, next_tick });
            }
        }
    }

    /// Gives back what is defined again, and keeps aside a guild that is not.
    pub(super) fn resolve_player(&mut self, id: EntityId) {
        let mut player = self.players[id].clone();
        let guilds = player.guilds.iter().chain(&player.kept_guilds).copied();
        (player.guilds, player.kept_guilds) = guilds.partition(|guild| guild.is_defined());
        // A found exit is marked as `room/direction`.
        let current = |mark: &String| match mark.rsplit_once('/') {
            Some((room, way)) => format!("{}/{way}", current_room_key(&self.content, room)),
            None => mark.clone(),
        };
        let marks = self.livings[id].marks.iter().map(|(mark, &note)| (current(mark), note)).collect();
        if marks != self.livings[id].marks {
            self.state.livings[id].marks = marks;
        }
        for kept in player.kept_effects.extract_if(.., |kept| kept.effect.definition.is_defined()) {
            self.install_effect(id, kept.effect, kept.left, kept.next_tick);
        }
        if player != self.players[id] {
            self.state.players[id] = player;
        }
    }

    /// Ends the effects of worn items that have been taken out of play.
    pub(crate) fn end_lost_auras(&mut self, id: EntityId) {
        let content = self.content.clone();
        for effect in self.effect_ids(id) {
            let is_lost = self.timers.due(id, Alarm::EffectEnds(effect)).is_none()
                && self.equipment(id).all(|item| self.item_definition(item).aura != Some(effect))
                && self.learnt_skills(id).all(|(_, skill)| skill.effect != Some(effect))
                && content.items.iter().any(|(_, item)| item.aura == Some(effect));
            if is_lost {
                self.remove_effect(id, effect);
            }
        }
    }

    /// Fights and places are saved lazily, so after a crash two records may disagree about them.
    pub(super) fn mend_ties(&mut self) {
        for id in self.followers.ids() {
            if self.exists(id) && !self.exists(self.followers[id].owner) {
                self.discard(id);
            }
        }
        for id in self.vitals.ids_where(|vitals| !vitals.foes.is_empty() || vitals.waiting_spell.is_some()) {
            let is_mutual = |&foe: &EntityId| self.together(id, foe) && self.vitals[foe].foes.contains(&id);
            let foes: Vec<_> = self.vitals[id].foes.iter().copied().filter(is_mutual).collect();
            if foes != self.vitals[id].foes {
                self.state.vitals[id].foes = foes;
                self.pending.out_of_fights.push(id);
            }
            if self.vitals[id].waiting_spell.as_ref().is_some_and(|cast| !cast.spell.is_defined()) {
                self.state.vitals[id].waiting_spell = None;
            }
        }
        for id in self.everyone_online() {
            let player = &self.players[id];
            if player.leader.iter().chain(&player.group).any(|&other| !self.exists(other)) {
                self.state.players[id].leader = None;
                self.state.players[id].group = None;
            }
        }
        // A member whose records could not be read has not come back.
        for id in self.everyone_online() {
            let is_here =
                |&member: &EntityId| self.players.get(member).is_some_and(|it| it.group == Some(id));
            if !self.players[id].members.iter().all(is_here) {
                self.state.players[id].members =
                    self.players[id].members.iter().copied().filter(is_here).collect();
            }
        }
    }

    pub(super) fn index_areas(&mut self) {
        for player in self.everyone_online() {
            let area = self.area_of(player);
            *self.index.visitors.get_or_default(area) += 1;
        }
        for id in self.monsters.ids() {
            if self.exists(id) {
                self.plan_step(id);
            }
        }
    }

    /// A changed monster is made anew, unless someone has hurt or fights it. Returns the rooms that lost one.
    pub(super) fn refit_monsters(&mut self) -> Vec<EntityId> {
        let content = self.content.clone();
        let rules = content.rules_fingerprint();
        let has_other_rules = std::mem::replace(&mut self.state.rules_fingerprint, rules) != rules;
        let has_changed = |monster: &magesoul_state::Monster| {
            monster.definition.is_defined()
                && monster.fingerprint != content.monsters.fingerprint(monster.definition)
        };
        let mut homes = Vec::new();
        for id in self.monsters.ids_where(|monster| has_other_rules || has_changed(monster)) {
            if !self.exists(id) {
                continue;
            }
            let monster = &self.monsters[id];
            let kind = monster.definition;
            let home = monster.home;
            let is_changed = has_changed(monster);
            let health = self.health(id).min(100);
            self.state.monsters[id].fingerprint = content.monsters.fingerprint(kind);
            if is_changed && home.is_some() && health == 100 && !self.is_fighting(id) {
                self.clear_away(id);
                homes.extend(home);
            } else if !self.is_follower(id) {
                let level = if is_changed { content.monsters[kind].level.into() } else { self.level(id) };
                self.set_monster_level(id, level);
                self.state.vitals[id].hp = self.max_hp(id) * health / 100;
            }
            self.refigure(id);
        }
        homes
    }
}
