//! Turning a whole copy of a pack into an override that holds only what was changed in it.

use std::collections::BTreeMap;

use toml::{Table, Value};
use toml_edit::Key;

use crate::PackSource;
use crate::edit::{EDITS_FILE, override_manifest};
use crate::load::{APPEND, UNSET};

/// What an override can say in its pack.toml.
const MANIFEST_FIELDS: [&str; 7] = ["title", "summary", "credits", "levels", "reset", "depends", "renamed"];

/// Each definition by its section and id. `[rules]` and `[start]` have an empty id.
type Definitions = BTreeMap<(String, String), Table>;

/// The override that makes `original` into `copy`. Fails, saying why, if no override could.
pub fn reduce(copy: &PackSource, original: &PackSource) -> Result<PackSource, String> {
    let name = copy.name().ok_or("the copy's pack.toml gives no name")?;
    if original.name().as_ref() != Some(&name) || copy.is_override() || original.is_override() {
        return Err(format!("both folders must hold the whole pack `{name}`"));
    }
    if let Some(problem) = copy.problems.iter().chain(&original.problems).find(|it| it.is_error()) {
        return Err(problem.to_string());
    }
    let is_loaded_whole = |path: &&String| !path.ends_with(".toml") && !path.ends_with(".play");
    if let Some(path) = original.files.keys().filter(is_loaded_whole).find(|it| !copy.files.contains_key(*it))
    {
        return Err(format!("the copy has no {path}, and an override cannot take a file away"));
    }
    let manifest = override_manifest(&name) + &changed_manifest(copy, original)?;
    let edits = changed_definitions(&name, definitions(copy)?, definitions(original)?)?;
    let mut files = vec![("pack.toml", manifest.as_str()), (EDITS_FILE, edits.as_str())];
    for (path, text) in &copy.files {
        if !path.ends_with(".toml") && original.files.get(path) != Some(text) {
            files.push((path, text));
        }
    }
    Ok(PackSource::new(&copy.label, &files))
}

fn parse(source: &PackSource, path: &str) -> Result<Table, String> {
    let text = source.files.get(path).map_or("", String::as_str);
    text.parse().map_err(|error| format!("{}/{path} cannot be read: {error}", source.label))
}

fn changed_manifest(copy: &PackSource, original: &PackSource) -> Result<String, String> {
    let changes = Difference::between(&parse(original, "pack.toml")?, &parse(copy, "pack.toml")?);
    if changes
        .set
        .get("depends")
        .is_some_and(|_| parse(original, "pack.toml").is_ok_and(|it| it.contains_key("depends")))
    {
        return Err("an override can add to `depends` in pack.toml, but not take from it".into());
    }
    let fields: Table = changes.set.into_iter().chain(changes.appended).collect();
    let unknown = fields.keys().find(|field| !MANIFEST_FIELDS.contains(&field.as_str()));
    match unknown.or(changes.unset.first()) {
        Some(field) => Err(format!("an override cannot make the copy's change to `{field}` in pack.toml")),
        None => Ok(fields.to_string()),
    }
}

fn definitions(source: &PackSource) -> Result<Definitions, String> {
    let mut found = Definitions::new();
    for path in source.files.keys().filter(|path| path.ends_with(".toml") && *path != "pack.toml") {
        let faulty = || format!("{}/{path} has faults; `magesoul check` lists them", source.label);
        for (section, value) in parse(source, path)? {
            let Value::Table(table) = value else { return Err(faulty()) };
            let is_single = ["rules", "start"].contains(&section.as_str());
            let entries = if is_single { Table::from_iter([(String::new(), table.into())]) } else { table };
            for (id, definition) in entries {
                let Value::Table(definition) = definition else { return Err(faulty()) };
                if found.insert((section.clone(), id.to_lowercase()), definition).is_some() {
                    return Err(format!("{} has [{section}.{id}] twice; join them first", source.label));
                }
            }
        }
    }
    Ok(found)
}

fn changed_definitions(pack: &str, copy: Definitions, mut original: Definitions) -> Result<String, String> {
    let mut sections: BTreeMap<String, Table> = BTreeMap::new();
    for (key, definition) in copy {
        let (before, (section, id)) = (original.remove(&key), key);
        let (id, table) = match before {
            Some(before) if before == definition => continue,
            Some(_) if id.contains(':') => {
                return Err(format!("an override cannot alter the pack's own changes to {section}.{id}"));
            }
            // A start is always replaced whole.
            Some(before) if section != "start" => {
                let id = if id.is_empty() { id } else { format!("{pack}:{id}") };
                (id, changes_to(&before, &definition))
            }
            _ => (id, definition),
        };
        let entries = if id.is_empty() { table } else { Table::from_iter([(id, table.into())]) };
        sections.entry(section).or_default().extend(entries);
    }
    if let Some((section, id)) = original.keys().next() {
        return Err(format!(
            "the copy has no {section}.{id}, and an override cannot take a definition away; is the original of the release that the copy was made by?"
        ));
    }
    toml::to_string(&sections).map_err(|error| error.to_string())
}

/// The table that changes one definition into another.
fn changes_to(before: &Table, after: &Table) -> Table {
    let Difference { mut set, unset, appended } = Difference::between(before, after);
    // New keys of `tune` are taken only together with a script.
    let tune = set.get("tune").and_then(Value::as_table);
    let is_new = |key: &String| before.get("tune").and_then(|tune| tune.get(key)).is_none();
    if tune.is_some_and(|tune| tune.keys().any(is_new)) {
        set.extend(after.get("script").map(|script| ("script".to_owned(), script.clone())));
    }
    set.extend((!unset.is_empty()).then(|| (UNSET.to_owned(), unset.into())));
    set.extend((!appended.is_empty()).then(|| (APPEND.to_owned(), appended.into())));
    set
}

#[derive(Default)]
struct Difference {
    set: Table,
    /// Dotted keys.
    unset: Vec<String>,
    appended: Table,
}

impl Difference {
    fn between(before: &Table, after: &Table) -> Difference {
        let mut found = Difference::default();
        let gone = before.keys().filter(|key| !after.contains_key(*key));
        found.unset.extend(gone.map(|key| Key::new(key).to_string()));
        for (key, value) in after {
            match (before.get(key), value) {
                (Some(old), new) if old == new => {}
                (Some(Value::Array(old)), Value::Array(new)) if new.starts_with(old) => {
                    found.appended.insert(key.clone(), new[old.len()..].to_vec().into());
                }
                (Some(Value::Table(old)), Value::Table(new)) => {
                    let Difference { set, unset, appended } = Difference::between(old, new);
                    found.set.extend((!set.is_empty()).then(|| (key.clone(), set.into())));
                    found.appended.extend((!appended.is_empty()).then(|| (key.clone(), appended.into())));
                    found.unset.extend(unset.iter().map(|inner| format!("{}.{inner}", Key::new(key))));
                }
                _ => _ = found.set.insert(key.clone(), value.clone()),
            }
        }
        found
    }
}
