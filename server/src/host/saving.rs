//! When transactions are taken from the world, and what follows from each commit.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use magesoul_world::{Input, Millis};
use tokio::sync::oneshot;

use super::{Doors, Host, now};
use crate::store::{StoreJob, audit_line};

/// Changes gather for this long, which leaves the disk most of the promised second.
const GATHER: Millis = 200;
/// Dirty records are encoded in idle time once there are this many, so that no transaction keeps players waiting.
const RECORDS_WHEN_IDLE: usize = 16;
/// With this many, it does not wait for idle time.
const RECORDS_AT_MOST: usize = 256;
/// A commit that takes longer than this is reported to admins, and fails the health check.
const OVERDUE: Duration = Duration::from_secs(5);

pub type Saved = Result<(), String>;

#[derive(Default)]
pub(super) struct Saving {
    next_commit: Option<Millis>,
    pub last_transaction: u64,
    /// Transactions have been given to the store since it was last asked to commit.
    has_gathered: bool,
    /// The commits that have not ended yet, by their last transaction, and when each was asked for.
    unsaved: VecDeque<(u64, Instant)>,
    waiters: Vec<(u64, oneshot::Sender<Saved>)>,
    /// Why the disk is failing or slow, once admins have been told.
    trouble: Option<String>,
}

impl Host {
    pub(super) fn wants_idle_time(&self) -> bool {
        self.world.dirty_records() >= RECORDS_WHEN_IDLE
    }

    pub(super) fn save_if_due(&mut self) {
        if self.world.has_unsaved_changes() {
            self.saving.next_commit.get_or_insert_with(|| now() + GATHER);
        }
        let is_hurried = self.world.is_transaction_awaited();
        if self.saving.next_commit.is_some_and(|due| is_hurried || due <= now()) {
            self.commit();
        } else if self.world.dirty_records() >= RECORDS_AT_MOST {
            self.take_transaction();
        }
        if self.save_lag() > OVERDUE {
            self.report_trouble("a commit has not finished".into());
            self.world.apply(Input::CommitFailed(self.saving.last_transaction));
        }
    }

    pub(super) fn take_transaction(&mut self) {
        if let Some(transaction) = self.world.take_transaction() {
            self.saving.last_transaction = transaction.number;
            self.saving.has_gathered = true;
            self.saving.next_commit.get_or_insert_with(|| now() + GATHER);
            self.store.add(transaction);
        }
    }

    fn commit(&mut self) {
        self.take_transaction();
        self.commit_gathered();
    }

    pub(super) fn commit_gathered(&mut self) {
        self.saving.next_commit = None;
        if !std::mem::take(&mut self.saving.has_gathered) {
            return;
        }
        // Only the oldest matters, so a disk that fails for days costs no more memory.
        self.saving.unsaved.truncate(16);
        self.saving.unsaved.push_back((self.saving.last_transaction, Instant::now()));
        self.store.send(StoreJob::Commit);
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
            self.tell_admins(format!("The server cannot save: {why}. Play goes on, and it keeps trying."));
        }
        self.saving.trouble = Some(why);
    }

    pub(super) fn commit_ended(&mut self, transaction: u64, outcome: Saved) {
        match outcome.clone() {
            Ok(()) => {
                self.saving.unsaved.retain(|&(number, _)| number > transaction);
                self.world.apply(Input::Committed(transaction));
                if self.save_lag() <= OVERDUE && self.saving.trouble.take().is_some() {
                    tracing::info!("saving works again, and nothing was lost");
                    self.tell_admins("The server is saving again, and nothing was lost.");
                }
            }
            Err(why) => {
                self.report_trouble(why);
                self.world.apply(Input::CommitFailed(transaction));
            }
        }
        for (_, waiter) in self.saving.waiters.extract_if(.., |(awaited, _)| *awaited <= transaction) {
            _ = waiter.send(outcome.clone());
        }
    }

    /// Answers once all that has happened so far is on disk, or an attempt to put it there has failed.
    pub fn flush(&mut self, answer: oneshot::Sender<Saved>) {
        self.send_frames(usize::MAX);
        self.store.send(StoreJob::Merge);
        self.world.apply(Input::SaveEverything);
        self.commit();
        self.saving.waiters.push((self.saving.last_transaction, answer));
    }

    /// Flushes, and does nothing more until `thaw` is dropped, so that what was saved stays the newest state.
    /// It answers with what the next program must know that is not saved.
    pub fn freeze(
        &mut self,
        frozen: oneshot::Sender<Result<(Doors, Vec<u8>), String>>,
        thaw: std::sync::mpsc::Receiver<()>,
    ) {
        self.world.apply(Input::SaveEverything);
        self.commit();
        let handover = self.world.hand_over();
        if frozen.send(self.store.flush_now().map(|()| (self.doors.clone(), handover))).is_ok() {
            _ = thaw.recv();
        }
    }

    /// Why the store is unwell, if it is. Only the first line is fit for strangers to read.
    pub fn health(&self) -> Saved {
        self.metrics.save_lag_seconds.set(self.save_lag().as_secs_f64());
        self.damage.verdict()?;
        self.saving.trouble.as_ref().map_or(Ok(()), |why| Err(format!("the store cannot save: {why}")))
    }

    pub fn audit(&mut self, by: &str, act: &str) {
        tracing::info!(by, act, "audit");
        self.store.send(StoreJob::Audit(audit_line(by, act)));
    }
}
