//! The slow part of a reload: reading, editing, loading, checking and writing.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use magesoul_content::{Changes, Content, PackSource};
use magesoul_world::Rights;

use super::history::Entry;
use super::{History, Order, Scratch, Shelf, Work, read_all};
use crate::packs;
use crate::settings::Settings;
use crate::store::{Database, Folder};

const MAX_WARNINGS_SHOWN: usize = 10;

pub(super) struct Ready {
    pub content: Arc<Content>,
    pub report: String,
    pub removed: Vec<(&'static str, String)>,
}

/// Files are written only once the edited packs have loaded.
pub(super) fn prepare(order: Option<Order>, settings: &Settings, old: &Content) -> Result<Option<Ready>> {
    let edited = order.map(|order| carry_out(&order, settings).map(|shelf| (order, shelf))).transpose()?;
    let sources = edited.as_ref().map_or_else(|| read_all(settings), |(_, shelf)| Ok(shelf.sources()))?;
    let loaded = magesoul_content::load_in(&sources, &old.language.code);
    let content = Arc::new(loaded.content.ok_or_else(|| packs::refusal(&loaded.problems))?);
    // An edit that an upgrade has outdated is left out, but a slip that has just been made is refused.
    let slips = content.new_misfits(old);
    ensure!(slips.is_empty(), packs::refusal(&slips));
    let changes = Changes::between(old, &content);
    // A publish may change only a comment or a test.
    if changes.is_empty() && edited.as_ref().is_none_or(|(order, _)| matches!(order.work, Work::Edit(_))) {
        return Ok(None);
    }
    if let Some(rights) = edited.as_ref().and_then(|(order, _)| order.rights.as_ref()) {
        ensure_within(rights, &changes)?;
    }
    if !changes.rescripted.is_empty() {
        check_scripts(&changes.rescripted, &sources, &Folder(settings.data.clone()))?;
    }
    let mut report =
        edited.map_or(Ok(String::new()), |(order, shelf)| write(order, &shelf, &changes, settings))?;
    report += &changes.to_string();
    report.extend(loaded.problems.iter().take(MAX_WARNINGS_SHOWN).map(|warning| format!("{warning}\n")));
    Ok(Some(Ready { content, report, removed: changes.removed }))
}

fn carry_out(order: &Order, settings: &Settings) -> Result<Shelf> {
    let mut shelf = Shelf::open(&order.pack, settings)?;
    match &order.work {
        Work::Edit(edit) => shelf.edit(|own, beneath| edit.apply(own, beneath))?,
        Work::Publish(draft) => {
            let files = shelf.files();
            let is_current = draft.0.iter().all(|(path, change)| files.get(path) == change.before.as_ref());
            ensure!(is_current, "someone has just changed the pack. Look it over again.");
            draft.apply(files);
        }
        Work::Undo(number) => {
            // The history knows nothing of the manifest that a pack with no folder is lent.
            if !shelf.folder().join("pack.toml").exists() {
                shelf.files().clear();
            }
            History::of(&order.pack, &Folder(settings.data.clone())).read(*number)?.undo(shelf.files())?
        }
    }
    // Under another name, it would take the place of another pack.
    let own = shelf.own();
    ensure!(
        own.files.is_empty() || own.name().as_ref() == Some(&order.pack),
        "pack.toml must be sound, and say name = \"{}\".",
        order.pack
    );
    Ok(shelf)
}

/// One pack's files can change another's definitions, and the rules of the whole game.
fn ensure_within(rights: &Rights, changes: &Changes) -> Result<()> {
    let all = [&changes.added, &changes.changed, &changes.renamed, &changes.removed];
    for (noun, name) in all.into_iter().flatten() {
        let is_allowed = match (*noun, name.split_once(':')) {
            (_, Some((pack, _))) => rights.builds(pack),
            ("pack", _) => rights.builds(name),
            // These follow from the pack's own definitions and pages.
            ("help", _) => true,
            _ => name == "vocabulary" || rights.admin || rights.builder,
        };
        if !is_allowed {
            bail!("it would change the {noun} {name}, which is not in a pack of yours.");
        }
    }
    Ok(())
}

/// Returns what the builder should know of where the files are.
fn write(order: Order, shelf: &Shelf, changes: &Changes, settings: &Settings) -> Result<String> {
    let data = Folder(settings.data.clone());
    let patch = shelf.patch();
    let mut report = String::new();
    if !shelf.folder().join("pack.toml").exists() {
        let kept = if shelf.own().is_override() { "Changes to this pack" } else { "The pack's files" };
        report += &format!("{kept} are kept in {}.\n", shelf.folder().display());
    }
    report.extend(whole_copy_notice(shelf.own(), settings).map(|notice| notice + "\n"));
    patch.write(shelf.folder(), &data)?;
    let entry = Entry {
        by: order.by,
        time: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        note: order.note,
        summary: changes.to_string(),
        differences: patch.differences(),
    };
    if let Err(why) = History::of(&order.pack, &data).add(&entry) {
        report += &format!("This is not in the history, so it cannot be undone: {why:#}\n");
    }
    Ok(report)
}

/// What to tell the host, if `source` is a whole copy of a bundled pack in the data folder.
pub fn whole_copy_notice(source: &PackSource, settings: &Settings) -> Option<String> {
    let name = source.name()?;
    let is_whole_copy = Path::new(&source.label).starts_with(settings.built_packs())
        && !source.is_override()
        && crate::bundled::has(&name);
    is_whole_copy.then(|| {
        format!(
            "{0} is a whole copy of the bundled pack `{name}`, so later fixes to that pack do not reach this game. \
             `magesoul reduce {0} --original DIR` keeps only your edits.",
            source.label
        )
    })
}

/// On a copy, because an edit is not on disk yet, and an editor may be saving again.
fn check_scripts(changed: &[String], sources: &[PackSource], data: &Folder) -> Result<()> {
    let is_changed = |source: &PackSource| source.name().is_some_and(|name| changed.contains(&name));
    let has_folder =
        |name: &str| sources.iter().any(|it| !it.is_bundled && it.name().as_deref() == Some(name));
    let scratch = Scratch::of(sources, is_changed, data)?;
    let mut words = vec!["check"];
    words.extend(changed.iter().map(String::as_str).filter(|name| !has_folder(name)));
    words.extend(scratch.arguments(is_changed));
    let outcome = scratch.run(&words)?;
    let said = if outcome.output.is_empty() { outcome.errors } else { outcome.output };
    ensure!(outcome.has_passed, "the scripts do not pass:\n{said}");
    Ok(())
}

/// A line for each removed definition that some save refers to.
pub(super) fn still_held(removed: &[(&'static str, String)], settings: &Settings) -> Result<String> {
    let mut counts: BTreeMap<_, usize> = removed.iter().map(|id| (id.clone(), 0)).collect();
    Database::read_only(&Folder(settings.data.clone()).database())?.visit("", |record| {
        for id in magesoul_world::save::ids_held(&record) {
            counts.entry(id).and_modify(|count| *count += 1);
        }
    })?;
    let held = counts.iter().filter(|(_, count)| **count > 0);
    let lines: String = held
        .map(|((noun, name), count)| format!("Saves still hold the {noun} {name} ({count}).\n"))
        .collect();
    let advice = "They are kept until the id returns, or is listed under [renamed] in pack.toml.";
    Ok(if lines.is_empty() { lines } else { lines + advice })
}
