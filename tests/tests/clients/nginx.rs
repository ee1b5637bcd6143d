//! The manual's nginx recipe, run by nginx.

use std::time::Duration;

use magesoul_tests::{Client, Game, PASSWORD, assert_has};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message};

use crate::programs::{free_address, recipe, start_server};

#[test]
fn a_visitor_plays_over_https_idles_and_has_their_own_address() {
    let game = Game::house().set("proxy.web=127.0.0.1").set("browser.ping_seconds=1");
    game.renew_certificate();
    let server = game.serve();
    let proxy = free_address();
    let site = (recipe("proxy_pass").replace("listen 443", &format!("listen {proxy}")))
        .replace("127.0.0.1:4001", &server.web.to_string())
        .replace("/etc/magesoul/fullchain.pem", "cert.pem")
        .replace("/etc/magesoul/privkey.pem", "key.pem");
    let scratch =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path scratch;"));
    // Its usual 60 seconds of patience are cut in the same proportion as the pings.
    let http = format!("access_log off; proxy_read_timeout 2400ms; {} {site}", scratch.concat());
    game.write(
        "nginx.conf",
        &format!("daemon off; master_process off; pid nginx.pid; events {{}} http {{ {http} }}"),
    );
    let folder = game.path("");
    let _nginx =
        start_server(&game, &format!("nginx -e stderr -p {} -c nginx.conf", folder.display()), proxy);

    let secure = || {
        let tls = magesoul_tests::trusting(&CertificateDer::from_pem_file(game.path("cert.pem")).unwrap());
        rustls::StreamOwned::new(tls, Client::open_from("127.0.0.7", proxy).stream)
    };
    let fetch = |path: &str| {
        let mut client = Client::open(proxy);
        client.wrap(|_| secure());
        client.ask(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n"), "\r\n")
    };
    assert_has!(fetch("/"), "200 OK");
    assert_has!(fetch("/metrics"), "403");

    let host = format!("localhost:{}", proxy.port());
    let request = ClientRequestBuilder::new(format!("ws://{host}/ws").parse().unwrap())
        .with_header("Origin", format!("https://{host}"))
        .with_header("X-Forwarded-For", "192.0.2.1");
    let mut socket = tungstenite::client(request, secure()).unwrap().0;
    let mut ask = |line: &str, wanted: &str| {
        socket.send(Message::text(line)).unwrap();
        while !String::from_utf8_lossy(&socket.read().unwrap().into_data()).contains(wanted) {}
    };
    ask(&format!("create Ada {PASSWORD}"), "The porch");
    std::thread::sleep(Duration::from_secs(5));
    ask("north", "The hall");
    assert_has!(server.admin(&game, "Root").run("connections"), "127.0.0.7");

    let mut builder = Client::open(proxy);
    builder.wrap(|_| secure());
    let login = serde_json::json!({ "name": "Root", "password": PASSWORD }).to_string();
    let headers =
        format!("Host: {host}\r\nOrigin: https://{host}\r\nX-Studio: 1\r\nContent-Length: {}", login.len());
    builder.ask(
        &format!("POST /studio/api/login HTTP/1.1\r\n{headers}\r\n\r\n{login}"),
        "SameSite=Strict; Secure",
    );
}
