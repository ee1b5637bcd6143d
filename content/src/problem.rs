//! What is wrong with a pack, and where.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use crate::PackSource;

const MAX_QUOTED_CHARACTERS: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn new(file: impl Into<Arc<str>>, line: usize) -> Place {
        Place { file: file.into(), line }
    }

    pub fn error(&self, message: impl Into<String>) -> Problem {
        Problem { place: self.clone(), severity: Severity::Error, message: message.into(), source: None }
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
    /// What is wrong, and after a semicolon what to do about it.
    pub message: String,
    /// The text of its line.
    pub source: Option<String>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    fn severity_word(&self) -> &str {
        if self.is_error() { "error" } else { "warning" }
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "file": &*self.place.file,
            "line": self.place.line,
            "severity": self.severity_word(),
            "message": self.message,
            "suggestion": self.message.split_once("; ").map(|(_, advice)| advice),
            "source": self.source,
        })
    }

    /// Moves a problem from a definition's heading to the line in it that has the first word that it quotes.
    fn pinpoint(&mut self, lines: &[&str]) {
        let heading = lines
            .get(self.place.line.wrapping_sub(1))
            .and_then(|line| line.trim().strip_prefix('[')?.split_once(']'));
        let (Some((table, _)), Some(word)) = (heading, self.message.split('`').nth(1)) else { return };
        if table.rsplit('.').next().is_some_and(|id| id.eq_ignore_ascii_case(word)) {
            return;
        }
        let inner = format!("{table}.");
        let own = lines[self.place.line..]
            .iter()
            .take_while(|line| !line.starts_with('[') || line.trim_start_matches('[').starts_with(&inner));
        let has_word = |line: &&str| {
            let line = line
                .split_once(" = \"")
                .filter(|(key, _)| ["text", "name", "say"].contains(key))
                .map_or(*line, |(key, _)| key);
            line.contains(['=', '['])
                && line
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .any(|own| own.eq_ignore_ascii_case(word))
        };
        self.place.line += own.take(200).position(has_word).map_or(0, |offset| offset + 1);
    }
}

/// Gives each problem its line's text, and puts them in order.
pub fn quote_sources(problems: &mut Vec<Problem>, sources: &[PackSource]) {
    // Whatever else seems wrong in a file that could not be read may be only the result of that.
    let faults = sources.iter().flat_map(|source| &source.problems).filter(|fault| fault.is_error());
    let unreadable: HashMap<_, _> = faults.map(|fault| (&fault.place.file, &fault.message)).collect();
    problems.retain(|problem| unreadable.get(&problem.place.file).is_none_or(|why| **why == problem.message));
    let mut files: HashMap<Arc<str>, Vec<&str>> = HashMap::new();
    for problem in problems.iter_mut().filter(|problem| problem.source.is_none()) {
        let lines = files.entry(problem.place.file.clone()).or_insert_with_key(|file| {
            let text = sources
                .iter()
                .rev()
                .find_map(|pack| pack.files.get(file.strip_prefix(&pack.label)?.strip_prefix('/')?));
            text.map(|text| text.lines().collect()).unwrap_or_default()
        });
        problem.pinpoint(lines);
        let line = lines
            .get(problem.place.line.wrapping_sub(1))
            .map(|line| line.trim())
            .filter(|line| !line.is_empty());
        problem.source = line.map(|line| line.chars().take(MAX_QUOTED_CHARACTERS).collect());
    }
    problems.sort();
    problems.dedup();
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { file, line } = &self.place;
        let quote = self.source.as_ref().map(|source| format!("\n{line:>5} | {source}")).unwrap_or_default();
        // Messages quote the pack's own text, which must not drive the reader's terminal.
        let text = format!("{file}:{line}: {}: {}{quote}", self.severity_word(), self.message);
        f.write_str(magesoul_protocol::Text::from(text).as_str())
    }
}
