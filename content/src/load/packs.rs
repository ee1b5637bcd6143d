//! Reads each pack.toml, and puts every pack after those that it depends on.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::DeValue;

use super::files::TomlFile;
use super::mentions::PackNames;
use super::misfits::{self, Omissions};
use crate::schema::{FORMAT_VERSION, Manifest};
use crate::{Pack, PackSource, Place, Problem, did_you_mean};

/// Every pack may use this one without saying so.
const BASE: &str = "base";

pub fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// A pack's own files, and then those of each override of it.
pub(super) type Layers<'a> = Vec<&'a PackSource>;

pub(super) struct Ordered<'a> {
    pub packs: Vec<Pack>,
    /// Those of each of the packs.
    pub layers: Vec<Layers<'a>>,
    pub names: PackNames,
}

type Waiting<'a> = IndexMap<String, (Manifest, Layers<'a>)>;

pub(super) fn in_order<'a>(
    sources: &'a [PackSource],
    omissions: &Omissions,
    problems: &mut Vec<Problem>,
) -> Option<Ordered<'a>> {
    let mut waiting = Waiting::new();
    let mut readable = true;
    for source in sources {
        match read_manifest(source, omissions, problems) {
            Some(manifest) => add_source(&mut waiting, manifest, source, problems),
            None => readable = false,
        }
    }
    if !readable {
        problems.extend(sources.iter().flat_map(|source| source.problems.iter().cloned()));
        return None;
    }
    let known = waiting.keys().cloned().collect();
    leave_out_unwanted(&mut waiting);
    let names = PackNames { known, loaded: waiting.keys().cloned().collect() };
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
        let (_, (manifest, layers)) = waiting.shift_remove_index(ready)?;
        let direct = manifest.depends.iter().filter_map(|name| position(&packs, name));
        let mut sees: Vec<_> = direct.flat_map(|id| packs[id].sees.clone()).chain([packs.len()]).collect();
        sees.sort_unstable_by(|a, b| b.cmp(a));
        sees.dedup();
        packs.push(new_pack(manifest, &layers, sees));
        ordered.push(layers);
    }

    let known = || waiting.keys().chain(packs.iter().map(|pack| &pack.manifest.name)).map(String::as_str);
    for (manifest, layers) in waiting.values() {
        let place = line_of(layers.last()?, "depends");
        for name in manifest.depends.iter().filter(|name| position(&packs, name).is_none()) {
            problems.push(place.error(if waiting.contains_key(name) {
                format!("it depends on `{name}`, which cannot load first: do they depend on each other?")
            } else {
                format!("it depends on `{name}`, and no such pack is loaded{}", did_you_mean(name, known()))
            }));
        }
    }
    waiting.is_empty().then_some(Ordered { packs, layers: ordered, names })
}

fn add_source<'a>(
    waiting: &mut Waiting<'a>,
    manifest: Manifest,
    source: &'a PackSource,
    problems: &mut Vec<Problem>,
) {
    let name = manifest.name.clone();
    if !manifest.is_override {
        let replaced = waiting.insert(name, (manifest, vec![source]));
        for unused in replaced.iter().flat_map(|(_, layers)| &layers[1..]) {
            let why = format!("these edits are not used, because {} replaces the whole pack", source.label);
            problems.push(line_of(unused, "override").warning(why));
        }
    } else if let Some((original, layers)) = waiting.get_mut(&name) {
        original.amend(manifest);
        layers.push(source);
    } else {
        let why = format!("these edits are not used, because there is no pack `{name}` to override");
        problems.push(line_of(source, "override").warning(why));
    }
}

fn new_pack(manifest: Manifest, layers: &Layers, sees: Vec<usize>) -> Pack {
    let mut modules = BTreeMap::new();
    let mut module_labels = BTreeMap::new();
    for (number, source) in layers.iter().enumerate() {
        for (module, _, text) in source.files_like("", ".luau") {
            modules.insert(module.to_owned(), text.into());
            module_labels.extend((number > 0).then(|| (module.to_owned(), source.label.clone())));
        }
    }
    Pack { manifest, label: layers[0].label.clone(), modules, module_labels, sees }
}

/// A standalone pack's game has only the bundled packs that some folder depends on.
fn leave_out_unwanted(packs: &mut Waiting) {
    if !packs.values().any(|(manifest, _)| manifest.standalone) {
        return;
    }
    let own = packs.iter().filter(|(name, (_, layers))| !layers[0].is_bundled || *name == BASE);
    let mut wanted: indexmap::IndexSet<String> = own.map(|(name, _)| name.clone()).collect();
    for next in 0.. {
        let Some(name) = wanted.get_index(next) else { break };
        wanted.extend(packs.get(name).map(|(manifest, _)| manifest.depends.clone()).unwrap_or_default());
    }
    packs.retain(|name, _| wanted.contains(name));
}

/// The lines of a pack.toml, by the last part of the key that each sets.
pub(super) struct ManifestLines<'a> {
    label: &'a str,
    lines: HashMap<&'a str, usize>,
}

impl<'a> ManifestLines<'a> {
    pub fn of(source: &'a PackSource) -> ManifestLines<'a> {
        let mut lines = HashMap::new();
        for (line, number) in source.files.get("pack.toml").into_iter().flat_map(|text| text.lines()).zip(1..)
        {
            let key = line.split('=').next().filter(|key| !key.contains('#')).unwrap_or_default();
            let last_part = key.rsplit('.').next().unwrap_or(key).trim().trim_matches(['"', '\'']);
            lines.entry(last_part).or_insert(number);
        }
        ManifestLines { label: &source.label, lines }
    }

    pub fn place(&self, key: &str) -> Place {
        Place::new(format!("{}/pack.toml", self.label), self.lines.get(key).copied().unwrap_or(1))
    }
}

fn line_of(source: &PackSource, key: &str) -> Place {
    ManifestLines::of(source).place(key)
}

fn read_manifest(
    source: &PackSource,
    omissions: &Omissions,
    problems: &mut Vec<Problem>,
) -> Option<Manifest> {
    let file = TomlFile::new(format!("{}/pack.toml", source.label), source.files.get("pack.toml")?);
    let (table, faults) = file.parse();
    if !faults.is_empty() {
        problems.extend(faults);
        return None;
    }
    let value = Spanned::new(0..0, DeValue::Table(misfits::prune(table, &file.label, omissions)));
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
