//! Old saves open, and nothing unknown or unreadable is thrown away.

use std::collections::BTreeMap;

use magesoul_world::play::{Script, Stage};
use magesoul_world::save::{Record, verify};

use crate::support::{bundled, load, play, proving_ground};

/// Uses every kind of record. `fixtures/format-1.json` is the store that it left, and never changes.
const LIFE: &str = "@player Ada level=12 stats=12 guild=mages room=proving_ground:office coins=500
@player Bob room=proving_ground:office
@spawn proving_ground:pouch Ada
@spawn proving_ground:ruby Ada
@spawn proving_ground:dirk Ada
@spawn proving_ground:brand Ada
@spawn proving_ground:pebble Ada
@spawn proving_ground:apple Ada
Ada> put ruby in pouch;wield dirk;light brand;drop pebble;deposit 120;light;memorize;brief on
Ada> alias kr kill rat
Ada> mail bob Turnips
Ada> They are ready.
Ada> .
@set Ada room=proving_ground:store
Ada> sell apple
@wait 100s
@set Ada room=proving_ground:office
Ada> save";

const REMEMBERED: &str = "@connect Ada
@expect Ada level=12 guild=mages bank=120 coins=383 wc=5 room=proving_ground:office effects=light
Ada< You see a grey pebble here.
Ada> effects
Ada< 8 minutes 20 seconds
Ada> look in pouch
Ada< a ruby
Ada> inventory
Ada< (lit, 1 hour 5 minutes left)
Ada> alias kr
Ada< kill rat
@connect Bob
Bob> mail 1
Bob< They are ready.";

fn lived() -> BTreeMap<String, Vec<u8>> {
    let mut script = Script::new(load(&[proving_ground()]), 1).expect("it loads");
    play(&mut script, LIFE);
    script.stage.store()
}

fn reopened(store: BTreeMap<String, Vec<u8>>, with_pack: bool) -> Script {
    let content = if with_pack { load(&[proving_ground()]) } else { bundled() };
    Script::on(Stage::with_store(content, 1, store).expect("it loads"))
}

#[test]
fn what_is_saved_comes_back() {
    play(&mut reopened(lived(), true), REMEMBERED);
}

#[test]
fn format_1_still_opens() {
    let store: BTreeMap<String, Vec<u8>> =
        serde_json::from_str(include_str!("../fixtures/format-1.json")).unwrap();
    for (key, bytes) in &store {
        verify(&Record { key: key.clone(), bytes: bytes.clone() }).unwrap();
    }
    play(&mut reopened(store, true), REMEMBERED);
}

#[test]
fn belongings_return_with_their_pack() {
    let mut without = reopened(lived(), false);
    play(
        &mut without,
        "@connect Ada\n@expect Ada room=town:square inventory!=pouch\nAda> drop 3 coins\nAda> quit",
    );
    play(
        &mut reopened(without.stage.store(), true),
        "@connect Ada\nAda> look in pouch\nAda< a ruby\n@set Ada room=proving_ground:office\nAda< a grey pebble",
    );
}

#[test]
fn a_damaged_character_is_refused_and_left_alone() {
    let mut store = lived();
    let item = store.keys().find(|key| key.starts_with("character/ada/entity/")).unwrap().clone();
    store.get_mut(&item).unwrap().truncate(9);
    let before = store.clone();
    let mut script = reopened(store, true);
    assert!(script.stage.reports.pop().unwrap().contains(&item));
    assert!(script.stage.connect("Ada").unwrap_err().contains(&item));
    play(&mut script, "@connect Bob\nBob> save");
    for key in before.keys().filter(|key| key.starts_with("character/ada/")) {
        assert_eq!(script.stage.store()[key], before[key]);
    }
}

#[test]
fn a_damaged_room_is_set_aside_and_what_lay_in_it_is_not_lost() {
    let mut store = lived();
    let is_office = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("proving_ground:office");
    let rooms = store.iter().filter(|(key, bytes)| key.starts_with("world/entity/") && is_office(bytes));
    let key = rooms.map(|(key, _)| key.clone()).next().unwrap();
    let damaged = vec![2, 1, 0xdf, 0xff, 0xff, 0xff, 0xff];
    store.insert(key.clone(), damaged.clone());
    let mut script = reopened(store, true);
    assert!(script.stage.reports.pop().unwrap().contains(&key));
    play(&mut script, "@connect Ada\nAda< Lantern Square\nAda< You see a grey pebble here.");
    play(&mut script, "@set Ada room=proving_ground:office\nAda> drop pouch");
    assert_eq!(script.stage.store()[&format!("damaged/{key}")], damaged);
    let mut later = reopened(script.stage.store(), true);
    play(&mut later, "@connect Ada\nAda< You see a pouch here.");
}

#[test]
fn no_part_of_a_record_passes_for_the_whole() {
    for (key, bytes) in lived().into_iter().filter(|(key, _)| !key.starts_with("world/entity/")) {
        for length in 0..bytes.len() {
            assert!(verify(&Record { key: key.clone(), bytes: bytes[..length].to_vec() }).is_err(), "{key}");
        }
    }
}
