//! One TOML file, and its syntax errors as problems with a line.

use std::sync::{Arc, OnceLock};

use toml::de::DeTable;

use crate::{Place, Problem};

/// A file with more than this is not TOML at all.
const MAX_SYNTAX_ERRORS: usize = 20;

pub(super) struct TomlFile<'a> {
    pub label: Arc<str>,
    pub text: &'a str,
    /// They are found when first wanted, which for a large pack is on the threads that parse it.
    line_starts: OnceLock<Vec<usize>>,
}

impl<'a> TomlFile<'a> {
    pub fn new(label: String, text: &'a str) -> TomlFile<'a> {
        TomlFile { label: label.into(), text, line_starts: OnceLock::new() }
    }

    fn line_starts(&self) -> &[usize] {
        let after_ends = || memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_ends()).collect())
    }

    pub fn place(&self, offset: usize) -> Place {
        Place::new(self.label.clone(), self.line_starts().partition_point(|&start| start <= offset))
    }

    /// As much as can be read, and what cannot.
    pub fn parse(&self) -> (DeTable<'a>, Vec<Problem>) {
        let line_starts = self.line_starts();
        let (table, mut errors) = DeTable::parse_recoverable(self.text);
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        let mut problems = Vec::new();
        let mut last_line = None;
        for error in errors {
            let place = self
                .opening_of(&error)
                .unwrap_or_else(|| self.place(error.span().map_or(0, |span| span.start)));
            // One slip often spoils the lines right after it.
            if last_line.replace(place.line).is_none_or(|last| place.line > last + 1)
                && problems.len() < MAX_SYNTAX_ERRORS
            {
                let line = self.text[line_starts[place.line - 1]..].lines().next().unwrap_or_default();
                problems.push(place.error(format!("{}; {}", error.message(), advice(error.message(), line))));
            }
        }
        (table.into_inner(), problems)
    }

    /// Long text that is never closed is noticed only at the file's end.
    fn opening_of(&self, error: &toml::de::Error) -> Option<Place> {
        error
            .message()
            .contains("multi-line basic string")
            .then(|| self.text.rfind("\"\"\""))?
            .map(|offset| self.place(offset))
    }
}

fn advice(message: &str, line: &str) -> &'static str {
    if line.contains(['“', '”']) && !line.contains("= \"") {
        "use straight quotes, \"like these\", and not curly ones"
    } else if line.contains('\u{a0}') {
        "this line has a no-break space, as from a web page; type its spaces again"
    } else if line.starts_with("```") {
        "delete this line, which only marks where an example starts or ends"
    } else if message.contains("duplicate") {
        "keep one, or give the other a name of its own"
    } else if message.contains("multi-line") {
        "end the text with \"\"\""
    } else if line.matches('"').count() % 2 == 1 {
        "close the quotes, or use \"\"\" at both ends of text with several lines"
    } else if line.matches('"').count() > 2 && !line.contains(['[', '{']) {
        "inside text, write \\\" for a quote"
    } else if message.contains("escape") {
        "inside text, write \\\\ for a backslash"
    } else if line.starts_with('[') {
        "a heading is written [rooms.cellar], with no spaces in the id"
    } else {
        "write key = \"text\", key = 12, key = true or key = [\"a\", \"list\"]"
    }
}
