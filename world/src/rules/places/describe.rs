//! What rooms, items and the living look like.

use magesoul_content::values::Prose;
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Lock, Switch};

use crate::World;
use crate::rules::message::{by, capitalised, listed};
use crate::rules::sight::Eye;

/// Enough for most rooms, so that the text need not grow.
const ROOM_BYTES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// On arriving, when `brief` leaves out the text.
    Passing,
    Full,
}

impl World {
    pub(crate) fn prose(&self, eye: Eye, prose: &Prose) -> Text {
        self.sentence(eye, prose, &by(eye.viewer))
    }

    /// Shows a player where they are, in their realm's way if it has one.
    pub(crate) fn look_around(&mut self, id: EntityId, detail: Detail) {
        self.note_explored(id);
        if !self.look_in_realm(id, detail == Detail::Passing) {
            let eye = self.eye(id);
            let room = self.room_of(id);
            if eye.lit {
                self.keep_listing(eye, room);
            }
            self.tell(id, self.describe_room(eye, room, detail));
        }
        if detail == Detail::Full {
            self.repeat_menu(id);
            self.redraw(id);
        }
    }

    pub(crate) fn describe_room(&self, eye: Eye, room: EntityId, detail: Detail) -> Text {
        let mut out = Text::with_capacity(ROOM_BYTES);
        if !eye.lit {
            out.styled_line(Style::TITLE, "Darkness")
                .line("It is too dark to see. You can only feel for the ways out.");
            self.write_exits(&mut out, eye.viewer, room);
            return out;
        }
        let definition = self.room_definition(room);
        out.styled_line(Style::TITLE, self.name(room).as_str());
        let is_brief = || {
            self.clients.get(eye.viewer).is_some_and(|client| client.hurrying)
                || self.has_switch(eye.viewer, Switch::Brief)
        };
        if detail == Detail::Full || !is_brief() {
            match &self.entities[room].text {
                Some(own) => _ = out.push(own),
                None => self.write_sentence(&mut out, eye, &definition.text, &by(eye.viewer)),
            }
            if let Some(night) = definition.night.as_ref().filter(|_| self.is_night_at(room)) {
                out.push(" ").append(&self.prose(eye, night));
            }
            for remark in definition.remarks.iter().filter(|remark| self.holds(eye.viewer, &remark.when)) {
                out.push(" ").append(&self.prose(eye, &remark.text));
            }
            out.end_line();
        }
        self.write_exits(&mut out, eye.viewer, room);
        if let Some(board) = definition.board {
            out.line(&capitalised(&format!(
                "{} hangs here. Type 'board' to see its notes.",
                self.content.boards[board].name
            )));
        }
        match self.kept_listing(eye, room) {
            Some(listing) => _ = out.append(listing),
            None => self.write_listing(&mut out, eye, room),
        }
        out
    }

    /// Shows the room to someone who has just made a light in the dark.
    pub(crate) fn look_if_newly_lit(&mut self, id: EntityId, was_lit: bool) {
        if !was_lit && self.exists(id) && self.is_lit(id) {
            self.look_around(id, Detail::Full);
        }
    }

    fn write_exits(&self, out: &mut Text, viewer: EntityId, room: EntityId) {
        out.push("Exits: ");
        let mut separator = "";
        for (direction, exit) in self.known_exits(viewer, room) {
            out.push(separator).push_styled(Style::EXIT, direction.as_str());
            out.push(if self.exit_lock(exit) == Lock::Open { "" } else { " (closed)" });
            separator = ", ";
        }
        out.line(if separator.is_empty() { "none" } else { "" });
    }

