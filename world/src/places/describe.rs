//! What rooms, items and the living look like.

use indexmap::IndexMap;
use magesoul_content::values::{Prose, Span};
use magesoul_protocol::{Style, Text};

use crate::World;
use crate::entity::{EntityId, Lock, Use};
use crate::message::{by, capitalised, listed};
use crate::player::Switch;
use crate::sight::Eye;
use crate::timers::Alarm;

/// Lines past this many in one list are counted, not shown.
const MAX_LISTED: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// On arriving, when `brief` leaves out the text.
    Passing,
    Full,
}

/// Writes equal lines once, with their number.
fn write_grouped(out: &mut Text, indent: &str, lines: impl Iterator<Item = Text>) {
    let mut groups: IndexMap<String, (Text, usize)> = IndexMap::new();
    for line in lines {
        groups.entry(line.as_str().to_owned()).or_insert((line, 0)).1 += 1;
    }
    for (line, count) in groups.values().take(MAX_LISTED) {
        out.push(indent).append(line).line(&if *count > 1 { format!(" ({count})") } else { String::new() });
    }
    let more: usize = groups.values().skip(MAX_LISTED).map(|(_, count)| count).sum();
    if more > 0 {
        out.push(indent).line(&format!("There are {more} more."));
    }
}

impl World {
    pub(crate) fn prose(&self, eye: Eye, prose: &Prose) -> Text {
        self.sentence(eye, prose, &by(eye.viewer))
    }

    pub(crate) fn describe_room(&self, eye: Eye, room: EntityId, detail: Detail) -> Text {
        let mut out = Text::new();
        if !eye.lit {
            out.styled_line(Style::TITLE, "Darkness")
                .line("It is too dark to see. You can only feel for the ways out.");
            self.write_exits(&mut out, eye.viewer, room);
            return out;
        }
        let definition = self.room_definition(room);
        out.styled_line(Style::TITLE, self.name(room).as_str());
        if detail == Detail::Full
            || !self
                .players
                .get(eye.viewer)
                .is_some_and(|player| player.hurrying || player.has(Switch::Brief))
        {
            out.append(&self.prose(eye, &definition.text));
            if let Some(night) = definition.night.as_ref().filter(|_| self.date().night) {
                out.push(" ").append(&self.prose(eye, night));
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
        write_grouped(
            &mut out,
            "",
            self.items_in(room)
                .filter(|&item| self.sees(eye, item))
                .filter_map(|item| self.item_line(eye, item)),
        );
        let others = self.livings_in(room).filter(|&other| other != eye.viewer && self.sees(eye, other));
        write_grouped(&mut out, "", others.map(|other| self.living_line(eye, other)));
        out
    }

    /// Shows the room to someone who has just made a light in the dark.
    pub(crate) fn look_if_newly_lit(&mut self, id: EntityId, was_lit: bool) {
        if !was_lit && self.exists(id) && self.is_lit(id) {
            self.note_explored(id);
            self.tell(id, self.describe_room(self.eye(id), self.room_of(id), Detail::Full));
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

    /// Nothing for scenery, whose `here` is empty because the room's text covers it.
    fn item_line(&self, eye: Eye, item: EntityId) -> Option<Text> {
        let definition = self.item_definition(item);
        let as_built = self.entities[item].name.is_none() && (definition.fixed || !self.items[item].placed);
        match definition.here.as_ref().filter(|_| as_built) {
            Some(here) => (!here.is_empty()).then(|| self.prose(eye, here)),
            None => Some(format!("You see {} here.", self.name(item)).into()),
        }
    }

    fn living_line(&self, eye: Eye, other: EntityId) -> Text {
        let name = capitalised(&self.a_name(eye, other));
        let here = self.monster_definition(other).and_then(|monster| monster.here.as_ref());
        let mut line = match (self.livings[other].foes.first(), here) {
            (Some(&foe), _) => {
                let foe = if foe == eye.viewer { "you".into() } else { self.the_name(eye, foe) };
                Text::styled(Style::DANGER, &format!("{name} is here, fighting {foe}."))
            }
            (None, Some(here)) => self.sentence(eye, here, &by(eye.viewer).style(Style::LIVING)),
            (None, None) => Text::styled(Style::LIVING, &format!("{name} is here.")),
        };
        let player = self.players.get(other);
        let states = [
            (self.is_held(other), " (held)"),
            (self.has_effect_that(other, |effect| effect.hides), " (invisible)"),
            (player.is_some_and(|player| player.resting), " (resting)"),
            (player.is_some_and(|player| player.afk.is_some()), " (away)"),
            (player.is_some_and(|player| player.session.is_none()), " (link lost)"),
        ];
        states.iter().filter(|(holds, _)| *holds).for_each(|(_, state)| _ = line.push(state));
        line
    }

    pub(crate) fn describe_thing(&self, eye: Eye, thing: EntityId) -> Text {
        let mut out = Text::new();
        match (&self.entities[thing].text, self.monster_definition(thing), self.players.get(thing)) {
            (Some(own), ..) => out.push(own),
            (_, Some(monster), _) => out.append(&self.prose(eye, &monster.text)),
            (_, _, Some(player)) => {
                out.styled_line(Style::BOLD, &self.full_title(thing));
                out.push(player.preferences.description.as_deref().unwrap_or_default())
            }
            _ => out.append(&self.prose(eye, &self.item_definition(thing).text)),
        };
        out.end_line();
        if self.items.contains_key(thing) {
            self.write_item_facts(&mut out, eye, thing);
        } else {
            out.line(&capitalised(&format!("{} is {}.", self.the_name(eye, thing), self.condition(thing))));
            let used: Vec<_> = self.equipment(thing).map(|item| self.name(item).as_str()).collect();
            if !used.is_empty() {
                out.line(&format!("In use: {}.", listed(&used)));
            }
        }
        out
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
        facts.extend(definition.slot.iter().map(|slot| format!("{slot}, armour class {}", definition.ac)));
        facts.extend(definition.gives.iter().map(|(figure, gain)| format!("{gain:+} {figure}")));
        if let Some(food) = &definition.consume {
            let gains = [(food.hp, "hp"), (food.sp, "sp")].into_iter().filter(|(gain, _)| *gain > 0);
            facts.extend(gains.map(|(gain, points)| format!("heals {gain} {points}")));
        }
        facts.extend((definition.level > 1).then(|| format!("level {}", definition.level)));
        facts
    }

    pub(crate) fn write_contents(&self, out: &mut Text, eye: Eye, holder: EntityId) {
        let line = |item: EntityId| {
            let state = match self.items[item].used {
                Use::Worn => " (worn)".into(),
                Use::Wielded => " (wielded)".into(),
                Use::Carried if self.items[item].burning => {
                    format!(" (lit, {} left)", Span(self.time_left(item, Alarm::Expires).unwrap_or(0)))
                }
                Use::Carried => match (self.items[item].paused, self.item_definition(item).fuel) {
                    (Some(left), Some(full)) if left < full.0 => format!(" ({} left)", Span(left)),
                    _ => String::new(),
                },
            };
            Text::from(format!("{}{state}", self.a_name(eye, item)))
        };
        write_grouped(out, "  ", self.items_in(holder).map(line));
    }
}
