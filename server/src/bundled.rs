//! The game in the box. Only this crate embeds it, so a change to a pack recompiles no other.

use include_dir::{Dir, File, include_dir};
use magesoul_content::PackSource;

// `packs` is a link to `content/packs`, because a published crate holds only what is inside its folder.
static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/packs");

pub fn files_under<'a>(folder: &Dir<'a>) -> Vec<&'a File<'a>> {
    folder.files().chain(folder.dirs().flat_map(files_under)).collect()
}

pub fn packs() -> Vec<PackSource> {
    let read = |pack: &Dir<'static>| {
        let texts = files_under(pack).into_iter().filter_map(|file| {
            let inside = file.path().strip_prefix(pack.path()).ok()?;
            Some((inside.to_str()?, file.contents_utf8()?))
        });
        PackSource::bundled(&pack.path().to_string_lossy(), texts)
    };
    PACKS.dirs().map(read).collect()
}

pub fn scripts() -> impl Iterator<Item = &'static str> {
    let is_script = |file: &&File| file.path().extension().is_some_and(|it| it == "luau");
    files_under(&PACKS).into_iter().filter(is_script).filter_map(File::contents_utf8)
}

pub fn has(name: &str) -> bool {
    PACKS.get_dir(name).is_some()
}
