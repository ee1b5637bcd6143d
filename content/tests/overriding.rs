//! Edits to a bundled pack are kept apart from it, and outlive its later versions.
#![allow(clippy::unwrap_used, reason = "in a test's helper, as in a test, a panic is the report")]

use magesoul_content::edit::{Change, Edit, FieldEdit, override_manifest};
use magesoul_content::schema::Room;
use magesoul_content::{Changes, Content, PackSource, load, reduce};

const MANIFEST: &str = "name = 'vale'\n";
const VALE: &str = "
[start]
greeting = 'Hello.'
room = 'green'
home = 'green'
church = 'green'

[rooms.green]
name = 'The green'
text = 'Gras.'
night = 'Dark.'
monsters = ['goose']
exits.n = { to = 'mill', back = 'south' }
exits.west = 'pond'

[rooms.mill]
name = 'The mill'
text = 'Flour.'

[rooms.pond]
name = 'The pond'
text = 'Wet.'
exits.east = 'green'

[monsters.goose]
name = 'a goose'
text = 'Cross.'
level = 1
";

fn vale(manifest: &str, rooms: &str) -> PackSource {
    PackSource::bundled("vale", [("pack.toml", manifest), ("rooms.toml", rooms)])
}

/// Each edit is a section, an id, a field and a value. `none` removes, and `+` adds to a list.
fn edited(edits: &[(&'static str, &str, &str, &str)]) -> PackSource {
    let mut source = PackSource::new("edits", &[("pack.toml", &override_manifest("vale"))]);
    edits.iter().for_each(|&edit| apply(&mut source, &vale(MANIFEST, VALE), edit).unwrap());
    source
}

fn apply(
    source: &mut PackSource,
    beneath: &PackSource,
    (section, id, field, value): (&'static str, &str, &str, &str),
) -> Result<(), String> {
    let change = match value.strip_prefix('+') {
        Some(entry) => Change::Push(entry.into()),
        None if value == "none" => Change::Remove,
        None => Change::Typed(value.into()),
    };
    let fields = vec![FieldEdit { section, id: id.into(), field: field.into(), change }];
    Edit { pack: "vale".into(), needs: vec![], fields }.apply(source, &[beneath])
}

fn with_base(sources: &[&PackSource]) -> Vec<PackSource> {
    let base =
        PackSource::bundled_on_disk().into_iter().filter(|pack| ["magesoul", "base"].contains(&&*pack.label));
    base.chain(sources.iter().copied().cloned()).collect()
}

/// The content, and the warnings of edits that are left out.
fn loaded(sources: &[&PackSource]) -> (Content, Vec<String>) {
    let loaded = load(&with_base(sources));
    let left_out =
        loaded.problems.iter().map(ToString::to_string).filter(|it| it.contains("left out")).collect();
    (loaded.content.unwrap_or_else(|| panic!("{:#?}", loaded.problems)), left_out)
}

fn room<'a>(content: &'a Content, id: &str) -> &'a Room {
    &content.rooms[content.rooms.get(&format!("vale:{id}")).unwrap()]
}

fn text(content: &Content, id: &str) -> String {
    room(content, id).text.to_text().as_str().to_owned()
}

fn exits(content: &Content, id: &str) -> Vec<String> {
    let exits = room(content, id).exits.iter();
    exits.map(|(way, exit)| format!("{way} {}", content.rooms.bare_name(exit.to))).collect()
}

fn monsters<'a>(content: &'a Content, id: &str) -> Vec<&'a str> {
    room(content, id).monsters.iter().map(|&monster| content.monsters.bare_name(monster)).collect()
}

const LOFT: [(&str, &str, &str, &str); 3] = [
    ("rooms", "loft", "name", "A loft"),
    ("rooms", "loft", "text", "Sacks."),
    ("rooms", "loft", "exits.down", "{ to = 'mill', back = 'up' }"),
];
const CAT: [(&str, &str, &str, &str); 4] = [
    ("monsters", "cat", "name", "a cat"),
    ("monsters", "cat", "text", "Grey."),
    ("monsters", "cat", "level", "1"),
    ("rooms", "green", "monsters", "+cat"),
];

