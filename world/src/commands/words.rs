//! What a word names for one player: an exit, a command, a spell, a channel or a social, in full or abbreviated.

use std::borrow::Cow;

use magesoul_content::language::Part;
use magesoul_content::schema::{Aim, Direction, Spell};
use magesoul_content::values::begins_alike;
use magesoul_content::{Id, nearest, schema};
use magesoul_state::EntityId;

use super::{Authority, Command};
use crate::World;

/// All that a whole word names for one player, leaving local verbs aside. They are tried in this order.
pub(super) struct Meanings {
    pub way: Option<Direction>,
    pub of_pack: Option<Id<schema::Command>>,
    pub spell: Option<Id<Spell>>,
    pub command: Option<Command>,
}

impl World {
    /// Puts the id that a line's first words stand for in their place.
    pub(super) fn understand<'a>(
        &self,
        id: EntityId,
        word: Cow<'a, str>,
        rest: &'a str,
    ) -> (Cow<'a, str>, &'a str) {
        if let Some((meant, rest)) = self.content.vocabulary.understand(&word, rest) {
            return (meant.to_owned().into(), rest);
        }
        (self.meant_by_habit(id, &word, rest).map_or(word, |meant| meant.to_owned().into()), rest)
    }

    fn meant_by_habit(&self, id: EntityId, word: &str, rest: &str) -> Option<&str> {
        let meant = self.content.rules.habits.get(word)?.means.as_deref()?;
        // `hold knife` is no spell, though `hold rat` is.
        let spell = self.lexicon.spells_called(word).first().map(|&spell| &self.content.spells[spell]);
        if spell.is_some_and(|spell| spell.aim == Aim::Foe) {
            let is_at_a_thing = !rest.is_empty()
                && self.find_living(id, rest).is_err()
                && self.find_carried(id, rest).is_ok();
            return is_at_a_thing.then_some(meant);
        }
        let is_free = self.full_word(id, word, Authority::Own).is_none()
            && self
                .lexicon
                .phrases_beginning(word)
                .iter()
                .all(|phrase| self.pack_command_called(id, phrase).is_none())
            && self.offer_called(id, word, rest, Authority::Own).is_none();
        is_free.then_some(meant)
    }

    pub(super) fn command_called(&self, id: EntityId, word: &str, authority: Authority) -> Option<Command> {
        self.builtin_called(word)
            .filter(|command| command.is_open_to(self.rights_of(id, authority)) && self.reaches(id, *command))
    }

    pub(super) fn spell_called(&self, id: EntityId, word: &str) -> Option<Id<Spell>> {
        let own = self.lexicon.spells_called(word).iter().copied();
        let own = own.filter(|&spell| self.has_spell(id, spell) && self.realm(id).is_none());
        // A guild's own spell hides a common one of the same name.
        own.max_by_key(|&spell| self.content.spells[spell].guild.is_some())
    }

    pub(super) fn nearest_word(&self, id: EntityId, word: &str) -> Option<&str> {
        let known = self
            .vocabulary(id, Authority::Own, false)
            .map(|known| self.content.vocabulary.shown_as_any(known));
        nearest(word, known.filter(|known| known.chars().next() == word.chars().next()))
    }

    /// Every word open to the player here, in the order that abbreviations try them.
    pub(super) fn vocabulary(
        &self,
        id: EntityId,
        authority: Authority,
        abbreviating: bool,
    ) -> impl Iterator<Item = &str> {
        let rights = self.rights_of(id, authority);
        let is_open = move |&command: &Id<schema::Command>| match self.lexicon.builtins.get(command) {
            Some(it) => it.is_open_to(rights) && self.reaches(id, it) && !(abbreviating && it.deliberate),
            None => {
                self.has_pack_command(id, command)
                    && !(abbreviating && self.lexicon.name_of(command).contains(' '))
            }
        };
        let commands = self.lexicon.order.iter().copied().filter(is_open);
        let offers = self
            .offers(id, authority)
            .filter(move |offer| !(abbreviating && (offer.choice.deliberate || offer.choice.admin)));
        let spells = self.spells_of(id).filter(move |_| self.realm(id).is_none());
        let content = &self.content;
        (offers.map(|offer| offer.name))
            .chain(commands.map(|command| self.lexicon.name_of(command)))
            .chain(spells.map(|(spell, _)| content.spells.bare_name(spell)))
            .chain(self.known_exits(id, id).map(|(way, _)| way.as_str()))
            .chain(self.channels_of(id))
            .chain(content.socials.ids().map(|social| content.socials.bare_name(social)))
    }

    /// For a client's completion.
    pub(crate) fn known_words(&self, id: EntityId) -> impl Iterator<Item = &str> {
        self.vocabulary(id, Authority::Own, false).filter(move |word| self.known_exit(id, word).is_none())
    }

    pub(super) fn way_called(&self, id: EntityId, word: &str) -> Option<Direction> {
        let usual = self.content.direction_called(word);
        usual.or_else(|| self.known_exit_named(id, self.content.vocabulary.id(Part::Exit, word)))
    }

    pub(super) fn meanings(&self, id: EntityId, word: &str, authority: Authority) -> Meanings {
        Meanings {
            way: self.way_called(id, word),
            of_pack: self.pack_command_called(id, word),
            spell: self.spell_called(id, word),
            command: self.command_called(id, word, authority),
        }
    }

    /// The word in full and what that names, leaving local verbs aside.
    pub(super) fn full_word<'w>(
        &self,
        id: EntityId,
        word: &'w str,
        authority: Authority,
    ) -> Option<(Cow<'w, str>, Meanings)> {
        let meanings = self.meanings(id, word, authority);
        let full = match &meanings {
            Meanings { way: Some(way), .. } => way.as_str(),
            Meanings { of_pack: Some(command), .. } => self.lexicon.name_of(*command),
            Meanings { spell: Some(spell), .. } => self.content.spells.bare_name(*spell),
            Meanings { command: Some(command), .. } => self.lexicon.name_of(command.id),
            _ => self.word_begun_by(id, word, authority)?,
        };
        Some(if full == word {
            (word.into(), meanings)
        } else {
            (full.to_owned().into(), self.meanings(id, full, authority))
        })
    }

    fn word_begun_by(&self, id: EntityId, word: &str, authority: Authority) -> Option<&str> {
        let ways = self.content.directions.iter().map(|(_, compass)| compass.way.as_str());
        let abbreviated = || self.vocabulary(id, authority, true).chain(ways.clone());
        let translations = Some(&self.content.vocabulary).filter(|translations| !translations.is_empty());
        (self.vocabulary(id, authority, false).find(|known| *known == word))
            .or_else(|| translations.and_then(|it| abbreviated().find(|known| it.is_begun_by(known, word))))
            .or_else(|| abbreviated().find(|known| begins_alike(known, word)))
    }
}
