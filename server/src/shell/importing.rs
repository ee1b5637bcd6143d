//! `magesoul import`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use magesoul_content::import::{Imported, Note, Options, REPORT_FILE, Report, import};
use magesoul_content::language::ENGLISH;
use magesoul_content::schema::Direction;
use magesoul_content::{Content, MAX_FILE_BYTES, PackSource, did_you_mean};
use magesoul_protocol::Text;

use super::{area_files, print, starting};
use crate::cli::ImportOptions;
use crate::packs;

pub fn import_areas(asked: &ImportOptions) -> Result<()> {
    ensure_free(asked)?;
    let mut report = Report::default();
    let source = area_files::read(&asked.source, &asked.encoding, &mut report)?;
    let (content, sources) = packs::load(&asked.packs, ENGLISH)?;
    let attach = attachment(&content, asked.attach.as_deref())?.filter(|_| !asked.game);
    let is_taken = |word: &str| {
        let exits = attach.and_then(|room| content.rooms.get(room)).map(|room| &content.rooms[room].exits);
        magesoul_world::is_reserved_name(&content, word)
            || exits.is_some_and(|exits| exits.contains_key(&Direction::new(word)))
    };
    let options = Options {
        name: asked.name.as_deref(),
        title: &title(&source.name, &asked.out),
        attach,
        entrance: asked.entrance,
        is_game: asked.game,
        beside: &sources.all,
        is_taken: Some(&is_taken),
    };
    let imported = import(&source.files, &options, report).map_err(|why| anyhow!(why))?;
    if let Some((path, _)) = imported
        .pack
        .files
        .iter()
        .find(|(path, text)| path.ends_with(".toml") && text.len() as u64 > MAX_FILE_BYTES)
    {
        bail!("{path} would be over {} MiB; split the area", MAX_FILE_BYTES >> 20);
    }
    let loaded = magesoul_content::load(&[sources.all.clone(), vec![imported.pack.clone()]].concat());
    loaded.content.ok_or_else(|| packs::refusal(&loaded.problems)).context("nothing was written")?;
    write_at_once(&imported.pack, &asked.out)?;
    for refusal in &imported.refused {
        eprintln!("{}", Text::from(format!("magesoul: left out {refusal}")).as_str());
    }
    print(&if asked.json { as_json(&imported) } else { summary(&imported, asked, attach) })
}

/// Even when asked, only a pack is replaced, so that a slip in `--out` cannot cost anything else.
fn ensure_free(asked: &ImportOptions) -> Result<()> {
    let out = &asked.out;
    if out.symlink_metadata().is_err() || out.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(());
    }
    ensure!(
        out.join("pack.toml").is_file(),
        "{} exists and is not a pack, so it is left alone",
        out.display()
    );
    ensure!(asked.force, "{} is a pack already; add --force to replace it and all in it", out.display());
    let holds_source = asked
        .source
        .canonicalize()
        .is_ok_and(|source| out.canonicalize().is_ok_and(|out| source.starts_with(out)));
    ensure!(!holds_source, "{} holds the files to import, so it is left alone", out.display());
    Ok(())
}

fn attachment<'a>(content: &'a Content, asked: Option<&str>) -> Result<Option<&'a str>> {
    let rooms = &content.rooms;
    match asked.map(str::to_lowercase).as_deref() {
        None => Ok(Some(rooms.name(content.start.home))),
        Some("none") => Ok(None),
        Some(name) => match content.definitions_called(&format!("rooms.{name}"))[..] {
            [room] => Ok(Some(room.name)),
            [] => bail!("there is no room `{name}`{}", rooms_like(content, name)),
            [first, ..] => bail!("several packs have a room `{name}`; write it as in `{}`", first.name),
        },
    }
}

/// Someone who means a room often types its name, and not its id.
fn rooms_like(content: &Content, words: &str) -> String {
    let rooms = &content.rooms;
    let wanted = words.rsplit(':').next().unwrap_or(words);
    let named = rooms.iter().filter(|(_, room)| room.name.as_str().to_lowercase().contains(wanted));
    let named: Vec<_> =
        named.take(5).map(|(id, room)| format!("`{}` ({})", rooms.name(id), room.name)).collect();
    match did_you_mean(words, rooms.ids().map(|id| rooms.name(id))) {
        _ if !named.is_empty() => format!("; did you mean {}?", named.join(" or ")),
        hint if hint.is_empty() => "; in the game, a builder's `inspect here` shows a room's id".into(),
        hint => hint,
    }
}

/// ROM and Merc keep every world in a folder called `area`, which is no name for one.
fn title(source: &str, out: &Path) -> String {
    let own = out.file_name().filter(|_| ["area", "areas"].contains(&source.to_lowercase().as_str()));
    own.map_or(source.to_owned(), |own| own.to_string_lossy().into_owned())
}

/// The pack is made beside its place and then renamed, so that the folder is never half written.
fn write_at_once(pack: &PackSource, out: &Path) -> Result<()> {
    let write = || {
        let out = out.canonicalize().or_else(|_| std::path::absolute(out))?;
        let parent = out.parent().context("it has no folder above it")?;
        std::fs::create_dir_all(parent)?;
        let scratch = tempfile::Builder::new().prefix(".import").tempdir_in(parent)?;
        let draft = scratch.path().join("new");
        let old = scratch.path().join("old");
        starting::write_pack(pack, &draft)?;
        if !out.join("pack.toml").exists() {
            return Ok(std::fs::rename(&draft, &out)?);
        }
        std::fs::rename(&out, &old)?;
        std::fs::rename(&draft, &out).inspect_err(|_| _ = std::fs::rename(&old, &out))?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", out.display()))
}

fn as_json(imported: &Imported) -> String {
    let Imported { counts, report, .. } = imported;
    let notes = |notes: &[Note]| notes.iter().map(Note::to_json).collect::<Vec<_>>();
    let json = serde_json::json!({
        "pack": imported.pack.label, "entrance": imported.entrance, "way_in": imported.way_in,
        "rooms": counts.rooms, "exits": counts.exits, "monsters": counts.monsters, "items": counts.items,
        "shops": counts.shops, "help": counts.help,
        "scripts": { "found": counts.scripts.found, "converted": counts.scripts.converted },
        "skipped": notes(&report.skipped), "approximated": notes(&report.approximated),
    });
    json.to_string()
}

fn summary(imported: &Imported, asked: &ImportOptions, attach: Option<&str>) -> String {
    let Imported { counts, report, .. } = imported;
    let folders: String =
        asked.packs.iter().chain([&asked.out]).map(|folder| format!(" --pack {folder:?}")).collect();
    let way_in = match (&imported.way_in, attach, &imported.entrance) {
        (Some(exit), Some(room), _) => format!("\nIts way in is the exit `{exit}` from {room}."),
        (_, _, Some(entrance)) if asked.game => format!("\nIts players begin in {entrance}."),
        (_, _, Some(entrance)) => format!("\nNothing leads to it yet. Its entrance is {entrance}."),
        _ => String::new(),
    };
    format!(
        "Made the pack `{}`. Rooms: {}, exits: {}, monsters: {}, items: {}, shops: {}, help pages: {}.\n\
         Scripts converted in full: {} of {}.\n\
         Left out: {}, approximated: {}. Each is listed in {:?}.\nServe it with: magesoul{folders}{way_in}",
        imported.pack.label,
        counts.rooms,
        counts.exits,
        counts.monsters,
        counts.items,
        counts.shops,
        counts.help,
        counts.scripts.converted,
        counts.scripts.found,
        report.skipped.len(),
        report.approximated.len(),
        asked.out.join(REPORT_FILE),
    )
}
