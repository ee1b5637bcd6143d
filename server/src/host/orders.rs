//! What a host can do to accounts from a shell. Admins in the game use the same code.

use magesoul_content::message;
use magesoul_world::save::{character_prefix, show_character};
use magesoul_world::{Input, Millis, Storage};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::accounts::{Account, shown};
use super::{Host, Role};
use crate::store::reinstating::Reinstatement;

/// It crosses the control socket as JSON.
#[derive(Serialize, Deserialize)]
pub enum Order {
    List,
    Show {
        name: String,
    },
    SetRole {
        name: String,
        role: Role,
        pack: Option<String>,
        held: bool,
    },
    SetPassword {
        name: String,
        hash: String,
    },
    Rename {
        name: String,
        new_name: String,
    },
    Restore(Box<Reinstatement>),
    /// Only has all that has happened so far saved.
    Save,
    Delete {
        name: String,
    },
    Unban {
        target: String,
    },
    Health,
    Restart,
}

pub type Answer = Result<String, String>;

fn date(moment: Millis) -> String {
    humantime::format_rfc3339_seconds(
        std::time::UNIX_EPOCH + std::time::Duration::from_millis(moment.min(250_000_000_000_000)),
    )
    .to_string()
}

pub(super) fn roles(account: &Account) -> String {
    let general = [(account.admin, "admin"), (account.builder, "builder")]
        .into_iter()
        .filter(|(held, _)| *held)
        .map(|(_, role)| role.to_owned());
    let roles: Vec<_> =
        general.chain(account.packs.iter().map(|pack| format!("builder of {pack}"))).collect();
    if roles.is_empty() { "player".into() } else { roles.join(", ") }
}

impl Order {
    /// Whether it is answered only once saved.
    pub fn changes_something(&self) -> bool {
        !matches!(self, Order::List | Order::Show { .. } | Order::Save | Order::Health | Order::Restart)
    }
}

impl Host {
    pub fn obey(&mut self, by: &str, order: Order, answer: oneshot::Sender<Answer>) {
        let changes = order.changes_something();
        let outcome = match order {
            Order::Show { name } => return self.show(&name, answer),
            Order::List => Ok(self
                .registry
                .accounts
                .iter()
                .map(|(name, it)| format!("{name:<17} {}  {}\n", date(it.last_login), roles(it)))
                .collect()),
            Order::Health => self.health().map(|()| "ok".into()),
            Order::Restart => Err("No server is running.".into()),
            Order::SetRole { name, role, pack, held } => self.set_role(&name, role, pack.as_deref(), held),
            Order::SetPassword { name, hash } => {
                self.change_account(&name, |account| account.reset_password(hash)).map(|()| {
                    self.expel(&name, message!("server.password_reset"));
                    format!("The password of {} is reset.", shown(&name))
                })
            }
            Order::Rename { name, new_name } => self.rename(&name, &new_name),
            Order::Restore(plan) => self.restore(&plan),
            Order::Save => Ok(String::new()),
            Order::Delete { name } => self.delete(&name),
            Order::Unban { target } => self.unban(&target),
        };
        outcome.iter().filter(|_| changes).for_each(|done| self.audit(by, done));
        _ = answer.send(outcome);
    }

    pub(super) fn set_role(&mut self, name: &str, role: Role, pack: Option<&str>, held: bool) -> Answer {
        if role == Role::Admin && pack.is_some() {
            return Err("An admin has every pack, so a pack goes only with `builder`.".into());
        }
        self.change_account(name, |account| match (role, pack.map(str::to_lowercase)) {
            (Role::Admin, _) => account.admin = held,
            (Role::Builder, Some(pack)) if held => _ = account.packs.insert(pack),
            (Role::Builder, Some(pack)) => _ = account.packs.remove(&pack),
            (Role::Builder, None) => {
                account.builder = held;
                account.packs.retain(|_| held);
            }
        })?;
        let roles = roles(self.account(name)?);
        if let Some(session) = self.world.session_of(name) {
            self.reply(session, message!("server.rights", roles = &roles));
        }
        Ok(format!("{} is now: {roles}.", shown(name)))
    }

    fn delete(&mut self, name: &str) -> Answer {
        let key = name.to_lowercase();
        if !self.registry.damaged.contains(&key) {
            self.account(name)?;
        }
        self.delete_account(&key);
        self.review_damage();
        Ok(format!("{} is deleted.", shown(name)))
    }

    fn show(&mut self, name: &str, answer: oneshot::Sender<Answer>) {
        let mut shown = match self.account(name) {
            Err(missing) => return drop(answer.send(Err(missing))),
            Ok(account) => serde_json::json!({
                "name": name.to_lowercase(),
                "admin": account.admin,
                "builder": account.builder,
                "packs": account.packs,
                "former_names": account.former_names,
                "ssh_keys": account.ssh_keys,
                "created": date(account.created),
                "last_login": date(account.last_login),
                "last_address": account.last_address,
                "muted_until": (account.muted_until > super::now()).then(|| date(account.muted_until)),
                "playing": self.world.session_of(name).is_some(),
            }),
        };
        self.world.apply(Input::SaveEverything);
        self.take_transaction();
        match self.store.reader.read(&character_prefix(name)).and_then(show_character) {
            Ok(serde_json::Value::Object(parts)) => {
                for (part, value) in parts {
                    shown[part] = value;
                }
                if let Some(room) = self.world.whereabouts(name) {
                    shown["character"]["room"] = room.into();
                }
            }
            other => shown["unreadable"] = other.err().into(),
        }
        _ = answer.send(Ok(format!("{shown:#}")));
    }
}
