//! `magesoul new` and `magesoul copy`: a pack's folder, ready for an editor.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use magesoul_content::{PackSource, did_you_mean, schema};

use super::print;
use crate::packs;

const STARTER: [(&str, &str); 3] = [
    ("pack.toml", include_str!("../../starter/pack.toml")),
    ("area.toml", include_str!("../../starter/area.toml")),
    ("tests/visit.play", include_str!("../../starter/visit.play")),
];

const STARTER_GAME: [(&str, &str); 8] = [
    ("pack.toml", include_str!("../../starter/game/pack.toml")),
    ("rules.toml", include_str!("../../starter/game/rules.toml")),
    ("station.toml", include_str!("../../starter/game/station.toml")),
    ("things.toml", include_str!("../../starter/game/things.toml")),
    ("cloning.luau", include_str!("../../starter/game/cloning.luau")),
    ("help/start.txt", include_str!("../../starter/game/help/start.txt")),
    ("tests/relay.play", include_str!("../../starter/game/tests/relay.play")),
    ("tests/air.play", include_str!("../../starter/game/tests/air.play")),
];

/// The names start with a dot, so that the loader passes over them.
fn editor_files() -> [(&'static str, String); 3] {
    [
        (".magesoul/pack.schema.json", format!("{:#}\n", schema::manifest_schema())),
        (".magesoul/data.schema.json", format!("{:#}\n", schema::data_schema())),
        (
            ".magesoul/magesoul.d.luau",
            magesoul_world::script_definitions()
                + "declare tune: any\ndeclare tables: any\nexport type Sheet = any\n",
        ),
    ]
}

/// A builder's own settings are never replaced.
fn add_editor_help(folder: &Path) -> Result<()> {
    let settings = [
        (".taplo.toml", include_str!("../../starter/taplo.toml")),
        (".vscode/settings.json", include_str!("../../starter/settings.json")),
    ];
    let missing = settings
        .into_iter()
        .filter(|(path, _)| !folder.join(path).exists())
        .map(|(path, text)| (path, text.to_owned()));
    missing.chain(editor_files()).try_for_each(|(path, text)| packs::write_file(&folder.join(path), &text))
}

pub(super) fn write_pack(source: &PackSource, folder: &Path) -> Result<()> {
    ensure!(
        folder.read_dir().map_or(true, |mut entries| entries.next().is_none()),
        "{} has files in it already, and is left alone",
        folder.display()
    );
    packs::write_whole(source, folder)?;
    add_editor_help(folder)
}

pub fn new_pack(folder: &Path, is_game: bool) -> Result<()> {
    if folder.join("pack.toml").exists() {
        add_editor_help(folder)?;
        return print("That is a pack already, so only its files for editors are renewed.");
    }
    let whole = std::path::absolute(folder)?;
    let lower = whole.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    let letters: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    ensure!(!letters.is_empty(), "a pack is named after its folder, so give the folder a name with letters");
    ensure!(
        crate::bundled::packs().iter().all(|pack| pack.label != name),
        "`{name}` is a bundled pack; choose another name, or use `magesoul copy`"
    );
    if is_game { new_game(&name, folder) } else { new_area(&name, &letters, folder) }
}

fn filled_in(files: &[(&str, &str)], name: &str, exit: &str) -> PackSource {
    let files: Vec<_> =
        files.iter().map(|(path, text)| (*path, text.replace("PACK", name).replace("EXIT", exit))).collect();
    PackSource::new(name, &Vec::from_iter(files.iter().map(|(path, text)| (*path, text.as_str()))))
}

fn new_game(name: &str, folder: &Path) -> Result<()> {
    write_pack(&filled_in(&STARTER_GAME, name, ""), folder)?;
    print(&format!(
        "Made the game `{name}`. Serve it with: magesoul --watch --pack {folder:?}\nIts rules are in rules.toml, and the server's manual is at /manual on its web port."
    ))
}

fn new_area(name: &str, letters: &str, folder: &Path) -> Result<()> {
    let with_it =
        magesoul_content::load(&[crate::bundled::packs(), vec![filled_in(&STARTER, name, letters)]].concat());
    let is_free = with_it.content.is_some_and(|content| !magesoul_world::is_reserved_name(&content, letters));
    let exit = if is_free { letters.to_owned() } else { format!("{letters}gate") };
    write_pack(&filled_in(&STARTER, name, &exit), folder)?;
    print(&format!(
        "Made the pack `{name}`. Serve it with: magesoul --watch --pack {folder:?}\nIts way in is the exit `{exit}` from the town square."
    ))
}

pub fn copy_pack(name: &str, folder: &Path) -> Result<()> {
    let bundled = crate::bundled::packs();
    let labels = || bundled.iter().map(|pack| pack.label.as_str());
    let source = bundled.iter().find(|pack| pack.label.eq_ignore_ascii_case(name)).with_context(|| {
        format!(
            "there is no bundled pack `{name}`{}\nThere are: {}",
            did_you_mean(name, labels()),
            labels().collect::<Vec<_>>().join(", ")
        )
    })?;
    write_pack(source, folder)?;
    print(&format!("Copied {name}. With --pack {folder:?}, the copy replaces the bundled one."))
}
