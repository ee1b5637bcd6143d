//! All the packs as they stand on disk, with the one that is to be changed picked out.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::PackSource;
use magesoul_content::edit::{new_manifest, override_manifest};
use magesoul_content::language::ENGLISH;

use super::patch::Patch;
use crate::packs;
use crate::settings::Settings;

/// Text by path inside a pack.
pub type Files = BTreeMap<String, String>;

pub struct Shelf {
    pub pack: String,
    /// No pack has this name yet.
    pub is_new: bool,
    sources: Vec<PackSource>,
    /// The place of the source that takes the changes.
    own: usize,
    on_disk: Files,
}

pub fn read_all(settings: &Settings) -> Result<Vec<PackSource>> {
    Ok(packs::read(&settings.pack_folders()).map_err(|problem| packs::refusal(&[problem]))?.all)
}

impl Shelf {
    /// A new pack, and the changes to a bundled one, are given a folder in the data.
    pub fn open(pack: &str, settings: &Settings) -> Result<Shelf> {
        let mut sources = read_all(settings)?;
        let last = sources.iter().rposition(|source| source.name().as_deref() == Some(pack));
        let own = last.filter(|&at| !sources[at].is_bundled).unwrap_or(sources.len());
        let on_disk = sources.get(own).map(|source| source.files.clone()).unwrap_or_default();
        if own == sources.len() {
            let folder = settings.built_packs().join(pack);
            ensure!(
                !folder.join("pack.toml").exists(),
                "the pack.toml in {} is broken, or names another pack.",
                folder.display()
            );
            let mut manifest = if last.is_some() { override_manifest(pack) } else { new_manifest(pack) };
            // Builders write in the language that they play in.
            if !settings.game.language.eq_ignore_ascii_case(ENGLISH) {
                manifest += &format!("language = {}\n", toml::Value::from(settings.game.language.as_str()));
            }
            sources.push(PackSource::new(&folder.to_string_lossy(), &[("pack.toml", &manifest)]));
        }
        Ok(Shelf { pack: pack.to_owned(), is_new: last.is_none(), sources, own, on_disk })
    }

    pub fn own(&self) -> &PackSource {
        &self.sources[self.own]
    }

    pub fn files(&mut self) -> &mut Files {
        &mut self.sources[self.own].files
    }

    pub fn folder(&self) -> &Path {
        Path::new(&self.own().label)
    }

    /// What to load. A pack whose every file has gone is left out.
    pub fn sources(&self) -> Vec<PackSource> {
        self.sources.iter().filter(|source| !source.files.is_empty()).cloned().collect()
    }

    /// The whole pack, and then each override of it.
    pub fn layers(&self) -> Vec<&PackSource> {
        let mut layers = beneath(&self.sources[..self.own], self.own(), &self.pack).unwrap_or_default();
        layers.push(self.own());
        layers
    }

    /// Gives `change` the source that takes the changes, and what that overrides.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut PackSource, &[&PackSource]) -> Result<(), String>,
    ) -> Result<()> {
        let (earlier, own) = self.sources.split_at_mut(self.own);
        let beneath = beneath(earlier, &own[0], &self.pack)
            .context("that pack is gone, and only its edits are left.")?;
        change(&mut own[0], &beneath).map_err(|why| anyhow!(why))
    }

    /// From what is on disk to what is here now.
    pub fn patch(&self) -> Patch {
        Patch::between(&self.on_disk, &self.own().files)
    }
}

fn beneath<'a>(earlier: &'a [PackSource], own: &PackSource, pack: &str) -> Option<Vec<&'a PackSource>> {
    if !own.is_override() {
        return Some(Vec::new());
    }
    let mut named: Vec<_> = earlier.iter().filter(|source| source.name().as_deref() == Some(pack)).collect();
    let whole = named.iter().rposition(|source| !source.is_override())?;
    Some(named.split_off(whole))
}
