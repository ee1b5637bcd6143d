//! Reading a table despite its faults: each is reported, then cut out or stood in for, and the rest is tried again.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use crate::{Place, Problem, did_you_mean, nearest};

pub(super) const STAND_IN: &str = "?";
/// Each costs another reading of the whole table.
const MAX_FAULTS: usize = 50;

/// Serde's words for what it wanted, and a builder's.
const PLAIN_WORDS: [(&str, &str); 8] = [
    ("a sequence", "a list, such as [\"a\", \"b\"]"),
    ("a boolean", "true or false, with no quotes"),
    ("a string", "text in quotes"),
    ("u32", "a whole number from 0 up, with no quotes"),
    ("i32", "a whole number, with no quotes"),
    ("i64", "a whole number, with no quotes"),
    ("a map", "a table, such as { key = \"value\" }"),
    ("struct ", "a table, such as { key = \"value\" }"),
];

pub(super) fn read<T: DeserializeOwned>(
    mut value: Spanned<DeValue>,
    locate: &dyn Fn(usize) -> Place,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    // Fields that an earlier message has already accounted for.
    let mut explained = Vec::new();
    for _ in 0..MAX_FAULTS {
        let error = match T::deserialize(ValueDeserializer::from(value.clone())) {
            Ok(read) => return Some(read),
            Err(error) => error,
        };
        let message = error.message();
        let span = error.span().unwrap_or(value.span());
        let mut quoted = message.split('`').skip(1).step_by(2);
        let word = quoted.next().unwrap_or_default();
        if !message.starts_with("missing field") {
            explained.extend(nearest(&word.to_lowercase(), quoted).map(str::to_owned));
            problems.push(locate(span.start).error(explain(message)));
        } else {
            if !explained.iter().any(|field| field == word) {
                let or_else = if word == "name" { ", or mend the id in this heading" } else { "" };
                problems.push(locate(span.start).error(format!("{message}; add {word} = …{or_else}")));
            }
            if stand_in(word).is_some_and(|filler| fill(&mut value, &span, word, &filler)) {
                continue;
            }
        }
        explained.push(cut(value.get_mut(), span.start)?);
    }
    None
}

fn explain(message: &str) -> String {
    let Some((found, expected)) = message.split_once(", expected ") else { return message.to_owned() };
    if let Some(word) = found.split('`').nth(1).filter(|_| found.starts_with("unknown ")) {
        let hint = did_you_mean(&word.to_lowercase(), expected.split('`').skip(1).step_by(2));
        return if hint.is_empty() { format!("{found}; use {expected}") } else { format!("{found}{hint}") };
    }
    if found.ends_with("map") && expected.starts_with("a sequence") {
        return "this is a list of tables; give its heading double brackets, [[like.this]]".into();
    }
    let plain = PLAIN_WORDS.iter().find(|(theirs, _)| expected.starts_with(theirs));
    format!("{found}; write {}", plain.map_or(expected, |(_, ours)| ours))
}

fn stand_in(field: &str) -> Option<DeValue<'static>> {
    match field {
        "name" | "text" | "member" | "id" | "greeting" => Some(DeValue::String(STAND_IN.into())),
        "level" | "cost" | "capacity" | "chance" => DeValue::parse("1").ok().map(Spanned::into_inner),
        _ => None,
    }
}

/// Adds a field to the table that has this span.
fn fill<'a>(
    value: &mut Spanned<DeValue<'a>>,
    span: &Range<usize>,
    field: &str,
    filler: &DeValue<'a>,
) -> bool {
    let is_the_one = value.span() == *span;
    match value.get_mut() {
        DeValue::Table(table) if is_the_one && !table.contains_key(field) => {
            table.insert(
                Spanned::new(span.clone(), field.to_owned().into()),
                Spanned::new(span.clone(), filler.clone()),
            );
            true
        }
        DeValue::Table(table) => table.iter_mut().any(|(_, inner)| fill(inner, span, field, filler)),
        DeValue::Array(array) => array.iter_mut().any(|inner| fill(inner, span, field, filler)),
        _ => false,
    }
}

/// Removes the innermost field or list entry at `offset`, and returns the field's name.
fn cut(value: &mut DeValue, offset: usize) -> Option<String> {
    match value {
        DeValue::Table(table) => {
            table.iter_mut().find_map(|(_, inner)| cut(inner.get_mut(), offset)).or_else(|| {
                let holds = |(key, inner): &(&Spanned<_>, &Spanned<_>)| {
                    key.span().start == offset || inner.span().contains(&offset)
                };
                let key = table.iter().find(holds)?.0.clone();
                table.remove(&key).map(|_| key.into_inner().into_owned())
            })
        }
        DeValue::Array(array) => {
            array.iter_mut().find_map(|inner| cut(inner.get_mut(), offset)).or_else(|| {
                let at = array.iter().position(|inner| inner.span().contains(&offset))?;
                *array = array[..at].iter().chain(&array[at + 1..]).cloned().collect();
                Some(String::new())
            })
        }
        _ => None,
    }
}
