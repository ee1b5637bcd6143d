//! The IRC bridge, against ngIRCd with TLS.

use std::net::SocketAddr;

use magesoul_tests::{Client, Game, assert_has, wait_until};

use crate::programs::{Running, free_address, start_server};

fn start_irc(game: &Game, plain: SocketAddr, secure: SocketAddr) -> Running {
    let folder = game.path("");
    let (folder, plain_port, secure_port) = (folder.display(), plain.port(), secure.port());
    let user = rustix::process::getuid().as_raw();
    game.write(
        "irc.conf",
        &format!(
            "[Global]\nName = irc.test\nInfo = Test\nListen = 127.0.0.1\nPorts = {plain_port}\nServerUID = {user}\n\
             MotdPhrase = Hello\nPassword = sesame\n[Limits]\nMaxPenaltyTime = 0\n[Options]\nDNS = no\nIdent = no\nPAM = no\n\
             [SSL]\nCertFile = {folder}/cert.pem\nKeyFile = {folder}/key.pem\nPorts = {secure_port}\n"
        ),
    );
    start_server(game, "ngircd --nodaemon --config irc.conf", plain)
}

fn visitor(address: SocketAddr, nick: &str) -> Client {
    let mut client = Client::open(address);
    client.ask(&format!("PASS sesame\r\nNICK {nick}\r\nUSER guest 0 * :Guest"), " 001 ");
    client.ask("JOIN #mud", " 366 ");
    client
}

#[test]
fn words_cross_both_ways_as_text_and_the_bridge_comes_back() {
    let (plain, secure) = (free_address(), free_address());
    let game = (Game::market().set(&format!("irc.server=ircs://localhost:{}", secure.port())))
        .set("irc.channels=chat=#mud")
        .set("irc.password_file=password");
    game.renew_certificate();
    game.write("password", "sesame\r\n");
    let mut trusting = game.command();
    trusting.env("SSL_CERT_FILE", game.path("cert.pem"));
    let irc = start_irc(&game, plain, secure);
    let server = game.serve_as(trusting);
    server.await_log("the IRC bridge has joined");
    let (mut ada, mut bob) = (server.admin(&game, "Ada"), server.create("Bob"));
    let (mut eve, mut dot) = (visitor(plain, "Eve"), visitor(plain, "Dot"));

    ada.run("mute bob 1h");
    bob.run("chat muted words");
    ada.run("chat !kick \x01VERSION\x01 hello");
    assert!(!eve.expect("PRIVMSG #mud :<Ada> !kick VERSION hello\r\n").contains("muted"));
    eve.send("PRIVMSG #mud :\x0304,01red\x03 \x1b[2J{red}`quit`");
    ada.expect("[chat] Eve@irc: red [2J{red}`quit`");

    assert_has!(bob.run("ignore eve@irc"), "Eve@irc");
    eve.send("PRIVMSG #mud :ignored");
    ada.expect("ignored");
    ada.run("mute eve@irc 1h");
    eve.ask("PRIVMSG #mud :silenced\r\nPING :done", "PONG");
    dot.send("PRIVMSG #mud :\x01ACTION waves\x01");
    assert!(!bob.expect("Dot@irc: * waves").contains("ignored"));
    assert!(!ada.expect("Dot@irc: * waves").contains("silenced"));

    drop(irc);
    server.await_log("the IRC bridge tries again");
    assert_has!(ada.run("chat still playing"), "still playing");
    let _irc = start_irc(&game, plain, secure);
    wait_until("it has joined again", || server.log().matches("the IRC bridge has joined").count() == 2);
    visitor(plain, "Dot").ask("PRIVMSG #mud :again\r\nPING :done", "PONG");
    ada.expect("Dot@irc: again");
    assert!(!server.log().contains("sesame"));
}
