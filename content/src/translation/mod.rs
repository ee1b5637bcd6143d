//! Translation: before a load, each text in a pack's files gives way to its translation from a PO file.
//!
//! A translation is found by its original, so a text that has changed falls back to the original and is never wrong.
//! Every line keeps its number, so that a fault is still reported at its place.

mod catalogue;
mod checking;
mod fields;
mod literals;
mod pages;
mod passage;
mod po;
mod updating;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use catalogue::Catalogue;
pub use checking::check_translations;
pub use fields::TEXT_FIELDS;
pub(crate) use passage::fault_in_fields;
use passage::{Kind, Passage};
pub use updating::{Update, update_translation};

use crate::language::{self, ENGLISH, Grammars, Part};
use crate::{PackSource, Place, Problem};

/// Texts in the holes of a script's text are translated this many deep.
const MAX_NESTING: usize = 8;

/// What a load needs to know of its language, beside the translated files.
pub(crate) struct Tongue {
    pub code: String,
    pub grammars: Grammars,
    pub vocabulary: Vec<language::Entry>,
}

/// Each language that any of these packs is written in or translated into.
pub fn languages(sources: &[PackSource]) -> BTreeSet<String> {
    let translated = sources.iter().flat_map(catalogue::files_of).map(|(code, ..)| code);
    translated.chain(sources.iter().map(catalogue::language_of)).collect()
}

pub(crate) fn translate<'a>(
    sources: &'a [PackSource],
    code: &str,
    problems: &mut Vec<Problem>,
) -> (Cow<'a, [PackSource]>, Tongue) {
    let grammars = catalogue::grammars(sources, code, problems);
    let mut tongue = Tongue { code: code.to_owned(), grammars, vocabulary: Vec::new() };
    let mut translated = Cow::Borrowed(sources);
    if code == ENGLISH && sources.iter().flat_map(catalogue::files_of).all(|(own, ..)| own != code) {
        return (translated, tongue);
    }
    for (number, source) in sources.iter().enumerate() {
        let catalogue = Catalogue::of(&catalogue::namesakes(sources, source), code, problems);
        let own = catalogue::language_of(source);
        if catalogue.is_empty() && (own != code || code == ENGLISH) {
            continue;
        }
        let pack = source.name().unwrap_or_default();
        let manifest = Place::new(format!("{}/pack.toml", source.label), 1);
        let mut translator = Translator { catalogue, pack, manifest, own, tongue: &mut tongue, problems };
        for (path, text) in &mut translated.to_mut()[number].files {
            *text = translator.file(path, text);
        }
    }
    (translated, tongue)
}

struct Translator<'a> {
    catalogue: Catalogue,
    pack: String,
    manifest: Place,
    /// The language that the pack is written in.
    own: String,
    tongue: &'a mut Tongue,
    problems: &'a mut Vec<Problem>,
}

impl Translator<'_> {
    fn file(&mut self, path: &str, text: &str) -> String {
        let edit = |passage: Passage| Some((self.replacement(&passage)?, passage));
        let edits: Vec<_> = passage::passages(path, text).into_iter().filter_map(edit).collect();
        rewritten(path, text, 0..text.len(), &edits, 0)
    }

    fn replacement(&mut self, passage: &Passage) -> Option<String> {
        let is_into_english = self.tongue.code == ENGLISH;
        let Some(translation) = self.catalogue.get(passage) else {
            return self.as_written(passage);
        };
        if let Some(why) = passage.fault(&translation.text, &self.tongue.grammars) {
            self.problems.push(translation.place.error(why));
            return None;
        }
        let Kind::Id(part) = passage.kind else {
            return Some(passage.replaced(
                &translation.text,
                self.own == ENGLISH && !is_into_english,
                is_into_english,
            ));
        };
        self.add_words(part, &passage.text, &translation.text.clone(), translation.place.clone());
        None
    }

    /// For a passage with no translation. It needs none in a pack that is written in the server's language.
    fn as_written(&mut self, passage: &Passage) -> Option<String> {
        if self.own != self.tongue.code || self.own == ENGLISH {
            return None;
        }
        if let (Kind::Id(part), false) = (passage.kind, passage.is_optional || passage.text.is_ascii()) {
            // The vocabulary lets it be typed without its accents.
            self.add_words(part, &passage.text, &passage.text, self.manifest.clone());
        }
        passage.needs_mark(&passage.text).then(|| passage.replaced(&passage.text, false, false))
    }

    fn add_words(&mut self, part: Part, id: &str, words: &str, place: Place) {
        let words = words.split(',').map(|word| Vec::from_iter(word.split_whitespace()).join(" "));
        let words = words.filter(|word| !word.is_empty()).collect();
        self.tongue.vocabulary.push(language::Entry {
            pack: self.pack.clone(),
            part,
            id: id.to_owned(),
            words,
            place,
        });
    }
}

/// One part of a file with its edits made. They are in order.
fn rewritten(
    path: &str,
    text: &str,
    part: Range<usize>,
    edits: &[(String, Passage)],
    depth: usize,
) -> String {
    let mut out = String::new();
    let mut at = part.start;
    let first = edits.partition_point(|(_, passage)| passage.span.start < part.start);
    for (new, passage) in
        edits[first..].iter().take_while(|(_, it)| it.span.start < part.end && depth < MAX_NESTING)
    {
        if passage.span.start < at {
            continue;
        }
        out.push_str(&text[at..passage.span.start]);
        at = passage.span.end;
        let breaks = text[passage.span.clone()].matches('\n').count();
        if path.ends_with(".toml") {
            out.push_str(&fields::quoted(new, breaks));
        } else if path.ends_with(".luau") {
            let hole = |number: usize| {
                Some(rewritten(path, text, passage.holes.get(number)?.clone(), edits, depth + 1))
            };
            let quoted = literals::quoted(new, !passage.holes.is_empty(), hole);
            out.extend([&*quoted, &"\n".repeat(breaks.saturating_sub(quoted.matches('\n').count()))]);
        } else {
            out.push_str(new);
        }
    }
    out + &text[at..part.end]
}
