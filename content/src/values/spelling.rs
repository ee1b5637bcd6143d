//! Comparing a typed word with a known one, whatever its accents and however wide its letters.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// What people write for these letters on a keyboard that lacks them.
const SPELT_OUT: [(char, &str); 7] =
    [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('å', "aa"), ('ø', "oe"), ('æ', "ae"), ('œ', "oe")];

/// Most words are in lower case already, and are not copied.
pub fn lower_case(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        text.into()
    } else {
        text.to_lowercase().into()
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let mut made = String::with_capacity(text.len());
    made.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    made + letters.as_str()
}

/// Also turns a wide Latin letter into the usual one, and `ß` into `ss`.
pub fn without_accents(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let letters: String = text.nfkd().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).collect();
    letters.replace('ß', "ss").into()
}

/// What [`without_accents`] may make of each way to type a known word: "wachter" and "waechter".
pub fn spellings(known: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let spelt_out = (!known.is_ascii()).then(|| {
        let mut word: String = known.nfc().collect();
        for (letter, pair) in SPELT_OUT {
            word = word.replace(letter, pair);
        }
        without_accents(&word).into_owned().into()
    });
    std::iter::once(without_accents(known)).chain(spelt_out)
}

/// Both are in lower case.
pub fn is_alike(known: &str, typed: &str) -> bool {
    if known.is_ascii() && typed.is_ascii() {
        return known == typed;
    }
    let typed = without_accents(typed);
    spellings(known).any(|spelling| spelling == typed)
}

/// Whether `typed` is the start of `known`. Both are in lower case.
pub fn begins_alike(known: &str, typed: &str) -> bool {
    let typed = without_accents(typed);
    spellings(known).any(|spelling| spelling.starts_with(&*typed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_known_however_its_accents_are_typed() {
        for typed in ["wächter", "wa\u{308}chter", "waechter", "wachter", "ｗａｃｈｔｅｒ"] {
            assert!(is_alike("wächter", typed), "{typed}");
        }
        assert!(is_alike("straße", "strasse") && begins_alike("öffne", "oeff"));
        assert!(!is_alike("wächter", "wichter") && !is_alike("かぎ", "かき"));
    }
}
