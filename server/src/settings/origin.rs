//! Where a server's settings came from, so that a backup can hold them and a restore can rebuild them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, Item};

use crate::store::drafts::Draft;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub file: Option<PathBuf>,
    /// Every pack that the host has named, in order.
    pub packs: Vec<PathBuf>,
    /// What the environment and the command line set, by a key such as `limits.players`.
    pub(super) overrides: toml::Table,
}

impl Origin {
    /// A name that is no folder is that of a bundled pack, and stays as it is.
    pub(super) fn note_packs(&mut self, packs: &[PathBuf]) -> Result<()> {
        for pack in packs {
            self.packs.push(if pack.exists() { pack.canonicalize()? } else { pack.clone() });
        }
        Ok(())
    }

    /// Those of the packs that are folders, each with its place in the list.
    pub fn pack_folders(&self) -> impl Iterator<Item = (usize, &PathBuf)> {
        self.packs.iter().enumerate().filter(|(_, pack)| pack.is_absolute())
    }

    pub fn to_toml(&self) -> Result<String> {
        toml::to_string(self).context("the paths of the settings and packs must be UTF-8")
    }

    pub fn read(path: &Path) -> Result<Origin> {
        Ok(toml::from_str(&std::fs::read_to_string(path)?)?)
    }

    pub fn record(&self, path: &Path) -> Result<()> {
        let draft = Draft::beside(path)?;
        std::io::Write::write_all(
            &mut crate::store::append_to(&draft.path("new"))?,
            self.to_toml()?.as_bytes(),
        )?;
        Ok(draft.settle("new", path)?)
    }

    /// What the server recorded when it last started, with whatever only this command knows of.
    pub fn with_recorded(self, path: &Path) -> Origin {
        let Ok(mut recorded) = Origin::read(path) else { return self };
        recorded.file = recorded.file.filter(|file| file.exists()).or(self.file);
        let added: Vec<_> = self.packs.into_iter().filter(|pack| !recorded.packs.contains(pack)).collect();
        recorded.packs.extend(added);
        recorded
    }

    /// The text of a settings file, with the overrides and these packs written into it. It names no data folder,
    /// since it is kept in one. There is nothing if the text is not TOML.
    pub fn settings_file(&self, text: &str, packs: Vec<PathBuf>) -> Option<String> {
        let mut document: DocumentMut = text.parse().ok()?;
        for (key, value) in &self.overrides {
            let value = Item::Value(value.to_string().parse().ok()?);
            match key.split_once('.') {
                Some((section, name)) => {
                    let section = document.entry(section).or_insert(toml_edit::table());
                    *section.as_table_like_mut()?.entry(name).or_insert(Item::None) = value;
                }
                None => document[key.as_str()] = value,
            }
        }
        document.remove("data");
        if !packs.is_empty() {
            let packs = packs.iter().map(|pack| pack.to_string_lossy().into_owned());
            document["packs"] = toml_edit::value(packs.collect::<Array>());
        }
        Some(document.to_string())
    }
}
