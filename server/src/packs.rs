//! Loading the bundled packs together with a host's or builder's own.

use std::fs::{DirBuilder, Permissions};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::{Content, PackSource, Problem};

pub struct Sources {
    /// The bundled packs, then the folders.
    pub all: Vec<PackSource>,
    chosen: std::ops::Range<usize>,
}

impl Sources {
    /// The packs that were asked for, or the bundled ones if none was.
    pub fn chosen(&self) -> &[PackSource] {
        &self.all[self.chosen.clone()]
    }
}

pub fn read(folders: &[PathBuf]) -> Result<Sources, Problem> {
    read_beside(folders, &[])
}

/// A name that is no folder may be that of a bundled pack.
pub fn read_beside(folders: &[PathBuf], beside: &[PathBuf]) -> Result<Sources, Problem> {
    let bundled = crate::bundled::packs();
    let read_one = |folder: &Path| match bundled
        .iter()
        .find(|pack| Path::new(&pack.label) == folder && !folder.is_dir())
    {
        Some(pack) => Ok(pack.clone()),
        None => PackSource::read(folder),
    };
    let [own, beside] = [folders, beside]
        .map(|folders| folders.iter().map(|folder| read_one(folder)).collect::<Result<Vec<_>, _>>());
    let own = own?;
    let beside = beside?;
    let first_own = bundled.len() + beside.len();
    let chosen = if own.is_empty() { 0..bundled.len() } else { first_own..first_own + own.len() };
    Ok(Sources { chosen, all: bundled.into_iter().chain(beside).chain(own).collect() })
}

/// The file is replaced in one step, so that nothing ever reads half of it.
pub fn write_file(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let path = &path.canonicalize().unwrap_or(path.to_owned());
        let folder = path.parent().unwrap_or(Path::new("."));
        // What is new is no more open than the folder that it goes in.
        let nearest = folder.ancestors().find_map(|outer| outer.metadata().ok());
        let mode = nearest.map_or(0o755, |about| about.permissions().mode() & 0o755);
        DirBuilder::new().recursive(true).mode(mode).create(folder)?;
        let permissions =
            path.metadata().map_or(Permissions::from_mode(mode & 0o644), |about| about.permissions());
        let mut draft = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
        let has_returns = std::fs::read(path).is_ok_and(|old| old.contains(&b'\r'));
        draft.write_all(if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() }.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// `pack.toml` goes last, since a folder without one is not taken for a pack.
pub fn write_whole(source: &PackSource, folder: &Path) -> Result<()> {
    let (manifest, rest): (Vec<_>, Vec<_>) = source.files.iter().partition(|(path, _)| *path == "pack.toml");
    rest.into_iter().chain(manifest).try_for_each(|(path, text)| write_file(&folder.join(path), text))
}

pub fn refusal(problems: &[Problem]) -> anyhow::Error {
    let errors: String =
        problems.iter().filter(|problem| problem.is_error()).map(|problem| format!("\n{problem}")).collect();
    anyhow!("the packs cannot be loaded:{errors}")
}

pub fn load(folders: &[PathBuf], language: &str) -> Result<(Arc<Content>, Sources)> {
    let sources = read(folders).map_err(|problem| refusal(&[problem]))?;
    Ok((load_sources(&sources.all, language)?, sources))
}

pub fn load_sources(sources: &[PackSource], language: &str) -> Result<Arc<Content>> {
    let language = language.to_lowercase();
    let known = magesoul_content::translation::languages(sources);
    ensure!(
        known.contains(&language),
        "no pack is in the language `{language}`; there are {}",
        Vec::from_iter(known).join(", ")
    );
    let loaded = magesoul_content::load_for_play(sources, &language);
    let content = loaded.content.ok_or_else(|| refusal(&loaded.problems))?;
    for warning in &loaded.problems {
        tracing::warn!("{warning}");
    }
    Ok(Arc::new(content))
}
