//! Names that one place uses and no other supplies: marks, flags, saved values, the moments of `base:library/hooks`, and scripts' own
//! files.

use std::collections::{BTreeSet, HashSet};

use magesoul_content::luau::{Call, Token};
use magesoul_content::schema::{Condition, Mark, Reaction};
use magesoul_content::{Content, PackId, Place, Problem, did_you_mean};
use serde_json::Value as Json;

use super::{File, IsWanted};

/// Files in these folders are there for other packs to use.
const OFFERED: [&str; 2] = ["behaviours/", "library/"];

pub(super) fn faults(content: &Content, files: &[File], is_wanted: IsWanted) -> Vec<Problem> {
    let mut problems = unnamed_files(content, files, is_wanted);
    for kind in [Note::Mark, Note::Flag, Note::Value] {
        problems.extend(never_given(content, files, is_wanted, kind));
    }
    for own in files.chunk_by(|one, other| one.home == other.home).filter(|own| is_wanted(own[0].home)) {
        problems.extend(stray_moments(own));
    }

    problems
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Mark,
    Flag,
    Value,
}

impl Note {
    fn is_given_by(self, call: &Call) -> bool {
        let is_of_game = call.table == Some("game");
        match self {
            Note::Mark => call.is_method && call.name == "mark",
            Note::Flag => is_of_game && call.name == "flag",
            Note::Value => (call.is_method || is_of_game) && ["set", "data"].contains(&call.name),
        }
    }

    fn is_read_by(self, call: &Call) -> bool {
        let is_of_game = call.table == Some("game");
        match self {
            Note::Mark => call.is_method && call.name == "has_mark",
            Note::Flag => is_of_game && call.name == "has_flag",
            Note::Value => (call.is_method || is_of_game) && call.name == "get",
        }
    }

    fn given_by(self, reaction: &Reaction) -> impl Iterator<Item = &str> {
        let names = match self {
            Note::Mark => [&reaction.once, &reaction.mark],
            Note::Flag => [&reaction.flag, &None],
            Note::Value => [&None, &None],
        };
        names.into_iter().flatten().map(|name| name.0.as_str())
    }

    fn read_by(self, when: &Condition) -> Vec<&Mark> {
        match self {
            Note::Mark => when.marked.iter().collect(),
            Note::Flag => when.flagged.iter().collect(),
            Note::Value => when.values.keys().chain(when.game_values.keys()).collect(),
        }
    }

    /// What to say of one that nothing gives, and how to give it.
    fn complaint(self, name: &str) -> (String, String) {
        let noun = match self {
            Note::Mark => "mark",
            Note::Flag => "flag",
            Note::Value => {
                return (format!("nothing sets the value `{name}`"), "; a script must :set it".into());
            }
        };
        (format!("nothing gives the {noun} `{name}`"), format!("; give some reaction {noun} = \"{name}\""))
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
        for argument in
            file.calls.iter().filter(|call| kind.is_given_by(call)).filter_map(|call| call.arguments.first())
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
        content.conditions().filter(|(pack, ..)| is_wanted(*pack)).flat_map(|(_, place, when)| {
            kind.read_by(when).into_iter().map(|name| (place.clone(), name.0.clone()))
        });
    let of_scripts = files.iter().filter(|file| is_wanted(file.home)).flat_map(|file| {
        let calls = file.calls.iter().filter(|call| kind.is_read_by(call));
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
        let (complaint, advice) = kind.complaint(bare);
        let alike = names.iter().map(|other| other.strip_prefix(&name[..=pack.len()]).unwrap_or(other));
        let hint = Some(did_you_mean(bare, alike)).filter(|hint| !hint.is_empty());
        Some(place.warning(complaint + &hint.unwrap_or(advice)))
    };
    of_conditions.chain(of_scripts).filter_map(warning).collect()
}

/// What a file calls the module `base:library/hooks`.
fn hooks_variable<'a>(file: &File<'a>) -> Option<&'a str> {
    let call = file.requires().find(|call| file.literal(call, 0) == Some("base:library/hooks"))?;
    let before = file.tokens.all.get(call.at.checked_sub(2)?..call.at)?;
    if let [Token::Name(variable), Token::Symbol("=")] = before { Some(variable) } else { None }
}

/// A name that is worked out is `None`, beside each whole name that an `if` could choose.
fn names_given<'a>(file: &File<'a>, call: &Call) -> Vec<Option<&'a str>> {
    let tokens = call.arguments.first().map_or(&[][..], |argument| &file.tokens.all[argument.clone()]);
    let choice = |pair: &[Token<'a>]| match pair {
        [Token::Name("then" | "else"), Token::Text(name)] if !tokens.contains(&Token::Symbol("..")) => {
            Some(Some(*name))
        }
        _ => None,
    };
    tokens.windows(2).filter_map(choice).chain([file.literal(call, 0)]).collect()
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
            calls.flat_map(move |call| {
                names_given(file, call).into_iter().map(|name| (file.place(call.at), name))
            })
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
