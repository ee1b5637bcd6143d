//! Comparisons that can never be true, since a call or an event never gives that text.

use magesoul_content::{Content, PackId, Problem, did_you_mean};

use super::{File, IsWanted};

const KINDS: [&str; 4] = ["room", "item", "monster", "player"];
const WAYS_TO_MOVE: [&str; 4] = ["walk", "flee", "magic", "placed"];

/// The methods that give a `pack:name`.
const ID_METHODS: [&str; 4] = ["definition", "guild", "realm", "menu"];

pub(super) fn unless_among(noun: &str, text: &str, known: &[&str]) -> Option<String> {
    let hint = || did_you_mean(text, known.iter().copied());
    (!known.contains(&text)).then(|| format!("there is no {noun} `{text}`{}", hint()))
}

/// `ids` are all that it could be. One of a pack that is not loaded may yet be right.
fn unless_an_id(content: &Content, pack: PackId, text: &str, ids: &[&str]) -> Option<String> {
    match text.split_once(':') {
        None => {
            Some(format!("this is always a `pack:name`; write \"{}\"", content.packs[pack].qualify(text)))
        }
        Some((other, _)) => content.pack_named(other).and_then(|_| unless_among("id", text, ids)),
    }
}

/// What is wrong with comparing a field of an event with `text`.
pub(super) fn of_field(content: &Content, pack: PackId, field: &str, text: &str) -> Option<String> {
    let quests = &content.quests;
    match field {
        "how" => unless_among("way to move", text, &WAYS_TO_MOVE),
        "quest" => unless_an_id(content, pack, text, &Vec::from_iter(quests.ids().map(|id| quests.name(id)))),
        "step" => unless_among("step", text, &steps(content)),
        _ => None,
    }
}

pub(super) fn steps(content: &Content) -> Vec<&str> {
    let steps = content.quests.iter().flat_map(|(_, quest)| &quest.steps);
    steps.map(|step| step.id.as_str()).chain(["done"]).collect()
}

fn of_method(content: &Content, pack: PackId, method: &str, text: &str) -> Option<String> {
    let Content { rooms, items, monsters, guilds, realms, menus, .. } = content;
    if method == "kind" {
        return unless_among("kind", text, &KINDS);
    }
    let is_known = rooms.get(text).is_some()
        || items.get(text).is_some()
        || monsters.get(text).is_some()
        || guilds.get(text).is_some()
        || realms.get(text).is_some()
        || menus.get(text).is_some();
    if is_known || !ID_METHODS.contains(&method) { None } else { unless_an_id(content, pack, text, &[]) }
}

pub(super) fn faults(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in files.iter().filter(|file| is_wanted(file.home)) {
        for call in file.calls.iter().filter(|call| call.is_method && call.arguments.is_empty()) {
            let text = file.tokens.compared_at(call.at + 3);
            let why = text.and_then(|text| of_method(content, file.home, call.name, text));
            problems.extend(why.map(|why| file.place(call.at).warning(why)));
        }
    }
    problems
}
