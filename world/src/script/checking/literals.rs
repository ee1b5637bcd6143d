//! What a script spells out that can never work: an id that names nothing, an option that a call does not have, and a
//! library that scripts are not given.

use std::ops::Range;

use magesoul_content::luau::{Call, Token};
use magesoul_content::values::Prose;
use magesoul_content::{Content, PackId, Problem, did_you_mean};
use magesoul_protocol::Style;

use super::super::api::{Entry, Home};
use super::super::manual::{TYPES, entries, parts};
use super::comparisons::unless_among;
use super::{File, IsWanted};

/// The tables of options in which an unknown key is an error when the call is made.
const CLOSED_TYPES: [&str; 8] =
    ["ActOptions", "HarmOptions", "SummonOptions", "EffectOptions", "Deal", "Going", "Picture", "Plan"];

const AUDIENCES: [&str; 5] = ["room", "others", "watchers", "self", "target"];
const FIGURES: [&str; 8] = ["level", "hp", "ac", "wc", "xp", "coins", "bank", "is_player"];

/// Globals that the type checker knows and scripts do not have, each with what to use.
const MISSING_GLOBALS: [(&str, &str); 11] = [
    ("os", "; game.date() gives the real time, and game.now() the calendar's"),
    ("coroutine", "; use wait(), or a timer"),
    ("debug", "; print() writes to the pack's builders"),
    ("_G", "; share values through a module, or keep them with game.data()"),
    ("buffer", ""),
    ("vector", ""),
    ("loadstring", ""),
    ("getfenv", ""),
    ("setfenv", ""),
    ("gcinfo", ""),
    ("newproxy", ""),
];

/// Each `name: Type` at the top level of a list of parameters, or inside a table's type.
pub(super) fn typed_names(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut depth = 0;
    let fields = list.split(move |letter| {
        depth += i32::from("{(".contains(letter)) - i32::from("})".contains(letter));
        letter == ',' && depth == 0
    });
    fields.filter_map(|field| field.trim().split_once(": "))
}

/// What is wrong with `id`, if a parameter or an option of this name takes one.
fn id_fault(content: &Content, pack: PackId, kind: &str, id: &str) -> Option<String> {
    let packs = &content.packs;
    match kind {
        "effect" => content.effects.resolve(packs, pack, id).err(),
        "item" | "take" | "give" => content.items.resolve(packs, pack, id).err(),
        "monster" => content.monsters.resolve(packs, pack, id).err(),
        "quest" | "start" => content.quests.resolve(packs, pack, id).err(),
        "pool" => content.pools.resolve(packs, pack, id).err(),
        "currency" => content.currencies.resolve(packs, pack, id).err(),
        "skill" => content.skills.resolve(packs, pack, id).err(),
        "menu" => content.menus.resolve(packs, pack, id).err(),
        "guild" => content.guilds.resolve(packs, pack, id).err(),
        "scoreboard" => content.scoreboards.resolve(packs, pack, id).err(),
        "resist" | "element" => content.damage.resolve(packs, pack, id).err(),
        "room" => content.rooms.resolve(packs, pack, id).err(),
        "to" => unless_among("audience", id, &AUDIENCES),
        "style" => Style::named(id).is_none().then(|| format!("there is no style `{id}`")),
        "figure" => {
            let stats = content.stats.ids().map(|stat| content.stats.bare_name(stat));
            let skills = content.skills.ids().map(|skill| content.skills.bare_name(skill));
            let pools =
                content.pools.iter().flat_map(|(pool, it)| [content.pools.bare_name(pool), &it.max_figure]);
            let currencies = content.currencies.ids().map(|currency| content.currencies.bare_name(currency));
            let all = FIGURES.into_iter().chain(stats).chain(skills).chain(pools).chain(currencies);
            unless_among("figure", id, &Vec::from_iter(all))
        }
        "advance" => super::super::api::find_step(content, pack, id).err(),
        // `game.room` also finds copies, and the rooms of a pack that may or may not be loaded.
        "any room" => {
            let is_elsewhere =
                id.split_once(':').is_some_and(|(other, _)| content.pack_named(other).is_none());
            let may_be_found = is_elsewhere || id.contains('#') || content.rooms.get(id).is_some();
            id_fault(content, pack, "room", id).filter(|_| !may_be_found)
        }
        _ => None,
    }
}

struct Finder<'a> {
    content: &'a Content,
    file: &'a File<'a>,
    is_wanted: IsWanted<'a>,
    problems: &'a mut Vec<Problem>,
}

