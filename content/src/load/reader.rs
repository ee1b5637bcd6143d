//! Learns every name in the packs' TOML files, then reads each definition against them.

use std::collections::{HashMap, HashSet};

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::behaviours::UnreadBehaviour;
use super::files::TomlFile;
use super::mentions::{self, PackNames};
use super::messages::MESSAGES;
use super::misfits::{self, Omissions};
use super::overrides::{self, FILE_STRIDE};
use super::packs::{Layers, is_identifier};
use super::removals::{REMOVE, RENAME};
use super::scope::{self, Index};
use super::{parallel, salvage};
use crate::catalog::{Entry, Names};
use crate::schema::{Definition, Quest, Room, SECTIONS};
use crate::translation::Tongue;
use crate::{Catalog, Content, Pack, PackId, Place, Problem, Script, did_you_mean};

/// Sections that are one table, not a table of definitions.
const RULES: &str = "rules";
const START: &str = "start";
const SINGLES: [&str; 5] = [RULES, START, MESSAGES, REMOVE, RENAME];
/// How many definitions a thread reads at a time.
const BATCH: usize = 256;

pub(super) struct Unread<'a> {
    /// Its place among the reader's files.
    pub file: usize,
    pub value: Spanned<DeValue<'a>>,
    /// The other packs that have changed it, whose ids it may use too.
    pub amenders: Vec<PackId>,
}

impl<'a> Unread<'a> {
    fn new(file: usize, value: Spanned<DeValue<'a>>) -> Unread<'a> {
        Unread { file, value, amenders: Vec::new() }
    }
}

/// A table such as `[rooms."town:square"]`, which changes a definition that is written elsewhere.
struct Amendment<'a> {
    section: &'static str,
    name: String,
    place: Place,
    changes: Unread<'a>,
}

/// What any thread can make of a definition. A faulty one is read again in its turn, so that reports keep their order.
struct FirstTry<'a, T> {
    fingerprint: u64,
    behaviour: Option<Box<UnreadBehaviour<'a>>>,
    definition: Result<Box<T>, Unread<'a>>,
}

pub(super) struct Reader<'a> {
    pub files: &'a [(PackId, TomlFile<'a>)],
    pub index: Index,
    pub unread: HashMap<&'static str, Vec<Unread<'a>>>,
    /// They wait until every name is known, former names too.
    amendments: Vec<Amendment<'a>>,
    pub scripts: Vec<Script>,
    pub hook_reactions: Vec<crate::HookReactions>,
    single_fingerprints: Vec<(&'static str, u64)>,
    rule_places: std::collections::BTreeMap<String, Place>,
    pub problems: &'a mut Vec<Problem>,
}

pub(super) fn read(
    packs: Vec<Pack>,
    layers: &[Layers],
    pack_names: &PackNames,
    omissions: &Omissions,
    tongue: &Tongue,
    problems: &mut Vec<Problem>,
) -> Option<Content> {
    let files: Vec<(PackId, TomlFile)> = (layers.iter().enumerate())
        .flat_map(|(pack, layers)| {
            let files = layers.iter().flat_map(|source| source.files_like("", ".toml"));
            let data = files.filter(|(stem, ..)| {
                *stem != "pack" && !crate::PackSource::is_grammar(&format!("{stem}.toml"))
            });
            data.map(move |(_, label, text)| (pack, TomlFile::new(label, text)))
        })
        .collect();
    let names =
        SECTIONS.iter().map(|&(section, noun)| (section, Names { noun, ..Names::default() })).collect();
    let index = Index { packs, names, steps: Vec::new(), grammars: tongue.grammars.clone() };
    let mut found = Vec::new();
    let (unread, amendments, scripts, single_fingerprints) = Default::default();
    let mut reader = Reader {
        files: &files,
        index,
        unread,
        amendments,
        scripts,
        hook_reactions: Vec::new(),
        rule_places: Default::default(),
        single_fingerprints,
        problems: &mut found,
    };
    let mut broken = Broken::default();
    let parse = |file| parse_file(file, pack_names, omissions);
    let parsed = parallel::map(files.iter().map(|(_, file)| file).collect(), 1, parse);
    for (number, Parsed { table, faults, slips }) in parsed.into_iter().enumerate() {
        broken.add(&files[number].1, &faults);
        problems.extend(faults);
        reader.problems.extend(slips);
        reader.learn_names(number, table);
    }
    overrides::add_former_names(&mut reader.index, layers, reader.problems);
    for Amendment { section, name, place, changes } in std::mem::take(&mut reader.amendments) {
        if let Err(why) = reader.amend(section, &name, changes) {
            reader.problems.push(place.error(why));
        }
    }
    reader.rename_definitions();
    let removed_spells = reader.remove_definitions();
    reader.learn_steps();
    let content = reader.read_all(removed_spells, &tongue.code);
    problems.extend(found.into_iter().filter(|problem| !broken.may_explain(problem)));
    content
}

