//! Running a play script, line by line.

use std::sync::Arc;

use magesoul_content::Content;
use magesoul_protocol::{MAX_LINE_BYTES, Text};

use super::Stage;

#[derive(Debug)]
pub struct Failure {
    pub line: usize,
    pub message: String,
}

/// A stage that is fed a script's lines as they come.
pub struct Script {
    pub stage: Stage,
    line: usize,
}

impl Script {
    pub fn new(content: Arc<Content>, seed: u64) -> Result<Script, Failure> {
        Stage::new(content, seed).map(Script::on).map_err(|message| Failure { line: 0, message })
    }

    pub fn on(stage: Stage) -> Script {
        Script { stage, line: 0 }
    }

    /// Runs the next line, and gives `print` each line of what that shows.
    pub fn step(&mut self, line: &str, print: &mut dyn FnMut(&str)) -> Result<(), Failure> {
        self.line += 1;
        let outcome = self.perform(line.trim_start_matches('\u{feff}').trim());
        for (name, text) in self.stage.take_transcript() {
            text.lines().for_each(|line| print(format!("{name}| {line}").trim_end()));
        }
        outcome.iter().flatten().for_each(|shown| print(shown));
        let fault = outcome.err().or_else(|| self.stage.reports.drain(..).next());
        fault.map_or(Ok(()), |message| Err(self.failure(message)))
    }

    /// Fails if the script has left the world in a state that should be impossible.
    pub fn finish(&self) -> Result<(), Failure> {
        self.stage
            .world
            .broken_invariants()
            .pop()
            .map_or(Ok(()), |broken| Err(self.failure(format!("the world is broken: {broken}"))))
    }

    fn failure(&self, message: String) -> Failure {
        Failure { line: self.line, message: Text::from(message).as_str().to_owned() }
    }

    fn perform(&mut self, line: &str) -> Result<Option<String>, String> {
        if line.len() > MAX_LINE_BYTES {
            return Err(format!("a line may be {MAX_LINE_BYTES} bytes long at most"));
        }
        let (name, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
        let marked =
            |mark: &str| rest.trim_start().strip_prefix(mark).map(str::trim).filter(|_| !name.is_empty());
        match (line.strip_prefix('@'), marked(">"), marked("<"), marked("!<")) {
            _ if line.is_empty() || line.starts_with('#') => Ok(None),
            (Some(directive), ..) => self.stage.direct(directive),
            (_, Some(command), ..) => self.stage.send(name, command).map(|_| None),
            (_, _, Some(text), _) => self.expect_text(name, text, true),
            (.., Some(text)) => self.expect_text(name, text, false),
            _ => {
                Err("a line is a comment, an `@directive`, `Name> command`, `Name< text` or `Name!< text`"
                    .into())
            }
        }
    }

    fn expect_text(&self, name: &str, text: &str, wanted: bool) -> Result<Option<String>, String> {
        if !self.stage.knows(name) || text.is_empty() {
            return Err(format!("an expectation needs some text, and a player made by `@player {name}`"));
        }
        let seen = self.stage.seen(name);
        if seen.contains(text) == wanted {
            return Ok(None);
        }
        let shown: String = seen.lines().map(|line| format!("\n    {line}")).collect();
        Err(format!(
            "{name} should {}have seen \"{text}\", and saw:{}",
            if wanted { "" } else { "not " },
            if seen.is_empty() { " nothing" } else { &shown }
        ))
    }
}

/// Runs a whole script, stopping at its first failure.
pub fn run(
    content: Arc<Content>,
    seed: u64,
    source: &str,
    print: &mut dyn FnMut(&str),
) -> Result<(), Failure> {
    let mut script = Script::new(content, seed)?;
    source.lines().try_for_each(|line| script.step(line, print))?;
    script.finish()
}
