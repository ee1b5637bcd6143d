//! From the greeting to the game: the guided dialogue, and `create` and `connect` on one line.
//! Nothing typed here is logged or echoed back, except a name that is known to be one.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::Prompt;
use magesoul_protocol::telnet::{Input, Line};
use serde_json::json;

use super::connection::{Claim, Connection, End, Flow};
use super::proxy;
use crate::host::{self, Credentials, Host, checked_name};
use crate::passwords::{self, Match};

const PASSWORD_TRIES: usize = 3;
const HINT: Value = Value::Message("login.hint", Vec::new());

/// A name in lower case, or what to say before asking for another.
pub(super) type Attempt = Result<String, Value>;

fn with_shortcuts(first: Value) -> Attempt {
    let shortcuts = message!("login.shortcuts");
    Err(message!("lists.sentences", first, last = shortcuts))
}

/// The first word as text, and the rest as it was typed, since that may be a password.
fn split_word(line: &[u8]) -> (String, &[u8]) {
    let line = line.trim_ascii();
    let (word, rest) = line.split_at(line.iter().position(|&byte| byte == b' ').unwrap_or(line.len()));
    (Line::from(word.to_vec()).into_text(), rest.trim_ascii())
}

/// A web page can make a browser post lines of its choosing to any port, from inside the visitor's network.
fn is_http(word: &str, rest: &[u8]) -> bool {
    word.eq_ignore_ascii_case("host:")
        || (word.bytes().all(|letter| letter.is_ascii_uppercase())
            && split_word(rest).1.starts_with(b"HTTP/"))
}

/// Returns a refusal from a function whose outer result is the connection's own fate.
macro_rules! or_refuse {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(refusal) => return Ok(Err(refusal.into())),
        }
    };
}
pub(super) use or_refuse;

impl Connection {
    pub(super) async fn call<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Flow<T> {
        self.shared.host.call(job).await.ok_or(End::Closed)
    }

    pub(super) async fn log_in(&mut self, claim: Claim) -> Flow<String> {
        if let Claim::Returning(name) = claim {
            let key = name.clone();
            let link = self.link();
            let verdict = self
                .shared
                .host
                .request(|host, verdict| host.resume(key, link, verdict))
                .await
                .ok_or(End::Closed)?;
            return verdict.map(|()| name).or_else(|refusal| self.close_with(refusal));
        }
        self.await_introduction().await?;
        let address = self.pass.address;
        let mut text =
            self.call(move |host| host.greet(address)).await?.or_else(|refusal| self.close_with(refusal))?;
        if let Claim::SshKey { name, key } = claim {
            self.say(std::mem::take(&mut text));
            let (link, own) = (self.link(), name.clone());
            let verdict = self
                .shared
                .host
                .request(move |host, verdict| host.log_in_by_ssh_key(own, &key, link, verdict));
            match verdict.await.ok_or(End::Closed)? {
                Ok(()) => return Ok(name),
                Err(refusal) => text = self.text(refusal),
            }
        }
        text.end_line().newline().append(&self.text(HINT)).newline();
        loop {
            // Someone who is only coming back need not be greeted.
            if !matches!(self.wire.next_input(), Some(Input::Token(_))) {
                self.prompt(std::mem::take(&mut text), Prompt::shown(self.text(message!("login.name"))));
            }
            let attempt = match self.read_input().await? {
                Input::Line(line) => self.obey_line(&line).await?,
                Input::Credentials { name, password } => self.connect_by_message(&name, &password).await?,
                Input::Token(token) => match self.connect_by_token(token).await? {
                    Ok(name) => return Ok(name),
                    refused => refused,
                },
                Input::LineTooLong | Input::Key(_) | Input::StatusWanted | Input::PackageWanted => continue,
            };
            match attempt {
                Ok(name) => {
                    let session = self.session;
                    self.shared.host.send(move |host| host.replace_token(session));
                    return Ok(name);
                }
                Err(refusal) => _ = text.append(&self.text(refusal)).end_line(),
            }
        }
    }

    async fn obey_line(&mut self, line: &Line) -> Flow<Attempt> {
        let (word, rest) = split_word(line.as_bytes());
        let (name, password) = split_word(rest);
        let language = self.shared.host.language();
        let is = |list| language.is(list, &word);
        match (word.to_lowercase().as_str(), name.as_str()) {
            ("", _) => Ok(Err(Value::NOTHING)),
            _ if is_http(&word, rest) => self.close_with(message!("login.not_the_web")),
            ("proxy", "TCP4" | "TCP6") => {
                proxy::warn_of_unlisted(self.pass.address, "proxy.telnet");
                Ok(Err(Value::NOTHING))
            }
            (_, "") if is("quit") => self.close_with(message!("login.goodbye")),
            (_, "") if is("login_help") || is("create") || is("connect") => Ok(with_shortcuts(HINT)),
            _ if is("create") => self.create(&name, password).await,
            _ if is("connect") => self.connect(&name, password).await,
            (_, name) if is("recover") && !name.is_empty() => self.recover(name).await,
            (_, "") => self.greet_name(&word).await,
            _ => Ok(with_shortcuts(message!("login.one_word"))),
        }
    }

