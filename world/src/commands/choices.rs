//! The commands that a pack declares: the choices of the open menu, and then the realm's own.

use indexmap::IndexMap;
use magesoul_content::language::{Part, Value};
use magesoul_content::schema::Choice;
use magesoul_content::values::lower_case;
use magesoul_content::{Behaviour, message};
use magesoul_protocol::columns::padded;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Authority, Command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};
use crate::rules::realms::is_number;

/// The most choices that one word of keys may make.
const LONGEST_RUN: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub name: &'a str,
    pub choice: &'a Choice,
    behaviour: Behaviour,
}

impl Offer<'_> {
    fn answers_to(&self, word: &str) -> bool {
        self.name == word || self.choice.keys.contains(word)
    }
}

fn offers_of(choices: &IndexMap<String, Choice>, behaviour: Behaviour) -> impl Iterator<Item = Offer<'_>> {
    choices.iter().map(move |(name, choice)| Offer { name, choice, behaviour })
}

impl World {
    fn realm_offers(&self, id: EntityId) -> impl Iterator<Item = Offer<'_>> {
        let realms = &self.content.realms;
        self.realm_id(id)
            .into_iter()
            .flat_map(|realm| offers_of(&realms[realm].commands, realms.behaviour(realm)))
    }

    pub(super) fn offers(&self, id: EntityId, authority: Authority) -> impl Iterator<Item = Offer<'_>> {
        let menus = &self.content.menus;
        let is_admin = self.rights_of(id, authority).admin;
        let of_menu =
            self.menu(id).into_iter().flat_map(|menu| offers_of(&menus[menu].choices, menus.behaviour(menu)));
        of_menu.chain(self.realm_offers(id)).filter(move |offer| is_admin || !offer.choice.admin)
    }

    /// Those open now, then those of the realm's other menus.
    fn all_offers(&self, id: EntityId) -> impl Iterator<Item = Offer<'_>> {
        let menus = &self.content.menus;
        let pack = self.realm_id(id).map(|realm| self.content.realms.pack(realm));
        let others = menus.iter().filter(move |&(menu, _)| Some(menus.pack(menu)) == pack);
        let others = others
            .flat_map(|(_, menu)| offers_of(&menu.choices, Behaviour::default()))
            .filter(|offer| !offer.choice.admin);
        self.offers(id, Authority::Own).chain(others)
    }

    pub(crate) fn has_offers(&self, id: EntityId) -> bool {
        self.players[id].realm.is_some() || self.menu(id).is_some()
    }

    /// Whether one of the town's commands works where the player is.
    pub(super) fn reaches(&self, id: EntityId, command: Command) -> bool {
        command.anywhere || self.realm(id).is_none_or(|realm| realm.allows.contains(command.name))
    }

    pub(super) fn offer_called(
        &self,
        id: EntityId,
        word: &str,
        rest: &str,
        authority: Authority,
    ) -> Option<Offer<'_>> {
        // A letter alone has no words that a script could overhear.
        let is_private = self
            .builtin_called(word)
            .is_some_and(|command| command.is_kept_from_packs() && self.reaches(id, command));
        let is_open = !is_private || (word.len() == 1 && rest.is_empty());
        let answering = |word| self.offers(id, authority).find(|offer| is_open && offer.answers_to(word));
        answering(word).or_else(|| answering(self.content.vocabulary.opening(word)))
    }

    /// Nothing, if no choice has this word or key. A number is first for the list that was shown last.
    pub(super) fn choose(
        &mut self,
        id: EntityId,
        word: &str,
        rest: &str,
        authority: Authority,
    ) -> Option<Outcome> {
        let Some(command) = self.players[id].number_goes_to.as_ref().filter(|_| is_number(word)) else {
            return self.make_choice(id, word, rest, authority);
        };
        let line = format!("{command} {word} {rest}");
        let (word, rest) = first_word(line.trim());
        self.make_choice(id, word, rest, authority)
    }

    fn make_choice(&mut self, id: EntityId, word: &str, rest: &str, authority: Authority) -> Option<Outcome> {
        let Offer { name, choice, behaviour } = self.offer_called(id, word, rest, authority)?;
        if let Err(refusal) = self.check_usage(name, &choice.usage, rest) {
            return Some(Err(refusal));
        }
        let name = name.to_owned();
        let is_logged = choice.admin;
        let words = if choice.free_text { rest.into() } else { lower_case(rest) };
        if is_logged {
            self.audit(id, &name, rest);
        }
        let follows_list = self.restore_menu_numbers(id);
        let is_taken = self.offer_choice(behaviour, id, &name, &words);
        // The player must see that the menu has its numbers back.
        if follows_list && self.exists(id) && self.players[id].number_goes_to.is_none() {
            self.repeat_menu(id);
        }
        Some(match is_taken {
            true => Ok(()),
            false => Err(self.usage_of_choice(id, &name).into()),
        })
    }

    fn usage_of_choice(&self, id: EntityId, name: &str) -> Value {
        let usage =
            self.all_offers(id).find(|offer| offer.name == name).map_or("", |offer| &offer.choice.usage);
        self.usage_of(name, usage)
    }

    pub(super) fn choose_default(&mut self, id: EntityId, authority: Authority) -> Option<Outcome> {
        let word = self.content.menus[self.menu(id)?].default.clone()?;
        self.choose(id, &word, "", authority)
    }

    /// A word of one-letter keys. It stops early if the menu closes.
    pub(super) fn choose_run(&mut self, id: EntityId, word: &str, authority: Authority) -> Option<Outcome> {
        let menu = self.menu(id).filter(|&menu| self.content.menus[menu].runs)?;
        let keys: Vec<_> = word.chars().take(LONGEST_RUN + 1).map(String::from).collect();
        let is_key =
            |key: &String| self.content.menus[menu].choices.values().any(|choice| choice.keys.contains(key));
        if keys.len() < 2 || !keys.iter().all(is_key) {
            return None;
        }
        if keys.len() > LONGEST_RUN {
            return Some(Err(message!("menus.run_too_long", most = LONGEST_RUN).into()));
        }
        for key in keys {
            if !self.exists(id) || self.menu(id) != Some(menu) {
                break;
            }
            if let Some(Err(refusal)) = self.choose(id, &key, "", authority) {
                return Some(Err(refusal));
            }
        }
        Some(Ok(()))
    }

    /// Says why a word that means something elsewhere does nothing here.
    pub(super) fn refuse_absent_choice(&mut self, id: EntityId, word: &str) -> Outcome {
        let Some(realm) = self.realm_id(id) else { return Ok(()) };
        if is_number(word) || self.all_offers(id).any(|offer| offer.answers_to(word)) {
            self.restore_menu_numbers(id);
            refuse!("menus.not_now", choices = self.menu_line(id));
        }
        if self.builtin_called(word).is_some_and(|command| !self.reaches(id, command))
            || !self.lexicon.commands_called(word).is_empty()
            || !self.lexicon.spells_called(word).is_empty()
        {
            refuse!("menus.of_the_town", realm = &self.content.realms[realm].name);
        }
        Ok(())
    }

    pub(super) fn choice_topics(&self, id: EntityId) -> impl Iterator<Item = &str> {
        self.all_offers(id).map(|offer| offer.name)
    }

    /// Says whether there was any.
    pub(super) fn write_choice_help(&self, text: &mut Text, id: EntityId, topic: &str) -> bool {
        let Some(Offer { name, choice, .. }) = self.all_offers(id).find(|offer| offer.answers_to(topic))
        else {
            return false;
        };
        text.styled_line(
            Style::TITLE,
            format!("{} {}", self.content.vocabulary.shown(Part::Command, name), choice.usage).trim_end(),
        )
        .append(&choice.help.to_text())
        .newline();
        if !choice.keys.is_empty() {
            text.line(&self.words(message!("help.also", words = Value::series(choice.keys.iter()))));
        }
        true
    }

    pub(super) fn write_choices(&self, text: &mut Text, id: EntityId) {
        let mut listed = std::collections::BTreeSet::new();
        for Offer { name, choice, .. } in
            self.offers(id, Authority::Own).filter(|offer| listed.insert(offer.name))
        {
            let help = choice.help.to_text();
            let end = help.as_str().find(". ").map_or(help.as_str().len(), |stop| stop + 1);
            text.push(&format!("{:>2} ", choice.short_key().unwrap_or_default()))
                .push_styled(
                    Style::COMMAND,
                    &(padded(self.content.vocabulary.shown(Part::Command, name), 11) + "  "),
                )
                .append_range(&help, 0..end)
                .newline();
        }
    }
}
