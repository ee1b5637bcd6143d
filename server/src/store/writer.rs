//! The store thread. It keeps the newest pending value of each key, commits whole cuts, and tries
//! again for as long as the disk refuses. Reads see what is pending, so they are never stale.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use magesoul_world::save::{Changes, Cut, Record};

use super::Database;
use crate::metrics::Metrics;

const RETRY_AFTER: Duration = Duration::from_millis(500);

pub type Loaded = Result<Vec<Record>, String>;

pub enum StoreJob {
    /// As one transaction, oldest first.
    Commit(Vec<Cut>),
    /// Every record under a prefix.
    Load(String, Box<dyn FnOnce(Loaded) + Send>),
    Audit(String),
    /// Answered after the next attempt to commit.
    Flush(Sender<Result<(), String>>),
}

pub struct Store {
    jobs: Sender<StoreJob>,
    thread: JoinHandle<()>,
}

struct Writer<F> {
    database: Database,
    audit_log: PathBuf,
    metrics: Arc<Metrics>,
    /// Told of each attempt to commit all cuts up to a number.
    report: F,
    pending: Changes,
    newest_cut: u64,
    /// What is not yet written to the audit log.
    unaudited: Vec<u8>,
}

impl Store {
    pub fn start(
        database: Database,
        audit_log: PathBuf,
        metrics: Arc<Metrics>,
        report: impl Fn(u64, Result<(), String>) + Send + 'static,
    ) -> std::io::Result<Store> {
        let (jobs, inbox) = channel();
        let writer = Writer {
            database,
            audit_log,
            metrics,
            report,
            pending: Changes::new(),
            newest_cut: 0,
            unaudited: Vec::new(),
        };
        Ok(Store {
            jobs,
            thread: std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&inbox))?,
        })
    }

    /// If the thread has died, nothing is ever reported as saved, and the health check fails.
    pub fn send(&self, job: StoreJob) {
        _ = self.jobs.send(job);
    }

    pub fn load_now(&self, prefix: &str) -> Loaded {
        let (answer, loaded) = channel();
        self.send(StoreJob::Load(prefix.to_owned(), Box::new(move |records| _ = answer.send(records))));
        loaded.recv().map_err(|_| "the store has stopped")?
    }

    pub fn flush_now(&self) -> Result<(), String> {
        let (answer, flushed) = channel();
        self.send(StoreJob::Flush(answer));
        flushed.recv().map_err(|_| "the store has stopped")?
    }

    pub fn stop(self) {
        drop(self.jobs);
        _ = self.thread.join();
    }
}

impl<F: Fn(u64, Result<(), String>)> Writer<F> {
    fn run(mut self, inbox: &Receiver<StoreJob>) {
        loop {
            let patience = if self.pending.is_empty() && self.unaudited.is_empty() {
                Duration::MAX
            } else {
                RETRY_AFTER
            };
            let first = match inbox.recv_timeout(patience) {
                Err(RecvTimeoutError::Disconnected) => return,
                other => other.ok(),
            };
            first.into_iter().chain(inbox.try_iter()).for_each(|job| self.take(job));
            self.write_audit_log();
            _ = self.commit();
        }
    }

    fn take(&mut self, job: StoreJob) {
        match job {
            StoreJob::Commit(cuts) => {
                for cut in cuts {
                    self.pending.extend(cut.changes);
                    self.newest_cut = cut.number;
                }
            }
            StoreJob::Load(prefix, answer) => answer(self.load(&prefix).map_err(|error| error.to_string())),
            StoreJob::Audit(line) => self.unaudited.extend(line.bytes().chain(*b"\n")),
            StoreJob::Flush(answer) => {
                self.write_audit_log();
                _ = answer.send(self.commit());
            }
        }
    }

    fn load(&self, prefix: &str) -> rusqlite::Result<Vec<Record>> {
        let mut newest: BTreeMap<_, _> = self
            .database
            .records(prefix)?
            .into_iter()
            .map(|record| (record.key, Some(record.bytes)))
            .collect();
        let pending = self.pending.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        newest.extend(pending.map(|(key, bytes)| (key.clone(), bytes.clone())));
        Ok(newest.into_iter().filter_map(|(key, bytes)| Some(Record { key, bytes: bytes? })).collect())
    }

    fn commit(&mut self) -> Result<(), String> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let began = Instant::now();
        let outcome = self
            .database
            .commit(&self.pending)
            .map(|()| self.pending.clear())
            .map_err(|error| error.to_string());
        // SQLite does this only after a commit that works, so a log that has filled the disk would stay full.
        if outcome.is_err() {
            _ = self.database.checkpoint();
        }

        self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
        self.metrics.commit_failures.inc_by(outcome.is_err().into());
        (self.report)(self.newest_cut, outcome.clone());
        outcome
    }

    /// Opened each time, so that a host can rotate the file. A full disk may take only a part.
    fn write_audit_log(&mut self) {
        while !self.unaudited.is_empty()
            && let Ok(mut file) = File::options().create(true).append(true).open(&self.audit_log)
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
