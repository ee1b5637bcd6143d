//! Reads a world's files from a zip or a tar, in memory. Nothing is unpacked to disk, and no link is followed.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::{Report, ZONE_FILES};
use crate::Place;

/// The limits of any import, whether its files are in an archive or not.
pub const MAX_FILE_BYTES: u64 = 8 << 20;
pub const MAX_TOTAL_BYTES: u64 = 128 << 20;
pub const MAX_FOLDER_DEPTH: usize = 4;
/// The files in which the old servers list those of a folder that they load.
const LISTS: [&str; 2] = ["area.lst", "index"];

const MAX_ENTRIES: usize = 50_000;
const MAX_PATH_BYTES: usize = 1024;
/// A tar must be read through, even where it holds nothing that is wanted.
const MAX_TAR_BYTES: u64 = 256 << 20;
/// With those that cannot be read, so that they are refused as archives and not as areas.
const ENDINGS: [&str; 8] = ["zip", "tar", "tgz", "gz", "bz2", "xz", "7z", "rar"];
const ZIP_MARK: &[u8] = b"PK";
const GZIP_MARK: &[u8] = b"\x1f\x8b";

pub struct Unpacked {
    /// The name of the folder that holds everything, if there is one.
    pub folder: Option<String>,
    /// The areas and their lists, by their paths below that folder.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_archive(path: &Path) -> bool {
    ENDINGS.contains(&&*ending(path))
}

pub fn is_area(path: &Path) -> bool {
    let ending = ending(path);
    ending == "are" || ZONE_FILES.contains(&&*ending)
}

pub fn is_list(path: &Path) -> bool {
    path.file_name().is_some_and(|name| LISTS.iter().any(|list| name.eq_ignore_ascii_case(list)))
}

/// Whether a file or folder is hidden, or is an editor's leavings.
pub fn is_passed_over(name: &str) -> bool {
    name.starts_with(['.', '#', '~'])
}

/// `report` is told of each area that is in the archive and cannot be used.
pub fn unpack(bytes: &[u8], report: &mut Report) -> Result<Unpacked, String> {
    let mut found = Found { report, files: BTreeMap::new(), shared: None, entries: 0, bytes: 0 };
    if bytes.starts_with(ZIP_MARK) && bytes.get(2).is_some_and(u8::is_ascii_control) {
        found.zip(bytes)?;
    } else if bytes.starts_with(GZIP_MARK) {
        found.tar(MultiGzDecoder::new(bytes))?;
    } else {
        found.tar(bytes)?;
    }
    let shared = found.shared.unwrap_or_default();
    let mut files = BTreeMap::new();
    for (path, bytes) in found.files {
        match path.strip_prefix(&shared).ok().filter(|own| own.iter().count() <= MAX_FOLDER_DEPTH) {
            Some(own) => _ = files.insert(own.to_owned(), bytes),
            None => leave_out(
                report,
                &path.to_string_lossy(),
                &format!("it is over {MAX_FOLDER_DEPTH} folders deep"),
            ),
        }
    }
    Ok(Unpacked { folder: shared.file_name().map(|name| name.to_string_lossy().into()), files })
}

fn leave_out(report: &mut Report, name: &str, why: &str) {
    report.left_out(&Place::new(name, 1), "the whole file", why);
}

/// The libraries' errors may quote the archive, which must not drive a terminal.
fn damaged(error: impl std::fmt::Display) -> String {
    let error: String = error.to_string().chars().filter(|c| !c.is_control()).take(200).collect();
    format!("it cannot be read as a zip, a tar or a gzipped tar: {error}")
}

/// Nothing, if it could lead out of the archive.
fn inner_path(name: &str) -> Option<PathBuf> {
    let parts = || name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let is_rooted = name.starts_with(['/', '\\']) || name.as_bytes().get(1) == Some(&b':');
    (!is_rooted && parts().all(|part| part != "..")).then(|| parts().collect())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    File,
    Folder,
    /// A link or a device.
    Other,
}

