//! What is known of damage to the database, which fails the health check.

use super::{Command, Host};

const HEADLINE: &str = "the database is damaged";

#[derive(Default)]
pub(super) struct Damage {
    /// What the store has run into. Only a restore mends it, so it lasts as long as the process.
    met: Option<String>,
    /// What the last reading of the whole database found, with what to do.
    found: Option<String>,
}

impl Damage {
    pub fn verdict(&self) -> Result<(), String> {
        self.found.as_ref().or(self.met.as_ref()).map_or(Ok(()), |what| Err(format!("{HEADLINE}\n{what}")))
    }

    pub fn has_been_met(&self) -> bool {
        self.met.is_some()
    }
}

impl Host {
    pub(super) fn note_damage(&mut self, why: String) {
        if self.damage.met.is_none() {
            tracing::error!("{HEADLINE}: {why}");
            self.damage.met = Some(why);
            self.ask_process(Command::Examine);
        }
    }

    /// For a record that cannot be decoded, unless the damage has been reported already.
    pub(super) fn suspect_damage(&self) {
        if self.damage.found.is_none() {
            self.ask_process(Command::Examine);
        }
    }

    /// For when damaged records may have been deleted.
    pub(super) fn review_damage(&self) {
        if self.damage.found.is_some() {
            self.ask_process(Command::Examine);
        }
    }

    pub fn examined(&mut self, found: Option<String>) {
        if let Some(report) = found.as_ref().filter(|_| found != self.damage.found) {
            tracing::error!("{HEADLINE}. {}", report.replace('\n', " "));
            self.tell_staff(None, &format!("The database is damaged.\n{report}"));
        }
        self.damage.found = found;
    }
}
