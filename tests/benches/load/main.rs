//! The benchmark: the release binary over loopback, beside a bare tokio server.
//!
//! `cargo bench --bench load -- [--once] [--beside=PROGRAM] [CASE]...` measures. `cargo test --bench load` runs every
//! case very small, to check the replies alone.

mod baseline;
mod cases;
mod crowd;
mod driving;
mod land;
mod player;
mod process;
mod report;
mod terminal;

use std::panic::UnwindSafe;
use std::path::Path;
use std::time::Duration;

use magesoul_tests::OTHER_PROGRAM;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// How large a run is.
#[derive(Clone, Copy)]
struct Size {
    is_full: bool,
}

impl Size {
    fn count(self, full: usize) -> usize {
        if self.is_full { full } else { (full / 100).max(10) }
    }

    fn seconds(self, full: u32) -> Duration {
        Duration::from_secs(full.into()) / if self.is_full { 1 } else { 10 }
    }
}

fn main() {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).expect("it may be raised");
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    if flags == [baseline::FLAG] {
        return baseline::serve();
    }
    let names = cases::ALL.map(|(name, _)| name);
    assert!(wanted.iter().all(|name| names.contains(&name.as_str())), "the cases are {names:?}");

    let is_given = |wanted| flags.iter().any(|flag| flag == wanted);
    let size = Size { is_full: is_given("--bench") };
    let rounds = if size.is_full && !is_given("--once") { 3 } else { 1 };

    let other = flags.iter().find_map(|flag| flag.strip_prefix("--beside="));
    let other = other.map(|path| std::fs::canonicalize(path).expect("--beside names a program"));

    for (name, case) in cases::ALL {
        if !wanted.is_empty() && !wanted.iter().any(|it| it == name) {
            continue;
        }
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..rounds {
            ours.push(case(size));
            theirs.extend(other.as_ref().and_then(|program| with_program(program, || case(size))));
        }
        report::print(name, &ours, size.is_full);
        if !theirs.is_empty() {
            report::print(&format!("{name}, the other program"), &theirs, size.is_full);
        }
    }
}

/// An older program may not be able to do what a case asks, and then it has no figures.
fn with_program<T>(program: &Path, work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    *OTHER_PROGRAM.lock().expect("whole") = Some(program.to_owned());
    let outcome = std::panic::catch_unwind(work);
    *OTHER_PROGRAM.lock().expect("whole") = None;
    outcome.ok()
}
