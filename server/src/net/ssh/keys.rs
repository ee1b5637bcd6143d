//! The server's own key, and the dialogue in which a player registers theirs.

use std::io::Write;

use anyhow::Result;
use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::Prompt;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};

use crate::host::MOST_SSH_KEYS;
use crate::net::connection::{Connection, Flow};
use crate::net::login::or_refuse;
use crate::store::drafts::Draft;
use crate::store::{Folder, privacy};

/// It is made once. One that cannot be read is never replaced, since every player's client would raise an alarm.
pub(super) fn host_key(data: &Folder) -> Result<PrivateKey> {
    let path = data.host_key();
    if !path.exists() {
        let text = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?.to_openssh(LineEnding::LF)?;
        let draft = Draft::beside(&path)?;
        privacy::create_file(&draft.path("key"))?.write_all(text.as_bytes())?;
        draft.settle("key", &path)?;
    }
    let key = PrivateKey::from_openssh(std::fs::read(path)?)?;
    tracing::info!(fingerprint = %key.fingerprint(HashAlg::Sha256), "SSH host key");
    Ok(key)
}

pub(super) fn is_same(line: &str, key: &PublicKey) -> bool {
    PublicKey::from_openssh(line).is_ok_and(|own| own.key_data() == key.key_data())
}

/// What the player's answer makes of their keys.
fn changed(mut keys: Vec<String>, answer: &str) -> Result<Vec<String>, Value> {
    match (answer.parse::<usize>(), PublicKey::from_openssh(answer)) {
        (Ok(number), _) if (1..=keys.len()).contains(&number) => _ = keys.remove(number - 1),
        (_, Ok(key)) => {
            keys.retain(|line| !is_same(line, &key));
            keys.push(answer.to_owned());
        }
        _ if answer.is_empty() => return Err(Value::NOTHING),
        _ => return Err(message!("login.not_a_key")),
    }
    if keys.len() > MOST_SSH_KEYS {
        Err(message!("login.too_many_keys", most = MOST_SSH_KEYS))
    } else {
        Ok(keys)
    }
}

impl Connection {
    pub(in crate::net) async fn change_ssh_keys(&mut self) -> Flow<Result<(), Value>> {
        let (checked, _) = or_refuse!(self.prove_owner(Value::NOTHING, message!("login.password")).await?);
        let name = self.name.clone().unwrap_or_default();
        let keys = self.call(move |host| host.ssh_keys(&name)).await?;
        let mut list = self.text(if keys.is_empty() { Value::NOTHING } else { message!("login.keys") });
        for (number, key) in (1..).zip(keys.iter().filter_map(|line| PublicKey::from_openssh(line).ok())) {
            list.end_line().line(&format!(
                "  {number}  {}  {}",
                key.fingerprint(HashAlg::Sha256),
                key.comment()
            ));
        }
        let answer = self.ask(list.into(), Prompt::shown(self.text(message!("login.key_question")))).await?;
        let keys = or_refuse!(changed(keys, &answer));
        let session = self.session;
        self.shared.host.send(move |host| host.change_ssh_keys(session, &checked, keys));
        Ok(Ok(()))
    }
}
