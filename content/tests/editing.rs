//! Changing a pack's files as the studio does, with their comments and order kept.

use magesoul_content::PackSource;
use magesoul_content::edit::{self, Change, Edit, FieldEdit, override_manifest};
use magesoul_content::schema::{data_schema, manifest_schema};
use serde_json::{Value, json};

const AREA: &str = r#"# The farm, by its builder.

# Where it starts.
[rooms.yard]
name = "A yard"   # Short.
text = "Mud."
exits.n = "barn"
items = ["barn"]

[rooms.barn]
text = "Hay."
name = "A barn"
exits.south = { to = "yard" }

[items]
barn = { name = "a toy barn", text = "Tiny.", tune = { speed = 1.0 } }

[monsters.cow]
patrol = ["yard", "farm:barn"]
chatter = [
    # Loud.
    "Moo.",
    # Quiet.
    "Hm.",
]

# First.
[[monsters.cow.topics]]
when = { room = "barn", not = [{ room = "barn" }] }

# Second.
[[monsters.cow.topics]]
say = "barn"
"#;

fn farm() -> PackSource {
    PackSource::new("farm", &[("pack.toml", "name = \"farm\"\n"), ("area.toml", AREA)])
}

fn set(source: &mut PackSource, beneath: &[&PackSource], place: [&'static str; 3], value: Value) {
    let [section, id, field] = place;
    let field = FieldEdit { section, id: id.into(), field: field.into(), change: Change::Value(value) };
    Edit { pack: "farm".into(), needs: Vec::new(), fields: vec![field] }
        .apply(source, beneath)
        .expect("it fits");
}

#[test]
fn a_value_changes_only_what_differs() {
    let first = json!({ "when": { "room": "barn", "not": [{ "room": "barn" }] } });
    for (place, value, old, new) in [
        (["rooms", "yard", "name"], json!("A \"big\" yard"), "\"A yard\"", "'A \"big\" yard'"),
        (
            ["rooms", "yard", "exits.north.door"],
            json!("gate"),
            "n = \"barn\"\ni",
            "n = { to = \"barn\", door = \"gate\" }\ni",
        ),
        (["items", "barn", "tune"], json!({ "speed": 1 }), "", ""),
        (["items", "barn", "consume.hp"], json!(2), "1.0 } }", "1.0 }, consume.hp = 2 }"),
        (["monsters", "cow", "chatter"], json!(["Hm."]), "    # Loud.\n    \"Moo.\",\n", ""),
        (
            ["monsters", "cow", "chatter"],
            json!(["Moo.", "Hm.", "Oh."]),
            "\"Hm.\",\n",
            "\"Hm.\",\n    \"Oh.\",\n",
        ),
        (["monsters", "cow", "topics"], json!([first, { "say": "Hi." }]), "say = \"barn\"", "say = \"Hi.\""),
        (
            ["monsters", "cow", "topics"],
            json!([first]),
            "\n# Second.\n[[monsters.cow.topics]]\nsay = \"barn\"\n",
            "",
        ),
    ] {
        let mut farm = farm();
        set(&mut farm, &[], place, value);
        assert_eq!(farm.files["area.toml"], AREA.replacen(old, new, 1), "{place:?}");
    }
}

#[test]
fn only_what_names_a_room_follows_its_new_id() {
    let mut farm = farm();
    let script = |id| format!("game.room(\"{id}\"):spawn(\"farm:barn\")\ngame.room(\"barnyard\")\n");
    farm.files.insert("cow.luau".into(), script("barn"));
    edit::rename_room(&mut farm, "barn", "byre", true).unwrap();
    let expected = (AREA.replace("rooms.barn", "rooms.byre").replace("exits.n = \"barn", "exits.n = \"byre"))
        .replace("room = \"barn", "room = \"byre")
        .replace("farm:barn", "farm:byre");
    assert_eq!(farm.files["area.toml"], expected);
    assert_eq!(farm.files["cow.luau"], script("byre"));
    assert!(farm.files["pack.toml"].ends_with("[renamed]\nbarn = \"byre\"\n"));

    edit::rename_room(&mut farm, "byre", "barn", true).unwrap();
    assert_eq!(farm.files["area.toml"], AREA);
    assert!(farm.files["pack.toml"].ends_with("[renamed]\nbyre = \"barn\"\n"));
    assert!(edit::rename_room(&mut farm, "barn", "yard", true).is_err());
}

#[test]
fn removing_a_definition_keeps_the_comment_at_the_head_of_its_file() {
    let mut farm = farm();
    edit::remove_definition(&mut farm, &[], "rooms", "yard").unwrap();
    assert!(farm.files["area.toml"].starts_with("# The farm, by its builder.\n\n[rooms.barn]\n"));
}

#[test]
fn a_form_sees_a_pack_through_its_override() {
    let farm = farm();
    let mut changes = PackSource::new("changes", &[("pack.toml", &override_manifest("farm"))]);
    set(&mut changes, &[&farm], ["rooms", "yard", "name"], json!("A court"));
    edit::remove_definition(&mut changes, &[&farm], "monsters", "cow").unwrap();
    let layers = [&farm, &changes];
    let yard = edit::fields("farm", &layers, "rooms", "yard").unwrap();
    assert_eq!((&yard["name"], &yard["text"]), (&json!("A court"), &json!("Mud.")));
    let names: Vec<_> = edit::headings("farm", &layers).into_iter().map(|it| it.name.unwrap()).collect();
    assert_eq!(names, ["A court", "A barn", "a toy barn"]);
}

#[test]
fn every_field_has_help_for_its_form() {
    let data = data_schema();
    let sections =
        data["properties"].as_object().unwrap().iter().map(|(name, it)| (name, &it["additionalProperties"]));
    let manifest = ("pack".to_owned(), manifest_schema());
    let tables = sections.chain(data["definitions"].as_object().unwrap()).chain([(&manifest.0, &manifest.1)]);
    let bare = tables.flat_map(|(table, schema)| {
        let fields = schema["properties"].as_object().into_iter().flatten();
        fields.filter(|(_, it)| it["description"].is_null()).map(move |(field, _)| format!("{table}.{field}"))
    });
    assert_eq!(Vec::from_iter(bare), [""; 0]);
}
