//! The benchmark: the release binary over loopback, beside a bare tokio server.
//!
//! `cargo bench --bench load -- [--once] [CASE]...` measures. `cargo test --bench load` runs every case very
//! small, to check the replies alone.

mod baseline;
mod cases;
mod crowd;
mod driving;
mod land;
mod player;
mod process;
mod report;
mod terminal;

use std::process::Command;
use std::time::Duration;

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
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--workspace"])
        .args(size.is_full.then_some("--release"))
        .status();
    assert!(built.is_ok_and(|status| status.success()), "the server does not build");

    for (name, case) in cases::ALL {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            let rounds: Vec<_> = (0..rounds).map(|_| case(size)).collect();
            report::print(name, &rounds, size.is_full);
        }
    }
}
