//! A language's articles and endings, and the forms that they give a name.
//!
//! A name is written as it stands in the first case, with `*` for each adjective's ending, and then its tags:
//! `ein rostig* Schwert {n} {plural: rostig* Schwerter}`.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::field::{BARE, POSSESSIVE};
use crate::values::{Name, capitalised};

/// A pack's `languages/CODE.grammar.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Grammar {
    /// The first is that of a field which names none.
    pub cases: Vec<String>,
    pub genders: IndexMap<String, Gender>,
    /// The one of `genders` that is for several things.
    pub plural: Option<String>,
    /// What a preposition and an article become when they meet: "von dem" is "vom".
    pub contractions: IndexMap<String, String>,
}

/// Each part has any space that follows it.
#[derive(Debug)]
pub(crate) struct Contraction {
    pub preposition: String,
    pub article: String,
    pub short: String,
}

/// Each list has an entry for each case.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Gender {
    a: Vec<String>,
    the: Vec<String>,
    /// What an adjective ends in after each article, and with none.
    after_a: Vec<String>,
    after_the: Vec<String>,
    alone: Vec<String>,
}

/// That of the server's language comes first. The others let a pack in another language load.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grammars(pub IndexMap<String, Grammar>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Forms {
    /// Its place among the grammar's genders.
    pub gender: Option<usize>,
    pub is_plural: bool,
    /// With none, English rules apply.
    pub cases: Vec<Case>,
    /// All that may be typed for it.
    pub words: String,
    pub english: Option<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Case {
    pub name: String,
    /// With the article that the name is written with.
    pub written: String,
    pub definite: String,
    pub bare: String,
    /// After each kind of number but 1.
    pub plurals: Vec<String>,
}

impl Forms {
    /// The first, unless it has the one that is asked for.
    pub fn case(&self, name: Option<&str>) -> Option<&Case> {
        self.cases.iter().find(|case| Some(case.name.as_str()) == name).or(self.cases.first())
    }
}

/// `{plural dat: Tagen}` has the kind `plural`, one case and a text.
struct Tag<'a> {
    kind: &'a str,
    cases: Vec<&'a str>,
    text: &'a str,
}

const KINDS: [&str; 4] = ["plural", "the", "words", "english"];

#[derive(Clone, Copy, PartialEq)]
enum Article {
    Indefinite,
    Definite,
    None,
}

fn at(list: &[String], case: usize) -> &str {
    list.get(case).map_or("", String::as_str)
}

/// An article such as `l'` has no space after it.
fn joined(article: &str, stem: &str, ending: &str) -> String {
    let gap = if article.is_empty() || article.ends_with(['\'', '’']) { "" } else { " " };
    [article, gap, &stem.replace('*', ending)].concat()
}

impl Gender {
    /// A name's article, and what follows it.
    fn split<'a>(&self, name: &'a str) -> (Article, &'a str) {
        let after = |articles: &[String]| {
            let opening = joined(at(articles, 0), "", "");
            let (start, rest) = name.split_at_checked(opening.len())?;
            (!opening.is_empty() && start.to_lowercase() == opening).then_some(rest)
        };
        match (after(&self.the), after(&self.a)) {
            (Some(rest), _) => (Article::Definite, rest),
            (_, Some(rest)) => (Article::Indefinite, rest),
            _ if at(&self.a, 0).is_empty() && !self.the.is_empty() => (Article::Indefinite, name),
            _ => (Article::None, name),
        }
    }
}

impl Grammars {
    pub fn contractions(&self, language: &str) -> Vec<Contraction> {
        let pairs = self.0.get(language).into_iter().flat_map(|grammar| &grammar.contractions);
        let both_cases = pairs.flat_map(|(long, short)| {
            [(long.clone(), short.clone()), (capitalised(long), capitalised(short))]
        });
        let contraction = |(long, short): (String, String)| {
            let (preposition, article) = long.split_once(' ')?;
            Some(Contraction {
                preposition: format!("{preposition} "),
                article: joined(article, "", ""),
                short: joined(&short, "", ""),
            })
        };
        both_cases.filter_map(contraction).collect()
    }

    fn gender(&self, name: &str) -> Option<(&Grammar, usize)> {
        self.0.values().find_map(|grammar| Some((grammar, grammar.genders.get_index_of(name)?)))
    }

    pub fn has_case(&self, name: &str) -> bool {
        [POSSESSIVE, BARE].contains(&name)
            || self.0.values().any(|grammar| grammar.cases.iter().any(|case| case == name))
    }

