//! Restoring and renaming a character while the game runs. Each is one transaction.

use magesoul_content::message;
use magesoul_world::Input;

use super::accounts::{account_key, shown};
use super::{Answer, Host, checked_name};
use crate::store::reinstating::Reinstatement;

impl Host {
    pub(super) fn restore(&mut self, plan: &Reinstatement) -> Answer {
        let key = &plan.key;
        let present = self.registry.accounts.get(key);
        if present.zip(plan.account.as_ref()).is_some_and(|(now, then)| now.created != then.created) {
            return Err(format!("Someone else has just taken the name {}.", shown(key)));
        }
        let account = present.or(plan.account.as_ref()).cloned().ok_or("There is no account to restore.")?;
        self.expel(key, message!("server.restored"));
        self.world.reinstate(key, &plan.excerpt)?;
        self.registry.damaged.remove(key);
        self.put_account(key, account);
        self.review_damage();
        Ok(plan.outcome())
    }

    pub(super) fn rename(&mut self, name: &str, new_name: &str) -> Answer {
        let mut account = self.account(name)?.clone();
        let old = name.to_lowercase();
        let new = checked_name(new_name).and_then(|new| self.check_is_free(&new).map(|()| new));
        let new = new.map_err(|refusal| self.handle.words(refusal))?;
        let news = message!("server.renamed", name = shown(&new));
        self.refuse_waiting(&old, &news);
        self.expel(&old, news);
        self.world.try_apply(Input::Rename { old: old.clone(), new: new.clone() })?;
        self.registry.accounts.remove(&old);
        self.world.put_record(account_key(&old), None);
        account.token = None;
        account.former_names.push(old.clone());
        self.put_account(&new, account);
        if let Some(ban) = self.registry.bans.get(&old).cloned() {
            self.put_ban(&old, None);
            self.put_ban(&new, Some(ban));
        }
        Ok(format!("{} is now called {}.", shown(&old), shown(&new)))
    }
}
