//! The GMCP messages that a client sends. Unknown ones and bad JSON are ignored.

use bytes::BytesMut;
use serde_json::Value;

use super::terminal::{Input, Terminal};
use crate::frame::Window;
use crate::gmcp::{Gmcp, Modules};

/// Keys also come capitalised.
fn field<'a>(body: &'a Value, name: &str) -> Option<&'a Value> {
    body.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn text(body: &Value, name: &str) -> Option<String> {
    Some(field(body, name)?.as_str()?.trim_ascii().to_owned()).filter(|text| !text.is_empty())
}

impl Terminal {
    pub(super) fn read_message(&mut self, payload: &[u8], out: &mut BytesMut) -> Option<Input> {
        let message = std::str::from_utf8(payload).ok()?.trim();
        let (name, body) = message.split_once(char::is_whitespace).unwrap_or((message, "null"));
        let body: Value = serde_json::from_str(body).ok()?;
        let listed = || Some(Modules::named(body.as_array()?.iter().filter_map(Value::as_str)));
        let current = self.modules.unwrap_or_else(Modules::usual);
        match name.to_ascii_lowercase().as_str() {
            "core.hello" if text(&body, "client")?.eq_ignore_ascii_case("mudlet") => {
                return Some(Input::PackageWanted);
            }
            "core.supports.set" => self.modules = Some(listed()?),
            "core.supports.add" => self.modules = Some(current.with(listed()?)),
            "core.supports.remove" => self.modules = Some(current.without(listed()?)),
            "core.ping" => self.put_message(&Gmcp::new("Core.Ping", &Value::Null), out),
            "client.window" => {
                let size =
                    |name| field(&body, name).and_then(Value::as_u64).map_or(0, |size| size.min(9999) as u16);
                self.window = Window::reported(size("width"), size("height"));
                self.wraps_itself = field(&body, "wrap") == Some(&Value::Bool(false));
            }
            "char.login.credentials" => {
                return Some(Input::Credentials {
                    name: text(&body, "account")?,
                    password: text(&body, "password")?,
                });
            }
            "client.key" => {
                let key = field(&body, "key")?
                    .as_str()
                    .filter(|key| key.len() <= 16 && !key.contains(crate::text::is_unsafe));
                return key.map(|key| Input::Key(key.to_owned()));
            }
            "char.resume.use" => return text(&body, "token").map(Input::Token),
            _ => {}
        }
        None
    }
}
