//! Asking for passwords, testing them and hashing them. A password is the bytes typed, and is never text.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::Prompt;

use super::connection::{Connection, Flow};
use crate::host::Credentials;
use crate::passwords::{self, Match};

impl Connection {
    /// Spaces at either end are no part of it.
    pub(super) async fn ask_password(&mut self, text: Value, prompt: Value) -> Flow<Vec<u8>> {
        self.prompt(text, Prompt::hidden(self.text(prompt)));
        Ok(self.read_line().await?.as_bytes().trim_ascii().to_vec())
    }

    pub(super) async fn test_password(
        &mut self,
        key: &str,
        credentials: &Credentials,
        typed: &[u8],
    ) -> Result<Match, Value> {
        self.pass.test_password(&self.shared.hasher, key, credentials, typed).await
    }

    /// Asks twice. An empty answer gives up.
    pub(super) async fn choose_password(&mut self) -> Flow<Option<Vec<u8>>> {
        let mut remark = message!(match self.wire.is_plain() {
            true => "login.unencrypted",
            false => "login.password_advice",
        });
        loop {
            let password = self.ask_password(remark, message!("login.choose_password")).await?;
            remark = match passwords::objection(&password) {
                _ if password.is_empty() => return Ok(None),
                Some(objection) => objection,
                None if self.ask_password(Value::NOTHING, message!("login.repeat_password")).await?
                    == password =>
                {
                    return Ok(Some(password));
                }
                None => message!("login.passwords_differ"),
            };
        }
    }

    pub(super) async fn hash(&mut self, password: &[u8]) -> Result<String, Value> {
        self.pass.spend_login()?;
        self.shared.hasher.hash(password).await.map_err(|error| {
            tracing::error!("{error:#}");
            message!("login.cannot_hash")
        })
    }
}
