//! TOML laid out as a builder would write it.

use std::fmt::{Display, Write};

use toml_edit::{Key, Value};

const WIDTH: usize = 110;

#[derive(Default)]
pub(super) struct Page(pub String);

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

pub(super) fn list<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let texts: Vec<_> = texts.into_iter().map(quoted).collect();
    let line = texts.join(", ");
    if line.len() < WIDTH - 20 {
        format!("[{line}]")
    } else {
        format!("[\n    {},\n]", texts.join(",\n    "))
    }
}

/// A list with an entry on each line. Nothing, if it is empty.
pub(super) fn rows(entries: impl IntoIterator<Item = Inline>) -> Option<String> {
    let rows: Vec<_> = entries.into_iter().map(|entry| entry.to_string()).collect();
    (!rows.is_empty()).then(|| format!("[\n    {},\n]", rows.join(",\n    ")))
}

/// An entry of `scripts`, for one of the behaviours of `base`.
pub(super) fn behaviour(name: &str, tune: impl Display) -> Inline {
    Inline::default().text("script", Some(&format!("base:behaviours/{name}"))).with("tune", Some(tune))
}

pub(super) fn key(name: &str) -> String {
    Key::new(name).to_string()
}

/// A table on one line.
#[derive(Default)]
pub(super) struct Inline(Vec<String>);

impl Inline {
    pub fn with(mut self, field: &str, value: Option<impl Display>) -> Inline {
        self.0.extend(value.map(|value| format!("{field} = {value}")));
        self
    }

    pub fn text(self, field: &str, text: Option<&str>) -> Inline {
        self.with(field, text.map(quoted))
    }

    pub fn flag(self, field: &str, is_set: bool) -> Inline {
        self.with(field, is_set.then_some(true))
    }

    pub fn fields(&self) -> usize {
        self.0.len()
    }
}

impl Display for Inline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0.is_empty() { f.write_str("{}") } else { write!(f, "{{ {} }}", self.0.join(", ")) }
    }
}

impl Page {
    pub fn line(&mut self, line: impl Display) {
        _ = writeln!(self.0, "{line}");
    }

    pub fn heading(&mut self, heading: impl Display) {
        self.0.push_str(if self.0.is_empty() { "" } else { "\n" });
        self.line(heading);
    }

    pub fn field(&mut self, field: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.line(format_args!("{field} = {value}"));
        }
    }

    /// Unless it is empty.
    pub fn text(&mut self, field: &str, text: &str) {
        self.field(field, (!text.is_empty()).then(|| quoted(text)));
    }

    pub fn flag(&mut self, field: &str, is_set: bool) {
        self.field(field, is_set.then_some(true));
    }

    /// Unless it is empty.
    pub fn list<'a>(&mut self, field: &str, texts: impl IntoIterator<Item = &'a str>) {
        self.field(field, Some(list(texts)).filter(|list| list != "[]"));
    }
}
