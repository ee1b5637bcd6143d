//! Turning typed words into things: `rat`, `2.rat`, `rat 2`, `all`, `all.coin`, `3 apples`.

mod phrase;
mod speedwalk;

pub(crate) use phrase::{Phrase, Quantity, coins_in, first_word};
pub(crate) use speedwalk::speedwalk;

use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Outcome, refuse};
use crate::rules::sight::Eye;

impl World {
    pub(crate) fn phrase(&self, text: &str) -> Phrase {
        Phrase::parse(&self.content.language, text)
    }

    /// Whether `word` is in one of the language's lists of small words.
    pub(crate) fn is_word(&self, list: &str, word: &str) -> bool {
        self.content.language.is(list, word)
    }

    /// What follows the first word, if that is in the list and is not all there is.
    pub(crate) fn after_word<'a>(&self, list: &str, text: &'a str) -> Option<&'a str> {
        let (first, rest) = first_word(text);
        (!rest.is_empty() && self.is_word(list, first)).then_some(rest)
    }

    /// Splits at the first word that is in the list.
    pub(crate) fn split_at_word<'a>(&self, list: &str, text: &'a str) -> Option<(&'a str, &'a str)> {
        text.match_indices(' ')
            .find_map(|(at, _)| Some((text[..at].trim(), self.after_word(list, &text[at..])?)))
    }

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
        let fits = |&thing: &EntityId, word: &str, loosely| {
            self.answers_to(thing, word, loosely) && self.sees(eye, thing)
        };
        // `apple` means an apple before an apple pie.
        let is_its_noun =
            |&thing: &EntityId| phrase.words.last().is_some_and(|word| self.name(thing).noun() == *word);
        let is_best = |thing: &EntityId| {
            phrase.quantity == Quantity::Nth(1)
                && phrase.words.iter().all(|word| fits(thing, word, false))
                && is_its_noun(thing)
        };
        let candidates = among
            .into_iter()
            .filter(|&thing| !is_someone_else(thing) && (!phrase.words.is_empty() || self.sees(eye, thing)));
        // Nothing after the best can be chosen, so a full floor is seldom searched to its end.
        let mut among = Vec::new();
        for thing in candidates {
            among.push(thing);
            if is_best(&thing) {
                break;
            }
        }
        let chosen: Vec<_> = phrase.choose(&among, fits).into_iter().copied().collect();
        if let (&[first], [word], Quantity::Nth(1)) = (&chosen[..], &phrase.words[..], phrase.quantity)
            && self.items.contains_key(first)
            && self.name(first).has_word(word, false)
            && !is_its_noun(&first)
            && let Some(exact) = among.iter().copied().find(|thing| {
                self.parent(*thing) == self.parent(first) && fits(thing, word, false) && is_its_noun(thing)
            })
        {
            return vec![exact];
        }
        chosen
    }

    pub(crate) fn pick_one(
        &self,
        viewer: EntityId,
        words: &str,
        among: impl IntoIterator<Item = EntityId>,
    ) -> Option<EntityId> {
        let phrase = self.phrase(words);
        (!phrase.words.is_empty()).then(|| self.pick(self.eye(viewer), &phrase, among).first().copied())?
    }

    pub(crate) fn answers_to(&self, thing: EntityId, word: &str, loosely: bool) -> bool {
        let extra = match self.monster_definition(thing) {
            Some(monster) => monster.words.contains(word),
            None if self.items.contains_key(thing) => self.item_definition(thing).words.contains(word),
            None => self.is_ghost(thing) && self.is_word("ghost", word),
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
        let phrase = self.phrase(words);
        let mut carried: Vec<_> = self.items_in(viewer).collect();
        // Spares go before what is in use or holds things, except where the player counts through the list as shown.
        if !matches!(phrase.quantity, Quantity::Nth(2..)) {
            carried.sort_by_key(|&item| (self.is_in_use(item), self.items_in(item).next().is_some()));
        }
        match self.pick(self.eye(viewer), &phrase, carried) {
            found if !found.is_empty() => Ok(found),
            _ if phrase.words.is_empty() => refuse!("items.carrying_nothing"),
            _ => refuse!("finding.not_carrying", words = phrase.words.join(" ")),
        }
    }

    /// `thing`, or the refusal for not finding what `words` name.
    pub(crate) fn found<T>(&self, viewer: EntityId, words: &str, thing: Option<T>) -> Outcome<T> {
        match thing {
            Some(thing) => Ok(thing),
            None if !self.is_lit(viewer) => refuse!("finding.too_dark"),
            None if self.find_detail(viewer, words, true).is_some() => {
                refuse!("finding.scenery", words)
            }
            None => refuse!("finding.not_here", words),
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
            (Some(_), Some(_)) => refuse!("finding.several_players", name),
            _ => refuse!("finding.not_playing", name),
        }
    }
}
