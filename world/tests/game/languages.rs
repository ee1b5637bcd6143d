//! Playing in another language, translating a pack, and rewording a message.

use std::sync::Arc;

use magesoul_content::translation::{TEXT_FIELDS, check_translations, update_translation};
use magesoul_content::{Content, PackSource};
use magesoul_world::play::Script;

use crate::support::{bundled, load_in, play, play_on, play_with_restarts};

const MANIFEST: (&str, &str) = ("pack.toml", "name = 'yard'\ndepends = ['town']");
const YARD: &str = "[rooms.yard]
name = 'The yard'
text = 'Cobbles.'
isolated = true
items = ['sword', 'boots']
monsters = ['bear']
script = 'bell'
[items.sword]
name = 'a rusty sword'
text = 'Brown.'
wc = 3
[items.boots]
name = 'some old boots'
text = 'Worn.'
[monsters.bear]
name = 'a tame bear'
text = 'Big.'
level = 1
";
const BELL: &str = "on.verb('toll', function(event)\n  event.who:tell(`The bell tolls {2 + 1} times for {event.who:name()}.`)\nend)";
const GERMAN: &str = r#"msgctxt "items.sword.name"
msgid "a rusty sword"
msgstr "ein rostig* Schwert {n} {plural: rostig* Schwerter}"

msgctxt "items.boots.name"
msgid "some old boots"
msgstr "alt* Stiefel {pl}"

msgctxt "monsters.bear.name"
msgid "a tame bear"
msgstr "ein zahm* Bär {m} {acc dat: zahm* Bären}"

msgctxt "verb"
msgid "toll"
msgstr "schlage an"

msgctxt "bell.luau"
msgid "The bell tolls {1} times for {2}."
msgstr "Für {2} schlägt die \"Glocke\" `{1}`-mal."
"#;

fn yard(translation: &str) -> PackSource {
    PackSource::new(
        "yard",
        &[MANIFEST, ("yard.toml", YARD), ("bell.luau", BELL), ("languages/de.po", translation)],
    )
}

fn german_yard() -> Arc<Content> {
    load_in("de", &[yard(GERMAN)])
}

fn with_bundled(pack: &PackSource) -> Vec<PackSource> {
    [PackSource::bundled_on_disk(), vec![pack.clone()]].concat()
}

fn problems_of(translation: &str) -> String {
    let pack = yard(translation);
    check_translations(&with_bundled(&pack), &[pack]).iter().map(|problem| format!("{problem}\n")).collect()
}

#[test]
fn names_take_the_article_case_and_ending_that_the_sentence_needs() {
    play_on(
        german_yard(),
        "@player Ada room=yard:yard coins=1\n@player Bo room=yard:yard
        Ada> schau\nAda< Du siehst hier ein rostiges Schwert.\nAda< Du siehst hier alte Stiefel.\nAda< Ein zahmer Bär ist hier.
        Ada> nimm das rostige Schwert\nAda< Du nimmst ein rostiges Schwert.\nBo< Ada nimmt ein rostiges Schwert.
        Ada> gib Bo das Schwert\nAda< Du gibst Bo ein rostiges Schwert.\nBo< Ada gibt dir ein rostiges Schwert.
        Ada> hebe die alten Stiefel auf;zücke stiefel\nAda< Die alten Stiefel sind keine Waffe.
        Ada> gib dem Bären die Stiefel\nAda< zahme
        @spawn town:sack Ada
Ada> nimm alles aus dem Sack\nAda< Im Sack ist nichts.
        Ada> inventar\nAda< Du hast 1 Münze und
        @set Ada coins=2\nAda> inventar\nAda< Du hast 2 Münzen und
        Ada> greife den zahmen Bären an\nAda< Du greifst den zahmen Bären an!
        @slay Ada bear\nAda> schau\nAda< Leiche von einem zahmen Bären",
    );
}

