//! Reads each pack.toml, and puts every pack after those that it depends on.

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::DeValue;

use super::files::TomlFile;
use crate::schema::{FORMAT_VERSION, Manifest};
use crate::{Pack, PackSource, Place, Problem, did_you_mean};

/// Every pack may use this one without saying so.
const BASE: &str = "base";

pub(super) fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

pub(super) fn in_order<'a>(
    sources: &'a [PackSource],
    problems: &mut Vec<Problem>,
) -> Option<(Vec<Pack>, Vec<&'a PackSource>)> {
    let mut waiting = IndexMap::new();
    for source in sources {
        if let Some(manifest) = read_manifest(source, problems) {
            waiting.insert(manifest.name.clone(), (manifest, source));
        }
    }
    if !problems.is_empty() {
        return None;
    }
    let has_base = waiting.contains_key(BASE);
    for (manifest, _) in waiting.values_mut().filter(|(manifest, _)| has_base && manifest.name != BASE) {
        manifest.depends.push(BASE.to_owned());
    }

    let (mut packs, mut ordered): (Vec<Pack>, _) = (Vec::new(), Vec::new());
    let position = |packs: &[Pack], name: &String| packs.iter().position(|pack| &pack.manifest.name == name);
    while let Some(ready) = waiting
        .values()
        .position(|(manifest, _)| manifest.depends.iter().all(|name| position(&packs, name).is_some()))
    {
        let (_, (manifest, source)) = waiting.shift_remove_index(ready)?;
        let direct = manifest.depends.iter().filter_map(|name| position(&packs, name));
        let mut sees: Vec<_> = direct.flat_map(|id| packs[id].sees.clone()).chain([packs.len()]).collect();
        sees.sort_unstable_by(|a, b| b.cmp(a));
        sees.dedup();
        let modules =
            source.files_like("", ".luau").map(|(stem, _, text)| (stem.to_owned(), text.into())).collect();
        packs.push(Pack { manifest, label: source.label.clone(), modules, sees });
        ordered.push(source);
    }

    let known = || waiting.keys().chain(packs.iter().map(|pack| &pack.manifest.name)).map(String::as_str);
    for (manifest, source) in waiting.values() {
        let place = line_of(source, "depends");
        for name in manifest.depends.iter().filter(|name| position(&packs, name).is_none()) {
            problems.push(place.error(if waiting.contains_key(name) {
                format!("it depends on `{name}`, which cannot load first: do they depend on each other?")
            } else {
                format!("it depends on `{name}`, and no such pack is loaded{}", did_you_mean(name, known()))
            }));
        }
    }
    waiting.is_empty().then_some((packs, ordered))
}

fn line_of(source: &PackSource, key: &str) -> Place {
    let found = source
        .files
        .get("pack.toml")
        .and_then(|text| text.lines().position(|line| line.trim_start().starts_with(key)));
    Place::new(format!("{}/pack.toml", source.label), found.unwrap_or(0) + 1)
}

fn read_manifest(source: &PackSource, problems: &mut Vec<Problem>) -> Option<Manifest> {
    let text = source.files.get("pack.toml").map_or("", String::as_str);
    let file = TomlFile::new(format!("{}/pack.toml", source.label), text);
    let table = file.parse().map_err(|problem| problems.push(problem)).ok()?;
    let mut manifest: Manifest =
        file.read(Spanned::new(table.span(), DeValue::Table(table.into_inner())), problems)?;
    for name in manifest.depends.iter_mut().chain([&mut manifest.name]) {
        *name = name.to_lowercase();
    }
    if !is_identifier(&manifest.name) {
        problems
            .push(line_of(source, "name").error("a pack's name may hold only letters, digits, `_` and `-`"));
    }
    if let Some(format) = manifest.format.filter(|&format| format > FORMAT_VERSION) {
        let why = format!("this pack is in format {format}, and this Magesoul reads up to {FORMAT_VERSION}");
        problems.push(line_of(source, "format").error(why));
    }
    Some(manifest)
}
