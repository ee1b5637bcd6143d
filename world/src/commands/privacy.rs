//! Which words of a command a recording may hold.

use magesoul_state::EntityId;

use super::{Authority, Command};
use crate::World;
use crate::parser::first_word;

impl World {
    /// The start of the line, up to any tell, subject of a letter, or words that may be a password.
    pub(super) fn public_part<'a>(&self, id: EntityId, line: &'a str, command: Option<Command>) -> &'a str {
        let line = line.trim();
        let (verb, rest) = first_word(line);
        let (second, after) = first_word(rest);
        let with_second = line[..line.len() - after.len()].trim_end();
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        match command.map(|command| command.name) {
            Some("tell") if self.find_player(id, second).is_ok() => with_second,
            Some("mail")
                if is_number(after)
                    && (is_number(second)
                        || self.is_word("read", second)
                        || self.is_word("delete", second)) =>
            {
                line
            }
            Some("mail") if self.profiles.contains_key(&second.to_lowercase()) => with_second,
            Some("tell" | "reply" | "mail") => verb,
            _ if command.is_some_and(|command| command.secret) => verb,
            _ => line,
        }
    }

    /// Returns the journal's mark, unless a script forced the command.
    pub(super) fn reveal_command(
        &mut self,
        id: EntityId,
        line: &str,
        command: Option<Command>,
        authority: Authority,
    ) -> Option<usize> {
        let is_private = command.is_some_and(|command| command.private);
        let public = if is_private { self.public_part(id, line, command) } else { line };
        (authority == Authority::Own).then(|| self.journal.reveal(public))
    }
}
