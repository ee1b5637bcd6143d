//! Asking for passwords, testing them and hashing them. A password is the bytes typed, and is never text.

use magesoul_protocol::Prompt;

use super::connection::{Connection, Flow};
use crate::host::Credentials;
use crate::passwords::{self, Match};

impl Connection {
    /// Spaces at either end are no part of it.
    pub(super) async fn ask_password(&mut self, text: &str, prompt: &str) -> Flow<Vec<u8>> {
        self.prompt(text, Prompt::hidden(prompt));
        Ok(self.read_line().await?.as_bytes().trim_ascii().to_vec())
    }

    pub(super) async fn test_password(
        &mut self,
        key: &str,
        credentials: &Credentials,
        typed: &[u8],
    ) -> Result<Match, &'static str> {
        self.pass.may_guess(key, credentials.last_address)?;
        self.pass.spend_login()?;
        let outcome = self.shared.hasher.compare(typed, &credentials.hash).await;
        if outcome == Match::Wrong {
            tracing::info!(name = key, address = %self.pass.address, "wrong password");
            self.pass.guessed_wrong(key);
        }
        Ok(outcome)
    }

    /// Asks twice. An empty answer gives up.
    pub(super) async fn choose_password(&mut self) -> Flow<Option<Vec<u8>>> {
        let warning = if self.wire.is_plain() { "Telnet is not encrypted. " } else { "" };
        let mut remark = format!("{warning}Do not use a password that guards anything else.");
        loop {
            let password = self.ask_password(&remark, "Choose a password: ").await?;
            remark = match passwords::objection(&password) {
                _ if password.is_empty() => return Ok(None),
                Some(objection) => objection,
                None if self.ask_password("", "Type the password again: ").await? == password => {
                    return Ok(Some(password));
                }
                None => "Those were not the same.".into(),
            };
        }
    }

    pub(super) async fn hash(&mut self, password: &[u8]) -> Result<String, String> {
        self.pass.spend_login()?;
        self.shared.hasher.hash(password).await.map_err(|error| {
            tracing::error!("{error:#}");
            "The server cannot take a password just now.".to_owned()
        })
    }
}
