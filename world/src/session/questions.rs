//! The question that a player has open, and what its answer does. It is saved with the character, so it outlasts a
//! lost link, a reload and a restart.

use magesoul_content::language::Value;
use magesoul_content::{Id, message, schema};
use magesoul_state::{Answerer, EntityId, Question, Switch};

use crate::World;
use crate::commands::Authority;

pub(super) fn prompt_of(question: &Question) -> Value {
    match question.answerer {
        Answerer::Reader | Answerer::Resign | Answerer::Raise(_) => message!("prompts.yes_or_no"),
        Answerer::Preset | Answerer::Creation(_) | Answerer::Scene { .. } => message!("prompts.answer"),
        Answerer::Letter(_) => message!("prompts.letter"),
    }
}

/// The answer in lower case, with no quotes or stop round it.
fn bare(answer: &str) -> String {
    answer.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

impl World {
    /// Nothing at all means no.
    fn yes_or_no(&self, answer: &str) -> Option<bool> {
        let is_yes = self.is_word("yes", &bare(answer));
        (is_yes || answer.is_empty() || self.is_word("no", &bare(answer))).then_some(is_yes)
    }

    pub(crate) fn ask(&mut self, id: EntityId, text: impl Into<Value>, answerer: Answerer) {
        let shown = self.text(text);
        let text = shown.as_str().to_owned();
        self.tell(id, shown);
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
            self.ask(id, message!("account.uses_reader"), Answerer::Reader);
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
        text.end_line().line(&self.words(message!("account.choose", words = Value::series(words))));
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
                if is_listed { message!("account.choice_closed") } else { message!("account.not_a_choice") },
            );
        }
        self.ask_of_the_game(id, question.index() + usize::from(is_answered));
    }

    fn ask_for_preset(&mut self, id: EntityId) {
        if self.content.rules.player.presets.is_empty() {
            return self.ask_of_the_game(id, 0);
        }
        let mut text = self.text(message!("account.which_preset"));
        self.write_presets(text.newline());
        text.line(&self.words(message!("account.choose_preset")));
        self.tell(id, text);
        self.ask(id, "", Answerer::Preset);
    }

    /// Shows the open question to someone who has come back.
    pub(super) fn repeat_question(&mut self, id: EntityId) {
        let Some(question) = self.players[id].question.clone() else { return };
        match question.answerer {
            Answerer::Reader | Answerer::Preset | Answerer::Creation(_) => self.ask_first_question(id),
            Answerer::Letter(draft) => {
                self.tell(id, message!("letters.was_writing", subject = &draft.subject, body = &draft.body));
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
        if self.is_being_made(id) && self.is_word("quit", &bare(line)) {
            self.journal.reveal(line);
            self.quit(id);
            return true;
        }
        let question = self.state.players[id].question.take();
        question.is_some_and(|question| self.answer(id, question.answerer, line))
    }

    fn answer(&mut self, id: EntityId, answerer: Answerer, line: &str) -> bool {
        let reply = self.yes_or_no(line.trim());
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
                self.tell(id, message!("account.yes_or_no"));
                self.ask_first_question(id);
            }
            (Answerer::Preset, _) => self.answer_preset(id, line.trim()),
            (Answerer::Creation(question), _) => self.answer_the_game(id, question, line.trim()),
            (Answerer::Resign, Some(true)) if let Some(guild) = self.own_guild_here(id) => {
                self.resign(id, guild)
            }
            (Answerer::Resign, _) => {
                self.tell(id, message!("guilds.stay"));
                return reply.is_some();
            }
            (Answerer::Raise(words), Some(true)) => self.raise_regardless(id, &words),
            (Answerer::Raise(_), _) => {
                self.tell(id, message!("growth.keep_experience"));
                return reply.is_some();
            }
        }
        true
    }

    fn answer_preset(&mut self, id: EntityId, line: &str) {
        let last_word = bare(line.rsplit(' ').next().unwrap_or(line));
        let is_choice = line.is_empty() || !last_word.is_empty();
        if is_choice && (self.is_word("own", &last_word) || self.apply_preset(id, &last_word)) {
            self.ask_of_the_game(id, 0);
        } else {
            self.tell(id, message!("account.not_a_choice"));
            self.ask_for_preset(id);
        }
    }
}
