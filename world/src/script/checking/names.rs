//! Names that one place uses and no other supplies: marks, flags, the moments of `base:library/hooks`, scripts' own
//! files, and the commands in a reaction's `does`.

use std::collections::{BTreeSet, HashSet};

use magesoul_content::schema::Reaction;
use magesoul_content::{Content, PackId, Place, Problem, did_you_mean};
use serde_json::Value as Json;

use super::tokens::{Call, Token};
use super::{File, IsWanted};
use crate::parser::first_word;

/// Files in these folders are there for other packs to use.
const OFFERED: [&str; 2] = ["behaviours/", "library/"];

pub(super) fn faults(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let mut problems = unnamed_files(content, files, is_wanted);
    for kind in [Note::Mark, Note::Flag] {
        problems.extend(never_given(content, files, is_wanted, kind));
    }
    for own in files.chunk_by(|one, other| one.home == other.home).filter(|own| is_wanted(own[0].home)) {
        problems.extend(stray_moments(own));
    }
    problems.extend(unknown_commands(content, is_wanted));
    problems
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Mark,
    Flag,
}

impl Note {
    /// It is also the name of the call that gives one.
    fn noun(self) -> &'static str {
        if self == Note::Mark { "mark" } else { "flag" }
    }

    fn is_called(self, call: &Call, prefix: &str) -> bool {
        let is_its_receiver = if self == Note::Mark { call.is_method } else { call.table == Some("game") };
        is_its_receiver && call.name.strip_prefix(prefix) == Some(self.noun())
    }

    fn given_by(self, reaction: &Reaction) -> impl Iterator<Item = &str> {
        let names =
            if self == Note::Mark { [&reaction.once, &reaction.mark] } else { [&reaction.flag, &None] };
        names.into_iter().flatten().map(|name| name.0.as_str())
    }
}

/// The names that are given, and the packs whose scripts give some that are worked out as they run.
fn given(content: &Content, files: &[File], kind: Note) -> (BTreeSet<String>, HashSet<PackId>) {
    let of_reactions =
        content.reaction_lists().flat_map(|list| list.reactions).flat_map(|it| kind.given_by(it));
    let mut names: BTreeSet<_> = of_reactions.map(str::to_owned).collect();
    let mut unknowable = HashSet::new();
    for file in files {
        let packs: BTreeSet<_> = file.uses.iter().map(|script| script.pack).chain([file.home]).collect();
        for argument in file
            .calls
            .iter()
            .filter(|call| kind.is_called(call, ""))
            .filter_map(|call| call.arguments.first())
        {
            match file.tokens.all[argument.clone()] {
                [Token::Text(name)] => {
                    names.extend(packs.iter().map(|&pack| content.packs[pack].qualify(name)))
                }
                [Token::Name("tune"), Token::Symbol("."), Token::Name(key)] => {
                    for script in &file.uses {
                        let name = script.tune.get(key).and_then(Json::as_str);
                        names.extend(name.map(|name| content.packs[script.pack].qualify(name)));
                    }
                }
                _ => unknowable.extend(&packs),
            }
        }
    }
    (names, unknowable)
}

fn never_given(content: &Content, files: &[File], is_wanted: IsWanted, kind: Note) -> Vec<Problem> {
    let of_conditions =
        content.conditions().filter(|(pack, ..)| is_wanted(*pack)).filter_map(|(_, place, when)| {
            let name = if kind == Note::Mark { &when.marked } else { &when.flagged };
            Some((place.clone(), name.as_ref()?.0.clone()))
        });
    let of_scripts = files.iter().filter(|file| is_wanted(file.home)).flat_map(|file| {
        let calls = file.calls.iter().filter(|call| kind.is_called(call, "has_"));
        calls.filter_map(|call| {
            Some((file.place(call.at), content.packs[file.home].qualify(file.literal(call, 0)?)))
        })
    });
    let (names, unknowable) = given(content, files, kind);
    let warning = |(place, name): (Place, String)| {
        let (pack, bare) = name.split_once(':')?;
        // One of a pack that is not loaded may be given once it is. One with a `/` is a hidden exit that has been found.
        if names.contains(&name) || unknowable.contains(&content.pack_named(pack)?) || bare.contains('/') {
            return None;
        }
        let noun = kind.noun();
        let alike = names.iter().map(|other| other.strip_prefix(&name[..=pack.len()]).unwrap_or(other));
        let hint = Some(did_you_mean(bare, alike)).filter(|hint| !hint.is_empty());
        let hint = hint.unwrap_or_else(|| format!("; give some reaction {noun} = \"{bare}\""));
        Some(place.warning(format!("nothing gives the {noun} `{bare}`{hint}")))
    };
    of_conditions.chain(of_scripts).filter_map(warning).collect()
}

