//! Logs go to standard error from a thread of their own, so a reader that stalls cannot stall the game.

use std::io::IsTerminal;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::settings::{Level, Log, LogFormat};

/// Lines past this many that are waiting to be written are dropped.
const MAX_WAITING_LINES: usize = 4096;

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
    let logger = tracing_subscriber::fmt().with_writer(writer).with_max_level(level).with_target(false);
    match settings.format {
        LogFormat::Text => logger.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logger.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(place = panic.location().map(ToString::to_string), cause = panic.payload_as_str(), backtrace = %std::backtrace::Backtrace::capture(), "panic");
    }));
    guard
}
