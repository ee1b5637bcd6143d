//! `magesoul reduce`: a whole copy of a pack becomes an override that holds only its edits.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::PackSource;

use super::print;
use crate::packs;

/// Where the copy is kept, inside the override. The loader passes over a name that starts with a dot.
const KEPT_COPY: &str = ".whole-copy";

pub fn reduce(folder: &Path, original: &Path) -> Result<()> {
    let read = |folder| PackSource::read(folder).map_err(|problem| anyhow!("{problem}"));
    let copy = read(folder)?;
    let original = read(original)?;
    let reduced = magesoul_content::reduce(&copy, &original)
        .map_err(|why| anyhow!("the copy is left as it is, because {why}"))?;
    ensure!(
        reduced.name().is_some_and(|name| crate::bundled::has(&name)),
        "the copy is left as it is, because no bundled pack has its name"
    );
    swap_in(&reduced, &folder.canonicalize()?)?;
    for path in reduced.files.keys() {
        print(&format!("Wrote {}.", folder.join(path).display()))?;
    }
    print(&format!(
        "These hold only your edits, and the whole copy is kept in {}. Type `reload` in the game, or restart it.",
        folder.join(KEPT_COPY).display()
    ))
}

/// The override is written in full before the copy is moved, and nothing here deletes the copy.
fn swap_in(reduced: &PackSource, folder: &Path) -> Result<()> {
    let beside = folder.parent().context("the pack's folder is in no other folder")?;
    let workspace = tempfile::Builder::new().prefix(".reducing-").tempdir_in(beside)?;
    let draft = workspace.path().join("override");
    packs::write_whole(reduced, &draft)?;
    let workspace = workspace.keep();
    std::fs::rename(folder, draft.join(KEPT_COPY))
        .with_context(|| format!("cannot move {}", folder.display()))?;
    std::fs::rename(&draft, folder)
        .with_context(|| format!("move {} to {} by hand", draft.display(), folder.display()))?;
    Ok(std::fs::remove_dir(workspace)?)
}
