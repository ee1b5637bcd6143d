//! Who gets into the studio, and how far.

use magesoul_tests::{Client, Game, PASSWORD, Server, Studio, assert_has, post};
use serde_json::json;

/// Ada builds the pack `orchard`, Ben is an admin, and Cal only plays.
pub fn with_staff(game: Game) -> (Game, Server) {
    game.shell("new orchard").expect("it is made");
    let game = game.with(&["--pack", "orchard"]);
    let server = game.serve();
    ["Ada", "Cal"].into_iter().for_each(|name| _ = server.create(name));
    server.admin(&game, "Ben");
    game.shell("account grant Ada builder --pack orchard").expect("it is granted");
    (game, server)
}

fn refusal(studio: &Studio, call: &str) -> String {
    studio.try_ask(call, json!(null)).expect_err("it is refused")
}

#[test]
fn each_reaches_only_what_their_rights_cover_and_only_while_they_have_them() {
    let (game, server) = with_staff(Game::bundled());
    assert_has!(Studio::try_log_in(&server, "Cal", PASSWORD).err().unwrap(), "for builders and admins");
    assert_has!(Studio::try_log_in(&server, "Ada", "guess").err().unwrap(), "401");
    let ada = Studio::log_in(&server, "Ada");
    assert_eq!(
        Vec::from_iter(ada.ask("home", json!(null))["packs"].as_object().unwrap().keys()),
        ["orchard"]
    );
    for verb in ["view", "file", "edit", "download", "history", "publish", "try", "live", "import/are/utf-8"]
    {
        assert_has!(refusal(&ada, &format!("packs/town/{verb}")), "403");
    }
    for verb in ["overview", "log", "actions", "accounts", "reports", "command", "password"] {
        assert_has!(refusal(&ada, &format!("admin/{verb}")), "403");
    }

    game.shell("account revoke Ada builder").unwrap();
    assert_has!(refusal(&ada, "packs/orchard/view"), "401");
    game.shell("account grant Ada builder").unwrap();
    assert_has!(refusal(&ada, "packs/orchard/view"), "401");

    let ben = Studio::log_in(&server, "Ben");
    for (call, body) in [("command", json!("ban ada 1h")), ("password", json!(["ada", "a new secret"]))] {
        let ada = Studio::log_in(&server, "Ada");
        ben.ask(&format!("admin/{call}"), body);
        assert_has!(refusal(&ada, "home"), "401");
        _ = ben.try_ask("admin/command", json!("unban ada"));
    }
    assert!(Studio::try_log_in(&server, "Ada", "a new secret").is_ok());
    assert_has!(ben.try_ask("admin/command", json!("ban 127.0.0.1 1h")).unwrap_err(), "ban you too");
    assert_has!(game.read("data/audit.log"), "\"act\":\"ban ada 1h\",\"by\":\"Ben\"");
    assert!(!game.read("data/audit.log").contains("a new secret"));
    ben.ask("logout", json!(null));
    assert_has!(refusal(&ben, "home"), "401");
}

#[test]
fn a_builder_cannot_get_out_of_their_pack() {
    let (game, server) = with_staff(Game::bundled());
    let ada = Studio::log_in(&server, "Ada");
    for path in
        ["../town/x.toml", "/tmp/x.toml", "a/../../x.toml", ".git/x.toml", "x.sh", "a\\b.toml", "a//b.toml"]
    {
        assert_has!(ada.write("orchard", path, "").unwrap_err(), "A file's name is");
    }
    assert_has!(ada.try_ask("packs/orchard/file", json!("../data/audit.log")).unwrap_err(), "There is no");
    assert_has!(refusal(&ada, "packs/..%2Ftown/view"), "A pack's name is");
    assert_has!(refusal(&ada, "packs/other/import/..%2Fx/utf-8"), "403");

    let manifest = game.read("orchard/pack.toml");
    for (path, text, why) in [
        ("pack.toml", manifest.replace("\"orchard\"", "\"town\""), "say name = "),
        ("pack.toml", format!("standalone = true\n{manifest}"), "not in a pack of yours"),
        ("x.toml", "[rooms.\"town:square\"]\ntext = \"Mine.\"".into(), "the room town:square"),
        ("x.toml", "[rules.trade]\nmarkup = 1".into(), "not in a pack of yours"),
    ] {
        ada.write("orchard", path, &text).unwrap();
        assert_has!(ada.publish("orchard").unwrap_err(), why);
        ada.ask("packs/orchard/edit", json!([{ "do": "discard" }]));
    }
    assert_eq!(game.read("orchard/pack.toml"), manifest);
}

#[test]
fn only_its_own_page_on_a_private_connection_is_heard() {
    let (_game, server) =
        with_staff(Game::bundled().set("proxy.web=127.0.0.1").set("studio.trusted=10.8.0.0/24"));
    let login = json!({ "name": "Ada", "password": PASSWORD }).to_string();
    let answer = |headers: &str| post(server.web, "login", &headers.replace(';', "\r\n"), login.as_bytes());
    let proxied = "Host: mud.example;X-Studio: 1;X-Forwarded-For: ";
    for (headers, status) in [
        ("Host: localhost;Origin: http://localhost;X-Studio: 1;".to_owned(), 200),
        ("Host: localhost;Origin: http://localhost;".into(), 403),
        ("Host: localhost;X-Studio: 1;".into(), 403),
        ("Host: localhost;Origin: http://localhost:81;X-Studio: 1;".into(), 403),
        ("Host: mud.example;Origin: http://mud.example;X-Studio: 1;".into(), 403),
        (format!("{proxied}192.0.2.1;Origin: http://mud.example;X-Forwarded-Proto: http;"), 403),
        (format!("{proxied}192.0.2.1;Origin: http://mud.example;X-Forwarded-Proto: https;"), 403),
        (format!("{proxied}10.8.0.3;Origin: http://mud.example;X-Forwarded-Proto: http;"), 200),
    ] {
        assert_eq!(answer(&headers).0, status, "{headers}");
    }
    let (_, head, _) =
        answer(&format!("{proxied}192.0.2.1;Origin: https://mud.example;X-Forwarded-Proto: https;"));
    assert_has!(head, "; HttpOnly; SameSite=Strict; Secure");
    assert_has!(server.get("/studio/", ""), "default-src 'none'");

    let mut sender = Client::open(server.web);
    let cookie = Studio::log_in(&server, "Ada").cookie;
    let head =
        "POST /studio/api/packs/orchard/edit HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n";
    sender.write(format!("{head}X-Studio: 1\r\n{cookie}Content-Length: 40000000\r\n\r\n").as_bytes());
    sender.expect("413");
}

#[test]
fn a_proxy_that_is_not_listed_is_not_believed_and_guesses_count_as_in_the_game() {
    let (_game, server) = with_staff(Game::bundled().set("limits.logins_per_minute=6"));
    let claim = "Host: localhost\r\nOrigin: https://localhost\r\nX-Studio: 1\r\nX-Forwarded-Proto: https\r\n";
    assert_has!(post(server.web, "login", claim, b"{}").2, "not encrypted");
    for _ in 0..3 {
        assert_has!(Studio::try_log_in(&server, "Ada", "guess").err().unwrap(), "401");
    }
    assert_has!(Studio::try_log_in(&server, "Ada", PASSWORD).err().unwrap(), "429");
    server.open().ask(&format!("connect Ada {PASSWORD}"), "oo many");
}
