//! The one path by which hit points are lost.
//!
//! 1. [`World::may_harm`] may refuse it, and the two start fighting.
//! 2. The attack and armour table and the victim's `damage_taken` scale it, and the victim's `before_harm` hooks may change the amount.
//! 3. The victim resists, by the damage type's formula.
//! 4. Hit points fall, and the attacker or its owner earns experience if the victim is a wild monster.
//! 5. The victim's `harmed` hooks run.
//! 6. Below 0 hit points, the victim dies. Otherwise a wind-up may break, and a phase may begin.

use magesoul_content::schema::DamageType;
use magesoul_content::{Id, message};
use magesoul_protocol::Style;
use magesoul_state::{Alarm, EntityId, Switch};

use crate::World;
use crate::rules::message::{Audience, by};
use crate::script::{Event, Hook};

/// In one fight.
const MOST_HINTS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Harm {
    pub amount: i64,
    pub by: Option<EntityId>,
    /// Whoever gave the effect that does the harm. They earn from it, and a monster turns on them if they are there.
    pub giver: Option<EntityId>,
    /// Without one it cannot be resisted.
    pub kind: Option<Id<DamageType>>,
    /// A second type, which counts only for the victim's `damage_taken`.
    pub element: Option<Id<DamageType>>,
    /// A melee blow, which the engine puts into words.
    pub blow: bool,
    /// An answer to other harm, which must not be answered in turn.
    pub returned: bool,
    pub ranged: bool,
    /// How much of `amount` it is. Small blows by many hands would be lost in whole numbers.
    pub share: f64,
}

impl Harm {
    pub fn of(amount: i64) -> Harm {
        Harm {
            amount,
            by: None,
            giver: None,
            kind: None,
            element: None,
            blow: false,
            returned: false,
            ranged: false,
            share: 1.0,
        }
    }
}

impl World {
    /// Returns the hit points lost.
    pub(crate) fn harm(&mut self, victim: EntityId, harm: Harm) -> i64 {
        let allowed = match harm.by {
            Some(attacker) => self.may_harm(attacker, victim).is_ok(),
            None => !self.is_out_of_reach(victim) && !self.has_effect_that(victim, |effect| effect.shelters),
        };
        // A realm keeps its own account of harm.
        if !allowed || !self.is_alive(victim) || self.realm(victim).is_some() {
            return 0;
        }
        match harm.by {
            Some(attacker) if self.together(attacker, victim) => self.engage(attacker, victim),
            Some(attacker) if self.is_follower(attacker) || harm.ranged => self.provoke(victim, attacker),
            None if let Some(giver) = harm.giver.filter(|&giver| self.would_turn_on(victim, giver)) => {
                self.engage(giver, victim)
            }
            _ => {}
        }
        let amount = self.scaled(victim, &harm);
        let amount = self.adjust(victim, Hook::BeforeHarm, amount, |world, amount| {
            world.harm_event(victim, &harm, amount)
        });
        if !self.is_alive(victim) {
            return 0;
        }
        let lost = (amount - self.resistance(victim, harm.kind)).clamp(0, self.vitals[victim].hp + 1);
        self.narrate_harm(victim, &harm, lost);
        if lost == 0 {
            return 0;
        }
        self.hint_at_weakness(victim, &harm);
        self.state.vitals[victim].hp -= lost;
        self.wake(victim);
        self.warn_if_failing(victim, lost);
        let cause = harm.by.or(harm.giver);
        // Players could take turns to harm each other, so neither they nor their followers are worth anything.
        if !self.is_player(self.master(victim)) {
            self.state.ensure_alarm(victim, Alarm::Recover, self.content.rules.monster.heals_every.0);
            if let Some(earner) = cause.map(|cause| self.master(cause)).filter(|&earner| self.exists(earner))
            {
                let xp =
                    self.work_out_with(&self.content.rules.advancement.damage_xp, None, &[("damage", lost)]);
                self.add_xp(earner, xp);
            }
        }
        if self.is_heard(Hook::Harmed) {
            self.notify(victim, Hook::Harmed, &self.harm_event(victim, &harm, lost));
        }
        if self.exists(victim) && self.vitals[victim].hp < 0 {
            self.die(victim, cause);
        } else if self.exists(victim) && self.monsters.contains_key(victim) {
            self.feel_loss(victim, lost);
        }
        lost
    }

    /// Otherwise a poisoner could kill a mild monster without ever being struck.
    fn would_turn_on(&self, victim: EntityId, giver: EntityId) -> bool {
        self.monsters.contains_key(victim)
            && !self.is_fighting(victim)
            && self.together(giver, victim)
            && self.may_harm(giver, victim).is_ok()
    }

    /// The fraction that is left over is a chance of one more point.
    pub(super) fn scaled(&self, victim: EntityId, harm: &Harm) -> i64 {
        const STEPS: i64 = 10_000;
        let melee = &self.content.rules.melee;
        let mut amount = harm.amount as f64 * harm.share;
        let mut scale = |percent: i64| amount = amount * percent.max(0) as f64 / 100.0;
        scale(if harm.ranged { melee.ranged.into() } else { 100 });
        scale(100 + harm.by.filter(|_| harm.blow).map_or(0, |attacker| self.bonus(attacker, "damage")));
        for percent in self.shares_taken(victim, harm) {
            scale(percent.into());
        }
        if let Some(kind) = harm.kind.map(|kind| &self.content.damage[kind]) {
            let armour =
                self.monster_definition(victim).and_then(|it| it.armour.as_ref()).unwrap_or(&melee.armour);
            scale(kind.against.get(armour).map_or(100, |&percent| percent.into()));
            let guard = if kind.per_ac == 0 {
                0.0
            } else {
                (self.ac(victim) * i64::from(kind.per_ac)) as f64 / 100.0
            };
            amount = if guard < 0.0 { amount * (1.0 - guard) } else { amount / (1.0 + guard) };
        }
        let steps = (amount * STEPS as f64).round() as i64;
        steps / STEPS + i64::from(steps % STEPS > 0 && self.chance.below(STEPS) < steps % STEPS)
    }

