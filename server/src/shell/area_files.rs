//! Finds and reads the files that `magesoul import` is pointed at.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use magesoul_content::Place;
use magesoul_content::import::{Report, SourceFile, ZONE_FILES};
use walkdir::WalkDir;

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_TOTAL_BYTES: u64 = 128 << 20;
const MAX_FOLDER_DEPTH: usize = 4;
/// The files in which the old servers list those of a folder that they load.
const LISTS: [&str; 2] = ["area.lst", "index"];

fn lower(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_zone_file(path: &Path) -> bool {
    ZONE_FILES.contains(&lower(path.extension()).as_str())
}

fn files_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !lower(Some(entry.file_name())).starts_with(['.', '#', '~']));
    let paths =
        entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<Vec<_>, _>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

/// A zone's files lie side by side, or each in the folder named for its kind.
fn with_siblings(paths: Vec<PathBuf>, folder: &Path) -> Result<(PathBuf, BTreeSet<PathBuf>)> {
    let stems: BTreeSet<_> =
        paths.iter().filter(|path| is_zone_file(path)).map(|path| lower(path.file_stem())).collect();
    let is_by_kind = |folder: &Path| ZONE_FILES.contains(&lower(folder.file_name()).as_str());
    let root = folder.parent().filter(|_| is_by_kind(folder) && !stems.is_empty()).unwrap_or(folder);
    let mut near = if stems.is_empty() { Vec::new() } else { files_under(folder, 1)? };
    for entry in root
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| root != folder && is_by_kind(&entry.path()))
    {
        near.extend(files_under(&entry.path(), 1)?);
    }
    near.retain(|path| is_zone_file(path) && stems.contains(&lower(path.file_stem())));
    Ok((root.to_owned(), paths.into_iter().chain(near).collect()))
}

fn decode(path: &Path, encoding: &'static Encoding) -> Result<String> {
    let size = path.metadata().with_context(|| format!("cannot read {}", path.display()))?.len();
    ensure!(
        size <= MAX_FILE_BYTES,
        "{} is over {} MiB, which no area is",
        path.display(),
        MAX_FILE_BYTES >> 20
    );
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, used, is_malformed) = encoding.decode(&bytes);
    if is_malformed {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        bail!(
            "{}:{line}: this is not {} text; name its encoding, as in --encoding latin1",
            path.display(),
            used.name()
        );
    }
    Ok(text.into_owned())
}

/// Where a folder has a list, the files that are not in it are not part of the world.
fn listed(
    all: &[PathBuf],
    root: &Path,
    encoding: &'static Encoding,
    report: &mut Report,
) -> Result<Vec<PathBuf>> {
    let label = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let mut lists = BTreeMap::new();
    for list in all.iter().filter(|path| LISTS.contains(&lower(path.file_name()).as_str())) {
        let text = decode(list, encoding)?.to_lowercase();
        let names = (1..).zip(text.lines().map(str::trim)).take_while(|(_, name)| !name.starts_with('$'));
        let names = names.filter(|(_, name)| !name.is_empty() && !name.starts_with(['*', '-']));
        lists.insert(
            list.parent(),
            (list, names.map(|(line, name)| (name.to_owned(), line)).collect::<BTreeMap<_, _>>()),
        );
    }
    let mut chosen = Vec::new();
    for path in all {
        let is_area = is_zone_file(path) || lower(path.extension()) == "are";
        match lists
            .get_mut(&path.parent())
            .map(|(list, names)| (*list, names.remove(&lower(path.file_name()))))
        {
            Some((list, None)) if is_area => report.left_out(
                &Place::new(label(path), 1),
                "the whole file",
                format!("{} does not list it", label(list)),
            ),
            _ if is_area => chosen.push(path.clone()),
            _ => {}
        }
    }
    for (list, names) in lists.values() {
        for (name, &line) in names {
            report.left_out(&Place::new(label(list), line), name, "there is no such area file");
        }
    }
    Ok(chosen)
}

pub fn read(source: &Path, encoding: &str, report: &mut Report) -> Result<Vec<SourceFile>> {
    let encoding = Encoding::for_label(encoding.as_bytes())
        .or_else(|| Encoding::for_label(encoding.replace(['-', '_'], "").as_bytes()))
        .with_context(|| format!("there is no encoding `{encoding}`; try utf-8, latin1 or koi8-r"))?;
    let source = source.canonicalize().with_context(|| format!("cannot read {}", source.display()))?;
    let (root, paths) = if source.is_dir() {
        with_siblings(listed(&files_under(&source, MAX_FOLDER_DEPTH)?, &source, encoding, report)?, &source)?
    } else {
        ensure!(source.is_file(), "{} is neither a file nor a folder", source.display());
        with_siblings(vec![source.clone()], source.parent().unwrap_or(&source))?
    };
    ensure!(!paths.is_empty(), "{} holds no .are, .wld, .mob, .obj, .zon or .shp file", source.display());
    let total: u64 = paths.iter().filter_map(|path| path.metadata().ok()).map(|about| about.len()).sum();
    ensure!(
        total <= MAX_TOTAL_BYTES,
        "these files are over {} MiB; import them in parts",
        MAX_TOTAL_BYTES >> 20
    );
    let mut paths: Vec<_> = paths.into_iter().collect();
    // Zones are in the order of their numbers, as their servers load them.
    paths.sort_by_cached_key(|path| lower(path.file_stem()).parse::<u64>().ok());
    let read_one = |path: &PathBuf| {
        let name = path.strip_prefix(&root).unwrap_or(path).to_string_lossy().into_owned();
        Ok(SourceFile { name, text: decode(path, encoding)? })
    };
    paths.iter().map(read_one).collect()
}
