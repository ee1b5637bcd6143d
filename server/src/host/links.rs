//! Between connections and the world: letting players in, their lines, and their frames.

use std::net::IpAddr;
use std::time::Instant;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::{Abilities, Module, Text};
use magesoul_world::save::character_prefix;
use magesoul_world::{Arrival, Entrance, Input, SessionId};
use tokio::sync::oneshot;

use super::accounts::{Account, shown};
use super::{Host, now};
use crate::net::Outlet;
use crate::store::StoreJob;

const NAME_LETTERS: std::ops::RangeInclusive<usize> = 3..=16;
const DAMAGED: Value = Value::Message("login.damaged", Vec::new());

/// The world thread's end of a connection.
#[derive(Clone)]
pub struct Link {
    pub session: SessionId,
    pub address: IpAddr,
    pub abilities: Abilities,
    pub frames: Outlet,
}

pub(super) struct Playing {
    pub link: Link,
    /// The name in lower case.
    pub key: String,
}

/// What a connection needs in order to test a password.
pub struct Credentials {
    pub hash: String,
    pub last_address: Option<IpAddr>,
}

pub(super) type Verdict = oneshot::Sender<Result<(), Value>>;

pub(super) struct Waiting {
    link: Link,
    verdict: Verdict,
}

impl Waiting {
    pub fn refuse(self, reason: Value) {
        _ = self.verdict.send(Err(reason));
    }
}

/// The name in lower case, if a character could have it.
pub fn checked_name(name: &str) -> Result<String, Value> {
    let fits = NAME_LETTERS.contains(&name.len()) && name.bytes().all(|letter| letter.is_ascii_alphabetic());
    fits.then(|| name.to_ascii_lowercase()).ok_or_else(|| {
        message!("login.name_letters", least = *NAME_LETTERS.start(), most = *NAME_LETTERS.end())
    })
}

impl Host {
    /// The greeting, or why this address is kept out.
    pub fn greet(&self, address: IpAddr) -> Result<Text, Value> {
        self.ban_on("", address).map_or_else(|| Ok(self.world.content().start.greeting.to_text()), Err)
    }

    /// Nothing if the name is free.
    pub fn credentials(&self, name: &str) -> Result<Option<Credentials>, Value> {
        if self.registry.damaged.contains(name) {
            return Err(DAMAGED);
        }
        Ok(self
            .registry
            .accounts
            .get(name)
            .map(|account| Credentials { hash: account.hash.clone(), last_address: account.last_address }))
    }

    pub fn may_create(&self, key: &str, address: IpAddr) -> Result<(), Value> {
        self.check_is_free(key).and_then(|()| self.may_enter(key, address))
    }

