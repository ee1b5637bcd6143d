//! Reads each pack.toml, and puts every pack after those that it depends on.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::DeValue;

use super::files::TomlFile;
use super::mentions::PackNames;
use super::misfits::{self, Omissions};
use crate::schema::{FORMAT_VERSION, Manifest};
use crate::{Pack, PackSource, Place, Problem, did_you_mean};

/// What every game starts from. Every pack may use it without saying so.
pub const ENGINE_PACK: &str = "magesoul";
/// The base pack of the bundled game. Where it is loaded, every pack may use it too.
const BASE: &str = "base";
/// The folders of `base` with its pools, money and commands, and with the rules that have left the engine.
const FROM_THE_ENGINE: [&str; 3] = ["game/", "behaviours/", "library/"];

/// A whole copy of `base` that does not say `game` was made when the engine held those, so it is given the bundled ones.
pub(super) fn with_base_completed(sources: &[PackSource]) -> Cow<'_, [PackSource]> {
    let is_base = |source: &PackSource| source.name().as_deref() == Some(BASE) && !source.is_override();
    let declares = |source: &PackSource| source.manifest_table().is_some_and(|it| it.contains_key("game"));
    let bundled = sources.iter().find(|source| source.is_bundled && source.label == BASE);
    let copy = sources.iter().rposition(|source| !source.is_bundled && is_base(source) && !declares(source));
    let Some((bundled, copy)) = bundled.zip(copy) else { return sources.into() };
    let mut sources = sources.to_vec();
    for (path, text) in
        bundled.files.iter().filter(|(path, _)| FROM_THE_ENGINE.iter().any(|it| path.starts_with(it)))
    {
        sources[copy].files.entry(path.clone()).or_insert_with(|| text.clone());
    }
    sources.into()
}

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
    for (common, others) in [(ENGINE_PACK, &[ENGINE_PACK][..]), (BASE, &[ENGINE_PACK, BASE])] {
        let is_loaded = waiting.contains_key(common);
        for (manifest, _) in waiting.values_mut().filter(|(it, _)| is_loaded && !others.contains(&&*it.name))
        {
            manifest.depends.push(common.to_owned());
        }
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
            } else if names.known.contains(name) {
                format!("it depends on `{name}`, which is part of the bundled game; an area of another game depends on that game's pack")
            } else { format!("it depends on `{name}`, and no such pack is loaded{}", did_you_mean(name, known()))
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
    Pack {
        manifest,
        label: layers[0].label.clone(),
        modules,
        module_labels,
        sees,
        is_bundled: layers[0].is_bundled,
    }
}

/// The game of a standalone pack, or of another base pack, has only the bundled packs that some folder depends on.
fn leave_out_unwanted(packs: &mut Waiting) {
    let is_common = |name: &str| [ENGINE_PACK, BASE].contains(&name);
    let with_dependencies = |mut names: indexmap::IndexSet<String>| {
        for next in 0.. {
            let Some(name) = names.get_index(next) else { break };
            names.extend(packs.get(name).map(|(manifest, _)| manifest.depends.clone()).unwrap_or_default());
        }
        names
    };
    let games = packs.iter().filter(|(name, (manifest, _))| manifest.game && !is_common(name));
    let game = with_dependencies(games.map(|(name, _)| name.clone()).collect());
    if game.is_empty() && !packs.values().any(|(manifest, _)| manifest.standalone) {
        return;
    }
    let is_of_bundled_game =
        |name: &String| name != ENGINE_PACK && packs.get(name).is_some_and(|it| it.1[0].is_bundled);
    let mut wanted: indexmap::IndexSet<_> =
        packs.keys().filter(|name| !is_of_bundled_game(name)).cloned().collect();
    if game.is_empty() || game.iter().any(is_of_bundled_game) {
        wanted.insert(BASE.into());
        wanted = with_dependencies(wanted);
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
    manifest.game |= manifest.name == BASE;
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
