//! From the greeting to the game: the guided dialogue, and `create` and `connect` on one line.
//! Nothing typed here is logged or echoed back, except a name that is known to be one.

use magesoul_protocol::telnet::Input;
use magesoul_protocol::{Prompt, Text};
use serde_json::{Value, json};

use super::connection::{Connection, End, Flow};
use crate::host::{Credentials, Host};
use crate::passwords;

const NAME_LETTERS: std::ops::RangeInclusive<usize> = 3..=16;
const PASSWORD_TRIES: usize = 3;
const HINT: &str = "Type your character's name, or a new name to make one.";
const SHORTCUTS: &str =
    "'connect NAME PASSWORD' and 'create NAME PASSWORD' do it all in one line, and 'quit' leaves.";

/// A name in lower case, or what to say before asking for another.
type Attempt = Result<String, String>;

fn checked_name(name: &str) -> Attempt {
    let fits = NAME_LETTERS.contains(&name.len()) && name.bytes().all(|letter| letter.is_ascii_alphabetic());
    fits.then(|| name.to_ascii_lowercase()).ok_or_else(|| {
        format!("A name is {} to {} letters, from A to Z.", NAME_LETTERS.start(), NAME_LETTERS.end())
    })
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// A web page can make a browser post lines of its choosing to any port, from inside the visitor's network.
fn is_http(line: &str) -> bool {
    let (word, rest) = split_word(line);
    word.eq_ignore_ascii_case("host:")
        || (word.bytes().all(|letter| letter.is_ascii_uppercase()) && split_word(rest).1.starts_with("HTTP/"))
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

impl Connection {
    pub(super) async fn call<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Flow<T> {
        self.shared.host.call(job).await.ok_or(End::Closed)
    }

    /// `returning` is someone who was playing before a restart in place.
    pub(super) async fn log_in(&mut self, returning: Option<String>) -> Flow<String> {
        if let Some(name) = returning {
            let (key, link) = (name.clone(), self.link());
            let verdict = self
                .shared
                .host
                .request(|host, verdict| host.resume(key, link, verdict))
                .await
                .ok_or(End::Closed)?;
            return verdict.map(|()| name).or_else(|refusal| self.close_with(&refusal));
        }
        self.await_introduction().await?;
        let address = self.pass.address;
        let mut text =
            self.call(move |host| host.greet(address)).await?.or_else(|refusal| self.close_with(&refusal))?;
        text.end_line().newline().line(HINT);
        loop {
            // Someone who is only coming back need not be greeted.
            if !matches!(self.wire.next_input(), Some(Input::Token(_))) {
                self.prompt(std::mem::take(&mut text), Prompt::shown("What is your name? "));
            }
            let attempt = match self.read_input().await? {
                Input::Line(line) => self.obey_line(line.trim()).await?,
                Input::Credentials { name, password } => self.connect_by_message(&name, &password).await?,
                Input::Token(token) => match self.connect_by_token(token).await? {
                    Ok(name) => return Ok(name),
                    refused => refused,
                },
                Input::LineTooLong | Input::Key(_) | Input::StatusWanted => continue,
            };
            match attempt {
                Ok(name) => {
                    let session = self.session;
                    self.shared.host.send(move |host| host.replace_token(session));
                    return Ok(name);
                }
                Err(refusal) => _ = text.append(&Text::from(refusal)).end_line(),
            }
        }
    }

    async fn obey_line(&mut self, line: &str) -> Flow<Attempt> {
        let (word, rest) = split_word(line);
        let (name, password) = split_word(rest);
        match (word.to_lowercase().as_str(), name) {
            ("", _) => Ok(Err(String::new())),
            _ if is_http(line) => self.close_with("This port is for telnet, not for the web."),
            ("quit", "") => self.close_with("Goodbye."),
            ("help" | "?" | "who" | "new" | "create" | "connect", "") => {
                Ok(Err(format!("{HINT} {SHORTCUTS}")))
            }
            ("create", _) => self.create(name, password).await,
            ("connect", _) => self.connect(name, password).await,
            (_, "") => self.greet_name(word).await,
            _ => Ok(Err(format!("A name is one word. {SHORTCUTS}"))),
        }
    }

    async fn connect_by_message(&mut self, name: &str, password: &str) -> Flow<Attempt> {
        let attempt = self.connect(name, password).await?;
        let result = match &attempt {
            Ok(_) => json!({ "success": true }),
            Err(why) => json!({ "success": false, "message": why }),
        };
        self.send_message("Char.Login.Result", &result);
        Ok(attempt)
    }

    async fn connect_by_token(&mut self, token: String) -> Flow<Attempt> {
        let (name, link) = (token.split('.').next().unwrap_or_default().to_owned(), self.link());
        let key = name.clone();
        let verdict =
            self.shared.host.request(move |host, verdict| host.log_in_by_token(key, &token, link, verdict));
        let verdict = verdict.await.ok_or(End::Closed)?;
        if verdict.is_err() {
            self.send_message("Char.Resume.Refused", &Value::Null);
        }
        Ok(verdict.map(|()| name))
    }

    pub(super) async fn credentials(&mut self, key: &str) -> Flow<Result<Option<Credentials>, String>> {
        let key = key.to_owned();
        self.call(move |host| host.credentials(&key)).await
    }

    async fn may_create(&mut self, key: &str) -> Flow<Result<(), String>> {
        let (key, address) = (key.to_owned(), self.pass.address);
        self.call(move |host| host.may_create(&key, address)).await
    }

    async fn greet_name(&mut self, name: &str) -> Flow<Attempt> {
        let key = or_refuse!(checked_name(name));
        if or_refuse!(self.credentials(&key).await?).is_some() {
            return self.connect(&key, "").await;
        }
        or_refuse!(self.may_create(&key).await?);
        let shown = key[..1].to_uppercase() + &key[1..];
        let answer = self
            .ask(
                format!("Nobody here is called {shown} yet."),
                Prompt::shown("Make a new character of that name? (yes/no) "),
            )
            .await?;
        if ["y", "yes"].contains(&answer.to_lowercase().as_str()) {
            self.create(&key, "").await
        } else {
            Ok(Err(HINT.into()))
        }
    }

    /// With no password, it asks for one.
    async fn connect(&mut self, name: &str, password: &str) -> Flow<Attempt> {
        let key = or_refuse!(checked_name(name));
        let credentials = or_refuse!(
            or_refuse!(self.credentials(&key).await?)
                .ok_or("There is no character of that name. Type the name alone to make one.")
        );
        let mut remark = "";
        for _ in 0..if password.is_empty() { PASSWORD_TRIES } else { 1 } {
            let typed = if password.is_empty() {
                self.ask(remark, Prompt::hidden("Password: ")).await?
            } else {
                password.to_owned()
            };
            if or_refuse!(self.test_password(&key, &credentials, &typed).await) {
                let (name, link) = (key.clone(), self.link());
                let verdict = self
                    .shared
                    .host
                    .request(move |host, verdict| host.log_in(name, &credentials.hash, link, verdict));
                return Ok(verdict.await.ok_or(End::Closed)?.map(|()| key));
            }
            remark = "Wrong password.";
        }
        Ok(Err(remark.into()))
    }

    pub(super) async fn test_password(
        &mut self,
        key: &str,
        credentials: &Credentials,
        typed: &str,
    ) -> Result<bool, &'static str> {
        self.pass.may_guess(key, credentials.last_address)?;
        self.pass.spend_login()?;
        let right = self.shared.hasher.matches(typed, &credentials.hash).await;
        if !right {
            tracing::info!(name = key, address = %self.pass.address, "wrong password");
            self.pass.guessed_wrong(key);
        }
        Ok(right)
    }

    /// Asks twice. An empty answer gives up.
    pub(super) async fn choose_password(&mut self) -> Flow<Option<String>> {
        let warning = if self.wire.is_plain() { "Telnet is not encrypted. " } else { "" };
        let mut remark = format!("{warning}Do not use a password that guards anything else.");
        loop {
            let password = self.ask(remark, Prompt::hidden("Choose a password: ")).await?;
            remark = match passwords::objection(&password) {
                _ if password.is_empty() => return Ok(None),
                Some(objection) => objection,
                None if self.ask("", Prompt::hidden("Type the password again: ")).await? == password => {
                    return Ok(Some(password));
                }
                None => "Those were not the same.".into(),
            };
        }
    }

    pub(super) async fn hash(&mut self, password: &str) -> Result<String, String> {
        self.pass.spend_login()?;
        self.shared.hasher.hash(password).await.map_err(|error| {
            tracing::error!("{error:#}");
            "The server cannot take a password just now.".to_owned()
        })
    }

    /// With no password, it asks for one, and the new character is asked its first questions.
    async fn create(&mut self, name: &str, password: &str) -> Flow<Attempt> {
        let (key, guided) = (or_refuse!(checked_name(name)), password.is_empty());
        or_refuse!(self.may_create(&key).await?);
        let password =
            if guided { or_refuse!(self.choose_password().await?.ok_or(HINT)) } else { password.to_owned() };
        or_refuse!(passwords::objection(&password).map_or(Ok(()), Err));
        or_refuse!(self.pass.spend_creation());
        let (name, hash, link) = (key.clone(), or_refuse!(self.hash(&password).await), self.link());
        Ok(self.call(move |host| host.create(&name, hash, link, guided)).await?.map(|()| key))
    }
}
