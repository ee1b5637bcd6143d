//! The slow part of a reload: reading, editing, loading, checking and writing.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::edit::{Edit, new_manifest, override_manifest};
use magesoul_content::language::ENGLISH;
use magesoul_content::{Changes, Content, PackSource};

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
pub(super) fn prepare(edit: Option<Edit>, settings: &Settings, old: &Content) -> Result<Option<Ready>> {
    let mut sources =
        packs::read(&settings.pack_folders()).map_err(|problem| packs::refusal(&[problem]))?.all;
    let edited = edit.map(|edit| apply(&edit, &mut sources, settings)).transpose()?;
    let loaded = magesoul_content::load_in(&sources, &old.language.code);
    let content = Arc::new(loaded.content.ok_or_else(|| packs::refusal(&loaded.problems))?);
    // An edit that an upgrade has outdated is left out, but a slip that has just been made is refused.
    let slips = content.new_misfits(old);
    ensure!(slips.is_empty(), packs::refusal(&slips));
    let changes = Changes::between(old, &content);
    if changes.is_empty() {
        return Ok(None);
    }
    let mut report = String::new();
    if !changes.rescripted.is_empty() {
        check_scripts(&changes.rescripted, &sources, &settings.data)?;
    }
    if let Some((pack, changed)) = edited {
        let source = &sources[pack];
        let folder = Path::new(&sources[pack].label);
        if folder.join("pack.toml").exists() {
            changed.iter().try_for_each(|path| packs::write_file(&folder.join(path), &source.files[path]))?;
        } else {
            packs::write_whole(source, folder)?;
            let kept = if source.is_override() { "Changes to this pack" } else { "The pack's files" };
            report += &format!("{kept} are kept in {}.\n", folder.display());
        }
        report.extend(whole_copy_notice(source, settings).map(|notice| notice + "\n"));
    }
    report += &changes.to_string();
    report.extend(loaded.problems.iter().take(MAX_WARNINGS_SHOWN).map(|warning| format!("{warning}\n")));
    Ok(Some(Ready { content, report, removed: changes.removed }))
}

/// Returns the place and the changed files of the source that takes the edit. A new pack, and the changes to a
/// bundled one, are given a folder in the data.
fn apply(edit: &Edit, sources: &mut Vec<PackSource>, settings: &Settings) -> Result<(usize, Vec<String>)> {
    let is_named = |source: &PackSource| source.name().as_ref() == Some(&edit.pack);
    let last = sources.iter().rposition(is_named);
    let at = last.filter(|&at| !sources[at].is_bundled).unwrap_or(sources.len());
    if at == sources.len() {
        let folder = settings.built_packs().join(&edit.pack);
        ensure!(
            !folder.join("pack.toml").exists(),
            "the pack.toml in {} is broken, or names another pack.",
            folder.display()
        );
        let mut manifest =
            if last.is_some() { override_manifest(&edit.pack) } else { new_manifest(&edit.pack) };
        // Builders write in the language that they play in.
        if !settings.game.language.eq_ignore_ascii_case(ENGLISH) {
            manifest += &format!("language = {}\n", toml::Value::from(settings.game.language.as_str()));
        }
        sources.push(PackSource::new(&folder.to_string_lossy(), &[("pack.toml", &manifest)]));
    }
    let (earlier, own) = sources.split_at_mut(at);
    let mut beneath = Vec::new();
    if own[0].is_override() {
        beneath.extend(earlier.iter().filter(|source| is_named(source)));
        let whole = beneath.iter().rposition(|source| !source.is_override());
        beneath.drain(..whole.context("that pack is gone, and only its edits are left.")?);
    }
    Ok((at, edit.apply(&mut own[0], &beneath).map_err(|why| anyhow!(why))?))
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

/// In another process, so that a fault in the type checker cannot take the game with it. It is given a copy,
/// because an edit is not on disk yet, and an editor may be saving again.
fn check_scripts(changed: &[String], sources: &[PackSource], data: &Path) -> Result<()> {
    // A folder with this prefix that a kill leaves behind is cleared at the next start.
    let scratch = tempfile::Builder::new().prefix("trial-").tempdir_in(data)?;
    let mut command = Command::new("/proc/self/exe");
    command.arg("check").current_dir(scratch.path()).stdin(Stdio::null());
    let own: Vec<_> = sources.iter().filter(|source| !source.is_bundled).collect();
    command.args(changed.iter().filter(|name| own.iter().all(|source| source.name().as_ref() != Some(name))));
    for (number, source) in own.iter().enumerate() {
        let folder = format!("pack-{number}-copy");
        for (path, text) in &source.files {
            let path = scratch.path().join(&folder).join(path);
            path.parent()
                .map(std::fs::create_dir_all)
                .transpose()
                .and_then(|_| std::fs::write(&path, text))?;
        }
        command
            .args(source.name().is_none_or(|name| !changed.contains(&name)).then_some("--pack"))
            .arg(folder);
    }
    let output = command.output().context("cannot run the script checker")?;
    let said = String::from_utf8_lossy(&output.stdout).into_owned();
    let said = own
        .iter()
        .enumerate()
        .fold(said, |said, (number, source)| said.replace(&format!("pack-{number}-copy"), &source.label));
    ensure!(
        output.status.success(),
        "the scripts do not pass:\n{}",
        if said.is_empty() { output.status.to_string() } else { said }
    );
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
