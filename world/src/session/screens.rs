//! A terminal that shows a screen: its keys, its message line with `--More--`, and the line being typed.

use std::collections::VecDeque;
use std::sync::Arc;

use magesoul_content::message;
use magesoul_protocol::{Screen, Style, Text, columns, wrap};
use magesoul_state::EntityId;
use serde::{Deserialize, Serialize};

use super::SessionId;
use crate::World;
use crate::journal::{mask, mask_text};

/// Rows of text that the player did not ask for. Older ones are dropped.
const MOST_OVERHEARD: usize = 50;
/// How many of those may cover the cells, when there is no room below them.
const MOST_COVERING: usize = 4;
const MOST_PAGES: usize = 200;
const ARROWS: [(&str, &str); 4] = [("up", "north"), ("down", "south"), ("left", "west"), ("right", "east")];

#[derive(Clone, Serialize, Deserialize)]
struct Page {
    rows: Vec<Text>,
    /// It covers the cells, so it waits for a key of its own.
    is_list: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Console {
    /// The first is showing.
    pages: VecDeque<Page>,
    /// Lists that this task has added. They follow its messages.
    pub lists: Vec<VecDeque<Text>>,
    overheard: VecDeque<Text>,
    /// How many of those came since the last key.
    unread: usize,
    /// The mark that began the line, and the line.
    typing: Option<(String, String)>,
    /// The last key went to the game, so what comes of it are messages.
    is_answering: bool,
    /// The terminal may not show what it was last sent.
    pub is_spoilt: bool,
    #[serde(skip)]
    shown: Option<Arc<Screen>>,
}

fn rows_of(text: &Text, width: usize) -> Vec<Text> {
    let text = columns::fit(text, width);
    let row = |range| {
        let mut row = Text::new();
        row.append_range(&text, range);
        row
    };
    wrap::rows(text.as_str(), width).map(row).collect()
}

fn way_of_arrow(key: &str) -> Option<&'static str> {
    ARROWS.iter().find(|(arrow, _)| *arrow == key).map(|&(_, way)| way)
}

impl Console {
    pub fn add_list(&mut self, rows: VecDeque<Text>) {
        self.lists.push(rows);
    }

    /// Messages share the top row while they fit. Several rows that come as one are shown together.
    fn add_messages(&mut self, text: &Text, more: &str, width: usize, height: usize) {
        let room = width.saturating_sub(more.len() + 1).max(1);
        let mut packed: Vec<Text> = Vec::new();
        for row in rows_of(text, room).into_iter().filter(|row| !row.is_empty()) {
            match packed.last_mut().filter(|last| last.as_str().len() + 1 + row.as_str().len() <= room) {
                Some(last) => _ = last.push(" ").append(&row),
                None => packed.push(row),
            }
        }
        if packed.len() > MOST_COVERING {
            self.lists.insert(0, rows_of(text, width).into());
        } else {
            self.pages.extend(packed.chunks(2).map(|rows| Page { rows: rows.to_vec(), is_list: false }));
        }
        for mut list in std::mem::take(&mut self.lists) {
            self.pages.extend(
                list.make_contiguous()
                    .chunks(height - 1)
                    .map(|rows| Page { rows: rows.to_vec(), is_list: true }),
            );
        }
        self.pages.truncate(MOST_PAGES);
    }

    pub fn mask_private_text(&mut self) {
        let pages = self.pages.iter_mut().flat_map(|page| &mut page.rows);
        pages.chain(self.lists.iter_mut().flatten()).chain(&mut self.overheard).for_each(mask_text);
        if let Some((_, line)) = &mut self.typing {
            *line = mask(line);
        }
    }

    fn is_waiting(&self) -> bool {
        self.pages.len() > 1 || self.pages.front().is_some_and(|page| page.is_list)
    }

