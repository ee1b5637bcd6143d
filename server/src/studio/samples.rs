//! The last few hours of the server's figures, for the admins' plots.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use serde::Serialize;

use super::locked;
use crate::host::Handle;
use crate::metrics::Metrics;

const PERIOD: Duration = Duration::from_secs(10);
/// Six hours.
const MOST_SAMPLES: usize = 2160;

#[derive(Clone, Serialize)]
pub(super) struct Sample {
    /// Seconds since the Unix epoch.
    pub time: u64,
    players: i64,
    /// The mean for the commands of this period, if there were any.
    reply_ms: Option<f64>,
    save_lag_ms: f64,
    /// For each pack whose scripts ran in this period.
    script_ms: BTreeMap<String, f64>,
}

/// Oldest first.
pub(super) type Samples = VecDeque<Sample>;

pub(super) async fn keep(host: Handle, metrics: Arc<Metrics>, samples: Arc<Mutex<Samples>>) {
    let mut replies = metrics.replies();
    let mut totals = BTreeMap::<String, Duration>::new();
    loop {
        // Asking after its health brings the save lag up to date.
        let times = host.call(|host| (host.health(), host.script_times()).1).await.unwrap_or_default();
        let spent = times.iter().filter_map(|(pack, total)| {
            // A reload starts a pack's total again.
            let spent = total.checked_sub(totals.get(pack).copied().unwrap_or_default()).unwrap_or(*total);
            (!spent.is_zero()).then(|| (pack.clone(), spent.as_secs_f64() * 1000.0))
        });
        let (count, seconds) = metrics.replies();
        let sample = Sample {
            time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            players: metrics.players.get(),
            reply_ms: (count > replies.0).then(|| (seconds - replies.1) * 1000.0 / (count - replies.0)),
            save_lag_ms: metrics.save_lag_seconds.get() * 1000.0,
            script_ms: spent.collect(),
        };
        (replies, totals) = ((count, seconds), times);
        {
            let mut samples = locked(&samples);
            samples.push_back(sample);
            if samples.len() > MOST_SAMPLES {
                samples.pop_front();
            }
        }
        tokio::time::sleep(PERIOD).await;
    }
}
