//! No sentence for players is left in Rust. A made-up language shows it in play, and the source is read for the rest.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use magesoul_content::translation::update_translation;
use magesoul_content::{Content, PackSource};
use magesoul_world::play::Stage;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const TRANSLATED: [&str; 4] = ["magesoul", "base", "town", "mages"];
const PLAYERS: [&str; 3] = ["Ada", "Bob", "Cyd"];

/// What these say is for staff, the log or the shell.
const IN_ENGLISH: [&str; 23] = [
    "server/src/cli.rs",
    "server/src/control.rs",
    "server/src/host/accounts.rs",
    "server/src/host/admin.rs",
    "server/src/host/moderation.rs",
    "server/src/host/orders.rs",
    "server/src/host/repairs.rs",
    "server/src/host/saving.rs",
    "server/src/serve/",
    "server/src/shell/",
    "server/src/store/",
    "server/src/studio/",
    "server/src/workshop/",
    "world/src/commands/admin.rs",
    "world/src/commands/building.rs",
    "world/src/commands/inspecting.rs",
    "world/src/commands/monsters.rs",
    "world/src/commands/staff.rs",
    "world/src/play/",
    "world/src/script/api/",
    "world/src/script/console.rs",
    "world/src/script/costs.rs",
    "world/src/script/manual.rs",
];

fn in_armenian(letter: char) -> char {
    let first = if letter.is_uppercase() { 'Ա' } else { 'ա' };
    let place = u32::from(letter.to_ascii_lowercase()).wrapping_sub('a'.into());
    if letter.is_ascii_alphabetic() { char::from_u32(u32::from(first) + place).unwrap() } else { letter }
}

/// Fields, escapes and a prompt's codes keep their letters, but the words that a field chooses from do not.
fn disguised(text: &str) -> String {
    let words = |text: &str| -> String {
        let before = [' '].into_iter().chain(text.chars());
        text.chars()
            .zip(before)
            .map(|(it, before)| if "\\%".contains(before) { it } else { in_armenian(it) })
            .collect()
    };
    let mut pieces = text.split('{');
    let first = words(pieces.next().unwrap());
    pieces.fold(first, |done, piece| {
        let (field, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let field = match field.split_once(':') {
            Some((head, forms)) => format!("{head}:{}", words(forms)),
            None if field.contains('|') => words(field),
            None => field.to_owned(),
        };
        format!("{done}{{{field}}}{}", words(rest))
    })
}

/// It has an entry wherever the German has one, so it shows any gap in that too.
fn pseudo_translation(sources: &[PackSource], pack: &PackSource) -> String {
    let german = update_translation(sources, pack, "de").unwrap().text.replace("\"\n\"", "");
    let entries = german.split("\n\n").skip(1).filter(|entry| !entry.contains("#~")).map(|entry| {
        let (source, _) = entry.split_once("\nmsgstr ").unwrap();
        format!("{source}\nmsgstr {}\n", disguised(source.split_once("msgid ").unwrap().1))
    });
    entries.collect()
}

fn pseudo_game() -> Arc<Content> {
    let mut sources = PackSource::bundled_on_disk();
    sources.retain(|pack| TRANSLATED.contains(&pack.label.as_str()));
    let translations: Vec<_> = sources.iter().map(|pack| pseudo_translation(&sources, pack)).collect();
    for (pack, translation) in sources.iter_mut().zip(translations) {
        pack.files.insert("languages/hy.po".into(), translation);
    }
    let loaded = magesoul_content::load_for_play(&sources, "hy");
    Arc::new(loaded.content.unwrap_or_else(|| panic!("{:#?}", loaded.problems)))
}

fn latin_words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
    words
        .filter(|word| word.len() > 2 && !PLAYERS.iter().any(|name| name.eq_ignore_ascii_case(word)))
        .map(str::to_owned)
}

