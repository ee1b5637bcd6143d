//! `magesoul account`, `health`, `restart` and `trace`. Most ask the running server, and `account` can take its place.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use rand::distr::{Alphanumeric, SampleString};

use super::print;
use crate::cli::{AccountAction, Place, RightsChange};
use crate::host::{self, Answer, Host, Order};
use crate::metrics::Metrics;
use crate::passwords::Hasher;
use crate::settings::Settings;
use crate::store::{Folder, NotOurs};
use crate::{control, packs};

const NEW_PASSWORD_LENGTH: usize = 16;

pub(super) fn finish(work: impl Future<Output = Result<Answer>>) -> Result<()> {
    let answer = tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)?;
    let answer = answer.map_err(|refusal| anyhow!(refusal))?;
    if answer.is_empty() { Ok(()) } else { print(answer.trim_end()) }
}

pub fn health(place: &Place) -> Result<()> {
    finish(control::send(&Folder(Settings::find(place)?.data).control_socket(), &Order::Health))
}

pub fn restart(place: &Place) -> Result<()> {
    finish(control::restart(&Folder(Settings::find(place)?.data).control_socket()))
}

pub fn trace(words: &str, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    let folder = Folder::existing(&settings.data, &settings.backup_folder())?;
    super::backups::audit(&folder, &format!("trace {words}"))?;
    // A thing's name may be a player's words, which must not drive the terminal.
    print(magesoul_protocol::Text::from(crate::store::trace::search(&folder, words)?).as_str())
}

pub fn account(action: AccountAction, place: &Place) -> Result<()> {
    let settings = Settings::find(place)?;
    let set_role = |RightsChange { name, role, pack }, held| Order::SetRole { name, role, pack, held };
    finish(async {
        let order = match action {
            AccountAction::List => Order::List,
            AccountAction::Show { name } => Order::Show { name },
            AccountAction::Grant(change) => set_role(change, true),
            AccountAction::Revoke(change) => set_role(change, false),
            AccountAction::Rename { name, new_name } => Order::Rename { name, new_name },
            AccountAction::Delete { name } => Order::Delete { name },
            AccountAction::Unban { target } => Order::Unban { target },
            AccountAction::Password { name } => {
                // Made here, because a password given as an argument would be left in the shell's history.
                let password = Alphanumeric.sample_string(&mut rand::rng(), NEW_PASSWORD_LENGTH);
                let hash = Hasher::new(settings.passwords.memory_kib)?.hash(password.as_bytes()).await?;
                return Ok(deliver(Order::SetPassword { name, hash }, &settings)
                    .await?
                    .map(|done| format!("{done} It is now: {password}")));
            }
        };
        deliver(order, &settings).await
    })
}

async fn deliver(order: Order, settings: &Settings) -> Result<Answer> {
    let folder = Folder::existing(&settings.data, &settings.backup_folder())?;
    let _lock = match folder.lock() {
        Err(error) if error.is::<NotOurs>() => return control::send(&folder.control_socket(), &order).await,
        other => other?,
    };
    folder.make_private();
    let (commands, _unheard) = tokio::sync::mpsc::unbounded_channel();
    // The packs that the server was given hear of a deletion or a new name too.
    let mut folders = settings.pack_folders();
    if settings.origin.packs.is_empty() {
        let recorded = settings.origin.clone().with_recorded(&folder.last_start()).packs;
        folders.extend(recorded.into_iter().filter(|pack| pack.join("pack.toml").exists()));
    }
    let (host, world) = host::start(
        settings,
        packs::load(&folders, &settings.game.language)?.0,
        None,
        Arc::new(Metrics::new()),
        commands,
    )?;
    let answer = control::carry_out(order, &host).await;
    host.send(Host::stop);
    _ = world.thread.join();
    Ok(answer)
}
