//! Turning typed words into things: `rat`, `2.rat`, `rat 2`, `all`, `all.coin`, `3 apples`.

mod phrase;
mod speedwalk;

pub(crate) use phrase::{Phrase, Quantity, coins_in, first_word, split_at_any};
pub(crate) use speedwalk::speedwalk;

use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Outcome, refuse};
use crate::rules::sight::Eye;

/// Words with a meaning of their own, which therefore cannot be names.
pub(crate) const PARSER_WORDS: [&str; 20] = [
    "all",
    "and",
    "the",
    "some",
    "you",
    "self",
    "myself",
    "someone",
    "something",
    "everyone",
    "everything",
    "from",
    "with",
    "into",
    "onto",
    "about",
    "corpse",
    "door",
    "here",
    "off",
];

impl World {
    /// Those of `among` that the phrase picks and the viewer sees.
    pub(crate) fn pick(
        &self,
        eye: Eye,
        phrase: &Phrase,
        among: impl IntoIterator<Item = EntityId>,
    ) -> Vec<EntityId> {
        if phrase.is_self() {
            return among.into_iter().filter(|&thing| thing == eye.viewer).collect();
        }
        // One character's whole name never stands for another, or coins for Ann would go to Annabel.
        let whole_name = phrase.words.iter().find(|word| self.profiles.contains_key(*word));
        let is_someone_else = |thing: EntityId| {
            whole_name.is_some_and(|name| self.players.get(thing).is_some_and(|player| player.key != *name))
        };
        // Sight is tested last, and so only for the few that a word fits.
        let among: Vec<_> = among
            .into_iter()
            .filter(|&thing| !is_someone_else(thing) && (!phrase.words.is_empty() || self.sees(eye, thing)))
            .collect();
        let fits = |&thing: &EntityId, word: &str, loosely| {
            self.answers_to(thing, word, loosely) && self.sees(eye, thing)
        };
        phrase.choose(&among, fits).into_iter().copied().collect()
    }

    pub(crate) fn pick_one(
        &self,
        viewer: EntityId,
        words: &str,
        among: impl IntoIterator<Item = EntityId>,
    ) -> Option<EntityId> {
        let phrase = Phrase::parse(words);
        (!phrase.words.is_empty()).then(|| self.pick(self.eye(viewer), &phrase, among).first().copied())?
    }

    pub(crate) fn answers_to(&self, thing: EntityId, word: &str, loosely: bool) -> bool {
        let extra = match self.monster_definition(thing) {
            Some(monster) => monster.words.contains(word),
            None if self.items.contains_key(thing) => self.item_definition(thing).words.contains(word),
            None => word == "ghost" && self.is_ghost(thing),
        };
        extra || self.name(thing).has_word(word, loosely)
    }

    /// Everything at hand: the living first, then what is carried, then what lies here.
    pub(crate) fn at_hand(&self, viewer: EntityId) -> impl Iterator<Item = EntityId> {
        self.livings_in(self.room_of(viewer)).chain(self.items_at_hand(viewer))
    }

    pub(crate) fn items_at_hand(&self, viewer: EntityId) -> impl Iterator<Item = EntityId> {
        // The newest first, so that `corpse` is the last kill's.
        self.items_in(viewer).chain(self.items_in(self.room_of(viewer)).rev())
    }

    pub(crate) fn find_living(&self, viewer: EntityId, words: &str) -> Outcome<EntityId> {
        // Monsters first, so that an abbreviation does not pick a bystander.
        let room = self.room_of(viewer);
        let others = self.monsters_in(room).chain(self.players_in(room).filter(|&other| other != viewer));
        self.found(viewer, words, self.pick_one(viewer, words, others.chain([viewer])))
    }

    pub(crate) fn find_carried(&self, viewer: EntityId, words: &str) -> Outcome<Vec<EntityId>> {
        let phrase = Phrase::parse(words);
        let mut carried: Vec<_> = self.items_in(viewer).collect();
        // Spares go before what is in use or holds things, except where the player counts through the list as shown.
        if !matches!(phrase.quantity, Quantity::Nth(2..)) {
            carried.sort_by_key(|&item| (self.is_in_use(item), self.items_in(item).next().is_some()));
        }
        match self.pick(self.eye(viewer), &phrase, carried) {
            found if !found.is_empty() => Ok(found),
            _ if phrase.words.is_empty() => refuse!("You are carrying nothing."),
            _ => refuse!("You are not carrying any '{}'.", phrase.words.join(" ")),
        }
    }

    /// `thing`, or the refusal for not finding what `words` name.
    pub(crate) fn found<T>(&self, viewer: EntityId, words: &str, thing: Option<T>) -> Outcome<T> {
        match thing {
            Some(thing) => Ok(thing),
            None if !self.is_lit(viewer) => refuse!("It is too dark to see."),
            None if self.find_detail(viewer, words, true).is_some() => {
                refuse!("That is part of the place. 'look {words}' may show what can be done with it.")
            }
            None => refuse!("You see no '{words}' here."),
        }
    }

    /// A player anywhere, by name or the start of one, whom the viewer could notice.
    pub(crate) fn find_player(&self, viewer: EntityId, name: &str) -> Outcome<EntityId> {
        let key = name.to_lowercase();
        let starting_so = self.online.range(key.clone()..).take_while(|(known, _)| known.starts_with(&key));
        // A full name never stands for a longer one, or a tell for Ann would reach Anna.
        let exact_only = self.profiles.contains_key(&key);
        let mut found =
            starting_so.filter(|(known, id)| (!exact_only || **known == key) && self.notices(viewer, **id));
        match (found.next(), found.next()) {
            (Some((known, &id)), next) if !key.is_empty() && (next.is_none() || *known == key) => Ok(id),
            (Some(_), Some(_)) => refuse!("More than one player's name starts with '{name}'."),
            _ => refuse!("Nobody called '{name}' is playing."),
        }
    }
}