struct Found<'a> {
    report: &'a mut Report,
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// The deepest folder that holds every file so far.
    shared: Option<PathBuf>,
    entries: usize,
    bytes: u64,
}

impl Found<'_> {
    fn zip(&mut self, bytes: &[u8]) -> Result<(), String> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            let kind = match (entry.is_dir(), entry.is_symlink()) {
                (true, _) => Kind::Folder,
                (_, true) => Kind::Other,
                _ => Kind::File,
            };
            if let Some(path) = self.wanted(&entry.name().map_err(damaged)?, kind)? {
                let size = entry.size();
                self.take(path, size, zip.by_index(index).map_err(damaged)?)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> Result<(), String> {
        let mut stream = stream.take(MAX_TAR_BYTES + 1);
        // A gzip's checksum comes after the tar's end.
        let read = (self.tar_entries(&mut stream))
            .and_then(|()| std::io::copy(&mut stream, &mut std::io::sink()).map(drop).map_err(damaged));
        if stream.limit() == 0 {
            Err(format!("it unpacks to over {} MiB", MAX_TAR_BYTES >> 20))
        } else {
            read
        }
    }

    fn tar_entries(&mut self, stream: impl Read) -> Result<(), String> {
        for entry in tar::Archive::new(stream).entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let kind = match entry.header().entry_type() {
                tar::EntryType::Directory | tar::EntryType::XGlobalHeader => Kind::Folder,
                // The oldest tars mark a folder by its name alone.
                _ if name.ends_with('/') => Kind::Folder,
                tar::EntryType::Regular | tar::EntryType::Continuous => Kind::File,
                _ => Kind::Other,
            };
            if let Some(path) = self.wanted(&name, kind)? {
                self.take(path, entry.size(), entry)?;
            }
        }
        Ok(())
    }

    /// Counts an entry, and gives its path if it is to be read.
    fn wanted(&mut self, name: &str, kind: Kind) -> Result<Option<PathBuf>, String> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(format!("it has over {MAX_ENTRIES} entries"));
        }
        if name.len() > MAX_PATH_BYTES {
            return Err(format!("a path in it is over {MAX_PATH_BYTES} bytes long"));
        }
        if kind == Kind::Folder {
            return Ok(None);
        }
        let Some(path) = inner_path(name) else {
            leave_out(self.report, name, "its path leads out of the archive");
            return Ok(None);
        };
        if path.iter().any(|part| is_passed_over(&part.to_string_lossy())) {
            return Ok(None);
        }
        let folder = path.parent().unwrap_or(&path);
        let shared = self.shared.as_deref().unwrap_or(folder).iter().zip(folder);
        self.shared = Some(shared.take_while(|(one, other)| one == other).map(|(part, _)| part).collect());
        let is_wanted = is_area(&path) || is_list(&path);
        if is_archive(&path) {
            leave_out(self.report, name, "an archive inside another is not opened");
        } else if is_wanted && kind == Kind::Other {
            leave_out(self.report, name, "it is a link or a device, and not a file");
        }
        Ok(Some(path).filter(|_| is_wanted && kind == Kind::File))
    }

    fn take(&mut self, path: PathBuf, size: u64, content: impl Read) -> Result<(), String> {
        if size > MAX_FILE_BYTES {
            return Err(format!("{path:?} is over {} MiB, which no area is", MAX_FILE_BYTES >> 20));
        }
        self.bytes += size;
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(format!("its areas are over {} MiB; import them in parts", MAX_TOTAL_BYTES >> 20));
        }
        let mut bytes = Vec::new();
        content.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 != size {
            return Err(damaged(format_args!("{path:?} is not of the size that it claims")));
        }
        let name = path.to_string_lossy().into_owned();
        if self.files.insert(path, bytes).is_some() {
            leave_out(self.report, &name, "a later entry of the archive has its path");
        }
        Ok(())
    }
}
