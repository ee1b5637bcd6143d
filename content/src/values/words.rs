//! The words that players may type for something.

use std::borrow::Cow;

use super::spelling::{is_alike, spellings, without_accents};

/// Words or phrases that mean the same, written `"barrel, barrels, old cask"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words(Vec<String>);

impl Words {
    pub fn new(list: &str) -> Words {
        let phrases = list.split(',').map(|phrase| super::name::single_spaced(&phrase.to_lowercase()));
        Words(phrases.filter(|phrase| !phrase.is_empty()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn contains(&self, phrase: &str) -> bool {
        self.iter().any(|own| is_alike(own, phrase))
    }

    /// Whether one of them stands in `text` as whole words.
    pub fn occur_in(&self, text: &str) -> bool {
        let spaced = |text: &str| {
            let words: Vec<_> =
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            format!(" {} ", words.join(" "))
        };
        let text = spaced(&without_accents(&text.to_lowercase()));
        self.iter().flat_map(spellings).any(|phrase| text.contains(&spaced(&phrase)))
    }
}

impl schemars::JsonSchema for Words {
    fn schema_name() -> Cow<'static, str> {
        "Words".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "array"], "items": { "type": "string" }, "description": WORDS })
    }
}

const WORDS: &str = "words with commas between them, or a list of them";

impl<'de> serde::Deserialize<'de> for Words {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Words, D::Error> {
        struct TextOrList;

        impl<'de> serde::de::Visitor<'de> for TextOrList {
            type Value = Words;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(WORDS)
            }

            fn visit_str<E>(self, text: &str) -> Result<Words, E> {
                Ok(Words::new(text))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Words, E> {
                Ok(Words::new(&number.to_string()))
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut list: A) -> Result<Words, A::Error> {
                let mut all = Vec::new();
                while let Some(Words(more)) = list.next_element()? {
                    all.extend(more);
                }
                Ok(Words(all))
            }
        }

        deserializer.deserialize_any(TextOrList)
    }
}
