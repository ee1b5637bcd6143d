//! The ways in besides a password: a recovery code, and SSH keys.

use std::net::IpAddr;

use aws_lc_rs::digest::{SHA256, digest};
use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_world::{Input, SessionId};
use rand::seq::IndexedRandom;

use super::Host;
use super::accounts::Account;
use super::links::{Link, Verdict};

pub const MOST_SSH_KEYS: usize = 10;
/// None of these can be mistaken for another.
const CODE_LETTERS: &[u8] = b"ACDEFHJKLMNPQRTUVWXY3479";
const CODE_GROUPS: usize = 4;
const GROUP_LETTERS: usize = 5;

/// A code is too long to guess, so a quick hash is enough. Case, spaces and hyphens are no part of it.
fn fingerprint(code: &[u8]) -> Vec<u8> {
    let letters: Vec<_> =
        code.iter().filter(|it| it.is_ascii_alphanumeric()).map(u8::to_ascii_uppercase).collect();
    digest(&SHA256, &letters).as_ref().to_vec()
}

impl Account {
    /// For when the password may have been in other hands, which could have added ways in of their own.
    pub(super) fn reset_password(&mut self, hash: String) {
        self.hash = hash;
        self.recovery.clear();
        self.ssh_keys.clear();
    }
}

impl Host {
    pub(super) fn replace_recovery_code(&mut self, key: &str) -> Result<String, String> {
        let letter = || CODE_LETTERS.choose(&mut rand::rng()).map(|&letter| char::from(letter));
        let group = || std::iter::from_fn(letter).take(GROUP_LETTERS).collect::<String>();
        let code = std::iter::repeat_with(group).take(CODE_GROUPS).collect::<Vec<_>>().join("-");
        self.change_account(key, |account| account.recovery = fingerprint(code.as_bytes()))?;
        Ok(code)
    }

    /// `checked` is the hash that the player's password matched.
    pub fn renew_recovery_code(&mut self, session: SessionId, checked: &str) -> Option<String> {
        let key = self.owner(session, checked)?;
        self.audit(&key, "took a new recovery code");
        self.replace_recovery_code(&key).ok()
    }

    pub fn is_recovery_code(&self, key: &str, code: &[u8]) -> bool {
        self.account(key).is_ok_and(|account| account.recovery == fingerprint(code))
    }

    /// Spends a code on a new password, and returns the next code.
    pub fn recover_account(
        &mut self,
        key: &str,
        code: &[u8],
        hash: String,
        address: IpAddr,
    ) -> Result<String, Value> {
        if !self.is_recovery_code(key, code) {
            return Err(message!("login.wrong_code"));
        }
        self.may_enter(key, address)?;
        self.audit(key, &format!("set a new password with a recovery code, from {address}"));
        self.change_account(key, |account| account.reset_password(hash))?;
        Ok(self.replace_recovery_code(key)?)
    }

    pub fn ssh_keys(&self, name: &str) -> Vec<String> {
        self.registry.accounts.get(&name.to_lowercase()).map(|it| it.ssh_keys.clone()).unwrap_or_default()
    }

    pub fn change_ssh_keys(&mut self, session: SessionId, checked: &str, keys: Vec<String>) {
        if let Some(key) = self.owner(session, checked) {
            self.audit(&key, &format!("changed their SSH keys, and has {}", keys.len()));
            _ = self.change_account(&key, |account| account.ssh_keys = keys);
            self.world
                .apply(Input::ConfirmWhenSaved(session, self.handle.words(message!("login.keys_changed"))));
        }
        self.end_dialogue(session, "");
    }

    /// The connection has proved that it holds `ssh_key`, which may have been removed since.
    pub fn log_in_by_ssh_key(&mut self, key: String, ssh_key: &String, link: Link, verdict: Verdict) {
        match self.registry.accounts.get(&key).filter(|account| account.ssh_keys.contains(ssh_key)) {
            Some(account) => self.log_in(key, &account.hash.clone(), link, verdict),
            None => _ = verdict.send(Err(message!("login.again"))),
        }
    }
}
