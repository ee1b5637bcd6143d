//! Type-checking the packs' modules together, so that what one returns has its type in another.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use magesoul_content::{Content, PackId, Place, Problem, Script, did_you_mean};
use magesoul_typecheck::{Checker, Fault, Module};
use serde_json::Value as Json;

use super::super::Hook;
use super::super::manual::{NAMED_HOOKS, entries, game_definition, parts, script_definitions};
use super::{File, IsWanted};
use crate::rules::realms::is_open_field;

/// The type checker's time grows faster than a file does, so a longer file is only compiled.
const MAX_CHECKED_BYTES: usize = 64 << 10;
/// A table with more keys than this is typed as a map, and not key by key.
const MAX_TYPED_KEYS: usize = 1000;

/// The one type of all these values, or `any`.
fn common_type<'a>(values: impl IntoIterator<Item = &'a Json>) -> String {
    let mut kinds: BTreeSet<_> = values.into_iter().map(type_of).collect();
    kinds.pop_first().filter(|_| kinds.is_empty()).unwrap_or_else(|| "any".into())
}

fn type_of(value: &Json) -> String {
    match value {
        Json::Null => "nil".into(),
        Json::Bool(_) => "boolean".into(),
        Json::Number(_) => "number".into(),
        Json::String(_) => "string".into(),
        Json::Array(items) => format!("{{ {} }}", common_type(items)),
        Json::Object(fields) if fields.len() > MAX_TYPED_KEYS => {
            format!("{{ [string]: {} }}", common_type(fields.values()))
        }
        Json::Object(fields) => {
            let fields: Vec<_> = fields
                .iter()
                .map(|(name, value)| format!("[{}]: {}", Json::from(name.as_str()), type_of(value)))
                .collect();
            format!("{{ {} }}", fields.join(", "))
        }
    }
}

/// The types that come from a pack's own data.
fn pack_definitions(content: &Content, pack: PackId) -> String {
    let tables = content.tables_seen_by(pack).map(|(name, table)| (name, table.clone())).collect();
    let sheet = content.realm_of_pack(pack).into_iter().flat_map(|realm| &content.realms[realm].sheet);
    let field = |(name, first): (&String, &Json)| {
        format!(
            "[{}]: {}",
            Json::from(name.as_str()),
            if is_open_field(first) { "any".into() } else { type_of(first) }
        )
    };
    format!(
        "declare tables: {}\nexport type Sheet = {{ {} }}\n",
        type_of(&tables),
        sheet.map(field).collect::<Vec<_>>().join(", ")
    )
}

/// Names the nearest function or hook in place of a table's whole type.
fn with_suggestion(message: &str) -> String {
    let unknown = ["Key '", "Unknown global '"]
        .iter()
        .find_map(|start| message.strip_prefix(start)?.split('\'').next());
    let Some(word) = unknown else {
        // A union's mismatch is explained member by member, and only the innermost reason is of use.
        let reason = message.lines().skip(1).filter(|line| line.contains("but got")).last();
        let property = message.lines().rfind(|line| line.contains("Property '"));
        let lines = property.into_iter().chain(reason.filter(|_| reason != property));
        return if property.is_some() {
            lines.map(str::trim).collect::<Vec<_>>().join(" ")
        } else {
            message.to_owned()
        };
    };
    if message.starts_with("Unknown") && ["cast", "event"].contains(&word) {
        return format!(
            "`{word}` is known only in a handler; write on.HOOK(function({word}) … end) around this"
        );
    }
    let entries = entries();
    let hooks = Hook::ALL.iter().map(|hook| hook.about().name);
    let names = entries
        .iter()
        .map(|entry| parts(entry.signature).0)
        .chain(hooks)
        .chain(NAMED_HOOKS.map(|hook| hook.name));
    let is_our_table = message.contains("handler:") || message.contains("->") || message.contains("'Thing'");
    let own_keys = message.split(['{', ',']).filter_map(|field| Some(field.split_once(':')?.0.trim()));
    // A hook's reactions may have another name than its handler, as `on_death` has.
    let of_field =
        Hook::ALL.iter().find(|hook| hook.field().is_some_and(|field| field == format!("on_{word}")));
    let hint = if let Some(hook) = of_field.filter(|hook| hook.about().name != word) {
        format!("; did you mean `{}`?", hook.about().name)
    } else if is_our_table || message.starts_with("Unknown") {
        did_you_mean(word, names)
    } else {
        did_you_mean(word, own_keys)
    };
    let message =
        message.split_once(" in table").filter(|_| is_our_table).map_or(message, |(short, _)| short);
    format!("{}{hint}", message.split(".  Did you mean").next().unwrap_or(message))
}

/// The ids in quotes that a pack gives to `game.room`, and that name a room.
fn sure_rooms<'a>(content: &Content, files: &[File<'a>], home: PackId) -> Vec<&'a str> {
    let own = files.iter().filter(|file| file.home == home);
    let ids = own.flat_map(|file| {
        let calls = file.calls.iter().filter(|call| (call.table, call.name) == (Some("game"), "room"));
        calls.filter_map(|call| file.literal(call, 0))
    });
    let ids: BTreeSet<_> = ids.filter(|id| content.rooms.resolve(&content.packs, home, id).is_ok()).collect();
    ids.into_iter().take(MAX_TYPED_KEYS).collect()
}

/// A `require` that the checker cannot follow is no fault. It only has no type.
fn is_about_requiring(fault: &Fault) -> bool {
    ["Unknown require", "Cyclic module dependency", "Cannot require module", "Module does not return"]
        .iter()
        .any(|start| fault.message.starts_with(start))
}

struct Session<'a> {
    content: &'a Content,
    checker: Checker,
    /// The name of each environment that adds a `tune` of some type to a pack's.
    tunes: HashMap<(PackId, String), String>,
    variants: usize,
}

