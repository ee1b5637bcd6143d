//! One piece of a pack that players read or type, and what a translation of it must keep to.

use std::ops::Range;

use magesoul_protocol::{TRANSLATED, Template};

use crate::language::{Field, GENDER, Grammars, Part};
use crate::values::ROLES;
use crate::{PackSource, did_you_mean};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// One of the engine's, whose fields are not only those who take part.
    Message,
    /// A help page, whose fields are formulas.
    Page,
    Name,
    /// A room's name, which is never inflected.
    Place,
    /// Its translation is added to it, so that the old words still work.
    Words,
    /// An id. It stays as it is, and its translation goes in the vocabulary.
    Id(Part),
}

#[derive(Clone, Debug)]
pub(super) struct Passage {
    /// Where it is, such as `items.torch.name`. With its text, it finds the translation.
    pub context: String,
    pub text: String,
    pub kind: Kind,
    /// It may not be for players at all, so it is not offered, and is not missed.
    pub is_optional: bool,
    /// All that a translation replaces in the file.
    pub span: Range<usize>,
    /// The expressions in a script's text, for which `{1}`, `{2}` and so on stand.
    pub holes: Vec<Range<usize>>,
}

/// Every passage of one file, in order.
pub(super) fn passages(path: &str, text: &str) -> Vec<Passage> {
    let mut found = match path.rsplit_once('.') {
        Some((stem, "toml")) if !PackSource::is_grammar(path) => {
            super::fields::passages(stem == "pack", text)
        }
        Some((_, "luau")) => super::literals::passages(path, text),
        Some((stem, "txt")) => super::pages::passages(stem, text),
        _ => Vec::new(),
    };
    found.sort_by_key(|passage| passage.span.start);
    found
}

/// Whether a script's text, or one in a table, looks like something that a player reads.
pub(super) fn is_a_sentence(text: &str) -> bool {
    let without_field = |piece| match str::split_once(piece, '}') {
        Some((field, rest)) if !field.contains('|') => rest,
        _ => piece,
    };
    let words: String = text.split('{').map(without_field).collect();
    let ends_so = text.trim_end().ends_with(['.', '!', '?']);
    let begins_so =
        text.starts_with(|first: char| first.is_uppercase() || first.is_numeric() || " {".contains(first));
    words.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
        && (ends_so || (begins_so && text.contains(' ')))
}

fn is_role(field: &Field) -> bool {
    ROLES.iter().chain(&["name"]).any(|role| field.is_about(role))
}

/// Why `translation` cannot stand for `source`, as far as their fields go.
pub(crate) fn fault_in_fields(source: &Template, translation: &str, grammars: &Grammars) -> Option<String> {
    let translation = match Template::parse(translation) {
        Ok(template) => template,
        Err(error) => return Some(error.to_string()),
    };
    let known: Vec<_> = source.fields().map(Field::parse).collect();
    for written in translation.fields().filter(|&written| source.fields().all(|own| own != written)) {
        let field = Field::parse(written);
        let is_named = field.subject.chars().all(|letter| letter.is_alphabetic() || letter == '_');
        let is_known =
            known.iter().any(|own| own.is_about(field.subject) || (is_role(own) && field.is_about("actor")));
        if !is_named || !is_known {
            let hint = did_you_mean(field.subject, known.iter().map(|own| own.subject));
            return Some(format!("the original has nothing to put in `{{{written}}}`{hint}"));
        }
        if let Some(case) = field.case.filter(|&case| case != GENDER && !grammars.has_case(case)) {
            return Some(format!("there is no case `{case}`; the language's grammar file lists them"));
        }
    }
    let count = |is_it: fn(&str) -> bool| translation.fields().filter(|field| is_it(field)).count();
    (count(|field| field.starts_with("if ")) != count(|field| field == "end"))
        .then(|| "each `{if …}` needs one {end}".to_owned())
}

impl Passage {
    pub fn new(context: impl Into<String>, text: &str, kind: Kind, span: Range<usize>) -> Passage {
        Passage {
            context: context.into(),
            text: text.to_owned(),
            kind,
            is_optional: false,
            span,
            holes: Vec::new(),
        }
    }

    pub fn id(part: Part, id: &str, span: Range<usize>) -> Passage {
        Passage::new(part.context(), id, Kind::Id(part), span)
    }

    pub fn fault(&self, translation: &str, grammars: &Grammars) -> Option<String> {
        match self.kind {
            Kind::Text | Kind::Message | Kind::Page => {
                fault_in_fields(&Template::parse(&self.text).ok()?, translation, grammars)
            }
            Kind::Name | Kind::Place => {
                let name = grammars.name(translation);
                let is_faulty = name.as_str().is_empty() || name.as_str().contains(['{', '}', '*']);
                is_faulty.then(|| {
                    "write the name, then its gender and forms, as in: ein rostig* Schwert {n} {plural: rostig* Schwerter}"
                        .to_owned()
                })
            }
            Kind::Words | Kind::Id(_) => translation
                .split(',')
                .all(|word| word.trim().is_empty())
                .then(|| "give at least one word".to_owned()),
        }
    }

    /// Whether the names and plurals in `text`, which stands for this passage, depend on its language.
    pub fn needs_mark(&self, text: &str) -> bool {
        let is_inflected = |field: &str| self.kind == Kind::Message || is_role(&Field::parse(field));
        matches!(self.kind, Kind::Text | Kind::Message)
            && Template::parse(text).is_ok_and(|template| template.fields().any(is_inflected))
    }

    /// The text that takes its place. `is_from_english` says that it is English, and the translation is not.
    pub fn replaced(&self, translation: &str, is_from_english: bool, is_into_english: bool) -> String {
        match self.kind {
            Kind::Name | Kind::Place if is_from_english => {
                let english = self.text.split('{').next().unwrap_or_default().replace('}', "");
                format!("{translation} {{english: {english}}}")
            }
            Kind::Words => format!("{translation}, {}", self.text),
            _ if !is_into_english && self.needs_mark(translation) => [translation, TRANSLATED].concat(),
            _ => translation.to_owned(),
        }
    }
}
