//! Learns every name in the packs' TOML files, then reads each definition against them.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::files::TomlFile;
use super::packs::is_identifier;
use super::scope::{self, Index};
use crate::catalog::{Entry, Names};
use crate::schema::{Definition, Quest, SECTIONS};
use crate::{Catalog, Content, Pack, PackId, PackSource, Place, Problem, Script, ScriptId, did_you_mean};

/// Sections that are one table, not a table of definitions.
const SINGLES: [&str; 2] = ["rules", "start"];

struct Unread<'a> {
    pack: PackId,
    file: &'a TomlFile<'a>,
    value: Spanned<DeValue<'a>>,
}

struct Reader<'a> {
    index: Index,
    unread: HashMap<&'static str, Vec<Unread<'a>>>,
    scripts: Vec<Script>,
    problems: &'a mut Vec<Problem>,
}

pub(super) fn read(
    packs: Vec<Pack>,
    sources: &[&PackSource],
    problems: &mut Vec<Problem>,
) -> Option<Content> {
    let files: Vec<(PackId, TomlFile)> = (sources.iter().enumerate())
        .flat_map(|(pack, source)| {
            let data = source.files_like("", ".toml").filter(|(stem, ..)| *stem != "pack");
            data.map(move |(_, label, text)| (pack, TomlFile::new(label, text)))
        })
        .collect();
    let names =
        SECTIONS.iter().map(|&(section, noun)| (section, Names { noun, ..Names::default() })).collect();
    let index = Index { packs, names, steps: Vec::new() };
    let mut reader = Reader { index, unread: HashMap::new(), scripts: Vec::new(), problems };
    let mut unparsed = false;
    for (pack, file) in &files {
        match file.parse() {
            Ok(table) => reader.learn_names(*pack, file, table.into_inner()),
            Err(problem) => {
                reader.problems.push(problem);
                unparsed = true;
            }
        }
    }
    // The names in a file that does not parse are unknown, and every use of one would be blamed.
    if unparsed { None } else { reader.read_all() }
}

impl<'a> Reader<'a> {
    fn learn_names(&mut self, pack: PackId, file: &'a TomlFile<'a>, table: DeTable<'a>) {
        let known = || SECTIONS.iter().map(|&(section, _)| section).chain(SINGLES);
        for (key, value) in table {
            let place = file.place(key.span().start);
            let Some(section) = known().find(|section| section == key.get_ref()) else {
                let hint = did_you_mean(&key.get_ref().to_lowercase(), known());
                let hint = if hint.is_empty() {
                    format!("; there are {}", known().collect::<Vec<_>>().join(", "))
                } else {
                    hint
                };
                self.problems.push(place.error(format!("there is no section `{}`{hint}", key.get_ref())));
                continue;
            };
            if SINGLES.contains(&section) {
                self.unread.entry(section).or_default().push(Unread { pack, file, value });
            } else if let DeValue::Table(definitions) = value.into_inner() {
                for (name, value) in definitions {
                    self.learn_name(
                        section,
                        name.get_ref(),
                        file.place(name.span().start),
                        Unread { pack, file, value },
                    );
                }
            } else {
                self.problems
                    .push(place.error(format!("write each of these as a table, `[{section}.NAME]`")));
            }
        }
    }

