//! Words in a reaction that nothing will ever say: commands, steps, directions, verbs and tags.

use std::collections::{BTreeSet, HashSet};

use magesoul_content::schema::{Hook, Reaction};
use magesoul_content::{Cause, Content, Problem, did_you_mean};

use super::comparisons::{steps, unless_among};
use super::{File, IsWanted};
use crate::parser::first_word;

pub(super) fn faults(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let mut problems = unknown_commands(content, is_wanted);
    problems.extend(unknown_triggers(content, files, is_wanted));
    problems.extend(unknown_tags(content, files, is_wanted));
    problems
}

fn reactions_to<'a>(
    content: &'a Content,
    is_wanted: IsWanted<'a>,
    hooks: &'a [Hook],
) -> impl Iterator<Item = (&'a magesoul_content::Place, &'a Reaction)> {
    let lists = content.reaction_lists().filter(move |list| is_wanted(list.pack));
    let lists = lists.filter(|list| matches!(list.cause, Cause::Hook(hook) if hooks.contains(&hook)));
    lists.flat_map(|list| list.reactions.iter().map(move |reaction| (list.place, reaction)))
}

/// Any text in a script may be an exit that it adds, or a verb that it has.
fn unknown_triggers(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    const MOVES: [Hook; 5] = [Hook::BeforeLeave, Hook::BeforeEnter, Hook::Leave, Hook::Enter, Hook::Move];
    let mut problems = Vec::new();
    let mut check = |hooks: &[Hook], noun: &str, known: &dyn Fn() -> Vec<String>| {
        let words = reactions_to(content, is_wanted, hooks).flat_map(|(place, reaction)| {
            let words = if noun == "verb" { &reaction.verbs } else { &reaction.words };
            words.iter().map(move |word| (place, word))
        });
        let words: Vec<_> = words.collect();
        let known = if words.is_empty() { BTreeSet::new() } else { BTreeSet::from_iter(known()) };
        for (place, word) in words.into_iter().filter(|(_, word)| !known.contains(*word)) {
            let hint = did_you_mean(word, known.iter().map(String::as_str));
            problems.push(place.warning(format!("there is no {noun} `{word}`{hint}")));
        }
    };
    let tuned =
        || content.scripts.iter().flat_map(|script| script.tune.values().filter_map(|it| it.as_str()));
    let of_scripts = || files.iter().flat_map(|file| file.tokens.texts()).chain(tuned());
    check(&[Hook::Quest], "step", &|| steps(content).into_iter().map(str::to_owned).collect());
    check(&MOVES, "exit", &|| exits(content).chain(of_scripts()).map(str::to_owned).collect());
    check(&[Hook::Action], "verb", &|| {
        crate::commands::verbs_of(content).chain(of_scripts().map(str::to_owned)).collect()
    });
    problems
}

fn exits(content: &Content) -> impl Iterator<Item = &str> {
    content.rooms.iter().flat_map(|(_, room)| room.exits.keys()).map(|way| way.as_str())
}

fn unknown_tags(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let of_items = content.items.iter().flat_map(|(_, item)| &item.tags);
    let of_monsters = content.monsters.iter().flat_map(|(_, monster)| &monster.tags);
    let of_rooms = content.rooms.iter().flat_map(|(_, room)| &room.tags);
    let tags: BTreeSet<_> = of_items.chain(of_monsters).chain(of_rooms).map(String::as_str).collect();
    let tags = Vec::from_iter(tags);

    let of_reactions = content.reaction_lists().flat_map(|list| {
        list.reactions
            .iter()
            .filter_map(move |reaction| Some((list.pack, list.place, reaction.tag.as_ref()?)))
    });
    let of_conditions = content.conditions().flat_map(|(pack, place, when)| {
        when.has_tagged.iter().chain(&when.room_tagged).map(move |tag| (pack, place, tag))
    });
    let mut problems = Vec::new();
    for (_, place, tag) in of_reactions.chain(of_conditions).filter(|(pack, ..)| is_wanted(*pack)) {
        problems.extend(unless_among("tag", tag, &tags).map(|why| place.warning(why)));
    }
    for file in files.iter().filter(|file| is_wanted(file.home)) {
        for call in file.calls.iter().filter(|call| call.is_method && call.name == "has_tag") {
            // A script may ask for a tag that only other packs will use, so only a near miss is warned of.
            let is_near = |tag: &&str| !did_you_mean(tag, tags.iter().copied()).is_empty();
            let why = file.literal(call, 0).filter(is_near).and_then(|tag| unless_among("tag", tag, &tags));
            problems.extend(why.map(|why| file.place(call.at).warning(why)));
        }
    }
    problems
}

fn unknown_commands(content: &Content, is_wanted: IsWanted) -> Vec<Problem> {
    let lines = content.reaction_lists().filter(|list| is_wanted(list.pack)).flat_map(|list| {
        let lines = list.reactions.iter().flat_map(|reaction| &reaction.does);
        lines.map(move |line| (list.place, first_word(line).0.to_lowercase()))
    });
    let is_monsters_word = crate::commands::knows_monsters_words(content);
    let mut lines = lines.filter(|(_, word)| !is_monsters_word(word)).peekable();
    let exits: HashSet<_> = lines.peek().is_some().then(|| exits(content)).into_iter().flatten().collect();
    let unknown = lines.filter(|(_, word)| !exits.contains(word.as_str()));
    unknown
        .map(|(place, word)| {
            place.warning(format!("a monster has no command `{word}`; write each word of `does` in full"))
        })
        .collect()
}
