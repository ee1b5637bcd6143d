//! The PROXY protocol. Forwarded addresses are among the WebSocket's tests.

use magesoul_tests::{Client, Game, PASSWORD, assert_has};

const PROXY: &str = "127.0.0.2";
const VERSION_1: &[u8] = b"PROXY TCP4 192.0.2.7 127.0.0.1 5000 4000\r\n";
const VERSION_2: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x08\x7f\0\0\x01\x13\x88\x0f\xa0";

#[test]
fn only_a_listed_proxy_names_the_visitor() {
    let game = Game::house().set(&format!("proxy.telnet={PROXY}")).set("limits.per_address=1");
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    let through_proxy = |header: &[u8], name: &str| {
        let mut client = Client::open_from(PROXY, server.telnet);
        client.write(&[header, format!("create {name} {PASSWORD}\r\n").as_bytes()].concat());
        client
    };
    let mut visitors = [
        through_proxy(VERSION_1, "Ada"),
        through_proxy(VERSION_2, "Bob"),
        through_proxy(b"PROXY UNKNOWN\r\n", "Cyd"),
    ];
    visitors.iter_mut().for_each(|visitor| _ = visitor.expect("HP:"));
    assert_eq!(through_proxy(b"", "Dot").rest(), "");
    assert!(!through_proxy(VERSION_1, "Dot").rest().contains("name?"));

    let mut pretender = Client::open_from("127.0.0.3", server.telnet);
    pretender.write(VERSION_1);
    pretender.ask(&format!("create Eve {PASSWORD}"), "HP:");
    let listed = admin.run("connections").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has!(listed, "Ada 192.0.2.7 Bob 192.0.2.8 Cyd 0.0.0.0 Eve 127.0.0.3");
    server.await_log("127.0.0.3 acts as a proxy but is not listed");
}

#[test]
fn a_listed_proxy_is_never_local() {
    let game = Game::house().set("proxy.web=127.0.0.1");
    let server = game.serve();
    for headers in ["", "X-Forwarded-For: 127.0.0.1\r\n"] {
        assert_has!(server.get("/metrics", headers), "403");
    }
    assert_has!(server.get("/", ""), "200 OK");
}

#[test]
fn a_ban_on_an_ipv6_address_covers_its_network() {
    let game = Game::house().set(&format!("proxy.telnet={PROXY}"));
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    let visit = |address: &str| {
        let mut client = Client::open_from(PROXY, server.telnet);
        client.send(&format!("PROXY TCP6 {address} ::1 5000 4000"));
        client.try_expect("What is your name?").is_ok()
    };
    assert_has!(admin.run("ban 2001:db8:0:1::7 1h"), "2001:db8:0:1::/64 is banned");
    assert_eq!([visit("2001:db8:0:1:ffff::8"), visit("2001:db8:0:2::7")], [false, true]);
    admin.run("unban 2001:db8:0:1::7\r\nban 2001:db8:0:1::7/128 1h");
    assert_eq!([visit("2001:db8:0:1::7"), visit("2001:db8:0:1::8")], [false, true]);
    admin.run("unban 2001:db8:0:1::7");
    assert!(visit("2001:db8:0:1::7"));
}
