//! Finding scripts' faults before they run: types, and ids that are written out.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use magesoul_content::{Content, PackId, Place, Problem, Script, did_you_mean, with_few_suggestions};
use serde_json::Value as Json;

use super::Scripts;
use super::hooks::{Hook, Slot};
use super::manual::{NAMED_HOOKS, entries, parts, script_definitions};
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

/// Each choice, spell, and menu that takes keys or a line, whose script has no handler for it.
fn unhandled_choices(
    content: &Content,
    scripts: &Scripts,
    is_loaded: impl Fn(&Script) -> bool,
) -> Vec<Problem> {
    let of_realms = content.realms.iter().map(|(id, realm)| (content.realms.script(id), &realm.commands));
    let of_menus = content.menus.iter().map(|(id, menu)| (content.menus.script(id), &menu.choices));
    let verbs = of_realms.chain(of_menus).flat_map(|(script, choices)| {
        choices.keys().filter_map(move |name| Some((script?, Slot::Verb(name.clone()))))
    });
    let inputs = content.menus.iter().flat_map(|(id, menu)| {
        let script = content.menus.script(id);
        let needs = [menu.keyed.then_some(Hook::Key), menu.reads.then_some(Hook::Line)];
        needs.into_iter().filter_map(move |hook| Some((script?, Slot::Hook(hook?))))
    });
    let casts = content
        .spells
        .ids()
        .filter_map(|spell| Some((content.spells.script(spell)?, Slot::Hook(Hook::Cast))));
    verbs
        .chain(inputs)
        .chain(casts)
        .filter(|(script, slot)| {
            is_loaded(&content.scripts[*script]) && !scripts.handlers[*script].contains_key(slot)
        })
        .map(|(script, slot)| content.scripts[script].place.error(format!("its script has no {slot}")))
        .collect()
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
        .chain(NAMED_HOOKS.map(|hook| hook.0));
    let is_our_table = message.contains("handler:") || message.contains("->") || message.contains("'Thing'");
    let own_keys = message.split(['{', ',']).filter_map(|field| Some(field.split_once(':')?.0.trim()));
    let hint = if is_our_table || message.starts_with("Unknown") {
        did_you_mean(word, names)
    } else {
        did_you_mean(word, own_keys)
    };
    let message =
        message.split_once(" in table").filter(|_| is_our_table).map_or(message, |(short, _)| short);
    format!("{}{hint}", message.split(".  Did you mean").next().unwrap_or(message))
}

/// Each id in quotes that is a call's first argument, or a `resist`, and names nothing.
fn unknown_ids(content: &Content, pack: PackId) -> Vec<Problem> {
    let check = |kind: &str, id: &str| match kind {
        "effect" => content.effects.resolve(&content.packs, pack, id).err(),
        "item" => content.items.resolve(&content.packs, pack, id).err(),
        "monster" => content.monsters.resolve(&content.packs, pack, id).err(),
        "quest" => content.quests.resolve(&content.packs, pack, id).err(),
        "skill" => content.skills.resolve(&content.packs, pack, id).err(),
        "menu" => content.menus.resolve(&content.packs, pack, id).err(),
        "resist" => content.damage.resolve(&content.packs, pack, id).err(),
        _ => None,
    };
    let calls = entries().into_iter().filter_map(|entry| {
        let (name, arguments, _) = parts(entry.signature);
        Some((format!(":{name}(\""), arguments.split_once(':')?.0))
    });
    let openings: Vec<_> = calls.chain([("resist = \"".to_owned(), "resist")]).collect();
    let home = &content.packs[pack];
    let mut problems = Vec::new();
    let lines = home
        .modules
        .iter()
        .flat_map(|(module, source)| source.lines().zip(1..).map(move |line| (module, line)));
    for (module, (line, number)) in lines {
        let code = line.split("--").next().unwrap_or(line);
        for (opening, kind) in &openings {
            let quoted = code.split(opening).skip(1).filter_map(|rest| rest.split_once('"'));
            let whole = quoted.filter(|(_, after)| !after.trim_start().starts_with(".."));
            let faults = whole.filter_map(|(id, _)| check(kind, id));
            problems.extend(faults.map(|why| Place::new(home.module_file(module), number).warning(why)));
        }
    }
    problems
}