struct Parsed<'a> {
    table: DeTable<'a>,
    /// Syntax errors.
    faults: Vec<Problem>,
    /// Mistakes in `{if PACK}`.
    slips: Vec<Problem>,
}

fn parse_file<'a>(file: &TomlFile<'a>, pack_names: &PackNames, omissions: &Omissions) -> Parsed<'a> {
    let (table, faults) = file.parse();
    let mut table = misfits::prune(table, &file.label, omissions);
    let mut slips = Vec::new();
    // An escape could spell it too.
    if file.text.contains(mentions::OPENING) || file.text.contains('\\') {
        for (_, section) in table.iter_mut() {
            let locate = |offset| file.place(offset);
            crate::with_few_suggestions(|| pack_names.settle_value(section, &locate, &mut slips));
        }
    }
    Parsed { table, faults, slips }
}

/// What syntax errors may have hidden.
#[derive(Default)]
struct Broken<'a> {
    /// The lines of the errors, by file.
    lines: HashMap<&'a str, Vec<usize>>,
    /// The ids in the headings of those files.
    ids: HashSet<&'a str>,
}

impl<'a> Broken<'a> {
    fn add(&mut self, file: &'a TomlFile, faults: &[Problem]) {
        if !faults.is_empty() {
            self.lines.insert(&file.label, faults.iter().map(|fault| fault.place.line).collect());
            self.ids.extend(file.text.split(']').filter_map(|before| Some(before.rsplit_once('.')?.1)));
        }
    }

    fn may_explain(&self, Problem { place, message, .. }: &Problem) -> bool {
        let name = message.split('`').nth(1).and_then(|name| name.rsplit(':').next()).unwrap_or_default();
        let is_in_broken_part = self.lines.get(&*place.file).is_some_and(|lines| {
            message.starts_with("missing field") || lines.iter().any(|line| line.abs_diff(place.line) <= 1)
        });
        is_in_broken_part || (message.starts_with("there is no") && self.ids.contains(name))
    }
}

