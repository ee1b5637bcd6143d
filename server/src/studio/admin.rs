//! What admins see of the game, and what they do to accounts.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Answer, Studio, Visit, locked, no_answer, parsed, refusal, unknown_call};
use crate::host::{self, Host, Order, Staff};
use crate::passwords;
use crate::serve::recent_log;

const MOST_LINES_SHOWN: usize = 300;
/// A search of staff actions reads this much of the end of their file.
const AUDIT_BYTES_READ: u64 = 16 << 20;
const MOST_COMMAND_BYTES: usize = 1000;

/// The newest first. Each has every one of the words, in any case.
fn matching<'a>(lines: impl DoubleEndedIterator<Item = &'a str>, words: &str) -> Vec<&'a str> {
    let words = words.to_lowercase();
    let fits = |line: &&str| {
        let line = line.to_lowercase();
        words.split_whitespace().all(|word| line.contains(word))
    };
    lines.rev().filter(fits).take(MOST_LINES_SHOWN).collect()
}

impl Studio {
    pub(super) async fn admin_call(
        self: &Arc<Self>,
        verb: &str,
        staff: Staff,
        visit: &Visit,
        body: &[u8],
    ) -> Answer {
        match verb {
            "overview" => self.overview(parsed(body)?).await,
            "reports" => self.ask_host(|host| json!(host.reports())).await,
            "log" => Ok(json!(matching(recent_log().iter().map(String::as_str), &parsed::<String>(body)?))),
            "actions" => {
                let words: String = parsed(body)?;
                self.in_turn(move |studio| studio.staff_actions(&words)).await
            }
            "accounts" => {
                let words: String = parsed(body)?;
                self.ask_host(move |host| host.find_accounts(&words)).await
            }
            "command" => {
                let line: String = parsed(body)?;
                if line.len() > MOST_COMMAND_BYTES || line.contains(char::is_control) {
                    return Err(refusal(format!(
                        "A command is one line of up to {MOST_COMMAND_BYTES} bytes."
                    )));
                }
                let address = visit.address;
                self.once_saved(
                    self.ask_host(move |host| host.obey_staff(&staff.name, address, &line)).await?,
                )
                .await
            }
            "password" => self.reset_password(staff, parsed(body)?).await,
            _ => Err(unknown_call()),
        }
    }

    async fn ask_host<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Answer<T> {
        self.host.call(job).await.ok_or_else(no_answer)
    }

    async fn once_saved(&self, answer: host::Answer) -> Answer {
        let said = answer.map_err(refusal)?;
        let saved = self.host.request(Host::flush).await.ok_or_else(no_answer)?;
        saved.map_err(|why| refusal(format!("{said} But that is not saved yet: {why}")))?;
        Ok(said.into())
    }

    async fn reset_password(&self, staff: Staff, (name, password): (String, String)) -> Answer {
        let password = password.as_bytes().trim_ascii();
        passwords::objection(password).map_or(Ok(()), |why| Err(refusal(self.host.words(why))))?;
        let order = Order::SetPassword { name, hash: self.hasher.hash(password).await? };
        let answer = self.host.request(move |host, answer| host.obey(&staff.name, order, answer)).await;
        self.once_saved(answer.ok_or_else(no_answer)?).await
    }

    /// The page already has the samples up to `since`.
    async fn overview(&self, since: u64) -> Answer {
        let (players, health) = self.ask_host(|host| (host.players(), host.health())).await?;
        let samples: Vec<_> = locked(&self.samples).iter().filter(|it| it.time > since).cloned().collect();
        let last_backup = Some(self.metrics.last_backup_timestamp_seconds.get()).filter(|&time| time > 0);
        Ok(
            json!({ "players": players, "trouble": health.err(), "samples": samples, "last_backup": last_backup }),
        )
    }

    fn staff_actions(&self, words: &str) -> Answer {
        let mut bytes = Vec::new();
        if let Ok(mut file) = File::open(self.data().audit_log()) {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(AUDIT_BYTES_READ)))?;
            file.read_to_end(&mut bytes)?;
        }
        let text = String::from_utf8_lossy(&bytes);
        Ok(matching(text.lines(), words)
            .into_iter()
            .filter_map(|it| serde_json::from_str::<Value>(it).ok())
            .collect())
    }
}
