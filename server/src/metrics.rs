//! What `/metrics` reports.

use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub struct Metrics {
    registry: Registry,
    pub players: Gauge,
    pub connections: Gauge,
    pub command_seconds: Histogram,
    pub heartbeat_lag_seconds: Histogram,
    pub commit_seconds: Histogram,
    pub save_lag_seconds: Gauge<f64, AtomicU64>,
    pub script_seconds: Counter<f64, AtomicU64>,
    pub commit_failures: Counter,
    pub panics: Counter,
    pub refusals: Counter,
    pub last_backup_timestamp_seconds: Gauge,
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new() -> Metrics {
        let mut registry = Registry::with_prefix("magesoul");
        let all = &mut registry;
        let times = || Histogram::new(exponential_buckets(0.000_025, 4.0, 10));
        Metrics {
            players: add(all, "players", "Characters in the world", Gauge::default()),
            connections: add(all, "connections", "Open connections to the game", Gauge::default()),
            command_seconds: add(
                all,
                "command_seconds",
                "From a line's turn to its answer being ready",
                times(),
            ),
            heartbeat_lag_seconds: add(
                all,
                "heartbeat_lag_seconds",
                "How late the world's timers run",
                times(),
            ),
            commit_seconds: add(all, "commit_seconds", "How long a commit takes", times()),
            save_lag_seconds: add(
                all,
                "save_lag_seconds",
                "Age of the oldest change not yet on disk",
                Gauge::default(),
            ),
            script_seconds: add(all, "script_seconds", "Time spent in scripts", Counter::default()),
            commit_failures: add(
                all,
                "commit_failures",
                "Commits that failed and will be tried again",
                Counter::default(),
            ),
            panics: add(all, "panics", "Times that the world was rebuilt after a fault", Counter::default()),
            refusals: add(all, "refusals", "Connections and logins refused by a limit", Counter::default()),
            last_backup_timestamp_seconds: add(
                all,
                "last_backup_timestamp_seconds",
                "When the latest good backup was made",
                Gauge::default(),
            ),
            registry,
        }
    }

    /// How many commands have been answered, and in how many seconds. A histogram can be read only as text.
    pub fn replies(&self) -> (f64, f64) {
        let text = self.text();
        let figure =
            |name: &str| text.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap_or(0.0);
        (figure("magesoul_command_seconds_count "), figure("magesoul_command_seconds_sum "))
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
