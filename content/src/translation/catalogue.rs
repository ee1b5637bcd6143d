//! One pack's translations into one language, from its own `languages/CODE.po` and those of its overrides.

use foldhash::HashMap;

use super::passage::Passage;
use super::po;
use crate::language::{ENGLISH, Grammar, Grammars};
use crate::{PackSource, Place, Problem};

pub(super) const FOLDER: &str = "languages/";

pub(super) struct Translation {
    pub text: String,
    pub place: Place,
}

/// By context, and then by the original text.
#[derive(Default)]
pub(super) struct Catalogue(HashMap<String, HashMap<String, Translation>>);

/// The language that a pack's own texts are in.
pub(super) fn language_of(source: &PackSource) -> String {
    let declared =
        source.manifest_table().and_then(|table| Some(table.get("language")?.as_str()?.to_lowercase()));
    declared.unwrap_or_else(|| ENGLISH.to_owned())
}

/// The language, the label and the text of each of a pack's PO files.
pub(super) fn files_of(source: &PackSource) -> impl Iterator<Item = (String, String, &str)> {
    source.files_like(FOLDER, ".po").map(|(stem, label, text)| (stem.to_lowercase(), label, text))
}

/// A pack, any copies of it, and its overrides, in the order of loading.
pub(super) fn namesakes<'a>(sources: &'a [PackSource], of: &PackSource) -> Vec<&'a PackSource> {
    let name = of.name();
    sources.iter().filter(|source| source.name() == name).collect()
}

impl Catalogue {
    pub fn of(namesakes: &[&PackSource], language: &str, problems: &mut Vec<Problem>) -> Catalogue {
        let mut catalogue = Catalogue::default();
        for (_, label, text) in
            namesakes.iter().flat_map(|source| files_of(source)).filter(|it| it.0 == language)
        {
            let label = std::sync::Arc::<str>::from(label);
            for entry in po::read(&label, text, problems).into_iter().filter(po::Entry::is_in_use) {
                let place = Place::new(label.clone(), entry.line);
                let translation = Translation { text: entry.translation, place: place.clone() };
                let earlier = catalogue.0.entry(entry.context).or_default().insert(entry.source, translation);
                if let Some(earlier) = earlier.filter(|earlier| earlier.place.file == label) {
                    problems.push(
                        place.error(format!(
                            "this is also translated at line {}; keep one",
                            earlier.place.line
                        )),
                    );
                }
            }
        }
        catalogue
    }

    pub fn get(&self, passage: &Passage) -> Option<&Translation> {
        self.0.get(&passage.context)?.get(&passage.text)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each with its context and its original.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str, &Translation)> {
        self.0
            .iter()
            .flat_map(|(context, texts)| texts.iter().map(move |(text, it)| (&**context, &**text, it)))
    }
}

/// Every pack's grammar files, with that of `language` first.
pub(super) fn grammars(sources: &[PackSource], language: &str, problems: &mut Vec<Problem>) -> Grammars {
    let mut grammars = Grammars::default();
    for (code, label, text) in sources.iter().flat_map(|source| source.files_like(FOLDER, ".grammar.toml")) {
        match toml::from_str::<Grammar>(text) {
            Ok(grammar) => _ = grammars.0.insert(code.to_lowercase(), grammar),
            Err(error) => {
                let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
                problems.push(Place::new(label, line).error(error.message()));
            }
        }
    }
    grammars.0.sort_by(|one, _, other, _| (one != language).cmp(&(other != language)));
    grammars
}
