//! Carrying out a reaction, whether it is an action, a topic, a monster's attack or the answer to a hook.

use magesoul_content::schema::{Affects, Monster, Reaction, Side};
use magesoul_content::values::Prose;
use magesoul_content::{Id, message};
use magesoul_protocol::Style;
use magesoul_state::{EntityId, Lock};

use crate::World;
use crate::rules::combat::Harm;
use crate::rules::items::Exchange;
use crate::rules::message::{Audience, Roles, by};
use crate::rules::places::Travel;
use crate::rules::sight::Eye;

/// Who takes part in a reaction.
#[derive(Clone, Copy)]
pub(crate) struct Parties {
    /// Whom `when`, marks and formulas are about.
    pub actor: EntityId,
    /// Whose reaction it is.
    pub host: EntityId,
    pub target: EntityId,
    pub item: EntityId,
    /// The target is the actor's opponent, and takes its `damage` and `effect`.
    pub is_fight: bool,
    /// Its harm answers other harm.
    pub is_answer: bool,
    /// Its `tell` is the reason for a refusal, which the caller shows.
    pub is_refusal: bool,
}

impl Parties {
    pub fn of(actor: EntityId, host: EntityId) -> Parties {
        Parties {
            actor,
            host,
            target: host,
            item: host,
            is_fight: false,
            is_answer: false,
            is_refusal: false,
        }
    }

    pub fn in_fight(actor: EntityId, foe: EntityId) -> Parties {
        Parties { target: foe, is_fight: true, ..Parties::of(actor, actor) }
    }

    pub fn roles(self) -> Roles<'static> {
        by(self.actor).target(self.target).item(self.item)
    }
}

fn deal_of(reaction: &Reaction) -> Exchange<'_> {
    Exchange {
        take: &reaction.take,
        pay: reaction.pay.into(),
        give: &reaction.give,
        coins: reaction.coins.into(),
        currency: reaction.currency,
        xp: reaction.xp.into(),
        start: reaction.start,
        advance: reaction.advance,
    }
}

impl World {
    /// The one who is spoken to, traded with and moved.
    fn player_among(&self, parties: Parties) -> Option<EntityId> {
        [parties.actor, parties.target].into_iter().find(|&id| self.is_player(id) && self.exists(id))
    }

    pub(crate) fn is_possible(&self, parties: Parties, reaction: &Reaction) -> bool {
        let deal = deal_of(reaction);
        !self.is_ghost(parties.actor)
            && reaction.once.as_ref().is_none_or(|mark| !self.has_mark(parties.actor, &mark.0))
            && self
                .player_among(parties)
                .map_or(!reaction.is_an_exchange(), |player| self.may_exchange(player, &deal).is_ok())
            && (reaction.affects != Some(Affects::Ally)
                || !self.alive_among(parties, Affects::Ally).is_empty())
            && self.holds(parties.actor, &reaction.when)
            && reaction.chance.is_none_or(|chance| self.chance.percent(chance))
    }

    fn affected(&self, parties: Parties, affects: Affects) -> Vec<EntityId> {
        let actor = parties.actor;
        let room = self.room_of(actor);
        let mut all = match affects {
            Affects::Actor => vec![actor],
            Affects::Target => vec![parties.target],
            Affects::Foes => self.vitals.get(actor).map(|vitals| vitals.foes.clone()).unwrap_or_default(),
            Affects::Players => self.players_in(room).collect(),
            Affects::Area => {
                let area = self.area_of(actor);
                self.everyone_online().into_iter().filter(|&player| self.area_of(player) == area).collect()
            }
            Affects::Everyone => self.everyone_online(),
            Affects::Allies => self.side_of(actor, room, Side::Allies),
            Affects::Ally => {
                let hurt = self
                    .side_of(actor, room, Side::Allies)
                    .into_iter()
                    .filter(|&it| self.is_alive(it) && self.health(it) < 100);
                hurt.min_by_key(|&it| self.health(it)).into_iter().collect()
            }
        };
        all.retain(|&id| self.livings.contains_key(id) && self.exists(id));
        all
    }

