//! Accounts and bans: the host's own records, which are saved in the same transactions as the world's.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_state::saved;
use magesoul_world::save::Record;
use magesoul_world::save::codec::{self, Unreadable};
use magesoul_world::{Input, Millis, Rights};
use serde::{Deserialize, Serialize};

use super::Host;

pub(super) const HOST_PREFIX: &str = "host/";
/// Of both kinds.
const VERSION: u8 = 1;
pub const ACCOUNTS: &str = "host/account/";

/// Every kind of record that the host saves. A key is made and recognised only through this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKind {
    Account,
    Ban,
}

impl HostKind {
    pub const ALL: [HostKind; 2] = [HostKind::Account, HostKind::Ban];

    fn prefix(self) -> &'static str {
        match self {
            HostKind::Account => ACCOUNTS,
            HostKind::Ban => "host/ban/",
        }
    }

    fn key(self, name: &str) -> String {
        format!("{}{name}", self.prefix())
    }

    pub fn encode(value: &impl Serialize) -> Vec<u8> {
        codec::encode(VERSION, value)
    }

    pub fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
        codec::decode(VERSION, bytes)
    }

    /// The kind that a key names, and the record's name.
    pub fn of(key: &str) -> Option<(HostKind, &str)> {
        HostKind::ALL.into_iter().find_map(|kind| Some((kind, key.strip_prefix(kind.prefix())?)))
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Role {
    Builder,
    Admin,
}

saved! {
    pub struct Account {
        pub hash: String,
        pub admin: bool,
        pub builder: bool,
        pub packs: BTreeSet<String>,
        pub muted_until: Millis,
        pub created: Millis,
        pub last_login: Millis,
        pub last_address: Option<IpAddr>,
        pub token: Option<Token>,
        /// A hash of the code. It is empty if there is none.
        pub recovery: Vec<u8>,
        /// Public keys, as OpenSSH writes them.
        pub ssh_keys: Vec<String>,
        /// Oldest first, so that an older backup can be searched.
        pub former_names: Vec<String>,
    }

    pub struct Token {
        pub fingerprint: Vec<u8>,
        pub until: Millis,
    }

    pub struct Ban {
        pub until: Option<Millis>,
        pub reason: String,
        pub by: String,
    }
}

impl Account {
    pub fn rights(&self) -> Rights {
        Rights {
            admin: self.admin,
            builder: self.builder,
            packs: self.packs.clone(),
            muted_until: self.muted_until,
        }
    }
}

#[derive(Default)]
pub struct Registry {
    /// By name in lower case.
    pub accounts: BTreeMap<String, Account>,
    /// Names whose account cannot be read. Nobody may log in to one, or take it.
    pub damaged: BTreeSet<String>,
    /// By name in lower case, or by address range.
    pub bans: BTreeMap<String, Ban>,
}

pub fn account_key(name: &str) -> String {
    HostKind::Account.key(name)
}

/// A name as players see it, however it was typed. An address is left as it is.
pub fn shown(name: &str) -> String {
    let mut shown = name.to_ascii_lowercase();
    if !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        shown[..1].make_ascii_uppercase();
    }
    shown
}

pub fn verify_host_record(record: &Record) -> Result<(), Unreadable> {
    if magesoul_world::save::format1::is_its(&record.bytes) {
        return super::format1::converted(record).map(drop);
    }
    Registry::default().add(record)
}

impl Registry {
    pub fn read(records: &[Record]) -> Registry {
        let mut registry = Registry::default();
        for record in records {
            if let Err(why) = registry.add(record) {
                tracing::warn!("the record `{}` is left as it is, because {why}", record.key);
                if let Some((HostKind::Account, name)) = HostKind::of(&record.key) {
                    registry.damaged.insert(name.to_owned());
                }
            }
        }
        registry
    }

    fn add(&mut self, record: &Record) -> Result<(), Unreadable> {
        match HostKind::of(&record.key).ok_or(Unreadable::UnknownKind)? {
            (HostKind::Account, name) => {
                _ = self.accounts.insert(name.to_owned(), HostKind::decode(&record.bytes)?)
            }
            (HostKind::Ban, target) => {
                _ = self.bans.insert(target.to_owned(), HostKind::decode(&record.bytes)?)
            }
        }
        Ok(())
    }
}

impl Host {
    pub(super) fn account(&self, name: &str) -> Result<&Account, String> {
        let key = name.to_lowercase();
        let registry = &self.registry;
        registry.accounts.get(&key).ok_or_else(|| match registry.damaged.contains(&key) {
            true => {
                format!("The account `{key}` cannot be read. It can be restored from a backup, or deleted.")
            }
            false => format!(
                "There is no account `{key}`{}",
                Some(magesoul_content::did_you_mean(&key, registry.accounts.keys().map(String::as_str)))
                    .filter(|hint| !hint.is_empty())
                    .unwrap_or(".".into())
            ),
        })
    }

    pub(super) fn put_account(&mut self, key: &str, account: Account) {
        self.world.put_record(account_key(key), Some(HostKind::encode(&account)));
        self.world.apply(Input::SetRights(key.to_owned(), account.rights()));
        self.registry.accounts.insert(key.to_owned(), account);
    }

    pub(super) fn change_account(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Account),
    ) -> Result<(), String> {
        let mut account = self.account(name)?.clone();
        change(&mut account);
        self.put_account(&name.to_lowercase(), account);
        Ok(())
    }

    pub(super) fn delete_account(&mut self, key: &str) {
        self.registry.accounts.remove(key);
        self.registry.damaged.remove(key);
        self.world.put_record(account_key(key), None);
        self.world.apply(Input::Erase(key.to_owned()));
        self.refuse_waiting(key, &message!("login.just_deleted"));
    }

    /// Turns away those for whom the character's records are being read.
    pub(super) fn refuse_waiting(&mut self, key: &str, reason: &Value) {
        for waiting in self.loading.get_mut(key).map(std::mem::take).unwrap_or_default() {
            waiting.refuse(reason.clone());
        }
    }

    pub(super) fn put_ban(&mut self, target: &str, ban: Option<Ban>) {
        self.world.put_record(HostKind::Ban.key(target), ban.as_ref().map(HostKind::encode));
        _ = match ban {
            Some(ban) => self.registry.bans.insert(target.to_owned(), ban),
            None => self.registry.bans.remove(target),
        };
    }
}
