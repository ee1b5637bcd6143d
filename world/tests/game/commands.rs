//! The words of commands, and what a play script cannot check about them.

use magesoul_world::play::{Script, Stage};

use crate::support::{bundled, load, play, proving_ground};

#[test]
fn no_word_names_two_commands() {
    let mut seen = std::collections::HashSet::new();
    let content = bundled();
    let twice: Vec<_> =
        magesoul_world::command_words(&content).filter(|word| !seen.insert(word.clone())).collect();
    // The homing stone's command hands `recall CHANNEL` on to the engine's.
    assert_eq!(twice, ["recall"]);
}

#[test]
fn a_speedwalk_has_counts_and_diagonals() {
    let room_after = |line: &str| {
        let mut stage = Stage::new(bundled(), 1).unwrap();
        stage.direct("player Ada level=30 room=town:square").unwrap();
        let seen = stage.send("Ada", line).unwrap().to_owned();
        (stage.show("Ada").unwrap()["room"].clone(), seen)
    };
    for (walk, steps) in [("2e1wE", "e;e;w;e"), ("1nw, n", "nw;n")] {
        assert_eq!(room_after(walk).0, room_after(steps).0, "{walk}");
        assert_ne!(room_after(walk).0, "town:square", "{walk}");
    }
    for nonsense in ["3", "2x", "201n", "2é", "99999999999999999999999n"] {
        let (room, seen) = room_after(nonsense);
        assert!(room == "town:square" && seen.contains("not a command"), "{nonsense}: {seen}");
    }
}

#[test]
fn a_group_sees_the_text_of_a_death_once() {
    let mut script = Script::new(load(&[proving_ground()]), 1).unwrap();
    play(
        &mut script,
        "@player Ada room=proving_ground:lane
         @player Bob room=proving_ground:lane
         Ada> group bob
         Bob> group accept
         @spawn proving_ground:ogre Ada
         @slay Ada ogre",
    );
    assert_eq!(script.stage.seen("Bob").matches("crumbles").count(), 1);
}
