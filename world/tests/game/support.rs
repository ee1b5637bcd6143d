//! Loading packs and playing lines, for the other tests.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use magesoul_content::{Content, PackSource};
use magesoul_world::play::{Script, Stage};

pub fn load(own: &[PackSource]) -> Arc<Content> {
    load_in("en", own)
}

pub fn load_in(language: &str, own: &[PackSource]) -> Arc<Content> {
    let loaded = magesoul_content::load_in(&[&PackSource::bundled_on_disk(), own].concat(), language);
    let problems = || loaded.problems.iter().map(|problem| format!("{problem}\n")).collect::<String>();
    Arc::new(loaded.content.unwrap_or_else(|| panic!("{}", problems())))
}

pub fn bundled() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| load(&[]));
    CONTENT.clone()
}

pub fn proving_ground() -> PackSource {
    PackSource::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/proving_ground")).expect("it reads")
}

/// Runs lines of a play script on a stage that the test goes on with.
#[track_caller]
pub fn play(script: &mut Script, lines: &str) {
    for line in lines.lines() {
        if let Err(failure) = script.step(line, &mut |_| {}) {
            panic!("{line}: {}", failure.message);
        }
    }
}

pub fn figure(stage: &Stage, who: &str, name: &str) -> i64 {
    stage.show(who).expect("they exist")[name].as_i64().expect("it is a number")
}

/// A stage with the bundled packs and one more, called `yard`, which depends on the town.
pub fn with_yard(files: &[(&str, &str)]) -> Script {
    Script::new(yard(files), 1).expect("it loads")
}

/// It has a plain `pack.toml` unless one is given.
pub fn yard(files: &[(&str, &str)]) -> Arc<Content> {
    let manifest = ("pack.toml", "name = 'yard'\ndepends = ['town']");
    let mut files = files.to_vec();
    files.extend(files.iter().all(|(name, _)| *name != "pack.toml").then_some(manifest));
    load(&[PackSource::new("yard", &files)])
}

/// Runs `play_on` in the pack `yard`.
#[track_caller]
pub fn play_with_restarts(files: &[(&str, &str)], lines: &str) {
    play_on(yard(files), lines);
}

/// Runs a whole play, and then again with a restart after each line.
#[track_caller]
pub fn play_on(content: Arc<Content>, lines: &str) {
    if let Err(failure) = magesoul_world::play::test_with_restarts(content, lines) {
        let line = lines.lines().nth(failure.line.saturating_sub(1)).unwrap_or_default();
        panic!("{}: {}", line.trim(), failure.message);
    }
}

/// The game that `magesoul new station --game` writes, with more files.
pub fn station(more: &[(&str, &str)]) -> PackSource {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/starter/game");
    let mut source = PackSource::read(&folder).expect("it reads");
    source.files.entry("pack.toml".into()).and_modify(|text| *text = text.replace("PACK", "station"));
    source.files.extend(more.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())));
    source
}
