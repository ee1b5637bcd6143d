//! The host's own records: accounts, rights, tokens, mutes and bans, and the audit log.

use magesoul_tests::{Client, PASSWORD, Server};
use serde_json::{Value, json};

use super::{PROXY, Visit, assert_shows, check, frozen, thawed};

const TOKEN: &str = "tove.gJudI6eUQ4DfaeUiNBoGOVCikEj13M126AR9j2qp";
/// `пароль` and `секрет`, in CP1251.
const OLGAS_PASSWORD: &[u8] = b"\xef\xe0\xf0\xee\xeb\xfc";
const ANOTHER_WORD: &[u8] = b"\xf1\xe5\xea\xf0\xe5\xf2";

fn visitor_from(server: &Server, address: &str) -> Client {
    let (family, own) = if address.contains(':') { ("TCP6", "::1") } else { ("TCP4", "127.0.0.1") };
    let mut client = Client::open_from(PROXY, server.telnet);
    client.send(&format!("PROXY {family} {address} {own} 5000 4000"));
    client
}

pub fn bans(visit: &mut Visit) {
    for (address, reason) in [
        ("192.0.2.44", "For a month"),
        ("203.0.113.9", "Flooding"),
        ("198.51.100.77", "A noisy range"),
        ("2001:db8:1::7", "One machine"),
        ("2001:db8:2:ff::1", "A whole site"),
    ] {
        assert_shows(&visitor_from(&visit.server, address).rest(), &["banned", reason]);
    }
    for neighbour in ["203.0.113.10", "2001:db8:3::1"] {
        visitor_from(&visit.server, neighbour).expect("your name?");
    }
    let refusal = visit.server.open().ask(&format!("connect Bane {PASSWORD}"), "your name?");
    assert_shows(&refusal, &["banned", "Stole the teapot"]);

    let listed = visit.keeper.sees("bans", &["Keeper", "198.51.100.0/24", "2001:db8:2::/48"]);
    assert!(!listed.contains("Cooling off"), "{listed}");
    visit.keeper.client.run("unban 2001:db8:1::7");
    visitor_from(&visit.server, "2001:db8:1::7").expect("your name?");
}

pub fn mutes(visit: &mut Visit) {
    visit.log_in("Milo").sees("tell keeper Hear me", &["muted"]);
    // Both the ban and the mute on Lapse have run out.
    visit.log_in("Lapse").client.run("tell keeper I am back");
    assert!(!visit.keeper.client.expect("I am back").contains("Hear me"));
}

#[test]
fn bans_and_mutes_hold_until_their_time() {
    check(&[bans, mutes]);
}

#[test]
fn accounts_keep_their_rights_dates_and_addresses() {
    let game = thawed();
    let visit = Visit::begin(&game);
    let shown = |name: &str, fields: &[&str]| -> Value {
        let account = game.shell(&format!("account show {name}")).expect("there is such an account");
        let account: Value = serde_json::from_str(&account).expect("it is JSON");
        fields.iter().map(|&field| account[field].clone()).collect()
    };
    let rights = |name: &str| shown(name, &["admin", "builder", "packs"]);
    assert_eq!(rights("keeper"), json!([true, false, []]));
    assert_eq!(rights("mason"), json!([false, true, []]));
    assert_eq!(rights("wright"), json!([false, false, ["garret"]]));
    assert_eq!(rights("moll"), json!([false, false, []]));
    assert_eq!(
        shown("ada", &["created", "last_login", "last_address"]),
        json!(["2026-12-30T04:37:35Z", "2026-12-30T04:37:35Z", "2001:db8:ada::1"])
    );
    assert_eq!(shown("milo", &["muted_until"]), json!(["2127-01-05T04:41:44Z"]));

    let mut wright = visit.log_in("Wright");
    wright.sees("goto garret:loft", &["A pigeon loft"]);
    wright.sees("goto heirloom:parlour;look", &["A pigeon loft"]);
    visit.log_in("Mason").sees("goto heirloom:parlour", &["The parlour"]);
    visit.end();

    let before = std::fs::read_to_string(frozen("data/audit.log")).unwrap();
    let audit = game.read("data/audit.log");
    assert_shows(audit.strip_prefix(&before).expect("the old lines are kept"), &["goto garret:loft"]);
}

#[test]
fn passwords_and_the_token_let_their_owners_in() {
    let game = thawed();
    let visit = Visit::begin(&game);
    let server = &visit.server;
    server.open().ask("connect Ada hunter23", "Wrong password");
    server.open().ask("connect Ivan тайное слово", "HP:");

    let resume = |token: &str| {
        let mut client = server.open();
        client.write(b"\xff\xfd\xc9");
        client.send_gmcp(r#"Core.Supports.Set ["Char 1", "Char.Resume 1"]"#);
        client.send_gmcp(&format!("Char.Resume.Use {}", json!({ "token": token })));
        client
    };
    resume(&format!("{TOKEN}x")).expect("Char.Resume.Refused");
    assert_eq!(resume(TOKEN).gmcp("Char.Name")["name"], "Tove");

    // The release's hash of Olga's password fits any six such bytes, so she is asked to set it again.
    let as_olga = |password: &[u8]| {
        let mut client = server.open();
        client.write(&[b"connect Olga ", password, b"\r\n"].concat());
        client
    };
    let mut olga = as_olga(OLGAS_PASSWORD);
    for question in ["Choose a password: ", "again: "] {
        olga.expect(question);
        olga.write(&[OLGAS_PASSWORD, b"\r\n"].concat());
    }
    olga.expect("HP:");
    as_olga(ANOTHER_WORD).expect("Wrong password");
    as_olga(OLGAS_PASSWORD).expect("HP:");
    visit.end();
}
