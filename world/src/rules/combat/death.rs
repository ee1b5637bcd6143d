//! Dying, corpses, the reward for a kill, and coming back.

use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::{EntityId, Switch};

use crate::World;
use crate::rules::followers::Deed;
use crate::rules::message::{Audience, by};
use crate::rules::places::Travel;
use crate::script::{Event, Hook};

impl World {
    pub(crate) fn die(&mut self, victim: EntityId, killer: Option<EntityId>) {
        let room = self.room_of(victim);
        let killer = killer.filter(|&killer| self.livings.contains_key(killer));
        let killed = Event::default().maybe("by", killer);
        if self.is_follower(victim) {
            self.notify(victim, Hook::Die, &killed);
            return self.dismiss(victim, Deed::FALLS);
        }
        self.show_tally();
        // The killer may be far off, as the owner of a follower or the giver of a poison can be.
        let player_behind =
            |&one: &EntityId| Some(self.master(one)).filter(|&it| self.exists(it) && self.is_player(it));
        let victor = self.vitals[victim].foes.iter().chain(&killer).find_map(player_behind);
        if self.is_player(victim) {
            // Nobody reads of a death that a crash could still undo.
            self.players_in(room)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|witness| self.hold_until_saved(witness, None));
        }
        self.act("death.dies", by(victim).style(Style::DANGER));
        if let Some(victor) = victor.filter(|&victor| !self.together(victor, victim)) {
            self.tell_styled(
                victor,
                Style::DANGER,
                message!("death.dies_afar", victim = self.far_name(victor, victim)),
            );
        }
        self.notify(victim, Hook::Die, &killed);
        self.notify(room, Hook::Fall, &killed.thing("who", victim));
        for slayer in killer.into_iter().chain(victor.filter(|&victor| Some(victor) != killer)) {
            self.notify(slayer, Hook::Kill, &Event::default().thing("who", victim).thing("by", slayer));
        }
        if !self.exists(victim) {
            return;
        }
        self.leave_fights(victim);
        self.state.vitals[victim].waiting_spell = None;
        if self.is_player(victim) {
            self.meet_fate(victim);
        } else {
            self.bury_monster(victim, victor);
        }
    }

    fn make_corpse(&mut self, victim: EntityId) -> EntityId {
        let corpse = self.blank_item(self.content.rules.blanks.corpse);
        let name = message!("death.corpse_of", corpse = self.name(corpse), victim = self.name(victim));
        self.state.entities[corpse].name = Some(self.content.language.name_from(&name, self.name(corpse)));
        self.put(corpse, self.room_of(victim));
        for item in self.items_in(victim).collect::<Vec<_>>() {
            if !self.item_definition(item).bound {
                self.put(item, corpse);
            }
        }
        let coins = self.spare_coins(victim);
        self.watch_purse(victim);
        self.state.livings[victim].coins -= coins;
        self.create_coins(coins, corpse);
        corpse
    }

    fn bury_monster(&mut self, victim: EntityId, victor: Option<EntityId>) {
        let mut party = victor.map(|victor| self.allies_here(victor)).unwrap_or_default();
        party.sort_by_key(|&member| Some(member) != victor);
        self.split_coins(victim, &party);
        let corpse = self.make_corpse(victim);
        self.set_lifetime(corpse, self.content.rules.death.monster_corpse.0);
        // Shares go by level, so that nobody is carried far by standing beside their betters.
        let levels: Vec<_> = party.iter().map(|&member| self.level(member)).collect();
        let all_levels = levels.iter().sum::<i64>().max(1);
        let experience = self.kill_xp(victim);
        for (&member, level) in party.iter().zip(levels) {
            let share = experience * level / all_levels;
            if share > 0 {
                self.tell_styled(member, Style::GOOD, message!("death.kill_experience", share));
            }
            self.add_xp(member, share);
            self.count_kill(member, self.monsters[victim].definition);
        }
        self.react_to_death(&party, victim);
        self.destroy(victim);
        if let Some(looter) =
            victor.filter(|&it| self.together(it, corpse) && self.is_alive(it) && self.is_lit(it))
            && self.has_switch(looter, Switch::Autoloot)
        {
            for item in self.items_in(corpse).collect::<Vec<_>>() {
                if let Err(refusal) = self.take(looter, item, None) {
                    self.tell(looter, refusal.0);
                }
            }
        }
    }

    /// A group's coins never reach the corpse, where the quickest would have them all. The first get what is left over.
    fn split_coins(&mut self, victim: EntityId, party: &[EntityId]) {
        if party.len() < 2 {
            return;
        }
        let coins = std::mem::take(&mut self.state.livings[victim].coins);
        let members = party.len() as i64;
        for (&member, place) in party.iter().zip(0..) {
            let share = coins / members + i64::from(place < coins % members);
            if share > 0 {
                self.add_coins(member, share);
                self.tell_styled(
                    member,
                    Style::GOOD,
                    message!("death.coin_share", share = self.content.money().counted(share)),
                );
            }
        }
    }

    fn kill_xp(&self, monster: EntityId) -> i64 {
        let rules = &self.content.rules.monster;
        let experience =
            rules.experience[(self.level(monster).max(1) as usize).min(rules.experience.len()) - 1];
        let set = self.monster_definition(monster).and_then(|definition| definition.xp);
        set.map_or_else(
            || {
                self.work_out_with(
                    &rules.kill_xp,
                    None,
                    &[("experience", experience), ("level", self.level(monster))],
                )
            },
            i64::from,
        )
    }

    /// Leaves all that a player can part with in a corpse of their own.
    pub(crate) fn leave_corpse(&mut self, victim: EntityId) -> EntityId {
        let corpse = self.make_corpse(victim);
        self.state.items[corpse].owner = Some(self.players[victim].key.clone());
        self.index.player_corpses.insert(corpse, ());
        self.mark_placed(corpse);
        self.set_lifetime(corpse, self.content.rules.death.player_corpse.0);
        corpse
    }

    /// Ends what no death leaves behind.
    fn end_life(&mut self, victim: EntityId, hp: i64) {
        self.dismiss_followers(victim);
        for pool in self.content.pools.ids() {
            if self.content.pools[pool].ends_at_death {
                self.set_points(victim, pool, 0);
            }
        }
        self.state.vitals[victim].hp = hp;
        self.remove_effects_that(victim, |effect| !effect.survives_death);
        for item in self.items_in(victim).collect::<Vec<_>>() {
            self.shed_at_death(victim, item);
        }
    }

    /// What a player's death means: whatever an `afterlife` hook makes of it, or else what the rules say.
    fn meet_fate(&mut self, victim: EntityId) {
        if self.is_heard(Hook::Afterlife) {
            self.end_life(victim, 1);
            if self.offer(victim, Hook::Afterlife) {
                self.renew_skill_effects(victim);
                return self.refigure(victim);
            }
        }
        let content = self.content.clone();
        let rules = &content.rules.death;
        self.leave_corpse(victim);
        self.state.players[victim].ghost = true;
        self.end_life(victim, rules.ghost_hp.unwrap_or(0).into());
        self.show(Audience::One(victim), &rules.scene, &by(victim));
        if rules.loss > 0 && self.level(victim) >= rules.free_below.into() {
            let loss = self.players[victim].xp * i64::from(rules.loss) / 100;
            self.add_xp(victim, -loss);
            self.tell_styled(victim, Style::DANGER, message!("death.loss", loss));
        }
        if rules.ghost_hp.is_none() {
            self.state.players[victim].ghost = false;
            self.fill_pools(victim);
        }
        self.refigure(victim);
        _ = self.travel(victim, self.room(content.start.revival_room()), Travel::Placed);
        if self.is_ghost(victim) {
            self.tell(victim, message!("death.ghost_at_church"));
        } else {
            self.revive(victim);
        }
    }

    /// A bound item stays with a ghost, but one whose aura has just ended must be put on anew.
    fn shed_at_death(&mut self, ghost: EntityId, item: EntityId) {
        if self.item_definition(item).aura.is_some_and(|aura| self.effect_on(ghost, aura).is_none()) {
            self.state.items[item].used = magesoul_state::Use::Carried;
        }
    }

    pub(crate) fn revive(&mut self, ghost: EntityId) {
        let content = self.content.clone();
        self.state.players[ghost].ghost = false;
        self.show(Audience::Room, &content.rules.death.revival, &by(ghost).style(Style::GOOD));
        self.renew_skill_effects(ghost);
        self.refigure(ghost);
    }
}
