//! `magesoul check`, `map`, `play` and `test`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use magesoul_content::language::ENGLISH;
use magesoul_content::{Loaded, PackSource, Place, Problem, utf8_text};
use magesoul_world::play::{self, Failure, Script};

use super::print;
use crate::packs;

fn find_problems(folders: &[PathBuf], beside: &[PathBuf]) -> Result<Vec<Problem>, Problem> {
    let sources = packs::read_beside(folders, beside)?;
    let Loaded { content, mut problems } = magesoul_content::load_despite_errors(&sources.all, ENGLISH);
    problems.extend(magesoul_content::translation::check_translations(&sources.all, sources.chosen()));
    let names: Vec<_> = sources.chosen().iter().filter_map(PackSource::name).collect();
    let in_scripts = content.map(|content| {
        magesoul_world::check_scripts(&Arc::new(content), |pack| names.iter().any(|name| name == pack))
    });
    problems.extend(in_scripts.into_iter().flatten());
    magesoul_content::quote_sources(&mut problems, &sources.all);
    Ok(problems)
}

pub fn check(folders: &[PathBuf], beside: &[PathBuf], json: bool) -> Result<()> {
    let problems = find_problems(folders, beside).unwrap_or_else(|problem| vec![problem]);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let warnings = problems.len() - errors;
    if json {
        let problems: Vec<_> = problems.iter().map(Problem::to_json).collect();
        print(
            &serde_json::json!({ "errors": errors, "warnings": warnings, "problems": problems }).to_string(),
        )?;
    } else {
        problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    }
    let summary = format!("errors: {errors}, warnings: {warnings}");
    ensure!(errors == 0, summary);
    if json { Ok(()) } else { print(&summary) }
}

pub fn map(pack: PathBuf, beside: &[PathBuf], out: &Path) -> Result<()> {
    let (content, sources) = packs::load(&[beside, &[pack]].concat(), ENGLISH)?;
    let pack = sources
        .chosen()
        .last()
        .and_then(|source| content.pack_named(&source.name()?))
        .context("that pack is not loaded")?;
    let rooms = content.rooms.ids().filter(|&room| content.rooms.pack(room) == pack).count();
    ensure!(rooms > 0, "that pack has no rooms to draw");
    std::fs::write(out, magesoul_content::draw_map(&content, pack))
        .with_context(|| format!("cannot write {}", out.display()))?;
    print(&format!("Drew {rooms} rooms in {}.", out.display()))
}

fn located(file: &str, failure: &Failure) -> String {
    format!("{file}:{}: {}", failure.line, failure.message)
}

pub fn play(folders: &[PathBuf], language: Option<&str>, seed: u64, file: Option<&Path>) -> Result<()> {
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
    let mut script =
        Script::new(packs::load(folders, language.unwrap_or(play::language_of(&label)))?.0, seed)
            .map_err(failed)?;
    for (bytes, number) in input.split(b'\n').zip(1..) {
        let bytes = bytes.with_context(|| format!("cannot read {label}"))?;
        let text = utf8_text(&bytes, &Place::new(&*label, number)).map_err(|fault| anyhow!("{fault}"))?;
        // A file's lines may also end in a carriage return, with or without the line feed.
        for line in text.strip_suffix('\r').unwrap_or(text).split('\r') {
            match script.step(line, &mut |shown| _ = print(shown)) {
                Err(failure) if by_hand => print(&failure.message)?,
                outcome => outcome.map_err(failed)?,
            }
        }
    }
    script.finish().map_err(failed)
}

pub fn test(folders: &[PathBuf]) -> Result<()> {
    let (content, sources) = packs::load(folders, ENGLISH)?;
    let mut contents = HashMap::from([(ENGLISH.to_owned(), content)]);
    let mut passed = 0;
    let mut failed = 0;
    for (_, file, source) in sources.chosen().iter().flat_map(|pack| pack.files_like("tests/", ".play")) {
        let language = play::language_of(&file);
        if !contents.contains_key(language) {
            contents.insert(language.to_owned(), packs::load_sources(&sources.all, language)?);
        }
        match play::test(contents[language].clone(), source) {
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
