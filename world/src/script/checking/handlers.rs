//! Handlers that are missing, and handlers that could never run. These need the scripts loaded.

use std::collections::{BTreeSet, HashSet};

use magesoul_content::luau::{Call, Token};
use magesoul_content::schema::About;
use magesoul_content::{Behaviour, Content, Problem, Script, did_you_mean};

use super::super::hooks::Slot;
use super::super::manual::NAMED_HOOKS;
use super::super::{Hook, Scripts};
use super::literals::typed_names;
use super::{File, IsWanted, comparisons};

pub(super) fn faults(
    content: &Content,
    scripts: &Scripts,
    files: &[File],
    is_wanted: IsWanted,
    is_loaded: impl Fn(&Script) -> bool,
) -> Vec<Problem> {
    let mut problems = unhandled(content, scripts, is_loaded);
    for file in files {
        problems.extend(never_fired(file, is_wanted));
    }
    let required =
        files.iter().flat_map(|file| file.tokens.texts().filter_map(|it| content.find_module(file.home, it)));
    let required: HashSet<_> = required.collect();
    for own in files.chunk_by(|one, other| one.home == other.home).filter(|own| is_wanted(own[0].home)) {
        let sees_it =
            |&script: &usize| content.packs[content.scripts[script].pack].sees.contains(&own[0].home);
        let of_pack = timers_of(scripts, (0..content.scripts.len()).filter(sees_it));
        for file in own {
            problems.extend(missing_timers(file, ("cancel", 0), &of_pack));
            // A module may be run from any script that requires it, and one that nothing here uses from none.
            if required.contains(&(file.home, file.module)) {
                problems.extend(missing_timers(file, ("after", 1), &of_pack));
            } else if !file.uses.is_empty() {
                let siblings = file.uses.iter().flat_map(|script| script.siblings.clone());
                problems.extend(missing_timers(file, ("after", 1), &timers_of(scripts, siblings)));
            }
            problems.extend(file.calls.iter().flat_map(|call| unknown_fields(content, file, call)));
            problems.extend(file.calls.iter().filter_map(|call| impossible_wait(file, call)));
        }
    }
    problems
}

/// Each choice, spell, command, and menu that takes keys or a line, whose scripts have no handler for it.
fn unhandled(content: &Content, scripts: &Scripts, is_loaded: impl Fn(&Script) -> bool) -> Vec<Problem> {
    let Content { realms, menus, spells, commands, .. } = content;
    let of_realms = realms.iter().map(|(id, realm)| (realms.behaviour(id), &realm.commands));
    let of_menus = menus.iter().map(|(id, menu)| (menus.behaviour(id), &menu.choices));
    let verbs = of_realms.chain(of_menus).flat_map(|(behaviour, choices)| {
        choices.keys().map(move |name| (behaviour, Slot::Verb(name.clone())))
    });
    let inputs = menus.iter().flat_map(|(id, menu)| {
        let needs = [menu.keyed.then_some(Hook::Key), menu.reads.then_some(Hook::Line)];
        needs.into_iter().flatten().map(move |hook| (menus.behaviour(id), Slot::Hook(hook)))
    });
    let casts = spells.ids().map(|spell| (spells.behaviour(spell), Slot::Hook(Hook::Cast)));
    let runs = commands.ids().map(|command| (commands.behaviour(command), Slot::Hook(Hook::Command)));
    let fault = |(behaviour, slot): (Behaviour, Slot)| {
        let own = &content.scripts[behaviour.scripts()];
        let is_handled = behaviour.scripts().any(|script| scripts.handlers[script].contains_key(&slot));
        let first = own.first().filter(|_| !is_handled && own.iter().all(&is_loaded))?;
        Some(first.place.error(format!("its script has no {slot}")))
    };
    verbs.chain(inputs).chain(casts).chain(runs).filter_map(fault).collect()
}

fn hook_set_by(call: &Call) -> Option<About> {
    let named = || NAMED_HOOKS.into_iter().find(|hook| hook.name == call.name);
    (call.table == Some("on")).then(|| Hook::named(call.name).map(Hook::about).or_else(named))?
}

