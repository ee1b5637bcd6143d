//! A first visit, and a letter, outlast a lost link, a restart in place and a crash.

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has};
use rustix::process::Signal;

const READER: &str = "Do you use a screen reader?";
const PRESET: &str = "What sort of person";

fn begin(server: &Server) -> Client {
    let mut ada = server.open();
    ada.ask("create Ada", "Choose a password: ");
    ada.ask(PASSWORD, "again");
    ada.ask(PASSWORD, READER);
    ada
}

fn come_back(server: &Server, wanted: &str) -> Client {
    let mut ada = server.open();
    ada.ask(&format!("connect Ada {PASSWORD}"), wanted);
    ada
}

#[test]
fn the_first_questions_wait_for_an_answer() {
    let game = Game::bundled();
    let server = game.serve();
    let mut ada = begin(&server);
    assert_has!(ada.ask("look", READER), "Type 'yes' or 'no'");
    drop(ada);
    let mut ada = come_back(&server, READER);
    server.signal(Signal::USR2);
    ada.expect(READER);
    ada.ask("No.", PRESET);
    ada.ask("quit", "saved");
    come_back(&server, PRESET);
    server.kill();

    let server = game.serve();
    let mut ada = come_back(&server, PRESET);
    ada.ask("'brawler'", "You are a brawler");
    ada.expect("Next: Type 'look lamp'");
    assert_has!(ada.run("settings"), "reader: off");
    assert_has!(come_back(&server, "Next: Type 'look lamp'").run("i"), "20 coins");
}

#[test]
fn a_draft_outlasts_a_restart_a_lost_link_and_a_crash() {
    let game = Game::bundled();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut root = server.admin(&game, "Root");
    ada.run("skip;east;northeast");
    ada.ask("mail ada Plans", "text> ");
    ada.ask("Meet at dawn.", "text> ");
    assert!(!root.run("goto ada;inspect ada").contains("dawn"));
    server.signal(Signal::USR2);
    assert_has!(ada.expect("Write your text"), "Meet at dawn.");
    ada.ask("Drop 5 coins", "text> ");
    drop(ada);
    come_back(&server, "Drop 5 coins");
    root.ask("save", "Saved.");
    server.kill();

    let server = game.serve();
    let mut ada = come_back(&server, "Write your text");
    ada.ask(".", "It is sent.");
    server.kill();
    let seen = game.serve().connect("Ada").run("i;mail 1");
    assert_has!(seen, "Meet at dawn. Drop 5 coins");
    assert_has!(seen, "20 coins");
}
