//! What things are called, and the words that players may type for them.

use std::borrow::Cow;

/// Most words are in lower case already, and are not copied.
pub fn lower_case(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        text.into()
    } else {
        text.to_lowercase().into()
    }
}

/// A name as it reads in a sentence, article included: "a rusty sword", "the mayor", "Old Tam".
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Name(String);

const ARTICLES: [&str; 4] = ["a", "an", "some", "the"];
/// A name's noun comes before any of these: "a loaf of bread".
const LINKS: [&str; 4] = [" of ", " in ", " with ", " on "];

impl Name {
    pub fn new(name: &str) -> Name {
        let mut joined = String::with_capacity(name.len());
        for word in name.split_whitespace() {
            joined.extend([if joined.is_empty() { "" } else { " " }, word]);
        }
        Name(joined)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn without_article(&self) -> &str {
        self.0.split_once(' ').filter(|(first, _)| is_article(first)).map_or(&self.0, |(_, rest)| rest)
    }

    pub fn definite(&self) -> String {
        let rest = self.without_article();
        if rest.len() == self.0.len() { self.0.clone() } else { ["the ", rest].concat() }
    }

    /// Whether `word`, in lower case, is one of the name's words, or with `loosely` the start of one.
    pub fn has_word(&self, word: &str, loosely: bool) -> bool {
        let name = lower_case(self.without_article());
        if !name.contains(word) {
            return false;
        }
        let whole = name.split(' ').map(|own| own.trim_matches(|c: char| !c.is_alphanumeric()));
        let pieces = name.split(|c: char| !c.is_alphanumeric());
        whole.chain(pieces).any(|own| if loosely { own.starts_with(word) } else { own == word })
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
        f.pad(&self.0)
    }
}

super::from_string!(Name, "a name", |text| match Name::new(text) {
    name if name.0.is_empty() => Err("a name cannot be empty".to_owned()),
    name => Ok(name),
});

/// Words or phrases that mean the same, written `"barrel, barrels, old cask"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words(Vec<String>);

impl Words {
    pub fn new(list: &str) -> Words {
        let phrases = list.split(',').map(|phrase| Name::new(&phrase.to_lowercase()).0);
        Words(phrases.filter(|phrase| !phrase.is_empty()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn contains(&self, phrase: &str) -> bool {
        self.iter().any(|own| own == phrase)
    }

    /// Whether one of them stands in `text` as whole words.
    pub fn occur_in(&self, text: &str) -> bool {
        let spaced = |text: &str| {
            let words: Vec<_> =
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            format!(" {} ", words.join(" "))
        };
        let text = spaced(&text.to_lowercase());
        self.iter().any(|phrase| text.contains(&spaced(phrase)))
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
