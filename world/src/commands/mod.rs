//! The base game's commands. Each file lists its own in `COMMANDS`, with their aliases, rights and help.

mod account;
mod admin;
mod advancing;
mod building;
mod carrying;
mod choices;
mod company;
mod dispatch;
mod doors;
mod fighting;
mod help;
mod inspecting;
mod keys;
mod leading;
mod letters;
mod lexicon;
mod looking;
mod magic;
mod monsters;
mod moving;
mod of_packs;
mod privacy;
mod questing;
mod settings;
mod skills;
mod speech;
mod staff;
mod status;
mod trading;
mod using;
mod verbs;

use std::sync::LazyLock;

pub(crate) use dispatch::{Authority, Handled};
use foldhash::HashMap;
pub(crate) use lexicon::{Lexicon, unknown_allowances, unreachable_choices, unreachable_verbs, verbs_of};
use magesoul_content::schema::Direction;
pub(crate) use monsters::is_monsters_word;

use crate::rules::message::Outcome;
use crate::{Rights, World};
use magesoul_state::EntityId;

/// Headings for `help commands`. An abbreviation means the first command here that it fits.
const GROUPS: &[(&str, &[Command])] = &[
    ("Looking", looking::COMMANDS),
    ("Carrying", carrying::COMMANDS),
    ("Fighting", fighting::COMMANDS),
    ("Speaking", speech::COMMANDS),
    ("Yourself", status::COMMANDS),
    ("Using", using::COMMANDS),
    ("Doors", doors::COMMANDS),
    ("Moving", moving::COMMANDS),
    ("Magic", magic::COMMANDS),
    ("Quests", questing::COMMANDS),
    ("Trade", trading::COMMANDS),
    ("Help", help::COMMANDS),
    ("Growing", advancing::COMMANDS),
    ("Company", company::COMMANDS),
    ("Followers", leading::COMMANDS),
    ("Skills", skills::COMMANDS),
    ("Letters", letters::COMMANDS),
    ("Settings", settings::COMMANDS),
    ("Account", account::COMMANDS),
    ("Building", building::COMMANDS),
    ("Testing", inspecting::COMMANDS),
    ("Staff", admin::COMMANDS),
];

type Run = fn(&mut World, EntityId, &str) -> Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Anyone,
    /// A builder of any pack.
    Builder,
    Admin,
}

#[derive(Clone, Copy)]
struct Command {
    name: &'static str,
    /// What follows the name. With no `[` at its start, something must.
    usage: &'static str,
    help: &'static str,
    run: Run,
    aliases: &'static [&'static str],
    access: Access,
    /// It needs a body that is alive and not held.
    physical: bool,
    /// It takes the whole line, `;` and all.
    free_text: bool,
    /// It gets its words as typed. Others get them in lower case.
    keeps_case: bool,
    /// No script can force it. Unless it is for staff, none can take it over or hear it.
    private: bool,
    /// No abbreviation means it.
    deliberate: bool,
    /// Its line stays out of the history.
    secret: bool,
    /// It works in realms too.
    anywhere: bool,
}

/// `form` is the name, then its usage after a space.
const fn command(form: &'static str, run: Run, help: &'static str) -> Command {
    let mut end = 0;
    while end < form.len() && form.as_bytes()[end] != b' ' {
        end += 1;
    }
    let (name, usage) = form.split_at(end);
    let usage = usage.trim_ascii_start();
    let access = Access::Anyone;
    Command {
        name,
        usage,
        help,
        run,
        aliases: &[],
        access,
        physical: false,
        free_text: false,
        keeps_case: false,
        private: false,
        deliberate: false,
        secret: false,
        anywhere: false,
    }
}

impl Command {
    const fn aliases(self, aliases: &'static [&'static str]) -> Command {
        Command { aliases, ..self }
    }

    const fn physical(self) -> Command {
        Command { physical: true, ..self }
    }

    const fn anywhere(self) -> Command {
        Command { anywhere: true, ..self }
    }

    const fn keeps_case(self) -> Command {
        Command { keeps_case: true, ..self }
    }

    const fn free_text(self) -> Command {
        Command { free_text: true, ..self.keeps_case() }
    }

    const fn private(self) -> Command {
        Command { private: true, ..self }
    }

    const fn deliberate(self) -> Command {
        Command { deliberate: true, ..self.private() }
    }

    const fn secret(self) -> Command {
        Command { secret: true, free_text: true, ..self.deliberate() }
    }

    const fn only_for(self, access: Access) -> Command {
        Command { access, ..self.deliberate() }
    }

    /// Whether no pack may take its word. A staff command's word is free, since most players do not have it.
    fn is_kept_from_packs(&self) -> bool {
        self.private && self.access == Access::Anyone
    }

    /// The one test of rights.
    fn is_open_to(&self, rights: &Rights) -> bool {
        match self.access {
            Access::Anyone => true,
            Access::Builder => rights.builds_any(),
            Access::Admin => rights.admin,
        }
    }

    fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

/// Marks a whole group as working in realms too.
const fn anywhere<const N: usize>(mut commands: [Command; N]) -> [Command; N] {
    let mut next = 0;
    while next < N {
        commands[next].anywhere = true;
        next += 1;
    }
    commands
}

fn check_usage(name: &str, usage: &str, words: &str) -> Outcome {
    let is_short = words.is_empty() && !usage.is_empty() && !usage.starts_with('[');
    if is_short { Err(format!("Type it like this: {name} {usage}").into()) } else { Ok(()) }
}

fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| *commands)
}

fn named(word: &str) -> Option<&'static Command> {
    static BY_WORD: LazyLock<HashMap<&str, &Command>> = LazyLock::new(|| {
        all().flat_map(|command| command.words().map(move |word| (word, command))).collect()
    });
    BY_WORD.get(word).copied()
}

/// Every base command's name and aliases.
pub fn command_words() -> impl Iterator<Item = &'static str> {
    all().flat_map(Command::words)
}

/// Whether a character of this name could not be told from a word of the game's own.
pub fn is_reserved_name(name: &str) -> bool {
    let name = name.to_lowercase();
    crate::parser::PARSER_WORDS.contains(&name.as_str())
        || Direction::new(&name).usual().is_some()
        || named(&name).is_some()
}

/// `on`, `off`, or with no word the opposite of `current`.
pub(crate) fn on_or_off(word: &str, current: bool) -> Outcome<bool> {
    match word.to_lowercase().as_str() {
        "" => Ok(!current),
        "on" | "yes" => Ok(true),
        "off" | "no" => Ok(false),
        _ => Err("Say 'on' or 'off'.".into()),
    }
}

/// Refuses text longer than `most` characters.
fn within_limit(text: &str, most: usize) -> Outcome<&str> {
    if text.chars().count() > most {
        Err(format!("That is too long: the limit is {most} characters.").into())
    } else {
        Ok(text)
    }
}

impl World {
    /// Does `act` to each thing that is still there. It fails only if every one does.
    fn for_each_thing(
        &mut self,
        id: EntityId,
        things: Vec<EntityId>,
        mut act: impl FnMut(&mut World, EntityId) -> Outcome,
    ) -> Outcome {
        let mut worked = things.is_empty();
        let mut refusals = indexmap::IndexSet::new();
        for thing in things {
            match self.together(id, thing).then(|| act(self, thing)) {
                Some(Err(refusal)) => _ = refusals.insert(refusal.0),
                Some(Ok(())) => worked = true,
                None => {}
            }
        }
        let refusals = Vec::from_iter(refusals).join("\n");
        if !worked {
            return Err(refusals.into());
        }
        self.tell(id, refusals);
        Ok(())
    }
}
