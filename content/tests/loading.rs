//! Bad content is refused with file, line and reason.

use magesoul_content::{PackSource, load};

const ROOM: &str =
    "[rooms.den]\nname = 'A den'\ntext = 'Snug.'\nexits.up = { to = 'town:square', back = 'den' }\n";

fn problems_in(files: &[(&str, &str)]) -> Vec<String> {
    let pack = PackSource::new("p", &[&[("pack.toml", "name = 'p'\ndepends = ['town']")], files].concat());
    load(&[PackSource::bundled(), vec![pack]].concat()).problems.iter().map(ToString::to_string).collect()
}

fn problems(more: &str) -> Vec<String> {
    problems_in(&[("a.toml", &format!("{ROOM}{more}"))])
}

#[test]
fn the_bundled_packs_have_no_problem() {
    let loaded = load(&PackSource::bundled());
    assert_eq!(loaded.problems, []);
    assert!(loaded.content.unwrap().rooms.count() > 250);
}

#[test]
fn each_fault_names_its_line_and_cause() {
    for (more, line, cause) in [
        ("lihgt = 0", 5, "did you mean `light`?"),
        ("light = 'dim'", 5, "invalid type"),
        ("items = ['troch']", 5, "did you mean `torch`?"),
        ("exits.down = 'mines:nowhere'", 5, "there is no room"),
        ("items = ['mages:robe']", 5, "add \"mages\" to `depends`"),
        ("night = 'A {actr} is here'", 5, "did you mean `actor`?"),
        ("reset = 'soon'", 5, "not a length of time"),
        ("script = 'none'", 5, "there is no script `none`"),
        ("night = 'open", 5, "string"),
        ("[room.other]", 5, "did you mean `rooms`?"),
        (
            "[items.box]\nname = 'a box'\ntext = 'x'\ncontainer = { capacity = 1, items = ['box'] }",
            5,
            "holds itself",
        ),
        ("[rooms.far]\nname = 'Far'\ntext = 'x'", 5, "no way leads to `p:far`"),
    ] {
        let found = problems(more);
        assert!(
            found.len() == 1
                && found[0].starts_with(&format!("p/a.toml:{line}: "))
                && found[0].contains(cause),
            "{more}: {found:?}"
        );
    }
}

#[test]
fn several_faults_in_one_table_are_all_listed() {
    assert_eq!(problems("lihgt = 0\nitems = ['troch']\nsafe = 3").len(), 3);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let saved = format!("\u{feff}{}", ROOM.replace('\n', "\r\n"));
    assert_eq!(problems_in(&[("a.toml", &saved)]), [""; 0]);
}

#[test]
fn a_name_defined_twice_gives_both_places() {
    let found = problems_in(&[("a.toml", ROOM), ("b.toml", ROOM)]);
    assert_eq!(found, ["p/b.toml:1: error: the room `den` is also at p/a.toml:1"]);
}

#[test]
fn a_newer_format_and_a_missing_dependency_are_refused() {
    assert!(problems_in(&[("pack.toml", "name = 'p'\nformat = 99")])[0].starts_with("p/pack.toml:2: error"));
    assert!(
        problems_in(&[("pack.toml", "name = 'p'\ndepends = ['twon']")])[0].contains("did you mean `town`?")
    );
}

#[test]
fn deep_nesting_is_refused() {
    let found = problems(&format!("items = {}{}", "[".repeat(100_000), "]".repeat(100_000)));
    assert!(found[0].starts_with("p/a.toml:5: error"), "{found:?}");
}
