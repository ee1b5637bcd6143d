//! `magesoul check`, `play` and `test`.

use std::io::{BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::PackSource;
use magesoul_world::play::{self, Failure, Script};

use super::print;
use crate::packs;

/// Tests are written against these rolls.
const TEST_SEED: u64 = 1;

pub fn check(folders: &[PathBuf]) -> Result<()> {
    let problems = packs::read(folders).map_or_else(
        |problem| vec![problem],
        |sources| {
            let loaded = magesoul_content::load(&sources.all);
            let names: Vec<_> = sources.chosen.iter().filter_map(PackSource::name).collect();
            let in_scripts = loaded.content.map(|content| {
                magesoul_world::check_scripts(&Arc::new(content), |pack| {
                    names.iter().any(|name| name == pack)
                })
            });
            [loaded.problems, in_scripts.unwrap_or_default()].concat()
        },
    );
    problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let summary = format!("errors: {errors}, warnings: {}", problems.len() - errors);
    ensure!(errors == 0, summary);
    print(&summary)
}

fn located(file: &str, failure: &Failure) -> String {
    format!("{file}:{}: {}", failure.line, failure.message)
}

pub fn play(folders: &[PathBuf], seed: u64, file: Option<&Path>) -> Result<()> {
    let file = file.filter(|file| *file != Path::new("-"));
    let label = file.map_or("<stdin>".into(), Path::to_string_lossy);
    let input: Box<dyn BufRead> = match file {
        Some(file) => Box::new(BufReader::new(
            std::fs::File::open(file).with_context(|| format!("cannot read {label}"))?,
        )),
        None => Box::new(std::io::stdin().lock()),
    };
    // Someone typing by hand should not lose their game to a slip.
    let by_hand = file.is_none() && std::io::stdin().is_terminal();
    if by_hand {
        print("Start with `@player Ada`, then type `Ada> look`. Time passes only with `@wait 10s`.")?;
    }
    let failed = |failure| anyhow!(located(&label, &failure));
    let mut script = Script::new(packs::load(folders)?.0, seed).map_err(failed)?;
    for line in input.lines() {
        match script
            .step(&line.with_context(|| format!("cannot read {label} as UTF-8 text"))?, &mut |shown| {
                _ = print(shown)
            }) {
            Err(failure) if by_hand => print(&failure.message)?,
            outcome => outcome.map_err(failed)?,
        }
    }
    script.finish().map_err(failed)
}

pub fn test(folders: &[PathBuf]) -> Result<()> {
    let (content, sources) = packs::load(folders)?;
    let (mut passed, mut failed) = (0, 0);
    for (_, file, source) in sources.chosen.iter().flat_map(|pack| pack.files_like("tests/", ".play")) {
        match play::run(content.clone(), TEST_SEED, source, &mut |_| {}) {
            Ok(()) => {
                passed += 1;
                print(&format!("ok   {file}"))?;
            }
            Err(failure) => {
                failed += 1;
                print(&format!("FAIL {}", located(&file, &failure)))?;
            }
        }
    }
    ensure!(passed + failed > 0, "there are no tests/*.play to run");
    let summary = format!("{passed} passed, {failed} failed");
    ensure!(failed == 0, summary);
    print(&summary)
}
