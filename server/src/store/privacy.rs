//! Files and folders that only their owner can read, since they hold password hashes and mail.

use std::fs::{DirBuilder, File, Permissions};
use std::io::Result;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use walkdir::WalkDir;

const GROUP_AND_OTHERS: u32 = 0o077;
/// Marks a folder that everyone shares, such as `/tmp`.
const STICKY: u32 = 0o1000;

pub fn create_folder(path: &Path) -> Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

pub fn create_file(path: &Path) -> Result<File> {
    File::options().create_new(true).write(true).mode(0o600).open(path)
}

pub fn append_to(path: &Path) -> Result<File> {
    File::options().create(true).append(true).mode(0o600).open(path)
}

/// A failure is only logged, because a folder may belong to someone who lets the server write in it.
pub fn close(path: &Path) {
    let Ok(mode) = path.metadata().map(|about| about.permissions().mode()) else { return };
    if mode & GROUP_AND_OTHERS != 0
        && mode & STICKY == 0
        && let Err(error) = std::fs::set_permissions(path, Permissions::from_mode(mode & !GROUP_AND_OTHERS))
    {
        tracing::warn!("others may be able to read {}: {error}", path.display());
    }
}

/// What a link leads to is kept elsewhere, and is left alone.
pub fn close_all(path: &Path) {
    let entries = WalkDir::new(path).follow_root_links(false).into_iter().flatten();
    entries.filter(|entry| !entry.path_is_symlink()).for_each(|entry| close(entry.path()));
}
