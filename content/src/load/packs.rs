//! Reads each pack.toml, and puts every pack after those that it depends on.

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::DeValue;

use super::files::TomlFile;
use crate::schema::{FORMAT_VERSION, Manifest};
use crate::{Pack, PackSource, Place, Problem, did_you_mean};

/// Every pack may use this one without saying so.
const BASE: &str = "base";

pub fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

pub(super) fn in_order<'a>(
    sources: &'a [PackSource],
    problems: &mut Vec<Problem>,
) -> Option<(Vec<Pack>, Vec<&'a PackSource>)> {
    let (mut waiting, mut readable) = (IndexMap::new(), true);
    for source in sources {
        let manifest = read_manifest(source, problems);
        readable &= manifest.is_some();
        waiting.extend(manifest.map(|manifest| (manifest.name.clone(), (manifest, source))));
    }
    if !readable {
        problems.extend(sources.iter().flat_map(|source| source.problems.iter().cloned()));
        return None;
    }
    leave_out_unwanted(&mut waiting);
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

/// A standalone pack's game has only the bundled packs that some folder depends on.
fn leave_out_unwanted(packs: &mut IndexMap<String, (Manifest, &PackSource)>) {
    if !packs.values().any(|(manifest, _)| manifest.standalone) {
        return;
    }
    let own = packs.iter().filter(|(name, (_, source))| !source.is_bundled || *name == BASE);
    let mut wanted: indexmap::IndexSet<String> = own.map(|(name, _)| name.clone()).collect();
    for next in 0.. {
        let Some(name) = wanted.get_index(next) else { break };
        wanted.extend(packs.get(name).map(|(manifest, _)| manifest.depends.clone()).unwrap_or_default());
    }
    packs.retain(|name, _| wanted.contains(name));
}

pub(super) fn line_of(source: &PackSource, key: &str) -> Place {
    let found = source.files.get("pack.toml").and_then(|text| {
        text.lines().position(|line| {
            line.split('=').next().is_some_and(|own| own.contains(key) && !own.contains('#'))
        })
    });
    Place::new(format!("{}/pack.toml", source.label), found.unwrap_or(0) + 1)
}

fn read_manifest(source: &PackSource, problems: &mut Vec<Problem>) -> Option<Manifest> {
    let file = TomlFile::new(format!("{}/pack.toml", source.label), source.files.get("pack.toml")?);
    let (table, faults) = file.parse();
    if !faults.is_empty() {
        problems.extend(faults);
        return None;
    }
    let value = Spanned::new(0..0, DeValue::Table(table));
    let mut manifest: Manifest = super::salvage::read(value, &|offset| file.place(offset), problems)?;
    for name in manifest.depends.iter_mut().chain([&mut manifest.name]) {
        *name = name.to_lowercase();
    }
    if !is_identifier(&manifest.name) {
        let why = "a pack's name may hold only letters, digits, `_` and `-`";
        problems
            .extend((manifest.name != super::salvage::STAND_IN).then(|| line_of(source, "name").error(why)));
        return None;
    }
    if let Some(format) = manifest.format.filter(|&format| format > FORMAT_VERSION) {
        let why = format!(
            "this pack is in format {format}, and this Magesoul reads up to {FORMAT_VERSION}; upgrade Magesoul"
        );
        problems.push(line_of(source, "format").error(why));
        return None;
    }
    Some(manifest)
}
