//! Asks the studio what its page would.

use std::net::SocketAddr;

use serde_json::{Value, json};

use crate::{Client, PASSWORD, Server};

/// The headers that a browser sends from the studio's own page.
const OWN_PAGE: &str = "Host: localhost\r\nOrigin: http://localhost\r\nX-Studio: 1\r\n";

pub struct Studio {
    web: SocketAddr,
    /// As a header.
    pub cookie: String,
}

/// The status, the head and the body of the reply. Each of `headers` ends in CR LF.
pub fn post(web: SocketAddr, call: &str, headers: &str, body: &[u8]) -> (u16, String, String) {
    let mut client = Client::open(web);
    let head = format!("POST /studio/api/{call} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    client.write(&[head.as_bytes(), body].concat());
    let reply = client.rest().replace('\r', "");
    let (head, body) = reply.split_once("\n\n").expect("it has a head");
    (head[9..12].parse().expect("it has a status"), head.to_owned(), body.to_owned())
}

impl Studio {
    pub fn try_log_in(server: &Server, name: &str, password: &str) -> Result<Studio, String> {
        let login = json!({ "name": name, "password": password }).to_string();
        let (status, head, body) = post(server.web, "login", OWN_PAGE, login.as_bytes());
        let cookie = head.split_once("set-cookie: ").and_then(|(_, rest)| rest.split(';').next());
        let cookie = cookie.ok_or(format!("{status} {body}"))?;
        Ok(Studio { web: server.web, cookie: format!("Cookie: {cookie}\r\n") })
    }

    pub fn log_in(server: &Server, name: &str) -> Studio {
        Studio::try_log_in(server, name, PASSWORD).unwrap_or_else(|why| panic!("{why}"))
    }

    /// A refusal is its status and then its body.
    pub fn upload(&self, call: &str, body: &[u8]) -> Result<Value, String> {
        match post(self.web, call, &format!("{OWN_PAGE}{}", self.cookie), body) {
            (200, _, body) => Ok(serde_json::from_str(&body).expect("it is JSON")),
            (status, _, body) => Err(format!("{status} {body}")),
        }
    }

    pub fn try_ask(&self, call: &str, body: Value) -> Result<Value, String> {
        self.upload(call, body.to_string().as_bytes())
    }

    pub fn ask(&self, call: &str, body: Value) -> Value {
        self.try_ask(call, body).unwrap_or_else(|why| panic!("{call}: {why}"))
    }

    /// Sets one field of a definition, which is written as in `rooms.lane.text`.
    pub fn set(&self, pack: &str, field: &str, value: Value) -> Value {
        let keys: Vec<_> = field.split('.').collect();
        let operation =
            json!({ "do": "set", "section": keys[0], "id": keys[1], "keys": keys[2..], "value": value });
        self.ask(&format!("packs/{pack}/edit"), json!([operation]))
    }

    pub fn write(&self, pack: &str, path: &str, text: &str) -> Result<Value, String> {
        let was = self.try_ask(&format!("packs/{pack}/file"), json!(path)).unwrap_or_default();
        let operation = json!({ "do": "write", "path": path, "text": text, "was": was["text"] });
        self.try_ask(&format!("packs/{pack}/edit"), json!([operation]))
    }

    pub fn publish(&self, pack: &str) -> Result<Value, String> {
        let review = self.ask(&format!("packs/{pack}/review"), json!(null));
        self.try_ask(&format!("packs/{pack}/publish"), json!({ "note": "", "stamp": review["stamp"] }))
    }
}
