//! MSDP: variables that a client asks for by name. Their values are taken from the GMCP messages.

use std::collections::BTreeSet;

use bytes::BytesMut;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::option::MSDP;
use super::terminal::subnegotiate;
use crate::gmcp::Gmcp;

const VAR: u8 = 1;
const VAL: u8 = 2;
const TABLE_OPEN: u8 = 3;
const TABLE_CLOSE: u8 = 4;
const ARRAY_OPEN: u8 = 5;
const ARRAY_CLOSE: u8 = 6;

const NAME: &str = "Char.Name";
const VITALS: &str = "Char.Vitals";
const STATUS: &str = "Char.Status";
const EFFECTS: &str = "Char.Effects";
const ROOM: &str = "Room.Info";
pub(super) const SOURCES: [&str; 5] = [NAME, VITALS, STATUS, EFFECTS, ROOM];

/// A variable, the message that it comes from, and its value in that message's body.
type Variable = (&'static str, &'static str, fn(&Value) -> Value);

const VARIABLES: [Variable; 20] = [
    ("CHARACTER_NAME", NAME, |body| body["name"].clone()),
    ("HEALTH", VITALS, |body| body["hp"].clone()),
    ("HEALTH_MAX", VITALS, |body| body["maxhp"].clone()),
    ("MANA", VITALS, |body| body["mp"].clone()),
    ("MANA_MAX", VITALS, |body| body["maxmp"].clone()),
    ("EXPERIENCE", VITALS, |body| body["xp"].clone()),
    ("EXPERIENCE_MAX", VITALS, |body| body["maxxp"].clone()),
    ("EXPERIENCE_TNL", VITALS, |body| {
        json!(body["maxxp"].as_i64().zip(body["xp"].as_i64()).map(|(all, got)| all - got))
    }),
    ("LEVEL", STATUS, |body| body["level"].clone()),
    ("CLASS", STATUS, |body| body["class"].clone()),
    ("MONEY", STATUS, |body| body["gold"].clone()),
    ("OPPONENT_NAME", STATUS, |body| body["enemy"].clone()),
    ("OPPONENT_HEALTH", STATUS, |body| body["enemypct"].clone()),
    ("OPPONENT_HEALTH_MAX", STATUS, |_| json!(100)),
    ("AFFECTS", EFFECTS, affects),
    ("ROOM_VNUM", ROOM, |body| body["num"].clone()),
    ("ROOM_NAME", ROOM, |body| body["name"].clone()),
    ("AREA_NAME", ROOM, |body| body["area"].clone()),
    ("ROOM_EXITS", ROOM, |body| body["exits"].clone()),
    ("ROOM", ROOM, room),
];
const COMMANDS: [&str; 5] = ["LIST", "REPORT", "RESET", "SEND", "UNREPORT"];
const LISTS: [&str; 6] = [
    "COMMANDS",
    "LISTS",
    "CONFIGURABLE_VARIABLES",
    "REPORTABLE_VARIABLES",
    "REPORTED_VARIABLES",
    "SENDABLE_VARIABLES",
];

fn affects(effects: &Value) -> Value {
    let effects = effects.as_array().into_iter().flatten();
    effects.map(|effect| (effect["name"].as_str().unwrap_or_default(), effect["seconds"].clone())).collect()
}

fn room(body: &Value) -> Value {
    json!({
        "VNUM": body["num"], "NAME": body["name"], "AREA": body["area"], "TERRAIN": body["environment"],
        "EXITS": body["exits"],
    })
}

fn encode_text(text: &str, payload: &mut Vec<u8>) {
    payload.extend(text.bytes().filter(|byte| !byte.is_ascii_control()));
}

fn encode(name: Option<&str>, value: &Value, payload: &mut Vec<u8>) {
    if let Some(name) = name {
        payload.push(VAR);
        encode_text(name, payload);
    }
    payload.push(VAL);
    match value {
        Value::Null => {}
        Value::String(text) => encode_text(text, payload),
        Value::Array(values) => {
            payload.push(ARRAY_OPEN);
            values.iter().for_each(|value| encode(None, value, payload));
            payload.push(ARRAY_CLOSE);
        }
        Value::Object(fields) => {
            payload.push(TABLE_OPEN);
            fields.iter().for_each(|(name, value)| encode(Some(name), value, payload));
            payload.push(TABLE_CLOSE);
        }
        other => encode_text(&other.to_string(), payload),
    }
}

fn send(name: &str, value: &Value, out: &mut BytesMut) {
    let mut payload = Vec::new();
    encode(Some(name), value, &mut payload);
    subnegotiate(out, MSDP, &payload);
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Variables {
    /// The last of each of [`SOURCES`].
    messages: Vec<Gmcp>,
    reported: BTreeSet<String>,
    /// Asked for once, before they had a value.
    awaited: BTreeSet<String>,
}

impl Variables {
    /// Sends what a message changes, and says whether any variable comes from it.
    pub fn learn(&mut self, message: &Gmcp, out: &mut BytesMut) -> bool {
        if !SOURCES.contains(&message.name()) {
            return false;
        }
        let before = self.messages.extract_if(.., |old| old.name() == message.name()).next();
        self.messages.push(message.clone());
        for (name, _, value_in) in VARIABLES.iter().filter(|variable| variable.1 == message.name()) {
            if self.awaited.remove(*name) | self.reported.contains(*name) {
                let value = value_in(&message.body());
                if before.as_ref().is_none_or(|before| value_in(&before.body()) != value) {
                    send(name, &value, out);
                }
            }
        }
        true
    }

    /// Unknown commands and names are ignored, as is a name that comes twice in one command.
    pub fn obey(&mut self, payload: &[u8], out: &mut BytesMut) {
        let mut done = BTreeSet::new();
        for pair in payload.split(|&byte| byte == VAR) {
            let mut words =
                pair.split(|&byte| byte <= ARRAY_CLOSE).filter_map(|word| str::from_utf8(word).ok());
            let command = words.next().unwrap_or_default();
            for name in words.filter(|&name| done.insert((command, name))) {
                match (command, VARIABLES.iter().find(|variable| variable.0 == name)) {
                    ("LIST", _) => self.list(name, out),
                    ("RESET", _) if name.starts_with("REPORT") => self.reported.clear(),
                    ("UNREPORT", _) => _ = self.reported.remove(name),
                    ("SEND", Some(variable)) => self.send_value(variable, out),
                    ("REPORT", Some(variable)) => {
                        self.reported.insert(name.to_owned());
                        self.send_value(variable, out);
                    }
                    _ => {}
                }
            }
        }
    }

    fn send_value(&mut self, (name, source, value_in): &Variable, out: &mut BytesMut) {
        match self.messages.iter().find(|message| message.name() == *source) {
            Some(message) => send(name, &value_in(&message.body()), out),
            None => _ = self.awaited.insert((*name).to_owned()),
        }
    }

    fn list(&self, name: &str, out: &mut BytesMut) {
        let entries = match name {
            "COMMANDS" => json!(COMMANDS),
            "LISTS" => json!(LISTS),
            "CONFIGURABLE_VARIABLES" => json!([]),
            "REPORTABLE_VARIABLES" | "SENDABLE_VARIABLES" => json!(VARIABLES.map(|variable| variable.0)),
            "REPORTED_VARIABLES" => json!(self.reported),
            _ => return,
        };
        send(name, &entries, out);
    }
}
