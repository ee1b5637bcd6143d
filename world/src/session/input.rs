//! From a typed line to commands: history, aliases, `;` and speedwalks.

use std::borrow::Cow;

use magesoul_content::message;
use magesoul_content::values::lower_case;
use magesoul_state::EntityId;
use smallvec::{SmallVec, smallvec};

use super::SessionId;
use crate::World;
use crate::commands::{Authority, Handled};
use crate::parser::{first_word, speedwalk};
use crate::rules::message::{Outcome, refuse};

const HISTORY_LINES: usize = 20;
/// How many commands and alias expansions one line may become.
const MAX_COMMANDS: usize = 50;
/// A phone's keyboard makes them curly.
pub(crate) const QUOTES: [char; 7] = ['\'', '‘', '’', '`', '"', '“', '”'];

/// Part of a line, with the aliases that made it, so that an alias may use the command that it hides.
#[derive(Clone)]
struct Piece<'a> {
    text: Cow<'a, str>,
    made_by: Vec<String>,
}

/// A line of a session's history.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Remembered {
    pub line: Box<str>,
    /// What a recording has in its place, if any of it is private.
    pub masked: Option<Box<str>>,
}

/// A line that is being run.
#[derive(Clone)]
pub(super) struct Line<'a> {
    typed: Cow<'a, str>,
    /// The next to run is last.
    pieces: SmallVec<[Piece<'a>; 1]>,
    /// How many commands and alias expansions it has become so far.
    commands: usize,
    worth_keeping: bool,
}

impl Line<'_> {
    fn into_owned(self) -> Line<'static> {
        let owned = |piece: Piece| Piece { text: piece.text.into_owned().into(), made_by: piece.made_by };
        Line {
            typed: self.typed.into_owned().into(),
            pieces: self.pieces.into_iter().map(owned).collect(),
            commands: self.commands,
            worth_keeping: self.worth_keeping,
        }
    }
}

impl World {
    pub(crate) fn take_line(&mut self, session: SessionId, line: &str) {
        self.take_turn(session, |world, id| {
            let line = world.journal.hear(line);
            world.run_typed_line(id, &line, false);
        });
    }

    pub(crate) fn go_on(&mut self, session: SessionId) {
        self.take_turn(session, |world, id| {
            if let Some(walk) = world.session_mut(id).and_then(|session| session.rest_of_walk.take()) {
                world.resume_walk(id, &walk).unwrap_or_else(|refusal| world.tell(id, refusal.0));
                world.end_task();
            }
            if let Some(line) = world.session_mut(id).and_then(|session| session.rest_of_line.take()) {
                world.run_pieces(id, *line).unwrap_or_else(|refusal| world.tell(id, refusal.0));
            }
        });
    }

    pub(crate) fn cut_line_short(&mut self, session: SessionId) {
        self.take_turn(session, |world, id| {
            if let Some(session) = world.session_mut(id) {
                session.rest_of_line = None;
                session.rest_of_walk = None;
            }
            world.tell(id, message!("commands.line_cut"));
        });
    }

    /// One that is known to be a command is never taken for keys.
    pub(super) fn run_typed_line(&mut self, id: EntityId, line: &str, is_command: bool) {
        if self.feed_pager(id, line) || self.feed_question(id, line) {
            return;
        }
        let commands = if self.is_marked_for_staff(id, line) {
            Some(line)
        } else {
            self.feed_menu(id, line, is_command)
        };
        if let Some(line) = commands
            && let Err(refusal) = self.run_line(id, self.unquoted(id, line.trim()))
        {
            self.tell(id, refusal.0);
        }
    }

