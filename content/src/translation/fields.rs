//! Finding the passages of a TOML file, by the names of their fields.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::passage::{Kind, Passage, is_a_sentence};
use crate::language::Part;
use crate::schema::Direction;
use crate::values::reflow;

/// A test holds this list against the schema.
pub const TEXT_FIELDS: [&str; 36] = [
    "alone", "at", "broken", "chatter", "credits", "deed", "ends", "fizzled", "from", "gauges", "greeting",
    "help", "here", "holds", "joined", "left", "member", "missed", "money", "night", "plural", "read",
    "refusal", "revival", "rumour", "say", "scene", "sky", "starts", "status", "summary", "tell", "text",
    "title", "titles", "traits",
];
/// These hold ids alone, whatever their fields are called.
const PASSED_OVER: [&str; 8] = ["when", "until", "unless", "sheet", "unset", "remove", "rename", "renamed"];
const INFLECTED: [&str; 6] = ["items", "monsters", "doors", "guilds", "boards", "currencies"];

struct Walk<'a> {
    /// The keys on the way to the value in hand.
    path: Vec<&'a str>,
    found: Vec<Passage>,
}

pub(super) fn passages(is_manifest: bool, text: &str) -> Vec<Passage> {
    // Loading reports a file that cannot be read.
    let Ok(table) = DeTable::parse(text) else { return Vec::new() };
    let mut walk = Walk { path: Vec::from_iter(is_manifest.then_some("pack")), found: Vec::new() };
    walk.table(table.get_ref());
    walk.found
}

impl<'a> Walk<'a> {
    /// `items.torch.name`. A definition's own id and its field are enough to tell a text's place.
    fn context(&self, field: &str) -> String {
        match self.path[..] {
            [section, id, _, ..] => format!("{section}.{id}.{field}"),
            _ => self.path.join("."),
        }
    }

    fn add(&mut self, field: &str, text: &str, kind: Kind, span: Range<usize>) {
        if !text.trim().is_empty() {
            self.found.push(Passage::new(self.context(field), text, kind, span));
        }
    }

    fn add_ids(&mut self, part: Part, ids: &str, span: &Range<usize>) {
        let ids = ids.split(',').map(str::trim).filter(|id| !id.is_empty() && !id.contains(':'));
        let id = |id: &str| if part == Part::Label { id.to_owned() } else { id.to_lowercase() };
        self.found.extend(ids.map(|one| Passage::id(part, &id(one), span.clone())));
    }

    /// Only a direction's definition offers its name, and not each exit that has it.
    fn add_exit(&mut self, way: &str, span: &Range<usize>) {
        let way = Direction::new(way);
        if way.for_clients() == way.as_str() {
            self.add_ids(Part::Exit, way.as_str(), span);
        }
    }

    fn table(&mut self, table: &'a DeTable) {
        for (key, value) in table {
            let name: &str = key.get_ref();
            let is_field = self.path.len() != 1
                && !matches!(self.path[..], ["messages", ..] | [.., "details" | "pinned"]);
            let is_of_manifest = self.path == ["pack"];
            if !((is_field || is_of_manifest) && PASSED_OVER.contains(&name)) {
                self.key(name, key.span());
                self.path.push(name);
                self.value(value);
                self.path.pop();
            }
        }
    }

    fn key(&mut self, key: &str, span: Range<usize>) {
        match self.path[..] {
            ["tables" | "messages", ..] => {}
            ["commands" | "socials"] => self.add_ids(Part::Command, &key.replace('_', " "), &span),
            ["menus", _, "choices"] | ["realms", _, "commands"] => self.add_ids(Part::Command, key, &span),
            ["spells"] => self.add_ids(Part::Spell, key, &span),
            ["directions"] => self.add_ids(Part::Exit, Direction::new(key).as_str(), &span),
            ["rooms", _, "exits"] => self.add_exit(key, &span),
            ["stats" | "skills" | "pools" | "scoreboards"]
            | ["rules", "player", "presets"]
            | ["guilds", _, "slots"] => self.add_ids(Part::Label, key, &span),
            ["rooms", _, "details"] => self.add("details", key, Kind::Words, span),
            ["boards", _, "pinned"] => self.add("pinned", key, Kind::Text, span),
            _ => {}
        }
    }

    fn value(&mut self, value: &'a Spanned<DeValue>) {
        match value.get_ref() {
            DeValue::Table(table) => self.table(table),
            DeValue::Array(list) => list.iter().for_each(|entry| self.value(entry)),
            DeValue::String(text) => self.string(text, value.span()),
            _ => {}
        }
    }

    fn string(&mut self, text: &str, span: Range<usize>) {
        let Some((&field, outer)) = self.path.split_last() else { return };
        // The same text has the same translation, however its lines are broken.
        let flowed = if text.contains('\n') { reflow(text) } else { text.to_owned() };
        match (outer, field) {
            (["messages", "words"], _) => self.add(field, text, Kind::Words, span),
            (["messages", "names"], _) => self.add(field, text, Kind::Name, span),
            (["messages", ..], _) => self.add(field, text, Kind::Message, span),
            ([.., "tune"], "verb") => self.add_ids(Part::Verb, text, &span),
            _ if outer.contains(&"tune") || outer.first() == Some(&"tables") => {
                let passage = Passage::new(self.context(field), text, Kind::Text, span);
                self.found.push(Passage { is_optional: !is_a_sentence(text), ..passage });
            }
            ([.., holder @ ("details" | "pinned")], _) => self.add(holder, &flowed, Kind::Text, span),
            (["pack"], "name") | (["realms", _], "help") => {}
            (["rooms", _], "name") => self.add(field, text, Kind::Place, span),
            ([section, _], "name") if INFLECTED.contains(section) => self.add(field, text, Kind::Name, span),
            (["rules", "melee"], "words") | (["pools", _], "short") | (_, "name" | "usage") => {
                self.add(field, &flowed, Kind::Text, span)
            }
            (_, "words") => self.add(field, text, Kind::Words, span),
            (_, "verbs") | (["rules", "melee"], "answers") => self.add_ids(Part::Verb, text, &span),
            (_, "back") => self.add_exit(text, &span),
            (_, "channel" | "channels") => self.add_ids(Part::Channel, text, &span),
            (["rules", ..], "slots" | "seasons" | "command_groups" | "services") | (_, "armour") => {
                self.add_ids(Part::Label, text, &span)
            }
            (["commands", _], "group") => {
                self.found.push(Passage { is_optional: true, ..Passage::id(Part::Label, text, span) })
            }
            _ if TEXT_FIELDS.contains(&field) => self.add(field, &flowed, Kind::Text, span),
            _ => {}
        }
    }
}

/// `text` as a TOML string with `breaks` line ends that are no part of it, so that what follows keeps its line.
pub(super) fn quoted(text: &str, breaks: usize) -> String {
    let line = serde_json::Value::from(text).to_string().replace('\u{7f}', "");
    if breaks == 0 { line } else { format!("\"\"{}\\{}\"\"\"", &line[..line.len() - 1], "\n".repeat(breaks)) }
}
