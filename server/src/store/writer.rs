//! The store thread. It commits whole transactions, and tries again for as long as the disk refuses.

use std::io::Write;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use magesoul_world::save::{Changes, Transaction};

use super::database::Database;
use super::merging::Merger;
use super::privacy::append_to;
use super::reader::{Reader, lock};
use super::{Folder, trace};
use crate::metrics::Metrics;

const RETRY_AFTER: Duration = Duration::from_millis(500);
/// After this long with no job, all that is unmerged is merged.
const QUIET: Duration = Duration::from_secs(2);

pub enum StoreJob {
    /// Commits all the transactions that have been added, as one.
    Commit,
    /// Merges all recent changes, so that a backup or the next program need not read through them.
    Merge,
    /// Reads the records under a prefix, so that the world's thread then finds them without waiting for the disk.
    Prefetch(String, Box<dyn FnOnce(Result<(), String>) + Send>),
    Audit(String),
    Trace(magesoul_world::Transfer),
    /// Answered after the next attempt to commit.
    Flush(Sender<Result<(), String>>),
}

/// What the store tells its owner unasked.
pub enum News {
    /// How an attempt to commit all transactions up to this number ended.
    Commit(u64, Result<(), String>),
    Damage(String),
}

pub(super) type Reporter = Arc<dyn Fn(News) + Send + Sync>;

pub struct Store {
    pub reader: Reader,
    jobs: Sender<StoreJob>,
    thread: JoinHandle<()>,
}

struct Writer {
    database: Database,
    merger: Merger,
    reader: Reader,
    folder: Folder,
    metrics: Arc<Metrics>,
    /// Of the file that was opened.
    file_number: Option<u64>,
    /// A commit has been asked for, and has not worked yet.
    is_commit_due: bool,
    /// What is not yet written to the audit log.
    unaudited: Vec<u8>,
    untraced: Vec<magesoul_world::Transfer>,
}

impl Store {
    pub fn start(
        database: Database,
        folder: Folder,
        metrics: Arc<Metrics>,
        report: impl Fn(News) + Send + Sync + 'static,
    ) -> anyhow::Result<Store> {
        let (jobs, inbox) = channel();
        let merger = Merger::resume(&database)?;
        let reader = Reader {
            database: Arc::new(Mutex::new(Some(database.second_connection()?))),
            backlog: Arc::default(),
            unmerged: merger.unmerged.clone(),
            report: Arc::new(report),
        };
        let writer = Writer {
            file_number: database.file_number(),
            database,
            merger,
            reader: reader.clone(),
            folder,
            metrics,
            is_commit_due: false,
            unaudited: Vec::new(),
            untraced: Vec::new(),
        };
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&inbox))?;
        Ok(Store { reader, jobs, thread })
    }

    /// Reads see it from now on, and it is in the next commit.
    pub fn add(&self, transaction: Transaction) {
        lock(&self.reader.backlog).add(transaction);
    }

    /// If the thread has died, nothing is ever reported as saved, and the health check fails.
    pub fn send(&self, job: StoreJob) {
        _ = self.jobs.send(job);
    }

    pub fn flush_now(&self) -> Result<(), String> {
        let (answer, flushed) = channel();
        self.send(StoreJob::Flush(answer));
        flushed.recv().map_err(|_| "the store has stopped")?
    }

    pub fn stop(self) {
        // Only if the writer is the last to close does SQLite move its log into the database.
        lock(&self.reader.database).take();
        drop(self.jobs);
        _ = self.thread.join();
    }
}

impl Writer {
    fn run(mut self, inbox: &Receiver<StoreJob>) {
        // Otherwise a server that kept crashing would never get to the end of a generation.
        self.merge_all();
        loop {
            let first = match inbox.recv_timeout(self.patience()) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return self.merge_all(),
            };
            if first.is_none() && !self.is_commit_due {
                self.merge_all();
            }
            for job in first.into_iter().chain(inbox.try_iter()) {
                self.take(job);
            }
            self.write_logs();
            if self.is_commit_due {
                _ = self.commit();
            }
        }
    }

    fn patience(&self) -> Duration {
        if self.is_commit_due || !self.unaudited.is_empty() {
            RETRY_AFTER
        } else if self.merger.unmerged.count() > 0 {
            QUIET
        } else {
            Duration::MAX
        }
    }

    /// A failure loses nothing, and the next commit reports its cause.
    fn merge_all(&mut self) {
        if self.merger.unmerged.count() > 0 && self.check_file().is_ok() {
            _ = self.merger.merge_all(&mut self.database, &Changes::new());
        }
    }

    fn take(&mut self, job: StoreJob) {
        match job {
            StoreJob::Commit => self.is_commit_due = true,
            StoreJob::Merge => self.merge_all(),
            StoreJob::Prefetch(prefix, answer) => {
                answer(self.database.visit_merged(&prefix, drop).map_err(|error| self.reader.failure(&error)))
            }
            StoreJob::Audit(line) => self.unaudited.extend(line.bytes().chain(*b"\n")),
            StoreJob::Trace(transfer) => self.untraced.push(transfer),
            StoreJob::Flush(answer) => {
                self.write_logs();
                _ = answer.send(self.commit());
            }
        }
    }

    /// SQLite would go on writing to a file that is gone, and call that saved.
    fn check_file(&self) -> Result<(), String> {
        if self.database.file_number() == self.file_number {
            return Ok(());
        }
        let why = "its file has been deleted, emptied or replaced while the server ran".to_owned();
        (self.reader.report)(News::Damage(why.clone()));
        Err(why)
    }

    fn commit(&mut self) -> Result<(), String> {
        let (changes, number) = lock(&self.reader.backlog).begin_commit();
        let began = Instant::now();
        let outcome = self.check_file().and_then(|()| {
            self.merger.commit(&mut self.database, &changes).map_err(|error| {
                // SQLite does this only after a commit that works, so a log that has filled the disk would stay full.
                _ = self.database.checkpoint();
                self.reader.failure(&error)
            })
        });
        if outcome.is_ok() {
            lock(&self.reader.backlog).end_commit();
        }
        self.is_commit_due = outcome.is_err();
        self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
        self.metrics.commit_failures.inc_by(outcome.is_err().into());
        (self.reader.report)(News::Commit(number, outcome.clone()));
        outcome
    }

    /// The audit log is opened each time, so that a host can rotate it. A full disk may take only a part.
    fn write_logs(&mut self) {
        if !self.untraced.is_empty() {
            trace::append(&self.folder, std::mem::take(&mut self.untraced));
        }
        while !self.unaudited.is_empty()
            && let Ok(mut file) = append_to(&self.folder.audit_log())
            && let Ok(written @ 1..) = file.write(&self.unaudited)
        {
            self.unaudited.drain(..written);
        }
    }
}

/// One line of JSON for each privileged act, so that nothing typed can forge another.
pub fn audit_line(by: &str, act: &str) -> String {
    let time = humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string();
    serde_json::json!({ "time": time, "by": by, "act": act }).to_string()
}
