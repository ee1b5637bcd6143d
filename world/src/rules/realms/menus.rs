//! The menu that a player has open.

use magesoul_content::language::Part;
use magesoul_content::{Id, message, schema};
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Switch};

use crate::World;
use crate::rules::message::Outcome;

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

impl World {
    pub(crate) fn menu(&self, id: EntityId) -> Option<Id<schema::Menu>> {
        self.players.get(id)?.menu.filter(|menu| menu.is_defined())
    }

    pub(crate) fn set_menu(&mut self, id: EntityId, menu: Option<Id<schema::Menu>>) {
        if self.menu(id) == menu {
            return;
        }
        // A client's panel says what the menu does with keys.
        if self.has_screen(id)
            && let Some(view) = &mut self.clients[id].view
        {
            view.is_fresh = true;
        }
        self.state.players[id].menu = menu;
        self.state.players[id].menu_question = None;
        self.state.players[id].number_goes_to = None;
        self.pending.statuses.insert(id);
    }

    /// The question is shown when the task ends, even if the same one was open before.
    pub(crate) fn ask_with_menu(&mut self, id: EntityId, question: String, menu: Id<schema::Menu>) {
        self.set_menu(id, Some(menu));
        self.state.players[id].menu_question = Some(question);
        self.repeat_menu(id);
    }

    /// Whether the menu lets its player go, or quit.
    pub(crate) fn may_leave_menu(&self, id: EntityId) -> Outcome {
        self.menu(id)
            .and_then(|menu| self.content.menus[menu].holds.clone())
            .map_or(Ok(()), |why| Err(why.into()))
    }

    /// The open menu's choices on one line, each after its short key.
    pub(crate) fn menu_line(&self, id: EntityId) -> Text {
        let choices = self.menu(id).into_iter().flat_map(|menu| &self.content.menus[menu].choices);
        let mut line = Text::new();
        let opening = self.words(message!("menus.choose"));
        let mut separator = opening.as_str();
        for (name, choice) in choices.filter(|(_, choice)| !choice.unlisted && !choice.admin) {
            line.push_styled(Style::QUIET, std::mem::replace(&mut separator, ", "));
            if let Some(key) = choice.short_key() {
                line.push_styled(Style::QUIET, &format!("{key}) "));
            }
            line.push_styled(Style::COMMAND, self.content.vocabulary.shown(Part::Command, name));
        }
        line
    }

    /// One that opens and closes within a task is never shown.
    pub(super) fn show_new_menu(&mut self, id: EntityId) {
        let name = self.menu(id).map(|menu| self.content.menus.name(menu).to_owned());
        if self.clients[id].shown_menu == name {
            return;
        }
        self.clients[id].shown_menu = name;
        if let Some(question) = self.players[id].menu_question.clone() {
            self.tell_styled(id, Style::BOLD, &question);
        }
        if !self.has_switch(id, Switch::Brief) {
            self.tell(id, self.menu_line(id));
        }
    }

    /// Has the menu shown at the end of this task, even if it has been before.
    pub(crate) fn repeat_menu(&mut self, id: EntityId) {
        if self.menu(id).is_some() {
            self.restore_menu_numbers(id);
            self.clients[id].shown_menu = None;
            self.pending.statuses.insert(id);
        }
    }

    /// Gives numbers back to a menu that has its own. Says whether a list had taken them.
    pub(crate) fn restore_menu_numbers(&mut self, id: EntityId) -> bool {
        if self.players[id].number_goes_to.is_none() {
            return false;
        }
        let mut choices =
            self.menu(id).into_iter().flat_map(|menu| self.content.menus[menu].choices.values());
        let has_numbers = choices.any(|choice| choice.keys.iter().any(is_number));
        has_numbers && self.state.players[id].number_goes_to.take().is_some()
    }
}
