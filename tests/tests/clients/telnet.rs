//! Telnet clients, each through a login, a move and a spell.

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has, number_after, wait_until};

use crate::programs::{Tmux, command, recipe, start};

/// What to wait for, and what to type then.
pub const VISIT: [(&str, &str); 9] = [
    ("your name?", "Ada"),
    ("(yes/no)", "yes"),
    ("Choose a password:", PASSWORD),
    ("again:", PASSWORD),
    ("screen reader", "no"),
    ("What sort of person", "scholar"),
    ("The porch", "north"),
    ("The hall", "glow"),
    ("You begin to glow.", "quit"),
];

/// Returns all that the client showed.
fn visit_with(words: &str) -> String {
    let game = Game::house().with_tls();
    let server = game.serve();
    let words =
        words.replace("PORT", &server.telnet.port().to_string()).replace("TLS", &server.tls.to_string());
    let ((_program, mut screen), mut shown) = (start(&game, &words), String::new());
    for (cue, line) in VISIT {
        shown += &screen.expect(cue);
        screen.write(format!("{line}\n").as_bytes());
    }
    shown + &screen.expect("Come back soon.")
}

#[test]
fn busybox_telnet() {
    assert_has!(visit_with("busybox telnet 127.0.0.1 PORT"), "café");
}

#[test]
fn plink() {
    assert_has!(visit_with("plink -batch -telnet -P PORT 127.0.0.1"), "café");
}

#[test]
fn netcat_gets_no_colour() {
    let shown = visit_with("nc 127.0.0.1 PORT");
    assert!(shown.contains("café") && !shown.contains('\x1b'), "{shown}");
}

#[test]
fn tinyfugue_gets_ascii() {
    assert_has!(visit_with("tf5 -v -f 127.0.0.1 PORT"), "A cafe sign");
}

#[test]
fn openssl() {
    assert_has!(
        visit_with("openssl s_client -quiet -verify_return_error -CAfile cert.pem -connect TLS"),
        "café"
    );
}

#[test]
fn the_manuals_own_certificate_is_one_that_openssl_trusts() {
    let game = Game::house();
    assert!(command(&game, recipe("openssl req").trim()).output().unwrap().status.success());
    game.write("magesoul.toml", &recipe("[tls]").replace("0.0.0.0:4002", "127.0.0.1:0"));
    let server = game.serve();
    let client = recipe("s_client").replace("localhost:4002", &server.tls.to_string());
    let (_program, mut screen) = start(&game, &format!("{} -verify_return_error", client.trim()));
    screen.expect("your name?");
}

#[test]
fn tintin_with_gmcp_and_compression() {
    let game = Game::house();
    let server = game.serve();
    let script = r#"
        #event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\xFF\xFA\xC9Core.Supports.Set ["Char 1","Room 1"]\xFF\xF0\}}
        #event {IAC SB GMCP} {#line log seen.log {%0 %2}}
        #config {debug telnet} on
        #event {SESSION CONNECTED} {#log append seen.log}
        #action {Type your character's name} {#delay 0.5 {#send create Ada PASSWORD}}
        #action {Exits: north} {#send north}
        #action {Exits: south} {#send glow}
        #action {You begin to glow.} {#send quit}
        #event {SESSION DISCONNECTED} {#end}
        #session game 127.0.0.1 PORT
    "#;
    let script = script.replace("PASSWORD", PASSWORD).replace("PORT", &server.telnet.port().to_string());
    std::fs::write(game.path("visit.tin"), script.trim()).unwrap();
    let _running = start(&game, "tt++ -G -H -r visit.tin");
    let seen = || std::fs::read_to_string(game.path("seen.log")).unwrap_or_default();
    wait_until("it has quit", || seen().contains("Come back soon."));
    for wanted in ["MCCP2 INITIALIZED", "Char.Vitals", "Room.Info", "Coats hang", "House.Glow"] {
        assert_has!(seen(), wanted);
    }
}

#[test]
fn inetutils_telnet_hides_the_password_and_survives_ctrl_c() {
    let game = Game::house();
    let server = game.serve();
    let tmux = Tmux::start(&game, 100, &format!("inetutils-telnet 127.0.0.1 {}", server.telnet.port()));
    for (cue, line) in VISIT {
        assert!(!tmux.shows(cue).contains(PASSWORD));
        if line == "north" {
            tmux.run("send-keys sou C-c");
        }
        tmux.type_line(line);
    }
    server.await_log("left");
}

/// Leaves an admin in an empty room of the Mazes, and has a client log in as them.
pub fn enter_the_mazes<'a>(game: &'a Game, server: &Server, program: &str) -> Tmux<'a> {
    let mut ada = server.admin(game, "Ada");
    ["goto menace:camp", "valkyrie", "stage arena"].iter().for_each(|line| _ = ada.run(line));
    let tmux = Tmux::start(game, 30, &program.replace("PORT", &server.telnet.port().to_string()));
    tmux.shows("your name?");
    tmux.type_line(&format!("connect Ada {PASSWORD}"));
    tmux.shows("Exp:");
    tmux
}

#[test]
fn inetutils_telnet_takes_single_keys_at_a_screen_and_lines_after_it() {
    let game = Game::bundled();
    let server = game.serve();
    let tmux = enter_the_mazes(&game, &server, "inetutils-telnet 127.0.0.1 PORT");
    tmux.run("send-keys Escape");
    tmux.shows("|..........@..........|");
    tmux.run("send-keys l Right");
    assert_eq!(tmux.shows("|............@........|").matches('@').count(), 1);
    tmux.run("send-keys S");
    tmux.shows("The ruins");
    tmux.run("send-keys look Space slatx BSpace e Enter");
    tmux.shows("THE MAZES OF MENACE");
}

#[test]
fn tintin_plays_a_screen() {
    let game = Game::bundled();
    let server = game.serve();
    game.write("visit.tin", &format!("#session game 127.0.0.1 {}", server.telnet.port()));
    let tmux = enter_the_mazes(&game, &server, "tt++ -G visit.tin");
    tmux.run("send-keys l l");
    tmux.shows("|............@........|");
    tmux.run("send-keys S");
    tmux.shows("The ruins");
}

#[test]
fn tintin_is_told_of_changes_by_msdp() {
    let game = Game::house();
    let server = game.serve();
    let script = r"
        #event {IAC WILL MSDP} {#send {\xFF\xFD\x45\xFF\xFA\x45\x01REPORT\x02MANA\x02MANA_MAX\x02ROOM\xFF\xF0\}}
        #event {IAC SB MSDP} {#line log seen.log {%0=%1}}
        #action {Type your character's name} {#delay 0.5 {#send create Ada PASSWORD}}
        #action {Exits: north} {#send north}
        #action {Exits: south} {#send glow}
        #session game 127.0.0.1 NUMBER
    ";
    game.write(
        "visit.tin",
        script.replace("PASSWORD", PASSWORD).replace("NUMBER", &server.telnet.port().to_string()).trim(),
    );
    let _running = start(&game, "tt++ -G -H -r visit.tin");
    wait_until("the spell is paid for", || game.read("seen.log").matches("MANA=").count() >= 2);
    let seen = game.read("seen.log");
    assert_eq!(number_after(&seen, "MANA_MAX=") - 5, number_after(&seen.replacen("MANA=", "", 1), "MANA="));
    assert_has!(seen, "{NAME}{The hall}");
    assert_has!(seen, "{EXITS}{{s}{");
}
