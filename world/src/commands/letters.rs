//! Boards, mail and reports.

use magesoul_content::language::Value;
use magesoul_content::schema::Board;
use magesoul_content::{Id, message};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Draft, EntityId, Letter, board_holder, mail_holder};

use super::status::roughly;
use super::{Builtin, command, within_limit};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};
use crate::rules::society::REPORTS;

const MAX_SUBJECT: usize = 60;

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("board", board),
    command("post", post).free_text().private(),
    command("mail", mail).free_text().private(),
    command("bug", |world, id, words| report(world, id, "bug", words)).free_text().private().deliberate(),
    command("typo", |world, id, words| report(world, id, "typo", words)).free_text().private().deliberate(),
    command("idea", |world, id, words| report(world, id, "idea", words)).free_text().private().deliberate(),
]);

fn board_here(world: &World, id: EntityId) -> Outcome<(Id<Board>, String)> {
    let board = world.room_definition(id).board.ok_or(message!("letters.no_board"))?;
    Ok((board, board_holder(world.content.boards.name(board))))
}

/// The place in a list of `count` that a typed number means.
pub(super) fn numbered(word: &str, count: usize) -> Outcome<usize> {
    word.parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&place| place < count)
        .ok_or_else(|| message!("letters.no_such_number").into())
}

pub(super) fn board(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (board, holder) = board_here(world, id)?;
    let content = world.content.clone();
    let pinned = &content.boards[board].pinned;
    let (verb, number) = first_word(words);
    if verb.is_empty() {
        world.page(id, &world.list_board(board));
        return Ok(());
    }
    let place =
        numbered(if number.is_empty() { verb } else { number }, pinned.len() + world.letters(&holder).len())?;
    let note = place.checked_sub(pinned.len());
    match (world.is_word("delete", verb), note, pinned.get_index(place)) {
        (true, Some(note), _)
            if world.letters(&holder)[note].from == world.name(id).as_str()
                || world.clients[id].rights.admin =>
        {
            let removed = world.change_letters(&holder, |notes| notes.remove(note));
            let by = world.name(id).to_string();
            if removed.from != by {
                world.request(crate::Request::Audit {
                    by,
                    line: format!("board remove: a note by {}", removed.from),
                });
            }
            world.tell(id, message!("letters.taken_down"));
        }
        (true, ..) => refuse!("letters.not_yours"),
        (false, _, Some((subject, body))) => {
            let mut text = Text::new();
            text.styled_line(Style::TITLE, subject).append(&world.prose(world.eye(id), body));
            world.page(id, &text);
        }
        (false, note, None) => world.show_letter(id, &holder, note.unwrap_or_default()),
    }
    Ok(())
}

fn post(world: &mut World, id: EntityId, subject: &str) -> Outcome {
    begin_letter(world, id, board_here(world, id)?.1, subject)
}

fn begin_letter(world: &mut World, id: EntityId, holder: String, subject: &str) -> Outcome {
    world.may_send_letter(id, &holder)?;
    let subject =
        world.words(Value::from(within_limit(subject, MAX_SUBJECT)?).or(message!("letters.no_subject")));
    world.compose(id, Draft { holder, subject, body: String::new() });
    Ok(())
}

fn mail(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (holder, (first, rest)) = (mail_holder(&world.players[id].key), first_word(words));
    if first.is_empty()
        || first.starts_with(|c: char| c.is_ascii_digit())
        || world.is_word("read", first)
        || world.is_word("delete", first)
    {
        world.handle_letters(id, &holder, &words.to_lowercase())
    } else {
        begin_letter(world, id, mail_holder(first), rest)
    }
}

fn report(world: &mut World, id: EntityId, kind: &str, words: &str) -> Outcome {
    let draft = Draft {
        holder: REPORTS.into(),
        subject: format!("{kind} at {}", world.room_key(id)),
        body: within_limit(words, 1000)?.to_owned(),
    };
    world.send_letter(id, &draft)?;
    if kind == "bug" {
        let cause = crate::Cause::Bug(format!("{} reported: {words}", world.name(id)));
        world.request(crate::Request::Record(cause));
    }
    Ok(())
}

impl World {
    fn write_letter_line(&self, text: &mut Text, number: usize, letter: &Letter) {
        text.push(&format!("{number:>3}. ")).push(&self.words(message!(
            "letters.entry",
            subject = &letter.subject,
            writer = &letter.from,
            time = roughly(self.real_time().saturating_sub(letter.sent))
        )));
    }

    pub(super) fn list_board(&self, board: Id<Board>) -> Text {
        let pinned = &self.content.boards[board].pinned;
        let mut text = Text::new();
        pinned
            .keys()
            .zip(1..)
            .for_each(|(subject, number): (_, usize)| _ = text.line(&format!("{number:>3}. {subject}")));
        for (letter, number) in
            self.letters(&board_holder(self.content.boards.name(board))).iter().zip(pinned.len() + 1..)
        {
            self.write_letter_line(&mut text, number, letter);
            text.newline();
        }
        text.line(&self.words(message!("letters.board_hint")));
        text
    }

    fn show_letter(&mut self, id: EntityId, holder: &str, place: usize) {
        let letter = &self.letters(holder)[place];
        let mut text = Text::new();
        text.styled_line(Style::TITLE, &letter.subject);
        text.line(&self.words(message!(
            "letters.heading",
            writer = &letter.from,
            time = roughly(self.real_time().saturating_sub(letter.sent))
        )))
        .push(&letter.body);
        self.page(id, &text);
    }

    /// Lists, reads or deletes from a box that the player may open.
    pub(super) fn handle_letters(&mut self, id: EntityId, holder: &str, words: &str) -> Outcome {
        let (verb, number) = first_word(words);
        if verb.is_empty() {
            let mut text = Text::new();
            for (letter, number) in self.letters(holder).iter().zip(1..) {
                self.write_letter_line(&mut text, number, letter);
                text.styled_line(Style::GOOD, &self.words((!letter.read).then(|| message!("letters.new"))));
            }
            self.page(id, &if text.is_empty() { self.text(message!("letters.empty")) } else { text });
            return Ok(());
        }
        let place = numbered(if number.is_empty() { verb } else { number }, self.letters(holder).len())?;
        if self.is_word("delete", verb) {
            self.change_letters(holder, |letters| letters.remove(place));
            self.tell(id, message!("letters.thrown_away"));
            return Ok(());
        }
        self.change_letters(holder, |letters| letters[place].read = true);
        self.show_letter(id, holder, place);
        Ok(())
    }
}