impl Session<'_> {
    fn environment(&mut self, home: PackId, tune: &str) -> Result<String, String> {
        let key = (home, tune.to_owned());
        if !self.tunes.contains_key(&key) {
            let name = format!("tune {}", self.tunes.len());
            self.tunes.insert(key.clone(), name.clone());
            self.checker.add_environment(&name, Some(&home.to_string()), &format!("declare tune: {tune}"))?;
        }
        Ok(self.tunes[&key].clone())
    }

    fn name(&self, home: PackId, module: &str) -> String {
        format!("{}:{module}", self.content.packs[home].manifest.name)
    }

    /// The modules that a file requires by name, and that are short enough to have a type.
    fn requires(&self, file: &File) -> HashMap<String, String> {
        let resolve = |name: &str| {
            let (home, module) = self.content.find_module(file.home, name)?;
            let is_checked = self.content.packs[home].modules[module].len() <= MAX_CHECKED_BYTES;
            is_checked.then(|| (name.to_owned(), self.name(home, module)))
        };
        file.requires().filter_map(|call| resolve(file.literal(call, 0)?)).collect()
    }

    fn add(
        &mut self,
        name: &str,
        file: &File,
        tune: &str,
        requires: HashMap<String, String>,
    ) -> Result<(), String> {
        let environment = self.environment(file.home, tune)?;
        self.checker
            .add_module(name.to_owned(), Module { source: file.source.to_owned(), environment, requires });
        Ok(())
    }

    fn check(&mut self, name: &str) -> Vec<Fault> {
        let mut faults = self.checker.check(name);
        faults.retain(|fault| !is_about_requiring(fault));
        faults
    }

    fn check_variant(&mut self, file: &File, tune: &str, requires: HashMap<String, String>) -> Vec<Fault> {
        self.variants += 1;
        let name = format!("{}#{}", self.name(file.home, file.module), self.variants);
        match self.add(&name, file, tune, requires) {
            Ok(()) => self.check(&name),
            Err(message) => vec![Fault { line: 1, message }],
        }
    }

    /// Each fault, and whether it is there even with no type for what the file requires.
    fn faults_under(&mut self, file: &File, tune: &str) -> Vec<(Fault, bool)> {
        let requires = self.requires(file);
        let is_alone = requires.is_empty();
        let together = match tune {
            "any" => self.check(&self.name(file.home, file.module)),
            _ => self.check_variant(file, tune, requires),
        };
        let alone = match together.is_empty() || is_alone {
            true => together.clone(),
            false => self.check_variant(file, tune, HashMap::new()),
        };
        let is_own = |fault: &Fault| {
            alone.iter().any(|other| other.line == fault.line && !other.message.starts_with("Unknown type"))
                || alone.contains(fault)
        };
        together.iter().map(|fault| (fault.clone(), is_own(fault))).collect()
    }

    /// Under the `tune` of each script that `uses` the file.
    fn problems(&mut self, file: &File, uses: &[&Script]) -> Vec<Problem> {
        if file.source.len() > MAX_CHECKED_BYTES {
            return vec![Place::new(file.label.clone(), 1).warning(format!(
                "a script of more than {} KiB is not type-checked; split it, or move its data to [tables] in a TOML file",
                MAX_CHECKED_BYTES >> 10
            ))];
        }
        // Another pack's use of a file is blamed for its own tuning.
        let mut tunes: BTreeMap<_, _> = (uses.iter().rev())
            .map(|script| {
                (type_of(&script.tune.clone().into()), Some(script).filter(|it| it.pack != file.home))
            })
            .collect();
        tunes.extend(uses.is_empty().then(|| ("any".into(), None)));
        let mut problems = Vec::new();
        for (tune, borrower) in tunes {
            for (Fault { line, message }, is_own) in self.faults_under(file, &tune) {
                let message = with_suggestion(&message);
                let (place, message) = match borrower {
                    Some(script) => (
                        script.place.clone(),
                        format!("its `tune` does not suit {}:{line}: {message}", file.label),
                    ),
                    None => (Place::new(file.label.clone(), line), message),
                };
                // A pack that passed while `require` had no type must still load.
                problems.push(if is_own { place.error(message) } else { place.warning(message) });
            }
        }
        problems
    }
}

pub(super) fn faults(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let own_uses = |file: &File<'_>| file.uses.iter().any(|script| is_wanted(script.pack));
    let wanted: Vec<_> = files.iter().filter(|file| is_wanted(file.home) || own_uses(file)).collect();
    if wanted.is_empty() {
        return Vec::new();
    }
    let checker = Checker::new(&script_definitions()).expect("the API's definitions are sound");
    let mut session = Session { content, checker, tunes: HashMap::new(), variants: 0 };
    let mut problems = Vec::new();
    let api = entries();
    let seen: BTreeSet<_> = wanted.iter().flat_map(|file| &content.packs[file.home].sees).collect();
    for own in files.chunk_by(|one, other| one.home == other.home).filter(|own| seen.contains(&own[0].home)) {
        let home = own[0].home;
        let definitions =
            pack_definitions(content, home) + &game_definition(&api, &sure_rooms(content, own, home));
        let declared = session.checker.add_environment(&home.to_string(), None, &definitions);
        problems.extend(declared.err().map(|why| Place::new(own[0].label.clone(), 1).error(why)));
        for file in own {
            _ = session.add(&session.name(home, file.module), file, "any", session.requires(file));
        }
    }
    for file in wanted {
        let uses: Vec<_> = file.uses.iter().copied().filter(|script| is_wanted(script.pack)).collect();
        problems.extend(session.problems(file, &uses));
    }
    problems
}
