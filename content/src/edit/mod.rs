//! Changing a pack's TOML as a builder would by hand, keeping its comments and order.
//!
//! In an override, a definition of the pack beneath is changed through a table such as `[rooms."town:square"]`.

mod reading;
mod removing;
mod renaming;
mod syncing;

pub use reading::{Heading, fields, headings};
pub use removing::remove_definition;
pub use renaming::rename_room;
pub use syncing::is_same;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use crate::PackSource;
use crate::load::{APPEND, UNSET};
use crate::schema::{Direction, FORMAT_VERSION};

/// Where a definition goes when no file has any of its kind.
pub(crate) const EDITS_FILE: &str = "built.toml";

/// Stands for `pack.toml` where a section is asked for.
pub const MANIFEST: &str = "pack";

/// Changes to one pack, to be made together.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Edit {
    pub pack: String,
    /// Packs to add to `depends`.
    pub needs: Vec<String>,
    pub fields: Vec<FieldEdit>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct FieldEdit {
    pub section: &'static str,
    /// Without its pack. The definition is made if there is none. It is empty for a table such as `rules`.
    pub id: String,
    /// A TOML key, which may be dotted.
    pub field: String,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Text(String),
    /// As a builder typed it: a TOML value if it reads as one, and otherwise text.
    Typed(String),
    /// As a form holds it. The parts that are the same keep their comments and spelling.
    Value(serde_json::Value),
    /// Adds text to a list.
    Push(String),
    Remove,
}

/// The pack.toml of a pack that has nothing in it yet.
pub fn new_manifest(pack: &str) -> String {
    format!("name = \"{pack}\"\nformat = {FORMAT_VERSION}\n")
}

/// The pack.toml of an override that changes nothing yet.
pub fn override_manifest(pack: &str) -> String {
    format!(
        "# This folder holds only changes to the pack of this name.\n{}override = true\n",
        new_manifest(pack)
    )
}

impl Edit {
    /// If the source is an override, `beneath` is what it overrides.
    pub fn apply(&self, source: &mut PackSource, beneath: &[&PackSource]) -> Result<(), String> {
        for pack in &self.needs {
            rewrite(source, "pack.toml", |file| {
                change_in(file, &["depends".to_owned()], 0, &Change::Push(pack.clone()))
            })?;
        }
        self.fields.iter().try_for_each(|edit| edit.apply(&self.pack, source, beneath))
    }
}

fn rewrite(
    source: &mut PackSource,
    path: &str,
    change: impl FnOnce(&mut Table) -> Result<(), String>,
) -> Result<(), String> {
    let text = source.files.entry(path.to_owned()).or_default();
    let mut document: DocumentMut =
        text.parse().map_err(|_| format!("{path} has a syntax error, so mend that first."))?;
    change(document.as_table_mut())?;
    *text = document.to_string();
    Ok(())
}

/// Each file that has this section, with its path.
fn files_with<'a>(source: &'a PackSource, section: &'a str) -> impl Iterator<Item = (&'a str, DocumentMut)> {
    let likely =
        source.files.iter().filter(move |(path, text)| path.ends_with(".toml") && text.contains(section));
    let parsed = likely.filter_map(|(path, text)| Some((path.as_str(), text.parse::<DocumentMut>().ok()?)));
    parsed.filter(move |(_, document)| document.get(section).is_some_and(Item::is_table_like))
}

/// The path and contents of the file that has the table `[section.id]`.
fn file_defining<'a>(source: &'a PackSource, section: &'a str, id: &str) -> Option<(&'a str, DocumentMut)> {
    let keys = [section.to_owned(), id.to_owned()];
    files_with(source, section).find(|(_, document)| find(document.as_table(), &keys).is_some())
}

impl FieldEdit {
    fn apply(&self, pack: &str, source: &mut PackSource, beneath: &[&PackSource]) -> Result<(), String> {
        let field = Key::parse(&self.field)
            .map_err(|_| format!("'{}' is not a field. Put quotes round a part with spaces.", self.field))?;
        let mut keys = vec![self.section.to_owned(), self.id.clone()];
        keys.extend(field.iter().map(|key| key.get().to_owned()));
        if self.id.is_empty() {
            keys.remove(1);
            return self.apply_to_table(source, &keys);
        }
        let original = beneath.iter().find_map(|lower| file_defining(lower, self.section, &self.id));
        let is_original = original.as_ref().is_some_and(|(_, file)| find(file.as_table(), &keys).is_some());
        if original.is_some() {
            keys[1] = self.id_in_override(pack, source, beneath);
        }
        let path =
            file_defining(source, self.section, &keys[1]).or_else(|| files_with(source, self.section).last());
        let path = path.map_or(EDITS_FILE, |(path, _)| path).to_owned();
        rewrite(source, &path, |file| match original {
            Some(_) => change_original(file, &keys, &self.change, is_original),
            None => change_in(file, &keys, 0, &self.change),
        })
    }

    fn apply_to_table(&self, source: &mut PackSource, keys: &[String]) -> Result<(), String> {
        let (path, keys) = match self.section {
            MANIFEST => ("pack.toml".to_owned(), &keys[1..]),
            _ => (files_with(source, self.section).last().map_or(EDITS_FILE, |(path, _)| path).into(), keys),
        };
        rewrite(source, &path, |file| change_in(file, keys, 0, &self.change))
    }

