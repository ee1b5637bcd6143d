//! The server's language: the engine's messages, the parser's small words, and the grammar that fills in names.
//!
//! All of it is read from the packs' `[messages]` and parsed at load, after translation.

mod field;
mod grammar;
mod plurals;
mod value;
mod vocabulary;
mod writing;

use foldhash::HashMap;
use magesoul_protocol::Template;

pub use field::Field;
pub(crate) use field::GENDER;
pub(crate) use grammar::{Forms, Grammar, Grammars};
pub use value::Value;
pub(crate) use vocabulary::Entry;
pub use vocabulary::{Part, Vocabulary};

use crate::values::{Name, Words};

/// The language of every pack that names no other.
pub const ENGLISH: &str = "en";

#[derive(Debug)]
pub struct Language {
    /// Such as `de`.
    pub code: String,
    plurals: plurals::Plurals,
    contractions: Vec<grammar::Contraction>,
    /// By `topic.name`.
    pub(crate) messages: HashMap<String, Template>,
    pub(crate) words: HashMap<String, Words>,
    pub(crate) names: HashMap<String, Name>,
}

impl Language {
    pub(crate) fn new(code: &str, grammars: &Grammars) -> Language {
        let (messages, words, names) = Default::default();
        Language {
            code: code.to_owned(),
            plurals: plurals::Plurals::of(code),
            contractions: grammars.contractions(code),
            messages,
            words,
            names,
        }
    }

    /// One that is missing shows nothing. A test finds each id that the engine uses among the messages.
    pub fn template(&self, id: &str) -> &Template {
        static MISSING: std::sync::LazyLock<Template> = std::sync::LazyLock::new(Template::default);
        self.messages.get(id).unwrap_or(&MISSING)
    }

    /// One of `[messages.words]`.
    pub fn words(&self, list: &str) -> &Words {
        static MISSING: std::sync::LazyLock<Words> = std::sync::LazyLock::new(Words::default);
        self.words.get(list).unwrap_or(&MISSING)
    }

    pub fn has_words(&self, list: &str) -> bool {
        self.words.contains_key(list)
    }

    /// Whether a typed word, in any letter case, is in one of `[messages.words]`.
    pub fn is(&self, list: &str, word: &str) -> bool {
        self.words(list).contains(&crate::values::lower_case(word))
    }

    /// One of `[messages.names]`.
    pub fn name(&self, id: &str) -> Name {
        self.names.get(id).cloned().unwrap_or_else(|| Name::new(id))
    }

    /// The messages of one topic by their names, with their fields left in.
    pub fn topic<'a>(&'a self, topic: &'a str) -> impl Iterator<Item = (&'a str, String)> {
        self.messages.iter().filter_map(move |(id, template)| {
            Some((id.strip_prefix(topic)?.strip_prefix('.')?, template.to_text().as_str().to_owned()))
        })
    }
}