impl Finder<'_> {
    fn warn(&mut self, token: usize, why: String) {
        if (self.is_wanted)(self.file.home) {
            self.problems.push(self.file.place(token).warning(why));
        }
    }

    /// An id may be in quotes, or be a field of `tune`.
    fn check_id(&mut self, kind: &str, value: &Range<usize>) {
        match self.file.tokens.all[value.clone()] {
            [Token::Text(id)] => {
                if let Some(why) = id_fault(self.content, self.file.home, kind, id) {
                    self.warn(value.start, why);
                }
            }
            [Token::Name("tune"), Token::Symbol("."), Token::Name(key)] => {
                for script in self.file.uses.iter().filter(|script| (self.is_wanted)(script.pack)) {
                    let id = script.tune.get(key).and_then(|id| id.as_str());
                    let why = id.and_then(|id| id_fault(self.content, script.pack, kind, id));
                    self.problems
                        .extend(why.map(|why| script.place.warning(format!("in `tune.{key}`, {why}"))));
                }
            }
            _ => {}
        }
    }

    fn check_options(&mut self, kind: &str, argument: &Range<usize>) {
        let Some((_, shape)) = TYPES.iter().find(|(name, _)| *name == kind && CLOSED_TYPES.contains(name))
        else {
            return;
        };
        let known = || typed_names(&shape[1..shape.len() - 1]).map(|(name, _)| name);
        let tokens = &self.file.tokens;
        for entry in tokens.table(argument) {
            // A comma inside a function's body would look like the start of another entry.
            if tokens.all[entry.clone()].contains(&Token::Name("function")) {
                return;
            }
            let Some((key, value)) = tokens.field(&entry) else { continue };
            if !known().any(|name| name == key) {
                let hint = Some(did_you_mean(key, known())).filter(|hint| !hint.is_empty());
                let hint =
                    hint.unwrap_or_else(|| format!("; there are {}", Vec::from_iter(known()).join(", ")));
                self.warn(entry.start, format!("there is no option `{key}`{hint}"));
            } else if kind == "Deal" || ["resist", "element", "to", "style"].contains(&key) {
                for id in tokens.table(&value).iter().chain([&value]) {
                    self.check_id(key, id);
                }
            }
        }
    }

    fn check_call(&mut self, call: &Call, entry: &Entry) {
        for ((name, kind), argument) in typed_names(parts(entry.signature).1).zip(&call.arguments) {
            match (call.name, kind.trim_end_matches('?')) {
                ("room", "string") => self.check_id("any room", argument),
                ("figure", "string") => self.check_id("figure", argument),
                ("act", "string") => self.check_template(call),
                (_, "string") => self.check_id(name, argument),
                (_, kind) => self.check_options(kind, argument),
            }
        }
    }

    /// A field that is no role is shown as it stands, unless `values` fills it.
    fn check_template(&mut self, call: &Call) {
        let tokens = &self.file.tokens;
        let may_have_values = call.arguments.get(1).is_some_and(|options| {
            tokens.table(options).is_empty() || tokens.all[options.clone()].contains(&Token::Name("values"))
        });
        if let Some(Err(why)) = self.file.literal(call, 0).filter(|_| !may_have_values).map(Prose::parse) {
            self.warn(call.at, why);
        }
    }

    fn check_globals(&mut self) {
        let tokens = &self.file.tokens;
        for (global, advice) in MISSING_GLOBALS {
            let mentions = || {
                (0..tokens.all.len())
                    .filter(|&at| tokens.all[at] == Token::Name(global) && !tokens.is_member(at))
            };
            let is_used = |at: usize| matches!(tokens.get(at + 1), Some(Token::Symbol("." | "(" | "[")));
            let is_declared =
                |at: usize| !is_used(at) || tokens.get(at.wrapping_sub(1)) == Some(Token::Name("function"));
            if !mentions().any(is_declared) {
                for at in mentions() {
                    self.warn(at, format!("scripts have no `{global}`{advice}"));
                }
            }
        }
    }
}

pub(super) fn faults(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let api = entries();
    let mut problems = Vec::new();
    for file in files {
        let mut finder = Finder { content, file, is_wanted, problems: &mut problems };
        for call in &file.calls {
            let home = match call.table {
                Some("game") => Home::Game,
                None if call.is_method => Home::Thing,
                _ => continue,
            };
            let is_its_home =
                |entry: &&Entry| entry.home == home || (home, entry.home) == (Home::Thing, Home::Grid);
            for entry in api.iter().filter(is_its_home).filter(|entry| parts(entry.signature).0 == call.name)
            {
                finder.check_call(call, entry);
            }
        }
        finder.check_globals();
    }
    problems
}
