//! When cuts are taken, and what follows from each commit.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use magesoul_world::Millis;
use magesoul_world::save::{Cut, Record, has_prefix};
use tokio::sync::oneshot;

use super::{Host, now};
use crate::store::{StoreJob, audit_line};

/// Changes gather for this long, which leaves the disk most of the promised second.
const GATHER: Millis = 200;
/// Stale records are encoded in a lull once there are this many, so that no cut keeps players waiting.
const RECORDS_IN_A_LULL: usize = 8;
/// With this many, it does not wait for a lull.
const RECORDS_AT_MOST: usize = 256;
/// A commit that takes longer than this is reported to admins, and fails the health check.
const OVERDUE: Duration = Duration::from_secs(5);

pub type Saved = Result<(), String>;

#[derive(Default)]
pub(super) struct Saving {
    next_commit: Option<Millis>,
    pub last_cut: u64,
    /// Cuts that wait for the next commit.
    gathered: Vec<Cut>,
    /// Cuts that are not on disk yet, and when each was taken.
    unsaved: VecDeque<(u64, Instant)>,
    waiters: Vec<(u64, oneshot::Sender<Saved>)>,
    /// Why the disk is failing or slow, once admins have been told.
    trouble: Option<String>,
}

impl Host {
    pub(super) fn wants_a_lull(&self) -> bool {
        self.world.stale_records() >= RECORDS_IN_A_LULL
    }

    pub(super) fn cut_if_due(&mut self, is_a_lull: bool) {
        if self.world.has_unsaved_changes() {
            self.saving.next_commit.get_or_insert_with(|| now() + GATHER);
        }
        if self.saving.next_commit.is_some_and(|due| self.world.is_cut_awaited() || due <= now()) {
            self.commit();
        } else if self.world.stale_records() >= RECORDS_AT_MOST || (is_a_lull && self.wants_a_lull()) {
            self.cut();
        }
        if self.save_lag() > OVERDUE {
            self.report_trouble("a commit has not finished".into());
            self.world.commit_failed(self.saving.last_cut);
        }
    }

    fn cut(&mut self) {
        self.saving.gathered.extend(self.world.take_cut().inspect(|cut| self.saving.last_cut = cut.number));
    }

    fn commit(&mut self) {
        self.cut();
        self.commit_gathered();
    }

    pub(super) fn commit_gathered(&mut self) {
        self.saving.next_commit = None;
        if self.saving.gathered.is_empty() {
            return;
        }
        // Only the oldest matters, so a disk that fails for days costs no more memory.
        self.saving.unsaved.truncate(16);
        self.saving.unsaved.push_back((self.saving.last_cut, Instant::now()));
        self.store.send(StoreJob::Commit(std::mem::take(&mut self.saving.gathered)));
    }

    /// When the loop must next look at the store.
    pub(super) fn next_saving_check(&self) -> Option<Millis> {
        self.saving.next_commit.or_else(|| self.saving.unsaved.front().map(|_| now() + 1000))
    }

    fn save_lag(&self) -> Duration {
        self.saving.unsaved.front().map_or(Duration::ZERO, |(_, taken)| taken.elapsed())
    }

    fn report_trouble(&mut self, why: String) {
        if self.saving.trouble.is_none() {
            tracing::error!("cannot save: {why}; play goes on, and it keeps trying");
            self.world.announce(
                &format!("The server cannot save: {why}. Play goes on, and it keeps trying."),
                true,
            );
        }
        self.saving.trouble = Some(why);
    }

    pub(super) fn commit_ended(&mut self, cut: u64, outcome: Saved) {
        match outcome.clone() {
            Ok(()) => {
                self.saving.unsaved.retain(|&(number, _)| number > cut);
                self.world.committed(cut);
                if self.save_lag() <= OVERDUE && self.saving.trouble.take().is_some() {
                    tracing::info!("saving works again, and nothing was lost");
                    self.world.announce("The server is saving again, and nothing was lost.", true);
                }
            }
            Err(why) => {
                self.report_trouble(why);
                self.world.commit_failed(cut);
            }
        }
        for (_, waiter) in self.saving.waiters.extract_if(.., |(awaited, _)| *awaited <= cut) {
            _ = waiter.send(outcome.clone());
        }
    }

    /// Answers once all that has happened so far is on disk, or an attempt to put it there has failed.
    pub fn flush(&mut self, answer: oneshot::Sender<Saved>) {
        self.send_frames(usize::MAX);
        self.world.touch_everything();
        self.commit();
        self.saving.waiters.push((self.saving.last_cut, answer));
    }

    /// Flushes, and does nothing more until `thaw` is dropped, so that what was saved stays the newest state.
    pub fn freeze(&mut self, frozen: oneshot::Sender<Saved>, thaw: std::sync::mpsc::Receiver<()>) {
        self.world.touch_everything();
        self.commit();
        if frozen.send(self.store.flush_now()).is_ok() {
            _ = thaw.recv();
        }
    }

    /// Reads records as they stand now, and runs `then` with them later.
    pub(super) fn load(
        &mut self,
        prefix: String,
        then: impl FnOnce(&mut Host, Result<Vec<Record>, String>) + Send + 'static,
    ) {
        let is_gathered = self.saving.gathered.iter().any(|cut| has_prefix(&cut.changes, &prefix));
        if is_gathered || self.world.has_unsaved_records(&prefix) {
            self.commit();
        }
        let handle = self.handle.clone();
        self.store.send(StoreJob::Load(
            prefix,
            Box::new(move |records| handle.send(move |host| then(host, records))),
        ));
    }

    pub(super) fn load_fresh(
        &mut self,
        prefix: String,
        then: impl FnOnce(&mut Host, Result<Vec<Record>, String>) + Send + 'static,
    ) {
        self.world.touch_everything();
        self.cut();
        self.load(prefix, then);
    }

    /// Why the store is unwell, if it is.
    pub fn health(&self) -> Saved {
        self.metrics.save_lag_seconds.set(self.save_lag().as_secs_f64());
        self.saving.trouble.as_ref().map_or(Ok(()), |why| Err(format!("the store cannot save: {why}")))
    }

    pub fn audit(&mut self, by: &str, act: &str) {
        tracing::info!(by, act, "audit");
        self.store.send(StoreJob::Audit(audit_line(by, act)));
    }
}
