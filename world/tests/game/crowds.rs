//! What keeps large crowds cheap.

use magesoul_world::play::Script;

use crate::support::{bundled, play, with_yard};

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

const HALLS: &str = r#"
[rooms.hall]
name = "The hall"
text = "It is bare."
items = ["stone", "stone", "stone", "stone", "stone", "stone", "stone", "stone"]
exits.north = "porch"

[rooms.porch]
name = "The porch"
text = "It is open to the sky."
outdoors = true
night = "Moths circle the lamp."
items = ["stone", "stone", "stone", "stone", "stone", "stone", "stone", "stone"]
exits.south = "hall"

[rooms.lodge]
name = "The lodge"
text = "It is snug."
items = ["stone", "stone", "stone", "stone", "stone", "stone", "stone", "stone"]
exits.out = { to = "town:inn_yard", back = "lodge", door = "wicket" }

[doors.wicket]
name = "a wicket"

[items.stone]
name = "a stone"
text = "It is grey."
"#;

#[test]
fn a_second_look_at_a_crowded_room_shows_what_has_changed() {
    let mut script = with_yard(&[("halls.toml", HALLS)]);
    play(&mut script, "@player Ada room=yard:hall\n@player Bob room=yard:hall");
    play(&mut script, "Ada> look\nAda< (8)\nBob> get stone\nAda> look\nAda< (7)");
    play(&mut script, "Bob> north\nAda> look\nAda!< Bob is here");
    play(&mut script, "@hour 12\nBob> look\nBob!< Moths\n@hour 23\nBob> look\nBob< Moths");
    script.finish().unwrap();
}

#[test]
fn a_crowded_room_shows_a_door_that_was_opened_from_the_other_side() {
    let mut script = with_yard(&[("halls.toml", HALLS)]);
    play(&mut script, "@player Ada room=yard:lodge\n@player Bob room=town:inn_yard");
    play(&mut script, "Ada> look\nAda< (closed)\nBob> open wicket\nAda> look\nAda!< (closed)");
    script.finish().unwrap();
}

#[test]
fn a_crowded_room_goes_dark_when_its_light_is_carried_off() {
    let halls = HALLS.replace("text = \"It is bare.\"", "text = \"It is bare.\"\nlight = 0")
        + "[items.star]\nname = 'a star'\ntext = 'It shines.'\nlight = 1";
    let mut script = with_yard(&[("halls.toml", &halls)]);
    play(&mut script, "@player Ada room=yard:hall\n@player Bob room=yard:hall\n@spawn yard:star Bob");
    play(&mut script, "Bob> get star\nAda> look;look\nAda< It is bare.");
    play(&mut script, "Bob> north\nAda> look\nAda!< It is bare.");
    script.finish().unwrap();
}