/// What a file calls the module `base:library/hooks`.
fn hooks_variable<'a>(file: &File<'a>) -> Option<&'a str> {
    let call = file.requires().find(|call| file.literal(call, 0) == Some("base:library/hooks"))?;
    let before = file.tokens.all.get(call.at.checked_sub(2)?..call.at)?;
    if let [Token::Name(variable), Token::Symbol("=")] = before { Some(variable) } else { None }
}

/// A moment that is listened for and never fired, or fired under nearly the name of one that is listened for.
fn stray_moments(own: &[File]) -> Vec<Problem> {
    let calls_of = |names: &'static [&str]| -> Vec<_> {
        let of_file = own.iter().filter_map(|file| Some((file, hooks_variable(file)?)));
        let calls = of_file.flat_map(|(file, variable)| {
            let calls = file
                .calls
                .iter()
                .filter(move |call| call.table == Some(variable) && names.contains(&call.name));
            calls.map(move |call| (file.place(call.at), file.literal(call, 0)))
        });
        calls.collect()
    };
    let listened = calls_of(&["add"]);
    let fired = calls_of(&["fire", "fold"]);
    let [heard, told] =
        [&listened, &fired].map(|calls| calls.iter().map(|(_, name)| *name).collect::<BTreeSet<_>>());
    let mut problems = Vec::new();
    for (place, name) in listened.iter().filter_map(|(place, name)| Some((place, (*name)?))) {
        let hint = did_you_mean(name, told.iter().flatten().copied());
        // A moment whose name is worked out may be any that is not a near miss.
        if !told.contains(&Some(name)) && (!told.contains(&None) || !hint.is_empty()) {
            problems.push(place.warning(format!("nothing fires the moment `{name}`{hint}")));
        }
    }
    for (place, name) in fired.iter().filter_map(|(place, name)| Some((place, (*name)?))) {
        if !heard.contains(&Some(name)) && !heard.contains(&None) {
            let hint = did_you_mean(name, heard.iter().flatten().copied());
            problems.push(place.warning(format!("nothing listens for the moment `{name}`{hint}")));
        }
    }
    problems
}

fn unnamed_files(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let mut named = HashSet::new();
    let mut begun = BTreeSet::new();
    for file in files {
        // Any text may be a name that reaches `require` through a list.
        named.extend(file.tokens.texts().filter_map(|text| content.find_module(file.home, text)));
        for call in file.requires().filter(|call| file.literal(call, 0).is_none()) {
            let start = call.arguments.first().and_then(|argument| file.tokens.get(argument.start));
            begun.insert((file.home, if let Some(Token::Text(start)) = start { start } else { "" }));
        }
    }
    let is_named = |file: &&File| {
        !file.uses.is_empty()
            || named.contains(&(file.home, file.module))
            || begun.iter().any(|&(home, start)| home == file.home && file.module.starts_with(start))
            || OFFERED.iter().any(|folder| file.module.starts_with(folder))
            || content.packs[file.home].manifest.migrate.as_deref().map(|it| it.trim_end_matches(".luau"))
                == Some(file.module)
    };
    let warning = |file: &File| {
        Place::new(file.label.clone(), 1).warning(format!(
            "this script never runs, since nothing names or requires it; give a definition script = \"{}\"",
            file.module
        ))
    };
    files.iter().filter(|file| is_wanted(file.home) && !is_named(file)).map(warning).collect()
}

fn unknown_commands(content: &Content, is_wanted: IsWanted) -> Vec<Problem> {
    let lines = content.reaction_lists().filter(|list| is_wanted(list.pack)).flat_map(|list| {
        let lines = list.reactions.iter().flat_map(|reaction| &reaction.does);
        lines.map(move |line| (list.place, first_word(line).0.to_lowercase()))
    });
    let mut lines = lines.filter(|(_, word)| !crate::commands::is_monsters_word(content, word)).peekable();
    let rooms = lines.peek().is_some().then(|| content.rooms.iter()).into_iter().flatten();
    let exits: HashSet<_> = rooms.flat_map(|(_, room)| room.exits.keys()).map(|way| way.as_str()).collect();
    let unknown = lines.filter(|(_, word)| !exits.contains(word.as_str()));
    unknown
        .map(|(place, word)| {
            place.warning(format!("a monster has no command `{word}`; write each word of `does` in full"))
        })
        .collect()
}