    fn learn_name(&mut self, section: &'static str, name: &str, place: Place, unread: Unread<'a>) {
        let Some(names) = self.index.names.get_mut(section) else { return };
        if !is_identifier(name) {
            return self
                .problems
                .push(place.error(format!("`{name}` may hold only letters, digits, `_` and `-`")));
        }
        let full = format!("{}:{}", self.index.packs[unread.pack].manifest.name, name.to_lowercase());
        if let Some(&first) = names.index.get(full.as_str()) {
            let Place { file, line } = &names.entries[first].place;
            return self
                .problems
                .push(place.error(format!("the {} `{name}` is also at {file}:{line}", names.noun)));
        }
        let entry = Entry { name: full.into(), pack: unread.pack, place, script: None };
        names.index.insert(entry.name.clone(), names.entries.len());
        names.entries.push(entry);
        if section == Quest::SECTION {
            let steps = unread.value.get_ref().get("steps").and_then(|steps| steps.get_ref().as_array());
            let id_of =
                |step: &Spanned<DeValue>| Some(step.get_ref().get("id")?.get_ref().as_str()?.to_lowercase());
            self.index
                .steps
                .push(steps.into_iter().flatten().map(|step| id_of(step).unwrap_or_default()).collect());
        }
        self.unread.entry(section).or_default().push(unread);
    }

    fn read_all(mut self) -> Option<Content> {
        macro_rules! content {
            ($($field:ident),*) => {{
                let (rules, start) = (self.single("rules"), self.single("start"));
                $(let $field = self.definitions();)*
                Some(Content {
                    $($field: self.catalog($field?)?,)*
                    rules: rules?,
                    start: start?,
                    help: Default::default(),
                    scripts: self.scripts,
                    packs: self.index.packs,
                })
            }};
        }
        content!(
            stats, damage, rooms, doors, items, monsters, effects, guilds, spells, quests, boards, socials
        )
    }

    fn single<T: DeserializeOwned>(&mut self, section: &str) -> Option<T> {
        let Some(Unread { pack, file, value }) = self.unread.remove(section).and_then(|mut all| all.pop())
        else {
            let label = self.index.packs.first().map_or("", |pack| &pack.label);
            let place = Place::new(format!("{label}/pack.toml"), 1);
            self.problems
                .push(place.error(format!("no pack has a `[{section}]` table, and a game needs one")));
            return None;
        };
        scope::within(&self.index, pack, || file.read(value, self.problems))
    }

    fn definitions<T: Definition>(&mut self) -> Option<Vec<(T, Option<ScriptId>)>> {
        let all = self.unread.remove(T::SECTION).unwrap_or_default();
        let read: Vec<_> = (all.into_iter())
            .map(|mut unread| {
                let script = if T::SCRIPTED { self.take_script(&mut unread) } else { None };
                let Unread { pack, file, value } = unread;
                Some((scope::within(&self.index, pack, || file.read(value, self.problems))?, script))
            })
            .collect();
        read.into_iter().collect()
    }

    fn catalog<T: Definition>(&mut self, read: Vec<(T, Option<ScriptId>)>) -> Option<Catalog<T>> {
        let mut names = self.index.names.remove(T::SECTION)?;
        let (definitions, scripts): (_, Vec<_>) = read.into_iter().unzip();
        names.entries.iter_mut().zip(scripts).for_each(|(entry, script)| entry.script = script);
        Some(Catalog { names, definitions })
    }

    /// Takes `script` and `tune` out of a definition, since they mean the same in every kind.
    fn take_script(&mut self, Unread { pack, file, value }: &mut Unread<'a>) -> Option<ScriptId> {
        let DeValue::Table(table) = value.get_mut() else { return None };
        let (script, tune) = (table.remove("script"), table.remove("tune"));
        let Some(script) = script else {
            self.problems.push(
                file.place(tune?.span().start).error("`tune` is for a script, and there is no `script`"),
            );
            return None;
        };
        let place = file.place(script.span().start);
        let name: String = file.read(script, self.problems)?;
        let tune = tune.and_then(|tune| file.read(tune, self.problems)).unwrap_or_default();
        let Some((home, module)) = crate::find_module(&self.index.packs, *pack, &name) else {
            let hint = did_you_mean(&name, self.index.packs[*pack].modules.keys().map(String::as_str));
            self.problems.push(place.error(format!("there is no script `{name}`{hint}")));
            return None;
        };
        self.scripts.push(Script { pack: *pack, home, module: module.to_owned(), tune });
        Some(self.scripts.len() - 1)
    }
}