    /// `pack:id`, unless the override already has a table under an id that the pack has since renamed.
    fn id_in_override(&self, pack: &str, source: &PackSource, beneath: &[&PackSource]) -> String {
        let manifests = beneath.iter().filter_map(|lower| lower.manifest_table());
        let renames = manifests.filter_map(|manifest| manifest.get("renamed")?.as_table().cloned()).flatten();
        let former = renames.filter(|(_, new)| new.as_str() == Some(&self.id));
        former
            .map(|(old, _)| format!("{pack}:{old}"))
            .find(|old| file_defining(source, self.section, old).is_some())
            .unwrap_or_else(|| format!("{pack}:{}", self.id))
    }
}

/// Changes a field of a definition of the pack beneath. `is_original` says whether that pack sets the field.
fn change_original(
    file: &mut Table,
    keys: &[String],
    change: &Change,
    is_original: bool,
) -> Result<(), String> {
    let (definition, field) = keys.split_at(2);
    let in_append = [definition, &[APPEND.to_owned()], field].concat();
    let unset_list = [definition, &[UNSET.to_owned()]].concat();
    let spelt = |depth: usize| {
        let key =
            if is_exit(keys, depth) { usual_key(keys, depth, &keys[depth]) } else { keys[depth].clone() };
        Key::new(key).to_string()
    };
    let dotted = (2..keys.len()).map(spelt).collect::<Vec<_>>().join(".");
    let is_unset = find(file, &unset_list)
        .and_then(Item::as_array)
        .is_some_and(|list| list.iter().any(|entry| entry.as_str() == Some(&dotted)));
    let is_set = find(file, keys).is_some();
    let is_appended = find(file, &in_append).is_some();

    let needs_unset = match change {
        Change::Push(_) => return change_in(file, if is_set { keys } else { &in_append }, 0, change),
        Change::Remove if !is_set && !is_appended && (!is_original || is_unset) => {
            return Err(format!("'{dotted}' is not set there."));
        }
        Change::Remove => is_original,
        // Tables are merged, and this one is to stand alone.
        Change::Typed(text) => typed_value(text).is_inline_table(),
        Change::Value(value) => value.is_object(),
        Change::Text(_) => false,
    };
    if needs_unset && !is_unset {
        change_in(file, &unset_list, 0, &Change::Push(dotted))?;
    }
    if is_appended {
        change_in(file, &in_append, 0, &Change::Remove)?;
    }
    if is_set || *change != Change::Remove {
        change_in(file, keys, 0, change)?;
    }
    Ok(())
}

fn is_exit(keys: &[String], depth: usize) -> bool {
    depth == 3 && keys[2] == "exits"
}

/// A file may spell an id in capitals, or an exit by its short form.
fn usual_key(keys: &[String], depth: usize, key: &str) -> String {
    if is_exit(keys, depth) { Direction::new(key).to_string() } else { key.to_lowercase() }
}

/// `keys[depth]` as `table` spells it, if it has it.
fn spelling<'a>(table: &'a dyn TableLike, keys: &[String], depth: usize) -> Option<&'a str> {
    let wanted = usual_key(keys, depth, &keys[depth]);
    table.iter().map(|(key, _)| key).find(|key| usual_key(keys, depth, key) == wanted)
}

fn find<'a>(file: &'a Table, keys: &[String]) -> Option<&'a Item> {
    let mut item = file.get(spelling(file, keys, 0)?)?;
    for depth in 1..keys.len() {
        let table = item.as_table_like()?;
        item = table.get(spelling(table, keys, depth)?)?;
    }
    Some(item)
}

fn change_in(
    table: &mut dyn TableLike,
    keys: &[String],
    depth: usize,
    change: &Change,
) -> Result<(), String> {
    let key = spelling(table, keys, depth).unwrap_or(&keys[depth]).to_owned();
    if depth + 1 == keys.len() {
        return change_field(table, &key, change);
    }
    let inner = table.entry(&key).or_insert_with(|| {
        let mut inner = Table::new();
        inner.set_implicit(true);
        inner.set_dotted(depth >= 2);
        Item::Table(inner)
    });
    if let Some(room) = inner.as_str().filter(|_| is_exit(keys, depth)) {
        replace(inner, InlineTable::from_iter([("to", room)]).into());
    }
    let inner = inner
        .as_table_like_mut()
        .ok_or_else(|| format!("'{key}' has no fields of its own, so set it whole."))?;
    change_in(inner, keys, depth + 1, change)?;
    table.get_mut(&key).and_then(Item::as_inline_table_mut).into_iter().for_each(respace);
    Ok(())
}

/// The space before the closing brace belongs to the last field, which may have changed.
fn respace(table: &mut InlineTable) {
    if !table.is_dotted() && !table.to_string().trim().contains('\n') {
        table.fmt();
    }
}

fn typed_value(text: &str) -> Value {
    let parsed = text.parse::<Value>().ok();
    let is_meant = |value: &Value| !value.is_datetime() && !text.contains('#') || value.is_str();
    parsed.filter(is_meant).unwrap_or_else(|| text.into())
}

fn change_field(table: &mut dyn TableLike, key: &str, change: &Change) -> Result<(), String> {
    let value = match change {
        Change::Remove => {
            return table.remove(key).map(drop).ok_or_else(|| format!("'{key}' is not set there."));
        }
        Change::Value(value) => {
            syncing::put(table, key, value);
            return Ok(());
        }
        Change::Text(text) => text.into(),
        Change::Typed(text) => typed_value(text),
        Change::Push(text) => {
            let mut list: Array = table.get(key).and_then(Item::as_array).cloned().unwrap_or_default();
            list.push(text);
            list.into()
        }
    };
    match table.get_mut(key).filter(|old| old.is_value()) {
        Some(old) => replace(old, value),
        None => _ = table.insert(key, Item::Value(value)),
    }
    Ok(())
}

/// Keeps the comment after the old value.
fn replace(old: &mut Item, mut value: Value) {
    if let Some(old) = old.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *old = Item::Value(value);
}