impl<'a> Reader<'a> {
    pub fn locator(&self, own: usize) -> impl Fn(usize) -> Place + use<'a> {
        let files = self.files;
        move |offset| {
            files[(offset / FILE_STRIDE).checked_sub(1).unwrap_or(own)].1.place(offset % FILE_STRIDE)
        }
    }

    fn learn_names(&mut self, file: usize, table: DeTable<'a>) {
        let known = || SECTIONS.iter().map(|&(section, _)| section).chain(SINGLES);
        let locate = self.locator(file);
        for (key, value) in table {
            let place = locate(key.span().start);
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
                self.unread.entry(section).or_default().push(Unread::new(file, value));
            } else if let DeValue::Table(definitions) = value.into_inner() {
                for (name, value) in definitions {
                    let place = locate(name.span().start);
                    let unread = Unread::new(file, value);
                    let name = name.into_inner().into_owned();
                    if name.contains(':') {
                        self.amendments.push(Amendment { section, name, place, changes: unread });
                    } else if let Err(why) = self.learn_name(section, &name, place.clone(), unread) {
                        self.problems.push(place.error(why));
                    }
                }
            } else {
                self.problems.push(
                    place.error(format!("`{section}` is not a list; write each as a table, [{section}.ID]")),
                );
            }
        }
    }

    fn learn_name(
        &mut self,
        section: &'static str,
        name: &str,
        place: Place,
        unread: Unread<'a>,
    ) -> Result<(), String> {
        self.may_wire(section, unread.file, &unread.value)?;
        let names = self.index.names.entry(section).or_default();
        let pack = self.files[unread.file].0;
        if !is_identifier(name) {
            return Err(format!("`{name}` cannot be an id; use only letters, digits, `_` and `-`"));
        }
        if !unread.value.get_ref().is_table() {
            return Err(format!(
                "`{name}` is in no {}; write a heading such as [{section}.ID] above it",
                names.noun
            ));
        }
        let full = format!("{}:{}", self.index.packs[pack].manifest.name, name.to_lowercase());
        if let Some(&first) = names.index.get(full.as_str()) {
            let Place { file, line } = &names.entries[first].place;
            return Err(format!(
                "the {} `{name}` is also at {file}:{line}; rename one, or move a spare copy out of the pack",
                names.noun
            ));
        }
        let entry = Entry { name: full.into(), pack, place, behaviour: Default::default(), fingerprint: 0 };
        names.index.insert(entry.name.clone(), names.entries.len());
        names.entries.push(entry);
        self.unread.entry(section).or_default().push(unread);
        Ok(())
    }

    /// Any other pack could make `look` mean `shutdown`.
    fn may_wire(&self, section: &str, file: usize, value: &Spanned<DeValue>) -> Result<(), String> {
        let is_wiring = section == "commands"
            && ["builtin", "sealed"].iter().any(|key| value.get_ref().get(*key).is_some());
        if is_wiring && !self.index.packs[self.files[file].0].manifest.game {
            return Err("only a game's base pack may set a command's `builtin` or `sealed`".into());
        }
        Ok(())
    }

    fn learn_steps(&mut self) {
        for quest in self.unread.get(Quest::SECTION).into_iter().flatten() {
            let steps = quest.value.get_ref().get("steps").and_then(|steps| steps.get_ref().as_array());
            let mut numbers = indexmap::IndexMap::new();
            for (number, step) in steps.into_iter().flatten().enumerate() {
                if let Some(id) = step.get_ref().get("id").and_then(|id| id.get_ref().as_str()) {
                    numbers.entry(id.to_lowercase()).or_insert(number);
                }
            }
            self.index.steps.push(numbers);
        }
    }

    fn amend(
        &mut self,
        section: &'static str,
        name: &str,
        Unread { file, value, .. }: Unread<'a>,
    ) -> Result<(), String> {
        let index = self.find_to_change(section, self.files[file].0, name)?;
        self.may_wire(section, file, &value)?;
        let Unread { value: original, amenders, .. } = &mut self.unread.entry(section).or_default()[index];
        if !amenders.contains(&self.files[file].0) {
            amenders.push(self.files[file].0);
        }
        let tuned = |value: &Spanned<DeValue>| -> indexmap::IndexSet<String> {
            let tune = value.get_ref().get("tune").and_then(|tune| tune.get_ref().as_table());
            tune.into_iter().flatten().map(|(key, _)| key.get_ref().to_string()).collect()
        };
        let known = tuned(original);
        if let Some(unknown) =
            tuned(&value).iter().find(|key| !known.contains(*key) && value.get_ref().get("script").is_none())
        {
            return Err(format!(
                "there is no `{unknown}` to tune; its script has: {}",
                Vec::from_iter(known).join(", ")
            ));
        }
        overrides::apply(
            original,
            overrides::shifted(value, (file + 1) * FILE_STRIDE),
            section == Room::SECTION,
        )
    }

    fn read_all(mut self, removed_spells: Vec<String>, code: &str) -> Option<Content> {
        macro_rules! content {
            ($($type:ident $field:ident $noun:literal $scripted:literal,)*) => {{
                let rules = self.single(RULES);
                let start = self.single(START);
                let (language, fingerprint) = self.read_messages(code);
                self.single_fingerprints.push((MESSAGES, fingerprint));
                $(let $field = self.definitions();)*
                Some(Content {
                    $($field: self.catalog($field?)?,)*
                    rules: rules?,
                    start: start?,
                    language: language.into(),
                    vocabulary: Default::default(),
                    help: Default::default(),
                    removed_spells,
                    rule_places: self.rule_places,
                    misfits: Default::default(),
                    scripts: self.scripts,
                    hook_reactions: self.hook_reactions,
                    single_fingerprints: self.single_fingerprints,
                    story_rooms: Default::default(),
                    residents: Default::default(),
                    pack_fingerprints: Default::default(),
                    packs: self.index.packs,
                })
            }};
        }
        crate::schema::with_sections!(content)
    }

    pub fn read<T: DeserializeOwned>(&mut self, Unread { file, value, amenders }: Unread<'a>) -> Option<T> {
        let locate = self.locator(file);
        scope::within(&self.index, self.files[file].0, &amenders, || {
            salvage::read(value, &locate, self.problems)
        })
    }

    /// Later rules change the fields that they give. A later start replaces the whole, since its ids are its pack's.
    fn single<T: DeserializeOwned>(&mut self, section: &'static str) -> Option<T> {
        let whole = self.unread.remove(section).into_iter().flatten().reduce(|mut earlier, later| {
            if section == START {
                return later;
            }
            let place = self.locator(later.file)(later.value.span().start);
            let changes = overrides::shifted(later.value, (later.file + 1) * FILE_STRIDE);
            // The ids in the rules mean what they do in the game's base pack, or failing that in one that changes them.
            let pack = self.files[later.file].0;
            let place_in_line = if self.index.packs[pack].manifest.game { 0 } else { earlier.amenders.len() };
            earlier.amenders.insert(place_in_line, pack);
            if let Err(why) = overrides::apply(&mut earlier.value, changes, false) {
                self.problems.push(place.error(why));
            }
            earlier
        });
        let Some(whole) = whole else {
            let place = Place::new(
                format!("{}/pack.toml", self.index.packs.last().map_or("", |pack| &pack.label)),
                1,
            );
            self.problems
                .push(place.error(format!("no pack has a `[{section}]` table, and a game needs one")));
            return None;
        };
        let locate = self.locator(whole.file);
        for (table, fields) in
            whole.value.get_ref().as_table().into_iter().flatten().filter(|_| section == RULES)
        {
            for (field, value) in fields.get_ref().as_table().into_iter().flatten() {
                self.rule_places
                    .insert(format!("{}.{}", table.get_ref(), field.get_ref()), locate(value.span().start));
            }
        }
        self.single_fingerprints.push((section, overrides::fingerprint(whole.value.get_ref())));
        self.read(whole)
    }

    fn definitions<T: Definition + Send>(&mut self) -> Option<Vec<T>> {
        let all = self.unread.remove(T::SECTION).unwrap_or_default();
        let wanted = all.len();
        let first_tries = parallel::map(all, BATCH, |unread| self.try_definition::<T>(unread));
        let mut read = Vec::with_capacity(wanted);
        for (number, FirstTry { fingerprint, behaviour, definition }) in first_tries.into_iter().enumerate() {
            let behaviour = behaviour.map(|unread| self.read_behaviour(*unread, T::SECTION, number));
            let entry = &mut self.index.names.get_mut(T::SECTION)?.entries[number];
            entry.behaviour = behaviour.unwrap_or_default();
            entry.fingerprint = fingerprint;
            read.extend(definition.map_or_else(|unread| self.read::<T>(unread), |it| Some(*it)));
        }
        (read.len() == wanted).then_some(read)
    }

    fn try_definition<T: Definition>(&self, mut unread: Unread<'a>) -> FirstTry<'a, T> {
        let fingerprint = overrides::fingerprint(unread.value.get_ref());
        super::former::respell(&mut unread.value, T::SECTION);
        let behaviour = T::SCRIPTED.then(|| UnreadBehaviour::take_from(&mut unread, T::SECTION)).flatten();
        let read = || T::deserialize(ValueDeserializer::from(unread.value.clone()));
        let read = || scope::within(&self.index, self.files[unread.file].0, &unread.amenders, read);
        let definition = crate::suggest::with_suggestions(0, read).map(Box::new).map_err(|_| unread);
        FirstTry { fingerprint, behaviour, definition }
    }

    fn catalog<T: Definition>(&mut self, definitions: Vec<T>) -> Option<Catalog<T>> {
        Some(Catalog { names: self.index.names.remove(T::SECTION)?, definitions })
    }
}
