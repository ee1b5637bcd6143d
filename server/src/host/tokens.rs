//! Tokens by which a client comes back to its character after a dropped link, with no password.

use aws_lc_rs::digest::{SHA256, digest};
use magesoul_content::message;
use magesoul_protocol::{Frame, Gmcp, Module};
use magesoul_world::{Millis, SessionId};
use rand::distr::{Alphanumeric, SampleString};

use super::accounts::{Account, Token};
use super::links::{Link, Verdict};
use super::{Host, now};

/// Counted from when a link opens or drops.
const LIFETIME: Millis = 24 * 3_600_000;
const SECRET_LETTERS: usize = 40;

/// The password's hash is part of it, so that a new password ends the token.
fn fingerprint(token: &str, account: &Account) -> Vec<u8> {
    digest(&SHA256, format!("{}{token}", account.hash).as_bytes()).as_ref().to_vec()
}

impl Host {
    /// Ends any earlier token, and sends another if the client wants one.
    pub fn replace_token(&mut self, session: SessionId) {
        let Some(playing) = self.links.get(&session) else { return };
        let key = playing.key.clone();
        let link = playing.link.clone();
        if !link.abilities.wants(Module::Resume) {
            return self.end_token(&key);
        }
        let token = format!("{key}.{}", Alphanumeric.sample_string(&mut rand::rng(), SECRET_LETTERS));
        _ = self.change_account(&key, |account| {
            account.token =
                Some(Token { fingerprint: fingerprint(&token, account), until: now() + LIFETIME });
        });
        let messages = vec![Gmcp::new("Char.Resume.Token", &serde_json::json!({ "token": token }))];
        link.frames.send(Frame { messages, ..Frame::default() });
    }

    pub(super) fn renew_token(&mut self, key: &str) {
        self.change_token(key, |token| Some(Token { until: now() + LIFETIME, ..token }));
    }

    pub(super) fn end_token(&mut self, key: &str) {
        self.change_token(key, |_| None);
    }

    fn change_token(&mut self, key: &str, change: impl FnOnce(Token) -> Option<Token>) {
        if self.registry.accounts.get(key).is_some_and(|account| account.token.is_some()) {
            _ = self.change_account(key, |account| account.token = account.token.take().and_then(change));
        }
    }

    pub fn log_in_by_token(&mut self, key: String, token: &str, link: Link, verdict: Verdict) {
        let fits = |account: &&Account| {
            account
                .token
                .as_ref()
                .is_some_and(|it| it.until > now() && it.fingerprint == fingerprint(token, account))
        };
        match self.registry.accounts.get(&key).filter(fits).map(|account| account.hash.clone()) {
            Some(hash) => {
                self.renew_token(&key);
                self.log_in(key, &hash, link, verdict);
            }
            None => _ = verdict.send(Err(message!("login.again"))),
        }
    }
}