/// The faults that the type checker finds in one file, under the `tune` of each script that `uses` it.
fn type_faults(
    content: &Content,
    home: PackId,
    module: &str,
    definitions: &str,
    uses: &[&Script],
) -> Vec<Problem> {
    let file = content.packs[home].module_file(module);
    let source = &content.packs[home].modules[module];
    if source.len() > MAX_CHECKED_BYTES {
        return vec![Place::new(file, 1).warning(format!(
            "a script of more than {} KiB is not type-checked; split it, or move its data to [tables] in a TOML file",
            MAX_CHECKED_BYTES >> 10
        ))];
    }
    // Another pack's use of a file is blamed for its own tuning.
    let mut tunes: BTreeMap<_, _> = (uses.iter().rev())
        .map(|script| (type_of(&script.tune.clone().into()), Some(script).filter(|it| it.pack != home)))
        .collect();
    tunes.extend(uses.is_empty().then(|| ("any".into(), None)));
    let mut problems = Vec::new();
    for (tune, borrower) in tunes {
        let checked =
            luaur_rt::check_with_definitions(source, &format!("{definitions}declare tune: {tune}\n"));
        for fault in checked.err().into_iter().flatten() {
            let line = if fault.in_definitions { 1 } else { fault.line as usize };
            let message = with_suggestion(&fault.message);
            problems.push(match borrower {
                Some(script) => {
                    script.place.error(format!("its `tune` does not suit {file}:{line}: {message}"))
                }
                None => Place::new(file.as_str(), line).error(message),
            });
        }
    }
    problems
}

/// Type-checks the scripts of the packs that `is_wanted`, each against its own `tune`, and loads all that see them.
pub fn check_scripts(content: &Arc<Content>, is_wanted: impl Fn(&str) -> bool) -> Vec<Problem> {
    with_few_suggestions(|| check_packs(content, |pack| is_wanted(&content.packs[pack].manifest.name)))
}

fn check_packs(content: &Arc<Content>, is_wanted: impl Fn(PackId) -> bool + Copy) -> Vec<Problem> {
    let definitions = script_definitions();
    let mut problems = Vec::new();
    problems.extend(crate::commands::unreachable_verbs(content, is_wanted));
    problems.extend(crate::commands::unknown_allowances(content, is_wanted));
    problems.extend(crate::commands::unreachable_choices(content, is_wanted));
    let mut uses: BTreeMap<(PackId, &str), Vec<&Script>> = BTreeMap::new();
    for script in content.scripts.iter().filter(|script| is_wanted(script.pack)) {
        uses.entry((script.home, &script.module)).or_default().push(script);
    }
    for (home, pack) in content.packs.iter().enumerate().filter(|(_, pack)| !pack.modules.is_empty()) {
        if is_wanted(home) {
            problems.extend(unknown_ids(content, home));
        }
        let definitions = definitions.clone() + &pack_definitions(content, home);
        for module in pack.modules.keys() {
            let uses = uses.get(&(home, module.as_str())).map_or(&[][..], Vec::as_slice);
            if is_wanted(home) || !uses.is_empty() {
                problems.extend(type_faults(content, home, module, &definitions, uses));
            }
        }
    }
    let is_concerned = |script: &Script| content.packs[script.pack].sees.iter().any(|&pack| is_wanted(pack));
    let loaded = Scripts::load_some(content, None, is_concerned);
    let unloadable = loaded
        .map_or_else(|faults| faults, |scripts| unhandled_choices(content, &scripts, is_concerned))
        .into_iter();
    let faulty_files: HashSet<_> =
        problems.iter().filter(|it| it.is_error()).map(|it| it.place.file.clone()).collect();
    problems.extend(unloadable.filter(|fault| !faulty_files.contains(&fault.place.file)));
    problems.sort();
    problems.dedup();
    problems
}
