//! Changing a password and deleting a character. The connection asks, so no password enters the world.

use magesoul_protocol::Dialogue;

use super::connection::{Connection, Flow};
use crate::passwords::Match;

const WARNING: &str =
    "This deletes your character for good, with all that it owns and its mail. Enter alone keeps it.";

impl Connection {
    pub(super) async fn hold_dialogue(&mut self, dialogue: Dialogue) -> Flow {
        let outcome = match dialogue {
            Dialogue::ChangePassword => {
                self.change_password().await?.map_err(|why| format!("{why}Your password is unchanged."))
            }
            Dialogue::DeleteCharacter => {
                self.delete_character().await?.map_err(|why| format!("{why}Nothing was deleted."))
            }
        };
        if let Err(refusal) = outcome {
            let session = self.session;
            self.shared.host.send(move |host| host.end_dialogue(session, &refusal));
        }
        Ok(())
    }

    /// Returns the hash that the typed password matched, and how well.
    async fn prove_owner(&mut self, text: &str, prompt: &str) -> Flow<Result<(String, Match), String>> {
        let key = self.name.clone().unwrap_or_default();
        let typed = self.ask_password(text, prompt).await?;
        let Some(credentials) = self.credentials(&key).await?.ok().flatten().filter(|_| !typed.is_empty())
        else {
            return Ok(Err(String::new()));
        };
        Ok(match self.test_password(&key, &credentials, &typed).await {
            Ok(Match::Wrong) => Err("Wrong password. ".into()),
            Ok(outcome) => Ok((credentials.hash, outcome)),
            Err(refusal) => Err(format!("{refusal} ")),
        })
    }

    async fn change_password(&mut self) -> Flow<Result<(), String>> {
        let checked = match self.prove_owner("", "Your present password: ").await? {
            Ok((checked, _)) => checked,
            Err(why) => return Ok(Err(why)),
        };
        let Some(password) = self.choose_password().await? else { return Ok(Err(String::new())) };
        let session = self.session;
        let hash = self.hash(&password).await.map_err(|why| format!("{why} "));
        Ok(hash.map(|hash| self.shared.host.send(move |host| host.change_password(session, &checked, hash))))
    }

    async fn delete_character(&mut self) -> Flow<Result<(), String>> {
        let session = self.session;
        Ok(match self.prove_owner(WARNING, "To delete it, type your password: ").await? {
            Ok((_, Match::Inexact)) => Err("First type 'password' to choose a new one. ".into()),
            proved => proved
                .map(|(checked, _)| self.shared.host.send(move |host| host.delete_own(session, &checked))),
        })
    }
}
