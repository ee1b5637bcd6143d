//! A living thing's turn. Only those with something to do have one, each at its own point in the period.

use magesoul_protocol::Style;

use crate::World;
use crate::entity::EntityId;
use crate::player::Switch;
use crate::script::{Event, Hook};
use crate::timers::Alarm;

/// Spreads consecutive uids evenly over the period.
const PHASE_STRIDE: u64 = 1237;

impl World {
    /// Starts the heartbeat of someone who now has a use for it.
    pub(crate) fn wake(&mut self, id: EntityId) {
        if self.exists(id) && self.timers.due(id, Alarm::Heartbeat).is_none() && self.needs_heartbeat(id) {
            self.set_alarm(id, Alarm::Heartbeat, self.time_to_next_beat(id));
        }
    }

    pub(crate) fn time_to_next_beat(&self, id: EntityId) -> crate::Millis {
        let period = self.content.rules.heartbeat.0;
        let phase = self.entities[id].uid.wrapping_mul(PHASE_STRIDE) % period;
        period - (self.now + phase) % period
    }

    fn needs_heartbeat(&self, id: EntityId) -> bool {
        let (living, monster) = (&self.livings[id], self.monsters.get(id));
        if self.service(id).is_some() {
            return false;
        }
        if !living.foes.is_empty()
            || living.waiting_spell.is_some()
            || monster.is_some_and(|it| it.quarry.is_some())
        {
            return true;
        }
        match self.players.get(id) {
            Some(player) => {
                !player.ghost
                    && (player.alcohol > 0 || living.hp < self.max_hp(id) || living.sp < self.max_sp(id))
            }
            None => self.is_lively(id) && self.players_in(self.room_of(id)).next().is_some(),
        }
    }

    pub(crate) fn heartbeat(&mut self, id: EntityId) {
        let busy = self.is_fighting(id) || self.livings[id].waiting_spell.is_some();
        if self.is_player(id) {
            self.count_linkless_beat(id);
            self.sober(id);
        }
        match () {
            _ if busy && self.is_held(id) => {}
            _ if busy => self.fight_turn(id),
            _ if self.is_player(id) => self.mend(id),
            _ => self.idle_turn(id),
        }
        if self.exists(id) && !self.is_player(id) {
            self.notify(id, Hook::Heartbeat, &Event::default());
        }
        self.wake(id);
    }

    fn fight_turn(&mut self, id: EntityId) {
        if self.is_fighting(id) && self.wants_to_flee(id) && self.flee(id) {
            return;
        }
        self.release_waiting_spell(id);
        if !self.is_player(id) {
            self.choose_opponent(id);
            // One that can hit nothing here goes after whatever is shooting it.
            if self.opponent(id).is_some_and(|foe| !self.can_strike(id, foe, 0)) && self.give_chase(id) {
                return;
            }
        }
        if self.is_alive(id)
            && let Some(foe) = self.opponent(id)
        {
            self.special_attacks(id, foe);
        }
        if self.is_alive(id)
            && let Some(foe) = self.opponent(id)
        {
            // Consent can be withdrawn, and a level lost, in the middle of a fight.
            if self.may_harm(id, foe).is_ok() {
                self.strike_for_a_beat(id, foe, 0)
            } else {
                self.make_peace(id, foe)
            }
        }
    }

    fn wants_to_flee(&self, id: EntityId) -> bool {
        let under = match self.players.get(id) {
            Some(player) if player.has(Switch::Wimpy) || player.session.is_none() => {
                self.content.rules.melee.wimpy
            }
            Some(_) => 0,
            None => self.monster_definition(id).map_or(0, |monster| monster.flees),
        };
        self.health(id) < under.into()
    }

    fn count_linkless_beat(&mut self, id: EntityId) {
        let player = &mut self.players[id];
        player.linkless_beats =
            if player.session.is_some() { 0 } else { player.linkless_beats.saturating_add(1) };
        if player.linkless_beats > self.content.rules.melee.linkless_beats {
            self.leave_fights(id);
        }
    }

    fn mend(&mut self, id: EntityId) {
        let (rules, player) = (&self.content.rules.healing, &mut self.players[id]);
        player.healing_beats += 1;
        if player.ghost
            || player.healing_beats < if player.resting { rules.resting_beats } else { rules.beats }
        {
            return;
        }
        player.healing_beats = 0;
        let points = if player.alcohol > 0 { rules.drunk.into() } else { 1 };
        let is_whole = |world: &World| world.health(id) >= 100 && world.livings[id].sp >= world.max_sp(id);
        let was_whole = is_whole(self);
        let (slowness, player) =
            (self.guild(id).map_or(1, |guild| guild.slow_healing.max(1)), &mut self.players[id]);
        player.slow_rounds = (player.slow_rounds + 1) % slowness;
        self.heal(id, if self.players[id].slow_rounds == 0 { points } else { 0 }, points);
        if self.players[id].resting && !was_whole && is_whole(self) {
            self.tell_styled(id, Style::GOOD, "You feel fully rested.");
        }
    }

    fn sober(&mut self, id: EntityId) {
        let (rules, player) = (&self.content.rules.healing, &mut self.players[id]);
        player.sobering_beats += u32::from(player.alcohol > 0);
        if player.sobering_beats < rules.sobering_beats {
            return;
        }
        player.sobering_beats = 0;
        player.alcohol = (player.alcohol - 1).max(0);
        if player.alcohol == 0 {
            self.livings[id].hp = (self.livings[id].hp - i64::from(rules.hangover)).max(0);
            self.tell(id, "You are sober again, and your head aches.");
        }
    }
}
