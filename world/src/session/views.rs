//! What a script has drawn for a player, and the form that each kind of client gets it in.

use std::sync::Arc;

use magesoul_protocol::render::{self, Depth};
use magesoul_protocol::screen::{Controls, text_of};
use magesoul_protocol::{Cell, Gmcp, Module, Screen, Text};
use serde_json::json;

use crate::World;
use magesoul_state::EntityId;
use magesoul_state::Switch;

/// How far a line-only client is shown to each side of the focus, in columns and rows.
const GLIMPSE: (usize, usize) = (24, 5);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct View {
    pub cells: Screen,
    /// Under the cells. A line-only client has its prompt instead.
    pub lines: Vec<Text>,
    /// For a screen reader, in place of the cells.
    pub about: Text,
    /// A line-only client is shown all of the cells, and not just those near the cursor.
    pub is_whole: bool,
    /// A line-only client or screen reader is not shown this one unless they look.
    pub is_quiet: bool,
    /// It has not been shown yet.
    pub is_fresh: bool,
    #[serde(default)]
    pub controls: Controls,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Terminal,
    /// A client draws it from GMCP.
    Panel,
    Lines,
    Words,
}

/// The message that takes a client's panel away.
pub(super) fn no_screen() -> Gmcp {
    Gmcp::new("Client.Screen", &json!({ "rows": [] }))
}

impl View {
    /// With the blank margins cut off.
    fn glimpse(&self, line_width: usize) -> Text {
        let ((x, y), (width, _)) = (self.cells.cursor, self.cells.size());
        let (columns, rows) = if self.is_whole {
            (usize::MAX, usize::MAX)
        } else {
            (GLIMPSE.0.min((line_width - 1) / 2), GLIMPSE.1)
        };
        let span =
            x.saturating_sub(columns).min(width)..x.saturating_add(columns).saturating_add(1).min(width);
        let near = self
            .cells
            .rows()
            .enumerate()
            .filter(|(row, _)| row.abs_diff(y) <= rows)
            .map(|(_, row)| &row[span.clone()]);
        let near: Vec<_> = near.collect();
        let start = |row: &&[Cell]| row.iter().position(|&cell| cell != Cell::BLANK);
        let margin = near.iter().filter_map(start).min().unwrap_or(0);
        let first = near.iter().position(|row| start(row).is_some());
        let last = near.iter().rposition(|row| start(row).is_some());
        let mut text = Text::new();
        for row in first.zip(last).map_or(&[][..], |(first, last)| &near[first..=last]) {
            text.append(&text_of(&row[margin..])).newline();
        }
        text
    }

    fn as_message(&self, keys: &str, is_reading: bool) -> Gmcp {
        let coloured = |text: &Text| {
            let mut bytes = Default::default();
            render::write_unwrapped(&mut bytes, text, Depth::True);
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let rows = self.cells.rows().map(text_of).chain(self.lines.iter().cloned()).map(|row| coloured(&row));
        let (width, height) = self.cells.size();
        let Controls { tap, stride, legend, buttons } = &self.controls;
        let body = json!({
            "rows": rows.collect::<Vec<_>>(), "width": width, "height": height, "cursor": self.cells.cursor,
            "command_keys": keys, "reading": is_reading,
            "tap": tap, "stride": stride.unwrap_or(1), "legend": legend, "buttons": buttons,
        });
        Gmcp::new("Client.Screen", &body)
    }
}

impl World {
    pub(super) fn form_of_view(&self, id: EntityId) -> Form {
        let abilities = self.session(id).map(|session| session.abilities).unwrap_or_default();
        let fits = |view: &View| {
            let (width, height) = view.cells.size();
            // Nothing is drawn in the last column, where terminals differ about wrapping.
            width < abilities.window.width.into()
                && height + view.lines.len() < abilities.window.height.into()
        };
        let is_diverted =
            self.is_waiting_for_line(id) || self.session(id).is_some_and(|it| it.dialogue.is_some());
        if self.has_switch(id, Switch::Reader) {
            Form::Words
        } else if self.has_switch(id, Switch::Linemode) {
            Form::Lines
        } else if abilities.wants(Module::Screen) {
            Form::Panel
        } else if abilities.draws && !is_diverted && self.clients[id].view.as_deref().is_some_and(fits) {
            Form::Terminal
        } else {
            Form::Lines
        }
    }

    fn is_waiting_for_line(&self, id: EntityId) -> bool {
        self.is_being_asked(id) || self.clients[id].pager.is_some()
    }

    pub(crate) fn has_screen(&self, id: EntityId) -> bool {
        matches!(self.form_of_view(id), Form::Terminal | Form::Panel)
    }

    /// A screen's own status lines stand in for the prompt, so that there is one set of figures.
    pub(super) fn panel_shows_status(&self, id: EntityId) -> bool {
        self.clients[id].view.as_ref().is_some_and(|view| !view.lines.is_empty())
            && self.form_of_view(id) == Form::Panel
    }

    pub(super) fn refresh_screen(&mut self, id: EntityId) {
        self.clients[id].session.map(|session| self.outlet(session));
    }

    pub(crate) fn set_view(&mut self, id: EntityId, view: Option<View>) {
        let old = std::mem::replace(&mut self.clients[id].view, view.map(Box::new));
        match &mut self.clients[id].view {
            Some(new) => new.is_quiet &= old.is_none_or(|old| old.is_quiet || !old.is_fresh),
            None if old.is_some() => self.close_panel(id),
            None => return,
        }
        self.pending.statuses.insert(id);
        self.refresh_screen(id);
    }

    fn close_panel(&mut self, id: EntityId) {
        if self.session(id).is_some_and(|session| session.abilities.wants(Module::Screen)) {
            self.send_gmcp(id, no_screen());
        }
    }

    /// Has the view shown again, in full.
    pub(crate) fn redraw(&mut self, id: EntityId) {
        // Most players have none, and a mutable access would count as a change to them.
        if self.clients[id].view.is_some()
            && let Some(view) = &mut self.clients[id].view
        {
            view.is_fresh = true;
            view.is_quiet = false;
            if let Some(it) = self.session_mut(id).and_then(|session| session.console.as_mut()) {
                it.is_spoilt = true;
            }
            self.refresh_screen(id);
        }
    }

    /// Adds the view to the frame that is being made. Only a terminal gets it as a screen.
    pub(super) fn show_view(&mut self, id: EntityId) -> Option<Arc<Screen>> {
        let form = self.form_of_view(id);
        if form == Form::Terminal {
            return self.compose_screen(id);
        }
        let was_terminal = self.close_console(id);
        let line_width = self.width(id);
        let menu = self.menu(id).map(|menu| &self.content.menus[menu]);
        let is_waiting = self.is_waiting_for_line(id);
        let view =
            self.clients[id].view.as_mut().filter(|view| (view.is_fresh || was_terminal) && !is_waiting)?;
        view.is_fresh = false;
        match form {
            Form::Panel => {
                let message =
                    view.as_message(menu.map_or("", |it| &it.command_keys), !menu.is_some_and(|it| it.keyed));
                self.send_gmcp(id, message);
                return None;
            }
            _ if view.is_quiet => {}
            // The messages come after the map, where the eye is.
            Form::Lines => {
                let mut text = view.glimpse(line_width);
                let session = self.session_mut(id)?;
                text.append(&session.out);
                session.out = text;
            }
            _ => {
                let about = view.about.clone();
                self.tell(id, about);
            }
        }
        self.close_panel(id);
        None
    }
}
