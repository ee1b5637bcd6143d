//! The `@` that reaches a staff command wherever its word means something else.
//!
//! No script, action, menu or question sees such a line, so no pack can overhear or block it.

use magesoul_content::values::lower_case;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use super::{Access, Authority, Command, Handled};
use crate::World;
use crate::parser::first_word;

const MARK: char = '@';

/// Staff are answered in English, as the files and the log that they work with are.
macro_rules! refuse_staff {
    ($($format:tt)*) => {
        return Err(format!($($format)*).into())
    };
}
pub(super) use refuse_staff;

impl World {
    fn staff_command(&self, id: EntityId, word: &str) -> Option<Command> {
        self.builtin_called(word).filter(|command| {
            command.access != Access::Anyone && command.is_open_to(&self.clients[id].rights)
        })
    }

    /// The staff command that `line` begins with after its `@`, and the words for it.
    pub(super) fn marked_command<'a>(&self, id: EntityId, line: &'a str) -> Option<(Command, &'a str)> {
        let (word, rest) = first_word(line.trim().strip_prefix(MARK)?);
        Some((self.staff_command(id, &lower_case(word))?, rest))
    }

    pub(crate) fn is_marked_for_staff(&self, id: EntityId, line: &str) -> bool {
        line.trim_start().starts_with(MARK)
            && self.marked_command(id, line.split(';').next().unwrap_or(line)).is_some()
    }

    /// Nothing, if the line is not a marked staff command. No script can force one.
    pub(super) fn run_marked(&mut self, id: EntityId, line: &str, authority: Authority) -> Option<Handled> {
        let (command, words) = self.marked_command(id, line).filter(|_| authority == Authority::Own)?;
        self.journal.reveal(self.public_part(id, line, Some(command)));
        if let Err(refusal) = self.run_command(id, command, words) {
            self.tell(id, refusal.0);
        }
        Some(if command.secret { Handled::Secretly } else { Handled::Openly })
    }

    /// Tells staff that a pack has taken the word of one of their commands, lest they think that it ran.
    pub(super) fn mention_mark(&mut self, id: EntityId, word: &str, authority: Authority) {
        if authority == Authority::Own
            && self.exists(id)
            && let Some(command) = self.staff_command(id, word)
        {
            let note = format!(
                "That word has its own meaning here. The staff command is '{MARK}{}'.",
                self.lexicon.name_of(command.id)
            );
            self.tell_styled(id, Style::QUIET, &note);
        }
    }
}
