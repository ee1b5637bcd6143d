//! Accounts and bans: the host's own records, which are saved in the same cuts as the world's.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use magesoul_world::save::Record;
use magesoul_world::save::codec::{Unreadable, decode, encode};
use magesoul_world::{Millis, Rights};
use serde::{Deserialize, Serialize};

use super::Host;

pub(super) const HOST_PREFIX: &str = "host/";
const ACCOUNTS: &str = "host/account/";
const BANS: &str = "host/ban/";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Role {
    Builder,
    Admin,
}

/// Saved as it stands, in format 1.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Account {
    pub hash: String,
    pub admin: bool,
    pub builder: bool,
    pub packs: BTreeSet<String>,
    pub muted_until: Millis,
    pub created: Millis,
    pub last_login: Millis,
    pub last_address: Option<IpAddr>,
    pub token: Option<Token>,
}

/// Saved as it stands, in format 1.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Token {
    pub fingerprint: Vec<u8>,
    pub until: Millis,
}

/// Saved as it stands, in format 1.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ban {
    pub until: Option<Millis>,
    pub reason: String,
    pub by: String,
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
pub(super) struct Registry {
    /// By name in lower case.
    pub accounts: BTreeMap<String, Account>,
    /// Names whose account cannot be read. Nobody may log in to one, or take it.
    pub damaged: BTreeSet<String>,
    /// By name in lower case, or by address range.
    pub bans: BTreeMap<String, Ban>,
}

pub fn account_key(name: &str) -> String {
    format!("{ACCOUNTS}{name}")
}

pub fn verify_host_record(record: &Record) -> Result<(), Unreadable> {
    Registry::default().add(record)
}

impl Registry {
    pub fn read(records: &[Record]) -> Registry {
        let mut registry = Registry::default();
        for record in records {
            if let Err(why) = registry.add(record) {
                tracing::warn!("the record `{}` is left as it is, because {why}", record.key);
                registry.damaged.extend(record.key.strip_prefix(ACCOUNTS).map(str::to_owned));
            }
        }
        registry
    }

    fn add(&mut self, record: &Record) -> Result<(), Unreadable> {
        match (record.key.strip_prefix(ACCOUNTS), record.key.strip_prefix(BANS)) {
            (Some(name), _) => _ = self.accounts.insert(name.to_owned(), decode(&record.bytes)?),
            (_, Some(target)) => _ = self.bans.insert(target.to_owned(), decode(&record.bytes)?),
            _ => return Err(Unreadable::Damaged("its key is of no known kind".into())),
        }
        Ok(())
    }
}

impl Host {
    pub(super) fn account(&self, name: &str) -> Result<&Account, String> {
        let (key, registry) = (name.to_lowercase(), &self.registry);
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
        self.world.put_record(account_key(key), Some(encode(&account)));
        self.world.set_rights(key, account.rights());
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
        self.world.erase(key);
        for waiting in self.loading.get_mut(key).map(std::mem::take).unwrap_or_default() {
            waiting.refuse("That character has just been deleted.");
        }
    }

    pub(super) fn put_ban(&mut self, target: &str, ban: Option<Ban>) {
        self.world.put_record(format!("{BANS}{target}"), ban.as_ref().map(encode));
        _ = match ban {
            Some(ban) => self.registry.bans.insert(target.to_owned(), ban),
            None => self.registry.bans.remove(target),
        };
    }
}
