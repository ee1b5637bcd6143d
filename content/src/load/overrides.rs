//! One pack's changes to the fields of another's definitions, and to the ids that its own once had.

use std::hash::{Hash, Hasher};

use toml::Spanned;
use toml::de::DeValue;

use super::scope::Index;
use crate::{PackSource, Problem};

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

/// Tables are merged field by field. Anything else is replaced.
pub(super) fn merge<'a>(original: &mut Spanned<DeValue<'a>>, changes: Spanned<DeValue<'a>>) {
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
    let mut hasher = std::hash::BuildHasher::build_hasher(&foldhash::quality::FixedState::default());
    add(value, &mut hasher);
    hasher.finish()
}

/// Lets each id under `renamed` stand for its successor, in every kind that has the successor.
pub(super) fn add_former_names(index: &mut Index, sources: &[&PackSource], problems: &mut Vec<Problem>) {
    for (pack, source) in index.packs.iter().zip(sources) {
        let qualify = |name: &String| pack.qualify(name);
        let renames: std::collections::HashMap<_, _> =
            pack.manifest.renamed.iter().map(|(old, new)| (qualify(old), qualify(new))).collect();
        for (written, new) in &pack.manifest.renamed {
            let (old, mut used) = (qualify(written), false);
            let successors: Vec<_> = std::iter::successors(renames.get(&old), |new| renames.get(*new))
                .take(renames.len())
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
                problems.push(super::packs::line_of(source, written).error(why));
            }
        }
    }
}
