//! `magesoul translate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use magesoul_content::PackSource;
use magesoul_content::edit::override_manifest;
use magesoul_content::translation::update_translation;

use super::print;
use crate::packs;

/// The override in `folder`, or one that is yet to be written there.
fn override_in(folder: &Path, name: &str) -> Result<PackSource> {
    if !folder.join("pack.toml").exists() {
        return Ok(PackSource::new(&folder.to_string_lossy(), &[("pack.toml", &override_manifest(name))]));
    }
    let source = PackSource::read(folder).map_err(|problem| packs::refusal(&[problem]))?;
    let is_its_own = source.is_override() && source.name().as_deref() == Some(name);
    ensure!(is_its_own, "{} holds a pack that is not an override of `{name}`", folder.display());
    Ok(source)
}

pub fn translate(pack: PathBuf, language: &str, out: Option<&Path>, beside: &[PathBuf]) -> Result<()> {
    let language = language.to_lowercase();
    ensure!(magesoul_content::is_identifier(&language), "a language's code is such as de, fr or pt-br");
    let mut sources = packs::read_beside(&[pack], beside).map_err(|problem| packs::refusal(&[problem]))?;
    let mut home = sources.chosen().last().cloned().context("name a pack")?;
    if let Some(folder) = out {
        home = override_in(folder, &home.name().context("its pack.toml gives no name")?)?;
        sources.all.push(home.clone());
    }
    ensure!(!home.is_bundled, "a bundled pack cannot be changed; add --out DIR, and serve with --pack DIR");

    let update =
        update_translation(&sources.all, &home, &language).map_err(|problems| packs::refusal(&problems))?;
    let folder = Path::new(&home.label);
    let file = folder.join(&update.path);
    packs::write_file(&file, &update.text)?;
    if !folder.join("pack.toml").exists() {
        packs::write_whole(&home, folder)?;
    }
    print(&format!("Wrote {}: {} translated, {} to go.", file.display(), update.translated, update.left))
}
