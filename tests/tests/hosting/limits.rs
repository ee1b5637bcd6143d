//! The limits on connections, guesses and what a player can grow.

use magesoul_tests::{Client, Game, PASSWORD, assert_has, bot_name, wait_until};

#[test]
fn connections_are_limited_by_address_and_in_time() {
    let game = Game::market().set("limits.per_address=2").set("limits.login_seconds=2");
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut idler = server.open();
    assert_has!(Client::open(server.telnet).rest(), "too many connections from your address");
    Client::open_from("127.0.0.2", server.telnet).expect("What is your name?");
    assert_has!(idler.rest(), "took too long");
    assert_has!(ada.run("look"), "The market floor");
    drop(idler);
    wait_until("there is room", || Client::open(server.telnet).try_expect("your name?").is_ok());
}

#[test]
fn guessers_are_stopped_and_the_owner_is_not() {
    let game = Game::market().set("limits.logins_per_minute=5").set("limits.guesses_per_account=3");
    let server = game.serve();
    _ = (server.create("Ada"), server.create("Bob"));
    let mut guesser = Client::open_from("127.0.0.2", server.telnet);
    (0..3).for_each(|_| _ = guesser.ask("connect Ada guess", "Wrong password"));
    guesser.ask(&format!("connect Ada {PASSWORD}"), "Too many wrong passwords");
    (0..2).for_each(|_| _ = guesser.ask("connect Bob guess", "Wrong password"));
    guesser.ask("connect Bob guess", "Too many tries from your address");
    server.connect("Ada");
    Client::open_from("127.0.0.3", server.telnet).ask(&format!("connect Ada {PASSWORD}"), "HP:");
}

#[test]
fn new_characters_are_limited_by_address() {
    let game = Game::market().set("limits.logins_per_minute=30").set("limits.accounts_per_hour=2");
    let server = game.serve();
    (0..2).for_each(|number| _ = server.create(&bot_name(number)));
    server.open().ask(&format!("create Ada {PASSWORD}"), "Too many new characters");
}

#[test]
fn a_pasted_script_runs_whole_and_in_order_past_the_burst() {
    let game = Game::market().set("limits.commands_per_second=20");
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.write((0..270).map(|line| format!("say line {line}.\r\n")).collect::<String>().as_bytes());
    (0..270).for_each(|line| _ = ada.expect(&format!("You say: line {line}.")));
}

#[test]
fn what_a_player_can_grow_has_a_limit() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut refused_at = |line: &dyn Fn(usize) -> String, refusal: &str| {
        (0..200).position(|number| ada.run(&line(number)).contains(refusal))
    };
    assert_eq!(refused_at(&|number| format!("alias a{number} look"), "aliases at most"), Some(100));
    assert_eq!(refused_at(&|_| "mail ada Hi\r\n.".into(), "which is the limit"), Some(20));
    assert_eq!(refused_at(&|_| "idea More bells".into(), "which is the limit"), Some(50));
    assert_has!(ada.run(&"time;".repeat(60)), "50 commands at most");
}