    fn alive_among(&self, parties: Parties, affects: Affects) -> Vec<EntityId> {
        let mut all = self.affected(parties, affects);
        all.retain(|&id| self.is_alive(id));
        all
    }

    /// The players who get its `tell` and `move_to`.
    fn players_reached(&self, parties: Parties, reaction: &Reaction, spared: &[EntityId]) -> Vec<EntityId> {
        let mut all = match reaction.affects {
            None | Some(Affects::Actor | Affects::Target | Affects::Allies | Affects::Ally) => {
                Vec::from_iter(self.player_among(parties))
            }
            Some(many) => self.affected(parties, many),
        };
        all.retain(|&id| self.is_player(id) && !spared.contains(&id));
        all
    }

    /// Those who get its `effect` and `damage`.
    pub(crate) fn victims_of(&self, parties: Parties, reaction: &Reaction) -> Vec<EntityId> {
        let usual = if parties.is_fight { Affects::Target } else { Affects::Actor };
        self.alive_among(parties, reaction.affects.unwrap_or(usual))
    }

    pub(crate) fn show_reaction(&mut self, parties: Parties, reaction: &Reaction) {
        self.show_reaction_sparing(parties, reaction, &[]);
    }

    /// In a fight, a text that names its target is shown once for each whom the reaction reaches.
    pub(crate) fn show_reaction_sparing(
        &mut self,
        parties: Parties,
        reaction: &Reaction,
        spared: &[EntityId],
    ) {
        let Some(text) = &reaction.text else { return };
        let has_own_targets = match reaction.affects {
            Some(Affects::Ally) => true,
            Some(Affects::Foes | Affects::Allies | Affects::Players) => parties.is_fight,
            _ => false,
        };
        let mut targets = vec![parties.target];
        if has_own_targets && text.names("target") {
            targets = self.victims_of(parties, reaction);
            targets.retain(|target| !spared.contains(target));
        }
        let style = if parties.is_fight { Style::MAGIC } else { Style::PLAIN };
        for target in targets {
            self.show(Audience::Room, text, &Parties { target, ..parties }.roles().style(style));
        }
    }

    pub(crate) fn carry_out(&mut self, parties: Parties, reaction: &Reaction) {
        self.carry_out_sparing(parties, reaction, &[]);
    }

    pub(crate) fn carry_out_sparing(&mut self, parties: Parties, reaction: &Reaction, spared: &[EntityId]) {
        let player = self.player_among(parties);
        if let Some(words) = &reaction.say {
            self.speak_for(parties, player, words);
        }
        let reached = self.players_reached(parties, reaction, spared);
        if let Some(text) = reaction.tell.as_ref().filter(|_| !parties.is_refusal) {
            for &reader in &reached {
                self.show(Audience::One(reader), text, &parties.roles());
            }
        }
        self.change_marks(parties.actor, reaction);
        if let Some(player) = player {
            _ = self.exchange(player, &deal_of(reaction));
        }
        self.change_place(parties, reaction);
        self.change_bodies(parties, reaction, spared);
        self.direct_monster(parties.host, player, reaction);
        let Some(room) = reaction.move_to else { return };
        for player in reached {
            if self.is_alive(player) {
                let room = self.room_for(player, room);
                _ = self.travel(player, room, Travel::Placed);
            }
        }
    }

    /// Outside a fight only the one addressed hears it, or a busy square would be all recital.
    fn speak_for(&mut self, parties: Parties, addressed: Option<EntityId>, words: &Prose) {
        let hearers = match addressed.filter(|_| !parties.is_fight) {
            Some(player) => vec![player],
            None => self.players_in(self.room_of(parties.host)).collect(),
        };
        for hearer in hearers {
            let eye = self.eye(hearer);
            let mut line =
                self.text(message!("speech.monster_says", speaker = self.seen_name(eye, parties.host)));
            line.append(&self.sentence(
                Eye { lit: true, ..eye },
                words,
                &parties.roles().style(Style::SPEECH),
            ));
            self.tell(hearer, line);
        }
    }

