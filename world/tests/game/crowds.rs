//! What keeps large crowds cheap.

use magesoul_world::play::Script;

use crate::support::{bundled, play};

#[test]
fn a_listing_stops_counting_at_a_hundred() {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, "@room hall\n@player Ada room=hall");
    let name = |number: u8| {
        [b'G', b'a' + number / 26, b'a' + number % 26].map(char::from).iter().collect::<String>()
    };
    (0..40).for_each(|number| play(&mut script, &format!("@player {} room=hall", name(number))));
    play(&mut script, "Ada> look\nAda< 10 more");
    (40..140).for_each(|number| play(&mut script, &format!("@player {} room=hall", name(number))));
    play(&mut script, "Ada> look\nAda< over 100 more");
}

#[test]
fn a_walk_is_saved_within_thirty_seconds() {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, "@player Ada room=town:east_gate\nAda> west;east\n@wait 1m\nAda> west");
    let room = script.stage.show("Ada").unwrap()["room"].clone();
    play(&mut script, "@wait 30s\n@restart\n@expect Ada room!=town:east_gate");
    assert_eq!(script.stage.show("Ada").unwrap()["room"], room);
}
