//! What `check` says of translations: which are ill-formed, which are missing, and which are not used.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::catalogue::{self, Catalogue};
use super::passage::{self, Kind, Passage};
use crate::language::Part;
use crate::{PackSource, Place, Problem};

/// A translation that has only been begun would otherwise hide every other problem.
const MAX_MISSING: usize = 50;

/// Each passage of the layers of one pack that are in use, with its place and its file's text.
pub(super) fn passages_of<'a>(namesakes: &[&'a PackSource]) -> Vec<(Passage, Place, &'a str)> {
    let whole = namesakes.iter().rposition(|source| !source.is_override()).unwrap_or(0);
    let mut all = Vec::new();
    for source in &namesakes[whole..] {
        for (path, text) in &source.files {
            let mut place = Place::new(format!("{}/{path}", source.label), 1);
            let mut counted = 0;
            for passage in passage::passages(path, text) {
                place.line += text[counted..passage.span.start].matches('\n').count();
                counted = passage.span.start;
                all.push((passage, place.clone(), text.as_str()));
            }
        }
    }
    // A spell's page goes by the spell's own words.
    let spells = all.iter().filter(|(passage, ..)| passage.kind == Kind::Id(Part::Spell));
    let spells: HashSet<_> = spells.map(|(passage, ..)| passage.text.clone()).collect();
    all.retain(|(passage, ..)| passage.kind != Kind::Id(Part::Topic) || !spells.contains(&passage.text));
    all
}

/// Checks each PO file of the `chosen` packs, which are among `sources`.
pub fn check_translations(sources: &[PackSource], chosen: &[PackSource]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut languages = BTreeSet::new();
    for source in chosen {
        for (language, label, _) in catalogue::files_of(source) {
            check_file(sources, source, &language, &label, &mut problems);
            languages.insert(language);
        }
    }
    // Only a load shows a word that two packs claim.
    for language in languages {
        let found = crate::load_for_play(sources, &language).problems;
        let is_chosen =
            |file: &str| chosen.iter().flat_map(catalogue::files_of).any(|(_, label, _)| label == file);
        problems
            .extend(found.into_iter().filter(|problem| problem.is_error() || is_chosen(&problem.place.file)));
    }
    problems
}

fn check_file(
    sources: &[PackSource],
    source: &PackSource,
    language: &str,
    label: &str,
    problems: &mut Vec<Problem>,
) {
    let namesakes = catalogue::namesakes(sources, source);
    let catalogue = Catalogue::of(&namesakes, language, problems);
    let grammars = catalogue::grammars(sources, language, problems);
    let has_genders = grammars.0.get(language).is_some_and(|grammar| !grammar.genders.is_empty());
    let lacks_gender = |name: &str| {
        grammars.name(name).forms().is_none_or(|forms| forms.gender.is_none() && forms.cases.len() < 2)
    };
    let is_rewording = catalogue::language_of(source) == language;

    let passages = passages_of(&namesakes);
    let mut seen = HashSet::default();
    let mut missing = Vec::new();
    for (passage, place, _) in &passages {
        let is_new = seen.insert((passage.context.as_str(), passage.text.as_str()));
        match catalogue.get(passage) {
            None if is_new && !passage.is_optional && !is_rewording => missing.push((passage, place)),
            Some(found)
                if is_new && has_genders && passage.kind == Kind::Name && lacks_gender(&found.text) =>
            {
                problems.push(
                    found
                        .place
                        .warning("this name has no gender, so it is never inflected; add one, such as {f}"),
                );
            }
            _ => {}
        }
    }
    for (passage, place) in missing.iter().take(MAX_MISSING) {
        problems.push(place.warning(format!(
            "{label} does not translate this ({}), so it is shown as it is",
            passage.context
        )));
    }
    if missing.len() > MAX_MISSING {
        let why = format!(
            "{} more texts have no translation; `magesoul translate` lists them here",
            missing.len() - MAX_MISSING
        );
        problems.push(Place::new(label, 1).warning(why));
    }
    for (context, text, translation) in catalogue.iter() {
        if *translation.place.file == *label && !seen.contains(&(context, text)) {
            let why = "this is not used, because the pack has no such text; `magesoul translate` brings the file up to date";
            problems.push(translation.place.warning(why));
        }
    }
}
