//! `magesoul replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use magesoul_protocol::Text;
use magesoul_protocol::screen::text_of;
use magesoul_world::journal::{Recording, Shown};

use super::print;
use crate::packs;

/// Whatever a player typed goes through `Text`, which has no control characters.
fn print_lines(prefix: &str, text: &str) {
    for line in Text::from(text).as_str().lines() {
        _ = print(format!("{prefix} {line}").trim_end());
    }
}

fn show(shown: Shown) {
    match shown {
        Shown::Typed(name, "") => _ = print(&format!("{name}>")),
        Shown::Typed(name, line) => print_lines(&format!("{name}>"), line),
        Shown::Frame(name, frame) => {
            let prefix = format!("{name}|");
            print_lines(&prefix, frame.text.as_str());
            for row in frame.screen.iter().flat_map(|screen| screen.rows()) {
                print_lines(&prefix, text_of(row).as_str());
            }
        }
        Shown::Report(report) => print_lines("!", report),
    }
}

pub fn replay(file: &Path, folders: &[PathBuf], play: Option<&Path>) -> Result<()> {
    let read = || Recording::read_from(std::fs::File::open(file)?).map_err(|why| anyhow!(why));
    let recording = read().with_context(|| format!("cannot read {}", file.display()))?;
    let (content, _) = packs::load(folders, &recording.language)?;
    let differing: Vec<_> = recording.differing_packs(&content).into_iter().collect();
    if !differing.is_empty() {
        eprintln!(
            "These packs are not as they were, or are missing: {}. Give the server's with --pack.",
            differing.join(", ")
        );
    }
    if let Some(path) = play {
        let script = recording.as_play(content).map_err(|why| anyhow!(why))?;
        let written =
            crate::store::privacy::create_file(path).and_then(|mut file| file.write_all(script.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        return print(&format!("Wrote {}.", path.display()));
    }
    print_lines("#", &recording.cause);
    let run = move || recording.replay(content, &mut show).map(|replayed| replayed.went_astray_at);
    match crate::host::world_thread().spawn(run)?.join() {
        Err(_) => bail!("the world panicked in the replay"),
        Ok(Err(why)) => bail!("cannot replay {}: {why}", file.display()),
        Ok(Ok(Some(second))) if differing.is_empty() => bail!(
            "from second {second} on, the replay differs from what happened; a script may keep something in a variable"
        ),
        Ok(Ok(_)) => Ok(()),
    }
}