#[test]
fn accents_may_be_left_out_and_english_words_still_work() {
    let mut script = Script::new(german_yard(), 1).unwrap();
    play(&mut script, "@player Ada room=yard:yard");
    for line in [
        "schätze BÄR ein",
        "schaetze baer",
        "schatze bar",
        "scha\u{308}tze Ba\u{308}r",
        "consider bear",
        "ｃｏｎｓｉｄｅｒ bär",
    ] {
        play(&mut script, &format!("Ada> {line}\nAda< Der zahme Bär hat Stufe 1"));
    }
}

#[test]
fn a_script_is_translated_with_no_change_and_its_translation_stays_text() {
    play_on(
        german_yard(),
        "@player Ada room=yard:yard\nAda> schlage an\nAda< Für Ada schlägt die \"Glocke\" `3`-mal.",
    );
    let hostile = GERMAN.replace("Für {2} schlägt", r#"``) error(\"run\") --\\ ]] \n{2}"#);
    play_on(load_in("de", &[yard(&hostile)]), "@player Ada room=yard:yard\nAda> toll\nAda< error(\"run\")");
}

#[test]
fn a_text_with_no_translation_is_shown_in_english() {
    play_on(
        load_in("de", &[yard("")]),
        "@player Ada room=yard:yard\nAda> schau;nimm sword\nAda< Cobbles.\nAda< Du nimmst a rusty sword.",
    );
}

#[test]
fn a_saved_game_opens_in_another_language() {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, "@player Ada room=town:square\n@spawn town:torch Ada");
    script.stage.save_everything();
    script.stage.restart(load_in("de", &[])).unwrap();
    play(&mut script, "Ada> inventar\nAda< Fackel");
    script.stage.restart(bundled()).unwrap();
    play(&mut script, "Ada> inventory\nAda< torch");
}

#[test]
fn a_pack_can_be_written_in_german() {
    let files = [
        ("pack.toml", "name = 'hof'\ndepends = ['town']\nlanguage = 'de'"),
        (
            "hof.toml",
            "[items.hut]\nname = 'ein grün* Hut {m}'\ntext = 'Grün.'\nactions = [{ verbs = 'lüfte', text = '{Actor} {lüftest|lüftet} den Hut.' }]",
        ),
    ];
    play_on(
        load_in("de", &[PackSource::new("hof", &files)]),
        "@player Ada\n@spawn hut Ada\nAda> luefte\nAda< Du lüftest den Hut.\nAda> lege den Hut\nAda< Du lässt einen grünen Hut fallen.",
    );
}

#[test]
fn any_pack_can_reword_a_message() {
    let words = "[messages.moving]\nno_way = 'A bulkhead.'\n[messages.items]\npicks_up = '{Actor} {grab|grabs} {a what}.'";
    play_with_restarts(
        &[("yard.toml", YARD), ("bell.luau", BELL), ("words.toml", words)],
        "@player Ada room=yard:yard\nAda> north;get sword\nAda< A bulkhead.\nAda> get boots\nAda< You grab some old boots.",
    );
}

#[test]
fn a_slip_in_a_reworded_message_is_found_at_its_line() {
    for (slip, words) in [
        ("[messages.moving]\nno_wya = 'No.'", "did you mean `moving.no_way`?"),
        ("[messages.moving]\nblocked = '{Gaurd} is in the way.'", "did you mean `Guard`?"),
        ("[messages.moving]\nblocked = '{Guard is in the way.'", "{"),
    ] {
        let loaded = magesoul_content::load(&with_bundled(&PackSource::new(
            "yard",
            &[MANIFEST, ("words.toml", slip)],
        )));
        let found: String = loaded.problems.iter().map(ToString::to_string).collect();
        assert!(
            loaded.content.is_none() && found.contains("words.toml:2:") && found.contains(words),
            "{found}"
        );
    }
}

