//! What is wrong with a pack, and where.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn new(file: impl Into<Arc<str>>, line: usize) -> Place {
        Place { file: file.into(), line }
    }

    pub fn error(&self, message: impl Into<String>) -> Problem {
        Problem { place: self.clone(), severity: Severity::Error, message: message.into() }
    }

    pub fn warning(&self, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.error(message) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub place: Place,
    pub severity: Severity,
    pub message: String,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        // Messages quote the pack's own text, which must not drive the reader's terminal.
        let line = format!("{}:{}: {severity}: {}", self.place.file, self.place.line, self.message);
        f.write_str(magesoul_protocol::Text::from(line).as_str())
    }
}