    /// The game shows commands in quotes, and a newcomer may type those too. Any other quote begins speech.
    fn unquoted<'a>(&self, id: EntityId, line: &'a str) -> &'a str {
        let inside =
            line.strip_prefix(QUOTES).and_then(|rest| rest.trim_end_matches(['.', ',']).strip_suffix(QUOTES));
        inside.map(str::trim).filter(|inside| self.reads_as_command(id, inside)).unwrap_or(line)
    }

    fn run_line(&mut self, id: EntityId, line: &str) -> Outcome {
        if !line.is_empty() && self.players[id].afk.is_some() {
            self.state.players[id].afk = None;
            self.tell(id, message!("speech.back"));
        }
        let recalled = line
            .strip_prefix('!')
            .map(|start| self.recall_line(id, start.trim_start_matches('!')))
            .transpose()?;
        if recalled.is_some() {
            self.journal.reveal(first_word(line).0);
        }
        let line = recalled.as_deref().unwrap_or(line);
        let pieces = smallvec![Piece { text: line.into(), made_by: Vec::new() }];
        self.run_pieces(id, Line { typed: line.into(), pieces, commands: 0, worth_keeping: !line.is_empty() })
    }

    fn run_pieces(&mut self, id: EntityId, mut line: Line) -> Outcome {
        let mut outcome = Ok(());
        // Leaving, or a question, ends the line.
        while self.exists(id) && !self.is_being_asked(id) && !line.pieces.is_empty() {
            if line.commands == MAX_COMMANDS {
                outcome = Err(message!("commands.too_many", most = MAX_COMMANDS).into());
                break;
            }
            if line.commands > 0 && self.has_used_turn(id) {
                if let Some(session) = self.session_mut(id) {
                    session.rest_of_line = Some(Box::new(line.into_owned()));
                }
                return Ok(());
            }
            self.run_next_piece(id, &mut line)?;
            // The last task ends with the turn.
            if !line.pieces.is_empty() {
                self.end_task();
            }
        }
        if line.worth_keeping {
            self.remember_line(id, line.typed);
        }
        outcome
    }

    fn run_next_piece(&mut self, id: EntityId, line: &mut Line) -> Outcome {
        let Some(Piece { text, made_by }) = line.pieces.pop() else { return Ok(()) };
        line.commands += 1;
        let command = match text.split_once(';').filter(|_| !self.ends_in_free_text(id, &text, &made_by)) {
            Some((command, rest)) => {
                line.pieces.push(Piece { text: rest.to_owned().into(), made_by: made_by.clone() });
                command.trim()
            }
            None => text.trim(),
        };
        let (word, rest) = first_word(command);
        let alias = self.preferences[id].aliases.get_key_value(&*lower_case(word));
        match alias.filter(|(name, _)| !made_by.contains(*name)) {
            Some((name, meaning)) => {
                let text = expand(meaning, rest)?.into();
                line.pieces.push(Piece { text, made_by: [made_by, vec![name.clone()]].concat() });
                self.journal.reveal(word);
            }
            // Only a line that is wholly empty makes a menu's default choice.
            None if command.is_empty() && !line.typed.is_empty() => {}
            None => line.worth_keeping &= self.run_piece(id, command) == Handled::Openly,
        }
        Ok(())
    }

    fn remember_line(&mut self, id: EntityId, line: Cow<str>) {
        if self
            .session(id)
            .is_none_or(|session| session.history.back().is_some_and(|last| *last.line == *line))
        {
            return;
        }
        let masked = self.journal.masked(&line);
        let Some(history) = self.session_mut(id).map(|session| &mut session.history) else { return };
        if history.len() == HISTORY_LINES {
            history.pop_front();
        }
        history.push_back(Remembered { line: line.into(), masked: masked.map(Box::from) });
    }

    /// Whether the words after the first would reach a command that takes `;` as text, through any aliases.
    fn ends_in_free_text(&self, id: EntityId, line: &str, made_by: &[String]) -> bool {
        let mut line = line;
        let mut made_by = made_by.to_vec();
        loop {
            let word = first_word(line).0.to_lowercase();
            let Some(meaning) = self.preferences[id].aliases.get(&word).filter(|_| !made_by.contains(&word))
            else {
                return self.takes_free_text(id, line);
            };
            if meaning.split(';').any(|piece| self.takes_free_text(id, piece)) {
                return true;
            }
            line = meaning.rsplit(';').next().unwrap_or(meaning);
            made_by.push(word);
        }
    }

    fn run_piece(&mut self, id: EntityId, command: &str) -> Handled {
        if let Some(session) = self.session_mut(id) {
            session.commands += 1;
        }
        let may_be_route = command.bytes().any(|byte| byte.is_ascii_digit()) && !self.has_offers(id);
        match may_be_route.then(|| speedwalk(&self.content, command)).flatten() {
            Some(steps) => {
                self.journal.reveal(command);
                self.walk_route(id, &steps).unwrap_or_else(|refusal| self.tell(id, refusal.0));
                Handled::Openly
            }
            None => self.dispatch(id, command, Authority::Own),
        }
    }

    /// The line that `!`, `!3` or `!ki` stands for.
    fn recall_line(&self, id: EntityId, start: &str) -> Outcome<String> {
        let history = self.session(id).map(|session| &session.history);
        let found = history.and_then(|history| match start.parse::<usize>() {
            Ok(number) => history.get(number.checked_sub(1)?),
            Err(_) => history.iter().rfind(|earlier| earlier.line.starts_with(start)),
        });
        found.map(|earlier| earlier.line.to_string()).ok_or_else(|| message!("commands.no_such_line").into())
    }
}

/// `$*` is all the words after the alias, and `$1` to `$9` each one. Without those, they go on the end.
fn expand(meaning: &str, words: &str) -> Outcome<String> {
    let mut expanded = String::new();
    let mut rest = meaning;
    let mut used = false;
    while let Some((before, after)) = rest.split_once('$') {
        let value = match after.bytes().next() {
            Some(b'*') => Some(words),
            Some(digit @ b'1'..=b'9') => {
                Some(words.split_whitespace().nth((digit - b'1').into()).unwrap_or(""))
            }
            _ => None,
        };
        expanded.extend([before, value.unwrap_or("$")]);
        rest = &after[usize::from(value.is_some())..];
        // LPMuds close these with another `$`.
        rest = rest
            .strip_prefix('$')
            .filter(|next| value.is_some() && (next.is_empty() || next.starts_with([' ', ';'])))
            .unwrap_or(rest);
        used |= value.is_some();
        if expanded.len() > magesoul_protocol::MAX_LINE_BYTES {
            refuse!("commands.alias_too_long");
        }
    }
    expanded.extend(if used { [rest, "", ""] } else { [rest, " ", words] });
    Ok(expanded)
}