    fn draw_over(&self, screen: &mut Screen, more: &str, rows_used: usize) {
        let ((width, height), mut next) = (screen.size(), 0);
        let below = self.overheard.iter().skip(self.overheard.len().saturating_sub(height - rows_used));
        below.zip(rows_used..).for_each(|(row, y)| _ = screen.write_row(y, row));
        for row in self.pages.front().into_iter().flat_map(|page| &page.rows) {
            _ = screen.write_row(next, row);
            next += 1;
        }
        if let Some(page) = self.pages.front().filter(|_| self.is_waiting()) {
            let mut last = page.rows.last().filter(|_| !page.is_list).cloned().unwrap_or_default();
            next -= usize::from(!page.is_list);
            last.push(if page.is_list { "" } else { " " }).push_styled(Style::BOLD, more);
            screen.cursor = (screen.write_row(next, &last), next);
            next += 1;
        } else if let Some((mark, line)) = &self.typing {
            let tail: String =
                line.chars().skip(line.chars().count().saturating_sub(width - mark.len() - 2)).collect();
            screen.cursor = (screen.write_row(next, &format!("{mark}{tail}").into()), next);
            next += 1;
        }
        let covering =
            self.unread.min(self.overheard.len()).min(MOST_COVERING) * usize::from(height - rows_used < 2);
        self.overheard
            .iter()
            .skip(self.overheard.len() - covering)
            .zip(next..)
            .for_each(|(row, y)| _ = screen.write_row(y, row));
    }
}

impl World {
    /// Nothing if it would be the same as the last.
    pub(super) fn compose_screen(&mut self, id: EntityId) -> Option<Arc<Screen>> {
        let is_reading = self.menu(id).is_some_and(|menu| self.content.menus[menu].reads);
        let more = self.words(message!("prompts.more"));
        let client = &mut self.clients[id];
        let session = self.sessions.open.get_mut(&client.session?)?;
        let view = client.view.as_mut()?;
        let (width, height) =
            (usize::from(session.abilities.window.width), usize::from(session.abilities.window.height));
        let console = session
            .console
            .get_or_insert_with(|| Box::new(Console { is_answering: true, ..Console::default() }));
        let text = std::mem::take(&mut session.out);
        if std::mem::take(&mut console.is_answering) || !console.lists.is_empty() {
            console.add_messages(&text, &more, width - 1, height);
        } else {
            let before = console.overheard.len();
            console.overheard.extend(rows_of(&text, width - 1));
            console.unread += console.overheard.len() - before;
            console.overheard.drain(..console.overheard.len().saturating_sub(MOST_OVERHEARD));
        }
        if is_reading && console.typing.is_none() {
            console.typing = Some(("> ".into(), String::new()));
        }
        // A terminal may scroll when its very last cell is written.
        let mut screen = Screen::new(width - 1, height);
        let top = view.cells.size().1 + 1;
        for (row, y) in view.cells.rows().zip(1..) {
            row.iter().enumerate().for_each(|(x, &cell)| screen.put(x, y, cell));
        }
        view.lines.iter().zip(top..).for_each(|(line, y)| _ = screen.write_row(y, line));
        screen.cursor = (view.cells.cursor.0, view.cells.cursor.1 + 1);
        view.is_fresh = false;
        console.draw_over(&mut screen, &more, top + view.lines.len());
        let is_same = console.shown.as_deref() == Some(&screen);
        match (is_same, std::mem::take(&mut console.is_spoilt)) {
            (true, true) => console.shown.clone(),
            (true, false) if !session.answered => None,
            _ => Some(console.shown.insert(Arc::new(screen)).clone()),
        }
    }

    /// What has not been read yet goes back to being plain text. Says whether there was a console.
    pub(super) fn close_console(&mut self, id: EntityId) -> bool {
        let Some((console, session)) =
            self.session_mut(id).and_then(|session| Some((session.console.take()?, session)))
        else {
            return false;
        };
        let mut text = Text::new();
        let pages = console.pages.iter().skip(1).flat_map(|page| &page.rows);
        pages.chain(&console.overheard).for_each(|row| _ = text.append(row).end_line());
        text.append(&session.out);
        console.lists.iter().flatten().for_each(|row| _ = text.append(row).end_line());
        session.out = text;
        true
    }

