//! Playing over WebSockets, directly and through a proxy.

use std::net::TcpStream;

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has, wait_until};
use rustix::process::Signal;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

pub struct Socket(WebSocket<TcpStream>);

/// A refusal is told by its status.
fn open(server: &Server, headers: &[(&str, &str)]) -> Result<Socket, String> {
    let request = ClientRequestBuilder::new(format!("ws://{}/ws", server.web).parse().expect("a URL"));
    let request = headers.iter().fold(request, |request, (name, value)| request.with_header(*name, *value));
    let opened = tungstenite::client(request, Client::open(server.web).stream);
    opened.map(|(socket, _)| Socket(socket)).map_err(|error| error.to_string())
}

fn speaking(server: &Server, subprotocol: &str) -> Socket {
    open(server, &[("Sec-WebSocket-Protocol", subprotocol)]).expect("it opens")
}

/// As the browser page opens.
pub fn page(server: &Server, token: Option<&str>) -> Socket {
    let mut socket = speaking(server, "gmcp.mudstandards.org");
    token.into_iter().for_each(|token| socket.send(format!(r#"Char.Resume.Use {{"token": "{token}"}}"#)));
    socket.send(r#"Core.Supports.Set ["Char 1", "Char.Resume 1", "Room 1"]"#);
    socket
}

impl Socket {
    fn send(&mut self, message: impl Into<Message>) {
        _ = self.0.send(message.into());
    }

    fn type_line(&mut self, line: &str) {
        self.send(format!("{line}\r\n").into_bytes());
    }

    /// The first message that holds some text.
    fn find(&mut self, wanted: &str) -> Option<Message> {
        let holds =
            |message: &Message| String::from_utf8_lossy(&message.clone().into_data()).contains(wanted);
        std::iter::from_fn(|| self.0.read().ok()).find(holds)
    }

    #[track_caller]
    fn expect(&mut self, wanted: &str) -> Message {
        self.find(wanted).unwrap_or_else(|| panic!("never saw {wanted:?}"))
    }

    /// All that comes until the socket closes.
    fn rest(&mut self) -> String {
        let bytes: Vec<u8> = std::iter::from_fn(|| self.0.read().ok()).flat_map(Message::into_data).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn log_in(&mut self, line: &str) -> String {
        self.type_line(&format!("{line} {PASSWORD}"));
        self.expect("Char.Resume.Token").to_string().split('"').nth(3).expect("a token").to_owned()
    }
}

#[test]
fn each_subprotocol_plays_in_its_own_framing() {
    let game = Game::house();
    let server = game.serve();
    let mut telnet = speaking(&server, "telnet.mudstandards.org");
    assert!(telnet.expect("Welcome").into_data().starts_with(b"\xff\xfd\x18"));
    telnet.send([b"\xff\xfd\xc9create Ada ", PASSWORD.as_bytes(), b"\r\n"].concat());
    assert!(telnet.expect("Room.Info").is_binary());

    for (name, mut terminal) in [("Bob", speaking(&server, "terminal")), ("Cyd", open(&server, &[]).unwrap())]
    {
        assert_has!(terminal.expect("Welcome").into_text().unwrap(), "38;2;255;136;0mhouse");
        terminal.send(format!("create {name} {PASSWORD}"));
        terminal.send(b"\xff\xfd\xc9\nnorth\n".to_vec());
        assert_has!(terminal.expect("The hall").into_text().unwrap(), "Coats hang");
    }

    let mut gmcp = page(&server, None);
    gmcp.log_in("create Dot");
    gmcp.type_line("north");
    assert!(gmcp.expect(r#""name":"The hall""#).is_text());
    assert!(gmcp.expect("Coats hang").is_binary());
}

#[test]
fn a_close_is_answered_and_the_lines_before_it_are_run() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = page(&server, None);
    bob.log_in("create Bob");
    bob.type_line("say one\r\nsay two\r\nsay three");
    bob.0.close(None).unwrap();
    assert!(std::iter::from_fn(|| bob.0.read().ok()).any(|message| message.is_close()));
    ada.expect("Bob says: three");
}

#[test]
fn another_site_cannot_open_the_socket_unless_listed() {
    let game = Game::house().set("browser.origins=https://friend.example/");
    let server = game.serve();
    for origin in [&format!("http://{}", server.web), "https://friend.example"] {
        open(&server, &[("Origin", origin)]).unwrap().expect("your name?");
    }
    for origin in ["https://stranger.example", "null", "http://127.0.0.1:1"] {
        assert_has!(open(&server, &[("Origin", origin)]).err().unwrap(), "403");
    }
}

#[test]
fn limits_count_the_forwarded_address_only_from_a_listed_proxy() {
    let forwarded = |server: &Server, hops| open(server, &[("X-Forwarded-For", hops)]);
    let game = Game::house().set("limits.per_address=2");
    let server = game.serve();
    let _both = (server.open(), forwarded(&server, "192.0.2.1").unwrap());
    assert_has!(forwarded(&server, "192.0.2.2").err().unwrap(), "429");

    let game = Game::house().set("limits.per_address=1").set("proxy.web=127.0.0.1");
    let server = game.serve();
    let _each = ["192.0.2.1", "192.0.2.1, 192.0.2.2:80"].map(|hops| forwarded(&server, hops).unwrap());
    assert_has!(forwarded(&server, "192.0.2.3, 192.0.2.1, 127.0.0.1").err().unwrap(), "429");
}

#[test]
fn a_token_resumes_until_its_owner_quits_or_logs_in_anew() {
    let game = Game::house();
    let server = game.serve();
    let refused = |token: &str| _ = page(&server, Some(token)).expect("Char.Resume.Refused");
    let first = page(&server, None).log_in("create Ada");
    page(&server, Some(&first)).expect("The porch");
    refused(&format!("{first}x"));
    let second = page(&server, None).log_in("connect Ada");
    refused(&first);
    let mut ada = page(&server, Some(&second));
    ada.type_line("quit");
    ada.expect("Core.Goodbye");
    refused(&second);

    let third = page(&server, None).log_in("connect Ada");
    game.shell("account password Ada").unwrap();
    refused(&third);
}

#[test]
fn an_oversized_message_ends_only_its_own_connection() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut flooder = speaking(&server, "terminal");
    flooder.send(format!("{}\ncreate Bob {PASSWORD}", "x".repeat(100_000)));
    assert_eq!(flooder.find("HP:"), None);
    assert_has!(ada.run("who"), "1 player in");
    assert_has!(server.get("/ws", ""), "400");
    assert_has!(server.get("/../Cargo.toml", ""), "404");
}

#[test]
fn a_page_is_not_sent_away_by_a_stop_or_a_restart() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = page(&server, None);
    let token = ada.log_in("create Ada");
    let mut plain = speaking(&server, "gmcp");
    plain.send(r#"Core.Supports.Set ["Char 1"]"#);
    plain.expect("your name?");
    server.stop();
    let last = ada.rest();
    assert!(last.contains("The server is stopping.") && !last.contains("Core.Goodbye"), "{last}");
    assert_has!(plain.rest(), "Core.Goodbye");

    let server = game.serve();
    let mut ada = page(&server, Some(&token));
    ada.expect("Welcome back");
    server.signal(Signal::USR2);
    let last = ada.rest();
    assert_has!(last, "The server is restarting.");
    assert!(
        ["Core.Goodbye", "Stay connected", "Connect again"].iter().all(|it| !last.contains(it)),
        "{last}"
    );
    wait_until("the new program is ready", || server.log().matches(" ready ").count() == 2);
    page(&server, Some(&token)).expect("Welcome back");
}

#[test]
fn an_idle_socket_is_pinged_sooner_than_nginx_would_drop_it() {
    let game = Game::house().set("browser.ping_seconds=1");
    let defaults: toml::Table = game.shell("settings").unwrap().parse().unwrap();
    assert!((1..=30).contains(&defaults["browser"]["ping_seconds"].as_integer().unwrap()));
    let server = game.serve();
    let mut ada = speaking(&server, "terminal");
    ada.type_line(&format!("create Ada {PASSWORD}"));
    ada.expect("HP:");
    let pings = std::iter::from_fn(|| ada.0.read().ok()).filter(Message::is_ping);
    assert_eq!(pings.take(2).count(), 2);
    ada.type_line("north");
    ada.expect("The hall");
}

#[test]
fn a_terminal_conceals_a_password_and_every_byte_of_it_counts() {
    let game = Game::house();
    let server = game.serve();
    let mut ada = speaking(&server, "terminal");
    ada.type_line("create Ada");
    for prompt in ["Choose a password: ", "again: "] {
        assert!(ada.expect(prompt).into_data().ends_with(b": \x1b[8m"));
        ada.send(b"secret\xff\n".to_vec());
    }
    let welcome = ada.expect("Welcome, Ada").into_data();
    assert!(welcome.starts_with(b"\x1b[28m") && !welcome.ends_with(b"\x1b[8m"), "{welcome:?}");

    let mut visitor = speaking(&server, "terminal");
    visitor.send(b"connect Ada secret\xfe\n".to_vec());
    visitor.expect("Wrong password");
    let mut telnet = server.open();
    telnet.write(b"connect Ada secret\xff\xff\r\n");
    telnet.expect("You come back to your senses.");
}

#[test]
fn nothing_that_a_visitor_claims_hides_the_address_that_the_proxy_adds() {
    let game = Game::house().set("proxy.web=127.0.0.1");
    let server = game.serve();
    server.admin(&game, "Root").run("ban 203.0.113.9 1h");
    for claim in ["\u{e9}", "", "192.0.2.1", "\"unknown\", ,[::1"] {
        let mut request = tungstenite::handshake::client::generate_request(
            tungstenite::client::IntoClientRequest::into_client_request(format!("ws://{}/ws", server.web))
                .unwrap(),
        )
        .unwrap()
        .0;
        request.truncate(request.len() - 2);
        request.extend(b"X-Forwarded-For: ".iter().copied().chain(claim.chars().map(|letter| letter as u8)));
        request.extend(b", 203.0.113.9\r\n\r\n");
        let mut visitor = Client::open(server.web);
        visitor.write(&request);
        visitor.expect("You are banned");
    }
}

#[test]
fn the_compose_file_gives_each_visitor_a_true_address() {
    let recipe = include_str!("../../../docker/compose.yaml");
    assert!(recipe.contains("\n    network_mode: host\n") && !recipe.contains("\n    ports:"));
    let game = Game::house();
    let mut command = game.command();
    let variables = recipe.lines().map(str::trim).filter(|line| line.starts_with("MAGESOUL_"));
    command.envs(
        variables.filter_map(|line| line.split_once(": ")).map(|(name, it)| (name, it.trim_matches('"'))),
    );
    let server = game.serve_as(command);
    let mut ada = open(&server, &[("X-Forwarded-For", "2001:db8::7")]).unwrap();
    ada.type_line(&format!("create Ada {PASSWORD}"));
    ada.expect("HP:");
    assert_has!(server.admin(&game, "Root").run("connections"), "2001:db8::7");
}

#[test]
fn the_log_warns_once_of_a_proxy_that_is_not_listed() {
    let game = Game::house();
    let server = game.serve();
    (0..3).for_each(|_| _ = open(&server, &[("X-Forwarded-For", "192.0.2.1")]).unwrap());
    server.create("Ada");
    server.await_log("character created");
    assert_eq!(server.log().matches("add it to the setting `proxy.web`").count(), 1);
}
