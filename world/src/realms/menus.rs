//! The menu that a player has open.

use magesoul_content::{Id, schema};
use magesoul_protocol::{Style, Text};

use crate::World;
use crate::entity::EntityId;
use crate::message::Outcome;
use crate::player::Switch;

/// The property that saves it. Those of packs all hold a colon.
const MENU: &str = "menu";

impl World {
    pub(crate) fn menu(&self, id: EntityId) -> Option<Id<schema::Menu>> {
        self.content.menus.get(self.entities[id].properties.get(MENU)?.as_str()?)
    }

    pub(crate) fn set_menu(&mut self, id: EntityId, menu: Option<Id<schema::Menu>>) {
        if self.menu(id) == menu {
            return;
        }
        // A client's panel says what the menu does with keys.
        if self.has_screen(id) {
            self.players[id].view.iter_mut().for_each(|view| view.is_fresh = true);
        }
        let properties = &mut self.entities[id].properties;
        _ = match menu {
            Some(menu) => properties.insert(MENU.into(), self.content.menus.name(menu).into()),
            None => properties.remove(MENU),
        };
        self.touch(id);
        self.realms.unsettled.insert(id);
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
        let (mut line, mut separator) = (Text::new(), "Choose: ");
        for (name, choice) in choices.filter(|(_, choice)| !choice.unlisted && !choice.admin) {
            line.push_styled(Style::QUIET, std::mem::replace(&mut separator, ", "));
            choice
                .short_key()
                .into_iter()
                .for_each(|key| _ = line.push_styled(Style::QUIET, &format!("{key}) ")));
            line.push_styled(Style::COMMAND, name);
        }
        line
    }

    /// One that opens and closes within a task is never shown.
    pub(super) fn show_new_menu(&mut self, id: EntityId) {
        let name = self.menu(id).map(|menu| self.content.menus.name(menu).to_owned());
        let player = &mut self.players[id];
        if std::mem::replace(&mut player.shown_menu, name) != player.shown_menu && !player.has(Switch::Brief)
        {
            self.tell(id, self.menu_line(id));
        }
    }

    /// Has the menu shown at the end of this task, even if it has been before.
    pub(crate) fn repeat_menu(&mut self, id: EntityId) {
        if self.menu(id).is_some() {
            self.players[id].shown_menu = None;
            self.realms.unsettled.insert(id);
        }
    }
}