    pub(crate) fn describe_thing(&self, eye: Eye, thing: EntityId) -> Text {
        let mut out = Text::new();
        match (&self.entities[thing].text, self.monster_definition(thing), self.preferences.get(thing)) {
            (Some(own), ..) => out.push(own),
            (_, Some(monster), _) => out.append(&self.prose(eye, &monster.text)),
            (_, _, Some(preferences)) => {
                out.styled_line(Style::BOLD, &self.full_title(thing));
                out.push(preferences.description.as_deref().unwrap_or_default())
            }
            _ => out.append(&self.prose(eye, &self.item_definition(thing).text)),
        };
        out.end_line();
        if self.items.contains_key(thing) {
            self.write_item_facts(&mut out, eye, thing);
        } else {
            self.write_traits(&mut out, eye, thing);
            out.line(&capitalised(&format!("{} is {}.", self.the_name(eye, thing), self.condition(thing))));
            let used: Vec<_> = self.equipment(thing).map(|item| self.name(item).as_str()).collect();
            if !used.is_empty() {
                out.line(&format!("In use: {}.", listed(&used)));
            }
        }
        out
    }

    fn write_traits(&self, out: &mut Text, eye: Eye, living: EntityId) {
        let armour = self.monster_definition(living).and_then(|monster| monster.armour.as_ref());
        let traits = [
            self.followers
                .get(living)
                .map(|role| format!("serves {}", self.far_name(eye.viewer, role.owner))),
            armour.map(|armour| format!("{armour} armour")),
            self.is_flying(living).then(|| "flies".into()),
            self.is_mechanical(living).then(|| "mechanical".into()),
        ];
        let traits: Vec<_> = traits.into_iter().flatten().collect();
        if !traits.is_empty() {
            out.styled_line(Style::QUIET, &capitalised(&format!("{}.", traits.join(", "))));
        }
    }

    pub(crate) fn condition(&self, living: EntityId) -> &'static str {
        match self.health(living) {
            _ if self.is_ghost(living) => "no more than a mist",
            100.. => "unhurt",
            75.. => "slightly hurt",
            50.. => "hurt",
            20.. => "badly hurt",
            _ => "near death",
        }
    }

    fn write_item_facts(&self, out: &mut Text, eye: Eye, item: EntityId) {
        let definition = self.item_definition(item);
        let mut facts = self.item_figures(definition, self.weapon_class(item));
        if !definition.fixed && definition.weight > 0 {
            facts.push(format!("weight {}", definition.weight));
        }
        if !facts.is_empty() {
            out.styled_line(Style::QUIET, &capitalised(&format!("{}.", facts.join(", "))));
        }
        if definition.read.is_some() {
            out.line("There is writing on it to 'read'.");
        }
        if definition.container.is_some() {
            match (self.items[item].lock, self.items_in(item).next()) {
                (Lock::Open, None) => _ = out.line("It is empty."),
                (Lock::Open, Some(_)) => self.write_contents(out.line("It holds:"), eye, item),
                (Lock::Closed, _) => _ = out.line("It is closed."),
                (Lock::Locked, _) => _ = out.line("It is locked."),
            }
        }
    }

    /// What an item does for its user, in a few words each.
    pub(crate) fn item_figures(
        &self,
        definition: &magesoul_content::schema::Item,
        wc: Option<i64>,
    ) -> Vec<String> {
        let mut facts: Vec<_> = wc.map(|wc| format!("weapon class {wc}")).into_iter().collect();
        facts.extend(definition.slot.clone());
        facts.extend((definition.ac != 0).then(|| format!("armour class {}", definition.ac)));
        facts.extend(definition.gives.iter().map(|(figure, gain)| format!("{gain:+} {figure}")));
        if let Some(food) = &definition.consume {
            let all = std::iter::once((self.content.hp(), food.hp)).chain(food.pools.clone());
            let gains = all
                .filter(|&(_, gain)| gain > 0)
                .map(|(pool, gain)| (gain, self.content.pools.bare_name(pool)));
            facts.extend(gains.map(|(gain, points)| format!("heals {gain} {points}")));
        }
        facts.extend((definition.level > 1).then(|| format!("level {}", definition.level)));
        facts
    }
}
