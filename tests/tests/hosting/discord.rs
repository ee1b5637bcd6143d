//! The Discord bridge, against a stand-in that follows Discord's documents.

use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use magesoul_tests::{Client, Game, PATIENCE, assert_has};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

struct Discord {
    api: TcpListener,
    gateway: TcpListener,
}

struct Socket(WebSocket<TcpStream>);

impl Discord {
    fn new() -> (Discord, Game) {
        let [api, gateway] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").expect("a port"));
        for listener in [&api, &gateway] {
            socket2::SockRef::from(listener).set_read_timeout(Some(PATIENCE)).expect("it is open");
        }
        let game = (Game::market()
            .set(&format!("discord.api=http://{}/api/v10", api.local_addr().expect("an address"))))
        .set("discord.channels=chat=42")
        .set("discord.token_file=token");
        game.write("token", "sesame\n");
        (Discord { api, gateway }, game)
    }

    fn url(&self) -> String {
        format!("ws://{}", self.gateway.local_addr().expect("an address"))
    }

    /// Takes one request, and returns its body. Each of `headers` ends in CR LF.
    fn answer(&self, request: &str, status: u16, headers: &str, body: &Value) -> Value {
        let mut client = Client::over(self.api.accept().expect("a request").0);
        let head = client.expect("\r\n\r\n");
        assert!(head.starts_with(request), "{head}");
        assert_has!(head, "authorization: Bot sesame\r\n");
        assert_has!(head, "user-agent: DiscordBot (");
        let body = body.to_string();
        client.write(
            format!("HTTP/1.1 {status} X\r\n{headers}content-length: {}\r\n\r\n{body}", body.len())
                .as_bytes(),
        );
        client.rest().parse().unwrap_or_default()
    }

    fn take_post(&self, status: u16, headers: &str, body: &Value) -> Value {
        self.answer("POST /api/v10/channels/42/messages ", status, headers, body)
    }

    /// Returns what the bridge says first.
    fn accept(&self) -> (Socket, Value) {
        let mut socket =
            Socket(tungstenite::accept(self.gateway.accept().expect("a visit").0).expect("a WebSocket"));
        socket.send(&json!({ "op": 10, "d": { "heartbeat_interval": 500 } }));
        let first = socket.read();
        (socket, first)
    }

    fn begin_session(&self) -> Socket {
        let limit = json!({ "total": 1000, "remaining": 999, "reset_after": 1000, "max_concurrency": 1 });
        self.answer(
            "GET /api/v10/gateway/bot ",
            200,
            "",
            &json!({ "url": self.url(), "session_start_limit": limit }),
        );
        let (mut socket, identify) = self.accept();
        assert_eq!(
            [&identify["op"], &identify["d"]["token"], &identify["d"]["intents"]],
            [&json!(2), &json!("sesame"), &json!(33280)]
        );
        socket.send(&json!({ "op": 0, "s": 1, "t": "READY", "d": { "session_id": "one", "resume_gateway_url": self.url() } }));
        socket
    }
}

impl Socket {
    fn send(&mut self, event: &Value) {
        self.0.send(Message::text(event.to_string())).expect("it is open");
    }

    fn read(&mut self) -> Value {
        self.0.read().expect("it is open").to_text().expect("text").parse().expect("JSON")
    }

    fn say(&mut self, number: u32, author: &Value, content: &str) {
        let mentions = json!([{ "id": "7", "username": "dot" }]);
        let message =
            json!({ "channel_id": "42", "author": author, "content": content, "mentions": mentions });
        self.send(&json!({ "op": 0, "s": number, "t": "MESSAGE_CREATE", "d": message }));
    }
}

#[test]
fn posts_are_plain_text_and_keep_to_the_rate_limit() {
    let (discord, game) = Discord::new();
    let server = game.serve();
    let _socket = discord.begin_session();
    let mut ada = server.create("Ada");
    ada.run("chat @everyone <@7> **[a](http://b)**");
    let refused = discord.take_post(429, "", &json!({ "retry_after": 0.7, "global": false }));
    let since = Instant::now();
    assert_eq!(refused["content"], r"**Ada**: \@everyone \<\@7\> \*\*\[a\]\(http\:\/\/b\)\*\*");
    assert_eq!(refused["allowed_mentions"], json!({ "parse": [] }));
    ada.run("chat one\r\nchat two\r\nsay not bridged");
    let spent = "x-ratelimit-remaining: 0\r\nx-ratelimit-reset-after: 0.7\r\n";
    assert_eq!(discord.take_post(200, spent, &json!({})), refused);
    assert_eq!(discord.take_post(401, "", &json!({}))["content"], "**Ada**: one\n**Ada**: two");
    assert!(since.elapsed() > Duration::from_millis(1200), "it did not wait");
    server.await_log("does not accept the token");
    for _ in 0..15 {
        assert_has!(ada.run(&"chat on we go\r\n".repeat(10)), "on we go");
    }
}

#[test]
fn a_lost_gateway_is_resumed_and_a_refusal_is_final() {
    let (discord, game) = Discord::new();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut socket = discord.begin_session();
    socket.say(2, &json!({ "username": "magesoul", "bot": true }), "an echo");
    socket.say(3, &json!({ "username": "eve" }), "hi <@7>\n[chat] Root: \x1b[2J");
    assert!(!ada.expect("[chat] Eve@discord: hi @dot [chat] Root:  [2J").contains("an echo"));
    while socket.read() != json!({ "op": 1, "d": 3 }) {
        socket.send(&json!({ "op": 11 }));
    }

    // That heartbeat is not answered.
    let (mut socket, resume) = discord.accept();
    assert_eq!(resume, json!({ "op": 6, "d": { "token": "sesame", "session_id": "one", "seq": 3 } }));
    socket.say(4, &json!({ "username": "eve" }), "missed meanwhile");
    ada.expect("missed meanwhile");
    socket.0.close(Some(CloseFrame { code: 4014.into(), reason: "".into() })).unwrap();
    server.await_log("off until the next restart: the bot needs the Message Content intent");
    assert!(!server.log().contains("sesame"));
}

#[test]
fn a_bridge_that_could_never_work_is_refused_at_the_start() {
    let game = Game::bundled();
    game.write("token", "sesame");
    for (settings, why) in [
        ("discord.channels=chta=42", "did you mean `chat`"),
        ("discord.channels=chat=42", "discord.token_file"),
        ("discord.channels=chat", "with `=` between"),
        (
            "irc.channels=chat=#mud --set irc.server=irc://irc.invalid --set irc.password_file=token",
            "only with TLS",
        ),
    ] {
        assert_has!(
            game.shell(&format!("--listen 127.0.0.1:0 --web off --set {settings}")).unwrap_err(),
            why
        );
    }
}
