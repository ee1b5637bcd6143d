//! The limit on how fast one connection's commands are taken. The world counts a costly command as several.

use std::time::Duration;

use tokio::time::Instant;

/// Commands that may come at once before the rate applies, so that a pasted script runs straight through.
const BURST: u32 = 250;

pub(super) struct Pace {
    interval: Duration,
    /// When the commands so far would have ended, at the allowed rate.
    paid_until: Instant,
    next_turn: Option<Instant>,
    last_charged: Instant,
}

impl Pace {
    /// With 0, there is no limit.
    pub fn of(commands_per_second: u32) -> Pace {
        let interval = Duration::from_secs(1).checked_div(commands_per_second).unwrap_or_default();
        let now = Instant::now();
        Pace { interval, paid_until: now, next_turn: None, last_charged: now }
    }

    pub fn charge(&mut self, commands: u32) {
        if commands > 0 {
            let now = Instant::now();
            self.last_charged = now;
            self.paid_until = self.paid_until.max(now) + self.interval * commands;
            self.next_turn = self.paid_until.checked_sub(self.interval * BURST).filter(|&turn| turn > now);
        }
    }

    /// When the last command was taken, which saves reading the clock again.
    pub fn last_charged(&self) -> Instant {
        self.last_charged
    }

    /// When the client may next be heard, if it is over its rate.
    pub fn next_turn(&self) -> Option<Instant> {
        self.next_turn.filter(|&turn| turn > Instant::now())
    }
}
