//! Finds and reads the files that `magesoul import` is pointed at.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use magesoul_content::Place;
use magesoul_content::import::archive::{self, MAX_FILE_BYTES, MAX_FOLDER_DEPTH, MAX_TOTAL_BYTES};
use magesoul_content::import::{Report, SourceFile, ZONE_FILES};
use magesoul_protocol::Text;
use walkdir::WalkDir;

pub struct Source {
    /// The name of its file or folder.
    pub name: String,
    pub files: Vec<SourceFile>,
}

fn lower(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_zone_file(path: &Path) -> bool {
    ZONE_FILES.contains(&lower(path.extension()).as_str())
}

fn files_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !archive::is_passed_over(&entry.file_name().to_string_lossy()));
    let paths =
        entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<Vec<_>, _>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

/// These files, and those of `near` that belong to the same zones.
fn whole_zones(paths: Vec<PathBuf>, mut near: Vec<PathBuf>) -> BTreeSet<PathBuf> {
    let stems: BTreeSet<_> =
        paths.iter().filter(|path| is_zone_file(path)).map(|path| lower(path.file_stem())).collect();
    near.retain(|path| is_zone_file(path) && stems.contains(&lower(path.file_stem())));
    paths.into_iter().chain(near).collect()
}

/// A zone's files lie side by side, or each in the folder named for its kind.
fn with_siblings(paths: Vec<PathBuf>, folder: &Path) -> Result<(PathBuf, BTreeSet<PathBuf>)> {
    let has_zones = paths.iter().any(|path| is_zone_file(path));
    let is_by_kind = |folder: &Path| ZONE_FILES.contains(&lower(folder.file_name()).as_str());
    let root = folder.parent().filter(|_| is_by_kind(folder) && has_zones).unwrap_or(folder);
    let mut near = if has_zones { files_under(folder, 1)? } else { Vec::new() };
    for entry in root
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| root != folder && is_by_kind(&entry.path()))
    {
        near.extend(files_under(&entry.path(), 1)?);
    }
    Ok((root.to_owned(), whole_zones(paths, near)))
}

fn bytes_of(path: &Path, most: u64) -> Result<Vec<u8>> {
    let size = path.metadata().with_context(|| format!("cannot read {}", path.display()))?.len();
    ensure!(size <= most, "{} is over {} MiB, which no area is", path.display(), most >> 20);
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn decode(path: &Path, bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        bail!(
            "{}:{line}: this is not {} text; name its encoding, as in --encoding latin1",
            Text::from(path.to_string_lossy().into_owned()).as_str(),
            used.name()
        );
    }
    Ok(text.into_owned())
}

/// Where a folder has a list, the files that are not in it are not part of the world.
fn listed(
    all: &[PathBuf],
    root: &Path,
    text_of: impl Fn(&Path) -> Result<String>,
    report: &mut Report,
) -> Result<Vec<PathBuf>> {
    let label = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let mut lists = BTreeMap::new();
    for list in all.iter().filter(|path| archive::is_list(path)) {
        let text = text_of(list)?.to_lowercase();
        let names = (1..).zip(text.lines().map(str::trim)).take_while(|(_, name)| !name.starts_with('$'));
        let names = names.filter(|(_, name)| !name.is_empty() && !name.starts_with(['*', '-']));
        lists.insert(
            list.parent(),
            (list, names.map(|(line, name)| (name.to_owned(), line)).collect::<BTreeMap<_, _>>()),
        );
    }
    let mut chosen = Vec::new();
    for path in all {
        let is_area = archive::is_area(path);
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

pub fn read(source: &Path, encoding: &str, report: &mut Report) -> Result<Source> {
    let encoding = Encoding::for_label(encoding.as_bytes())
        .or_else(|| Encoding::for_label(encoding.replace(['-', '_'], "").as_bytes()))
        .with_context(|| format!("there is no encoding `{encoding}`; try utf-8, latin1 or koi8-r"))?;
    let source = source.canonicalize().with_context(|| format!("cannot read {}", source.display()))?;
    ensure!(source.is_dir() || source.is_file(), "{} is neither a file nor a folder", source.display());
    let read = if source.is_file() && archive::is_archive(&source) {
        from_archive(&source, encoding, report)?
    } else {
        from_disk(&source, encoding, report)?
    };
    let reasons: String = report.skipped.iter().take(20).map(|note| format!("\n{note}")).collect();
    ensure!(
        !read.files.is_empty(),
        "{} holds no .are, .wld, .mob, .obj, .zon or .shp file{reasons}",
        source.display()
    );
    Ok(read)
}

fn from_disk(source: &Path, encoding: &'static Encoding, report: &mut Report) -> Result<Source> {
    let text_of = |path: &Path| decode(path, &bytes_of(path, MAX_FILE_BYTES)?, encoding);
    let (root, paths) = if source.is_dir() {
        with_siblings(listed(&files_under(source, MAX_FOLDER_DEPTH)?, source, text_of, report)?, source)?
    } else {
        with_siblings(vec![source.to_owned()], source.parent().unwrap_or(source))?
    };
    let total: u64 = paths.iter().filter_map(|path| path.metadata().ok()).map(|about| about.len()).sum();
    ensure!(
        total <= MAX_TOTAL_BYTES,
        "these files are over {} MiB; import them in parts",
        MAX_TOTAL_BYTES >> 20
    );
    let name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Source { name, files: in_order(paths, &root, text_of)? })
}

fn from_archive(source: &Path, encoding: &'static Encoding, report: &mut Report) -> Result<Source> {
    let unpacked = archive::unpack(&bytes_of(source, MAX_TOTAL_BYTES)?, report)
        .map_err(|why| anyhow!("{}: {why}", source.display()))?;
    let text_of = |path: &Path| decode(&source.join(path), &unpacked.files[path], encoding);
    let root = Path::new("");
    let mut all: Vec<_> = unpacked.files.keys().cloned().collect();
    let chosen = listed(&all, root, text_of, report)?;
    all.retain(|path| path.parent() == Some(root));
    let files = in_order(whole_zones(chosen, all), root, text_of)?;
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Source { name: unpacked.folder.unwrap_or_else(|| stem.trim_end_matches(".tar").into()), files })
}

fn in_order(
    paths: BTreeSet<PathBuf>,
    root: &Path,
    text_of: impl Fn(&Path) -> Result<String>,
) -> Result<Vec<SourceFile>> {
    let mut paths: Vec<_> = paths.into_iter().collect();
    // Zones are in the order of their numbers, as their servers load them.
    paths.sort_by_cached_key(|path| lower(path.file_stem()).parse::<u64>().ok());
    let read_one = |path: &PathBuf| {
        let name = path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
        Ok(SourceFile { name, text: text_of(path)? })
    };
    paths.iter().map(read_one).collect()
}
