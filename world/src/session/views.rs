//! What a script has drawn for a player, and the form that each kind of client gets it in.

use std::sync::Arc;

use magesoul_protocol::render::{self, Depth};
use magesoul_protocol::screen::text_of;
use magesoul_protocol::{Cell, Gmcp, Module, Screen, Text};
use serde_json::json;

use crate::World;
use crate::entity::EntityId;
use crate::player::Switch;

/// How far a line-only client is shown to each side of the focus, in columns and rows.
const GLIMPSE: (usize, usize) = (24, 5);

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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Terminal,
    /// A client draws it from GMCP.
    Panel,
    Lines,
    Words,
}

impl View {
    /// With the blank margins cut off.
    fn glimpse(&self) -> Text {
        let ((x, y), (width, _)) = (self.cells.cursor, self.cells.size());
        let (columns, rows) = if self.is_whole { (usize::MAX, usize::MAX) } else { GLIMPSE };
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
        let (first, last) = (
            near.iter().position(|row| start(row).is_some()),
            near.iter().rposition(|row| start(row).is_some()),
        );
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
        let (width, cursor) = (self.cells.size().0, self.cells.cursor);
        let body = json!({ "rows": rows.collect::<Vec<_>>(), "width": width, "cursor": cursor, "command_keys": keys, "reading": is_reading });
        Gmcp::new("Client.Screen", &body)
    }
}

impl World {
    pub(super) fn form_of_view(&self, id: EntityId) -> Form {
        let (player, abilities) =
            (&self.players[id], self.session(id).map(|session| session.abilities).unwrap_or_default());
        let fits = |view: &View| {
            let (width, height) = view.cells.size();
            // Nothing is drawn in the last column, where terminals differ about wrapping.
            width < abilities.window.width.into()
                && height + view.lines.len() < abilities.window.height.into()
        };
        let is_diverted =
            self.session(id).is_some_and(|session| !session.modes.is_empty() || session.dialogue.is_some());
        match () {
            _ if player.has(Switch::Reader) => Form::Words,
            _ if player.has(Switch::Linemode) => Form::Lines,
            _ if abilities.wants(Module::Screen) => Form::Panel,
            _ if abilities.draws && !is_diverted && player.view.as_deref().is_some_and(fits) => {
                Form::Terminal
            }
            _ => Form::Lines,
        }
    }

    pub(crate) fn has_screen(&self, id: EntityId) -> bool {
        matches!(self.form_of_view(id), Form::Terminal | Form::Panel)
    }

    pub(super) fn stir_screen(&mut self, id: EntityId) {
        self.players[id].session.map(|session| self.outlet(session));
    }

    pub(crate) fn set_view(&mut self, id: EntityId, view: Option<View>) {
        let old = std::mem::replace(&mut self.players[id].view, view.map(Box::new));
        match &mut self.players[id].view {
            Some(new) => new.is_quiet &= old.is_none_or(|old| old.is_quiet || !old.is_fresh),
            None if old.is_some() => self.close_panel(id),
            None => return,
        }
        self.realms.unsettled.insert(id);
        self.stir_screen(id);
    }

    fn close_panel(&mut self, id: EntityId) {
        if self.session(id).is_some_and(|session| session.abilities.wants(Module::Screen)) {
            self.send_gmcp(id, Gmcp::new("Client.Screen", &json!({ "rows": [] })));
        }
    }

    /// Has the view shown again, in full.
    pub(crate) fn redraw(&mut self, id: EntityId) {
        if let Some(view) = &mut self.players[id].view {
            (view.is_fresh, view.is_quiet) = (true, false);
            self.session_mut(id)
                .and_then(|session| session.console.as_mut())
                .into_iter()
                .for_each(|it| it.is_spoilt = true);
            self.stir_screen(id);
        }
    }

    /// Adds the view to the frame that is being made. Only a terminal gets it as a screen.
    pub(super) fn show_view(&mut self, id: EntityId) -> Option<Arc<Screen>> {
        let form = self.form_of_view(id);
        if form == Form::Terminal {
            return self.compose_screen(id);
        }
        let was_terminal = self.close_console(id);
        let (menu, is_in_mode) = (
            self.menu(id).map(|menu| &self.content.menus[menu]),
            self.session(id).is_some_and(|it| !it.modes.is_empty()),
        );
        let view =
            self.players[id].view.as_mut().filter(|view| (view.is_fresh || was_terminal) && !is_in_mode)?;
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
                let mut text = view.glimpse();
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
