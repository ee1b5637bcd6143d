//! What things are called.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::spelling::{lower_case, spellings, without_accents};
use crate::language::Forms;

/// A name as it reads in a sentence, article included: "a rusty sword", "the mayor", "Old Tam".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    text: Arc<str>,
    /// An English name needs none.
    forms: Option<Arc<Forms>>,
}

const ARTICLES: [&str; 4] = ["a", "an", "some", "the"];
/// An English name's noun comes before any of these: "a loaf of bread".
const LINKS: [&str; 4] = [" of ", " in ", " with ", " on "];

pub(super) fn single_spaced(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        joined.extend([if joined.is_empty() { "" } else { " " }, word]);
    }
    joined
}

/// Whether `word`, which has no accents, is one of the phrase's words, or with `loosely` the start of one.
fn is_among(phrase: &str, word: &str, loosely: bool) -> bool {
    spellings(&lower_case(phrase)).filter(|phrase| phrase.contains(word)).any(|phrase| {
        let whole = phrase.split(' ').map(|own| own.trim_matches(|c: char| !c.is_alphanumeric()));
        let pieces = phrase.split(|c: char| !c.is_alphanumeric());
        whole.chain(pieces).any(|own| if loosely { own.starts_with(word) } else { own == word })
    })
}

impl Name {
    /// The text is never read for tags, so it may be a player's.
    pub fn new(name: &str) -> Name {
        Name { text: single_spaced(name).into(), forms: None }
    }

    pub(crate) fn with_forms(name: &str, forms: Forms) -> Name {
        Name { forms: Some(Arc::new(forms)), ..Name::new(name) }
    }

    pub(crate) fn forms(&self) -> Option<&Forms> {
        self.forms.as_deref()
    }

    /// What it was translated from, or else itself.
    pub fn in_english(&self) -> &Name {
        self.forms().and_then(|forms| forms.english.as_ref()).unwrap_or(self)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn without_article(&self) -> &str {
        if let Some(case) = self.forms().and_then(|forms| forms.case(None)) {
            return &case.bare;
        }
        self.text.split_once(' ').filter(|(first, _)| is_article(first)).map_or(&self.text, |(_, rest)| rest)
    }

    /// "the rusty sword".
    pub fn definite(&self) -> Cow<'_, str> {
        if let Some(case) = self.forms().and_then(|forms| forms.case(None)) {
            return case.definite.as_str().into();
        }
        let rest = self.without_article();
        if rest.len() == self.text.len() { rest.into() } else { ["the ", rest].concat().into() }
    }

    /// Whether `word`, in lower case, is one of the name's words, or with `loosely` the start of one.
    pub fn has_word(&self, word: &str, loosely: bool) -> bool {
        let word = &*without_accents(word);
        is_among(self.without_article(), word, loosely)
            || self.forms().is_some_and(|forms| {
                is_among(&forms.words, word, loosely)
                    || forms.english.as_ref().is_some_and(|english| english.has_word(word, loosely))
            })
    }

    /// The word to type for it: "sword" for "a rusty sword".
    pub fn noun(&self) -> String {
        let head =
            LINKS.iter().fold(self.without_article(), |head, link| head.split(link).next().unwrap_or(head));
        head.rsplit(' ').next().unwrap_or(head).to_lowercase()
    }
}

fn is_article(word: &str) -> bool {
    ARTICLES.iter().any(|article| word.eq_ignore_ascii_case(article))
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.text)
    }
}

impl schemars::JsonSchema for Name {
    fn schema_name() -> Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string"], "description": "a name" })
    }
}

/// A save holds the forms themselves, so that reading it needs no grammar.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Saved {
    Plain(Arc<str>),
    Inflected(Arc<str>, Arc<Forms>),
}

impl Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.forms {
            None => serializer.serialize_str(&self.text),
            Some(forms) => Saved::Inflected(self.text.clone(), forms.clone()).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        if crate::load::is_reading_packs() {
            return deserializer.deserialize_any(super::Parser("a name", crate::load::read_name));
        }
        Ok(match Saved::deserialize(deserializer)? {
            Saved::Plain(text) => Name { text, forms: None },
            Saved::Inflected(text, forms) => Name { text, forms: Some(forms) },
        })
    }
}