#[test]
fn random_players_of_a_made_up_language_read_no_english() {
    let content = pseudo_game();
    let mut rolls = ChaCha8Rng::seed_from_u64(1);
    let spells = content.spells.ids().map(|id| content.spells.bare_name(id).to_owned());
    let verbs: Vec<_> =
        magesoul_world::command_words(&content).chain(spells).map(|it| disguised(&it)).collect();
    let rooms: Vec<_> = content.rooms.ids().map(|id| content.rooms.name(id)).collect();
    let items: Vec<_> = content.items.ids().map(|id| content.items.name(id)).collect();
    let small_words =
        ["all", "me", "on", "off", "yes", "in", "to", "from", "about", "2", "10 coins", "."].map(disguised);

    let mut stage = Stage::new(content.clone(), 1).unwrap();
    let mut english = BTreeSet::new();
    for _ in 0..600 {
        let (room, level) = (rooms.choose(&mut rolls).unwrap(), rolls.random_range(1..30));
        for name in PLAYERS {
            if stage.world.session_of(name).is_none() {
                stage.connect(name).unwrap();
            }
            stage.direct(&format!("set {name} room={room}")).unwrap();
        }
        let name = PLAYERS.choose(&mut rolls).unwrap();
        stage
            .direct(&format!("set {name} level={level} stats={level} sp=200 coins=300 guild=mages"))
            .unwrap();
        stage.direct(&format!("spawn {} {name}", items.choose(&mut rolls).unwrap())).unwrap();
        let screen = stage.send(name, &disguised("look;inventory")).unwrap().to_owned();
        let nouns = screen.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 6);
        let nouns: Vec<_> =
            nouns.chain(PLAYERS).chain(small_words.iter().chain(&verbs[..20]).map(String::as_str)).collect();
        for _ in 0..12 {
            let mut line = verbs.choose(&mut rolls).unwrap().clone();
            for _ in 0..rolls.random_range(0..3) {
                line = format!("{line} {}", nouns.choose(&mut rolls).unwrap());
            }
            if stage.world.session_of(name).is_some() {
                stage.send(name, &line).unwrap();
            }
        }
        stage.wait(4000);
        for (_, text) in stage.take_transcript() {
            english.extend(text.lines().filter(|line| latin_words(line).next().is_some()).map(str::to_owned));
        }
    }
    assert_eq!(stage.reports, [""; 0]);
    // `travel` takes an area's id.
    english.retain(|line| !latin_words(line).all(|word| ["town", "mages"].contains(&&*word)));
    // The first is the stage's own, in place of a server, and the credits name packs by their ids.
    english.retain(|line| {
        !["That needs a running server.", "base: ", "mages: "].iter().any(|it| line.starts_with(it))
    });
    let mut seen = BTreeSet::new();
    english.retain(|line| seen.insert(Vec::from_iter(latin_words(line))));
    assert!(english.is_empty(), "{english:#?}");
}

/// The path and the text of each file in these folders of the repository.
fn source_files(folders: &[&str]) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut paths: Vec<_> = folders.iter().map(|&folder| folder.to_owned()).collect();
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        match std::fs::read_dir(root.join(&path)) {
            Ok(folder) => {
                paths.extend(folder.map(|it| format!("{path}/{}", it.unwrap().file_name().display())))
            }
            Err(_) => files.push((path.clone(), std::fs::read_to_string(root.join(path)).unwrap())),
        }
    }
    files
}

/// Those that begin and end on one line, outside comments and tests.
fn strings_in(source: &str) -> impl Iterator<Item = &str> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    code.filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split('"').skip(1).step_by(2))
}

#[test]
fn the_source_has_sentences_only_for_staff() {
    let is_a_sentence = |text: &&str| {
        let outside_fields =
            text.split('{').map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest));
        text.starts_with(|first: char| first.is_uppercase() || first == '{')
            && text.trim_end().ends_with(['.', '!', '?'])
            && outside_fields.flat_map(latin_words).next().is_some()
    };
    let mut files = source_files(&["world/src", "world/state/src", "server/src", "protocol/src"]);
    files.retain(|(path, _)| !IN_ENGLISH.iter().any(|staff| path.starts_with(staff)));
    assert!(files.len() > 100);
    let sentences = files
        .iter()
        .flat_map(|(path, text)| strings_in(text).filter(is_a_sentence).map(move |it| (path, it)));
    assert_eq!(Vec::from_iter(sentences), []);
}

#[test]
fn the_engine_uses_every_message_and_no_other() {
    let engine = PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "magesoul").unwrap();
    let mut topics = BTreeSet::new();
    let mut messages = BTreeSet::new();
    for table in
        engine.files_like("messages/", ".toml").flat_map(|(.., text)| text.split("\n[messages.").skip(1))
    {
        let (topic, lines) = table.split_once(']').unwrap();
        topics.insert(topic);
        messages.extend(lines.lines().filter_map(|line| Some((topic, line.split_once(" = ")?.0))));
    }

    let rust = source_files(&["world/src", "server/src", "content/src/language"]);
    let strings: BTreeSet<_> = rust.iter().flat_map(|(_, text)| strings_in(text)).collect();
    let page: String = source_files(&["server/web"]).into_iter().map(|(_, text)| text).collect();
    let is_used = |&(topic, name): &(&str, &str)| match topic {
        "words" | "names" => strings.contains(name) || name.starts_with("order_"),
        "page" => page.contains(&format!("\"{name}\"")) || page.contains(&format!("{{{{{name}}}}}")),
        _ => strings.contains(&*format!("{topic}.{name}")),
    };
    assert_eq!(Vec::from_iter(messages.iter().filter(|message| !is_used(message))), [&("", ""); 0]);

    let is_a_name =
        |name: &str| name.len() > 2 && name.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
    let used = strings.iter().filter_map(|text| text.split_once('.'));
    let unknown =
        used.filter(|used| topics.contains(used.0) && is_a_name(used.1) && !messages.contains(used));
    assert_eq!(Vec::from_iter(unknown), []);
}
