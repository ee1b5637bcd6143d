//! What the engine's commands do. Each file lists its own in `COMMANDS`, with their rights. Packs give them their words and help.

mod account;
mod admin;
mod advancing;
mod building;
mod builtins;
mod carrying;
mod choices;
mod company;
mod comparing;
mod dispatch;
mod doors;
mod fighting;
mod giving;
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
mod words;

use crate::rules::message::refuse;

pub(crate) use builtins::unknown_builtins;
use builtins::{Builtins, Command};
pub use builtins::{command_words, is_reserved_name};
pub(crate) use dispatch::{Authority, Handled};
pub(crate) use lexicon::{Lexicon, unknown_allowances, unreachable_choices, unreachable_verbs, verbs_of};
use magesoul_content::language::Value;
use magesoul_content::message;
pub(crate) use monsters::knows_monsters_words;

use crate::rules::message::Outcome;
use crate::{Rights, World};
use magesoul_state::EntityId;

const ALL: &[&[Builtin]] = &[
    looking::COMMANDS,
    carrying::COMMANDS,
    fighting::COMMANDS,
    speech::COMMANDS,
    status::COMMANDS,
    using::COMMANDS,
    doors::COMMANDS,
    moving::COMMANDS,
    magic::COMMANDS,
    questing::COMMANDS,
    trading::COMMANDS,
    help::COMMANDS,
    advancing::COMMANDS,
    company::COMMANDS,
    comparing::COMMANDS,
    leading::COMMANDS,
    skills::COMMANDS,
    letters::COMMANDS,
    settings::COMMANDS,
    account::COMMANDS,
    building::COMMANDS,
    inspecting::COMMANDS,
    admin::COMMANDS,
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
struct Builtin {
    /// What a pack's `builtin` calls it. Players may know it by another.
    name: &'static str,
    run: Run,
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

const fn command(name: &'static str, run: Run) -> Builtin {
    Builtin {
        name,
        run,
        access: Access::Anyone,
        physical: false,
        free_text: false,
        keeps_case: false,
        private: false,
        deliberate: false,
        secret: false,
        anywhere: false,
    }
}

impl Builtin {
    const fn physical(self) -> Builtin {
        Builtin { physical: true, ..self }
    }

    const fn anywhere(self) -> Builtin {
        Builtin { anywhere: true, ..self }
    }

    const fn keeps_case(self) -> Builtin {
        Builtin { keeps_case: true, ..self }
    }

    const fn free_text(self) -> Builtin {
        Builtin { free_text: true, ..self.keeps_case() }
    }

    const fn private(self) -> Builtin {
        Builtin { private: true, ..self }
    }

    const fn deliberate(self) -> Builtin {
        Builtin { deliberate: true, ..self.private() }
    }

    const fn secret(self) -> Builtin {
        Builtin { secret: true, free_text: true, ..self.deliberate() }
    }

    const fn only_for(self, access: Access) -> Builtin {
        Builtin { access, ..self.deliberate() }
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
}

/// Marks a whole group as working in realms too.
const fn anywhere<const N: usize>(mut commands: [Builtin; N]) -> [Builtin; N] {
    let mut next = 0;
    while next < N {
        commands[next].anywhere = true;
        next += 1;
    }
    commands
}

fn needs_words(usage: &str) -> bool {
    !usage.is_empty() && !usage.starts_with('[')
}

/// Refuses text longer than `most` characters.
fn within_limit(text: &str, most: usize) -> Outcome<&str> {
    if text.chars().count() > most { Err(message!("commands.too_long", most).into()) } else { Ok(text) }
}

impl World {
    /// `name` is a command's id.
    fn usage_of(&self, name: &str, usage: &str) -> Value {
        let form = format!("{} {usage}", self.content.vocabulary.shown_as_any(name));
        message!("commands.usage", form = form.trim_end())
    }

    fn check_usage(&self, name: &str, usage: &str, words: &str) -> Outcome {
        if words.is_empty() && needs_words(usage) { Err(self.usage_of(name, usage).into()) } else { Ok(()) }
    }

    /// `on`, `off`, or with no word the opposite of `current`.
    pub(crate) fn on_or_off(&self, word: &str, current: bool) -> Outcome<bool> {
        match word {
            "" => Ok(!current),
            _ if self.is_word("on", word) || self.is_word("yes", word) => Ok(true),
            _ if self.is_word("off", word) || self.is_word("no", word) => Ok(false),
            _ => refuse!("settings.on_or_off"),
        }
    }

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
                Some(Err(refusal)) => _ = refusals.insert(self.words(refusal.0)),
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
