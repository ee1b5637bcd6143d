//! Recovery codes, with which a player who has lost their password chooses another.

use magesoul_content::language::Value;
use magesoul_content::message;

use super::connection::{Connection, Flow};
use super::login::{Attempt, or_refuse};
use crate::host::{Host, checked_name, shown};

impl Connection {
    /// The connection shows it, so that it never enters the world or a recording.
    pub(super) fn show_recovery_code(&mut self, key: &str, code: String) {
        self.say(message!("login.your_code", code, name = shown(key)));
    }

    pub(super) async fn recover(&mut self, name: &str) -> Flow<Attempt> {
        let key = or_refuse!(checked_name(name));
        let credentials =
            or_refuse!(or_refuse!(self.credentials(&key).await?).ok_or(message!("login.no_such_character")));
        let code = self.ask_password(Value::NOTHING, message!("login.code")).await?;
        or_refuse!(self.pass.may_guess(&key, credentials.last_address));
        or_refuse!(self.pass.spend_login());
        let asked = (key.clone(), code.clone());
        if !self.call(move |host| host.is_recovery_code(&asked.0, &asked.1)).await? {
            tracing::info!(name = key, address = %self.pass.address, "wrong recovery code");
            self.pass.guessed_wrong(&key);
            return Ok(Err(message!("login.wrong_code")));
        }
        let password = or_refuse!(self.choose_password().await?.ok_or(message!("login.password_unchanged")));
        let hash = or_refuse!(self.hash(&password).await);
        let (name, new, address) = (key.clone(), hash.clone(), self.pass.address);
        let next = or_refuse!(self.call(move |host| host.recover_account(&name, &code, new, address)).await?);
        self.shared.host.request(Host::flush).await;
        self.show_recovery_code(&key, next);
        self.enter_as(key, hash).await
    }

    pub(super) async fn renew_recovery_code(&mut self) -> Flow<Result<(), Value>> {
        let (checked, _) = or_refuse!(self.prove_owner(Value::NOTHING, message!("login.password")).await?);
        let session = self.session;
        let code = self.call(move |host| host.renew_recovery_code(session, &checked)).await?;
        let code = or_refuse!(code.ok_or(message!("login.password_just_changed")));
        self.shared.host.request(Host::flush).await;
        self.show_recovery_code(&self.name.clone().unwrap_or_default(), code);
        self.shared.host.send(move |host| host.end_dialogue(session, ""));
        Ok(Ok(()))
    }
}
