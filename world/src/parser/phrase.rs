//! The shape of a typed phrase, apart from any world.

use magesoul_content::schema::Currency;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The one at this place, counting from 1.
    Nth(usize),
    Some(usize),
    All,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub quantity: Quantity,
    /// In lower case, without articles.
    pub words: Vec<String>,
}

impl Phrase {
    pub fn parse(text: &str) -> Phrase {
        let text = text.trim().to_lowercase();
        let (head, tail) = text.split_once(['.', ' ']).unwrap_or((&text, ""));
        let dotted = text[head.len()..].starts_with('.');
        let ending = text.rsplit_once(' ').and_then(|(rest, last)| Some((last.parse().ok()?, rest)));
        let (quantity, rest) = match (head.parse(), ending) {
            _ if head == "all" || head == "everything" => (Quantity::All, tail),
            (Ok(number), _) if !tail.is_empty() => {
                (if dotted { Quantity::Nth(number) } else { Quantity::Some(number) }, tail)
            }
            (_, Some((number, rest))) => (Quantity::Nth(number), rest),
            _ => (Quantity::Nth(1), text.as_str()),
        };
        let mut words: Vec<_> = rest.split_whitespace().map(str::to_owned).collect();
        if words.len() > 1 && ["a", "an", "the", "some", "my"].contains(&words[0].as_str()) {
            words.remove(0);
        }
        Phrase { quantity, words }
    }

    pub fn is_self(&self) -> bool {
        matches!(self.words.as_slice(), [word] if ["me", "self", "myself"].contains(&word.as_str()))
    }

    /// Picks from `among`. Whole words win over plurals, and plurals over abbreviations.
    pub fn choose<'a, T>(&self, among: &'a [T], answers_to: impl Fn(&T, &str, bool) -> bool) -> Vec<&'a T> {
        let whole = |thing: &T, word: &str| answers_to(thing, word, false);
        let plural =
            |thing: &T, word: &str| whole(thing, word) || singulars(word).any(|one| whole(thing, &one));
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

fn singulars(word: &str) -> impl Iterator<Item = String> {
    let endings = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")];
    endings.into_iter().filter_map(move |(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?)))
}

/// The first word and the rest, both trimmed.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Splits at the first of these words, in any letter case.
pub(crate) fn split_at_any<'a>(text: &'a str, links: &[&str]) -> Option<(&'a str, &'a str)> {
    text.match_indices(' ').find_map(|(at, _)| {
        let (word, rest) = first_word(&text[at..]);
        let is_link = links.iter().any(|link| word.eq_ignore_ascii_case(link));
        (is_link && !rest.is_empty()).then(|| (text[..at].trim(), rest))
    })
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
