//! What the studio is told of the running game.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_world::{Millis, Rights};
use serde::Serialize;
use serde_json::json;

use super::{Host, now, shown};

const MOST_FAULTS_KEPT: usize = 200;
const MOST_ACCOUNTS_FOUND: usize = 50;

#[derive(Clone)]
pub struct Staff {
    pub name: String,
    /// It stays the same through a renaming, and no later account of the same name has it.
    pub identity: String,
    pub rights: Rights,
}

#[derive(Serialize)]
pub struct Player {
    pub name: String,
    pub room: String,
    pub address: IpAddr,
}

#[derive(Serialize)]
pub struct Report {
    kind: String,
    room: String,
    from: String,
    text: String,
    time: Millis,
}

/// The id of the room that a room's key, or a copy's, stands for.
fn room_id(key: &str) -> String {
    key.split_once('#').map_or(key, |(id, _)| id).into()
}

impl Host {
    /// `hash` is the one that the password matched, in case it has been changed since.
    pub fn staff(&self, key: &str, hash: &str, address: IpAddr) -> Result<Staff, Value> {
        let account = self.registry.accounts.get(key).filter(|account| account.hash == hash);
        let account = account.ok_or(message!("login.password_just_changed"))?;
        self.ban_on(key, address).map_or(Ok(()), Err)?;
        let first_name = account.former_names.first().map_or(key, String::as_str);
        Ok(Staff {
            name: shown(key),
            identity: format!("{first_name}-{}", account.created),
            rights: account.rights(),
        })
    }

    pub fn players(&self) -> Vec<Player> {
        let player = |key: &str, address| {
            Some(Player { name: shown(key), room: room_id(self.world.whereabouts(key)?), address })
        };
        let mut players: Vec<_> =
            self.links.values().filter_map(|it| player(&it.key, it.link.address)).collect();
        players.sort_by(|one, other| one.name.cmp(&other.name));
        players
    }

    pub(super) fn note_fault(&mut self, report: String) {
        tracing::warn!("{report}");
        self.faults.push_front((now(), report));
        self.faults.truncate(MOST_FAULTS_KEPT);
    }

    /// The newest first.
    pub fn faults(&self) -> impl Iterator<Item = &(Millis, String)> {
        self.faults.iter()
    }

    pub fn script_times(&self) -> BTreeMap<String, Duration> {
        self.world.script_times().map(|(pack, time)| (pack.to_owned(), time)).collect()
    }

    /// In the order of the `reports` command.
    pub fn reports(&self) -> Vec<Report> {
        let reports = self.world.reports().iter().map(|letter| Report {
            kind: letter.subject.split(' ').next().unwrap_or_default().to_owned(),
            room: room_id(letter.subject.splitn(3, ' ').nth(2).unwrap_or_default()),
            from: letter.from.clone(),
            text: letter.body.clone(),
            time: letter.sent,
        });
        reports.collect()
    }

    /// By part of a name, or by the start of an address.
    pub fn find_accounts(&self, words: &str) -> serde_json::Value {
        let words = words.trim().to_lowercase();
        let found = self.registry.accounts.iter().filter(|(key, account)| {
            key.contains(&words) || account.last_address.is_some_and(|it| it.to_string().starts_with(&words))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|(key, account)| (**key != words, std::cmp::Reverse(account.last_login)));
        let described = found.into_iter().take(MOST_ACCOUNTS_FOUND).map(|(key, account)| {
            let ban = self.registry.bans.get(key).filter(|ban| ban.is_in_force());
            json!({
                "name": shown(key),
                "roles": super::orders::roles(account),
                "last_login": account.last_login,
                "last_address": account.last_address,
                "is_muted": account.muted_until > now(),
                "is_banned": ban.is_some(),
                "is_playing": self.world.session_of(key).is_some(),
            })
        });
        described.collect()
    }
}
