//! What a line means when it is not a command: an answer, the next page, or more of a letter.

use std::collections::VecDeque;

use magesoul_protocol::{Style, Text, wrap};

use crate::World;
use crate::entity::EntityId;
use crate::message::{Outcome, refuse};
use crate::player::Switch;

pub(crate) const MAX_LETTER_BYTES: usize = 8000;

pub(crate) enum Mode {
    Question(Question),
    /// Rows not yet shown.
    Pager(VecDeque<Text>),
    Editor(Draft),
}

pub(crate) enum Question {
    Reader,
    Preset,
    Resign,
    /// A script's `ask`, by its scene's number.
    Scene(u64),
}

pub(crate) struct Draft {
    /// Whose letters it will join.
    pub holder: String,
    pub subject: String,
    pub body: String,
}

impl Mode {
    pub(super) fn prompt(&self) -> Text {
        match self {
            Mode::Question(Question::Reader | Question::Resign) => "yes or no> ".into(),
            Mode::Question(_) => "answer> ".into(),
            Mode::Pager(rows) => {
                Text::styled(Style::QUIET, &format!("[{} more lines: Enter goes on, q stops]> ", rows.len()))
            }
            Mode::Editor(_) => "text> ".into(),
        }
    }
}

fn is_yes(answer: &str) -> bool {
    ["y", "yes"].contains(&answer.to_lowercase().as_str())
}

impl World {
    fn push_mode(&mut self, id: EntityId, mode: Mode) {
        if let Some(session) = self.session_mut(id) {
            session.modes.push(mode);
        }
    }

    pub(crate) fn is_in_mode(&self, id: EntityId) -> bool {
        self.session(id)
            .is_some_and(|session| session.modes.iter().any(|mode| !matches!(mode, Mode::Pager(_))))
    }

    pub(super) fn drop_modes(&mut self, id: EntityId) {
        for mode in self.session_mut(id).map(|session| std::mem::take(&mut session.modes)).unwrap_or_default()
        {
            match mode {
                Mode::Question(Question::Scene(number)) => self.cancel_scene(number),
                Mode::Editor(draft) => self.players[id].draft = Some(Box::new(draft)),
                _ => {}
            }
        }
    }

    /// Takes back a script's question.
    pub(crate) fn withdraw_question(&mut self, id: EntityId, scene: u64) {
        if let Some(session) = self.session_mut(id) {
            session
                .modes
                .retain(|mode| !matches!(mode, Mode::Question(Question::Scene(asked)) if *asked == scene));
        }
    }

    pub(crate) fn ask(&mut self, id: EntityId, question: Question) {
        match question {
            Question::Reader => {
                self.tell(id, "Do you use a screen reader? If so, maps become words and fights are quieter.")
            }
            Question::Preset => {
                let mut text =
                    Text::from("What sort of person are you? You can grow in any direction later.\n");
                self.write_presets(&mut text);
                text.line("Type one of these, or 'own' to place the points yourself. Enter takes the first.");
                self.tell(id, text);
            }
            Question::Resign | Question::Scene(_) => {}
        }
        self.push_mode(id, Mode::Question(question));
    }

    /// Shows long text a screenful at a time.
    pub(crate) fn page(&mut self, id: EntityId, text: &Text) {
        let row = |range| {
            let mut row = Text::new();
            row.append_range(text, range).newline();
            row
        };
        let rows: VecDeque<_> = wrap::rows(text.as_str(), self.width(id)).map(row).collect();
        if let Some(console) = self.session_mut(id).and_then(|session| session.console.as_mut()) {
            console.add_list(rows);
            self.stir_screen(id);
        } else if rows.len() <= self.page_rows(id) {
            self.tell(id, text.clone())
        } else {
            self.show_page(id, rows)
        }
    }

    fn page_rows(&self, id: EntityId) -> usize {
        match self.players[id].preferences.page {
            Some(0) => usize::MAX,
            // Its keys go to the game, so none could turn a page.
            _ if self.players[id].view.is_some() && self.has_screen(id) => usize::MAX,
            Some(rows) => rows.into(),
            None => self
                .session(id)
                .map_or(usize::MAX, |session| usize::from(session.abilities.window.height) - 2),
        }
    }

    fn show_page(&mut self, id: EntityId, mut rows: VecDeque<Text>) {
        let mut page = Text::new();
        rows.drain(..self.page_rows(id).min(rows.len())).for_each(|row| _ = page.append(&row));
        self.tell(id, page);
        self.session_mut(id)
            .into_iter()
            .for_each(|session| session.modes.retain(|mode| !matches!(mode, Mode::Pager(_))));
        if !rows.is_empty() {
            self.push_mode(id, Mode::Pager(rows));
        }
    }

    pub(crate) fn compose(&mut self, id: EntityId, draft: Draft) {
        self.tell(id, "Write your text. End it with a line holding only '.', or give up with '~q'.");
        self.push_mode(id, Mode::Editor(draft));
    }

    /// Goes back to a letter that a lost link cut short.
    pub(super) fn resume_draft(&mut self, id: EntityId) {
        if let Some(draft) = self.players[id].draft.take() {
            self.tell(id, format!("You were writing '{}':\n{}", draft.subject, draft.body));
            self.compose(id, *draft);
        }
    }

    /// Gives the line to the innermost mode. Says whether one took it.
    pub(super) fn feed_mode(&mut self, id: EntityId, line: &str) -> bool {
        let Some(mode) = self.session_mut(id).and_then(|session| session.modes.pop()) else { return false };
        let outcome = match (mode, line.trim()) {
            (Mode::Pager(rows), "") => {
                self.show_page(id, rows);
                Ok(())
            }
            (Mode::Pager(_), "q" | "Q") => Ok(()),
            (Mode::Pager(_), _) => return self.feed_mode(id, line),
            (Mode::Editor(draft), _) => self.edit(id, draft, line.trim_end()),
            (Mode::Question(question), answer) => {
                self.answer(id, question, answer);
                Ok(())
            }
        };
        outcome.unwrap_or_else(|refusal| self.tell(id, refusal.0));
        true
    }

    fn edit(&mut self, id: EntityId, mut draft: Draft, line: &str) -> Outcome {
        let outcome = match line.trim() {
            "~q" => refuse!("You tear it up."),
            "." => match self.send_letter(id, &draft) {
                Ok(()) => return Ok(()),
                Err(refusal) => {
                    Err(format!("{} Your text is kept: '.' tries again, and '~q' gives up.", refusal.0)
                        .into())
                }
            },
            _ if draft.body.len() + line.len() > MAX_LETTER_BYTES => {
                Err(format!("That line would pass the limit of {MAX_LETTER_BYTES} bytes. End with '.'.")
                    .into())
            }
            _ => {
                draft.body.extend([line, "\n"]);
                Ok(())
            }
        };
        self.push_mode(id, Mode::Editor(draft));
        outcome
    }

    fn answer(&mut self, id: EntityId, question: Question, answer: &str) {
        match question {
            Question::Reader => {
                self.set_switch(id, Switch::Reader, is_yes(answer));
                self.ask(id, Question::Preset);
            }
            Question::Preset
                if answer.eq_ignore_ascii_case("own")
                    || self.apply_preset(id, answer.rsplit(' ').next().unwrap_or(answer)) =>
            {
                self.first_look(id)
            }
            Question::Preset => {
                self.tell(id, "That is not one of the choices.");
                self.ask(id, Question::Preset)
            }
            Question::Resign if is_yes(answer) => self.resign(id),
            Question::Resign => self.tell(id, "You stay."),
            Question::Scene(number) => self.resume_scene(number, Some(answer)),
        }
    }
}
