//! One TOML file, and its errors as problems with a line.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::{Place, Problem, did_you_mean};

pub(super) struct TomlFile<'a> {
    label: Arc<str>,
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> TomlFile<'a> {
    pub fn new(label: String, text: &'a str) -> TomlFile<'a> {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        TomlFile { label: label.into(), text, line_starts }
    }

    pub fn place(&self, offset: usize) -> Place {
        Place::new(self.label.clone(), self.line_starts.partition_point(|&start| start <= offset))
    }

    pub fn parse(&self) -> Result<Spanned<DeTable<'a>>, Problem> {
        DeTable::parse(self.text).map_err(|error| self.problem(&error, 0))
    }

    /// Reads a table. After a fault it tries again without that field, to report the others too.
    pub fn read<T: DeserializeOwned>(
        &self,
        mut value: Spanned<DeValue<'a>>,
        problems: &mut Vec<Problem>,
    ) -> Option<T> {
        let mut faulty = false;
        loop {
            let error = match T::deserialize(ValueDeserializer::from(value.clone())) {
                Ok(read) => return (!faulty).then_some(read),
                Err(error) if faulty && error.message().starts_with("missing field") => return None,
                Err(error) => error,
            };
            faulty = true;
            problems.push(self.problem(&error, value.span().start));
            if !remove_field_at(value.get_mut(), error.span()?.start) {
                return None;
            }
        }
    }

    fn problem(&self, error: &toml::de::Error, fallback: usize) -> Problem {
        let message = error.message();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let hint = match quoted.next() {
            Some(word) if message.starts_with("unknown ") => did_you_mean(&word.to_lowercase(), quoted),
            _ => String::new(),
        };
        let message =
            if hint.is_empty() { message } else { message.split(", expected").next().unwrap_or(message) };
        self.place(error.span().map_or(fallback, |span| span.start)).error(format!("{message}{hint}"))
    }
}

/// Removes the innermost field whose key or value starts at `offset`.
fn remove_field_at(value: &mut DeValue, offset: usize) -> bool {
    match value {
        DeValue::Table(table) => {
            if table.iter_mut().any(|(_, inner)| remove_field_at(inner.get_mut(), offset)) {
                return true;
            }
            let holds = |(key, inner): &(&Spanned<_>, &Spanned<_>)| {
                key.span().start == offset || inner.span().contains(&offset)
            };
            let key = table.iter().find(holds).map(|(key, _)| key.clone());
            key.is_some_and(|key| table.remove(&key).is_some())
        }
        DeValue::Array(array) => array.iter_mut().any(|inner| remove_field_at(inner.get_mut(), offset)),
        _ => false,
    }
}
