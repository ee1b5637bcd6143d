//! Playing over TLS, and renewing its certificate.

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has};
use rustix::process::Signal;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

fn certificate(game: &Game) -> CertificateDer<'static> {
    CertificateDer::from_pem_file(game.path("cert.pem")).expect("it is there")
}

fn trusting(certificate: &CertificateDer<'static>, server: &Server) -> Client {
    let session = magesoul_tests::trusting(certificate);
    let mut client = Client::open(server.tls);
    client.wrap(|socket| rustls::StreamOwned::new(session, socket));
    client
}

#[test]
fn a_renewed_certificate_is_used_and_a_broken_one_is_not() {
    let game = Game::house().with_tls();
    let server = game.serve();
    let old = certificate(&game);
    let mut ada = trusting(&old, &server);
    ada.ask(&format!("create Ada {PASSWORD}"), "HP:");
    game.renew_certificate();
    let renewed = certificate(&game);
    trusting(&renewed, &server).expect("your name?");
    assert!(trusting(&old, &server).try_expect("your name?").is_err());
    std::fs::write(game.path("key.pem"), "half a key").unwrap();
    trusting(&renewed, &server).expect("your name?");
    server.await_log("the old TLS certificate is kept");
    ada.ask("north", "The hall");
    server.stop();
    assert_has!(game.shell("--listen 127.0.0.1:0 --web off --set tls.listen=127.0.0.1:0 --set tls.certificate=cert.pem --set tls.key=key.pem").unwrap_err(), "cannot read `tls.key`");
}

#[test]
fn only_whole_lines_are_run_after_an_end_with_no_close_notify() {
    let game = Game::house().with_tls();
    let server = game.serve();
    let mut ada = trusting(&certificate(&game), &server);
    ada.ask(&format!("create Ada {PASSWORD}"), "HP:");
    ada.write(b"say one\r\nsay two\r\nsay three\r\nsay cut");
    ada.stream.shutdown(std::net::Shutdown::Write).unwrap();
    let seen = ada.rest();
    assert!(seen.contains("You say: three") && !seen.contains("You say: cut"), "{seen}");
}

#[test]
fn a_player_resumes_after_a_restart_that_a_stalled_handshake_does_not_hold_up() {
    let game = Game::house().with_tls();
    let server = game.serve();
    let mut stalled = Client::open(server.tls);
    let mut plain = Client::open(server.tls);
    stalled.write(b"\x16\x03\x01");
    plain.send("look at all this plain text");
    assert!(!plain.rest().contains("name"));
    let mut ada = trusting(&certificate(&game), &server);
    ada.ask(&format!("create Ada {PASSWORD}\r\nnorth;glow"), "begin to glow");
    server.signal(Signal::USR2);
    let farewell = ada.rest().replace("\r\n", " ");
    assert!(farewell.contains("Connect again") && !farewell.contains("Stay connected"), "{farewell}");
    assert_eq!(stalled.rest(), "");
    server.await_log("restarting in place");
    let mut ada = trusting(&certificate(&game), &server);
    ada.ask(&format!("connect Ada {PASSWORD}"), "The hall");
    assert_has!(ada.run("effects"), "glow");
}
