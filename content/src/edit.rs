//! Changing a pack's TOML as a builder would by hand, keeping its comments and order.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use crate::PackSource;
use crate::schema::Direction;

/// Where a definition goes when no file has any of its kind.
const NEW_FILE: &str = "built.toml";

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
    /// Without its pack. The definition is made if there is none.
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
    /// Adds text to a list.
    Push(String),
    Remove,
}

impl Edit {
    /// Changes the source, and returns the paths of the files that it touched.
    pub fn apply(&self, source: &mut PackSource) -> Result<Vec<String>, String> {
        let mut touched = Vec::new();
        let depends = self
            .needs
            .iter()
            .map(|pack| Ok(("pack.toml".to_owned(), vec!["depends".to_owned()], Change::Push(pack.clone()))));
        for planned in depends
            .chain(self.fields.iter().map(|edit| edit.plan(source)))
            .collect::<Vec<Result<_, String>>>()
        {
            let (path, keys, change) = planned?;
            let text = source.files.entry(path.clone()).or_default();
            let mut document: DocumentMut =
                text.parse().map_err(|_| format!("{path} has a syntax error, so mend that first."))?;
            change_in(document.as_table_mut(), &keys, 0, &change)?;
            *text = document.to_string();
            touched.extend(Some(path).filter(|path| !touched.contains(path)));
        }
        Ok(touched)
    }
}

impl FieldEdit {
    /// The file, and the keys down to the field.
    fn plan(&self, source: &PackSource) -> Result<(String, Vec<String>, Change), String> {
        let field = Key::parse(&self.field)
            .map_err(|_| format!("'{}' is not a field. Put quotes round a part with spaces.", self.field))?;
        let mut keys = vec![self.section.to_owned(), self.id.clone()];
        keys.extend(field.iter().map(|key| key.get().to_owned()));
        let mut home = NEW_FILE;
        for (path, text) in
            source.files.iter().filter(|(path, text)| path.ends_with(".toml") && text.contains(self.section))
        {
            let Ok(document) = text.parse::<DocumentMut>() else { continue };
            let Some(section) = document.get(self.section).and_then(Item::as_table_like) else { continue };
            home = path;
            if section.iter().any(|(id, _)| id.to_lowercase() == self.id) {
                break;
            }
        }
        Ok((home.to_owned(), keys, self.change.clone()))
    }
}

fn change_in(
    table: &mut dyn TableLike,
    keys: &[String],
    depth: usize,
    change: &Change,
) -> Result<(), String> {
    // A file may spell an id in capitals, or an exit by its short form.
    let is_exit = depth == 3 && keys[2] == "exits";
    let usual = |key: &str| if is_exit { Direction::new(key).to_string() } else { key.to_lowercase() };
    let spelt = table.iter().map(|(key, _)| key).find(|key| usual(key) == usual(&keys[depth]));
    let key = spelt.unwrap_or(&keys[depth]).to_owned();
    if depth + 1 == keys.len() {
        return change_field(table, &key, change);
    }
    let inner = table.entry(&key).or_insert_with(|| {
        let mut inner = Table::new();
        inner.set_implicit(true);
        inner.set_dotted(depth >= 2);
        Item::Table(inner)
    });
    if let Some(room) = inner.as_str().filter(|_| is_exit) {
        replace(inner, InlineTable::from_iter([("to", room)]).into());
    }
    let inner = inner
        .as_table_like_mut()
        .ok_or_else(|| format!("'{key}' has no fields of its own, so set it whole."))?;
    change_in(inner, keys, depth + 1, change)
}

fn change_field(table: &mut dyn TableLike, key: &str, change: &Change) -> Result<(), String> {
    let value = match change {
        Change::Remove => {
            return table.remove(key).map(drop).ok_or_else(|| format!("'{key}' is not set there."));
        }
        Change::Text(text) => text.into(),
        Change::Typed(text) => {
            let parsed = text
                .parse::<Value>()
                .ok()
                .filter(|value| !value.is_datetime() && !text.contains('#') || value.is_str());
            parsed.unwrap_or_else(|| text.into())
        }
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
    old.as_value().into_iter().for_each(|old| *value.decor_mut() = old.decor().clone());
    *old = Item::Value(value);
}
