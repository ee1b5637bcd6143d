//! Showing long text a screenful at a time.

use std::collections::VecDeque;

use magesoul_content::message;
use magesoul_protocol::{Style, Text, wrap};
use magesoul_state::EntityId;
use serde::{Deserialize, Serialize};

use crate::World;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pager {
    /// Those not yet shown.
    pub rows: VecDeque<Text>,
    /// A question has been asked since, and gets the next line first.
    pub is_behind_question: bool,
}

impl World {
    pub(super) fn pager_prompt(&self, pager: &Pager) -> Text {
        Text::styled(Style::QUIET, &self.words(message!("prompts.pager", count = pager.rows.len())))
    }

    pub(crate) fn page(&mut self, id: EntityId, text: &Text) {
        let text = &*magesoul_protocol::columns::fit(text, self.width(id));
        let row = |range| {
            let mut row = Text::new();
            row.append_range(text, range).newline();
            row
        };
        let rows: VecDeque<_> = wrap::rows(text.as_str(), self.width(id)).map(row).collect();
        if self.session(id).is_some_and(|session| session.console.is_some()) {
            if let Some(console) = self.output_of(id).and_then(|session| session.console.as_mut()) {
                console.add_list(rows);
            }
        } else if rows.len() <= self.page_rows(id) {
            self.tell(id, text.clone())
        } else {
            self.show_page(id, rows)
        }
    }

    fn page_rows(&self, id: EntityId) -> usize {
        match self.preferences[id].page {
            Some(0) => usize::MAX,
            // Its keys go to the game, so none could turn a page.
            _ if self.clients[id].view.is_some() && self.has_screen(id) => usize::MAX,
            Some(rows) => rows.into(),
            None => self
                .session(id)
                .map_or(usize::MAX, |session| usize::from(session.abilities.window.height) - 2),
        }
    }

    fn show_page(&mut self, id: EntityId, mut rows: VecDeque<Text>) {
        let mut page = Text::new();
        for row in rows.drain(..self.page_rows(id).min(rows.len())) {
            page.append(&row);
        }
        self.tell(id, page);
        let is_unfinished = !rows.is_empty() && self.is_linked(id);
        self.clients[id].pager = is_unfinished.then_some(Pager { rows, is_behind_question: false });
    }

    /// The pager, if the next line goes to it first.
    pub(super) fn active_pager(&self, id: EntityId) -> Option<&Pager> {
        self.clients[id].pager.as_ref().filter(|pager| !pager.is_behind_question || !self.is_being_asked(id))
    }

    /// Says whether the pager took the line. Any other line ends the paging.
    pub(super) fn feed_pager(&mut self, id: EntityId, line: &str) -> bool {
        if self.active_pager(id).is_none() {
            return false;
        }
        match (self.clients[id].pager.take(), line.trim()) {
            (Some(pager), "") => self.show_page(id, pager.rows),
            (_, word) if self.is_word("stop_paging", word) => {}
            _ => return false,
        }
        self.journal.reveal(line);
        true
    }
}