    pub(super) fn check_is_free(&self, key: &str) -> Result<(), Value> {
        let content = self.world.content();
        let is_spell = content.spells.ids().any(|spell| content.spells.bare_name(spell) == key);
        match self.credentials(key)? {
            Some(_) => Err(message!("login.name_taken")),
            None if is_spell || magesoul_world::is_reserved_name(content, key) => {
                Err(message!("login.name_reserved"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn may_enter(&self, key: &str, address: IpAddr) -> Result<(), Value> {
        let is_admin = self.registry.accounts.get(key).is_some_and(|account| account.admin);
        let is_full = self.limits.players > 0
            && self.links.len() >= self.limits.players as usize
            && self.world.session_of(key).is_none();
        let refusal = self.doors.refusal().or_else(|| is_full.then(|| message!("login.game_full")));
        self.ban_on(key, address).or(refusal.filter(|_| !is_admin)).map_or(Ok(()), Err)
    }

    /// Returns the new character's recovery code.
    pub fn create(&mut self, key: &str, hash: String, link: Link, guided: bool) -> Result<String, Value> {
        self.may_create(key, link.address)?;
        self.put_account(key, Account { hash, created: now(), ..Account::default() });
        tracing::info!(name = key, address = %link.address, "character created");
        let code = self.replace_recovery_code(key)?;
        self.enter(key, link, Entrance::New { guided }).map(|()| code)
    }

    /// `hash` is the one that the password matched, in case it has been changed since.
    fn may_log_in(&self, key: &str, hash: &str, address: IpAddr) -> Result<(), Value> {
        if !self.account(key).is_ok_and(|account| account.hash == hash) {
            return Err(message!("login.password_just_changed"));
        }
        self.may_enter(key, address)
    }

    /// Replaces a hash that cannot tell its owner's password from others.
    pub fn renew_password(&mut self, key: &str, address: IpAddr, old: &str, new: &str) -> Result<(), Value> {
        self.may_log_in(key, old, address)?;
        // It may not have been the owner, so the host can see who it was.
        self.audit(key, &format!("replaced an inexact password, from {address}"));
        self.change_account(key, |account| account.hash = new.to_owned()).map_err(Value::from)
    }

    pub fn log_in(&mut self, key: String, hash: &str, link: Link, verdict: Verdict) {
        match self.may_log_in(&key, hash, link.address) {
            Ok(()) => self.admit(key, link, Entrance::Returning, verdict),
            Err(refusal) => _ = verdict.send(Err(refusal)),
        }
    }

    /// Takes back a connection that has been kept through a restart in place.
    pub fn resume(&mut self, key: String, link: Link, verdict: Verdict) {
        self.admit(key, link, Entrance::Resuming, verdict);
    }

    /// Lets in someone whose right to play is settled.
    fn admit(&mut self, key: String, link: Link, entrance: Entrance, verdict: Verdict) {
        if self.world.is_present(&key) {
            _ = verdict.send(self.enter(&key, link, entrance));
            return;
        }
        let first = !self.loading.contains_key(&key);
        self.loading.entry(key.clone()).or_default().push(Waiting { link, verdict });
        if first {
            let prefix = character_prefix(&key);
            let handle = self.handle.clone();
            let then = move |outcome| handle.send(move |host| host.fetched(&key, outcome));
            self.store.send(StoreJob::Prefetch(prefix, Box::new(then)));
        }
    }

    fn fetched(&mut self, key: &str, outcome: Result<(), String>) {
        for Waiting { link, verdict } in self.loading.remove(key).unwrap_or_default() {
            let outcome = outcome.clone().map_err(|why| {
                tracing::error!(name = key, "cannot load a character: {why}");
                match self.damage.has_been_met() {
                    true => DAMAGED,
                    false => message!("login.disk_unreadable"),
                }
            });
            _ = verdict.send(outcome.and_then(|()| self.enter(key, link, Entrance::Returning)));
        }
    }

    pub(super) fn enter(&mut self, key: &str, link: Link, entrance: Entrance) -> Result<(), Value> {
        if link.frames.is_closed() && !matches!(entrance, Entrance::New { .. }) {
            return Err(Value::NOTHING);
        }
        let arrival = Arrival {
            name: key.to_owned(),
            rights: self.account(key)?.rights(),
            abilities: link.abilities,
            entrance,
        };
        if let Err(why) = self.world.try_apply(Input::Join(link.session, Box::new(arrival))) {
            tracing::error!(name = key, "a character cannot be read: {why}");
            self.tell_admins(format!("The character {} cannot be read: {why}", shown(key)));
            self.suspect_damage();
            return Err(DAMAGED);
        }
        if entrance != Entrance::Resuming {
            tracing::info!(name = key, address = %link.address, "logged in");
            self.change_account(key, |account| {
                account.last_login = now();
                account.last_address = Some(link.address);
            })?;
        }
        self.links.insert(link.session, Playing { link, key: key.to_owned() });
        Ok(())
    }

    pub fn input(&mut self, session: SessionId, line: String, sent: Instant) {
        // How the tests prove recovery. A release build has no such door.
        let is_trigger = cfg!(debug_assertions)
            && std::env::var_os("MAGESOUL_TEST_PANIC_AFTER").is_some_and(|it| *it == *line);
        self.world.apply(Input::Line(session, line));
        assert!(!is_trigger, "a panic was asked for");
        self.unanswered.push(sent);
    }

    pub fn go_on(&mut self, session: SessionId) {
        self.world.apply(Input::GoOn(session));
    }

    pub fn cut_line_short(&mut self, session: SessionId) {
        self.world.apply(Input::CutLineShort(session));
    }

    pub fn key(&mut self, session: SessionId, key: &str, sent: Instant) {
        self.world.apply(Input::Key(session, key.to_owned()));
        self.unanswered.push(sent);
    }

    /// One reading of the clock does for all the commands of a turn, since their answers go out together.
    pub(super) fn time_commands(&mut self) {
        if !self.unanswered.is_empty() {
            let now = Instant::now();
            for sent in self.unanswered.drain(..) {
                self.metrics.command_seconds.observe((now - sent).as_secs_f64());
            }
        }
    }

    pub fn set_abilities(&mut self, session: SessionId, abilities: Abilities) {
        let Some(playing) = self.links.get_mut(&session) else { return };
        let before = std::mem::replace(&mut playing.link.abilities, abilities);
        self.world.apply(Input::SetAbilities(session, abilities));
        if abilities.wants(Module::Resume) && !before.wants(Module::Resume) {
            self.replace_token(session);
        }
    }

    pub fn disconnect(&mut self, session: SessionId) {
        if let Some(playing) = self.links.remove(&session) {
            tracing::info!(name = playing.key, "link lost");
            self.world.apply(Input::Disconnect(session));
            self.renew_token(&playing.key);
        }
    }

    /// For a connection that ends, or is parked, because the server is stopping or restarting.
    pub fn suspend(&mut self, session: SessionId) {
        if let Some(playing) = self.links.remove(&session) {
            self.world.apply(Input::Suspend(session));
            self.renew_token(&playing.key);
        }
    }

    /// Sends every answer, and up to this many other frames.
    pub(super) fn send_frames(&mut self, unasked: usize) {
        let frames = self.world.take_some_frames(unasked);
        let closing: Vec<_> =
            frames.iter().filter(|(_, frame)| frame.close).map(|&(session, _)| session).collect();
        let mut round = self.courier.round(frames.iter().map(|(_, frame)| frame));
        for (session, frame) in frames {
            if let Some(playing) = self.links.get(&session) {
                round.send(&playing.link.frames, frame);
            }
        }
        drop(round);
        for session in closing {
            if let Some(playing) = self.links.remove(&session) {
                tracing::info!(name = playing.key, "left");
                if !self.world.is_present(&playing.key) {
                    self.end_token(&playing.key);
                }
            }
        }
    }

    pub fn end_dialogue(&mut self, session: SessionId, text: impl Into<Value>) {
        self.world.apply(Input::EndDialogue(session, self.handle.words(text)));
    }

    pub(super) fn expel(&mut self, name: &str, farewell: impl Into<Value>) {
        self.world.apply(Input::Expel { name: name.to_owned(), farewell: self.handle.words(farewell) });
    }

    /// The account that a session still plays, if its password is still the one that was checked.
    pub(super) fn owner(&self, session: SessionId, checked: &str) -> Option<String> {
        let key = &self.links.get(&session)?.key;
        (self.world.session_of(key) == Some(session) && self.account(key).ok()?.hash == checked)
            .then(|| key.clone())
    }

    pub fn change_password(&mut self, session: SessionId, checked: &str, hash: String) {
        match self.owner(session, checked).map(|key| self.change_account(&key, |account| account.hash = hash))
        {
            Some(Ok(())) => {
                self.replace_token(session);
                self.world.apply(Input::ConfirmWhenSaved(
                    session,
                    self.handle.words(message!("login.password_changed")),
                ));
            }
            _ => self.reply(session, message!("login.password_changed_elsewhere")),
        }
        self.end_dialogue(session, "");
    }

    pub fn delete_own(&mut self, session: SessionId, checked: &str) {
        match self.owner(session, checked) {
            Some(key) => {
                self.audit(&key, "deleted their own character");
                self.delete_account(&key);
            }
            None => self.end_dialogue(session, message!("login.nothing_deleted")),
        }
    }
}
