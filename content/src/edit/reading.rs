//! Definitions as their files say them, whether or not they load.
//!
//! `layers` is a pack and then its overrides.

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::MANIFEST;
use crate::PackSource;
use crate::load::{REMOVE, amend};
use crate::schema::SECTIONS;

/// Where a definition begins.
#[derive(Debug, serde::Serialize)]
pub struct Heading {
    pub section: &'static str,
    pub id: String,
    /// Its `name`, if it has one.
    pub name: Option<String>,
    pub file: String,
    pub line: usize,
}

fn data_files<'a>(layers: &[&'a PackSource]) -> impl Iterator<Item = (&'a str, &'a str)> {
    let files = layers.iter().flat_map(|layer| &layer.files);
    let is_data =
        |path: &str| path.ends_with(".toml") && path != "pack.toml" && !PackSource::is_grammar(path);
    files.filter(move |(path, _)| is_data(path)).map(|(path, text)| (path.as_str(), text.as_str()))
}

fn parsed(text: &str) -> DeTable<'_> {
    DeTable::parse_recoverable(text).0.into_inner()
}

fn json_of(value: &DeValue) -> Json {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok().into(),
        DeValue::Float(number) => number.as_str().parse::<f64>().ok().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(list) => list.iter().map(|inner| json_of(inner.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, inner)| (key.get_ref().as_ref(), json_of(inner.get_ref()))).collect()
        }
    }
}

/// The pack's own definitions, in the order written.
pub fn headings(pack: &str, layers: &[&PackSource]) -> Vec<Heading> {
    let mut headings: Vec<Heading> = Vec::new();
    let mut changed_names = std::collections::HashMap::new();
    let mut removed = std::collections::HashSet::new();
    let prefix = format!("{pack}:");
    for (path, text) in data_files(layers) {
        let file = parsed(text);
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        for &(section, _) in SECTIONS {
            let gone = file.get(REMOVE).and_then(|lists| lists.get_ref().get(section)?.get_ref().as_array());
            let gone = gone.into_iter().flat_map(|list| list.iter()).filter_map(|id| id.get_ref().as_str());
            removed.extend(gone.map(|id| (section, id.trim_start_matches(&prefix).to_owned())));
            for (key, fields) in
                file.get(section).and_then(|it| it.get_ref().as_table()).into_iter().flatten()
            {
                let id = key.get_ref().to_lowercase();
                let name =
                    fields.get_ref().get("name").and_then(|it| it.get_ref().as_str()).map(str::to_owned);
                if let Some(own) = id.strip_prefix(&prefix) {
                    changed_names.extend(name.map(|name| ((section, own.to_owned()), name)));
                } else if !id.contains(':') {
                    let line = line_ends.partition_point(|&end| end < key.span().start) + 1;
                    headings.push(Heading { section, id, name, file: path.to_owned(), line });
                }
            }
        }
    }
    headings.retain_mut(|heading| {
        let key = (heading.section, heading.id.clone());
        heading.name = changed_names.remove(&key).or(heading.name.take());
        !removed.contains(&key)
    });
    headings
}

/// With no `id`, these are the fields of a table such as `rules`, or of the manifest.
pub fn fields(pack: &str, layers: &[&PackSource], section: &str, id: &str) -> Option<Json> {
    let mut tables: Vec<Spanned<DeValue>> = Vec::new();
    if section == MANIFEST {
        let manifests = layers.iter().filter_map(|layer| layer.files.get("pack.toml"));
        tables.extend(manifests.map(|text| Spanned::new(0..0, DeValue::Table(parsed(text)))));
    }
    let qualified = format!("{pack}:{id}");
    for (_, text) in data_files(layers).filter(|(_, text)| section != MANIFEST && text.contains(section)) {
        let Some(table) = parsed(text).remove(section) else { continue };
        if id.is_empty() {
            tables.push(table);
        } else if let DeValue::Table(definitions) = table.into_inner() {
            for (key, fields) in definitions {
                match key.get_ref().to_lowercase() {
                    key if key == id => tables.insert(0, fields),
                    key if key == qualified => tables.push(fields),
                    _ => {}
                }
            }
        }
    }
    let merged = tables.into_iter().reduce(|mut original, changes| {
        // The loader reports a faulty change, with its line.
        _ = amend(&mut original, changes, section == "rooms");
        original
    });
    merged.map(|fields| json_of(fields.get_ref()))
}