    /// The percentages that its own kind and its effects give for the harm's type and element.
    fn shares_taken(&self, victim: EntityId, harm: &Harm) -> impl Iterator<Item = u32> {
        let types = [harm.kind, harm.element.filter(|&element| Some(element) != harm.kind)];
        let of_effects =
            self.effects_in_force(victim).map(|effect| &self.content.effects[effect.definition].damage_taken);
        let tables = self
            .monster_definition(victim)
            .map(|monster| &monster.damage_taken)
            .into_iter()
            .chain(of_effects);
        tables.flat_map(move |takes| types.into_iter().filter_map(|kind| takes.get(&kind?).copied()))
    }

    /// Tells a player that a monster takes more or less than usual from what they have just done.
    fn hint_at_weakness(&mut self, victim: EntityId, harm: &Harm) {
        let is_by_player = |&by: &EntityId| self.is_player(by) && !self.is_player(victim) && !harm.returned;
        let Some(attacker) = harm.by.filter(is_by_player) else { return };
        let percent =
            self.shares_taken(victim, harm).fold(100_i64, |all, one| all.saturating_mul(one.into()) / 100);
        let (style, hint) = match percent {
            ..=75 => (Style::QUIET, "fights.resists"),
            76..125 => return,
            125.. => (Style::GOOD, "fights.is_weak"),
        };
        // Once a fight is enough for each kind of attack.
        let told = (victim, harm.element.or(harm.kind).map(|kind| kind.index()), percent);
        let hints = &self.vitals[attacker].hints;
        if hints.len() < MOST_HINTS && !hints.contains(&told) {
            self.state.vitals[attacker].hints.push(told);
            self.tell_styled(attacker, style, message!(hint, victim = self.named_for(attacker, victim)));
        }
    }

    /// Once, as a player falls under a third of their hit points.
    fn warn_if_failing(&mut self, victim: EntityId, lost: i64) {
        if self.is_player(victim) && self.is_fighting(victim) {
            let hp = self.vitals[victim].hp;
            let third = self.max_hp(victim) / 3;
            if (0..third).contains(&hp) && hp + lost >= third {
                self.tell_styled(victim, Style::DANGER, message!("fights.badly_hurt"));
            }
        }
    }

    /// Not gone, not a ghost, and not in the middle of dying.
    pub(crate) fn is_alive(&self, id: EntityId) -> bool {
        self.exists(id) && !self.is_ghost(id) && self.vitals[id].hp >= 0
    }

    pub(crate) fn resistance(&self, victim: EntityId, kind: Option<Id<DamageType>>) -> i64 {
        let Some(kind) = kind.map(|kind| &self.content.damage[kind]) else { return 0 };
        self.work_out(
            if self.is_player(victim) { &kind.player_resists } else { &kind.monster_resists },
            victim,
        )
    }

    fn harm_event(&self, victim: EntityId, harm: &Harm, amount: i64) -> Event {
        let mut event = Event::default()
            .thing("who", victim)
            .data("amount", amount)
            .data("returned", harm.returned)
            .data("blow", harm.blow)
            .data("ranged", harm.ranged);
        if let Some(kind) = harm.kind {
            event = event.data("resist", self.content.damage.bare_name(kind));
        }
        if let Some(element) = harm.element {
            event = event.data("element", self.content.damage.bare_name(element));
        }
        event.maybe("by", harm.by)
    }

    fn narrate_harm(&mut self, victim: EntityId, harm: &Harm, lost: i64) {
        if self.tally_harm(victim, harm, lost) {
            return;
        }
        if lost == 0 && self.shares_taken(victim, harm).any(|percent| percent == 0) {
            return self.act("fights.no_harm", by(victim).style(Style::QUIET));
        }
        let content = self.content.clone();
        let Some(attacker) = harm.by.filter(|_| harm.blow) else {
            if lost == 0 {
                self.act("fights.shrugs", by(victim));
            } else if let Some(caster) = harm.by.filter(|&by| !harm.returned && self.is_player(by)) {
                let line = message!("fights.takes_damage", victim = self.named_for(caster, victim), lost);
                self.tell_styled(caster, Style::MAGIC, line);
            }
            return;
        };
        let Some((_, words)) = content.rules.melee.words.iter().rfind(|(least, _)| *least <= lost) else {
            return;
        };
        for viewer in self.players_in(self.room_of(victim)).collect::<Vec<_>>() {
            // Misses are most of a fight's noise, and a screen reader speaks every line.
            if lost > 0 || !self.has_switch(viewer, Switch::Reader) {
                let style = if lost == 0 {
                    Style::QUIET
                } else if viewer == victim {
                    Style::DANGER
                } else {
                    Style::PLAIN
                };
                self.show(Audience::One(viewer), words, &by(attacker).target(victim).style(style));
                self.note_blow(viewer, lost <= self.vitals[victim].hp);
            }
        }
    }
}
