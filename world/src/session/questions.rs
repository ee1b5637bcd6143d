//! The question that a player has open, and what its answer does. It is saved with the character, so it outlasts a
//! lost link, a reload and a restart.

use magesoul_content::{Id, schema};
use magesoul_protocol::Text;
use magesoul_state::{Answerer, EntityId, Question, Switch};

use crate::World;
use crate::commands::Authority;

pub(super) fn prompt_of(question: &Question) -> &'static str {
    match question.answerer {
        Answerer::Reader | Answerer::Resign | Answerer::Raise(_) => "yes or no> ",
        Answerer::Preset | Answerer::Creation(_) | Answerer::Scene { .. } => "answer> ",
        Answerer::Letter(_) => "text> ",
    }
}

/// The answer in lower case, with no quotes or stop round it.
fn bare(answer: &str) -> String {
    answer.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

/// Nothing at all means no.
fn yes_or_no(answer: &str) -> Option<bool> {
    match bare(answer).as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => answer.is_empty().then_some(false),
    }
}

impl World {
    pub(crate) fn ask(&mut self, id: EntityId, text: impl Into<String>, answerer: Answerer) {
        let text = text.into();
        self.tell(id, text.as_str());
        self.state.players[id].question = Some(Box::new(Question { text, answerer }));
        if let Some(pager) = &mut self.clients[id].pager {
            pager.is_behind_question = true;
        }
    }

    pub(crate) fn is_being_asked(&self, id: EntityId) -> bool {
        self.players[id].question.is_some()
    }

    fn answerer(&self, id: EntityId) -> Option<&Answerer> {
        self.players[id].question.as_ref().map(|question| &question.answerer)
    }

    pub(crate) fn is_being_made(&self, id: EntityId) -> bool {
        matches!(self.answerer(id), Some(Answerer::Reader | Answerer::Preset | Answerer::Creation(_)))
    }

    /// Asks a new character the question that it has come to.
    pub(super) fn ask_first_question(&mut self, id: EntityId) {
        if let Some(&Answerer::Creation(question)) = self.answerer(id) {
            self.ask_of_the_game(id, if question.is_defined() { question.index() } else { 0 });
        } else if self.answerer(id) == Some(&Answerer::Preset) || self.has_switch(id, Switch::Reader) {
            self.ask_for_preset(id);
        } else {
            self.ask(
                id,
                "Do you use a screen reader? If so, maps become words and fights are quieter.",
                Answerer::Reader,
            );
        }
    }

    /// Asks the game's own question at this place in their order, or with none left begins play.
    fn ask_of_the_game(&mut self, id: EntityId, place: usize) {
        let content = self.content.clone();
        let Some((question, definition)) = content.questions.iter().nth(place) else {
            self.state.players[id].question = None;
            return self.first_look(id);
        };
        let words: Vec<_> =
            definition.answers.iter().filter_map(|answer| answer.words.iter().next()).collect();
        let mut text = self.prose(self.eye(id), &definition.text);
        text.end_line().line(&format!("Type one of these: {}. Enter takes the first.", words.join(", ")));
        self.tell(id, text);
        self.ask(id, "", Answerer::Creation(question));
    }

    fn answer_the_game(&mut self, id: EntityId, question: Id<schema::Question>, line: &str) {
        if !question.is_defined() {
            return self.ask_of_the_game(id, 0);
        }
        let content = self.content.clone();
        let answers = &content.questions[question].answers;
        let first = answers.first().and_then(|answer| answer.words.iter().next());
        let words = first.filter(|_| line.is_empty()).unwrap_or(line);
        // An empty line always moves on, so that nobody is stuck at a question whose answers are all closed to them.
        let is_answered = self.react_to_words(id, answers, words) || line.is_empty();
        if !is_answered {
            let is_listed = answers.iter().any(|answer| answer.words.occur_in(words));
            self.tell(
                id,
                if is_listed { "That choice is not open to you." } else { "That is not one of the choices." },
            );
        }
        self.ask_of_the_game(id, question.index() + usize::from(is_answered));
    }

    fn ask_for_preset(&mut self, id: EntityId) {
        if self.content.rules.player.presets.is_empty() {
            return self.ask_of_the_game(id, 0);
        }
        let mut text = Text::from("What sort of person are you? You can grow in any direction later.\n");
        self.write_presets(&mut text);
        text.line("Type one of these, or 'own' to place the points yourself. Enter takes the first.");
        self.tell(id, text);
        self.ask(id, "", Answerer::Preset);
    }