#[test]
fn a_later_fix_arrives_beside_the_edits() {
    let edits = edited(&[&LOFT[..], &CAT, &[("rooms", "green", "name", "Our green")]].concat());
    let fixed = VALE.replace("Gras.", "Grass.").replace("['goose']", "['goose', 'goose']");
    let (content, left_out) = loaded(&[&vale(MANIFEST, &fixed), &edits]);
    assert_eq!(left_out, [""; 0]);
    assert_eq!((room(&content, "green").name.as_str(), &*text(&content, "green")), ("Our green", "Grass."));
    assert_eq!(monsters(&content, "green"), ["goose", "goose", "cat"]);
    assert_eq!(exits(&content, "mill"), ["south green", "up loft"]);
}

#[test]
fn fields_and_exits_can_be_removed_and_set_again() {
    let original = vale(MANIFEST, VALE);
    let mut edits = edited(&[("rooms", "green", "night", "none"), ("rooms", "green", "exits.north", "none")]);
    let content = loaded(&[&original, &edits]).0;
    assert!(room(&content, "green").night.is_none());
    assert_eq!((exits(&content, "green"), exits(&content, "mill")), (vec!["west pond".into()], vec![]));
    assert!(
        apply(&mut edits, &original, ("rooms", "green", "night", "none")).unwrap_err().contains("not set")
    );

    // The old exit's `back` does not return with the new one.
    apply(&mut edits, &original, ("rooms", "green", "exits.north", "{ to = 'mill', one_way = true }"))
        .unwrap();
    let content = loaded(&[&original, &edits]).0;
    assert_eq!((exits(&content, "green").len(), exits(&content, "mill").len()), (2, 0));
}

#[test]
fn a_field_can_be_added_to_an_exit_that_was_just_a_room() {
    let edits = edited(&[("rooms", "green", "exits.w.hidden", "true")]);
    let (content, left_out) = loaded(&[&vale(MANIFEST, VALE), &edits]);
    assert_eq!(
        (left_out.len(), exits(&content, "green")),
        (0, vec!["north mill".into(), "west pond".into()])
    );
    assert!(room(&content, "green").exits[1].hidden);
}

#[test]
fn setting_a_list_forgets_what_was_appended_to_it() {
    let edits = edited(&[&CAT[..], &[("rooms", "green", "monsters", "[]")]].concat());
    assert_eq!(monsters(&loaded(&[&vale(MANIFEST, VALE), &edits]).0, "green"), [""; 0]);
}

#[test]
fn edits_follow_a_renamed_room() {
    let mut edits = edited(
        &[&LOFT[..], &[("rooms", "mill", "text", "Ours."), ("rooms", "mill", "safe", "true")]].concat(),
    );
    let later = vale(
        "name = 'vale'\nrenamed.mill = 'barn'",
        &VALE.replace("'mill'", "'barn'").replace(".mill]", ".barn]"),
    );
    apply(&mut edits, &later, ("rooms", "barn", "safe", "none")).unwrap();
    let (content, left_out) = loaded(&[&later, &edits]);
    assert_eq!((left_out.len(), &*text(&content, "barn"), room(&content, "barn").safe), (0, "Ours.", false));
    assert_eq!(exits(&content, "loft"), ["down barn"]);
}

#[test]
fn only_the_edits_that_need_a_removed_thing_are_left_out() {
    let more = [("rooms", "mill", "text", "Ours."), ("rooms", "pond", "monsters", "['goose', 'cat']")];
    let edits = edited(&[&LOFT[..], &CAT, &more].concat());
    let later = VALE.replace("'mill'", "'barn'").replace(".mill]", ".barn]").replace("goose", "duck");
    let (content, left_out) = loaded(&[&vale(MANIFEST, &later), &edits]);
    assert_eq!((&*text(&content, "loft"), exits(&content, "loft").len()), ("Sacks.", 0));
    assert_eq!((monsters(&content, "green"), monsters(&content, "pond")), (vec!["duck", "cat"], vec!["cat"]));
    assert_eq!(left_out.len(), 3, "{left_out:#?}");
    assert!(left_out.iter().all(|it| it.starts_with("edits/built.toml:") && it.contains("there is no")));
    assert_eq!(content.new_misfits(&content), []);
    assert_eq!(content.new_misfits(&loaded(&[&vale(MANIFEST, VALE), &edits]).0).len(), 3);
}

