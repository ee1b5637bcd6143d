//! The one path by which hit points are lost.
//!
//! 1. [`World::may_harm`] may refuse it, and the two start fighting.
//! 2. The victim's `before_harm` hooks may change the amount.
//! 3. The victim resists, by the damage type's formula.
//! 4. Hit points fall, and the attacker earns as much experience.
//! 5. The victim's `harmed` hooks run.
//! 6. Below 0 hit points, the victim dies.

use magesoul_content::Id;
use magesoul_content::schema::DamageType;
use magesoul_protocol::Style;

use crate::World;
use crate::entity::EntityId;
use crate::message::{Audience, by};
use crate::player::Switch;
use crate::script::{Event, Hook};
use crate::timers::Alarm;

#[derive(Clone, Copy)]
pub(crate) struct Harm {
    pub amount: i64,
    pub by: Option<EntityId>,
    /// Without one it cannot be resisted.
    pub kind: Option<Id<DamageType>>,
    /// A melee blow, which the engine puts into words.
    pub blow: bool,
    /// An answer to other harm, which must not be answered in turn.
    pub returned: bool,
}

impl Harm {
    pub fn of(amount: i64) -> Harm {
        Harm { amount, by: None, kind: None, blow: false, returned: false }
    }
}

impl World {
    /// Returns the hit points lost.
    pub(crate) fn harm(&mut self, victim: EntityId, harm: Harm) -> i64 {
        let allowed = match harm.by {
            Some(attacker) => self.may_harm(attacker, victim).is_ok(),
            None => !self.is_out_of_reach(victim),
        };
        // A realm keeps its own account of harm.
        if !allowed || !self.is_alive(victim) || self.realm(victim).is_some() {
            return 0;
        }
        harm.by.into_iter().for_each(|attacker| self.engage(attacker, victim));
        let amount = self
            .adjust(victim, Hook::BeforeHarm, harm.amount, |world, amount| world.harm_event(&harm, amount));
        if !self.is_alive(victim) {
            return 0;
        }
        let lost = (amount - self.resistance(victim, harm.kind)).clamp(0, self.livings[victim].hp + 1);
        self.narrate_harm(victim, &harm, lost);
        if lost == 0 {
            return 0;
        }
        self.livings[victim].hp -= lost;
        self.wake(victim);
        self.warn_if_failing(victim, lost);
        if !self.is_player(victim) {
            self.ensure_alarm(victim, Alarm::Recover, self.content.rules.monster.heals_every.0);
        }
        harm.by
            .filter(|&attacker| self.exists(attacker))
            .into_iter()
            .for_each(|attacker| self.add_xp(attacker, lost));
        self.notify(victim, Hook::Harmed, &self.harm_event(&harm, lost));
        if self.exists(victim) && self.livings[victim].hp < 0 {
            self.die(victim, harm.by);
        }
        lost
    }

    /// Once, as a player falls under a third of their hit points.
    fn warn_if_failing(&mut self, victim: EntityId, lost: i64) {
        if self.is_player(victim) && self.is_fighting(victim) {
            let (hp, third) = (self.livings[victim].hp, self.max_hp(victim) / 3);
            if (0..third).contains(&hp) && hp + lost >= third {
                self.tell_styled(victim, Style::DANGER, "You are badly hurt! You could 'flee'.");
            }
        }
    }

    /// Not gone, not a ghost, and not in the middle of dying.
    pub(crate) fn is_alive(&self, id: EntityId) -> bool {
        self.exists(id) && !self.is_ghost(id) && self.livings[id].hp >= 0
    }

    pub(crate) fn resistance(&self, victim: EntityId, kind: Option<Id<DamageType>>) -> i64 {
        let Some(kind) = kind.map(|kind| &self.content.damage[kind]) else { return 0 };
        self.work_out(
            if self.is_player(victim) { &kind.player_resists } else { &kind.monster_resists },
            victim,
        )
    }

    fn harm_event(&self, harm: &Harm, amount: i64) -> Event {
        let mut event = Event::default().data("amount", amount).data("returned", harm.returned);
        if let Some(kind) = harm.kind {
            event = event.data("resist", self.content.damage.bare_name(kind));
        }
        harm.by.into_iter().fold(event, |event, attacker| event.thing("by", attacker))
    }

    fn narrate_harm(&mut self, victim: EntityId, harm: &Harm, lost: i64) {
        let content = self.content.clone();
        let Some(attacker) = harm.by.filter(|_| harm.blow) else {
            if lost == 0 {
                self.act("{Actor} {shrug|shrugs} it off.", by(victim));
            } else if let Some(caster) = harm.by.filter(|&by| !harm.returned && self.is_player(by)) {
                let line = format!("{} takes {lost} damage.", self.named_for(caster, victim));
                self.tell_styled(caster, Style::MAGIC, &crate::message::capitalised(&line));
            }
            return;
        };
        let Some((_, words)) = content.rules.melee.words.iter().rfind(|(least, _)| *least <= lost) else {
            return;
        };
        for viewer in self.players_in(self.room_of(victim)).collect::<Vec<_>>() {
            // Misses are most of a fight's noise, and a screen reader speaks every line.
            if lost > 0 || !self.players[viewer].has(Switch::Reader) {
                let style = if lost == 0 {
                    Style::QUIET
                } else if viewer == victim {
                    Style::DANGER
                } else {
                    Style::PLAIN
                };
                self.show(Audience::One(viewer), words, &by(attacker).target(victim).style(style));
            }
        }
    }
}