#[test]
fn check_finds_what_is_missing_unused_or_ill_formed() {
    assert!(
        problems_of(GERMAN)
            .contains("yard/yard.toml:3: warning: yard/languages/de.po does not translate this")
    );
    for (old, new, found) in [
        ("a rusty sword", "a shiny sword", "de.po:3: warning: this is not used"),
        (" {n} {plural: rostig* Schwerter}", "", "de.po:3: error: write the name, then its gender"),
        ("alt* Stiefel {pl}", "Stiefel", "de.po:7: warning: this name has no gender"),
        ("schlage an", "nimm", "de.po:15: warning: `nimm`"),
        ("schlage an", "passwort", "de.po:15: "),
        ("Für {2}", "Für {3}", "de.po:19: error: the original has nothing to put in `{3}`"),
        ("msgstr \"schlage an\"", "msgstr schlage", "de.po:15: error"),
        ("msgstr \"schlage an\"", "", "error: this has no `msgstr`"),
    ] {
        let problems = problems_of(&GERMAN.replace(old, new));
        assert!(problems.contains(found), "{new}: {problems}");
    }
}

#[test]
fn no_translation_takes_the_word_of_a_private_command() {
    play_on(
        load_in("de", &[yard(&GERMAN.replace("schlage an", "erzähle, erzähle bo"))]),
        "@player Ada room=yard:yard\n@player Bo\nAda> erzähle Bo ein Geheimnis\nBo< ein Geheimnis\nAda!< Glocke",
    );
}

#[test]
fn a_file_as_editors_save_it_gives_the_same_game() {
    let wrapped = GERMAN.replace("msgstr \"ein rostig* ", "#, no-wrap\nmsgstr \"\"\n\"ein rostig* \"\n\"");
    let spaced = GERMAN.replace("msgid ", "  msgid\t").replace("\n\n", "  \n");
    for text in [wrapped, spaced] {
        play_on(
            load_in("de", &[yard(&text)]),
            "@player Ada room=yard:yard\nAda> schau\nAda< ein rostiges Schwert",
        );
    }
}

#[test]
fn an_update_adds_new_texts_offers_drafts_and_drops_nothing() {
    let mut pack = yard(&format!("# Mine.\n{GERMAN}"));
    pack.files.insert("yard.toml".into(), YARD.replace("a rusty sword", "a bent sword"));
    pack.files.insert("bell.luau".into(), String::new());
    let update = update_translation(&with_bundled(&pack), &pack, "de").unwrap();
    assert_eq!((update.translated, update.left), (2, 6));
    for part in [
        "# Mine.",
        "#, fuzzy\nmsgctxt \"items.sword.name\"\nmsgid \"a bent sword\"\nmsgstr \"ein rostig* Schwert",
        "msgid \"Cobbles.\"\nmsgstr \"\"",
        "#~ msgstr \"schlage an\"",
    ] {
        assert!(update.text.contains(part), "{part}: {}", update.text);
    }
    pack.files.insert("languages/de.po".into(), update.text.clone());
    assert_eq!(update_translation(&with_bundled(&pack), &pack, "de").unwrap().text, update.text);
    play_on(load_in("de", &[pack]), "@player Ada room=yard:yard\nAda> schau\nAda< a bent sword");
}

#[test]
fn the_bundled_translations_are_up_to_date() {
    let sources = PackSource::bundled_on_disk();
    let translated: Vec<_> =
        sources.iter().filter(|pack| pack.files.contains_key("languages/de.po")).collect();
    assert_eq!(translated.len(), 4);
    for pack in translated {
        let update = update_translation(&sources, pack, "de").unwrap();
        assert!(
            update.left == 0 && update.text == pack.files["languages/de.po"],
            "run `magesoul translate` on {}",
            pack.label
        );
    }
}

#[test]
fn every_field_that_holds_prose_is_offered_for_translation() {
    fn prose_fields(schema: &serde_json::Value, found: &mut Vec<String>) {
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            let kinds = field.to_string();
            found.extend((kinds.contains("/Prose\"") && !kinds.contains("properties")).then(|| name.clone()));
        }
        schema.as_object().into_iter().flatten().for_each(|(_, inner)| prose_fields(inner, found));
    }
    let mut found = Vec::new();
    prose_fields(&magesoul_content::schema::data_schema(), &mut found);
    assert!(found.len() > 30);
    found.retain(|name| {
        !TEXT_FIELDS.contains(&name.as_str()) && !["details", "pinned", "words"].contains(&name.as_str())
    });
    assert_eq!(found, [""; 0]);
}
