//! The shape of a typed phrase, apart from any world.

use std::sync::Arc;

use magesoul_content::language::Language;
use magesoul_content::schema::Currency;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The one at this place, counting from 1.
    Nth(usize),
    Some(usize),
    All,
}

#[derive(Clone)]
pub(crate) struct Phrase {
    pub quantity: Quantity,
    /// In lower case, without articles.
    pub words: Vec<String>,
    language: Arc<Language>,
}

impl Phrase {
    pub fn parse(language: &Arc<Language>, text: &str) -> Phrase {
        let text = text.trim().to_lowercase();
        let (head, tail) = text.split_once(['.', ' ']).unwrap_or((&text, ""));
        let dotted = text[head.len()..].starts_with('.');
        let ending = text.rsplit_once(' ').and_then(|(rest, last)| Some((last.parse().ok()?, rest)));
        let (quantity, rest) = match (head.parse(), ending) {
            _ if language.is("all", head) => (Quantity::All, tail),
            (Ok(number), _) if !tail.is_empty() => {
                (if dotted { Quantity::Nth(number) } else { Quantity::Some(number) }, tail)
            }
            (_, Some((number, rest))) => (Quantity::Nth(number), rest),
            _ => (Quantity::Nth(1), text.as_str()),
        };
        let mut words: Vec<_> = rest.split_whitespace().map(str::to_owned).collect();
        let but_last = &words[..words.len().saturating_sub(1)];
        let articles = but_last.iter().take_while(|word| language.is("articles", word)).count();
        words.drain(..articles);
        Phrase { quantity, words, language: language.clone() }
    }

    pub fn is_self(&self) -> bool {
        matches!(self.words.as_slice(), [word] if self.language.is("oneself", word))
    }

    /// Picks from `among`. Whole words win over plurals, and plurals over abbreviations.
    pub fn choose<'a, T>(&self, among: &'a [T], answers_to: impl Fn(&T, &str, bool) -> bool) -> Vec<&'a T> {
        let whole = |thing: &T, word: &str| answers_to(thing, word, false);
        let plural = |thing: &T, word: &str| {
            whole(thing, word) || singulars(&self.language, word).any(|one| whole(thing, &one))
        };
        let begun = |thing: &T, word: &str| answers_to(thing, word, true);
        let (skipped, taken) = match self.quantity {
            Quantity::All => (0, usize::MAX),
            Quantity::Some(count) => (0, count),
            Quantity::Nth(place) => (place.wrapping_sub(1), 1),
        };
        for fits in [&whole as &dyn Fn(&T, &str) -> bool, &plural, &begun] {
            let mut found =
                among.iter().filter(|thing| self.words.iter().all(|word| fits(thing, word))).peekable();
            if found.peek().is_some() {
                return found.skip(skipped).take(taken).collect();
            }
        }
        Vec::new()
    }
}

/// The language lists what plurals end in, as `s` or as `ies=y`.
fn singulars(language: &Language, word: &str) -> impl Iterator<Item = String> {
    language.words("plurals").iter().filter_map(move |ending| {
        let (many, one) = ending.split_once('=').unwrap_or((ending, ""));
        Some(format!("{}{one}", word.strip_suffix(many)?))
    })
}

/// The first word and the rest, both trimmed.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The amount in "10 coins" or "all coins", where all is `held`.
pub(crate) fn coins_in(phrase: &Phrase, currency: &Currency, held: i64) -> Option<i64> {
    let about_coins = currency.is_called(&phrase.words.join(" "));
    match phrase.quantity {
        Quantity::Some(count) if about_coins => Some(i64::try_from(count).unwrap_or(i64::MAX)),
        Quantity::All if about_coins => Some(held),
        _ => None,
    }
}
