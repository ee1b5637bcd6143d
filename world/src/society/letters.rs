//! Mail, notes on boards, and reports: lists of letters, each with a limit.

use magesoul_protocol::Style;

use crate::World;
use crate::entity::EntityId;
use crate::message::{Outcome, counted, refuse};
use crate::save::records::Letter;
use crate::session::Draft;

pub(crate) const REPORTS: &str = "reports";
const MAIL: &str = "mail/";

/// The most letters in one list, and the most of those from one writer.
const MAIL_LIMITS: (usize, usize) = (100, 20);
const BOARD_LIMITS: (usize, usize) = (100, 10);
const REPORT_LIMITS: (usize, usize) = (1000, 50);

pub(crate) fn mail_holder(name: &str) -> String {
    format!("{MAIL}{}", name.to_lowercase())
}

pub(crate) fn board_holder(board: &str) -> String {
    format!("board/{board}")
}

impl World {
    pub(crate) fn letters(&self, holder: &str) -> &[Letter] {
        self.society.letters.get(holder).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn change_letters<T>(
        &mut self,
        holder: &str,
        change: impl FnOnce(&mut Vec<Letter>) -> T,
    ) -> T {
        self.touch_letters(holder);
        change(self.society.letters.entry(holder.to_owned()).or_default())
    }

    pub(crate) fn may_send_letter(&self, writer: EntityId, holder: &str) -> Outcome {
        let recipient = holder.strip_prefix(MAIL);
        if holder != REPORTS {
            self.may_speak(writer)?;
        }
        match recipient.map(|name| self.society.profiles.get(name)) {
            Some(None) => refuse!("There is no player of that name."),
            Some(Some(profile)) if profile.ignored.contains(&self.players[writer].key) => {
                refuse!("{} is not taking mail from you.", profile.name)
            }
            _ => {}
        }
        let (in_all, from_one) = if recipient.is_some() {
            MAIL_LIMITS
        } else if holder == REPORTS {
            REPORT_LIMITS
        } else {
            BOARD_LIMITS
        };
        let letters = self.letters(holder);
        if letters.iter().filter(|letter| letter.from == self.name(writer).as_str()).count() >= from_one {
            refuse!("There are {from_one} of yours there already, which is the limit.");
        }
        // A board makes room by losing its oldest note. Mail and reports are never thrown away unasked.
        if letters.len() >= in_all && (recipient.is_some() || holder == REPORTS) {
            refuse!("That box is full.");
        }
        Ok(())
    }

    pub(crate) fn send_letter(&mut self, writer: EntityId, draft: &Draft) -> Outcome {
        self.may_send_letter(writer, &draft.holder)?;
        let from = self.name(writer).to_string();
        let letter = Letter {
            from,
            subject: draft.subject.clone(),
            body: draft.body.clone(),
            sent: self.now,
            read: false,
        };
        let is_board = draft.holder.starts_with(&board_holder(""));
        self.change_letters(&draft.holder, |letters| {
            letters.push(letter);
            letters.drain(..if is_board { letters.len().saturating_sub(BOARD_LIMITS.0) } else { 0 });
        });
        self.hold_until_saved(
            writer,
            Some(if is_board { "You pin up your note." } else { "It is sent. Thank you." }),
        );
        if let Some(&recipient) = draft.holder.strip_prefix(MAIL).and_then(|name| self.online.get(name)) {
            self.mention_mail(recipient);
        }
        Ok(())
    }

    pub(crate) fn mention_mail(&mut self, id: EntityId) {
        let unread =
            self.letters(&mail_holder(&self.players[id].key)).iter().filter(|letter| !letter.read).count();
        if unread > 0 {
            self.tell_styled(
                id,
                Style::GOOD,
                &format!("You have {} at the post office.", counted(unread as i64, "unread letter")),
            );
        }
    }
}