    async fn connect_by_message(&mut self, name: &str, password: &str) -> Flow<Attempt> {
        let attempt = self.connect(name, password.as_bytes()).await?;
        let result = match &attempt {
            Ok(_) => json!({ "success": true }),
            Err(why) => json!({ "success": false, "message": self.shared.host.words(why) }),
        };
        self.send_message("Char.Login.Result", &result);
        Ok(attempt)
    }

    async fn connect_by_token(&mut self, token: String) -> Flow<Attempt> {
        let name = token.split('.').next().unwrap_or_default().to_owned();
        let link = self.link();
        let key = name.clone();
        let verdict =
            self.shared.host.request(move |host, verdict| host.log_in_by_token(key, &token, link, verdict));
        let verdict = verdict.await.ok_or(End::Closed)?;
        if verdict.is_err() {
            self.send_message("Char.Resume.Refused", &json!(null));
        }
        Ok(verdict.map(|()| name))
    }

    pub(super) async fn credentials(&mut self, key: &str) -> Flow<Result<Option<Credentials>, Value>> {
        let key = key.to_owned();
        self.call(move |host| host.credentials(&key)).await
    }

    async fn may_create(&mut self, key: &str) -> Flow<Result<(), Value>> {
        let key = key.to_owned();
        let address = self.pass.address;
        self.call(move |host| host.may_create(&key, address)).await
    }

    async fn greet_name(&mut self, name: &str) -> Flow<Attempt> {
        let key = or_refuse!(checked_name(name));
        if or_refuse!(self.credentials(&key).await?).is_some() {
            return self.connect(&key, b"").await;
        }
        or_refuse!(self.may_create(&key).await?);
        let name = host::shown(&key);
        let answer = self
            .ask(message!("login.nobody_yet", name), Prompt::shown(self.text(message!("login.make_one"))))
            .await?;
        if self.shared.host.language().is("yes", &answer) {
            self.create(&key, b"").await
        } else {
            Ok(Err(HINT))
        }
    }

    /// With no password, it asks for one.
    async fn connect(&mut self, name: &str, password: &[u8]) -> Flow<Attempt> {
        let key = or_refuse!(checked_name(name));
        let credentials =
            or_refuse!(or_refuse!(self.credentials(&key).await?).ok_or(message!("login.no_such_character")));
        let mut remark = Value::NOTHING;
        for _ in 0..if password.is_empty() { PASSWORD_TRIES } else { 1 } {
            let typed = if password.is_empty() {
                self.ask_password(remark.clone(), message!("login.password")).await?
            } else {
                password.to_owned()
            };
            let hash = match or_refuse!(self.test_password(&key, &credentials, &typed).await) {
                Match::Right => credentials.hash,
                Match::Inexact => or_refuse!(self.renew_password(&key, credentials.hash).await?),
                Match::Wrong => {
                    remark = message!("login.wrong_password");
                    continue;
                }
            };
            return self.enter_as(key, hash).await;
        }
        let hint = message!("login.lost_password", name = host::shown(&key));
        Ok(Err(message!("lists.sentences", first = remark, last = hint)))
    }

    /// `hash` is the one that the password matched.
    pub(super) async fn enter_as(&mut self, key: String, hash: String) -> Flow<Attempt> {
        let name = key.clone();
        let link = self.link();
        let verdict = self.shared.host.request(move |host, verdict| host.log_in(name, &hash, link, verdict));
        Ok(verdict.await.ok_or(End::Closed)?.map(|()| key))
    }

    /// Returns the hash that has replaced `old`.
    async fn renew_password(&mut self, key: &str, old: String) -> Flow<Result<String, Value>> {
        self.say(message!("login.new_password_needed"));
        let password = or_refuse!(self.choose_password().await?.ok_or(message!("login.password_unchanged")));
        let new = or_refuse!(self.hash(&password).await);
        let key = key.to_owned();
        let address = self.pass.address;
        self.call(move |host| host.renew_password(&key, address, &old, &new).map(|()| new)).await
    }

    /// With no password, it asks for one, and the new character is asked its first questions.
    async fn create(&mut self, name: &str, password: &[u8]) -> Flow<Attempt> {
        let key = or_refuse!(checked_name(name));
        let guided = password.is_empty();
        or_refuse!(self.may_create(&key).await?);
        let password =
            if guided { or_refuse!(self.choose_password().await?.ok_or(HINT)) } else { password.to_owned() };
        or_refuse!(passwords::objection(&password).map_or(Ok(()), Err));
        or_refuse!(self.pass.spend_creation());
        let name = key.clone();
        let hash = or_refuse!(self.hash(&password).await);
        let link = self.link();
        let code = or_refuse!(self.call(move |host| host.create(&name, hash, link, guided)).await?);
        self.show_recovery_code(&key, code);
        Ok(Ok(key))
    }
}
