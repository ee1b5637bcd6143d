//! Loading the bundled packs together with a host's or builder's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use magesoul_content::{Content, PackSource, Problem};

pub struct Sources {
    /// The bundled packs, then the folders.
    pub all: Vec<PackSource>,
    /// The packs that were asked for, or all of them if none was.
    pub chosen: Vec<PackSource>,
}

/// A name that is no folder may be that of a bundled pack.
pub fn read(folders: &[PathBuf]) -> Result<Sources, Problem> {
    let bundled = PackSource::bundled();
    let read_one = |folder: &Path| match bundled
        .iter()
        .find(|pack| Path::new(&pack.label) == folder && !folder.exists())
    {
        Some(pack) => Ok(pack.clone()),
        None => PackSource::read(folder),
    };
    let own = folders.iter().map(|folder| read_one(folder)).collect::<Result<Vec<_>, _>>()?;
    Ok(Sources {
        chosen: if own.is_empty() { bundled.clone() } else { own.clone() },
        all: [bundled, own].concat(),
    })
}

pub fn refusal(problems: &[Problem]) -> anyhow::Error {
    let errors: String =
        problems.iter().filter(|problem| problem.is_error()).map(|problem| format!("\n{problem}")).collect();
    anyhow!("the packs cannot be loaded:{errors}")
}

pub fn load(folders: &[PathBuf]) -> Result<(Arc<Content>, Sources)> {
    let sources = read(folders).map_err(|problem| refusal(&[problem]))?;
    let loaded = magesoul_content::load(&sources.all);
    let content = loaded.content.ok_or_else(|| refusal(&loaded.problems))?;
    loaded.problems.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok((Arc::new(content), sources))
}
