//! Odd bytes, odd clients and bad starts.

use std::net::{Shutdown, TcpListener};

use magesoul_tests::{Client, Game, PASSWORD, assert_has};

#[test]
fn odd_bytes_cost_nothing() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    assert_has!(ada.run(&format!("say {}", "x".repeat(5000))), "longer than 4096 bytes");
    ada.write(b"say caf\xe9 \x1b[2J\x1b]0;title\x07{red}`ok`\r\n");
    let heard = bob.expect("`ok`");
    assert!(
        heard.ends_with("Ada says: caf\u{fffd} {red}`ok`") && !heard.contains(['\x1b', 'x']),
        "{heard:?}"
    );
}

#[test]
fn piped_lines_all_run_before_the_close() {
    let game = Game::market();
    let server = game.serve();
    let mut client = Client::open(server.telnet);
    client.write(format!("create Ada {PASSWORD}\nsay one\nsay two").as_bytes());
    client.stream.shutdown(Shutdown::Write).unwrap();
    assert_has!(client.rest(), "You say: two");
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let game = Game::market();
    let server = game.serve();
    let _deaf = server.create("Ada");
    let mut bob = server.create("Bob");
    let speech = format!("say {}", "word ".repeat(800));
    assert!((0..10_000).any(|_| bob.run(&speech).contains("Ada has lost the link")));
    assert_has!(server.connect("Ada").run("inventory"), "a gem");
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let game = Game::bundled();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let refusal = game.shell(&format!("--web off --listen {}", taken.local_addr().unwrap())).unwrap_err();
    assert_has!(refusal, "cannot listen for telnet on 127.0.0.1");
    assert_has!(refusal, "in use");

    // Permissions do not bind root, but nobody can write under a file.
    std::fs::write(game.path("file"), "").unwrap();
    assert_has!(game.shell("--data file/data").unwrap_err(), "cannot write to the data folder file/data");

    let server = game.serve();
    assert_has!(
        game.shell("--web off --listen 127.0.0.1:0").unwrap_err(),
        "already running on the data folder"
    );
    assert!(game.shell("health").is_ok());
    server.create("Ada");
}
