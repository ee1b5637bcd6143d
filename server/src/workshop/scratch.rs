//! Running a shell command on a copy of the packs, in another process, so that it cannot take the game with it.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use magesoul_content::PackSource;
use rustix::process::{Pid, setpriority_process};
use tempfile::TempDir;

use crate::store::Folder;

const MOST_TIME: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(4);
/// Players come first when the cores are busy.
pub const NICENESS: i32 = 5;

pub struct Scratch<'a> {
    pub folder: TempDir,
    /// Each pack that is not bundled, with the name of its copy.
    copies: Vec<(&'a PackSource, String)>,
}

pub struct Outcome {
    pub has_passed: bool,
    pub output: String,
    pub errors: String,
}

impl<'a> Scratch<'a> {
    /// Only the packs that are `chosen` keep their tests.
    pub fn of(
        sources: &'a [PackSource],
        is_chosen: impl Fn(&PackSource) -> bool,
        data: &Folder,
    ) -> Result<Scratch<'a>> {
        let folder = data.trial()?;
        let own = sources.iter().filter(|source| !source.is_bundled);
        let copies: Vec<_> = own.zip(0..).map(|(it, number)| (it, format!("pack-{number}-copy"))).collect();
        for (source, copy) in &copies {
            let has_tests = is_chosen(source);
            for (path, text) in
                source.files.iter().filter(|(path, _)| has_tests || !path.starts_with("tests/"))
            {
                let path = folder.path().join(copy).join(path);
                path.parent().map(std::fs::create_dir_all).transpose()?;
                std::fs::write(&path, text)?;
            }
        }
        Ok(Scratch { folder, copies })
    }

    /// The copies as arguments. Those that are not chosen follow `--pack`.
    pub fn arguments(&self, is_chosen: impl Fn(&PackSource) -> bool) -> Vec<&str> {
        let words = self.copies.iter().flat_map(|(source, copy)| {
            (!is_chosen(source)).then_some("--pack").into_iter().chain([copy.as_str()])
        });
        words.collect()
    }

    /// In what it prints, each copy is called as its original is.
    pub fn run(&self, arguments: &[&str]) -> Result<Outcome> {
        let [output, errors] = ["output", "errors"].map(|name| self.folder.path().join(name));
        let mut child = Command::new("/proc/self/exe")
            .args(arguments)
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .stdout(File::create(&output)?)
            .stderr(File::create(&errors)?)
            .spawn()
            .context("cannot start another copy of the program")?;
        _ = setpriority_process(Some(Pid::from_child(&child)), NICENESS);
        let began = Instant::now();
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if began.elapsed() < MOST_TIME => std::thread::sleep(POLL),
                None => {
                    child.kill().and_then(|()| child.wait())?;
                    bail!("it was stopped after {} seconds.", MOST_TIME.as_secs());
                }
            }
        };
        let read = |path| {
            let said = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
            anyhow::Ok(
                self.copies.iter().fold(said, |said, (source, copy)| said.replace(copy, &source.label)),
            )
        };
        let mut errors = read(&errors)?;
        errors.extend(status.code().is_none().then(|| status.to_string()));
        Ok(Outcome { has_passed: status.success(), output: read(&output)?, errors })
    }
}
