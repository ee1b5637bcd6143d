//! The bundled game from creation to a crash and back, in real time.

use std::thread::sleep;
use std::time::Duration;

use magesoul_tests::{Client, Game, PASSWORD, assert_has, number_after};

/// Repeats a command, a heartbeat apart at most, until some text has been shown.
fn keep_trying(player: &mut Client, command: &str, wanted: &str) {
    for _ in 0..200 {
        if player.run(command).contains(wanted) {
            return;
        }
        sleep(Duration::from_millis(500));
    }
    panic!("{command:?} never led to {wanted:?}");
}

#[test]
fn a_mage_keeps_her_evening_through_a_kill() {
    let game = Game::bundled();
    let server = game.serve();
    let mut ada = server.open();
    ada.ask("Ada", "(yes/no) ");
    ada.ask("yes", "Choose a password: ");
    ada.ask(PASSWORD, "again: ");
    ada.ask(PASSWORD, "screen reader");
    ada.ask("no", "What sort of person");
    ada.ask("scholar", "Exits:");
    let mut bob = server.create("Bob");
    bob.run("say Good evening");
    ada.expect("Bob says: Good evening");
    ada.run("tell bob and to you");
    bob.expect("Ada tells you: and to you");

    ada.run("look lamp;north;talk odo;ask odo about knife;wield knife;inventory;east;consider moth");
    keep_trying(&mut ada, "kill moth", "for the kill");
    ada.run("get all from corpse;light torch;east;search");
    ada.run("north;rest;up;southwest;advance;extinguish torch;northeast;northwest;north");
    assert_has!(ada.run("join"), "join the Mages Guild");

    assert_has!(ada.run("south;southeast;east;east;east;east;down"), "too dark");
    keep_trying(&mut ada, "light", "The root cellar");
    keep_trying(&mut ada, "colorspray rat", "for the kill");
    assert_has!(ada.run("get all from corpse;up"), "a rat's tail");
    let before = ada.run("score");
    sleep(Duration::from_secs(2));
    server.kill();

    let server = game.serve();
    let after = server.connect("Ada").run("score;inventory");
    for kept in ["level 2 mage", "a rat's tail", "robe"] {
        assert_has!(after, kept);
    }
    for figure in ["Experience ", "Coins "] {
        assert_eq!(number_after(&after, figure), number_after(&before, figure), "{figure}");
    }
    let minutes_left = number_after(&after, "light (");
    assert!((7..10).contains(&minutes_left), "{after}");
}
