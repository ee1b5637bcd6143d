//! What a player must give their password for. The connection asks, so no password enters the world.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::Dialogue;

use super::connection::{Connection, Flow};
use crate::passwords::Match;

impl Connection {
    pub(super) async fn hold_dialogue(&mut self, dialogue: Dialogue) -> Flow {
        let (outcome, result) = match dialogue {
            Dialogue::ChangePassword => (self.change_password().await?, message!("login.password_unchanged")),
            Dialogue::DeleteCharacter => (self.delete_character().await?, message!("login.nothing_deleted")),
            Dialogue::RecoveryCode => (self.renew_recovery_code().await?, message!("login.code_unchanged")),
            Dialogue::SshKeys => (self.change_ssh_keys().await?, message!("login.keys_unchanged")),
        };
        if let Err(why) = outcome {
            let refusal =
                if why.is_empty() { result } else { message!("lists.sentences", first = why, last = result) };
            let session = self.session;
            self.shared.host.send(move |host| host.end_dialogue(session, refusal));
        }
        Ok(())
    }

    /// Returns the hash that the typed password matched, and how well.
    pub(super) async fn prove_owner(
        &mut self,
        text: Value,
        prompt: Value,
    ) -> Flow<Result<(String, Match), Value>> {
        let key = self.name.clone().unwrap_or_default();
        let typed = self.ask_password(text, prompt).await?;
        let Some(credentials) = self.credentials(&key).await?.ok().flatten().filter(|_| !typed.is_empty())
        else {
            return Ok(Err(Value::NOTHING));
        };
        Ok(match self.test_password(&key, &credentials, &typed).await {
            Ok(Match::Wrong) => Err(message!("login.wrong_password")),
            Ok(outcome) => Ok((credentials.hash, outcome)),
            Err(refusal) => Err(refusal),
        })
    }

    async fn change_password(&mut self) -> Flow<Result<(), Value>> {
        let checked = match self.prove_owner(Value::NOTHING, message!("login.present_password")).await? {
            Ok((checked, _)) => checked,
            Err(why) => return Ok(Err(why)),
        };
        let Some(password) = self.choose_password().await? else { return Ok(Err(Value::NOTHING)) };
        let session = self.session;
        let hash = self.hash(&password).await;
        Ok(hash.map(|hash| self.shared.host.send(move |host| host.change_password(session, &checked, hash))))
    }

    async fn delete_character(&mut self) -> Flow<Result<(), Value>> {
        let session = self.session;
        let warning = message!("login.delete_warning");
        Ok(match self.prove_owner(warning, message!("login.delete_password")).await? {
            Ok((_, Match::Inexact)) => Err(message!("login.new_password_first")),
            proved => proved
                .map(|(checked, _)| self.shared.host.send(move |host| host.delete_own(session, &checked))),
        })
    }
}