    /// Shows the open question to someone who has come back.
    pub(super) fn repeat_question(&mut self, id: EntityId) {
        let Some(question) = self.players[id].question.clone() else { return };
        match question.answerer {
            Answerer::Reader | Answerer::Preset | Answerer::Creation(_) => self.ask_first_question(id),
            Answerer::Letter(draft) => {
                self.tell(id, format!("You were writing '{}':\n{}", draft.subject, draft.body));
                self.compose(id, draft);
            }
            _ => self.tell(id, question.text),
        }
    }

    /// For someone who leaves the world. A letter and a new character's questions wait for the next visit.
    pub(super) fn drop_question(&mut self, id: EntityId) {
        match self.answerer(id) {
            Some(&Answerer::Scene { owner, number }) => self.cancel_scene(owner, number),
            Some(Answerer::Resign | Answerer::Raise(_)) => {}
            _ => return,
        }
        self.state.players[id].question = None;
    }

    /// Takes back a script's question.
    pub(crate) fn withdraw_question(&mut self, id: EntityId, owner: EntityId, number: u64) {
        if self.is_player(id) && self.answerer(id) == Some(&Answerer::Scene { owner, number }) {
            self.state.players[id].question = None;
        }
    }

    /// Says whether a question took the line. One that did not is a command.
    pub(super) fn feed_question(&mut self, id: EntityId, line: &str) -> bool {
        let Some(answerer) = self.answerer(id) else { return false };
        // A script could otherwise hold staff in questions for ever.
        if !matches!(answerer, Answerer::Letter(_)) && self.is_marked_for_staff(id, line) {
            self.dispatch(id, line, Authority::Own);
            return true;
        }
        if self.is_being_made(id) && bare(line) == "quit" {
            self.journal.reveal(line);
            self.quit(id);
            return true;
        }
        let question = self.state.players[id].question.take();
        question.is_some_and(|question| self.answer(id, question.answerer, line))
    }

    fn answer(&mut self, id: EntityId, answerer: Answerer, line: &str) -> bool {
        let reply = yes_or_no(line.trim());
        let is_public = match answerer {
            Answerer::Letter(_) => [".", "~q"].contains(&line.trim()),
            // Any other line goes on to be a command.
            Answerer::Resign | Answerer::Raise(_) => reply.is_some(),
            _ => true,
        };
        if is_public {
            self.journal.reveal(line);
        }
        match (answerer, reply) {
            (Answerer::Letter(draft), _) => self.write_line(id, draft, line.trim_end()),
            (Answerer::Scene { owner, number }, _) => self.resume_scene(owner, number, Some(line.trim())),
            (Answerer::Reader, Some(uses_one)) => {
                self.set_switch(id, Switch::Reader, uses_one);
                self.ask_for_preset(id);
            }
            (Answerer::Reader, None) => {
                self.tell(id, "Type 'yes' or 'no' first. Enter alone means no.");
                self.ask_first_question(id);
            }
            (Answerer::Preset, _) => self.answer_preset(id, line.trim()),
            (Answerer::Creation(question), _) => self.answer_the_game(id, question, line.trim()),
            (Answerer::Resign, Some(true)) if let Some(guild) = self.own_guild_here(id) => {
                self.resign(id, guild)
            }
            (Answerer::Resign, _) => {
                self.tell(id, "You stay.");
                return reply.is_some();
            }
            (Answerer::Raise(words), Some(true)) => self.raise_regardless(id, &words),
            (Answerer::Raise(_), _) => {
                self.tell(id, "You keep your experience.");
                return reply.is_some();
            }
        }
        true
    }

    fn answer_preset(&mut self, id: EntityId, line: &str) {
        let last_word = bare(line.rsplit(' ').next().unwrap_or(line));
        let is_choice = line.is_empty() || !last_word.is_empty();
        if is_choice && (last_word == "own" || self.apply_preset(id, &last_word)) {
            self.ask_of_the_game(id, 0);
        } else {
            self.tell(id, "That is not one of the choices.");
            self.ask_for_preset(id);
        }
    }
}
