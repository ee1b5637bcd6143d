//! The world thread's loop. Answers come first, and chores are done in small pieces between them.
//!
//! A chore is work that nobody is waiting on: timers, frames that answer nothing, and encoding records.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use magesoul_world::{Input, Millis, Request};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Host, Job, STARTED, clock, now};
use crate::store::StoreJob;

/// How many jobs run before their output is sent.
const BATCH: usize = 64;
/// How many frames that answer nothing go out in one turn. Commands are read between turns, so a broadcast
/// delays them by this many writes at most.
const FRAMES_A_CHORE: usize = 16;
const FRAMES_WHEN_BUSY: usize = 48;
/// Jobs may keep chores waiting for this long.
const PATIENCE: Duration = Duration::from_millis(1);
/// Timers that are later than this go before jobs.
const LATE: Millis = 20;

#[derive(Clone, Copy)]
enum Chore {
    Timers,
    Frames,
    Records,
}

/// They are done in rotation, so that none can shut out another.
const CHORES: [Chore; 3] = [Chore::Timers, Chore::Frames, Chore::Records];

#[derive(Default)]
pub(super) struct Chores {
    /// A place in [`CHORES`].
    last: usize,
    put_off_since: Option<Duration>,
}

impl Host {
    pub(super) async fn run(mut self, mut inbox: UnboundedReceiver<Job>) {
        let mut first = None;
        let mut alarm_due = None;
        let mut alarm = std::pin::pin!(tokio::time::sleep(Duration::ZERO));
        loop {
            let jobs = first.take().into_iter().chain(std::iter::from_fn(|| inbox.try_recv().ok()));
            if catch_unwind(AssertUnwindSafe(|| self.turn(jobs.take(BATCH)))).is_err() {
                self.recover();
            }
            if self.stopped {
                return self.store.stop();
            }
            if self.world.has_frames() || self.wants_idle_time() || self.timers_due(now()).is_some() {
                tokio::task::yield_now().await;
                continue;
            }
            self.chores.put_off_since = None;
            let due = [self.world.next_deadline(), self.next_saving_check(), self.doors.next_warning()]
                .into_iter()
                .flatten()
                .min();
            if let Some(due) = due.filter(|&due| alarm_due.replace(due) != Some(due)) {
                alarm
                    .as_mut()
                    .reset((STARTED.0 + Duration::from_millis(due).saturating_sub(STARTED.1)).into());
            }
            first = tokio::select! {
                biased;
                job = inbox.recv() => job,
                () = &mut alarm, if due.is_some() => None,
            };
        }
    }

    /// When the first timer fell due, if one has.
    fn timers_due(&self, now: Millis) -> Option<Millis> {
        self.world.next_deadline().filter(|&due| due <= now)
    }

    fn turn(&mut self, jobs: impl Iterator<Item = Job>) {
        let time = clock();
        let now = time.as_millis() as Millis;
        let is_behind = self.timers_due(now).is_some_and(|due| due + LATE < now);
        if is_behind {
            self.run_timers(now);
        } else {
            self.move_clock(now);
        }
        let had_jobs = jobs.map(|job| job(self)).count() > 0;
        self.count_down();
        self.settle();
        if is_behind {
            self.send_frames(FRAMES_WHEN_BUSY);
        } else if !had_jobs {
            self.do_a_chore(now);
        } else if *self.chores.put_off_since.get_or_insert(time) + PATIENCE < time {
            self.run_timers(self.timers_due(now).unwrap_or(now));
            self.settle();
            self.send_frames(FRAMES_WHEN_BUSY);
        } else {
            return;
        }
        self.chores.put_off_since = None;
    }

    /// It stops short of any timer that is due, so that each will still run at its own moment.
    fn move_clock(&mut self, now: Millis) {
        match self.timers_due(now) {
            None => self.world.apply(Input::Time(now)),
            Some(due) if due > self.world.real_time() => self.world.apply(Input::Time(due - 1)),
            Some(_) => {}
        }
    }

    fn do_a_chore(&mut self, now: Millis) {
        for _ in 0..CHORES.len() {
            self.chores.last = (self.chores.last + 1) % CHORES.len();
            match CHORES[self.chores.last] {
                Chore::Timers if let Some(due) = self.timers_due(now) => self.run_timers(due),
                Chore::Frames if self.world.has_frames() => self.send_frames(FRAMES_A_CHORE),
                Chore::Records if self.wants_idle_time() => self.take_transaction(),
                _ => continue,
            }
            return self.settle();
        }
    }

    fn run_timers(&mut self, until: Millis) {
        if let Some(due) = self.timers_due(until) {
            let lag = clock().saturating_sub(Duration::from_millis(due));
            self.metrics.heartbeat_lag_seconds.observe(lag.as_secs_f64());
            self.world.apply(Input::Time(until));
        }
    }

    /// Deals with what the last tasks left that cannot wait: requests, a commit that is due, and answers.
    pub(super) fn settle(&mut self) {
        for request in self.world.take_requests() {
            match request {
                Request::Admin { session, by, line } => self.obey_admin(session, &by, &line),
                Request::Build { session, edit, success } => self.build_for(session, edit, success),
                Request::Audit { by, line } => self.audit(&by, &line),
                Request::Record(cause) => self.record_cause(&cause),
                Request::Transfer(transfer) => self.store.send(StoreJob::Trace(transfer)),
                Request::Remark { channel, speaker, words } => {
                    self.bridges.iter().for_each(|bridge| bridge.post(&channel, &speaker, &words))
                }
                Request::Report(report) => self.note_fault(report),
            }
        }
        self.save_if_due();
        self.time_commands();
        self.send_frames(0);
        self.metrics.players.set(self.world.player_count() as i64);
        let spent = self.world.script_time();
        self.metrics
            .script_seconds
            .inc_by(spent.saturating_sub(std::mem::replace(&mut self.script_time, spent)).as_secs_f64());
    }
}
