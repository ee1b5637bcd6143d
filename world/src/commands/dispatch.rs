//! Running a command by its first word. The first of these to take it wins:
//!
//! 0. Choices of the open menu, then the realm's commands. A realm has no spells, and few base commands.
//! 1. `typed` hooks, and then verbs: of the room, then of those present, then of what is carried or lying here. Each may decline.
//! 2. Exits.
//! 3. Packs' commands, which may decline, and then spells. A spell that takes no words leaves `light torch` to the base command.
//! 4. Base commands and their aliases.
//! 5. Channels, then socials.
//! 6. The first of the commands, spells, exits and socials that the word begins.
//! 7. The rules' habits, which are words from other games.
//!
//! A staff command with `@` before it goes past all of these. On a miss, the nearest known word is suggested.

use std::borrow::Cow;
use std::collections::BTreeSet;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::schema::Aim;
use magesoul_content::values::lower_case;
use magesoul_state::EntityId;

use super::words::Meanings;
use super::{Access, Command};
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};
use crate::script::Hook;
use crate::{Request, Rights, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Authority {
    /// The player typed it.
    Own,
    /// A script forced it, so it carries no rights and reaches nothing private.
    Forced,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Handled {
    Openly,
    /// It is or may be a password, so no history keeps it.
    Secretly,
}

/// Marks that stand for a command with no space after them.
const SHORTHANDS: [(char, &str); 4] = [('\'', "say"), ('"', "say"), (':', "emote"), ('?', "help")];

fn split(line: &str) -> (Cow<'_, str>, &str) {
    let line = line.trim();
    let shorthand =
        SHORTHANDS.iter().find_map(|&(mark, verb)| Some((verb, line.strip_prefix(mark)?.trim_start())));
    let (word, rest) = shorthand.unwrap_or_else(|| first_word(line));
    (lower_case(word), rest)
}

impl World {
    pub(crate) fn takes_free_text(&self, id: EntityId, line: &str) -> bool {
        if let Some((command, _)) = self.marked_command(id, line) {
            return command.free_text;
        }
        let (word, rest) = split(line);
        let offer =
            |word: &str| self.offer_called(id, word, rest, Authority::Own).map(|it| it.choice.free_text);
        if let Some(is_free) = offer(&word) {
            return is_free;
        }
        let (word, rest) = self.understand(id, word, rest);
        let word = self.full_word(id, &word, Authority::Own).map_or(Cow::from(&*word), |(full, _)| full);
        let (word, rest) = self.with_whole_name(id, word, rest);
        if let Some(command) = self.pack_command_called(id, &word) {
            return self.content.commands[command].free_text;
        }
        let spell = if word == "cast" { self.content.vocabulary.opening(first_word(rest).0) } else { &word };
        self.builtin_called(&word)
            .is_some_and(|command| command.free_text && command.is_open_to(&self.clients[id].rights))
            || offer(&word) == Some(true)
            || self.channels_of(id).any(|channel| channel == word)
            || self.spell_called(id, spell).is_some_and(|spell| self.content.spells[spell].aim == Aim::Text)
    }

    /// Runs one command, and tells the player of any refusal.
    pub(crate) fn dispatch(&mut self, id: EntityId, line: &str, authority: Authority) -> Handled {
        if let Some(handled) = self.run_marked(id, line, authority) {
            return handled;
        }
        let (handled, outcome) = self.attempt(id, line, authority);
        if let Err(refusal) = outcome {
            self.tell(id, refusal.0);
        }
        handled
    }

    pub(crate) fn attempt(&mut self, id: EntityId, line: &str, authority: Authority) -> (Handled, Outcome) {
        let (typed, rest) = split(line);
        let chosen = self.has_offers(id).then(|| {
            let mark = self.reveal_command(id, line, self.builtin_called(&typed), authority);
            let chosen = self.try_choices(id, &typed, rest, authority);
            if let (None, Some(mark)) = (&chosen, mark) {
                self.journal.conceal_again(mark);
            }
            chosen
        });
        let chosen = chosen.flatten();
        if chosen.is_some() || typed.is_empty() {
            self.mention_mark(id, &typed, authority);
            return (Handled::Openly, chosen.unwrap_or(Ok(())));
        }
        // A pack that is written in the server's language has its verbs as they are typed.
        let as_typed = (typed.clone(), rest);
        let (typed, rest) = self.understand(id, typed, rest);
        let is_translated = typed != as_typed.0;
        let (typed, rest) = self.with_whole_name(id, typed, rest);
        let (full, meanings) = self.full_word(id, &typed, authority).unzip();
        let verb = full.as_deref().unwrap_or(&typed);
        let command = meanings.as_ref().and_then(|meanings| meanings.command);
        let (secret, private) = command.map_or((false, false), |command| (command.secret, command.private));
        if full.is_some() || self.is_local_verb_here(id, &typed) {
            self.reveal_command(id, line, command, authority);
        }
        let room = self.room_of(id);
        let is_open = !command.is_some_and(|command| command.is_kept_from_packs());
        let is_offered = is_open && !private && self.is_heard(Hook::Typed);
        if is_offered && !self.is_held(id) && !self.is_ghost(id) {
            if self.offer_line(id, &as_typed.0, verb, rest) {
                self.reveal_command(id, line, command, authority);
                return (Handled::Openly, Ok(()));
            }
            if !self.exists(id) {
                return (Handled::Secretly, Ok(()));
            }
        }
        let readings = [
            is_translated.then_some((&*as_typed.0, as_typed.1)),
            Some((&*typed, rest)),
            (verb != typed).then_some((verb, rest)),
        ];
        let mut readings = readings.into_iter().flatten().filter(|_| is_open);
        let outcome = if let Some((verb, rest)) =
            readings.find(|(verb, rest)| self.try_local_verb(id, verb, rest))
        {
            self.mention_mark(id, &typed, authority);
            self.tell_of_action(id, room, verb, rest);
            Ok(())
        } else if private && authority == Authority::Forced && self.pack_command_called(id, verb).is_none() {
            Err("".into())
        } else if let Some(mut meanings) = meanings {
            let seen =
                self.is_heard(Hook::Action).then(|| self.seen_words(id, verb, command, rest)).flatten();
            // A hook or a verb that has let the word pass may have changed what it means.
            if self.has_unread_marks() {
                meanings = self.meanings(id, verb, authority);
            }
            let outcome = self.run_word(id, verb, meanings, rest, authority);
            if let Some(words) = seen.filter(|_| outcome.is_ok()) {
                self.tell_of_action(id, room, verb, words);
            }
            outcome
        } else if self.content.rules.melee.answers.iter().any(|answer| *answer == typed) {
            self.reveal_command(id, line, None, authority);
            Err(self.answer_wrongly(id, &typed, rest).into())
        } else if self.is_local_verb_here(id, &typed) {
            Err(self.nothing_happens(id, &typed, rest).into())
        } else {
            return (Handled::Secretly, Err(self.miss(id, &typed).into()));
        };
        if outcome.is_ok() && self.exists(id) {
            self.count_for_quests(id, |step| {
                step.command.contains(verb) || command.is_some_and(|it| step.command.contains(it.name))
            });
        }
        (if secret { Handled::Secretly } else { Handled::Openly }, outcome)
    }

    /// Nothing, if the word is for the rest of the game to answer.
    fn try_choices(
        &mut self,
        id: EntityId,
        typed: &str,
        rest: &str,
        authority: Authority,
    ) -> Option<Outcome> {
        if typed.is_empty() {
            return self.choose_default(id, authority);
        }
        if let Some(outcome) = self.choose(id, typed, rest, authority) {
            return Some(outcome);
        }
        let (meant, _) = self.understand(id, typed.into(), rest);
        let is_known = self.command_called(id, &meant, authority).is_some()
            || self.pack_command_called(id, &self.with_whole_name(id, meant.clone(), rest).0).is_some()
            || self.known_exit(id, typed).is_some()
            || self.is_local_verb_here(id, &meant)
            || self.vocabulary(id, authority, false).any(|known| known == meant);
        if is_known {
            return None;
        }
        if let Some(outcome) = self.choose_run(id, typed, authority) {
            return Some(outcome);
        }
        // A key of another menu must not pass for the start of some word in this one.
        let refusal = self.refuse_absent_choice(id, typed).err().map(Err);
        refusal.or_else(|| self.choose(id, &self.full_word(id, &meant, authority)?.0, rest, authority))
    }

    pub(super) fn audit(&mut self, id: EntityId, name: &str, words: &str) {
        let line = format!("{name} {words}").trim_end().to_owned();
        self.request(Request::Audit { by: self.name(id).to_string(), line });
    }

    pub(super) fn rights_of(&self, id: EntityId, authority: Authority) -> &Rights {
        static NONE: Rights = Rights { admin: false, builder: false, packs: BTreeSet::new(), muted_until: 0 };
        if authority == Authority::Own { &self.clients[id].rights } else { &NONE }
    }

    /// Whether `line` begins with a whole word that the player could use here, and has no words that it cannot take.
    pub(crate) fn reads_as_command(&self, id: EntityId, line: &str) -> bool {
        let (word, rest) = first_word(line.split(';').next().unwrap_or(line));
        let (word, rest) = self.understand(id, lower_case(word), rest);
        if self.is_local_verb_here(id, &word)
            || self.pack_command_called(id, &self.with_whole_name(id, word.clone(), rest).0).is_some()
            || self.spell_called(id, &word).is_some()
            || self.offer_called(id, &word, rest, Authority::Own).is_some()
        {
            return true;
        }
        match self.command_called(id, &word, Authority::Own) {
            Some(command) => rest.is_empty() || !self.content.commands[command.id].usage.is_empty(),
            None => rest.is_empty() && self.way_called(id, &word).is_some(),
        }
    }

    fn run_word(
        &mut self,
        id: EntityId,
        word: &str,
        mut meanings: Meanings,
        rest: &str,
        authority: Authority,
    ) -> Outcome {
        if let Some(way) = &meanings.way {
            self.mention_mark(id, word, authority);
            return self.walk(id, way);
        }
        let of_pack = meanings.of_pack;
        if let Some(command) = of_pack {
            if let Some(outcome) = self.run_pack_command(id, command, rest) {
                self.mention_mark(id, word, authority);
                return outcome;
            }
            meanings = self.meanings(id, word, authority);
        }
        let Meanings { spell, command, .. } = meanings;
        match (spell, command) {
            (Some(spell), _)
                if command.is_none() || rest.is_empty() || self.content.spells[spell].aim != Aim::Nothing =>
            {
                self.mention_mark(id, word, authority);
                self.cast(id, spell, rest)
            }
            // A builder's `describe here` is an edit, and so needs that command's rights.
            (_, Some(command)) if command.name == "describe" => {
                match (first_word(rest), self.command_called(id, "edit", authority)) {
                    (("here", text), Some(edit)) => self.run_command(id, edit, &format!("here text {text}")),
                    _ => self.run_command(id, command, rest),
                }
            }
            (_, Some(command)) => self.run_command(id, command, rest),
            _ if self.channels_of(id).any(|channel| channel == word) => self.use_channel(id, word, rest),
            _ => match of_pack.filter(|_| !self.is_social(word)) {
                Some(command) => self.refuse_pack_command(command),
                None => self.perform_social(id, word, rest),
            },
        }
    }

    pub(super) fn needs_body(&self, id: EntityId) -> Outcome {
        if self.is_ghost(id) {
            refuse!("commands.ghost");
        }
        if self.is_held(id) {
            refuse!("commands.cannot_move");
        }
        Ok(())
    }

    pub(super) fn run_command(&mut self, id: EntityId, command: Command, rest: &str) -> Outcome {
        if command.physical {
            self.needs_body(id)?;
        }
        let definition = &self.content.commands[command.id];
        self.check_usage(self.lexicon.name_of(command.id), &definition.usage, rest)?;
        self.needs(id, definition.when.as_ref(), definition.refusal.as_ref())?;
        if command.access != Access::Anyone {
            self.audit(id, command.name, if command.secret { "" } else { rest });
        }
        if command.keeps_case {
            (command.run)(self, id, rest)
        } else {
            (command.run)(self, id, &lower_case(rest))
        }
    }

    /// It never repeats what was typed, which could be a password sent at the wrong moment.
    fn miss(&self, id: EntityId, word: &str) -> Value {
        let content = &self.content;
        let spell = content
            .spells
            .ids()
            .find(|&spell| content.spells.bare_name(spell) == word)
            .map(|it| &content.spells[it]);
        let of_guild = spell.and_then(|spell| spell.guild);
        if let Some(skill) = spell
            .and_then(|spell| spell.needs)
            .filter(|_| of_guild.is_some_and(|guild| self.guild_ids(id).contains(&guild)))
        {
            return message!("magic.needs_skill", skill = &content.skills[skill].name);
        }
        if let Some(reply) = content.rules.habits.get(word).and_then(|habit| habit.tell.as_ref()) {
            return self.prose(self.eye(id), reply).into();
        }
        match (of_guild, self.nearest_word(id, word)) {
            (Some(guild), _) => {
                message!("magic.not_a_member", guild = &content.guilds[guild].name)
            }
            _ if self.lexicon.works_somewhere(word) => message!("commands.not_here"),
            _ if let Some(name) = self.pack_commands(id).find(|name| first_word(name).0 == word) => {
                message!("commands.did_you_mean", best = content.vocabulary.shown_as_any(name))
            }
            (_, Some(best)) => message!("commands.did_you_mean", best),
            _ => message!("commands.unknown"),
        }
    }
}
