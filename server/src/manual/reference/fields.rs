//! The tables of packs' fields, from the loader's schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use magesoul_content::schema::{data_schema, manifest_schema};
use serde_json::{Value, json};

use super::{code, table};
use crate::manual::PAGES;
use crate::manual::page::{OPENING, slug};

/// Every definition that takes scripts has these, so they stand once.
const OF_SCRIPTS: [&str; 3] = ["script", "tune", "scripts"];
/// A longer default would crowd its table.
const LONGEST_DEFAULT: usize = 40;
/// What the page calls the types that are written as one string.
const KINDS: [(&str, &str); 9] = [
    ("Name", "name"),
    ("Prose", "text"),
    ("Words", "words"),
    ("Span", "time"),
    ("Formula", "formula"),
    ("Direction", "exit name"),
    ("Mark", "string"),
    ("StepRef", "\"quest/step\""),
    ("Repeats", "time or \"daily\""),
];

static DATA: LazyLock<Value> = LazyLock::new(data_schema);

/// Each table that has fields, by its section or by the name of its type.
fn tables() -> BTreeMap<String, Value> {
    let entries = |key: &str| DATA[key].as_object().expect("a table").clone().into_iter();
    let sections =
        entries("properties").map(|(name, section)| (name, section["additionalProperties"].clone()));
    let all = sections.chain(entries("definitions")).chain([("pack".into(), manifest_schema())]);
    all.filter(|(_, schema)| schema["properties"].is_object()).collect()
}

fn is_of_hook(field: &str) -> bool {
    field.starts_with("on_") || field.starts_with("before_")
}

/// A link to the heading over a type's own table.
fn link_to(name: &str, page: &str) -> String {
    let (above, _) = page.split_once(&format!("{OPENING}fields {name} ")).expect("each table is on the page");
    let heading = above.lines().rfind(|line| line.starts_with("##")).expect("it has a heading");
    let heading = heading.trim_start_matches(['#', ' ']);
    format!("[{}](#{})", heading.to_lowercase(), slug(heading))
}

/// The schema that a field's own stands for.
fn unwrapped(schema: &Value) -> &Value {
    let inner = schema.get("allOf").or(schema.get("anyOf")).and_then(|choices| choices.get(0));
    inner.map_or(schema, unwrapped)
}

fn named(schema: &Value) -> Option<(&str, &'static Value)> {
    let name = unwrapped(schema)["$ref"].as_str()?.rsplit('/').next()?;
    Some((name, &DATA["definitions"][name]))
}

/// The words that an enumeration allows, each with its meaning if it has one.
fn choices(definition: &Value) -> Vec<(&str, Option<&str>)> {
    let groups = definition["oneOf"].as_array().map_or(std::slice::from_ref(definition), Vec::as_slice);
    let mut found = Vec::new();
    for group in groups {
        let plain = group["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
        found.extend(plain.map(|word| (word, None)));
        found.extend(group["const"].as_str().map(|word| (word, group["description"].as_str())));
    }
    found
}

fn kind(schema: &Value, page: &str) -> String {
    if let Some((name, definition)) = named(schema) {
        let words: Vec<_> = choices(definition).into_iter().map(|(word, _)| code(word)).collect();
        return match (KINDS.iter().find(|(own, _)| *own == name), name.strip_suffix("Id")) {
            (Some((_, shown)), _) => (*shown).to_owned(),
            (_, Some("DamageType")) => "damage id".to_owned(),
            (_, Some(section)) => format!("{} id", section.to_lowercase()),
            _ if !words.is_empty() => words.join(", "),
            _ => link_to(name, page),
        };
    }
    let schema = unwrapped(schema);
    let first_type = schema["type"].get(0).unwrap_or(&schema["type"]);
    let (entries, values) = (&schema["items"], &schema["additionalProperties"]);
    match first_type.as_str() {
        Some("array") if let Some(places) = entries.as_array() => {
            format!("[{}]", Vec::from_iter(places.iter().map(|place| kind(place, page))).join(", "))
        }
        Some("array") => format!("list of {}", kind(entries, page)),
        Some("object") if values.is_object() => format!("table of {}", kind(values, page)),
        Some("object") => "table".to_owned(),
        Some("integer") => "number".to_owned(),
        Some("boolean") => "true or false".to_owned(),
        _ => "string".to_owned(),
    }
}

fn meaning(schema: &Value) -> String {
    let mut text = schema["description"].as_str().expect("each field has a comment").to_owned();
    for (word, meaning) in named(schema).map(|(_, definition)| choices(definition)).unwrap_or_default() {
        text.extend(meaning.map(|meaning| format!(" `{word}`: {meaning}")));
    }
    text
}

/// The rules that the pack `magesoul` gives for one of the tables under `[rules]`.
fn engine_rules(type_name: &str) -> Option<toml::Value> {
    let rules = DATA["definitions"]["Rules"]["properties"].as_object()?;
    let field = rules.iter().find(|(_, schema)| named(schema).is_some_and(|(name, _)| name == type_name));
    let file: toml::Table = include_str!("../../../packs/magesoul/rules.toml").parse().expect("it is TOML");
    match field {
        Some((field, _)) => file["rules"].get(field).cloned(),
        None => (type_name == "Rules").then(|| file["rules"].clone()),
    }
}

fn default(field: &str, schema: &Value, owner: &Value, rules: Option<&toml::Value>) -> String {
    let is_required = owner["required"].as_array().is_some_and(|all| all.contains(&field.into()));
    let is_nothing = [Value::Null, json!(false), json!(0), json!(""), json!("\0"), json!([]), json!({})];
    let of_rules = rules.and_then(|rules| rules.get(field)).map(ToString::to_string);
    let own = Some(&schema["default"]).filter(|it| !is_nothing.contains(it)).map(ToString::to_string);
    match of_rules.or(own).filter(|text| text.len() <= LONGEST_DEFAULT) {
        _ if is_required => "required".to_owned(),
        text => code(&text.unwrap_or_default()),
    }
}

/// The name `scripted` stands for the fields that every definition with scripts has.
pub fn table_of(name: &str, page: &str) -> String {
    let is_shared = name == "scripted";
    let owner = &tables()[if is_shared { "rooms" } else { name }];
    let rules = engine_rules(name);
    let fields = owner["properties"].as_object().expect("it has fields").iter();
    let own =
        fields.filter(|(field, _)| !is_of_hook(field) && OF_SCRIPTS.contains(&field.as_str()) == is_shared);
    let row = |(field, schema): (&String, &Value)| {
        vec![code(field), kind(schema, page), default(field, schema, owner, rules.as_ref()), meaning(schema)]
    };
    let mut rows: Vec<_> = own.map(row).collect();
    rows.sort_by_key(|row| row[2] != "required");
    table(&["Field", "Type", "Default", "Meaning"], rows)
}

/// The studio's forms link to these anchors.
#[test]
fn every_field_has_its_row() {
    let mut missing = Vec::new();
    let mut count = 0;
    for (name, schema) in tables() {
        for field in schema["properties"].as_object().expect("it has fields").keys() {
            let (page, anchor) = match field.as_str() {
                field if is_of_hook(field) => ("builders/hooks.md", format!("hooks.{field}")),
                field if OF_SCRIPTS.contains(&field) => ("builders/fields.md", format!("scripted.{field}")),
                field => ("builders/fields.md", format!("{name}.{field}")),
            };
            count += 1;
            missing.extend((!PAGES[page].anchors.contains(&anchor)).then_some(anchor));
        }
    }
    assert!(count > 500 && missing.is_empty(), "the manual lacks {missing:?}");
}