/// A file that several kinds of definition share may have handlers for each.
fn never_fired(file: &File, is_wanted: IsWanted) -> Vec<Problem> {
    let sections: BTreeSet<_> = file.uses.iter().map(|script| script.section).collect();
    let mut problems = Vec::new();
    for (call, About { name, owners, .. }) in
        file.calls.iter().filter_map(|call| Some((call, hook_set_by(call)?)))
    {
        if sections.is_empty() || owners.is_empty() || owners.iter().any(|owner| sections.contains(owner)) {
            continue;
        }
        let why =
            |kinds: &str| format!("`on.{name}` never fires for {kinds}; it is for {}", owners.join(", "));
        let borrowers = file.uses.iter().filter(|script| script.pack != file.home && is_wanted(script.pack));
        problems.extend(borrowers.map(|script| script.place.warning(why(script.section))));
        if is_wanted(file.home) && file.uses.iter().any(|script| script.pack == file.home) {
            problems.push(
                file.place(call.at).warning(why(&Vec::from_iter(sections.iter().copied()).join(" or "))),
            );
        }
    }
    problems
}

fn timers_of(scripts: &Scripts, some: impl Iterator<Item = usize>) -> BTreeSet<&str> {
    let slots = some.flat_map(|script| scripts.handlers[script].keys());
    slots.filter_map(|slot| if let Slot::Timer(name) = slot { Some(name.as_str()) } else { None }).collect()
}

/// Among the calls of a method, whose argument at that place is a timer's name.
fn missing_timers(file: &File, (method, argument): (&str, usize), timers: &BTreeSet<&str>) -> Vec<Problem> {
    let sets = file.calls.iter().filter(|call| call.is_method && call.name == method);
    let names = sets.filter_map(|call| Some((call, file.literal(call, argument)?)));
    let warning = |(call, name): (&Call, &str)| {
        let hint = Some(did_you_mean(name, timers.iter().copied())).filter(|hint| !hint.is_empty());
        let hint = hint.unwrap_or_else(|| format!("; add on.timer(\"{name}\", function(event) … end)"));
        file.place(call.at).warning(format!("there is no timer `{name}`{hint}"))
    };
    names.filter(|(_, name)| !timers.contains(name)).map(warning).collect()
}

/// A `wait` or an `ask` in a handler whose answer the rules need at once.
fn impossible_wait(file: &File, call: &Call) -> Option<Problem> {
    let hook = Hook::named(call.name).filter(|hook| call.table == Some("on") && !hook.may_wait())?;
    let body = call.arguments.first()?.start..call.arguments.last()?.end;
    let first = file.calls.partition_point(|inner| inner.at < body.start);
    let mut inner = file.calls[first..].iter().take_while(|inner| inner.at < body.end);
    let pause = inner.find(|it| ["wait", "ask"].contains(&it.name) && it.table.is_none() && !it.is_method)?;
    let why =
        format!("on.{} must answer at once, so it cannot `{}`; use :after", hook.about().name, pause.name);
    Some(file.place(pause.at).warning(why))
}

/// Fields that a handler reads and its event does not have. The type checker finds these only where it has a type.
fn unknown_fields(content: &Content, file: &File, call: &Call) -> Vec<Problem> {
    let tokens = &file.tokens;
    let Some((about, last)) = hook_set_by(call).zip(call.arguments.last()) else { return Vec::new() };
    let opening = |argument: &std::ops::Range<usize>| match tokens.all[argument.clone()] {
        [Token::Name("function"), Token::Symbol("("), Token::Name(event), ..] => {
            Some((argument.start + 3, event))
        }
        _ => None,
    };
    let Some((start, event)) = call.arguments.iter().take(2).find_map(opening) else { return Vec::new() };
    let known = || typed_names(about.fields).map(|(name, _)| name).chain(["self"]);
    let mut problems = Vec::new();
    for at in (start..last.end).filter(|&at| tokens.all[at] == Token::Name(event) && !tokens.is_member(at)) {
        match (tokens.get(at + 1), tokens.get(at + 2)) {
            (Some(Token::Symbol(".")), Some(Token::Name(field))) if known().any(|name| name == field) => {
                let why = tokens
                    .compared_at(at + 3)
                    .and_then(|text| comparisons::of_field(content, file.home, field, text));
                problems.extend(why.map(|why| file.place(at).warning(why)));
            }
            // The script adds a field of its own, or has another variable of this name.
            (Some(Token::Symbol(".")), _) if tokens.get(at + 3) == Some(Token::Symbol("=")) => {
                return Vec::new();
            }
            (Some(Token::Symbol(".")), Some(Token::Name(field))) => {
                let hint = Some(did_you_mean(field, known())).filter(|hint| !hint.is_empty());
                let hint = hint.unwrap_or_else(|| format!("; it has {}", Vec::from_iter(known()).join(", ")));
                problems.push(
                    file.place(at).warning(format!("the event of on.{} has no `{field}`{hint}", about.name)),
                );
            }
            _ => break,
        }
    }
    problems
}
