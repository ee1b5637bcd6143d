//! What rooms, items and the living look like.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::values::Prose;
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Lock, Switch};

use super::Kept;
use crate::World;
use crate::rules::message::by;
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
        match self.kept_room(id, self.room_of(id)) {
            // Nothing in the room has changed since they saw it, so it is still lit and explored.
            Some(Kept::Description(description)) if detail == Detail::Full && self.realm(id).is_none() => {
                self.tell_text(id, description.clone());
            }
            _ => self.look_afresh(id, detail),
        }
        if detail == Detail::Full {
            self.repeat_menu(id);
            self.redraw(id);
        }
    }

    fn look_afresh(&mut self, id: EntityId, detail: Detail) {
        self.note_explored(id);
        if !self.look_in_realm(id, detail == Detail::Passing) {
            let eye = self.eye(id);
            let room = self.room_of(id);
            if eye.lit {
                self.keep_room(eye, room);
            }
            self.tell_text(id, self.describe_room(eye, room, detail));
        }
    }

    pub(crate) fn describe_room(&self, eye: Eye, room: EntityId, detail: Detail) -> Text {
        if !eye.lit {
            let mut out = Text::new();
            out.styled_line(Style::TITLE, &self.words(message!("looking.darkness")))
                .line(&self.words(message!("looking.too_dark")));
            self.write_exits(&mut out, eye.viewer, room);
            return out;
        }
        match self.kept_room(eye.viewer, room) {
            Some(Kept::Description(description)) if detail == Detail::Full => description.clone(),
            Some(Kept::Listing(listing)) => self.describe_lit_room(eye, room, detail, Some(listing)),
            _ => self.describe_lit_room(eye, room, detail, None),
        }
    }

    /// With no `listing` of what is there, it makes one.
    pub(super) fn describe_lit_room(
        &self,
        eye: Eye,
        room: EntityId,
        detail: Detail,
        listing: Option<&Text>,
    ) -> Text {
        let mut out = Text::with_capacity(ROOM_BYTES);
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
            out.line(&self.words(message!("looking.board", board = &self.content.boards[board].name)));
        }
        match listing {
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
        let language = &self.content.language;
        language.write(out, Style::PLAIN, language.template("looking.exits"), &[]);
        let has_links = self.shows_links(viewer);
        let mut separator = "";
        for (direction, exit) in self.known_exits(viewer, room) {
            let word = self.content.exit_word(direction);
            let end = out.push(separator).push_styled(Style::EXIT, word).as_str().len();
            if has_links {
                out.link(end - word.len().min(end)..end, word);
            }
            if self.exit_lock(exit) != Lock::Open {
                language.write(out, Style::PLAIN, language.template("looking.exit_closed"), &[]);
            }
            separator = ", ";
        }
        if separator.is_empty() {
            out.push(&self.words(message!("looking.no_exit")));
        }
        out.newline();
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
            out.line(&self.words(message!(
                "looking.condition",
                name = self.seen_name(eye, thing),
                condition = self.condition(thing)
            )));
            let used: Vec<_> = self.equipment(thing).map(|item| self.name(item)).collect();
            if !used.is_empty() {
                out.line(&self.words(message!("looking.in_use", items = Value::all(used))));
            }
        }
        out
    }

    fn write_traits(&self, out: &mut Text, eye: Eye, living: EntityId) {
        let armour = self.monster_definition(living).and_then(|monster| monster.armour.as_ref());
        let own = self.monster_definition(living).into_iter().flat_map(|monster| &monster.traits);
        let traits = [
            self.followers
                .get(living)
                .map(|role| message!("looking.serves", owner = self.far_name(eye.viewer, role.owner))),
            armour.map(|armour| message!("looking.armour", armour = self.content.label(armour))),
            self.is_flying(living).then(|| message!("looking.flies")),
        ];
        let traits: Vec<_> = traits.into_iter().flatten().chain(own.map(Value::from)).collect();
        if !traits.is_empty() {
            out.styled_line(
                Style::QUIET,
                &self.words(message!("looking.facts", facts = Value::series(traits))),
            );
        }
    }

    pub(crate) fn condition(&self, living: EntityId) -> Value {
        match self.health(living) {
            _ if self.is_ghost(living) => message!("looking.ghostly"),
            100.. => message!("looking.unhurt"),
            75.. => message!("looking.slightly_hurt"),
            50.. => message!("looking.hurt"),
            20.. => message!("looking.badly_hurt"),
            _ => message!("looking.near_death"),
        }
    }

    fn write_item_facts(&self, out: &mut Text, eye: Eye, item: EntityId) {
        let definition = self.item_definition(item);
        let mut facts = self.item_figures(definition, Some(item));
        if !definition.fixed && definition.weight > 0 {
            facts.push(message!("looking.weight", weight = definition.weight));
        }
        if !facts.is_empty() {
            out.styled_line(
                Style::QUIET,
                &self.words(message!("looking.facts", facts = Value::series(facts))),
            );
        }
        if definition.read.is_some() {
            out.line(&self.words(message!("looking.has_writing")));
        }
        if definition.container.is_some() {
            match (self.items[item].lock, self.items_in(item).next()) {
                (Lock::Open, None) => _ = out.line(&self.words(message!("looking.is_empty"))),
                (Lock::Open, Some(_)) => {
                    self.write_contents(out.line(&self.words(message!("items.holds"))), eye, item)
                }
                (Lock::Closed, _) => _ = out.line(&self.words(message!("looking.is_closed"))),
                (Lock::Locked, _) => _ = out.line(&self.words(message!("looking.is_locked"))),
            }
        }
    }

    /// What an item does for its user, in a few words each.
    pub(crate) fn item_figures(
        &self,
        definition: &magesoul_content::schema::Item,
        made: Option<EntityId>,
    ) -> Vec<Value> {
        let wc = made.map_or(definition.wc.map(i64::from), |item| self.weapon_class(item));
        let as_defined =
            || definition.gives.iter().map(|(figure, &gain)| (figure.as_str(), gain.into())).collect();
        let gains = made.map_or_else(as_defined, |item| self.gains_of(item));
        let mut facts: Vec<_> = wc.map(|wc| message!("looking.weapon_class", wc)).into_iter().collect();
        facts.extend(definition.slot.as_ref().map(|slot| self.content.label(slot).into()));
        facts.extend((definition.ac != 0).then(|| message!("looking.armour_class", ac = definition.ac)));
        facts.extend(gains.into_iter().map(|(figure, gain)| self.gain_in_words(figure, gain)));
        if let Some(food) = &definition.consume {
            let all = std::iter::once((self.content.hp(), food.hp)).chain(food.pools.clone());
            let gains = all
                .filter(|&(pool, gain)| gain > 0 && !self.content.pools[pool].hidden)
                .map(|(pool, gain)| (gain, self.content.label(self.content.pools.bare_name(pool))));
            facts.extend(gains.map(|(gain, points)| message!("looking.heals", gain, points)));
        }
        facts.extend((definition.level > 1).then(|| message!("status.level", level = definition.level)));
        facts
    }

    /// "+2 int", or "+8 hit points".
    pub(crate) fn gain_in_words(&self, figure: &str, gain: i64) -> Value {
        let gain = format!("{gain:+}");
        let words = match figure {
            "ac" => "gains.ac",
            "wc" => "gains.wc",
            "light" => "gains.light",
            "carry" => "gains.carry",
            "recovery" => "gains.recovery",
            "damage" => "gains.damage",
            "haste" => "gains.haste",
            "stride" => "gains.stride",
            "sight" => "gains.sight",
            "range" => "gains.range",
            _ => {
                let pool = self.content.pools.iter().find(|(_, pool)| pool.max_figure == figure);
                return format!("{gain} {}", pool.map_or(self.content.label(figure), |(_, pool)| &pool.name))
                    .into();
            }
        };
        message!(words, gain)
    }
}
