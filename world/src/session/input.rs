//! From a typed line to commands: history, aliases, `;` and speedwalks.

use std::borrow::Cow;
use std::collections::VecDeque;

use magesoul_content::values::lower_case;

use super::SessionId;
use crate::World;
use crate::commands::{Authority, Handled};
use crate::entity::EntityId;
use crate::message::{Outcome, refuse};
use crate::parser::{first_word, speedwalk};

const HISTORY_LINES: usize = 20;
/// How many commands and alias expansions one line may become.
const MAX_COMMANDS: usize = 50;

impl World {
    /// One line from a player. The frame that answers it is marked `ready`.
    pub fn input(&mut self, session: SessionId, line: &str) {
        let Some(id) = self.player_of(session) else { return };
        self.begin_answer(session);
        self.run_typed_line(id, line, false);
        self.end_task();
    }

    /// One that is known to be a command is never taken for keys.
    pub(super) fn run_typed_line(&mut self, id: EntityId, line: &str, is_command: bool) {
        if !self.feed_mode(id, line)
            && let Some(line) = self.feed_menu(id, line, is_command)
            && let Err(refusal) = self.run_line(id, line.trim())
        {
            self.tell(id, refusal.0);
        }
    }

    fn run_line(&mut self, id: EntityId, line: &str) -> Outcome {
        if !line.is_empty() && self.players[id].afk.take().is_some() {
            self.tell(id, "You are back at the keyboard.");
        }
        let recalled = line
            .strip_prefix('!')
            .map(|start| self.recall_line(id, start.trim_start_matches('!')))
            .transpose()?;
        let line = recalled.as_deref().unwrap_or(line);
        // Each piece comes with the aliases that made it, so that an alias may use the command it hides.
        let mut pieces = VecDeque::from([(Cow::Borrowed(line), Vec::new())]);
        let mut worth_keeping = !line.is_empty();
        for _ in 0..MAX_COMMANDS {
            // Leaving, or a question, ends the line.
            let Some((piece, made_by)) =
                pieces.pop_front().filter(|_| self.exists(id) && !self.is_in_mode(id))
            else {
                break;
            };
            let command =
                match piece.split_once(';').filter(|_| !self.ends_in_free_text(id, &piece, &made_by)) {
                    Some((command, rest)) => {
                        pieces.push_front((rest.to_owned().into(), made_by.clone()));
                        command.trim()
                    }
                    None => piece.trim(),
                };
            let (word, rest) = first_word(command);
            let alias = self.players[id].preferences.aliases.get_key_value(&*lower_case(word));
            match alias.filter(|(name, _)| !made_by.contains(*name)) {
                Some((name, meaning)) => {
                    pieces.push_front((expand(meaning, rest)?.into(), [made_by, vec![name.clone()]].concat()))
                }
                // Only a line that is wholly empty makes a menu's default choice.
                None if command.is_empty() && !line.is_empty() => {}
                None => worth_keeping &= self.run_piece(id, command) == Handled::Openly,
            }
            self.end_task();
        }
        if let Some(session) = self
            .session_mut(id)
            .filter(|session| worth_keeping && session.history.back().is_none_or(|last| last != line))
        {
            if session.history.len() == HISTORY_LINES {
                session.history.pop_front();
            }
            session.history.push_back(line.to_owned());
        }
        if !pieces.is_empty() {
            refuse!("One line may hold {MAX_COMMANDS} commands at most, so the rest were not run.");
        }
        Ok(())
    }

    /// Whether the words after the first would reach a command that takes `;` as text, through any aliases.
    fn ends_in_free_text(&self, id: EntityId, line: &str, made_by: &[String]) -> bool {
        let (mut line, mut made_by) = (line, made_by.to_vec());
        loop {
            let word = first_word(line).0.to_lowercase();
            let Some(meaning) =
                self.players[id].preferences.aliases.get(&word).filter(|_| !made_by.contains(&word))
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
        self.session_mut(id).into_iter().for_each(|session| session.commands += 1);
        let may_be_route = command.bytes().any(|byte| byte.is_ascii_digit()) && !self.has_offers(id);
        match may_be_route.then(|| speedwalk(command)).flatten() {
            Some(steps) => {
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
            Err(_) => history.iter().rfind(|line| line.starts_with(start)),
        });
        found.cloned().ok_or_else(|| "There is no such line in your 'history'.".into())
    }
}

/// `$*` is all the words after the alias, and `$1` to `$9` each one. Without those, they go on the end.
fn expand(meaning: &str, words: &str) -> Outcome<String> {
    let (mut expanded, mut rest, mut used) = (String::new(), meaning, false);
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
        used |= value.is_some();
        if expanded.len() > magesoul_protocol::MAX_LINE_BYTES {
            refuse!("That alias makes too long a line.");
        }
    }
    expanded.extend(if used { [rest, "", ""] } else { [rest, " ", words] });
    Ok(expanded)
}
