//! One pack's changes to the fields of another's definitions, and to the ids that its own once had.

use std::hash::{Hash, Hasher};

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_edit::Key;

use super::packs::{Layers, ManifestLines};
use super::scope::Index;
use crate::Problem;
use crate::schema::Direction;

/// In a table of changes, the list of dotted keys to take out of the original.
pub(crate) const UNSET: &str = "unset";
/// In a table of changes, the entries to add to the original's lists.
pub(crate) const APPEND: &str = "append";
/// How many times over one id may have been renamed.
const MAX_RENAMINGS: usize = 100;

/// More than any file's length. An override's offsets are raised by this times its file's number, counting
/// from 1, so that a fault in the merged table is still traced to the right file.
pub(super) const FILE_STRIDE: usize = 1 << 25;

pub(super) fn shifted(value: Spanned<DeValue<'_>>, by: usize) -> Spanned<DeValue<'_>> {
    let moved = |span: std::ops::Range<usize>| span.start + by..span.end + by;
    let span = moved(value.span());
    let inner = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(
            table
                .into_iter()
                .map(|(key, inner)| (Spanned::new(moved(key.span()), key.into_inner()), shifted(inner, by)))
                .collect(),
        ),
        DeValue::Array(array) => DeValue::Array(array.into_iter().map(|inner| shifted(inner, by)).collect()),
        plain => plain,
    };
    Spanned::new(span, inner)
}

/// Takes out what `changes` unsets, merges in its fields, and then adds what it appends.
pub(crate) fn apply<'a>(
    original: &mut Spanned<DeValue<'a>>,
    mut changes: Spanned<DeValue<'a>>,
    is_room: bool,
) -> Result<(), String> {
    let (unsets, appends) = match changes.get_mut() {
        DeValue::Table(fields) => (fields.remove(UNSET), fields.remove(APPEND)),
        _ => (None, None),
    };
    if is_room {
        spell_out_exits(original, true);
        spell_out_exits(&mut changes, false);
    }
    if let Some(unsets) = unsets {
        let malformed =
            || format!("`{UNSET}` is a list of fields; write {UNSET} = [\"night\", \"exits.north\"]");
        for entry in unsets.get_ref().as_array().ok_or_else(malformed)?.iter() {
            let dotted = entry.get_ref().as_str().and_then(|dotted| Key::parse(dotted).ok());
            let mut keys: Vec<_> =
                dotted.ok_or_else(malformed)?.iter().map(|key| key.get().to_owned()).collect();
            if let [field, way, ..] = keys.as_mut_slice()
                && is_room
                && field == "exits"
            {
                *way = Direction::new(way).to_string();
            }
            unset(original.get_mut(), &keys);
        }
    }
    merge(original, changes);
    appends.map_or(Ok(()), |appends| append(original, appends))
}

/// Gives each exit its full name, so that `n` changes `north`. With `as_tables`, one that is just a room becomes
/// a table, so that a field can be added to it.
fn spell_out_exits(room: &mut Spanned<DeValue>, as_tables: bool) {
    let DeValue::Table(fields) = room.get_mut() else { return };
    let Some(DeValue::Table(exits)) = fields.get_mut("exits").map(Spanned::get_mut) else { return };
    for (way, mut exit) in std::mem::take(exits) {
        if as_tables && exit.get_ref().is_str() {
            let span = exit.span();
            let table = DeTable::from_iter([(Spanned::new(span.clone(), "to".into()), exit)]);
            exit = Spanned::new(span, DeValue::Table(table));
        }
        exits.insert(Spanned::new(way.span(), Direction::new(way.get_ref()).to_string().into()), exit);
    }
}

/// A field that is not there is no fault, since the original may have dropped it too.
fn unset(value: &mut DeValue, keys: &[String]) {
    match (value, keys) {
        (DeValue::Table(table), [last]) => _ = table.remove(last.as_str()),
        (DeValue::Table(table), [first, rest @ ..]) => {
            if let Some(inner) = table.get_mut(first.as_str()) {
                unset(inner.get_mut(), rest);
            }
        }
        _ => {}
    }
}

fn append<'a>(original: &mut Spanned<DeValue<'a>>, additions: Spanned<DeValue<'a>>) -> Result<(), String> {
    match (original.get_mut(), additions.into_inner()) {
        (DeValue::Array(list), DeValue::Array(more)) => more.into_iter().for_each(|entry| list.push(entry)),
        (DeValue::Table(table), DeValue::Table(fields)) => {
            for (key, more) in fields {
                match table.get_mut(&key) {
                    Some(old) => append(old, more)?,
                    None => _ = table.insert(key, more),
                }
            }
        }
        _ => return Err(format!("`{APPEND}` adds only to lists; write {APPEND}.monsters = [\"rat\"]")),
    }
    Ok(())
}

/// Tables are merged field by field. Anything else is replaced.
fn merge<'a>(original: &mut Spanned<DeValue<'a>>, changes: Spanned<DeValue<'a>>) {
    let span = changes.span();
    match (original.get_mut(), changes.into_inner()) {
        (DeValue::Table(table), DeValue::Table(fields)) => {
            for (key, value) in fields {
                match table.get_mut(&key) {
                    Some(old) => merge(old, value),
                    None => _ = table.insert(key, value),
                }
            }
        }
        (_, other) => *original = Spanned::new(span, other),
    }
}

/// Of what a value says, whatever its layout.
pub(super) fn fingerprint(value: &DeValue) -> u64 {
    fn add(value: &DeValue, hasher: &mut impl Hasher) {
        match value {
            DeValue::String(text) => text.hash(hasher),
            DeValue::Integer(number) => number.as_str().hash(hasher),
            DeValue::Float(number) => number.as_str().hash(hasher),
            DeValue::Boolean(flag) => flag.hash(hasher),
            DeValue::Datetime(date) => date.to_string().hash(hasher),
            DeValue::Array(array) => array.iter().for_each(|inner| add(inner.get_ref(), hasher)),
            DeValue::Table(table) => table.iter().for_each(|(key, inner)| {
                key.get_ref().hash(hasher);
                add(inner.get_ref(), hasher);
            }),
        }
        hasher.write_u8(0);
    }
    // Saves hold it, so it must be the same in every build.
    let mut hasher = fnv::FnvHasher::default();
    add(value, &mut hasher);
    hasher.finish()
}

/// Lets each id under `renamed` stand for its successor, in every kind that has the successor.
pub(super) fn add_former_names(index: &mut Index, layers: &[Layers], problems: &mut Vec<Problem>) {
    for (pack, layers) in index.packs.iter().zip(layers) {
        let lines = ManifestLines::of(layers[0]);
        let qualify = |name: &String| pack.qualify(name);
        let renames: std::collections::HashMap<_, _> =
            pack.manifest.renamed.iter().map(|(old, new)| (qualify(old), qualify(new))).collect();
        for (written, new) in &pack.manifest.renamed {
            let old = qualify(written);
            let mut used = false;
            let successors: Vec<_> = std::iter::successors(renames.get(&old), |new| renames.get(*new))
                .take(MAX_RENAMINGS)
                .collect();
            for names in index.names.values_mut().filter(|names| !names.index.contains_key(old.as_str())) {
                if let Some(&found) = successors.iter().find_map(|new| names.index.get(new.as_str())) {
                    used = names.index.insert(old.as_str().into(), found).is_none();
                }
            }
            if !used {
                let why = format!(
                    "`{written}` cannot be renamed to `{new}`; the old id must be gone, and the new one defined"
                );
                problems.push(lines.place(written).error(why));
            }
        }
    }
}
