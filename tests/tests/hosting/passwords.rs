//! A password is its bytes, whatever their encoding. The WebSocket's share is among its own tests.

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has};

/// Two Russian words of six letters, in CP1251.
const ONE_WORD: &[u8] = b"\xef\xe0\xf0\xee\xeb\xfc";
const OTHER_WORD: &[u8] = b"\xf1\xe5\xea\xf0\xe5\xf2";
/// Either word, as it would be shown.
const GARBLED: &str = "\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}";
/// What release 0.1.0 stored for `ONE_WORD`, and for `PASSWORD`.
const OLD_HASHES: [&str; 2] = [
    "$argon2id$v=19$m=8,t=2,p=1$hkwY0LyMlJ0+LZcRiw+5cw$ugnsDgz9ed1gSyVAG/V71KkaG5zAOXQEor2QobkvbUU",
    "$argon2id$v=19$m=8,t=2,p=1$euEHzJiV1DWCzrki23IMAg$GgbCh7Om57nFiTRgmfrGabprirhtIg3kS0EuqxyLEoA",
];

#[track_caller]
fn answer(client: &mut Client, start: &str, password: &[u8], wanted: &str) -> String {
    client.write(&[start.as_bytes(), password, b"\r\n"].concat());
    client.expect(wanted)
}

fn by_message(server: &Server, password: &str) -> Client {
    let mut client = server.open();
    client.write(b"\xff\xfd\xc9");
    let body = serde_json::json!({ "account": "Ada", "password": password });
    client.send_gmcp(&format!("Char.Login.Credentials {body}"));
    client
}

/// A stopped game in which Ada and Bob have the hashes that release 0.1.0 made.
fn with_old_accounts() -> Game {
    let game = Game::market();
    let server = game.serve();
    _ = (server.create("Ada"), server.create("Bob"));
    server.stop();
    for (name, hash) in ["ada", "bob"].into_iter().zip(OLD_HASHES) {
        // The format and the version, and then a MessagePack map of one field.
        let account = [b"\x02\x01\x81\xa4hash\xd9", &[hash.len() as u8][..], hash.as_bytes()].concat();
        let change = "UPDATE records SET value = ?1 WHERE key = 'host/account/' || ?2";
        game.database().execute(change, (account, name)).expect("it is written");
    }
    game
}

#[test]
fn other_bytes_are_wrong_wherever_a_password_is_asked() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.open();
    answer(&mut ada, "create Ada ", ONE_WORD, "HP:");
    for wrong in [OTHER_WORD, GARBLED.as_bytes()] {
        let mut stranger = server.open();
        answer(&mut stranger, "connect Ada ", wrong, "Wrong password");
        stranger.ask("Ada", "Password: ");
        answer(&mut stranger, "", wrong, "Wrong password");
        for command in ["password", "delete"] {
            ada.ask(command, "password: ");
            answer(&mut ada, "", wrong, "Wrong password");
        }
    }
    assert_eq!(by_message(&server, GARBLED).gmcp("Char.Login.Result")["success"], false);

    ada.ask("password", "present password: ");
    answer(&mut ada, "", ONE_WORD, "Choose a password: ");
    answer(&mut ada, "", GARBLED.as_bytes(), "could not send some of those characters");
    answer(&mut ada, "", OTHER_WORD, "again: ");
    answer(&mut ada, "", ONE_WORD, "Those were not the same.");
    answer(&mut ada, "", OTHER_WORD, "again: ");
    answer(&mut ada, "", OTHER_WORD, "Your password is changed.");
    answer(&mut server.open(), "connect Ada ", ONE_WORD, "Wrong password");
    answer(&mut server.open(), "connect Ada ", OTHER_WORD, "HP:");
}

#[test]
fn characters_that_are_never_shown_still_count() {
    let game = Game::market();
    let server = game.serve();
    server.create("Ada");
    let reset = game.shell("account password Ada").unwrap();
    let password = reset.split_whitespace().last().unwrap();
    for unseen in ['\u{85}', '\u{a0}', '\u{202e}'] {
        server.open().ask(&format!("connect Ada {password}{unseen}"), "Wrong password");
        let result = by_message(&server, &format!("{password}{unseen}")).gmcp("Char.Login.Result");
        assert_eq!(result["success"], false);
    }
    assert_eq!(by_message(&server, password).gmcp("Char.Login.Result")["success"], true);
}

#[test]
fn the_owner_of_a_garbled_hash_gets_in_by_choosing_a_password() {
    let game = with_old_accounts();
    let server = game.serve();
    server.open().ask(&format!("connect Bob {PASSWORD}"), "Welcome back");
    server.open().ask(&format!("connect Ada {PASSWORD}"), "Wrong password");
    by_message(&server, GARBLED).expect("Choose a password: ");

    let mut ada = server.open();
    answer(&mut ada, "connect Ada ", ONE_WORD, "Choose a password: ");
    assert!(!ada.ask("", "What is your name? ").contains("HP:"));
    answer(&mut ada, "connect Ada ", ONE_WORD, "Choose a password: ");
    answer(&mut ada, "", ONE_WORD, "again: ");
    answer(&mut ada, "", ONE_WORD, "Welcome back, Ada.");
    server.stop();

    assert_has!(game.read("data/audit.log"), "replaced an inexact password, from 127.0.0.1");
    let server = game.serve();
    answer(&mut server.open(), "connect Ada ", OTHER_WORD, "Wrong password");
    answer(&mut server.open(), "connect Ada ", ONE_WORD, "Welcome back, Ada.");
}

#[test]
fn an_inexact_match_deletes_nobody() {
    let game = with_old_accounts();
    let server = game.serve();
    let mut bob = server.connect("Bob");
    bob.ask("delete", "password: ");
    assert_has!(bob.ask(&format!("{PASSWORD}\u{202e}"), "Nothing was deleted."), "choose a new one");
}
