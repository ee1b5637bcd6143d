//! Running a play script, line by line.

use std::cell::Cell;
use std::sync::Arc;

use magesoul_content::Content;
use magesoul_protocol::{MAX_LINE_BYTES, Text};

use super::Stage;
use super::bots::{TRIALS, wins_wanted};

/// Tests are written against these rolls.
pub const TEST_SEED: u64 = 1;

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

    fn run(&mut self, source: &str, print: &mut dyn FnMut(&str)) -> Result<(), Failure> {
        source.lines().try_for_each(|line| self.step(line, print))?;
        self.finish()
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
            _ if is_comment(line) => Ok(None),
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

    fn expect_text(&mut self, name: &str, text: &str, wanted: bool) -> Result<Option<String>, String> {
        if !self.stage.knows(name) || text.is_empty() {
            return Err(format!("an expectation needs some text, and a player made by `@player {name}`"));
        }
        self.stage.expectations += 1;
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
    Script::new(content, seed)?.run(source, print)
}

thread_local!(static LAST_STAGE: Cell<Option<Stage>> = const { Cell::new(None) });

/// Plays on a fresh stage, and keeps what is left of it for the next test on this thread.
fn rehearse<T>(
    content: &Arc<Content>,
    seed: u64,
    play: impl FnOnce(&mut Script) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let stage = Stage::after(LAST_STAGE.take(), content.clone(), seed);
    let mut script = stage.map(Script::on).map_err(|message| Failure { line: 0, message })?;
    let outcome = play(&mut script);
    LAST_STAGE.set(Some(script.stage));
    outcome
}

/// Runs a script as a test, which must expect something.
pub fn test(content: Arc<Content>, source: &str) -> Result<(), Failure> {
    if let Some((line, range)) = wins_line(source) {
        return count_wins(&content, source, line, range);
    }
    rehearse(&content, TEST_SEED, |script| {
        script.run(source, &mut |_| {})?;
        if script.stage.expectations == 0 {
            let message = "this test expects nothing; add a `Name< text`, `Name!< text` or `@expect` line";
            return Err(Failure { line: 1, message: message.into() });
        }
        Ok(())
    })
}

/// The number of the `@wins` line, and its range.
fn wins_line(source: &str) -> Option<(usize, &str)> {
    let mut lines = (1..).zip(source.trim_start_matches('\u{feff}').lines());
    lines.find_map(|(number, line)| Some((number, line.trim().strip_prefix("@wins ")?.trim())))
}

/// Runs a play with each of several seeds. A lost fight is counted, and any other failure stops it.
fn count_wins(content: &Arc<Content>, source: &str, line: usize, range: &str) -> Result<(), Failure> {
    let wanted = wins_wanted(range).map_err(|message| Failure { line, message })?;
    let mut wins = 0;
    for seed in 1..=TRIALS {
        let is_won = rehearse(content, seed, |script| match script.run(source, &mut |_| {}) {
            Ok(()) if script.stage.bots.is_empty() || script.stage.expectations == 0 => {
                Err(Failure { line, message: "`@wins` needs a `@fight` to count".into() })
            }
            Ok(()) => Ok(true),
            Err(_) if script.stage.has_lost && script.stage.reports.is_empty() => Ok(false),
            Err(failure) => {
                let fault = script.stage.reports.pop().unwrap_or(failure.message);
                Err(Failure { message: format!("with seed {seed}: {fault}"), line: failure.line })
            }
        })?;
        wins += u64::from(is_won);
    }
    if wanted.contains(&wins) {
        return Ok(());
    }
    Err(Failure { line, message: format!("{wins} of {TRIALS} fights were won, and not {range}") })
}

/// Runs a test twice, once with a restart in place after each line that does anything, and compares all that is shown.
pub fn test_with_restarts(content: Arc<Content>, source: &str) -> Result<(), Failure> {
    let mut plain = Script::new(content.clone(), TEST_SEED)?;
    let mut restarted = Script::new(content.clone(), TEST_SEED)?;
    for line in source.lines() {
        let mut expected = Vec::new();
        let mut shown = Vec::new();
        // The other has saved all at each restart, so a crash would otherwise cost this one more.
        if line.trim() == "@restart" {
            plain.stage.save_everything();
        }
        match plain.step(line, &mut |text| expected.push(text.to_owned())) {
            // A play that counts its wins may well lose with this seed.
            Err(_) if plain.stage.has_lost && wins_line(source).is_some() => return Ok(()),
            outcome => outcome?,
        }
        let checked = restarted.stage.expectations;
        restarted.step(line, &mut |text| shown.push(text.to_owned()))?;
        if expected != shown {
            let same = expected.iter().zip(&shown).take_while(|(one, other)| one == other).count();
            let [expected, shown] =
                [expected, shown].map(|lines| lines.get(same).cloned().unwrap_or_default());
            return Err(
                restarted.failure(format!("with restarts this shows\n    {shown}\nand not\n    {expected}"))
            );
        }
        let has_acted = restarted.stage.expectations == checked && !is_comment(line.trim());
        if has_acted {
            restarted
                .stage
                .restart_in_place(content.clone())
                .map_err(|message| restarted.failure(message))?;
        }
    }
    restarted.finish()
}

/// A play called `NAME.de.play` runs in German, and so on for any code of two letters.
pub fn language_of(file: &str) -> &str {
    let code = file.strip_suffix(".play").and_then(|stem| stem.rsplit_once('.')).map(|(_, code)| code);
    let is_a_code = |code: &&str| code.len() == 2 && code.bytes().all(|letter| letter.is_ascii_lowercase());
    code.filter(is_a_code).unwrap_or(magesoul_content::language::ENGLISH)
}

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}