    pub(crate) fn change_marks(&mut self, actor: EntityId, reaction: &Reaction) {
        let time = reaction.lasts.map(|span| span.0);
        if let Some(mark) = &reaction.unmark {
            self.remove_mark(actor, &mark.0);
        }
        for mark in reaction.once.iter().chain(&reaction.mark) {
            self.add_mark(actor, mark.0.clone(), time);
        }
        if let Some(flag) = &reaction.unflag {
            self.state.flags.remove(&flag.0);
        }
        if let Some(flag) = &reaction.flag {
            self.set_flag(flag.0.clone(), time);
        }
    }

    /// Makes those of the listed monsters that the room lacks.
    pub(crate) fn top_up(&mut self, room: EntityId, kinds: &[Id<Monster>]) -> Vec<EntityId> {
        let mut made = Vec::new();
        for (place, &kind) in kinds.iter().enumerate() {
            let wanted = kinds[..=place].iter().filter(|&&other| other == kind).count();
            let present = self
                .monsters_in(room)
                .filter(|&it| self.monsters[it].definition == kind && self.is_alive(it));
            if present.count() < wanted && self.exists(room) && self.rooms.contains_key(room) {
                made.push(self.create_monster(kind, room));
            }
        }
        made
    }

    fn change_place(&mut self, parties: Parties, reaction: &Reaction) {
        let enemy = if parties.is_fight { parties.target } else { parties.actor };
        let made = self.top_up(self.room_of(parties.actor), &reaction.spawn);
        if parties.is_fight {
            self.set_on(&made, enemy);
        }
        self.call_for_help(&reaction.calls, enemy);
        if let Some(door) = reaction.open {
            self.set_door(parties.actor, door, Lock::Open);
        }
        if let Some((way, player)) = reaction.reveal.as_ref().zip(self.player_among(parties))
            && self.learn_exit(player, way)
        {
            self.tell_styled(
                player,
                Style::GOOD,
                message!("moving.found_way", way = self.content.exit_word(way)),
            );
        }
    }

    fn change_bodies(&mut self, parties: Parties, reaction: &Reaction, spared: &[EntityId]) {
        let actor = parties.actor;
        let mut victims = self.victims_of(parties, reaction);
        victims.retain(|victim| !spared.contains(victim));
        let attacker = |victim| (parties.is_fight && victim != actor).then_some(actor);
        if let Some(effect) = reaction.effect {
            let time = self.content.effects[effect].lasts.map(|span| span.0);
            for &victim in &victims {
                // A player earns the kill from the poison on their blade.
                let giver = attacker(victim).filter(|&giver| self.is_player(giver));
                if giver.is_none_or(|giver| {
                    self.may_harm(giver, victim).is_ok() || self.are_allies(giver, victim)
                }) {
                    self.give_effect_by(giver, victim, effect, time, 0);
                }
            }
        }
        if let Some(heal) = &reaction.heal {
            for patient in self.alive_among(parties, reaction.affects.unwrap_or(Affects::Actor)) {
                let points = self.work_out(heal, actor).max(0);
                self.refresh(patient, points);
            }
        }
        for (&pool, change) in &reaction.pools {
            for patient in self.alive_among(parties, reaction.affects.unwrap_or(Affects::Actor)) {
                self.change_points(patient, pool, self.work_out(change, actor));
            }
        }
        if let Some(damage) = &reaction.damage {
            for victim in victims {
                let harm = Harm::of(self.work_out(damage, actor));
                self.harm(
                    victim,
                    Harm {
                        by: attacker(victim),
                        kind: reaction.resist,
                        element: reaction.element,
                        returned: parties.is_answer,
                        ..harm
                    },
                );
            }
        }
    }

    fn direct_monster(&mut self, monster: EntityId, player: Option<EntityId>, reaction: &Reaction) {
        if !self.monsters.contains_key(monster) {
            return;
        }
        if let Some(player) = player.filter(|_| reaction.spare) {
            self.make_peace(monster, player);
            self.spare(monster, player);
        }
        for line in &reaction.does {
            _ = self.nested(|world| world.run_as_monster(monster, line));
        }
    }
}