#[test]
fn an_edit_gives_way_when_a_later_version_takes_its_id_or_its_exit() {
    let more = [
        ("rooms", "pond", "exits.down", "{ to = 'loft', one_way = true }"),
        ("rooms", "pond", "text", "Ours."),
    ];
    let edits = edited(&[&LOFT[..], &CAT, &more].concat());
    let later = format!(
        "{VALE}[monsters.cat]\nname = 'a tabby'\ntext = 'x'\nlevel = 2\n\
         [rooms.well]\nname = 'A well'\ntext = 'x'\nexits.up = {{ to = 'pond', back = 'down' }}\n"
    );
    let (content, left_out) = loaded(&[&vale(MANIFEST, &later), &edits]);
    assert_eq!(exits(&content, "pond"), ["east green", "down well"]);
    assert_eq!((&*text(&content, "pond"), exits(&content, "loft")), ("Ours.", vec!["down mill".into()]));
    assert_eq!(left_out.len(), 2, "{left_out:#?}");
}

#[test]
fn an_override_of_a_pack_that_has_gone_is_only_warned_of() {
    let orphan =
        PackSource::new("edits", &[("pack.toml", &override_manifest("gone")), ("a.toml", "[rooms.x]")]);
    let loaded = load(&with_base(&[&vale(MANIFEST, VALE), &orphan]));
    assert!(loaded.content.is_some() && loaded.problems[0].message.contains("no pack `gone` to override"));
}

#[test]
fn a_syntax_error_in_an_override_is_an_error() {
    let edits =
        PackSource::new("edits", &[("pack.toml", &override_manifest("vale")), ("a.toml", "\n[rooms")]);
    let loaded = load(&with_base(&[&vale(MANIFEST, VALE), &edits]));
    assert!(loaded.content.is_none() && loaded.problems[0].to_string().starts_with("edits/a.toml:2: error"));
}

#[test]
fn a_reduced_copy_makes_the_same_game_and_takes_later_fixes() {
    let rooms = VALE
        .replace("night = 'Dark.'\n", "")
        .replace("['goose']", "['goose', 'goose']")
        .replace("'Wet.'", "'Ours.'")
        .replace("exits.west = 'pond'", "exits.west = { to = 'pond', hidden = true }")
        + "[rooms.loft]\nname = 'A loft'\ntext = 'x'\nscript = 'loft'\nexits.down = { to = 'mill', back = 'up' }\n";
    let files = [("pack.toml", "name = 'vale'\ntitle = 'Ours'"), ("rooms.toml", &*rooms), ("loft.luau", "")];
    let (copy, original) = (PackSource::new("copy", &files), vale(MANIFEST, VALE));
    let reduced = reduce(&copy, &original).unwrap();
    assert!(!reduced.files["built.toml"].contains("Gras"));

    let (whole, (layered, left_out)) = (loaded(&[&copy]).0, loaded(&[&original, &reduced]));
    assert_eq!(left_out, [""; 0]);
    // Only its exits are written another way.
    assert_eq!(Changes::between(&whole, &layered).to_string(), "Changed: room vale:green, room vale:pond.\n");
    for id in ["green", "mill", "pond", "loft"] {
        assert_eq!(format!("{:?}", room(&whole, id)), format!("{:?}", room(&layered, id)));
    }
    assert_eq!(
        text(&loaded(&[&vale(MANIFEST, &VALE.replace("Gras.", "Grass.")), &reduced]).0, "green"),
        "Grass."
    );
}

#[test]
fn a_copy_that_lacks_a_definition_is_not_reduced() {
    let copy =
        PackSource::new("copy", &[("pack.toml", MANIFEST), ("a.toml", &VALE.replace("s.goose", "s.duck"))]);
    assert!(reduce(&copy, &vale(MANIFEST, VALE)).unwrap_err().contains("has no monsters.goose"));
}
