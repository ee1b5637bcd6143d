//! Putting back one character from a backup, and saying first what that changes.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use magesoul_content::Links;
use magesoul_world::Millis;
use magesoul_world::save::{
    CHARACTER_PREFIX, Excerpt, Holdings, Record, WORLD_PREFIX, character_prefix, creation_time, item_in,
    reinstate, with_changes,
};
use serde::{Deserialize, Serialize};

use super::Database;
use crate::host::{ACCOUNTS, Account, HostKind, account_key, migrate_format_1, shown};

/// All that a database holds which may be one character's.
struct Belongings {
    account: Option<Account>,
    records: Vec<Record>,
    created: Option<Millis>,
}

impl Belongings {
    fn read(database: &Database, key: &str) -> Result<Belongings> {
        let prefixes = [account_key(key), character_prefix(key), WORLD_PREFIX.to_owned()];
        let mut records =
            prefixes.iter().map(|it| database.records(it)).collect::<Result<Vec<_>, _>>()?.concat();
        if database.is_format_1()? {
            let changes = migrate_format_1(&records);
            records = with_changes(records, changes);
        }
        let account = records.iter().find(|record| record.key == account_key(key));
        Ok(Belongings {
            account: account.and_then(|record| HostKind::decode(&record.bytes).ok()),
            created: creation_time(key, &records),
            records,
        })
    }

    fn has_character(&self) -> bool {
        self.records.iter().any(|record| record.key.starts_with(CHARACTER_PREFIX))
    }

    /// Whether the name has since been taken by someone else. Where damage hides that, it is assumed.
    fn is_another(&self, old: &Belongings) -> bool {
        match (&self.account, &old.account, self.created) {
            (Some(account), Some(old), _) => account.created != old.created,
            (.., Some(created)) => Some(created) != old.created,
            _ => self.account.is_some(),
        }
    }
}

/// A restore that has been checked and not yet made. It crosses the control socket as JSON.
#[derive(Serialize, Deserialize)]
pub struct Reinstatement {
    /// The name in lower case.
    pub key: String,
    pub excerpt: Vec<Record>,
    /// As it was then. It is used only if there is none now, so that a new password or a lost right stays so.
    pub account: Option<Account>,
    backup: String,
}

/// The name that a character has been given since it had this one.
fn later_name(database: &Database, key: &str, then: &Account) -> Result<Option<String>> {
    let is_same =
        |now: Account| now.created == then.created && now.former_names.iter().any(|name| name == key);
    let accounts = database.records(ACCOUNTS)?;
    let same = accounts.iter().find(|record| HostKind::decode(&record.bytes).is_ok_and(is_same));
    Ok(same.map(|record| record.key[ACCOUNTS.len()..].to_owned()))
}

fn holdings(records: &[Record]) -> Result<Holdings, String> {
    let links = Links::default();
    Ok(Excerpt::read(records, &links)?.holdings(&links))
}

fn listed<'a>(heading: &str, things: impl Iterator<Item = &'a String>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    things.for_each(|thing| *counts.entry(thing).or_default() += 1);
    let line =
        |(thing, count)| if count > 1 { format!("\n  {thing} ({count})") } else { format!("\n  {thing}") };
    (!counts.is_empty()).then(|| heading.to_owned() + &counts.into_iter().map(line).collect::<String>())
}

impl Reinstatement {
    pub fn read(backup: &Path, name: &str, database: &Database) -> Result<Reinstatement> {
        let key = name.to_lowercase();
        let name = shown(name);
        let source = Database::read_only(backup)?;
        let present = Belongings::read(database, &key)?;
        let mut old = Belongings::read(&source, &key)?;
        for former in present.account.iter().flat_map(|account| account.former_names.iter().rev()) {
            if !old.has_character() || present.is_another(&old) {
                old = Belongings::read(&source, former)?;
            }
        }
        ensure!(old.has_character(), "{} has no character called {name}", backup.display());
        let later = old.account.as_ref().map(|account| later_name(database, &key, account)).transpose()?;
        if let Some(later) = later.flatten().filter(|later| *later != key) {
            bail!("{name} is now called {}, so restore them by that name", shown(&later));
        }
        ensure!(
            !present.is_another(&old),
            "the {name} in the game now is another character, made since the backup, and perhaps by someone else. \
             To give the name back to the old one, rename or delete the new one, as with \
             `magesoul account delete {name}`, and then restore again"
        );
        ensure!(
            present.account.is_some() || old.account.is_some(),
            "in the backup, the account of {name} cannot be read"
        );
        let excerpt =
            Excerpt::read(&old.records, &Links::default()).map_err(|why| anyhow!("in the backup, {why}"))?;
        let account = old.account.map(|account| Account { token: None, ..account });
        Ok(Reinstatement { key, excerpt: excerpt.records(), account, backup: backup.display().to_string() })
    }

    pub fn preview(&self, database: &Database) -> Result<String> {
        let then = holdings(&self.excerpt).map_err(|why| anyhow!(why))?;
        // One that has been deleted or damaged has nothing.
        let now = holdings(&Belongings::read(database, &self.key)?.records).unwrap_or_default();
        let mut lines = vec![format!("Restoring {} from {} changes this:", shown(&self.key), self.backup)];
        for (figure, value) in &then.figures {
            let present = now.figures.get(figure).unwrap_or(&0);
            lines.extend((present != value).then(|| format!("  {figure}: from {present} to {value}")));
        }
        let regained: BTreeMap<_, _> =
            then.things.iter().filter(|(id, _)| !now.things.contains_key(id)).collect();
        let lost = now.things.iter().filter(|(id, _)| !then.things.contains_key(id)).map(|(_, thing)| thing);
        let mut doubled = Vec::new();
        database.visit("", |record| {
            if let Some((thing, carrier)) =
                item_in(&record).and_then(|(id, by)| Some((regained.get(&id)?, by)))
            {
                let place =
                    carrier.map_or("which lies in the world".into(), |by| format!("which {} has", shown(by)));
                doubled.extend((carrier != Some(&self.key)).then(|| format!("{thing}, {place}")));
            }
        })?;
        lines.extend(listed("These come back:", regained.into_values()));
        lines.extend(listed("These were gained since, and are lost:", lost));
        lines.push(
            listed("These then exist twice:", doubled.iter()).unwrap_or("No thing then exists twice.".into()),
        );
        let money =
            |it: &Holdings| ["coins", "bank"].iter().filter_map(|figure| it.figures.get(figure)).sum::<i64>();
        if money(&then) > money(&now) {
            lines.push(format!(
                "Any coins that went to others then exist twice. See `magesoul trace {}`.",
                self.key
            ));
        }
        Ok(lines.join("\n"))
    }

    /// For a game that is not running. The caller holds the folder's lock.
    pub fn commit(&self, database: &mut Database) -> Result<()> {
        let present = Belongings::read(database, &self.key)?;
        let mut changes =
            reinstate(&self.key, &self.excerpt, &present.records).map_err(|why| anyhow!(why))?;
        if present.account.is_none() {
            let account = self.account.as_ref().context("there is no account to restore")?;
            changes.insert(account_key(&self.key), Some(HostKind::encode(account)));
        }
        Ok(database.commit(&changes)?)
    }

    pub fn outcome(&self) -> String {
        format!("Restored {} from {}.", shown(&self.key), self.backup)
    }
}