    fn tag<'a>(&self, inside: &'a str) -> Option<Tag<'a>> {
        let (key, text) = inside.split_once(':')?;
        let mut cases: Vec<_> = key.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let kind = if KINDS.contains(cases.first()?) { cases.remove(0) } else { "" };
        cases.iter().all(|case| self.has_case(case)).then(|| Tag { kind, cases, text: text.trim() })
    }

    /// Braces that hold no tag stay part of the name.
    pub fn name(&self, written: &str) -> Name {
        let mut text = written.trim();
        let mut gender = None;
        let mut tags = Vec::new();
        while let Some((before, inside)) = text.strip_suffix('}').and_then(|rest| rest.rsplit_once('{')) {
            match (self.gender(inside.trim()), self.tag(inside)) {
                (Some(found), _) => gender = Some(found),
                (None, Some(tag)) => tags.push(tag),
                (None, None) => break,
            }
            text = before.trim_end();
        }
        if gender.is_none() && tags.is_empty() { Name::new(text) } else { inflected(text, gender, &tags) }
    }
}

fn inflected(text: &str, gender: Option<(&Grammar, usize)>, tags: &[Tag]) -> Name {
    let (no_grammar, no_gender) = (Grammar::default(), Gender::default());
    let grammar = gender.map_or(&no_grammar, |(grammar, _)| grammar);
    let own = gender.map_or(&no_gender, |(grammar, place)| &grammar.genders[place]);
    let of_several = grammar.plural.as_ref().and_then(|name| grammar.genders.get(name)).unwrap_or(&no_gender);
    let tagged = |kind: &str, case: &str| {
        let of_kind = || tags.iter().filter(|tag| tag.kind == kind);
        let found = of_kind().find(|tag| tag.cases.contains(&case));
        found.or_else(|| of_kind().find(|tag| tag.cases.is_empty())).map(|tag| tag.text)
    };

    let mut names: IndexSet<&str> = grammar.cases.iter().map(String::as_str).collect();
    let is_inflected = gender.is_some() || tags.iter().any(|tag| !["words", "english"].contains(&tag.kind));
    names.extend((is_inflected && names.is_empty()).then_some(""));
    names.extend(tags.iter().flat_map(|tag| &tag.cases));

    let (article, stem) = own.split(text);
    let plain = Name::new(text);
    let mut words = IndexSet::<String>::from_iter(tagged("words", "").map(str::to_owned));
    let mut cases = Vec::new();
    for (place, name) in names.into_iter().enumerate() {
        let stem = tagged("", name).unwrap_or(stem);
        let alone = joined("", stem, at(&own.alone, place));
        let with_the = joined(at(&own.the, place), stem, at(&own.after_the, place));
        let (written, definite, bare) = match article {
            _ if gender.is_none() && stem == text => {
                (text.to_owned(), plain.definite().into_owned(), plain.without_article().to_owned())
            }
            Article::Indefinite => {
                (joined(at(&own.a, place), stem, at(&own.after_a, place)), with_the, alone)
            }
            Article::Definite => (with_the.clone(), with_the, alone),
            Article::None => (alone.clone(), alone.clone(), alone),
        };
        let plurals = tagged("plural", name).into_iter().flat_map(|forms| forms.split('|'));
        let plurals: Vec<_> =
            plurals.map(|form| joined("", form.trim(), at(&of_several.alone, place))).collect();
        let definite = tagged("the", name).map_or(definite, str::to_owned);
        words.extend([&own.after_a, &own.after_the].map(|endings| joined("", stem, at(endings, place))));
        words.extend(plurals.iter().chain([&bare]).cloned());
        cases.push(Case { name: name.to_owned(), written, definite, bare, plurals });
    }

    let text = cases.first().map_or(text, |case| &case.written).to_owned();
    let forms = Forms {
        gender: gender.map(|(_, place)| place),
        is_plural: std::ptr::eq(own, of_several) && gender.is_some(),
        cases,
        words: Vec::from_iter(words).join(" "),
        english: tagged("english", "").map(Name::new),
    };
    Name::with_forms(&text, forms)
}

impl Name {
    /// It keeps any plural that its tags have given it.
    pub(crate) fn with_plural(&self, plural: &str) -> Name {
        let mut forms = self.forms().cloned().unwrap_or_default();
        if forms.cases.is_empty() {
            let [written, definite, bare] =
                [self.as_str(), &self.definite(), self.without_article()].map(str::to_owned);
            forms.cases.push(Case { written, definite, bare, ..Case::default() });
        }
        for case in forms.cases.iter_mut().filter(|case| case.plurals.is_empty()) {
            case.plurals.push(plural.to_owned());
        }
        Name::with_forms(self.as_str(), forms)
    }
}
