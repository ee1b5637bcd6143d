//! Holds the manual's links, commands and excerpts against the product. `tests/tests/hosting/manual.rs` runs its examples.

use std::path::{Component, Path, PathBuf};

use clap::Parser;

use super::{CONTENTS, FILES, PAGES, search};
use crate::cli::Cli;

/// Each block of code in the manual, with its page and its language.
fn blocks() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    PAGES.keys().flat_map(|&path| {
        let page = FILES.get_file(path).and_then(|file| file.contents_utf8()).expect("it is text");
        let blocks = page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        blocks.map(move |(language, text)| (path, language, text))
    })
}

/// Nothing, if the link leads out of the manual.
fn followed(from: &str, to: &str) -> Option<PathBuf> {
    let mut path = PathBuf::from(from);
    if !to.is_empty() {
        path.pop();
    }
    for step in Path::new(to).components() {
        match step {
            Component::ParentDir => path.pop().then_some(())?,
            step => path.push(step),
        }
    }
    Some(path)
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (&path, page) in PAGES.iter() {
        for link in page.links.iter().filter(|link| !link.target.starts_with("https://")) {
            let (file, anchor) = link.target.split_once('#').unwrap_or((&link.target, ""));
            let file = followed(path, file).unwrap_or_default();
            let has_anchor = || PAGES[file.to_str().expect("it is text")].anchors.contains(anchor);
            if FILES.get_file(&file).is_none() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{path}: {}", link.target));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_contents_list_every_page() {
    let mut listed: Vec<_> = PAGES[CONTENTS].links.iter().map(|link| link.target.as_str()).collect();
    listed.push(CONTENTS);
    listed.sort_unstable();
    assert_eq!(listed, Vec::from_iter(PAGES.keys().copied()));
}

/// A `sh` block needs a real machine or address, so only its spelling is checked.
#[test]
fn every_shell_line_is_one_that_the_program_takes() {
    let lines = blocks().filter(|&(_, language, _)| language == "sh").flat_map(|(.., text)| text.lines());
    let lines: Vec<_> = lines.filter(|line| line.starts_with("magesoul ")).collect();
    assert!(lines.len() > 10);
    for line in lines {
        let words = line.split_whitespace().take_while(|word| !["#", ">"].contains(word));
        assert!(Cli::try_parse_from(words).is_ok(), "{line}");
    }
}

/// Such a block opens with a comment that says `From` and a file's path.
#[test]
fn every_excerpt_is_in_its_file() {
    let mut count = 0;
    for (page, _, block) in blocks() {
        let Some((comment, excerpt)) = block.split_once('\n') else { continue };
        let Some(file) = comment.trim_start_matches(['#', '/', ' ']).strip_prefix("From ") else { continue };
        let source = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file));
        assert!(source.is_ok_and(|source| source.contains(excerpt)), "{page} misquotes {file}");
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn a_search_puts_the_answer_among_the_first_three() {
    for (query, wanted) in [
        ("kill", "builders/fields.md#Step.kill"),
        ("damage_taken", "builders/fields.md#monsters.damage_taken"),
        (":give_effect", "builders/calls.md#calls.give_effect"),
        ("limits.players", "hosts/settings.md#settings.limits.players"),
        ("how do I lock a door?", "builders/start.md#3-lock-a-door"),
        ("lost disk", "hosts/backups.md#recover-from-a-lost-disk"),
        ("TLS certificate", "hosts/encryption.md#telnet-over-tls"),
        ("buff", "builders/fields.md#effects"),
        ("secret exit", "builders/fields.md#Exit.hidden"),
        ("ssl certificate", "hosts/encryption.md#telnet-over-tls"),
        ("damage over time", "builders/guilds.md#damage-over-time-and-many-foes"),
        ("add my own command", "builders/cookbook.md#a-new-command"),
        ("move to a new machine", "hosts/backups.md#move-to-a-new-machine"),
        ("forgotten password", "hosts/players.md#a-forgotten-password"),
    ] {
        let found = search::find(query);
        let first: Vec<_> =
            found.iter().take(3).map(|it| format!("{}#{}", it.path, it.passage.anchor)).collect();
        assert!(first.iter().any(|place| place == wanted), "{query}: {first:?}");
    }
    assert!(search::find("").is_empty() && search::find("zzzqqq").is_empty());
}
