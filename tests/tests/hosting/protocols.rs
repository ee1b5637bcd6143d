//! Telnet options and GMCP, from the socket to the world and back.

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has, number_after};
use rustix::process::Signal;
use serde_json::json;

const DO_GMCP: &[u8] = b"\xff\xfd\xc9";

fn with_gmcp(server: &Server, line: &str) -> Client {
    let mut client = server.open();
    client.write(DO_GMCP);
    client.send(&format!("{line} {PASSWORD}"));
    client
}

#[test]
fn gmcp_describes_the_character_and_follows_it() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = with_gmcp(&server, "create Ada");
    assert_eq!(ada.gmcp("Char.Name")["name"], "Ada");
    let vitals = ada.gmcp("Char.Vitals");
    assert_eq!(ada.gmcp("Char.Status")["level"], 1);
    assert_eq!(ada.gmcp("Char.Items.List")["items"][0]["name"], "a paper lantern");
    let porch = ada.gmcp("Room.Info");
    ada.send("north");
    let hall = ada.gmcp("Room.Info");
    assert_eq!(
        (&hall["name"], &hall["num"], &hall["exits"]),
        (&json!("The hall"), &porch["exits"]["n"], &json!({ "s": porch["num"] }))
    );
    ada.send("glow");
    assert_eq!(ada.gmcp("Char.Vitals")["mp"].as_i64(), vitals["maxmp"].as_i64().map(|most| most - 5));
    assert_eq!(ada.gmcp("Char.Effects"), json!([{ "name": "glow", "seconds": 600 }]));
    assert_eq!(ada.gmcp("House.Glow"), json!({ "bright": true }));
    server.create("Bob").run("tell ada \"hi\" {red}");
    assert_eq!(
        ada.gmcp("Comm.Channel.Text"),
        json!({ "channel": "tell", "talker": "Bob", "text": "Bob tells you: \"hi\" {red}" })
    );
    server.stop();
    assert_has!(ada.rest(), "Core.Goodbye");

    let game = game.with(&["--pack", concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/packs/market")]);
    assert_eq!(with_gmcp(&game.serve(), "connect Ada").gmcp("Room.Info")["num"], hall["num"]);
}

#[test]
fn a_client_can_log_in_by_gmcp() {
    let game = Game::house().set("log.level=debug");
    let server = game.serve();
    server.create("Ada");
    let mut client = server.open();
    client.write(DO_GMCP);
    client.send_gmcp(r#"Core.Supports.Set ["Char 1", "Char.Login 1"]"#);
    assert_eq!(client.gmcp("Char.Login.Default"), json!({ "type": ["password-credentials"] }));
    client.send_gmcp("Char.Login.Credentials {}");
    client.send_gmcp(r#"Char.Login.Credentials {"account": "ada", "password": "guess"}"#);
    let message = "Wrong password. If you have lost it, type 'recover Ada'.";
    assert_eq!(client.gmcp("Char.Login.Result"), json!({ "success": false, "message": message }));
    client.send_gmcp(&format!(r#"Char.Login.Credentials {{"account": "ada", "password": "{PASSWORD}"}}"#));
    assert_eq!(client.gmcp("Char.Login.Result"), json!({ "success": true }));
    assert!(!(client.run("history") + &server.log()).contains(PASSWORD));
}

#[test]
fn options_agreed_late_take_effect() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.write(DO_GMCP);
    assert_eq!(ada.gmcp("Room.Info")["name"], "The porch");
    ada.write(b"\xff\xfb\x1f\xff\xfa\x1f\0\x1e\0\x18\xff\xf0\xff\xfb\x18\xff\xfa\x18\0MTTS 69\xff\xf0");
    let settings = ada.run("width;settings");
    assert_has!(settings, "29 columns");
    assert_has!(settings, "reader: on");
}

#[test]
fn a_listing_crawler_needs_no_login() {
    let game = Game::house().set("listing.name=The House");
    let server = game.serve();
    let _ada = server.create("Ada");
    let mut crawler = server.open();
    crawler.write(b"\xff\xfd\x46");
    crawler.read_through(b"\xff\xfa\x46").unwrap();
    let facts = String::from_utf8_lossy(&crawler.read_through(b"\xff\xf0").unwrap()).replace('\x02', "=");
    assert_has!(facts, "NAME=The House\x01");
    assert_eq!(
        [number_after(&facts, "PLAYERS="), number_after(&facts, "PORT=")],
        [1, server.telnet.port().into()]
    );
    assert!(number_after(&facts, "UPTIME=") > 1_700_000_000 && !facts.contains("WEBSITE"));
}

#[test]
fn a_compressed_stream_carries_on_through_a_restart_and_ends_whole() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.write(b"\xff\xfd\x56");
    ada.read_through(b"\xff\xfa\x56\xff\xf0").unwrap();
    ada.wrap(flate2::read::ZlibDecoder::new);
    ada.ask("north", "Coats hang");
    server.signal(Signal::USR2);
    ada.expect("Welcome back");
    ada.ask("south", "café sign");
    ada.send("quit");
    assert_has!(ada.rest(), "Come back soon");
}

#[test]
fn broken_negotiation_costs_only_that_connection() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    let before = server.memory_kib();
    bob.write(DO_GMCP);
    bob.send_gmcp(&"x".repeat(20 << 20));
    bob.send_gmcp(&format!("Core.Supports.Set {}", "[".repeat(8000)));
    bob.send_gmcp("Core.Supports.Set {");
    bob.write(b"\xff\xfa\x1f\0\xff\xf0\xff\xfa\x18\xff\xf1");
    bob.write(&b"\xff\xfd\x19\xff\xfe\x19".repeat(50_000));
    assert_has!(bob.run("look"), "The porch");
    assert_has!(ada.run("look"), "Bob is here");
    assert!(server.memory_kib() - before < 10 << 10);
}

#[test]
fn a_web_request_cannot_type_at_the_telnet_port() {
    let game = Game::house();
    let server = game.serve();
    for path in ["/".into(), "/x".repeat(3000)] {
        let mut browser = Client::open(server.telnet);
        browser.send(&format!("POST {path} HTTP/1.1\r\nHost: localhost\r\n\r\ncreate Ada {PASSWORD}"));
        assert_has!(browser.rest(), "not for the web");
    }
    server.create("Ada");
}

#[test]
fn gmcp_lists_what_a_hero_carries_in_a_realm() {
    let game = Game::bundled();
    let server = game.serve();
    let mut ada = with_gmcp(&server, "create Ada");
    ada.ask("skip;s;sw;n;n;physical;close;imbued", "its wavelength");
    ada.send("red");
    let list = ada.gmcp("Char.Items.List");
    let names: Vec<_> = list["items"].as_array().expect("a list").iter().map(|item| &item["name"]).collect();
    assert_eq!(names, ["Bronze Longsword", "Wicker Buckler", "Tonic x3", "Glimmer"]);
}
