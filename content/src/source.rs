//! A pack's files as text, from a folder or from inside the binary.

use std::collections::BTreeMap;
use std::path::Path;

use walkdir::WalkDir;

use crate::{Place, Problem, utf8_text, with_plain_line_ends};

/// The most that one of a pack's files may hold.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_FOLDER_DEPTH: usize = 16;
const MAX_NAME_BYTES: usize = 100;

#[derive(Clone, Debug)]
pub struct PackSource {
    /// Where the files are, for messages.
    pub label: String,
    /// Text by path inside the pack, with `/` between folders.
    pub files: BTreeMap<String, String>,
    /// Files that could not be read, or that look as if they were meant to be.
    pub problems: Vec<Problem>,
    pub is_bundled: bool,
}

impl PackSource {
    pub fn new(label: &str, files: &[(&str, &str)]) -> PackSource {
        let mut source = PackSource {
            label: label.to_owned(),
            files: BTreeMap::new(),
            problems: Vec::new(),
            is_bundled: false,
        };
        files.iter().for_each(|(path, text)| source.add(path, text));
        source
    }

    /// A pack that ships with the server, from its files' paths inside it and their text.
    pub fn bundled<'a>(name: &str, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> PackSource {
        let files: Vec<_> = files.into_iter().filter(|(path, _)| is_pack_file(path)).collect();
        PackSource { is_bundled: true, ..PackSource::new(name, &files) }
    }

    /// The bundled packs as they now stand in the source tree, so that a test sees a change with no compiling.
    ///
    /// # Panics
    /// If the source tree is not where it was when this was compiled.
    pub fn bundled_on_disk() -> Vec<PackSource> {
        let packs = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/packs")).min_depth(1).max_depth(1);
        let read = |folder: walkdir::Result<walkdir::DirEntry>| {
            let folder = folder.expect("the bundled packs can be listed");
            let source = PackSource::read(folder.path()).expect("a bundled pack can be read");
            PackSource { label: folder.file_name().to_string_lossy().into(), is_bundled: true, ..source }
        };
        packs.sort_by_file_name().into_iter().map(read).collect()
    }

    pub fn read(folder: &Path) -> Result<PackSource, Problem> {
        let failed = |path: &Path, why: String| Place::new(path.to_string_lossy(), 1).error(why);
        let mut source = PackSource::new(folder.to_string_lossy().trim_end_matches('/'), &[]);
        if !folder.exists() {
            return Err(failed(folder, "there is no such folder, so this is not a pack".into()));
        }
        if !folder.join("pack.toml").is_file() {
            return Err(failed(
                folder,
                "this is not a pack; a pack is a folder with a file called exactly pack.toml".into(),
            ));
        }
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| !is_ignored(&entry.file_name().to_string_lossy())) {
            match entry {
                Ok(entry) if entry.depth() > MAX_FOLDER_DEPTH => {
                    return Err(failed(
                        entry.path(),
                        format!("folders may nest {MAX_FOLDER_DEPTH} deep at most"),
                    ));
                }
                Ok(entry) if entry.file_type().is_file() => {
                    source.read_file(entry.path(), &inside(entry.path(), folder))
                }
                Ok(_) => {}
                // An editor's lock is a link to nowhere.
                Err(error)
                    if error
                        .path()
                        .and_then(Path::file_name)
                        .is_some_and(|name| is_ignored(&name.to_string_lossy())) => {}
                Err(error) => source.problems.push(failed(error.path().unwrap_or(folder), error.to_string())),
            }
        }
        Ok(source)
    }

    fn read_file(&mut self, path: &Path, inside: &str) {
        let place = Place::new(path.to_string_lossy(), 1);
        if !is_pack_file(inside) {
            let lower = inside.to_lowercase();
            let meant = lower.strip_suffix(".lua").map(|stem| format!("{stem}.luau"));
            let meant = [Some(&*lower), lower.strip_suffix(".txt"), meant.as_deref()]
                .into_iter()
                .flatten()
                .find(|name| is_pack_file(name));
            return self
                .problems
                .extend(meant.map(|name| place.warning(format!("this file is not read; call it {name}"))));
        }
        if path.metadata().is_ok_and(|about| about.len() > MAX_FILE_BYTES) {
            return self.problems.push(
                place.error(format!("a file may hold {} MiB at most; split it", MAX_FILE_BYTES >> 20)),
            );
        }
        match std::fs::read(path) {
            Ok(bytes) => match utf8_text(&bytes, &place) {
                Ok(text) => self.add(inside, text),
                Err(problem) => {
                    self.problems.push(problem);
                    // A faulty file is kept, so that its line can be quoted and its ids are not missed elsewhere.
                    self.add(inside, &String::from_utf8_lossy(&bytes));
                }
            },
            Err(error) => self.problems.push(place.error(format!("cannot read this: {error}"))),
        }
    }

    pub(crate) fn manifest_table(&self) -> Option<toml::Table> {
        toml::from_str(self.files.get("pack.toml")?).ok()
    }

    /// The name that its pack.toml gives, if that can be read.
    pub fn name(&self) -> Option<String> {
        Some(self.manifest_table()?.get("name")?.as_str()?.to_lowercase())
    }

    /// Whether it holds only changes to the pack of the same name.
    pub fn is_override(&self) -> bool {
        self.manifest_table().and_then(|manifest| manifest.get("override")?.as_bool()) == Some(true)
    }

    /// Whether a new file may have this path. It must be one that is read, and cannot lead out of the pack.
    pub fn may_hold(path: &str) -> bool {
        let is_plain = |name: &str, marks: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.len() <= MAX_NAME_BYTES
                && name.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter))
        };
        let mut names = path.rsplit('/');
        is_pack_file(path)
            && names.clone().count() <= MAX_FOLDER_DEPTH
            && names.next().is_some_and(|file| is_plain(file, "_-."))
            && names.all(|folder| is_plain(folder, "_-"))
    }

    /// Whether a file is a language's grammar, and so holds no definitions.
    pub(crate) fn is_grammar(path: &str) -> bool {
        path.starts_with("languages/") && path.ends_with(".grammar.toml")
    }

    /// The files in `folder` that end in `extension`, as their path without it, their label and their text.
    pub fn files_like<'a>(
        &'a self,
        folder: &'a str,
        extension: &'a str,
    ) -> impl Iterator<Item = (&'a str, String, &'a str)> {
        self.files.iter().filter_map(move |(path, text)| {
            let stem = path.strip_prefix(folder)?.strip_suffix(extension)?;
            Some((stem, format!("{}/{path}", self.label), text.as_str()))
        })
    }

    fn add(&mut self, path: &str, text: &str) {
        self.files.insert(path.to_owned(), with_plain_line_ends(text));
    }
}

/// Hidden files, and editors' locks.
fn is_ignored(name: &str) -> bool {
    name.starts_with(['.', '#', '~'])
}

fn inside(path: &Path, root: &Path) -> String {
    let parts: Vec<_> =
        path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

fn is_pack_file(path: &str) -> bool {
    [".toml", ".luau", ".play"].iter().any(|extension| path.ends_with(extension))
        || (path.starts_with("help/") && path.ends_with(".txt"))
        || (path.starts_with("languages/") && path.ends_with(".po"))
}
