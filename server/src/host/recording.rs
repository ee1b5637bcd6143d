//! When a recording is made. Each kind of cause has an allowance, so that no player or script can fill the disk.

use std::collections::BTreeMap;

use magesoul_world::{Cause, Millis};

use super::{Host, now};

/// One kind may leave this many at once, and then one in each period.
const BURST: Millis = 3;
const PERIOD: Millis = 60_000;

/// By kind, the moment by which its recordings so far are within its allowance.
pub(super) type Allowances = BTreeMap<&'static str, Millis>;

impl Host {
    pub(super) fn record_cause(&mut self, cause: &Cause) {
        match cause {
            Cause::ScriptError(report) => self.record("error", report),
            Cause::Bug(words) => self.record("bug", words),
        }
    }

    pub(super) fn record(&mut self, kind: &'static str, cause: &str) {
        let paid_until = self.allowances.entry(kind).or_default();
        if *paid_until > now() + (BURST - 1) * PERIOD {
            return;
        }
        if let Some(recording) = self.world.recording(cause) {
            *paid_until = (*paid_until).max(now()) + PERIOD;
            self.recordings.keep(kind, recording);
        }
    }
}
