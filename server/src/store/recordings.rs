//! The folder of recordings. They are written on a thread of their own, and expire.

use std::io::Result;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use magesoul_world::journal::Recording;

use super::{backups, privacy};

const ENDING: &str = ".recording";
const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
/// Of each kind, so that one fault that keeps coming pushes out no other kind's.
const MOST_KEPT: usize = 10;
const TIDY_EVERY: Duration = Duration::from_secs(3600);
const MOST_WAITING: usize = 4;

pub struct Recordings(SyncSender<(&'static str, Recording)>);

impl Recordings {
    pub fn start(folder: PathBuf) -> Result<Recordings> {
        let (sender, inbox) = sync_channel::<(&str, Recording)>(MOST_WAITING);
        std::thread::Builder::new().name("recordings".into()).spawn(move || {
            loop {
                remove_old(&folder);
                match inbox.recv_timeout(TIDY_EVERY) {
                    Ok((kind, recording)) => match write(&folder, kind, recording) {
                        Ok(path) => tracing::info!(file = %path.display(), "a recording is kept for `magesoul replay`"),
                        Err(error) => tracing::warn!("a recording cannot be written: {error}"),
                    },
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        })?;
        Ok(Recordings(sender))
    }

    /// It is dropped if several are waiting for the disk already.
    pub fn keep(&self, kind: &'static str, recording: Recording) {
        _ = self.0.try_send((kind, recording));
    }
}

fn write(folder: &Path, kind: &str, recording: Recording) -> Result<PathBuf> {
    privacy::create_folder(folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?;
    let path = backups::dated(folder, kind, ENDING);
    recording.write_to(draft.as_file())?;
    draft.persist(&path)?;
    Ok(path)
}

/// Anything else in the folder is a draft that a kill left, and expires as a recording does.
fn remove_old(folder: &Path) {
    let mut files: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().collect();
    files.sort_by_key(|file| std::cmp::Reverse(file.file_name()));
    let kind =
        |file: &std::fs::DirEntry| file.file_name().to_string_lossy().split('-').next().map(str::to_owned);
    for of_a_kind in files.chunk_by(|one, other| kind(one) == kind(other)) {
        for (place, file) in of_a_kind.iter().enumerate() {
            let age = file
                .metadata()
                .and_then(|about| about.modified())
                .map(|time| time.elapsed().unwrap_or_default());
            if place >= MOST_KEPT || age.is_ok_and(|age| age > LIFETIME) {
                _ = std::fs::remove_file(file.path());
            }
        }
    }
}
