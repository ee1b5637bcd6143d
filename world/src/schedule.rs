//! Running timers when they are due, so that neither they nor any one pack's can take all the time.

use magesoul_content::PackId;
use magesoul_state::{Alarm, Chance, EntityId};

use crate::effort::TIME_SLICE;
use crate::{Millis, World};

impl World {
    /// The real time at which there is next something to do. It is in the past while timers are behind.
    pub fn next_deadline(&self) -> Option<Millis> {
        let due = self.next_timer().into_iter().chain(self.next_lazy_save()).min();
        due.map(|due| self.real_time().saturating_add_signed(due.wrapping_sub(self.now) as i64))
    }

    fn next_timer(&self) -> Option<Millis> {
        let releases = self.timers.held().map(|(pack, ..)| self.scripts.next_share(pack));
        self.timers.first().map(|(due, ..)| due).into_iter().chain(releases).min()
    }

    /// Runs the timers that are due, each at its own moment, until it has done a slice of work.
    pub(crate) fn advance(&mut self, real_time: Millis) {
        let now = self.now + real_time.saturating_sub(self.real_time());
        if self.next_timer().is_some_and(|due| due <= now) {
            let until = self.effort() + TIME_SLICE;
            while self.deal_with_a_timer(now) && !self.has_worked_until(until) {}
        }
        // A timer that runs late counts its next time from now, so a backlog does not compound.
        self.state.now = now;
        self.state.hurry_due_records();
    }

    /// Says whether any was due.
    fn deal_with_a_timer(&mut self, now: Millis) -> bool {
        let has_share = |pack: PackId| self.scripts.next_share(pack) <= now;
        if let Some((due, owner, alarm)) = self.timers.first().filter(|&(due, ..)| due <= now) {
            match self.pack_behind(owner, alarm) {
                _ if self.stands_still(owner) => {
                    self.state.timers.set(owner, alarm, due.max(self.now) + self.content.rules.heartbeat.0);
                }
                Some(pack) if !has_share(pack) || self.timers.count_held(pack) > 0 => self.hold_timer(pack),
                pack => {
                    self.state.now = self.now.max(due);
                    self.run_timer(owner, alarm, pack);
                }
            }
            return true;
        }
        let released = self.timers.held().find(|&(pack, ..)| has_share(pack));
        let Some((pack, owner, alarm)) = released else { return false };
        self.state.now = self.now.max(now);
        self.run_timer(owner, alarm, Some(pack));
        true
    }

    fn hold_timer(&mut self, pack: PackId) {
        if self.timers.count_held(pack) == 0 {
            let name = &self.content.packs[pack].manifest.name;
            let report = format!(
                "the timers of `{name}` want more than their share of time, and run late; `scripts stop {name}` ends them"
            );
            self.report_to_builders(pack, report);
        }
        self.state.timers.hold_first(pack);
    }

    /// The pack whose script a timer is likely to run.
    fn pack_behind(&self, owner: EntityId, alarm: Alarm) -> Option<PackId> {
        let script = match alarm {
            Alarm::Call(number) => self.script_of_call(owner, number),
            Alarm::Scene(number) => return self.scripts.pack_of_scene(number),
            Alarm::EffectTicks(effect) => self.content.effects.behaviour(effect).scripts().next(),
            Alarm::Heartbeat | Alarm::Wander | Alarm::Reset | Alarm::Chime => {
                self.own_behaviour(owner).scripts().next()
            }
            _ => None,
        };
        script.map(|script| self.content.scripts[script].pack)
    }

    fn run_timer(&mut self, owner: EntityId, alarm: Alarm, pack: Option<PackId>) {
        let before = pack.map(|pack| (pack, self.effort()));
        self.state.timers.cancel(owner, alarm);
        self.pending.timer = Some((owner, alarm));
        self.ring(owner, alarm);
        self.end_task();
        self.pending.timer = None;
        if let Some((pack, before)) = before {
            let cost = self.journal.measured(self.effort().saturating_sub(before).as_micros() as u64);
            self.scripts.charge_share(pack, self.now, std::time::Duration::from_micros(cost));
        }
    }

    /// Goes on from a world that has panicked. The same timer and rolls would bring the same panic, so the timer
    /// is dropped and the rolls begin afresh.
    pub fn avoid_panic_of(&mut self, broken: &World, seed: u64) {
        self.state.chance = Chance::new(seed);
        if let Some((owner, alarm)) = broken.pending.timer {
            self.state.timers.cancel(owner, alarm);
            self.end_task();
        }
    }

    fn ring(&mut self, owner: EntityId, alarm: Alarm) {
        match alarm {
            Alarm::Heartbeat => self.heartbeat(owner),
            Alarm::EffectEnds(effect) => self.run_out_effect(owner, effect),
            Alarm::EffectTicks(effect) => self.tick_effect(owner, effect),
            Alarm::Expires => self.expire(owner),
            Alarm::Litter => self.destroy(owner),
            Alarm::Reset => self.reset_room(owner),
            Alarm::Wander => self.take_own_step(owner),
            Alarm::Homing => self.go_home(owner),
            Alarm::Followers => self.followers_turn(owner),
            Alarm::Recover => self.recover(owner),
            Alarm::Linger => self.leave_world(owner),
            Alarm::Cooldown(_) => {}
            Alarm::StopWaiting => self.stop_awaiting_players(),
            Alarm::Call(number) => self.run_later_call(owner, number),
            Alarm::Scene(number) => self.resume_scene(owner, number, None),
            Alarm::Hour => self.turn_hour(),
            Alarm::Chime => self.chime(owner),
            Alarm::Threat => self.land_threat(owner),
        }
    }
}
