//! Guessing how a fight would go. It uses trial rolls, so it holds for any pack's formulas.

use magesoul_content::Id;
use magesoul_content::schema::Spell;
use magesoul_state::EntityId;

use super::Harm;
use crate::World;

const TRIALS: u32 = 200;
/// Followers are many, so each gets fewer trials.
const TRIALS_FOR_A_FOLLOWER: u32 = 20;
/// Stands for a fight that would never end.
const FOR_EVER: f64 = 1e9;

impl World {
    /// The heartbeats that `attacker` would need, with its blows, special attacks, followers and best spell.
    pub(crate) fn beats_to_fell(&mut self, attacker: EntityId, victim: EntityId) -> f64 {
        let hindered = self.hindered_guilds(attacker);
        let would_fizzle =
            |spell: &Spell| spell.fizzles && hindered.iter().any(|(guild, _)| spell.guild == Some(*guild));
        let followers = self.followers_of(attacker).filter(|&follower| self.together(follower, victim));
        let steady = self.blows_a_beat(attacker, victim, TRIALS)
            + self.special_attacks_a_beat(attacker, victim)
            + followers
                .map(|follower| self.blows_a_beat(follower, victim, TRIALS_FOR_A_FOLLOWER))
                .sum::<f64>();
        let hp = (self.vitals[victim].hp + 1) as f64;
        let with_spell = |spell| {
            let (damage, beats) = self.spell_a_beat(attacker, victim, spell)?;
            let while_casting = (hp / (steady + damage)).min(beats);
            let left = hp - while_casting * (steady + damage);
            Some(while_casting + if left >= 1.0 { left / steady } else { 0.0 })
        };
        let spells = self.is_player(attacker).then(|| self.spells_of(attacker)).into_iter().flatten();
        spells
            .filter(|(_, spell)| !would_fizzle(spell))
            .filter_map(|(spell, _)| with_spell(spell))
            .fold(hp / steady, f64::min)
            .clamp(1.0, FOR_EVER)
    }

    fn mean_loss(&self, victim: EntityId, trials: u32, roll: impl Fn() -> Harm) -> f64 {
        let loss =
            |harm: Harm| (self.scaled(victim, &harm) - self.resistance(victim, harm.kind)).max(0) as f64;
        (0..trials).map(|_| loss(roll())).sum::<f64>() / f64::from(trials)
    }

    fn blows_a_beat(&self, attacker: EntityId, victim: EntityId, trials: u32) -> f64 {
        let Some(blow) = self.blow_against(&self.content, attacker, victim, 0) else { return 0.0 };
        let every = blow.every.unwrap_or(self.content.rules.heartbeat);
        let rate = self.striking_time(attacker) as f64 / every.0 as f64;
        rate * self.mean_loss(victim, trials, || self.roll_blow(attacker, blow).0)
    }

    /// Each is tried only if those before it did not go off.
    fn special_attacks_a_beat(&self, attacker: EntityId, victim: EntityId) -> f64 {
        let mut total = 0.0;
        let mut reached = 1.0;
        for attack in self.attacks_of(&self.content, attacker) {
            let chance = (f64::from(attack.chance.unwrap_or(100)) / 100.0).min(1.0);
            if let Some(damage) = &attack.damage {
                let roll = || Harm {
                    kind: attack.resist,
                    element: attack.element,
                    ..Harm::of(self.work_out(damage, attacker))
                };
                total += reached * chance * self.mean_loss(victim, TRIALS, roll);
            }
            reached *= 1.0 - chance;
        }
        total
    }

    /// What a spell would take each heartbeat, and for how many the caster's spell points would last.
    fn spell_a_beat(&self, caster: EntityId, victim: EntityId, id: Id<Spell>) -> Option<(f64, f64)> {
        let spell = &self.content.spells[id];
        let estimate = spell.estimate.as_ref().filter(|_| self.is_equipped_for(caster, spell).is_ok())?;
        let tune: Vec<_> = self.content.tuned_figures(self.content.spells.behaviour(id)).collect();
        let roll = || Harm {
            kind: estimate.resist,
            element: estimate.element,
            ..Harm::of(self.work_out_with(&estimate.damage, Some(caster), &tune))
        };
        let damage = self.mean_loss(victim, TRIALS, roll) * self.spell_chance(caster, spell) as f64 / 100.0;
        let cooldown = spell.cooldown.as_ref().map_or(0, |cooldown| self.work_out(cooldown, caster));
        let beats_a_cast = (cooldown as f64 * 1000.0 / self.content.rules.heartbeat.0 as f64).max(1.0);
        let casts = self.points(caster, spell.pool).checked_div(self.spell_cost(caster, spell));
        (damage > 0.0)
            .then(|| (damage / beats_a_cast, casts.map_or(FOR_EVER, |casts| casts as f64 * beats_a_cast)))
    }
}