    /// A key from a client that draws the screen and edits lines for itself. It does what it would on a terminal.
    fn panel_key(&mut self, id: EntityId, key: &str) {
        if self.is_being_asked(id) {
            return;
        }
        let menu = self.menu(id).map(|menu| &self.content.menus[menu]);
        if menu.is_some_and(|menu| menu.reads) {
            if key == "escape" {
                self.run_typed_line(id, "", true);
            }
        } else if menu.is_some_and(|menu| menu.keyed) {
            self.press_key(id, key);
        } else if let Some(way) = way_of_arrow(key).filter(|_| self.clients[id].view.is_some()) {
            self.run_typed_line(id, way, true);
        }
    }

    /// Whether a key would be a letter of a line, which may be a tell.
    pub(crate) fn is_part_of_a_line(&self, session: SessionId, key: &str) -> bool {
        let Some(id) = self.player_of(session).filter(|_| key.chars().count() == 1) else { return false };
        let Some(console) = self.session(id).and_then(|session| session.console.as_ref()) else {
            return false;
        };
        let menu = self.menu(id).map(|menu| &self.content.menus[menu]);
        console.typing.is_some() || !menu.is_some_and(|menu| menu.keyed)
    }

    pub(crate) fn take_key(&mut self, session: SessionId, key: &str) {
        self.take_turn(session, |world, id| world.obey_key(id, key));
    }

    fn obey_key(&mut self, id: EntityId, key: &str) {
        let menu = self.menu(id).map(|menu| &self.content.menus[menu]);
        let begins_command = key.len() == 1 && menu.is_some_and(|menu| menu.command_keys.contains(key));
        let takes_words = !menu.is_some_and(|menu| menu.keyed || menu.reads);
        let Some(console) = self.session_mut(id).and_then(|session| session.console.as_mut()) else {
            return self.panel_key(id, key);
        };
        console.unread = 0;
        if takes_words && console.typing.is_none() && key.chars().count() == 1 && key != " " {
            console.pages = VecDeque::new();
            console.typing = Some(("> ".into(), String::new()));
        }
        match (&mut console.typing, key) {
            (_, "^R" | "^L") => console.is_spoilt = true,
            _ if console.pages.len() > 1 || console.pages.front().is_some_and(|page| page.is_list) => {
                match key {
                    " " | "enter" => _ = console.pages.pop_front(),
                    // The last may be a question.
                    "escape" => {
                        console.pages =
                            console.pages.pop_back().filter(|last| !last.is_list).into_iter().collect()
                    }
                    _ => {}
                }
            }
            (Some(_), "enter" | "escape" | "^C") => {
                let line = console
                    .typing
                    .take()
                    .map(|(_, line)| line)
                    .filter(|_| key == "enter")
                    .unwrap_or_default();
                console.pages = VecDeque::new();
                console.is_answering = true;
                if let Some(session) = self.clients[id].session {
                    self.journal.note_line_at_screen(session);
                }
                let line = self.journal.hear(&line);
                self.run_typed_line(id, &line, true);
            }
            (Some((_, line)), "backspace") => _ = line.pop(),
            (Some((_, line)), _)
                if key.chars().count() == 1 && line.len() < magesoul_protocol::MAX_LINE_BYTES =>
            {
                line.push_str(key)
            }
            (Some(_), _) => {}
            (None, _) if begins_command => {
                (console.pages, console.typing) = (VecDeque::new(), Some((format!("{key} "), String::new())))
            }
            (None, _) => {
                console.pages = VecDeque::new();
                console.is_answering = true;
                match way_of_arrow(key).filter(|_| takes_words) {
                    Some(way) => self.run_typed_line(id, way, true),
                    None => self.press_key(id, key),
                }
            }
        }
    }
}
