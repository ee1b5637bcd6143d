//! Mail, notes on boards, and reports: lists of letters, each with a limit.

use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::save::mail_key;
use magesoul_state::{Draft, EntityId, Letter, board_holder, mail_holder};

use crate::rules::message::{Outcome, refuse};
use crate::{Request, World};

pub(crate) const REPORTS: &str = "reports";
const MAIL: &str = "mail/";

/// The most letters in one list, and the most of those from one writer.
const MAIL_LIMITS: (usize, usize) = (100, 20);
const BOARD_LIMITS: (usize, usize) = (100, 10);
const REPORT_LIMITS: (usize, usize) = (1000, 50);

impl World {
    /// What players have sent with `bug`, `typo` and `idea`. Each subject is as in "bug at town:square".
    pub fn reports(&self) -> &[Letter] {
        self.letters(super::REPORTS)
    }

    pub(crate) fn letters(&self, holder: &str) -> &[Letter] {
        self.letters.get(holder).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn change_letters<T>(
        &mut self,
        holder: &str,
        change: impl FnOnce(&mut Vec<Letter>) -> T,
    ) -> T {
        change(self.state.letters.get_or_default(holder.to_owned()))
    }

    /// The mail of someone who is away is read from the disk, and leaves memory again when the task is saved.
    fn fetch_mail(&mut self, name: &str) -> Outcome {
        if self.has_borrowed_mail(name) {
            return Ok(());
        }
        let fetched =
            self.read_records(&mail_key(name)).and_then(|records| self.state.borrow_mail(name, records));
        fetched.map_err(|why| {
            self.request(Request::Report(format!("the mail of `{name}` cannot be read: {why}")));
            message!("letters.unreadable").into()
        })
    }

    pub(crate) fn may_send_letter(&mut self, writer: EntityId, holder: &str) -> Outcome {
        let recipient = holder.strip_prefix(MAIL);
        if holder != REPORTS {
            self.may_speak(writer)?;
        }
        match recipient.map(|name| self.profiles.get(name)) {
            Some(None) => refuse!("status.no_such_player"),
            Some(Some(profile)) if profile.ignored.contains(&self.players[writer].key) => {
                refuse!("letters.not_taking", player = &profile.name)
            }
            _ => {}
        }
        recipient.map_or(Ok(()), |name| self.fetch_mail(name))?;
        let (in_all, from_one) = if recipient.is_some() {
            MAIL_LIMITS
        } else if holder == REPORTS {
            REPORT_LIMITS
        } else {
            BOARD_LIMITS
        };
        let letters = self.letters(holder);
        if letters.iter().filter(|letter| letter.from == self.name(writer).as_str()).count() >= from_one {
            refuse!("letters.too_many", from_one);
        }
        // A board makes room by losing its oldest note. Mail and reports are never thrown away unasked.
        if letters.len() >= in_all && (recipient.is_some() || holder == REPORTS) {
            refuse!("letters.full");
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
            sent: self.real_time(),
            read: false,
        };
        let is_board = draft.holder.starts_with(&board_holder(""));
        self.change_letters(&draft.holder, |letters| {
            letters.push(letter);
            letters.drain(..if is_board { letters.len().saturating_sub(BOARD_LIMITS.0) } else { 0 });
        });
        self.hold_until_saved(
            writer,
            Some(if is_board { message!("letters.pinned") } else { message!("letters.sent") }),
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
            let has_offices = self.content.rules.services.iter().any(|service| service == "post");
            let news = match has_offices {
                true => "letters.unread_at_office",
                false => "letters.unread",
            };
            self.tell_styled(id, Style::GOOD, message!(news, count = unread));
        }
    }
}
