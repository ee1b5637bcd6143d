//! Making TOML say what a JSON value says, by changing only the parts that differ.

use serde_json::Value as Json;
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value};

/// JSON's keys come sorted, so a new table begins with these as a builder would write it.
const LEADING_KEYS: [&str; 8] = ["id", "to", "script", "name", "verbs", "words", "when", "text"];
const INDENT: &str = "\n    ";

fn json_of(item: &Item) -> Json {
    match item {
        Item::None => Json::Null,
        Item::Value(value) => json_of_value(value),
        Item::Table(table) => json_of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| json_of_table(table)).collect(),
    }
}

pub(super) fn json_of_table(table: &dyn TableLike) -> Json {
    table.iter().map(|(key, item)| (key, json_of(item))).collect()
}

fn json_of_value(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(date) => date.value().to_string().into(),
        Value::Array(list) => list.iter().map(json_of_value).collect(),
        Value::InlineTable(table) => json_of_table(table),
    }
}

/// A browser cannot tell `1.0` from `1`, so neither does this.
pub fn is_same(one: &Json, other: &Json) -> bool {
    match (one, other) {
        (Json::Number(one), Json::Number(other)) => one.as_f64() == other.as_f64(),
        (Json::Array(one), Json::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Json::Object(one), Json::Object(other)) => {
            one.len() == other.len()
                && one.iter().all(|(key, one)| other.get(key).is_some_and(|other| is_same(one, other)))
        }
        _ => one == other,
    }
}

fn in_order(json: &Json) -> Vec<(&String, &Json)> {
    let mut fields: Vec<_> = json.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null()).collect();
    fields.sort_by_key(|(key, _)| LEADING_KEYS.iter().position(|it| it == key).unwrap_or(usize::MAX));
    fields
}

fn new_value(json: &Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::String(text) => text.into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from)
        }
        Json::Array(entries) => {
            let mut list: Array = entries.iter().map(new_value).collect();
            if entries.len() > 1 && entries.iter().any(Json::is_object) {
                list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix(INDENT));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            }
            list.into()
        }
        Json::Object(_) => {
            InlineTable::from_iter(in_order(json).into_iter().map(|(key, it)| (key, new_value(it)))).into()
        }
    }
}

pub(super) fn put(table: &mut dyn TableLike, key: &str, json: &Json) {
    let are_tables = |entries: &[Json]| !entries.is_empty() && entries.iter().all(Json::is_object);
    match (table.get_mut(key), json) {
        (Some(Item::Value(old)), _) => sync_value(old, json),
        (Some(Item::Table(old)), Json::Object(_)) => sync_table(old, json),
        (Some(Item::ArrayOfTables(old)), Json::Array(entries)) if are_tables(entries) => {
            let tables = std::mem::take(old).into_iter().collect();
            let (read, blank) = (|table: &Table| json_of_table(table), Table::new());
            old.extend(aligned(tables, entries, read, |table, json| sync_table(table, json), &blank));
        }
        _ => {
            table.remove(key);
            table.insert(key, Item::Value(new_value(json)));
        }
    }
}

pub(super) fn sync_table(table: &mut dyn TableLike, json: &Json) {
    let gone = table.iter().filter(|(key, _)| json[key].is_null()).map(|(key, _)| key.to_owned());
    gone.collect::<Vec<_>>().iter().for_each(|key| _ = table.remove(key));
    in_order(json).into_iter().for_each(|(key, inner)| put(table, key, inner));
}

fn sync_value(old: &mut Value, json: &Json) {
    match (&mut *old, json) {
        (old, _) if is_same(&json_of_value(old), json) => {}
        (Value::InlineTable(table), Json::Object(_)) => {
            sync_table(table, json);
            super::respace(table);
        }
        (Value::Array(list), Json::Array(entries)) if list.to_string().trim().contains('\n') => {
            let blank = Value::from(false).decorated(INDENT, "");
            let values = aligned(list.iter().cloned().collect(), entries, json_of_value, sync_value, &blank);
            list.clear();
            values.into_iter().for_each(|value| list.push_formatted(value));
        }
        _ => {
            let decor = old.decor().clone();
            *old = new_value(json);
            *old.decor_mut() = decor;
        }
    }
}

/// Keeps the entries at both ends that are unchanged, with their comments, and changes those between.
fn aligned<T: Clone>(
    mut old: Vec<T>,
    new: &[Json],
    read: impl Fn(&T) -> Json,
    sync: impl Fn(&mut T, &Json),
    blank: &T,
) -> Vec<T> {
    let is_kept = |(old, new): &(&T, &Json)| is_same(&read(old), new);
    let head = old.iter().zip(new).take_while(is_kept).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_kept).count();
    let last = old.split_off(old.len() - tail);
    old.resize(new.len() - tail, blank.clone());
    old.iter_mut().zip(new).skip(head).for_each(|(entry, json)| sync(entry, json));
    old.extend(last);
    old
}
