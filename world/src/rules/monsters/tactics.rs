//! What a monster does in a fight beyond its blows: special attacks, wind-ups, phases, guarding and calling for help.

use magesoul_content::language::Part;
use magesoul_content::schema::{Monster, Reaction};
use magesoul_content::{Content, Id};
use magesoul_protocol::Style;
use magesoul_state::{Alarm, EntityId, Threat};

use crate::World;
use crate::rules::message::{Audience, by};
use crate::rules::story::Parties;
use crate::script::{Event, Hook};

/// How many rooms a call for help carries.
const EARSHOT: i64 = 3;

/// Those of the latest phase that has any.
fn attacks_in(monster: &Monster, phase: usize) -> &[Reaction] {
    monster.attack_lists().rfind(|&(from, _)| from <= phase).map_or(&[], |(_, attacks)| attacks)
}

impl World {
    pub(crate) fn attacks_of<'a>(&self, content: &'a Content, id: EntityId) -> &'a [Reaction] {
        self.monsters
            .get(id)
            .map_or(&[], |monster| attacks_in(&content.monsters[monster.definition], monster.phase))
    }

    pub(crate) fn special_attacks(&mut self, attacker: EntityId, foe: EntityId) {
        let content = self.content.clone();
        let parties = Parties::in_fight(attacker, foe);
        let attacks = self.attacks_of(&content, attacker);
        let Some(place) = attacks.iter().position(|attack| self.is_possible(parties, attack)) else { return };
        let Some(windup) = &attacks[place].windup else {
            return self.make_attack(parties, &attacks[place], &[]);
        };
        self.show(Audience::Room, &windup.text, &parties.roles().style(Style::DANGER));
        // A cooldown runs from the start, so that an attack which is spoilt or missed has used it too.
        if let Some(mark) = &attacks[place].once {
            self.add_mark(attacker, mark.0.clone(), attacks[place].lasts.map(|span| span.0));
        }
        let threat =
            Threat { phase: self.monsters[attacker].phase, attack: place, target: foe, ..Threat::default() };
        self.state.vitals[attacker].threat = Some(Box::new(threat));
        self.state.set_alarm(attacker, Alarm::Threat, windup.time.0);
    }

    fn make_attack(&mut self, parties: Parties, attack: &Reaction, missed: &[EntityId]) {
        self.show_reaction_sparing(parties, attack, missed);
        self.notify(parties.actor, Hook::Magic, &Event::default());
        if self.is_alive(parties.actor) {
            self.carry_out_sparing(parties, attack, missed);
        }
    }

    /// The attack that it is winding up. There is none if a reload has taken that away.
    fn threatened<'a>(&self, content: &'a Content, id: EntityId) -> Option<&'a Reaction> {
        let threat = self.vitals[id].threat.as_ref()?;
        attacks_in(&content.monsters[self.monsters.get(id)?.definition], threat.phase).get(threat.attack)
    }

    fn take_threat(&mut self, id: EntityId) -> Option<Box<Threat>> {
        self.state.timers.cancel(id, Alarm::Threat);
        self.state.vitals[id].threat.take()
    }

    pub(crate) fn land_threat(&mut self, attacker: EntityId) {
        let content = self.content.clone();
        let attack = self.threatened(&content, attacker);
        let Some((threat, attack)) = self.take_threat(attacker).zip(attack) else { return };
        let Some(windup) = attack.windup.as_ref().filter(|_| self.is_alive(attacker)) else { return };
        let parties = Parties::in_fight(attacker, threat.target);
        if !self.together(attacker, threat.target) {
            return self.act("fights.empty_air", by(attacker));
        }
        let victims = self.victims_of(parties, attack);
        let is_missed = |victim: &EntityId| {
            // Followers move when their owner does.
            threat.ready.contains(&self.master(*victim))
                || windup.unless.as_ref().is_some_and(|when| self.holds(*victim, when))
        };
        let missed: Vec<_> = victims.iter().copied().filter(is_missed).collect();
        for &victim in &missed {
            let roles = by(attacker).target(victim).style(Style::GOOD);
            match &windup.missed {
                Some(text) => self.show(Audience::Room, text, &roles),
                None => self.act("fights.misses", roles),
            }
        }
        if missed.is_empty() || missed.len() < victims.len() {
            self.make_attack(parties, attack, &missed);
        }
    }

    /// Says whether the monster has any attack that this verb answers.
    pub(crate) fn can_be_answered(&self, monster: EntityId, verb: &str) -> bool {
        let lists = self.monster_definition(monster).into_iter().flat_map(Monster::attack_lists);
        lists
            .flat_map(|(_, attacks)| attacks)
            .any(|attack| attack.windup.as_ref().is_some_and(|it| it.verbs.contains(verb)))
    }

    /// Says whether the verb answers what any monster here is winding up.
    pub(crate) fn answer_threats(&mut self, player: EntityId, verb: &str) -> bool {
        let is_answered = |&monster: &EntityId| {
            let windup = self.threatened(&self.content, monster).and_then(|attack| attack.windup.as_ref());
            windup.is_some_and(|windup| windup.verbs.contains(verb))
        };
        let answered: Vec<_> = self.monsters_in(self.room_of(player)).filter(is_answered).collect();
        for &monster in &answered {
            if let Some(threat) =
                self.state.vitals[monster].threat.as_mut().filter(|it| !it.ready.contains(&player))
            {
                threat.ready.push(player);
            }
        }
        if !answered.is_empty() {
            // The attack is saved at once, so a crash must not lose its answer.
            self.state.hurry_task();
            self.act(
                "fights.gets_ready",
                by(player).with("verb", self.content.vocabulary.shown(Part::Verb, verb)),
            );
        }
        !answered.is_empty()
    }

    /// A verb for each attack that is being wound up here, and that a player has yet to answer.
    pub(crate) fn answers_owed(&self, player: EntityId) -> Vec<&str> {
        let owed = |monster: EntityId| {
            self.vitals[monster].threat.as_ref().filter(|threat| !threat.ready.contains(&player))?;
            self.threatened(&self.content, monster)?.windup.as_ref()?.verbs.iter().next()
        };
        self.monsters_in(self.room_of(player)).filter_map(owed).collect()
    }

    /// Takes back a player's answers, so that typing them all is no answer. Says whether anything is being wound up here.
    pub(crate) fn drop_guard(&mut self, player: EntityId) -> bool {
        let winding: Vec<_> =
            self.monsters_in(self.room_of(player)).filter(|&it| self.vitals[it].threat.is_some()).collect();
        for &monster in &winding {
            if let Some(threat) = &mut self.state.vitals[monster].threat {
                threat.ready.retain(|&ready| ready != player);
            }
        }
        !winding.is_empty()
    }

    /// Says whether there was one.
    pub(crate) fn break_threat(&mut self, id: EntityId) -> bool {
        let content = self.content.clone();
        let Some(attack) = self.threatened(&content, id) else { return false };
        let Some(threat) = self.take_threat(id) else { return false };
        let target = Some(threat.target).filter(|&target| self.exists(target)).unwrap_or(id);
        let roles = by(id).target(target).style(Style::GOOD);
        match attack.windup.as_ref().and_then(|windup| windup.broken.as_ref()) {
            Some(text) => self.show(Audience::Room, text, &roles),
            None => self.act("fights.spoilt", roles),
        }
        true
    }

    /// For a monster that has just lost hit points, and lives.
    pub(crate) fn feel_loss(&mut self, monster: EntityId, lost: i64) {
        let limit =
            self.threatened(&self.content, monster).and_then(|attack| attack.windup.as_ref()?.breaks_at);
        if let Some(limit) = limit
            && let Some(threat) = &mut self.state.vitals[monster].threat
        {
            threat.lost += lost;
            if threat.lost >= limit.into() {
                self.break_threat(monster);
            }
        }
        self.begin_due_phases(monster);
    }

    pub(crate) fn begin_due_phases(&mut self, id: EntityId) {
        if self.monster_definition(id).is_none_or(|monster| monster.phases.is_empty()) {
            return;
        }
        let content = self.content.clone();
        let phases = &content.monsters[self.monsters[id].definition].phases;
        while let Some(phase) = phases.get(self.monsters[id].phase)
            && let Some(foe) = self.opponent(id)
            && self.is_alive(id)
            && self.health(id) < phase.below.into()
        {
            self.state.monsters[id].phase += 1;
            if let Some(text) = &phase.text {
                self.show(Audience::Room, text, &by(id).target(foe).style(Style::DANGER));
            }
            if let Some(effect) = phase.effect {
                self.give_effect(id, effect, None, 0);
            }
            let helpers = self.top_up(self.room_of(id), &phase.spawn);
            self.set_on(&helpers, foe);
            self.state.monsters[id].helpers.extend(helpers);
            self.notify(id, Hook::Phase, &Event::default().data("phase", self.monsters[id].phase));
        }
    }

    /// Takes back what a fight has brought about, once it is over.
    pub(crate) fn stand_down(&mut self, id: EntityId) {
        if self.vitals[id].threat.is_some() {
            self.take_threat(id);
        }
        if self.monsters.get(id).is_none_or(|monster| monster.phase == 0) {
            return;
        }
        let content = self.content.clone();
        let monster = &mut self.state.monsters[id];
        let begun =
            content.monsters[monster.definition].phases.iter().take(std::mem::take(&mut monster.phase));
        for helper in std::mem::take(&mut monster.helpers) {
            if self.exists(helper) && !self.is_fighting(helper) && !self.is_follower(helper) {
                self.act_for(Audience::Watchers, "fights.slips_away", by(helper));
                self.clear_away(helper);
            }
        }
        for effect in begun.filter_map(|phase| phase.effect) {
            self.remove_effect(id, effect);
        }
    }

    pub(crate) fn set_on(&mut self, monsters: &[EntityId], enemy: EntityId) {
        for &monster in monsters {
            let is_foe = self.exists(enemy) && self.is_player(self.master(enemy));
            if is_foe && self.is_alive(monster) && self.may_fight(monster, enemy).is_ok() {
                self.engage(monster, enemy);
            }
        }
    }

    pub(crate) fn call_for_help(&mut self, kinds: &[Id<Monster>], enemy: EntityId) {
        if kinds.is_empty() || !self.is_player(self.master(enemy)) {
            return;
        }
        let near = self.rooms_within(enemy, EARSHOT).into_keys().flat_map(|room| self.monsters_in(room));
        let free = near.filter(|&it| kinds.contains(&self.monsters[it].definition) && !self.is_fighting(it));
        for helper in free.collect::<Vec<_>>() {
            self.provoke(helper, enemy);
        }
    }

    /// Whom a blow that is meant for `victim` falls on: one who guards it steps in, if any can.
    pub(crate) fn step_in_for(&mut self, victim: EntityId, attacker: EntityId) -> EntityId {
        let kind = self.monsters.get(victim).map(|monster| monster.definition);
        let Some(kind) = kind.filter(|kind| self.index.wards.contains(kind)) else { return victim };
        let is_able = |&guard: &EntityId| {
            let own = self.monsters[guard].definition;
            self.content.monsters[own].shields.contains(&kind)
                && !self.content.monsters[kind].shields.contains(&own)
                && self.master(guard) != self.master(attacker)
                && self.is_follower(guard) == self.is_follower(victim)
                && self.is_alive(guard)
                && !self.is_held(guard)
                && self.may_fight(attacker, guard).is_ok()
        };
        let Some(guard) = self.monsters_in(self.room_of(victim)).find(is_able) else { return victim };
        self.act("fights.steps_in", by(guard).target(victim).style(Style::DANGER));
        self.face(attacker, guard);
        guard
    }
}
