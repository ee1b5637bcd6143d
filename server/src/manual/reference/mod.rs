//! The parts of the manual that are made from the code. Each stands between two comments in its page.
//!
//! `UPDATE_DOCS=1 cargo test reference` writes them, and without that variable the test fails if any is out of date.

mod fields;
mod packs;
mod settings;
mod shell;

use std::fmt::Write;
use std::path::Path;

use super::PAGES;
use super::page::{CLOSING, OPENING};

/// A Markdown table. A cell may have line breaks and bars in it.
fn table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut text = format!("| {} |\n|{}\n", heads.join(" | "), "---|".repeat(heads.len()));
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| cell.replace('\n', " ").replace('|', "\\|")).collect();
        _ = writeln!(text, "| {} |", cells.join(" | "));
    }
    text
}

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

fn generate(part: &str, page: &str) -> String {
    match part.split_once(' ') {
        Some(("fields", name)) => fields::table_of(name, page),
        None if part == "hooks" => magesoul_world::hook_reference(),
        None if part == "calls" => magesoul_world::call_reference(),
        None if part == "commands" => packs::commands(false),
        None if part == "staff" => packs::commands(true),
        None if part == "behaviours" => packs::behaviours(),
        None if part == "settings" => settings::all(),
        None if part == "shell" => shell::all(),
        _ => panic!("nothing is generated for `{part}`"),
    }
}

fn regenerated(page: &str) -> String {
    let mut pieces = page.split(OPENING);
    let mut fresh = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (part, rest) = piece.split_once(" -->").expect("the comment ends");
        let (_, after) = rest.split_once(CLOSING).expect("the part ends");
        _ = write!(fresh, "{OPENING}{part} -->\n\n{}\n\n{CLOSING}{after}", generate(part, page).trim());
    }
    fresh
}

#[test]
fn the_reference_is_what_the_code_says() {
    let mut outdated = Vec::new();
    for path in PAGES.keys() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(path);
        let page = std::fs::read_to_string(&file).expect("it is there");
        let fresh = regenerated(&page);
        if fresh != page && std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(file, fresh).expect("it is written");
        } else if fresh != page {
            outdated.push(path);
        }
    }
    assert!(outdated.is_empty(), "{outdated:?} are out of date; run UPDATE_DOCS=1 cargo test reference");
}
