//! JSON Schemas for editors, made from the types that the loader reads.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::{Definition, Manifest, Rules, Start};
use crate::Id;

impl<T: Definition> JsonSchema for Id<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Id", T::schema_name()).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "description": format!("The {}'s id, as `name` or `pack:name`.", T::NOUN) })
    }
}

/// Draft 7 is the newest that TOML editors agree on.
fn generator() -> SchemaGenerator {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = false).into_generator()
}

pub(super) fn section<T: Definition>(generator: &mut SchemaGenerator) -> Value {
    let mut definition = T::json_schema(generator).to_value();
    if T::SCRIPTED {
        definition["properties"]["script"] = json!({ "type": "string", "description": "Its Luau file, without `.luau`, as `folder/file` or `pack:folder/file`." });
        definition["properties"]["tune"] = json!({ "type": "object", "description": "Figures and words of your own, which its script reads as `tune`." });
        let tuned = json!({ "type": ["string", "object"], "properties": { "script": { "type": "string" }, "tune": { "type": "object" } }, "additionalProperties": false });
        definition["properties"]["scripts"] = json!({ "type": "array", "items": tuned, "description": "More scripts, which run in order. Each is a file, or a table of `script` and `tune`." });
        let reactions = generator.subschema_for::<super::Reaction>().to_value();
        for (hook, field) in super::Hook::fields_of(T::SECTION) {
            definition["properties"][field] =
                json!({ "type": "array", "items": reactions, "description": hook.about().doc });
        }
    }
    // A name with a colon changes some fields of another pack's definition.
    json!({ "type": "object", "additionalProperties": definition, "patternProperties": { ":": { "type": "object" } } })
}

/// For `pack.toml`.
pub fn manifest_schema() -> Value {
    generator().into_root_schema_for::<Manifest>().to_value()
}

/// For every other TOML file of a pack.
pub fn data_schema() -> Value {
    let mut generator = generator();
    let rules = generator.subschema_for::<Rules>().to_value();
    // A later pack gives only the rules that it changes.
    generator
        .definitions_mut()
        .values_mut()
        .filter_map(Value::as_object_mut)
        .for_each(|table| _ = table.remove("required"));
    let by_section = |description: &str, values: Value| json!({ "type": "object", "description": description, "additionalProperties": values });
    let remove = by_section("The ids to take out of each section.", json!({ "type": "array" }));
    let rename = by_section("New ids by their old ones, in each section.", json!({ "type": "object" }));
    let singles = [
        (
            "messages",
            by_section("Other words for the engine's messages, by topic.", json!({ "type": "object" })),
        ),
        ("remove", remove),
        ("rename", rename),
        ("rules", rules),
        ("start", generator.subschema_for::<Start>().to_value()),
    ];
    let sections = super::section_schemas(&mut generator).into_iter().chain(singles);
    json!({
        "$schema": generator.settings().meta_schema,
        "title": "Magesoul pack data",
        "type": "object",
        "additionalProperties": false,
        "properties": sections.map(|(name, schema)| (name.to_owned(), schema)).collect::<Map<_, _>>(),
        "definitions": generator.take_definitions(true),
    })
}
