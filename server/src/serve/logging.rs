//! Logs go to standard error from a thread of their own, so a reader that stalls cannot stall the game.

use std::collections::VecDeque;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::settings::{Level, Log, LogFormat};

/// Lines past this many that are waiting to be written are dropped.
const MAX_WAITING_LINES: usize = 4096;

const RECENT_LINES: usize = 2000;
const RECENT_LINE_BYTES: usize = 2000;

static RECENT: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

/// Keeps the latest lines for the studio. It is given each line whole.
struct Recent;

impl Write for Recent {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let line = String::from_utf8_lossy(&bytes[..bytes.len().min(RECENT_LINE_BYTES)]);
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if recent.len() == RECENT_LINES {
            recent.pop_front();
        }
        recent.push_back(line.trim_end().to_owned());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Oldest first.
pub fn recent_log() -> Vec<String> {
    RECENT.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
}

/// Dropping the guard writes what is left.
pub fn start(settings: &Log) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(std::io::stderr());
    let level = match settings.level {
        Level::Error => LevelFilter::ERROR,
        Level::Warn => LevelFilter::WARN,
        Level::Info => LevelFilter::INFO,
        Level::Debug => LevelFilter::DEBUG,
    };
    let written = fmt::layer().with_writer(writer).with_target(false);
    let written = match settings.format {
        LogFormat::Text => written.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => written.json().flatten_event(true).boxed(),
    };
    let kept = fmt::layer().with_writer(|| Recent).with_target(false).with_ansi(false);
    tracing_subscriber::registry().with(level).with(written).with(kept).init();
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(place = panic.location().map(ToString::to_string), cause = panic.payload_as_str(), backtrace = %std::backtrace::Backtrace::capture(), "panic");
    }));
    guard
}
