//! Changing a password and deleting a character. The connection asks, so no password enters the world.

use magesoul_protocol::{Dialogue, Prompt};

use super::connection::{Connection, Flow};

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

    /// Returns the hash that the typed password matched.
    async fn prove_owner(&mut self, text: &str, prompt: &str) -> Flow<Result<String, String>> {
        let (key, typed) =
            (self.name.clone().unwrap_or_default(), self.ask(text, Prompt::hidden(prompt)).await?);
        let Some(credentials) = self.credentials(&key).await?.ok().flatten().filter(|_| !typed.is_empty())
        else {
            return Ok(Err(String::new()));
        };
        Ok(match self.test_password(&key, &credentials, &typed).await {
            Ok(true) => Ok(credentials.hash),
            Ok(false) => Err("Wrong password. ".into()),
            Err(refusal) => Err(format!("{refusal} ")),
        })
    }

    async fn change_password(&mut self) -> Flow<Result<(), String>> {
        let checked = match self.prove_owner("", "Your present password: ").await? {
            Ok(checked) => checked,
            Err(why) => return Ok(Err(why)),
        };
        let Some(password) = self.choose_password().await? else { return Ok(Err(String::new())) };
        let (session, hash) = (self.session, self.hash(&password).await.map_err(|why| format!("{why} ")));
        Ok(hash.map(|hash| self.shared.host.send(move |host| host.change_password(session, &checked, hash))))
    }

    async fn delete_character(&mut self) -> Flow<Result<(), String>> {
        let (session, checked) =
            (self.session, self.prove_owner(WARNING, "To delete it, type your password: ").await?);
        Ok(checked.map(|checked| self.shared.host.send(move |host| host.delete_own(session, &checked))))
    }
}
