//! The signals that stop or restart the server.

use std::io::Result;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR2, SIGXFSZ};
use tokio::signal::unix::{Signal, signal};

use crate::host::{Asker, Command};

pub struct Signals {
    stops: Vec<Signal>,
    restart: Signal,
    /// Set by the handler itself, so it is true before `next` could tell.
    is_stop_asked: Arc<AtomicBool>,
    exits_at_once: Arc<AtomicBool>,
}

/// Whether the program was started with this signal ignored, as `nohup` does with a hang-up.
fn is_ignored(number: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (number - 1)) != 0)
}

impl Signals {
    pub fn listen() -> Result<Signals> {
        // Once handled, a file-size limit gives a write error and not death.
        _ = signal(SIGXFSZ.into())?;
        let mut signals = Signals {
            stops: Vec::new(),
            restart: signal(SIGUSR2.into())?,
            is_stop_asked: Arc::default(),
            exits_at_once: Arc::default(),
        };
        for number in [SIGTERM, SIGINT].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP)) {
            signals.stops.push(signal(number.into())?);
            signal_hook::flag::register(number, signals.is_stop_asked.clone())?;
            signal_hook::flag::register_conditional_shutdown(number, 0, signals.exits_at_once.clone())?;
        }
        Ok(signals)
    }

    pub async fn next(&mut self) -> Command {
        std::future::poll_fn(|context| {
            if self.stops.iter_mut().any(|stop| stop.poll_recv(context).is_ready()) {
                return Poll::Ready(Command::Stop);
            }
            self.restart.poll_recv(context).map(|_| Command::Restart(Asker::Signal))
        })
        .await
    }

    /// Runs `exec` unless a stop has been asked for. All must be saved first, because a stop that comes
    /// meanwhile ends the process at once: the next program would never hear of it.
    pub fn unless_stopping<T>(&self, exec: impl FnOnce() -> T) -> Option<T> {
        self.exits_at_once.store(true, Ordering::SeqCst);
        let outcome = (!self.is_stop_asked.load(Ordering::SeqCst)).then(exec);
        self.exits_at_once.store(false, Ordering::SeqCst);
        outcome
    }
}
