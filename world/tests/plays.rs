//! Each play script of the bundled packs and the proving ground, as a test of its own.
//!
//! The packs are read from disk, so `cargo test --test plays mages/` tries a changed pack with no compiling.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use libtest_mimic::{Arguments, Failed, Trial};
use magesoul_content::{Content, PackSource};
use magesoul_world::play;

/// The packs that some plays run among. They are loaded by the first play that is run.
struct Game {
    packs: Vec<PackSource>,
    /// By language.
    contents: Mutex<HashMap<String, Result<Arc<Content>, String>>>,
}

impl Game {
    fn of(packs: Vec<PackSource>) -> Arc<Game> {
        Arc::new(Game { packs, contents: Mutex::default() })
    }

    fn content(&self, language: &str) -> Result<Arc<Content>, String> {
        let load = || {
            let loaded = magesoul_content::load_in(&self.packs, language);
            let problems: Vec<_> = loaded.problems.iter().map(ToString::to_string).collect();
            loaded.content.map(Arc::new).ok_or_else(|| problems.join("\n"))
        };
        self.contents.lock().expect("no load panics").entry(language.to_owned()).or_insert_with(load).clone()
    }
}

type Runner = fn(Arc<Content>, &str) -> Result<(), play::Failure>;

/// Restarting is slow, so it is one play in this many, unless `PROOF=long` asks for all.
const SAMPLED_EVERY: u32 = 24;

fn wants_restarts(name: &str) -> bool {
    let is_sampled = name.bytes().map(u32::from).sum::<u32>().is_multiple_of(SAMPLED_EVERY);
    is_sampled || std::env::var("PROOF").is_ok_and(|size| size == "long")
}

/// A pack with no plays is a failing test, so that plays cannot go missing unnoticed.
fn trials(game: &Arc<Game>, pack: &PackSource) -> Vec<Trial> {
    let pack_name = pack.name().expect("the pack has a name");
    let mut trials = Vec::new();
    for (name, file, source) in pack.files_like("tests/", ".play") {
        let name = format!("{pack_name}/{name}");
        let trial = |name: String, run: Runner| {
            let game = game.clone();
            let file = file.clone();
            let source = source.to_owned();
            Trial::test(name, move || {
                run(game.content(play::language_of(&file))?, &source)
                    .map_err(|failure| Failed::from(format!("{file}:{}: {}", failure.line, failure.message)))
            })
        };
        if wants_restarts(&name) {
            trials
                .push(trial(format!("restarting/{name}"), play::test_with_restarts).with_ignored_flag(true));
        }
        trials.push(trial(name, play::test));
    }
    if trials.is_empty() && !["base", magesoul_content::ENGINE_PACK].contains(&&*pack_name) {
        trials.push(Trial::test(format!("{pack_name}/"), || Err("this pack has no tests/*.play".into())));
    }
    trials
}

fn main() {
    let bundled = Game::of(PackSource::bundled_on_disk());
    let mut all: Vec<_> = bundled.packs.iter().flat_map(|pack| trials(&bundled, pack)).collect();

    // The rules of `base` are played here.
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/proving_ground");
    let proving_ground = PackSource::read(&folder).expect("it can be read");
    let with_proving_ground = Game::of([&bundled.packs[..], std::slice::from_ref(&proving_ground)].concat());
    all.extend(trials(&with_proving_ground, &proving_ground));

    libtest_mimic::run(&Arguments::from_args(), all).exit();
}
